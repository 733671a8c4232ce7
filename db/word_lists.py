"""A server's own words: those it allows, those it denies, and its named lists.

A list is stored as one text, in order. Work on a long one is done in a thread, a word at a time,
since one call over all of its words would stop the event loop too.
"""

import asyncio
import heapq
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from db.connection import Connection
from engine.errors import InputError
from engine.lexicon import MAX_WORDS
from engine.messages import number, tr
from engine.server_words import ServerWords, sorted_gently

ALLOWED, DENIED = "allowed", "denied"
OPPOSITE = {ALLOWED: DENIED, DENIED: ALLOWED}
MAX_LISTS = 20
MAX_LIST_NAME_LENGTH = 30
MAX_ALLOWED_OR_DENIED = 5000  # allowed and denied words are read for every round, so there are fewer of them
_LONG_TEXT = 20_000  # characters that can be split and put in a set in about a millisecond
WORD_LIST_CACHE_SIZE = 3  # with its indexes, the longest takes about 25 MiB


@dataclass(frozen=True, slots=True)
class Addition:
    """What adding words to a list changed."""

    added: list[str]
    lifted: list[str]  # taken off the opposite list
    size: int  # of the list now


async def sizes(connection: Connection, guild_id: int) -> dict[str, int]:
    """The number of words in each list, by name."""
    rows = await connection.fetch("SELECT name, size FROM word_lists WHERE guild_id = ?", guild_id)
    return dict(sorted(rows))


async def words_of(connection: Connection, guild_id: int, name: str) -> list[str]:
    return await split(await _text_of(connection, guild_id, name))


async def first_words(connection: Connection, guild_id: int, name: str, most: int) -> list[str]:
    """The start of a list, without fetching the rest."""
    sql = "SELECT SUBSTR(words, 1, 4000) FROM word_lists WHERE guild_id = ? AND name = ?"
    return str(await connection.fetch_value(sql, guild_id, name) or "").split()[:most]


async def server_words(connection: Connection, guild_id: int, name: str = "") -> ServerWords:
    """The server's rulings, and the list of that name. Raises InputError if there is no such list."""
    sql = "SELECT name, words FROM word_lists WHERE guild_id = ? AND name IN (?, ?, ?)"
    lists: dict[str, str] = dict(await connection.fetch(sql, guild_id, ALLOWED, DENIED, name))
    if name and name not in lists:
        raise InputError(
            tr("There is no word list of that name here. Pick one of those offered as you type.")
        )
    texts = [lists.get(wanted, "") for wanted in (ALLOWED, DENIED, name)]
    if sum(map(len, texts)) > _LONG_TEXT:
        return await asyncio.to_thread(cached_server_words, *texts)
    return _server_words_of(*texts)


async def add(connection: Connection, guild_id: int, name: str, words: Collection[str]) -> Addition:
    """Add words to a list, making it if need be. Allowing a word lifts its denial, and the reverse."""
    opposite = OPPOSITE.get(name)
    if not opposite and len({*await sizes(connection, guild_id), name} - {ALLOWED, DENIED}) > MAX_LISTS:
        raise InputError(
            tr("A server can have {most} lists. Remove one first, with /words remove.", most=MAX_LISTS)
        )
    after, added = await asyncio.to_thread(_merged, await _text_of(connection, guild_id, name), words)
    if len(after) > (most := MAX_ALLOWED_OR_DENIED if opposite else MAX_WORDS):
        raise InputError(
            tr(
                "That would make {total} words, and that list can hold {most}. Nothing changed.",
                total=number(len(after)),
                most=number(most),
            )
        )
    await _replace(connection, guild_id, name, after)
    lifted = await remove(connection, guild_id, opposite, words) if opposite else []
    return Addition(added, lifted, len(after))


async def remove(connection: Connection, guild_id: int, name: str, words: Collection[str]) -> list[str]:
    """Take words off a list, and return those that were on it."""
    kept, removed = await asyncio.to_thread(_parted, await _text_of(connection, guild_id, name), words)
    if removed:
        await _replace(connection, guild_id, name, kept)
    return removed


async def remove_list(connection: Connection, guild_id: int, name: str) -> list[str]:
    """Delete a list and return its words. Its imports can no longer be undone."""
    words = await words_of(connection, guild_id, name)
    await _replace(connection, guild_id, name, [])
    await connection.execute("DELETE FROM word_imports WHERE guild_id = ? AND name = ?", guild_id, name)
    return words


async def split(text: str) -> list[str]:
    """The words of a stored text."""
    return await asyncio.to_thread(lambda: list(_words_in(text))) if len(text) > _LONG_TEXT else text.split()


def tidy_name(text: str, longest: int = MAX_LIST_NAME_LENGTH) -> str:
    """Letters, digits and single spaces, so that a name is safe in a button's id, a file's name and a CSV."""
    return " ".join(re.findall(r"[^\W_]+", text.lower()))[:longest].strip()


async def _text_of(connection: Connection, guild_id: int, name: str) -> str:
    sql = "SELECT words FROM word_lists WHERE guild_id = ? AND name = ?"
    return str(await connection.fetch_value(sql, guild_id, name) or "")


async def _replace(connection: Connection, guild_id: int, name: str, words: list[str]) -> None:
    """Store words that are in order as the whole of a list. A list with no words is deleted."""
    await connection.execute("DELETE FROM word_lists WHERE guild_id = ? AND name = ?", guild_id, name)
    if words:
        row = (guild_id, name, len(words), " ".join(words))
        await connection.insert("word_lists (guild_id, name, size, words)", [row])


def _words_in(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find(" ", start + _LONG_TEXT)
        end = len(text) if end < 0 else end
        yield from text[start:end].split()
        start = end


def _server_words_of(*texts: str) -> ServerWords:
    return ServerWords(*(frozenset(_words_in(text)) for text in texts))


# Keyed by the words themselves, so a change made by any process is seen at once.
cached_server_words = lru_cache(WORD_LIST_CACHE_SIZE)(_server_words_of)


def _merged(text: str, words: Collection[str]) -> tuple[list[str], list[str]]:
    """All the words of both in order, and those that the text lacked."""
    known, added = set(_words_in(text)), []
    for word in sorted_gently(words):
        if word not in known:
            known.add(word)
            added.append(word)
    return list(heapq.merge(_words_in(text), added)), added


def _parted(text: str, words: Collection[str]) -> tuple[list[str], list[str]]:
    """The text's words that are not among `words`, and those that are."""
    unwanted = set(words)
    kept: list[str] = []
    removed: list[str] = []
    for word in _words_in(text):
        (removed if word in unwanted else kept).append(word)
    return kept, removed

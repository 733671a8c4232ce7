"""A server's own words: those it allows, those it denies, and its named lists.

`stored_list.py` has the form in which a list is stored, and `word_edits.py` adds and removes words.
"""

import asyncio
import re
from collections.abc import Collection
from functools import lru_cache

from db import servers
from db.connection import Connection, placeholders
from db.stored_list import StoredList
from engine.errors import InputError
from engine.messages import tr
from engine.server_words import ServerWords

ALLOWED, DENIED = "allowed", "denied"
OPPOSITE = {ALLOWED: DENIED, DENIED: ALLOWED}  # a word can't be on both of these lists
MAX_LISTS = 20  # besides those two
MAX_LIST_NAME_LENGTH = 30
MAX_ALLOWED_OR_DENIED = 5000  # far less than a named list holds, because these two are read for every round
MAX_DETAILS_LENGTH = 4_000_000  # characters in one list's articles and meanings
_LONG_TEXT = 20_000  # characters; a shorter text is split into words in about a millisecond
WORD_LIST_CACHE_SIZE = 3  # with its lookup tables, the longest list takes about 25 MiB


async def sizes(connection: Connection, guild_id: int) -> dict[str, int]:
    """The number of words in each list, by name."""
    rows = await connection.fetch("SELECT name, size FROM word_lists WHERE guild_id = ?", guild_id)
    return dict(sorted(rows))


async def find(connection: Connection, guild_id: int, name: str) -> StoredList:
    """A list as it is stored. It is empty if there is no such list."""
    sql = "SELECT words, details, language FROM word_lists WHERE guild_id = ? AND name = ?"
    return StoredList(*await connection.fetch_one(sql, guild_id, name) or ())


async def imported(connection: Connection, guild_id: int, name: str) -> StoredList:
    """An imported list, with the server's language if it has none. Raises InputError if it is missing."""
    check_imported(name)
    stored = await find(connection, guild_id, name)
    if not stored.words:
        raise InputError(_no_such_list())
    return stored._replace(language=stored.language or (await servers.load(connection, guild_id)).language)


async def language_of(connection: Connection, guild_id: int, name: str) -> str:
    """A list's language. Empty if it has none, or if there is no such list."""
    sql = "SELECT language FROM word_lists WHERE guild_id = ? AND name = ?"
    return str(await connection.fetch_value(sql, guild_id, name) or "")


async def first_words(connection: Connection, guild_id: int, name: str, count: int) -> list[str]:
    """The start of a list, without fetching the rest."""
    sql = "SELECT SUBSTR(words, 1, 4000) FROM word_lists WHERE guild_id = ? AND name = ?"
    return str(await connection.fetch_value(sql, guild_id, name) or "").split()[:count]


async def server_words(connection: Connection, guild_id: int, name: str = "") -> ServerWords:
    """The server's allowed and denied words, and the named list. Raises InputError if that doesn't exist."""
    sql = "SELECT name, words, details FROM word_lists WHERE guild_id = ? AND name IN (?, ?, ?)"
    lists = {
        row[0]: StoredList(*row[1:]) for row in await connection.fetch(sql, guild_id, ALLOWED, DENIED, name)
    }
    if name and name not in lists:
        raise InputError(_no_such_list())
    stored = [lists.get(wanted, StoredList()) for wanted in (ALLOWED, DENIED, name)]
    if sum(each.characters for each in stored) > _LONG_TEXT:
        return await asyncio.to_thread(cached_server_words, *stored)
    return _parse_server_words(*stored)


async def lock(connection: Connection, guild_id: int, names: Collection[str]) -> None:
    """Keep other processes from changing these lists until the transaction ends."""
    if names and connection.for_update:
        sql = f"SELECT 1 FROM word_lists WHERE guild_id = ? AND name IN ({placeholders(names)})"
        await connection.fetch(f"{sql} {connection.for_update}", guild_id, *names)


async def put(connection: Connection, guild_id: int, name: str, stored: StoredList) -> None:
    """Store the whole of a list. With no words, the list is deleted.

    Raises InputError if that would give the server too many lists.
    """
    if stored.words and len({*await sizes(connection, guild_id), name} - {ALLOWED, DENIED}) > MAX_LISTS:
        raise InputError(
            tr("A server can have {most} lists. Remove one first, with /words remove.", most=MAX_LISTS)
        )
    await connection.execute("DELETE FROM word_lists WHERE guild_id = ? AND name = ?", guild_id, name)
    if stored.words:
        row = (guild_id, name, stored.size, *stored)
        await connection.insert("word_lists (guild_id, name, size, words, details, language)", [row])


async def remove_list(connection: Connection, guild_id: int, name: str, expected: StoredList) -> bool:
    """Delete a list, unless it is no longer as `expected`. Returns whether it did.

    The records of its imports go too, or an old Undo button could change a later list of the same name.
    """
    await lock(connection, guild_id, [name])
    if await find(connection, guild_id, name) != expected:
        return False
    await put(connection, guild_id, name, StoredList())
    await connection.execute("DELETE FROM word_imports WHERE guild_id = ? AND name = ?", guild_id, name)
    return True


def check_imported(name: str) -> None:
    """Raise InputError for the allowed and denied words, which make no puzzles."""
    if name in OPPOSITE:
        raise InputError(tr("Puzzles are drawn from imported lists. Pick one of those offered as you type."))


def tidy_name(text: str, longest: int = MAX_LIST_NAME_LENGTH) -> str:
    """Reduce a list's name to lower-case letters, digits and single spaces.

    The name is then safe in a button's id, a file's name and a CSV.
    """
    return " ".join(re.findall(r"[^\W_]+", text.lower()))[:longest].strip()


def _no_such_list() -> str:
    return tr("There is no word list of that name here. Pick one of those offered as you type.")


def _parse_server_words(allowed: StoredList, denied: StoredList, listed: StoredList) -> ServerWords:
    return ServerWords.from_lists(
        allowed.words.split(), denied.words.split(), listed.words.split(), listed.detailed_entries()
    )


# The key is the text itself, so the cache can't go stale, whichever process changes a list.
cached_server_words = lru_cache(WORD_LIST_CACHE_SIZE)(_parse_server_words)

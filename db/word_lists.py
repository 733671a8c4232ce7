"""A server's own words: those it allows, those it denies, and its named lists."""

import re
from collections.abc import Collection

from db.connection import Connection
from engine.errors import InputError
from engine.lexicon import MAX_WORDS, HouseWords

ALLOWED, DENIED = "allowed", "denied"
MOST_LISTS = 20
LONGEST_NAME = 30
MOST_RULINGS = 5000  # allowed and denied words are read for every round, so there are fewer of them


async def sizes(connection: Connection, guild_id: int) -> dict[str, int]:
    rows = await connection.fetch("SELECT name, size FROM word_lists WHERE guild_id = ?", guild_id)
    return dict(sorted(rows))


async def words_of(connection: Connection, guild_id: int, name: str) -> list[str]:
    sql = "SELECT words FROM word_lists WHERE guild_id = ? AND name = ?"
    return str(await connection.fetch_value(sql, guild_id, name) or "").split()


async def house_words(connection: Connection, guild_id: int, name: str = "") -> HouseWords:
    sql = "SELECT name, words FROM word_lists WHERE guild_id = ? AND name IN (?, ?, ?)"
    rows = await connection.fetch(sql, guild_id, ALLOWED, DENIED, name)
    lists = {found: frozenset(words.split()) for found, words in rows}
    if name and name not in lists:
        raise InputError("There is no word list of that name here. Pick one of those offered as you type.")
    return HouseWords(*(lists.get(wanted, frozenset()) for wanted in (ALLOWED, DENIED, name)))


async def add(connection: Connection, guild_id: int, name: str, words: Collection[str]) -> int:
    """Returns how many were new. Allowing a word lifts its denial, and the other way round."""
    opposite = {ALLOWED: DENIED, DENIED: ALLOWED}.get(name)
    if not opposite and len({*await sizes(connection, guild_id), name} - {ALLOWED, DENIED}) > MOST_LISTS:
        raise InputError(f"A server can have {MOST_LISTS} lists. Remove one first, with /words remove.")
    before = await words_of(connection, guild_id, name)
    after, most = {*before, *words}, MOST_RULINGS if opposite else MAX_WORDS
    if len(after) > most:
        raise InputError(
            f"That would make {len(after):,} words, and that list can hold {most:,}. Nothing changed."
        )
    await _replace(connection, guild_id, name, after)
    if opposite:
        await remove(connection, guild_id, [opposite], words)
    return len(after) - len(before)


async def remove(
    connection: Connection, guild_id: int, names: Collection[str], words: Collection[str]
) -> int:
    """Returns how many of the words were in any of the lists."""
    removed: set[str] = set()
    for name in names:
        before = set(await words_of(connection, guild_id, name))
        if found := before.intersection(words):
            await _replace(connection, guild_id, name, before - found)
            removed |= found
    return len(removed)


async def _replace(connection: Connection, guild_id: int, name: str, words: Collection[str]) -> None:
    """A list with no words is deleted."""
    await connection.execute("DELETE FROM word_lists WHERE guild_id = ? AND name = ?", guild_id, name)
    if words:
        row = (guild_id, name, len(words), " ".join(sorted(words)))
        await connection.insert("word_lists (guild_id, name, size, words)", [row])


def tidy_name(text: str) -> str:
    """Letters, digits and single spaces, so that a name is safe in a button's id, a file's name and a CSV."""
    return " ".join(re.findall(r"[^\W_]+", text.lower()))[:LONGEST_NAME].strip()

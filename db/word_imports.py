"""Imports into a server's lists, each noted for a while so that it can be undone."""

from collections.abc import Collection
from dataclasses import dataclass

from db import word_lists
from db.connection import Connection
from db.word_lists import OPPOSITE, Addition
from engine.game import DAY

KEPT_FOR = DAY
MAX_UNDOABLE_IMPORTS = 10  # for one server


@dataclass(frozen=True, slots=True)
class Undone:
    name: str
    removed: int
    restored: int  # put back on the opposite list


async def add(
    connection: Connection, import_id: int, guild_id: int, name: str, words: Collection[str], now: int
) -> Addition:
    """Add words to a list, and note what changed. An earlier import with this id is undone first."""
    await undo(connection, import_id, guild_id, now)
    addition = await word_lists.add(connection, guild_id, name, words)
    row = (import_id, guild_id, name, now, " ".join(addition.added), " ".join(addition.lifted))
    await connection.insert("word_imports (id, guild_id, name, at, added, lifted)", [row])
    latest = f"SELECT id FROM word_imports WHERE guild_id = ? ORDER BY id DESC LIMIT {MAX_UNDOABLE_IMPORTS}"
    sql = f"DELETE FROM word_imports WHERE guild_id = ? AND id NOT IN ({latest})"
    await connection.execute(sql, guild_id, guild_id)
    return addition


async def undo(connection: Connection, import_id: int, guild_id: int, now: int) -> Undone | None:
    """Take out what an import added, and put back what it lifted. None if it is no longer noted."""
    await connection.execute("DELETE FROM word_imports WHERE at < ?", now - KEPT_FOR)
    sql = "SELECT name, added, lifted FROM word_imports WHERE id = ? AND guild_id = ?"
    if not (row := await connection.fetch_one(sql, import_id, guild_id)):
        return None
    name, added, lifted = row
    await connection.execute("DELETE FROM word_imports WHERE id = ?", import_id)
    removed = await word_lists.remove(connection, guild_id, name, await word_lists.split(added))
    restored = []
    if lifted:
        restored = (await word_lists.add(connection, guild_id, OPPOSITE[name], lifted.split())).added
    return Undone(name, len(removed), len(restored))

"""Records of what each recent import changed in a server's lists, so that a manager can undo it."""

from dataclasses import dataclass, field

from db.connection import Connection
from db.stored_list import StoredList
from engine.game import DAY

KEPT_FOR = DAY
MAX_UNDOABLE_IMPORTS = 10  # for one server
_COLUMNS = "name, added, lifted, replaced_words, replaced_details, earlier_language"


@dataclass(frozen=True, slots=True)
class ImportRecord:
    name: str  # of the list that was imported into
    added: str  # the words that were new to it, with spaces between
    taken_from_opposite: str  # the words that an import into "allowed" took off "denied", or the reverse
    replaced: StoredList = field(default_factory=StoredList)  # the entries that it overwrote
    earlier_language: str | None = None  # the list's, if the import changed it


async def find(connection: Connection, import_id: int, guild_id: int, now: int) -> ImportRecord | None:
    """An import's record, or None if the import was undone, is too old to undo, or is another server's."""
    sql = f"SELECT {_COLUMNS} FROM word_imports WHERE id = ? AND guild_id = ? AND at >= ?"
    if not (row := await connection.fetch_one(sql, import_id, guild_id, now - KEPT_FOR)):
        return None
    name, added, lifted, words, details, language = row
    return ImportRecord(name, added, lifted, StoredList(words, details), language)


async def put(
    connection: Connection, import_id: int, guild_id: int, record: ImportRecord | None, now: int
) -> None:
    """Replace an import's record, or delete it if `record` is None.

    Also deletes every server's expired records, and all but this server's latest.
    """
    await connection.execute("DELETE FROM word_imports WHERE at < ?", now - KEPT_FOR)
    await connection.execute("DELETE FROM word_imports WHERE id = ? AND guild_id = ?", import_id, guild_id)
    if not record:
        return
    changes = (record.added, record.taken_from_opposite, record.replaced.words, record.replaced.details)
    row = (import_id, guild_id, now, record.name, *changes, record.earlier_language)
    await connection.insert(f"word_imports (id, guild_id, at, {_COLUMNS})", [row])
    latest = f"SELECT id FROM word_imports WHERE guild_id = ? ORDER BY id DESC LIMIT {MAX_UNDOABLE_IMPORTS}"
    sql = f"DELETE FROM word_imports WHERE guild_id = ? AND id NOT IN ({latest})"
    await connection.execute(sql, guild_id, guild_id)

"""Brings a database up to date. A migration is a numbered SQL file, and is never edited once released."""

import sqlite3
from contextlib import closing
from importlib.resources import files

from db.connection import Connection, StorageError
from db.database import Database

# Every table that holds data. Each comes after the tables that it refers to, so they can be copied in order.
TABLES = (
    "rounds",
    "moves",
    "results",
    "totals",
    "ratings",
    "names",
    "recent",
    "defaults",
    "servers",
    "word_lists",
    "word_imports",
    "contests",
    "tries",
    "server_days",
    "contest_cards",
    "runs",
    "schedules",
    "champions",
    "erasures",
    "alias_ratings",
    "exclusions",
    "announcements",
    "setting_changes",
)
# Tables that only an earlier version of the schema has. A backup may be of such a version.
FORMER_TABLES = ("dailies", "daily_tries")
# Tables whose rows are secrets, and last only minutes. No backup or copy has them.
UNCOPIED_TABLES = ("board_tokens",)
# Lists the columns of a SQLite database, each as (table, column).
SQLITE_COLUMNS = (
    "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
)


def migrations() -> list[str]:
    scripts = (file for file in files("db").joinpath("migrations").iterdir() if file.name.endswith(".sql"))
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def columns_at(version: int) -> set[tuple[str, str]]:
    """Each (table, column) of a schema version. They are found by running its migrations in memory."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(migrations()[:version]))
        return set(model.execute(SQLITE_COLUMNS))


def tables_at(version: int, more: tuple[str, ...] = ()) -> list[str]:
    """The tables of data that a schema version has, in order, followed by any of `more` that it has."""
    present = {table for table, _ in columns_at(version)}
    return [table for table in (*TABLES, *FORMER_TABLES, *more) if table in present]


async def stored_version(connection: Connection) -> int:
    version: int = await connection.fetch_value("SELECT COALESCE(MAX(version), 0) FROM schema_version")
    if version > len(migrations()):
        raise StorageError(
            f"The database was written by a newer twistbot (schema {version}; this one knows "
            f"{len(migrations())}). Upgrade twistbot, or point DATABASE_URL at another database."
        )
    return version


async def migrate(database: Database) -> None:
    """Apply every pending migration, for a test or a benchmark. The bot's `db.upgrade` keeps a copy first."""

    async def apply_pending(connection: Connection) -> None:
        await apply_migrations(connection, await locked_version(connection), len(migrations()))

    await database.write(apply_pending)


async def check_writable(database: Database) -> int:
    """Check that the database can be written, and return how many migrations are pending.

    The test write is rolled back, so nothing changes.
    """

    class RollBack(Exception): ...

    async def try_writing(connection: Connection) -> None:
        version = await locked_version(connection)
        await connection.execute("INSERT INTO schema_version VALUES (?)", version + 1)
        raise RollBack(version)

    try:
        await database.write(try_writing)
    except RollBack as rolled_back:
        return len(migrations()) - int(rolled_back.args[0])
    raise AssertionError("the test write was committed")


async def locked_version(connection: Connection) -> int:
    """The schema version, which no other process can change until this transaction ends. It is 0 if new."""
    # `run_script` takes the migration lock, so the version is read only after any other process has finished
    # its migration.
    await connection.run_script("CREATE TABLE IF NOT EXISTS schema_version (version BIGINT PRIMARY KEY);")
    return await stored_version(connection)


async def apply_migrations(connection: Connection, current: int, wanted: int) -> None:
    """Go from one schema version to a later one. `current` must come from `locked_version`."""
    for version, script in enumerate(migrations()[current:wanted], start=current + 1):
        await connection.run_script(script)
        await connection.execute("INSERT INTO schema_version VALUES (?)", version)

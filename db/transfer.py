"""Copies everything from one database into another, of either kind."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from hashlib import blake2b

from db.connection import Connection, Row, StorageError
from db.database import Database
from db.schema import TABLES, migrate, migrations, stored_version
from engine.errors import InputError

Progress = Callable[[str, int, int], None]  # the table, its rows done, and its rows in all


async def copy_all(source: Database, target: Database, progress: Progress) -> int:
    """Copy every table into an empty target, and return the number of rows.

    The copy is made and verified in one transaction, so the target gets all of the rows or none.
    """
    if await source.read(stored_version) < len(migrations()):
        raise InputError(
            f"{source.name} is from an older twistbot. Start the bot once to bring it up to date."
        )
    await migrate(target)
    return await target.write(_fill, source, target.name, progress)


async def _fill(copy: Connection, source: Database, name: str, progress: Progress) -> int:
    for table in TABLES:
        if await copy.fetch(f"SELECT 1 FROM {table} LIMIT 1"):
            raise InputError(f"{name} already has data (in {table}). Copy into an empty database.")
    done, expected = dict.fromkeys(TABLES, 0), dict.fromkeys(TABLES, 0)
    async with aclosing(_batches(source)) as batches:
        async for table, total, rows in batches:
            await copy.insert(table, rows)
            done[table] += len(rows)
            expected[table] += _fingerprint(rows)
            progress(table, done[table], total)
    for table in TABLES:
        found = sum([_fingerprint(rows) async for rows in copy.stream(f"SELECT * FROM {table}")])
        if found != expected[table]:
            raise StorageError(f"The copy of {table} differs from the original, so nothing was kept.")
    return sum(done.values())


async def _batches(source: Database) -> AsyncGenerator[tuple[str, int, list[Row]]]:
    """Yield (table, its number of rows, a batch of its rows) for all of the source's data.

    This is a generator so that the caller's writes happen outside the source's snapshot block. An error in
    the target is then not reported as an error in the source.
    """
    async with source.snapshot() as original:
        for table in TABLES:
            total = await original.fetch_value(f"SELECT COUNT(*) FROM {table}")
            async for rows in original.stream(f"SELECT * FROM {table}"):
                yield table, total, rows


def _fingerprint(rows: list[Row]) -> int:
    """A checksum of the rows. It is a sum of hashes, so their order and batching don't matter."""
    return sum(int.from_bytes(blake2b(repr(row).encode(), digest_size=16).digest()) for row in rows)

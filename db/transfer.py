"""Copies everything from one database into another, of either kind."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from hashlib import blake2b
from typing import NamedTuple

from db import schema
from db.connection import Connection, Row, StorageError
from db.database import Database
from engine.errors import InputError

Progress = Callable[[str, int, int], None]  # the table, its rows done, and its rows in all


class Copied(NamedTuple):
    rows: int
    version: int  # the schema of both the source and the copy


async def copy_all(source: Database, target: Database, progress: Progress | None = None) -> Copied:
    """Copy every table into an empty target, in the source's format. The source is only read.

    The copy is made and verified in one transaction, so the target gets all of the rows or none.
    """

    async def fill(copy: Connection) -> Copied:
        for table in schema.tables_at(await schema.locked_version(copy)):
            if await copy.fetch(f"SELECT 1 FROM {table} LIMIT 1"):
                raise InputError(f"{target.name} already has data (in {table}). Copy into an empty database.")
        return await replace_all(copy, source, progress)

    return await target.write(fill)


async def replace_all(copy: Connection, source: Database, progress: Progress | None = None) -> Copied:
    """Give the database that `copy` is writing to the source's format and rows, in place of its own."""
    if not (version := await source.read(schema.stored_version)):
        raise StorageError(f"{source.name} has no data. Has the bot ever run on it?")
    await _make_empty(copy, version)
    tables = schema.tables_at(version)
    done, expected = dict.fromkeys(tables, 0), dict.fromkeys(tables, 0)
    async with aclosing(_batches(source, version)) as batches:
        async for table, total, rows in batches:
            await copy.insert(table, rows)
            done[table] += len(rows)
            expected[table] += _fingerprint(rows)
            if progress:
                progress(table, done[table], total)
    for table in tables:
        found = sum([_fingerprint(rows) async for rows in copy.stream(f"SELECT * FROM {table}")])
        if found != expected[table]:
            raise StorageError(f"The copy of {table} differs from the original, so nothing was kept.")
    return Copied(sum(done.values()), version)


async def _make_empty(copy: Connection, version: int) -> None:
    """Leave the database with the tables of a schema version, and no rows in them."""
    current = await schema.locked_version(copy)
    tables = schema.tables_at(current, schema.UNCOPIED_TABLES)[::-1]
    if current == version:
        # The tables stay, and so do any grants and views that an operator has put on them.
        await copy.run_script("".join(f"DELETE FROM {table};\n" for table in tables))
    else:
        await copy.run_script("".join(f"DROP TABLE {table};\n" for table in tables))
        await copy.execute("DELETE FROM schema_version")
        await schema.apply_migrations(copy, 0, version)


async def _batches(source: Database, version: int) -> AsyncGenerator[tuple[str, int, list[Row]]]:
    """Yield (table, its number of rows, a batch of its rows) for all of the source's data.

    This is a generator so that the caller's writes happen outside the source's snapshot block. An error in
    the target is then not reported as an error in the source.
    """
    async with source.snapshot() as original:
        if await schema.stored_version(original) != version:
            raise StorageError(f"{source.name} was migrated just as the copy began. Try again.")
        for table in schema.tables_at(version):
            total = await original.fetch_value(f"SELECT COUNT(*) FROM {table}")
            async for rows in original.stream(f"SELECT * FROM {table}"):
                yield table, total, rows


def _fingerprint(rows: list[Row]) -> int:
    """A checksum of the rows. It is a sum of hashes, so their order and batching don't matter."""
    return sum(int.from_bytes(blake2b(repr(row).encode(), digest_size=16).digest()) for row in rows)

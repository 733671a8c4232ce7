"""Makes a large change a little at a time, so that play goes on meanwhile."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from db.connection import Connection, Row
from db.database import Database


async def in_small_commits(
    database: Database,
    change: Callable[[Connection, Sequence[Row]], Awaitable[None]],
    rows: Sequence[Row],
    size: int,
) -> None:
    """Apply a change to the rows, `size` of them in each commit.

    After each commit it sleeps for as long as that commit took. SQLite has no queue for its write lock, so
    another process gets the lock only if it is free when that process tries.
    """
    rest = 0.0
    for start in range(0, len(rows), size):
        await asyncio.sleep(rest)
        began = time.monotonic()
        await database.write(change, rows[start : start + size])
        rest = time.monotonic() - began

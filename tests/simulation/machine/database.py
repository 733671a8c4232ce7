"""A real SQLite database that is away, locked or slow when the timeline says so."""

import asyncio
from contextlib import asynccontextmanager

from db.connection import Unavailable
from db.sqlite import BUSY_SECONDS, Sqlite
from tests.simulation.timeline import Condition


class UnreliableDatabase(Sqlite):
    def __init__(self, path, timeline, rng):
        super().__init__(path)
        self._timeline, self._rng = timeline, rng
        self.is_cut_off = False  # its process has been killed
        self.on_use = lambda: None

    @asynccontextmanager
    async def snapshot(self):
        await self._reach()
        async with super().snapshot() as connection:
            yield connection

    @asynccontextmanager
    async def _reader(self):
        await self._reach()
        async with super()._reader() as connection:
            yield connection
        await self._travel()

    @asynccontextmanager
    async def _transaction(self):
        await self._reach()
        if self._timeline.holds(Condition.DATABASE_LOCKED):
            await asyncio.sleep(BUSY_SECONDS)
            if self._timeline.holds(Condition.DATABASE_LOCKED):
                raise Unavailable("The simulated database is locked.")
        async with super()._transaction() as connection:
            yield connection
        await self._travel()

    async def _connect(self):
        connection = await super()._connect()
        # No power cut is simulated, so waiting for the disk would only cost time.
        await connection.execute("PRAGMA synchronous = OFF")
        return connection

    async def _reach(self):
        self.on_use()
        await self._travel()
        if self.is_cut_off or self._timeline.holds(Condition.DATABASE_AWAY):
            raise Unavailable("The simulated database is away.")

    async def _travel(self):
        """Take the time of one way to or from the database, in which other work can overtake this."""
        is_slow = self._timeline.holds(Condition.DATABASE_SLOW) and self._rng.random() < 0.4
        await asyncio.sleep(self._rng.uniform(0, 3 if is_slow else 0.002))

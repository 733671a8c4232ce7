"""Runs a job when it is next due, never twice at once. Times are seconds on the monotonic clock."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from cogs.core.clock import Sleep
from cogs.core.tasks import Tasks


class Debouncer:
    """Merges requests to run a job. It has a task only while a run is due, so an idle one costs nothing."""

    def __init__(self, job: Callable[[], Awaitable[None]], name: str, sleep: Sleep, tasks: Tasks) -> None:
        self._job, self._name, self._sleep, self._tasks = job, name, sleep, tasks
        self._due: float | None = None
        self._sleeper: asyncio.Task[None] | None = None
        self._busy = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._busy.locked()

    def run_by(self, due: float) -> None:
        """Have the job run at `due`, unless it is due sooner already."""
        if self._due is None or due < self._due:
            self._due = due
            self._schedule()

    def cancel(self) -> None:
        self._due = None
        self._schedule()

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Keep the job from running until the block ends."""
        try:
            async with self._busy:
                self._schedule()
                yield
        finally:
            self._schedule()

    def _schedule(self) -> None:
        # Only a sleeper is cancelled: a request cancelled in a global 429 would block all later ones.
        if self._sleeper:
            self._sleeper.cancel()
        self._sleeper = None
        if self._due is not None and not self.is_busy:
            self._sleeper = self._tasks.start(self._run_at(self._due), self._name)

    async def _run_at(self, due: float) -> None:
        if (wait := due - time.monotonic()) > 0:
            await self._sleep(wait)
        self._sleeper, self._due = None, None
        async with self.held():
            await self._job()

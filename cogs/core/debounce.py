"""Runs a job when it is next due, never twice at once. Times are seconds on the monotonic clock."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from cogs.core.clock import Sleep
from cogs.core.tasks import Tasks


class Debouncer:
    """Merges requests to run a job. One that is idle has no task and no timer."""

    def __init__(self, job: Callable[[], Awaitable[None]], name: str, sleep: Sleep, tasks: Tasks) -> None:
        self._job, self._name, self._sleep, self._tasks = job, name, sleep, tasks
        self._due: float | None = None
        self._sleeper: asyncio.Task[None] | asyncio.TimerHandle | None = None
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
        if self._due is None or self.is_busy:
            return
        wait = self._due - time.monotonic()
        # Most runs are brought forward, and a timer costs far less to cancel than a task.
        if wait > 0 and self._sleep is asyncio.sleep:
            self._sleeper = asyncio.get_running_loop().call_later(wait, self._start, 0)
        else:
            self._start(wait)

    def _start(self, wait: float) -> None:
        self._sleeper = self._tasks.start(self._run_after(wait), self._name)

    async def _run_after(self, wait: float) -> None:
        if wait > 0:
            await self._sleep(wait)
        self._sleeper, self._due = None, None
        try:
            async with self._busy:
                await self._job()
        finally:
            self._schedule()

"""Runs a job at a set time, and never twice at once. Times are seconds on the monotonic clock."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from cogs.core.clock import Sleep
from cogs.core.tasks import Tasks


class Alarm:
    """An alarm that isn't set has no task and no timer, so an idle round costs nothing."""

    def __init__(self, job: Callable[[], Awaitable[None]], name: str, sleep: Sleep, tasks: Tasks) -> None:
        self._job, self._name, self._sleep, self._tasks = job, name, sleep, tasks
        self.due: float | None = None
        self._sleeper: asyncio.Task[None] | asyncio.TimerHandle | None = None
        self._running = asyncio.Lock()

    @property
    def is_running(self) -> bool:
        return self._running.locked()

    def set(self, due: float | None) -> None:
        """Run the job at `due`, or with None not at all. A run that has begun is finished first."""
        if due != self.due:
            self.due = due
            self._schedule()

    def set_by(self, due: float) -> None:
        """Run the job at `due`, unless it is due sooner already."""
        if self.due is None or due < self.due:
            self.set(due)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Wait for any run to finish, and keep the job from running until the block ends."""
        try:
            async with self._running:
                self._schedule()
                yield
        finally:
            self._schedule()

    def _schedule(self) -> None:
        # A job that has begun is never cancelled. If discord.py were waiting out a global rate limit
        # for it, cancelling would block every later request.
        if self._sleeper:
            self._sleeper.cancel()
        self._sleeper = None
        if self.due is None or self.is_running:
            return
        wait = self.due - time.monotonic()
        # Most alarms are changed before they ring, and a timer costs far less to cancel than a task.
        if wait > 0 and self._sleep is asyncio.sleep:
            self._sleeper = asyncio.get_running_loop().call_later(wait, self._start, 0)
        else:
            self._start(wait)

    def _start(self, wait: float) -> None:
        self._sleeper = self._tasks.start(self._run_after(wait), self._name)

    async def _run_after(self, wait: float) -> None:
        if wait > 0:
            await self._sleep(wait)
        self._sleeper, self.due = None, None
        try:
            async with self._running:
                await self._job()
        finally:
            self._schedule()

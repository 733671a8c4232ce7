"""Runs background tasks: holds a reference to each, logs its failure, and cancels it at shutdown.

asyncio holds tasks only weakly, so one that nothing refers to can be garbage-collected while it runs.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any

from cogs.core.clock import Clock
from db.connection import StorageError

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self.is_closed = False

    def start(self, work: Coroutine[Any, Any, None], name: str) -> asyncio.Task[None]:
        return self.keep(asyncio.create_task(work, name=name))

    def keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        """Track a task that already exists. After `close`, it is cancelled at once."""
        self._running.add(task)
        task.add_done_callback(self._forget)
        if self.is_closed:
            task.cancel()
        return task

    async def close(self) -> None:
        self.is_closed = True
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("The task %r failed", task.get_name(), exc_info=task.exception())


class MergedRuns:
    """Runs work in a task of its own for each key. Asking again during a run brings one more run after it."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._running: set[Hashable] = set()
        self._wanted: set[Hashable] = set()

    def ask(self, key: Hashable, work: Callable[[], Awaitable[None]], name: str) -> None:
        self._wanted.add(key)
        if key not in self._running:
            self._running.add(key)
            self._tasks.start(self._run(key, work), name)

    async def _run(self, key: Hashable, work: Callable[[], Awaitable[None]]) -> None:
        try:
            while key in self._wanted:
                self._wanted.discard(key)
                await work()
        finally:
            self._running.discard(key)
            self._wanted.discard(key)


async def every(gap: int, work: Callable[[], Awaitable[None]], clock: Clock) -> None:
    """Do some work now, and then at each multiple of the gap, whether or not it failed before."""
    await clock.is_known.wait()
    while True:
        due = (clock.now() // gap + 1) * gap
        try:
            await work()
        except StorageError as error:
            log.error("%s", error)
        except Exception:
            log.exception("A scheduled job failed")
        await clock.sleep_until(due)

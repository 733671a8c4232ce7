"""Runs background tasks: holds a reference to each, logs its failure, and cancels it at shutdown.

asyncio holds tasks only weakly, so one that nothing refers to can be garbage-collected while it runs.
"""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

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

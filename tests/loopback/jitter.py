"""The uneven time that gateway events take to reach a bot."""

import asyncio
import random
from collections.abc import Callable

TICK = 1e-6  # the event loop keeps no order among timers that are due at the same moment


class Jitter:
    """Delays each event by a seeded random time. A server's events keep their order, unless `reorders`."""

    def __init__(self, least: float = 0.02, most: float = 0.2, *, seed: int = 0, reorders: bool = False):
        self._least, self._most, self._reorders = least, most, reorders
        self._rng = random.Random(seed)
        self._last_due: dict[str | None, float] = {}

    def delay(self, source: str | None, deliver: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + self._rng.uniform(self._least, self._most)
        if not self._reorders:
            due = self._last_due[source] = max(due, self._last_due.get(source, 0) + TICK)
        loop.call_at(due, deliver)

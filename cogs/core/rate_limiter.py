"""Paces the requests that count toward Discord's global limit. discord.py only reacts once it is hit."""

import asyncio
import time
from collections import deque

# Spending in thin slices keeps any one second's total near the rate, wherever Discord starts it.
WINDOW = 0.1


class RateLimiter:
    def __init__(self, per_second: float) -> None:
        self.per_second = per_second
        slots = max(1, int(per_second * WINDOW))
        self._window = slots / per_second
        self._spent: deque[float] = deque(maxlen=slots)
        self._queue = asyncio.Lock()

    @property
    def is_idle(self) -> bool:
        """Whether no request is waiting, so that an optional one would delay nothing."""
        return not self._queue.locked()

    async def wait_turn(self) -> None:
        """Wait for a turn to make one request. Turns come in the order asked for."""
        async with self._queue:
            if len(self._spent) == self._spent.maxlen:
                await asyncio.sleep(self._spent[0] + self._window - time.monotonic())
            self._spent.append(time.monotonic())

"""Measures how busy the process is, and refuses new rounds when it is overloaded.

The measure is how late the event loop's timers fire. The delay of Discord's events would be a poor one,
because it varies with the network.
"""

import asyncio
import time
from collections import deque

from cogs.core.metrics import Metrics
from engine.errors import InputError
from engine.messages import tr

PROBE_SECONDS = 0.1
PROBES_KEPT = 9
BUSY_LAG, OVERLOAD_LAG = 0.04, 0.25  # in seconds
MAX_CONCURRENT_STARTS = 40


class Load:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._starting: set[asyncio.Task[object]] = set()
        self.lag = 0.0  # in seconds: the median of the latest probes, so that a single pause doesn't count

    @property
    def is_busy(self) -> bool:
        """Whether the process is busy enough that work which isn't urgent should be put off."""
        return self.lag > BUSY_LAG

    def admit_new_round(self) -> None:
        """Raise InputError if the process is overloaded, or too many rounds are starting at once.

        Otherwise the calling task counts as a round that is starting, until the task ends.
        """
        if self.lag > OVERLOAD_LAG or len(self._starting) >= MAX_CONCURRENT_STARTS:
            self._metrics.starts_refused.inc()
            raise InputError(
                tr("Sorry, I'm running all the games that I can just now. Try again in a minute.")
            )
        if task := asyncio.current_task():
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)

    async def measure_forever(self) -> None:
        lags = deque([0.0] * PROBES_KEPT, PROBES_KEPT)
        while True:
            due = time.monotonic() + PROBE_SECONDS
            await asyncio.sleep(PROBE_SECONDS)
            lags.append(max(0, time.monotonic() - due))
            self._metrics.loop_lag.observe(lags[-1])
            self.lag = sorted(lags)[PROBES_KEPT // 2]

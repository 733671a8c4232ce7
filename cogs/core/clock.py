"""An estimate of Discord's time, so that neither lag nor a wrong host clock makes a guess late.

Times are milliseconds since the Unix epoch.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

import discord

from engine.game import SECOND

Sleep = Callable[[float], Awaitable[object]]

DRIFT = 0.0002  # an upper bound on how fast a host's clock gains on Discord's, in seconds per second
MAX_LAG = 5 * SECOND


def time_of(snowflake: int) -> int:
    """The time at which Discord created an id."""
    return (snowflake >> 22) + discord.utils.DISCORD_EPOCH


def snowflake_at(moment: int) -> int:
    """The lowest id that Discord could create at a time."""
    return max(0, moment - discord.utils.DISCORD_EPOCH) << 22


class Clock:
    """Estimates Discord's time as the monotonic clock plus an offset, taken from Discord's timestamps.

    Delay only makes a timestamp look older, so the clock keeps the largest offset that it has seen, lowering
    it slowly to allow for drift. It may therefore run slightly behind Discord.
    """

    def __init__(self, sleep: Sleep = asyncio.sleep, *, trusts_host: bool = False) -> None:
        self.sleep = sleep
        # Set once the time can be trusted. Code that depends on the time waits for this, because the host's
        # clock may be wrong.
        self.is_known = asyncio.Event()
        if trusts_host:
            self.is_known.set()
        self.is_set = False  # whether a timestamp has been observed; until then `now` uses the host's clock
        self.lag = 0  # how long the latest event took to arrive, in milliseconds
        self._observed_at = self._offset = 0.0

    def now(self) -> int:
        return round(
            _monotonic() + self._offset if self.is_set else discord.utils.utcnow().timestamp() * SECOND
        )

    def observe(self, moment: int, *, is_event: bool = True) -> None:
        """Update the estimate from the timestamp of an event or an HTTP response that has just arrived."""
        observed_at = _monotonic()
        offset, drift = moment - observed_at, DRIFT * (observed_at - self._observed_at)
        self._offset = max(offset, self._offset - drift) if self.is_set else offset
        self.is_set, self._observed_at = True, observed_at
        self.is_known.set()
        if is_event:
            self.lag = min(round(self._offset - offset), MAX_LAG)

    async def sleep_until(self, moment: int) -> None:
        await self.is_known.wait()
        while (wait := moment - self.now()) > 0:
            await self.sleep(wait / SECOND)


def _monotonic() -> float:
    return time.monotonic() * SECOND

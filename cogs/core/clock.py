"""Discord's time, so that neither lag nor a wrong host clock makes a guess late."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import discord

from engine.game import SECOND

Sleep = Callable[[float], Awaitable[object]]

DRIFT = 0.0002  # more than a host's clock can gain on Discord's
MAX_LAG = 5 * SECOND


def time_of(snowflake: int) -> int:
    return (snowflake >> 22) + discord.utils.DISCORD_EPOCH


def snowflake_at(moment: int) -> int:
    return max(0, moment - discord.utils.DISCORD_EPOCH) << 22


class Clock:
    """Runs on the monotonic clock, set by the times that Discord stamps on what it sends.

    News takes time to arrive, so the freshest is the best guide, and this clock errs on the slow side.
    """

    def __init__(self, sleep: Sleep = asyncio.sleep, *, trusts_host: bool = False) -> None:
        self.sleep = sleep
        # Whatever depends on the time waits for this, since the host's clock may be wrong.
        self.is_known = asyncio.Event()
        if trusts_host:
            self.is_known.set()
        self.is_set = False  # until then it follows the host
        self.lag = 0  # how long the latest event took to get here
        self._heard_at = self._offset = 0.0

    def now(self) -> int:
        return round(
            _monotonic() + self._offset if self.is_set else discord.utils.utcnow().timestamp() * SECOND
        )

    def observe(self, moment: int, *, is_event: bool = True) -> None:
        """Set the clock by a time that Discord has just stamped on an event or a reply."""
        heard_at = _monotonic()
        offset, drift = moment - heard_at, DRIFT * (heard_at - self._heard_at)
        self._offset = max(offset, self._offset - drift) if self.is_set else offset
        self.is_set, self._heard_at = True, heard_at
        self.is_known.set()
        if is_event:
            self.lag = min(round(self._offset - offset), MAX_LAG)

    async def sleep_until(self, moment: int) -> None:
        await self.is_known.wait()
        while (wait := moment - self.now()) > 0:
            await self.sleep(wait / SECOND)


def _monotonic() -> float:
    return time.monotonic() * SECOND

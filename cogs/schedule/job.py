"""What one kind of schedule does. The runner makes sure that each occurrence happens once."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

import discord

from cogs.core.clock import Clock
from cogs.core.rate_limiter import RateLimiter
from cogs.rounds.rounds import Rounds
from cogs.ui.screen import Screen
from db.database import Database
from db.schedules import Schedule
from db.servers import Server
from engine.calendar import latest_day, moment_of

# Thousands of servers may have chosen the same hour. Only this many at once may use the database or queue
# for the rate limiter, so that players never wait behind them.
MAX_CONCURRENT_OCCURRENCES = 4


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One day's run of one server's schedule."""

    server: Server
    schedule: Schedule
    day: date  # in the server's zone. An occurrence is known by this, so daylight saving can't repeat one

    @property
    def at(self) -> int:
        return moment_of(self.day, self.schedule.hour, self.server.zone)


class Job(ABC):
    """One kind of schedule. Each occurrence makes a post, and may then do something more."""

    kind: ClassVar[str]
    lead_time: ClassVar[int] = 0  # how long before its hour it posts
    pings_role: ClassVar[bool] = False

    def __init__(
        self, client: discord.Client, database: Database, clock: Clock, limiter: RateLimiter, rounds: Rounds
    ) -> None:
        self.client, self.database, self.clock, self.rounds = client, database, clock, rounds
        self._limiter = limiter
        self.slots = asyncio.Semaphore(MAX_CONCURRENT_OCCURRENCES)

    def due(self, server: Server, schedule: Schedule) -> Occurrence | None:
        """The occurrence whose time has come, unless it is done or too late."""
        now = self.clock.now()
        day = latest_day(now + self.lead_time, schedule.weekday, schedule.hour, server.zone)
        latest = Occurrence(server, schedule, day)
        is_wanted = schedule.channel_id and latest.at > schedule.set_at and schedule.step_on(day) != "done"
        return latest if is_wanted and now < self.too_late_at(latest) else None

    async def wait_turn(self) -> None:
        """Wait for a turn to make one request, at a lower priority than live boards."""
        async with self.slots:
            await self._limiter.wait_background_turn()

    @abstractmethod
    def too_late_at(self, occurrence: Occurrence) -> int:
        """When it becomes too late to run an occurrence that was missed."""

    @abstractmethod
    async def build_post(self, occurrence: Occurrence) -> Screen | None:
        """What to post, if anything. Its title must be unique, because a retry looks for that title."""

    async def follow_up(self, occurrence: Occurrence) -> bool:
        """Do what comes after the post, in a way that is safe to repeat. Returns False to try again."""
        return True

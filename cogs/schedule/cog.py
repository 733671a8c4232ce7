"""Runs the timed work: each server's schedules, and deleting data that has been kept for long enough."""

import logging
from collections.abc import Awaitable, Callable

from cogs.rounds.cog import Cog
from cogs.schedule.champions import Champions
from cogs.schedule.daily_post import DailyPost
from cogs.schedule.night import Night
from cogs.schedule.runner import ScheduleRunner
from db import erasure, rounds, servers
from db.connection import StorageError
from engine.game import DAY, MINUTE

log = logging.getLogger(__name__)

JOBS = (DailyPost, Night, Champions)
# Every time zone's whole hours fall on a multiple of this, and so does a game night's announcement.
BETWEEN_CHECKS = 5 * MINUTE
BETWEEN_DELETES = 15 * MINUTE
KEPT = 30 * DAY
ROUNDS_PER_DELETE = 200  # few enough that no guess waits long for the database


class ScheduledCog(Cog):
    _has_begun = False

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            services = self.services
            jobs = (
                job(services.client, self.database, self.clock, services.limiter, self.rounds) for job in JOBS
            )
            runner = ScheduleRunner(self.database, services.shards, self.languages, services.tasks, jobs)
            self.services.tasks.start(self._every(BETWEEN_CHECKS, runner.start_due), "schedules")
            self.services.tasks.start(self._every(BETWEEN_DELETES, self._delete_expired), "deleting")

    async def _every(self, gap: int, work: Callable[[], Awaitable[None]]) -> None:
        """Do some work now, and then at each multiple of the gap, whether or not it failed before."""
        await self.clock.is_known.wait()
        while True:
            due = (self.clock.now() // gap + 1) * gap
            try:
                await work()
            except StorageError as error:
                log.error("%s", error)
            except Exception:
                log.exception("A scheduled job failed")
            await self.clock.sleep_until(due)

    async def _delete_expired(self) -> None:
        shards, before = self.services.shards, self.clock.now() - KEPT
        while await self.database.write(rounds.prune, shards, before, ROUNDS_PER_DELETE):
            pass
        for guild_id in await self.database.read(servers.left_before, shards, before):
            await erasure.erase_server(self.database, guild_id)
            self.services.fair_play.forget_server(guild_id)
            log.info("Erased server %d, which removed the bot 30 days ago", guild_id)

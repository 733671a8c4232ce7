"""What is done by the clock: each server's daily post, and deleting what has been kept long enough."""

import logging
from datetime import date, timedelta

import discord

from cogs.core import replies
from cogs.core.clock import snowflake_at
from cogs.core.http_errors import REQUEST_ERRORS, describe
from cogs.rounds.cog import Cog
from cogs.ui import daily as screens
from cogs.ui.screen import control_ids
from db import erasure, leaderboards, rounds, servers
from db.connection import StorageError
from db.leaderboards import Ranking
from db.servers import Server
from engine.calendar import local_day, moment_of
from engine.game import DAY, MINUTE

log = logging.getLogger(__name__)

QUARTER = 15 * MINUTE  # every time zone's hours begin on a quarter of a UTC hour
KEPT = 30 * DAY
ROUNDS_PER_DELETE = 200  # few enough that no guess waits long for the database
MESSAGES_SEARCHED = 500


class ScheduledCog(Cog):
    _has_begun = False

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self.services.tasks.start(self._every_quarter(), "scheduled")

    async def _every_quarter(self) -> None:
        await self.clock.is_known.wait()
        while True:
            due = (self.clock.now() // QUARTER + 1) * QUARTER
            for job in (self._post_dailies, self._delete_expired):
                try:
                    await job()
                except StorageError as error:
                    log.error("%s", error)
                except Exception:
                    log.exception("A scheduled job failed")
            await self.clock.sleep_until(due)

    async def _post_dailies(self) -> None:
        for server in await self.database.read(servers.with_daily_post, self.services.shards):
            today = local_day(self.clock.now(), server.zone)
            if server.post_done < str(today) and self.clock.now() >= moment_of(
                today, server.post_hour, server.zone
            ):
                try:
                    await self._post(server, today)
                except (discord.Forbidden, discord.NotFound) as error:
                    log.warning("Server %d can't have its daily post: %s", server.guild_id, describe(error))
                except REQUEST_ERRORS as error:
                    log.warning(
                        "The daily post of server %d will be tried again: %s",
                        server.guild_id,
                        describe(error),
                    )
                    continue
                await self.database.write(servers.update, server.guild_id, post_done=str(today))

    async def _post(self, server: Server, today: date) -> None:
        """Make a server's daily post, once. After a try that was never confirmed, look for it first."""
        channel = self.services.client.get_partial_messageable(server.post_channel_id)
        if server.post_tried == str(today):
            await self.services.limiter.wait_turn()
            since = discord.Object(snowflake_at(moment_of(today, server.post_hour, server.zone) - MINUTE))
            async for message in channel.history(limit=MESSAGES_SEARCHED, after=since):
                if screens.play_id(next(iter(self.games)), today) in control_ids(message):
                    return
        yesterday = today - timedelta(days=1)
        best = {
            game: await self.database.read(
                leaderboards.page, Ranking(server.guild_id, game, "day", "daily", yesterday)
            )
            for game in self.games
        }
        await self.database.write(servers.update, server.guild_id, post_tried=str(today))
        await self.services.limiter.wait_turn()
        # The nonce makes Discord itself drop a repeat, for some minutes.
        await channel.send(
            **replies.new_message(screens.post(today, best, self.titles)),
            nonce=f"{today:%m%d}{server.guild_id}",
        )

    async def _delete_expired(self) -> None:
        shards, before = self.services.shards, self.clock.now() - KEPT
        while await self.database.write(rounds.prune, shards, before, ROUNDS_PER_DELETE):
            pass
        for guild_id in await self.database.read(servers.left_before, shards, before):
            await erasure.erase_server(self.database, guild_id)
            log.info("Erased server %d, which removed the bot 30 days ago", guild_id)

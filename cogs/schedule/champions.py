"""The Monday job that posts last week's top three players, and moves the champion's role to the winner."""

import logging

import discord

from cogs.core.discord_internals import set_role
from cogs.core.http_errors import describe
from cogs.schedule.job import Job, Occurrence
from cogs.ui.leaderboard import standing_row
from cogs.ui.screen import DONE, Screen, lines
from db import champions, leaderboards
from db.leaderboards import Page, Ranking
from db.settlement import ALL_GAMES
from engine.calendar import ONE_DAY, moment_of
from engine.messages import full_date, tr

log = logging.getLogger(__name__)

MONDAY, HOUR = 0, 9
PODIUM = 3


class Champions(Job):
    kind = "champions"

    def too_late_at(self, occurrence: Occurrence) -> int:
        return moment_of(occurrence.day + 7 * ONE_DAY, 0, occurrence.server.zone)

    async def build_post(self, occurrence: Occurrence) -> Screen | None:
        page = await self._last_week(occurrence)
        if not (rows := [standing_row(page, row) for row in page.standings if row.rank <= PODIUM]):
            return None
        return Screen(
            lines(*rows),
            tr("Champions of the week of {day}", day=full_date(occurrence.day - 7 * ONE_DAY)),
            tr("By points, in all games. A new week has begun."),
            DONE,
        )

    async def follow_up(self, occurrence: Occurrence) -> bool:
        """Move the role to whoever came first. After a week with no points, it stays where it is."""
        guild_id, role_id = occurrence.server.guild_id, occurrence.schedule.role_id
        if not role_id:
            return True
        async with self.slots:
            page = await self._last_week(occurrence)
            holders = await self.database.read(champions.holders, guild_id)
        winners = {(row.player, role_id) for row in page.standings if row.rank == 1}
        for winner in winners:
            # Record the holder before giving the role, so that a crash can't leave a role that is never taken
            # back.
            await self.database.write(champions.add, guild_id, *winner)
            await self._set_role(guild_id, *winner, should_have=True)
        for holder in holders - winners if winners else ():
            if await self._set_role(guild_id, *holder, should_have=False):
                await self.database.write(champions.remove, guild_id, *holder)
        return True

    async def _set_role(self, guild_id: int, player: int, role_id: int, *, should_have: bool) -> bool:
        """Give or take a role. Returns False if the bot isn't allowed to."""
        await self.wait_turn()
        client, reason = self.client, tr("Last week's champion")
        try:
            await set_role(client, guild_id, player, role_id, should_have=should_have, reason=reason)
        except discord.NotFound:
            pass  # the member or the role has gone
        except discord.Forbidden as error:
            log.warning("The champion's role of server %d can't be moved: %s", guild_id, describe(error))
            return False
        return True

    async def _last_week(self, occurrence: Occurrence) -> Page:
        ranking = Ranking(occurrence.server.guild_id, ALL_GAMES, "last_week", "points", occurrence.day)
        return await self.database.read(leaderboards.page, ranking)

"""The Monday job that posts last week's top three, and everyone who played a daily on all seven days.

`champion_role.py` gives the role, with or without the post.
"""

from datetime import date
from itertools import groupby

import discord

from cogs.contests import regulars
from cogs.core.discord_internals import check_member
from cogs.schedule.job import PostJob
from cogs.schedule.roles import why_cannot_award
from cogs.schedule.timetable import CHAMPIONS, Occurrence
from cogs.ui.names import shown_name
from cogs.ui.screen import DONE, Button, Screen, control_id, lines, paragraphs, score_row
from db import champions, leaderboards, players
from db.connection import Connection
from db.leaderboards import Measure, Ranking, Standing
from db.schedules import Schedule
from db.settlement import ALL_GAMES
from engine.calendar import ONE_DAY
from engine.game import NOBODY
from engine.messages import full_date, number, tr

PODIUM = 3
MAX_NAMED = 25  # ties can put any number of players on the podium


def measure_of(schedule: Schedule) -> Measure:
    return "daily" if schedule.ranked_by == "daily" else "points"


async def last_weeks_ties(
    connection: Connection, schedule: Schedule, monday: date
) -> list[tuple[int, list[int]]]:
    """Each score of the week before a Monday, with the players who share it, best first."""
    leaders = await leaderboards.leaders(
        connection, Ranking(schedule.guild_id, ALL_GAMES, "last_week", measure_of(schedule), monday)
    )
    return [(score, [player for player, _ in tied]) for score, tied in groupby(leaders, lambda row: row[1])]


class ChampionsPost(PostJob):
    timetable, key_action = CHAMPIONS, "leaderboard.turn"

    async def build_post(self, occurrence: Occurrence) -> Screen | None:
        guild_id, day = occurrence.server.guild_id, occurrence.day
        podium, unnamed = await self._podium(occurrence.schedule, day)
        all_week = await self.read(regulars.read, guild_id, day)
        if not (podium or all_week.players):
            return None
        names = await self.read(players.names_of, guild_id, [row.player for row in podium])
        rows = [score_row(row.rank, shown_name(names.get(row.player)), row.value) for row in podium]
        if unnamed:
            rows.append(tr("…and {count} more with the same score.", count=number(unnamed)))
        by = measure_of(occurrence.schedule)
        this_week = control_id(self.key_action, ALL_GAMES, "week", by, NOBODY, 0, day)
        return Screen(
            paragraphs(lines(*rows), all_week.line(), self._role_warning(occurrence)),
            tr("Champions of the week of {day}", day=full_date(day - 7 * ONE_DAY)),
            tr("By points from the dailies. A new week has begun.")
            if by == "daily"
            else tr("By points, in all games. A new week has begun."),
            DONE,
            rows=((Button(tr("This week so far"), this_week), *all_week.buttons()),),
        )

    async def _podium(self, schedule: Schedule, monday: date) -> tuple[list[Standing], int]:
        """The best players who are still in the server, and how many more tie with the last of those."""
        podium: list[Standing] = []
        for score, tied in await self.read(last_weeks_ties, schedule, monday):
            if (rank := len(podium) + 1) > PODIUM:
                break
            for checked, player in enumerate(tied):
                if len(podium) == MAX_NAMED:
                    return podium, len(tied) - checked
                if await self._is_member(schedule.guild_id, player):
                    podium.append(Standing(rank, player, score))
        return podium, 0

    async def _is_member(self, guild_id: int, player: int) -> bool:
        await self.wait_turn()
        try:
            await check_member(self.client, guild_id, player)
        except discord.NotFound:
            # If this post is late, they may have left after they were given the role.
            if await self.write(champions.forget_departed, guild_id, player):
                self.client.dispatch("standings_changed", guild_id)
            return False
        return True

    def _role_warning(self, occurrence: Occurrence) -> str:
        guild = self.guild(occurrence.server.guild_id)
        role = guild and guild.get_role(occurrence.schedule.role_id)
        if reason := role and why_cannot_award(role):
            return tr("⚠️ Managers: I haven't given the champion's role. {reason}", reason=reason)
        return ""

"""/leaderboard and /stats."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.command_options import offer_choices
from cogs.core.controls import control, entered
from cogs.core.places import home_of
from cogs.rounds.cog import Cog
from cogs.ui import leaderboard as boards
from cogs.ui.names import name_record
from cogs.ui.screen import Screen, lines, paragraphs
from db import leaderboards, players, tries
from db.leaderboards import Measure, Page, Ranking
from db.players import Name
from db.settlement import ALL_GAMES
from engine.calendar import AskedPeriod, longest_streak, resolve_period, streak
from engine.errors import InputError
from engine.messages import tr

CHART_DAYS = 30
MAX_WAITING_ROUNDS = 3


class ScoresCog(Cog):
    async def cog_load(self) -> None:
        offer_choices(self.leaderboard, "game", ALL_GAMES, *self.games)

    @app_commands.command(description="This server's best players")
    @app_commands.describe(
        game="One game, or all together",
        period="Today, this or last week, this or last month, or all time",
        by="What to rank by",
    )
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str = ALL_GAMES,
        period: AskedPeriod | None = None,
        by: Measure = "points",
    ) -> None:
        exclusion = self._exclusion_note(interaction)  # in the asker's own language, since it is private
        await self.prepare_public_answer(interaction)
        period = period or ("day" if by == "daily" else "all")
        await replies.send(interaction, await self._page(interaction, game, period, by, 0))
        if exclusion:
            await replies.tell(interaction, exclusion)

    @control("leaderboard.turn")
    async def turn_page(
        self,
        interaction: discord.Interaction,
        game: str,
        period: AskedPeriod,
        by: Measure,
        asker: int,
        number: int,
    ) -> None:
        """Turn the page for the asker. Anyone else gets a copy of their own, with their own rank in view."""
        if interaction.user.id == asker:
            await self.prepare_public_answer(interaction)
            await replies.update(interaction, await self._page(interaction, game, period, by, number))
        else:
            screen = await self._page(interaction, game, period, by, number)
            text = paragraphs(screen.text, self._exclusion_note(interaction))
            await replies.tell(interaction, replace(screen, text=text))

    @control("leaderboard.choose")
    async def choose(
        self, interaction: discord.Interaction, game: str, period: str, by: str, asker: int, field: str
    ) -> None:
        choices: dict[str, Any] = {"game": game, "period": period, "by": by, field: entered(interaction)}
        await self.turn_page(interaction, **choices, asker=asker, number=0)

    @app_commands.command(description="A player's record here, with a chart of their progress")
    @app_commands.describe(player="Someone other than you")
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        user, guild_id = player or interaction.user, home_of(interaction)
        if not guild_id and user.id != interaction.user.id:
            raise InputError(tr("Ask in a server to see someone else's record there."))
        await self.prepare_public_answer(interaction)
        today = await self.today_in(guild_id)
        records = await self.database.read(leaderboards.records, guild_id, user.id)
        days = await self.database.read(leaderboards.points_by_day, guild_id, user.id, today, CHART_DAYS)
        played = await self.database.read(tries.days_played, user.id)
        can_attach = not guild_id or interaction.app_permissions.attach_files
        trends = {
            game: spec.coach.trend(await self.database.read(leaderboards.gauges, guild_id, user.id, game))
            for game, spec in self.games.items()
            if game in records
        }
        streaks = streak(played, today), longest_streak(played)
        screen = boards.stats(
            user.display_name, records, trends, streaks, days if can_attach else None, self.titles
        )
        files = (
            [screen.picture.as_file(await asyncio.to_thread(screen.picture.draw))] if screen.picture else []
        )
        await replies.send(interaction, screen, *files)

    async def _page(
        self, interaction: discord.Interaction, game: str, period: AskedPeriod, by: Measure, number: int
    ) -> Screen:
        if not (guild_id := home_of(interaction)):
            raise InputError(tr("Leaderboards belong to servers. `/stats` shows your record in this DM."))
        ranking = Ranking(guild_id, game, period, by, await self.today_in(guild_id))
        page = await self.database.read(leaderboards.page, ranking, number, interaction.user.id)
        if page.own:
            self._use_current_name(page, name_record(interaction.user, guild_id))
        waiting = lines(*islice(self._waiting_points(ranking, interaction), MAX_WAITING_ROUNDS))
        return boards.leaderboard(ranking, page, interaction.user.id, self.titles, waiting)

    def _waiting_points(self, ranking: Ranking, interaction: discord.Interaction) -> Iterator[str]:
        """A line for each open race that has points for this board, and no countdown to end it soon."""
        if ranking.by != "points" or resolve_period(ranking.period, ranking.day)[1] != ranking.day:
            return
        for round in self.rounds.registry.in_server(ranking.guild_id):
            is_slow = round.is_shared and not round.has_countdown and not round.has_ended
            if is_slow and round.record.home_id and ranking.game in (ALL_GAMES, round.spec.name):
                scores = {
                    result.player: result.points
                    for result in round.game.outcome().results
                    if result.player > 0
                    and not self.services.fair_play.excludes(ranking.guild_id, result.player)
                }
                if total := sum(scores.values()):
                    own = scores.get(interaction.user.id, 0)
                    yield boards.waiting_line(round.record.channel_id, total, own)

    def _exclusion_note(self, interaction: discord.Interaction) -> str:
        """Why the asker is on no leaderboard here, if they are excluded. Only they should see it."""
        if not self.services.fair_play.excludes(home_of(interaction), interaction.user.id):
            return ""
        return tr(
            "You aren't on this server's leaderboards, because its managers have excluded you. "
            "Your scores are kept, and come back if they include you again."
        )

    def _use_current_name(self, page: Page, current: Name) -> None:
        """Show the asker's name as it is now, and store it for others to see, without waiting for that."""
        if page.names.get(current.player_id) != current.name:
            page.names[current.player_id] = current.name
            self.services.tasks.start(self.database.write(players.rename, current), "new name")

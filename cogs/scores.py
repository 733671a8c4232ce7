"""/leaderboard and /stats."""

import asyncio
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
from cogs.ui.screen import Screen
from db import dailies, leaderboards, players
from db.leaderboards import Measure, Page, Ranking
from db.players import Name
from db.settlement import ALL_GAMES
from engine.calendar import AskedPeriod, streak
from engine.errors import InputError
from engine.messages import tr

CHART_DAYS = 30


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
        period: AskedPeriod = "all",
        by: Measure = "points",
    ) -> None:
        await self.prepare_public_answer(interaction)
        await replies.send(interaction, await self._page(interaction, game, period, by, 0))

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
        screen = await self._page(interaction, game, period, by, number)
        await (replies.update if interaction.user.id == asker else replies.tell)(interaction, screen)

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
        played = await self.database.read(dailies.days_played, user.id)
        can_attach = not guild_id or interaction.app_permissions.attach_files
        screen = boards.stats(
            user.display_name, records, streak(played, today), days if can_attach else None, self.titles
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
        return boards.leaderboard(ranking, page, interaction.user.id, self.titles)

    def _use_current_name(self, page: Page, current: Name) -> None:
        """Show the asker's name as it is now, and store it for others to see, without waiting for that."""
        if page.names.get(current.player_id) != current.name:
            page.names[current.player_id] = current.name
            self.services.tasks.start(self.database.write(players.rename, current), "new name")

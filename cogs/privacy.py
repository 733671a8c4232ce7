"""/privacy: a player's own data, to take or to erase."""

import asyncio
import gzip
import json
from io import BytesIO

import discord
from discord import ButtonStyle, app_commands

from cogs.core import replies
from cogs.core.controls import control
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.rounds import Rounds
from cogs.ui.screen import Button, Screen
from db import privacy
from engine.game import Act

LARGEST_UPLOAD = 8 * 2**20

WARNING = (
    "This erases your points, ratings, streak, saved defaults and name, in every server, and ends your "
    "duels. Other players keep their results. **It can't be undone.**"
)


class PrivacyCog(Cog):
    group = app_commands.Group(name="privacy", description="The data that this bot keeps about you")

    def __init__(self, services: Services, live: Rounds) -> None:
        super().__init__(services, live)
        # Finding a player's moves reads them all. One search at a time leaves readers free for games.
        self._searching = asyncio.Lock()

    @group.command(description="Get all that is stored about you, as a file")
    async def export(self, interaction: discord.Interaction) -> None:
        await replies.acknowledge(interaction)
        async with self._searching:
            data = await self.database.read(privacy.export, interaction.user.id)
        content = json.dumps(
            {"player_id": interaction.user.id, **data}, ensure_ascii=False, indent=1
        ).encode()
        name = "twistbot-data.json"
        if len(content) > LARGEST_UPLOAD:
            content, name = gzip.compress(content), f"{name}.gz"
        await replies.tell(
            interaction, "Here is all that I store about you.", discord.File(BytesIO(content), name)
        )

    @group.command(description="Erase all that is stored about you")
    async def delete(self, interaction: discord.Interaction) -> None:
        buttons = (Button("Delete", "privacy.delete", ButtonStyle.danger), Button("Cancel", "privacy.cancel"))
        await replies.tell(interaction, Screen(WARNING, rows=(buttons,)))

    @control("privacy.cancel")
    async def cancel(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, Screen("Nothing was erased."))

    @control("privacy.delete")
    async def confirm(self, interaction: discord.Interaction) -> None:
        player, journal = interaction.user.id, self.rounds.journal
        async with self._searching:
            played = await self.database.read(privacy.rounds_played, player)
        live = [r for r in self.registry if player in r.names or player == r.record.starter_id]
        for round in live:
            is_theirs = round.record.starter_id == player and (
                round.record.daily or not round.record.guild_id
            )
            if is_theirs or not round.driver.holds_channel:
                round.game.stop(Act(player, self.clock.now()))
                self.lifecycle.changed(round)
        # Anything of theirs that was stored after the erasure would survive it.
        for round in live:
            await journal.require(round)
        for round in live:
            round.forget(player)
            round.board.refresh(is_move=False)
        await self.database.write(privacy.erase_player, player, [*played, *(r.id for r in live)])
        await replies.update(interaction, Screen("Your data is erased. Playing again starts afresh."))

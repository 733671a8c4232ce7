"""The controls that every race's board has."""

import discord

from cogs.core import replies
from cogs.core.controls import control
from cogs.games.race.board import word_page
from cogs.rounds.cog import GameCog
from cogs.rounds.live_round import LiveRound
from engine.messages import tr
from engine.race import Race

ANY_RACE: type[Race] = Race  # type: ignore[type-abstract]


class RaceCog(GameCog):
    """Each race's cog inherits these, and any one of them can answer a press on any race."""

    @control("race.shuffle")
    async def press_shuffle(self, interaction: discord.Interaction, round_id: int) -> None:
        await self.shuffle_race(interaction, await self.find(interaction, ANY_RACE, round_id))

    @control("race.stop")
    async def press_stop(self, interaction: discord.Interaction, round_id: int) -> None:
        await self.stop_round(interaction, await self.find(interaction, ANY_RACE, round_id))

    @control("race.page")
    async def show_words(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        await replies.tell(interaction, word_page(await self.scene_of(round_id, ANY_RACE), page))

    @control("race.turn")
    async def turn_page(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        await replies.update(interaction, word_page(await self.scene_of(round_id, ANY_RACE), page))

    async def shuffle_race(self, interaction: discord.Interaction, round: LiveRound[Race]) -> None:
        await self.move(interaction, round, lambda race, act: race.shuffle(act, self.rng), tr("Shuffled."))

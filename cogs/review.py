"""The **Review** button of a final board, and its **Practise**. Each game's `Coach` says what is in them."""

import asyncio

import discord

from cogs.core import replies
from cogs.core.controls import control
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.driver import ChannelDriver
from cogs.rounds.practice import open_practice
from cogs.rounds.rounds import ANY_GAME, Rounds
from cogs.ui.scene import Scene
from db import contest_tables
from db.contest_tables import OthersFinds
from db.contests import daily_id
from db.rounds import RoundRecord, id_before
from engine.errors import InputError
from engine.game import Game
from engine.messages import tr


class ReviewCog(Cog):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        # A review's thread takes turns with the event loop, so several at once would slow every game.
        self._reviewing = asyncio.Lock()

    @control("review.open")
    async def review(self, interaction: discord.Interaction, round_id: int) -> None:
        scene, player = await self._finished(round_id), interaction.user.id
        coach, others = self.games[scene.game.name].coach, await self._others(scene.record, player)
        async with self._reviewing:
            screen = await asyncio.to_thread(coach.review, scene, player, others)
        await replies.tell(interaction, screen)

    @control("review.practise")
    async def practise(self, interaction: discord.Interaction, round_id: int) -> None:
        game = (await self._finished(round_id)).game
        coach = self.games[game.name].coach
        words = await asyncio.to_thread(coach.words_to_practise, game, interaction.user.id)
        for spec in self.games.values():
            if words and spec.deal_practice:
                puzzle = spec.deal_practice(words, game.lexicon, self.rng)
                return await open_practice(self.rounds, interaction, spec, puzzle, game.lexicon)
        raise InputError(tr("There is no word to practise."))

    async def _finished(self, round_id: int) -> Scene[Game]:
        scene = await self.rounds.stored_scene(round_id, ANY_GAME)
        if not scene.game.ending:
            raise InputError(tr("That game isn't over yet."))
        game, driver = scene.game, self.games[scene.game.name].driver
        if game.ended_at >= game.starts_at or not isinstance(driver, ChannelDriver) or driver.is_filler(game):
            return scene
        # It was stopped in the pause after another round of its series, and its own letters were never shown.
        if driver.is_sequel(game) and (earlier_id := await self.database.read(id_before, scene.record)):
            return await self._finished(earlier_id)
        raise InputError(tr("You have no guess in that game to review."))

    async def _others(self, record: RoundRecord, player: int) -> OthersFinds | None:
        """What others found in the same puzzle. An earlier day's daily is compared with that day's tries."""
        if record.daily:
            contest_id = daily_id(record.daily, record.game) if record.home_id else ""
        else:
            contest_id = record.contest_id
        if not contest_id:
            return None
        return await self.database.read(
            contest_tables.others_finds, record.home_id, contest_id, record.language, player
        )

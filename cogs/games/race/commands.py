"""The controls that every race's board has."""

from dataclasses import replace

import discord

from cogs.core import replies
from cogs.core.controls import control
from cogs.core.managers import is_manager
from cogs.games.race import aids
from cogs.games.race.everyone import own_place
from cogs.games.race.pages import places_page, word_page
from cogs.games.race.results import leads_to, results_files
from cogs.rounds import answers
from cogs.rounds.cog import Cog
from cogs.ui.scene import Scene
from db.rounds import id_before
from engine.errors import InputError
from engine.messages import tr
from engine.race.hints import HintedRace
from engine.race.rules import Race

ANY_RACE: type[Race] = Race  # type: ignore[type-abstract]
ANY_HINTED_RACE: type[HintedRace] = HintedRace  # type: ignore[type-abstract]


class RaceCog(Cog):
    """There is one of these, and it answers a press on any game's race."""

    @control("race.shuffle")
    async def press_shuffle(self, interaction: discord.Interaction, round_id: int) -> None:
        await aids.shuffle(interaction, await self.rounds.find(interaction, ANY_RACE, round_id), self.rng)

    @control("race.stop")
    async def press_stop(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, ANY_RACE, round_id)
        if round.record.contest_id:
            await answers.ask_before_giving_up(interaction, round, "race.give_up")
        else:
            await answers.stop(interaction, round)

    @control("race.give_up")
    async def give_up(self, interaction: discord.Interaction, round_id: int) -> None:
        await answers.stop(interaction, await self.rounds.find(interaction, ANY_RACE, round_id))

    @control("race.page")
    async def show_words(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        await replies.tell(interaction, word_page(await self._own_scene(interaction, round_id), page))

    @control("race.turn")
    async def turn_page(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        await replies.update(interaction, word_page(await self._own_scene(interaction, round_id), page))

    @control("race.mine")
    async def show_own_board(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, ANY_RACE, round_id)
        await round.save()
        if own := answers.private_board(round, interaction.user.id):
            await round.private_boards.send(interaction, own)

    @control("race.place")
    async def show_own_place(self, interaction: discord.Interaction, round_id: int) -> None:
        await replies.tell(
            interaction, own_place(await self.rounds.stored_scene(round_id, ANY_RACE), interaction.user.id)
        )

    @control("race.places")
    async def show_places(self, interaction: discord.Interaction, round_id: int) -> None:
        scene = await self.rounds.stored_scene(round_id, ANY_RACE)
        await replies.tell(interaction, places_page(scene, interaction.user.id))

    @control("race.turn_places")
    async def turn_places(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        scene = await self.rounds.stored_scene(round_id, ANY_RACE)
        await replies.update(interaction, places_page(scene, interaction.user.id, page))

    @control("race.results")
    async def send_results(self, interaction: discord.Interaction, round_id: int) -> None:
        scenes = [await self.rounds.stored_scene(round_id, ANY_RACE)]
        if not (interaction.user.id == scenes[0].record.starter_id or is_manager(interaction)):
            raise InputError(tr("Only whoever started this game, or a manager, can download its results."))
        while earlier_id := await self.database.read(id_before, scenes[0].record):
            earlier = await self.rounds.stored_scene(earlier_id, ANY_RACE)
            if not leads_to(earlier.game, scenes[0].game):
                break
            scenes.insert(0, earlier)
        for file in await results_files(scenes):
            await replies.tell(interaction, tr("Who got which word, and the words that nobody got:"), file)

    @control("race.hint")
    async def press_hint(self, interaction: discord.Interaction, round_id: int) -> None:
        await aids.hint(interaction, await self.rounds.find(interaction, ANY_HINTED_RACE, round_id), self.rng)

    async def _own_scene(self, interaction: discord.Interaction, round_id: int) -> Scene[Race]:
        """A stored round, without any finds that are still other players' secret."""
        scene = await self.rounds.stored_scene(round_id, ANY_RACE)
        return (
            replace(scene, game=scene.game.sheet_of(interaction.user.id)) if scene.game.hides_finds else scene
        )

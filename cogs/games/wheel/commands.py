"""/wheel: Wordwheel."""

import discord
from discord import app_commands

from cogs.core.command_options import with_options
from cogs.core.controls import control
from cogs.games.race import aids
from cogs.games.wheel.aids import HINT, RESCRAMBLE, SHADING, SOLUTION
from cogs.games.wheel.numbered import load_wheels
from cogs.games.wheel.text import shading_text
from cogs.rounds import answers
from cogs.rounds.cog import Cog
from cogs.rounds.list_option import list_named, with_list_and_save
from cogs.rounds.pad import UNDO
from cogs.ui.screen import control_id
from data.languages import DEFAULT_LANGUAGE
from engine.deal import Deal
from engine.errors import InputError
from engine.games.wheel.game import Wheel
from engine.games.wheel.puzzles import WheelOptions, WheelPuzzle, deal_puzzle
from engine.messages import tr
from engine.options import Value, given
from engine.race.modes import Mode


class WheelCog(Cog):
    group = app_commands.Group(name="wheel", description="Wordwheel: nine letters round a centre")

    @group.command(description="Start a wheel that the whole channel can play")
    @app_commands.describe(
        number="A numbered puzzle (1 to 1,000 in English), for practice",
        word="A nine-letter word of your own, for practice",
        centre="The centre letter, for practice",
        word_list="Draw the word from one of this server's word lists",
    )
    @with_list_and_save
    @with_options(WheelOptions)
    async def start(
        self,
        interaction: discord.Interaction,
        *,
        word_list: str = "",
        number: int | None = None,
        word: str | None = None,
        centre: str | None = None,
        save: bool = False,
        **chosen: Value | None,
    ) -> None:
        if number is not None and word is not None:
            raise InputError(tr("Give a number or a word, not both."))

        def draw(options: WheelOptions, deal: Deal) -> WheelPuzzle:
            return deal_puzzle(load_wheels(deal.lexicon.language), options, deal, number, word, centre)

        await self.rounds.start(
            interaction, Wheel, given(**chosen), list_named(word_list), save=save, draw=draw
        )

    @control("wheel.again")
    async def play_again(
        self,
        interaction: discord.Interaction,
        _: int,
        minutes: int,
        shading: bool,
        kind: str,
        text: str,
        name: str,
        mode: str = Mode.RACE,
        language: str = DEFAULT_LANGUAGE,
    ) -> None:
        await self.rounds.start(
            interaction,
            Wheel,
            given(minutes=minutes, shading=shading, type=kind, text=text, mode=mode, language=language),
            name,
        )

    @group.command(description=HINT.about)
    async def hint(self, interaction: discord.Interaction) -> None:
        await aids.hint(interaction, await self.rounds.find(interaction, Wheel), self.rng)

    @group.command(description=aids.SHUFFLE.about)
    async def shuffle(self, interaction: discord.Interaction) -> None:
        await aids.shuffle(interaction, await self.rounds.find(interaction, Wheel), self.rng)

    @group.command(description=RESCRAMBLE.about)
    async def rescramble(self, interaction: discord.Interaction) -> None:
        await self.press_rescramble(interaction, 0)

    @control("wheel.rescramble")
    async def press_rescramble(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, Wheel, round_id)
        RESCRAMBLE.check(round.scene(), interaction)
        answers.make_move(interaction, round, lambda wheel, act: wheel.rescramble(act, self.rng))
        centre = tr("Every word needs **{letter}**.", letter=round.game.centre.upper())
        await answers.confirm(interaction, round, tr("Rescrambled."), centre)

    @group.command(description=SHADING.about)
    async def shading(self, interaction: discord.Interaction) -> None:
        await self.press_shading(interaction, 0)

    @control("wheel.shading")
    async def press_shading(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, Wheel, round_id)
        answers.make_move(interaction, round, lambda wheel, act: wheel.toggle_shading(act))
        done = tr("Shading is on.") if round.game.shading else tr("Shading is off.")
        await answers.confirm(interaction, round, done, shading_text(round.game))

    @group.command(description=SOLUTION.about)
    async def solution(self, interaction: discord.Interaction) -> None:
        await answers.stop(interaction, await self.rounds.find(interaction, Wheel))

    # Messages from release 1.0.0 have these ids. Each is passed on to the control that replaced it.

    @control("wheel.hint")
    async def press_old_hint(self, interaction: discord.Interaction, round_id: int) -> None:
        await self._press(interaction, "race.hint", round_id)

    @control("wheel.spell")
    async def open_old_pad(self, interaction: discord.Interaction, round_id: int) -> None:
        await self._press(interaction, "race.spell", round_id)

    @control("wheel.key")
    async def press_old_key(
        self, interaction: discord.Interaction, round_id: int, place: str, word: str
    ) -> None:
        await self._press(interaction, "race.key", round_id, UNDO if place == "undo" else word[-1:], 0)

    @control("wheel.enter")
    async def press_old_enter(self, interaction: discord.Interaction, round_id: int, _: str) -> None:
        await self._press(interaction, "race.enter", round_id)

    async def _press(self, interaction: discord.Interaction, action: str, *arguments: object) -> None:
        await self.services.controls.find(control_id(action, *arguments))(interaction)

"""The **Spell** button, and the keys of the pad that it opens. `cogs/rounds/pad.py` has the pad itself.

Any game whose driver has a keypad can use these controls. Their ids say "race" because old messages do.
"""

from typing import cast

import discord

from cogs.core.controls import control
from cogs.core.services import Services
from cogs.rounds import answers
from cogs.rounds.cog import Cog
from cogs.rounds.pad import ENTER, Pad, Pads, draw_pad
from cogs.rounds.round import Round
from cogs.rounds.rounds import ANY_GAME, Rounds
from cogs.ui.screen import Screen, lines
from engine.game import Game
from engine.messages import tr


class PadCog(Cog):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._pads = Pads()

    @control("race.spell")
    async def open_pad(self, interaction: discord.Interaction, round_id: int) -> None:
        round = self.rounds.find_now(interaction, ANY_GAME, round_id)
        round.board.note_pad_tap()
        await round.cards.send(interaction, _drawn(round))

    @control("race.key")
    async def press_key(
        self, interaction: discord.Interaction, round_id: int, key: str, _copy: int, step: int = 0
    ) -> None:
        round = self.rounds.find_now(interaction, ANY_GAME, round_id)
        pad = self._tap(interaction, round, key, step)
        await pad.show(interaction, lambda: _drawn(round, pad.word(), pad.news))

    @control("race.enter")
    async def press_enter(self, interaction: discord.Interaction, round_id: int, step: int = 0) -> None:
        pad = self._tap(interaction, self.rounds.find_now(interaction, ANY_GAME, round_id), ENTER, step)
        if wait := self.services.pace.reorder_wait:
            await self.clock.sleep(wait)
        round = await self.rounds.find(interaction, ANY_GAME, round_id)
        if step == round.driver.step(round.game) and (word := pad.word(before=interaction.id)):
            verdicts = self.rounds.guesses.play(round, round.act(interaction.user, interaction.id), [word])
            if step != round.driver.step(round.game):
                pad.clear()
            if round.has_ended:  # the pad closes itself, with the verdict on its last word
                round.cards.forget(interaction.message)
            pad.news = await answers.verdicts_text(round, verdicts)
        await pad.show(interaction, lambda: _drawn(round, pad.word(), pad.news))
        round.board.add_token(interaction)
        own = answers.private_board(round, interaction.user.id)
        if own and await round.try_save():
            await round.private_boards.edit(interaction.user.id, own)

    def _tap(self, interaction: discord.Interaction, round: Round[Game], key: str, step: int) -> Pad:
        """Note a tap on the pad that it was made on, and return that pad."""
        message = cast(discord.Message, interaction.message)  # a press always has one
        pad = self._pads.of(message, round.driver.keypad(round.game))
        if step == pad.keypad.step:
            pad.tap(interaction.id, key)
        elif pad.word():  # it was left half spelt, while its word was answered in another way
            pad.clear()
            pad.news = answers.for_earlier_step()
        round.board.note_pad_tap()
        round.cards.note_press(interaction)
        return pad


def _drawn(round: Round[Game], word: str = "", news: str = "") -> Screen:
    if round.game.ending:
        return Screen(lines(news, round.driver.reminder(round.scene()) or tr("That game is over.")))
    return draw_pad(round.scene(), round.driver.keypad(round.game), word, news)

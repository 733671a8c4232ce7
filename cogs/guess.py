"""/guess, and the Guess button that every board has."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.controls import control, entered
from cogs.rounds import answers
from cogs.rounds.cog import Cog
from cogs.rounds.driver import Verdicts
from cogs.rounds.round import Round
from cogs.rounds.rounds import ANY_GAME
from cogs.ui.screen import control_id, lines
from engine.errors import InputError
from engine.game import Game, Refused
from engine.messages import tr, trn, use_translation
from engine.race.rules import SLIPS
from engine.reading import MAX_MESSAGE_LENGTH, words_in


class GuessCog(Cog):
    @app_commands.command(description="Guess without typing in the channel")
    @app_commands.describe(word="Your guess. In a race, up to 8 words with spaces between them")
    async def guess(
        self, interaction: discord.Interaction, word: app_commands.Range[str, 1, MAX_MESSAGE_LENGTH]
    ) -> None:
        round = await self.rounds.find(interaction, ANY_GAME, guess=word)
        is_daily = round.record.daily and round.record.contest_id
        title = tr("Daily {title}", title=round.spec.title) if is_daily else round.spec.title
        await self._guess(interaction, round, word, f"-# {title}")

    @control("guess.ask")
    async def ask_for_guess(self, interaction: discord.Interaction, round_id: int) -> None:
        round = self.rounds.find_now(interaction, ANY_GAME, round_id)
        _check_player(round, interaction.user.id)
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id="word", max_length=100)
        label: discord.ui.Label[discord.ui.Modal] = discord.ui.Label(
            text=round.driver.form_label(round.game),
            description=round.driver.form_hint(round.game) or None,
            component=box,
        )
        step = filter(None, [round.driver.step(round.game)])
        await replies.ask(interaction, tr("Guess"), control_id("guess.enter", round_id, *step), label)

    @control("guess.enter")
    async def enter_guess(self, interaction: discord.Interaction, round_id: int, step: int = 0) -> None:
        round = await self.rounds.find(interaction, ANY_GAME, round_id)
        if step != round.driver.step(round.game):
            raise InputError(answers.for_earlier_step())
        await self._guess(interaction, round, entered(interaction))

    async def _guess(
        self, interaction: discord.Interaction, round: Round[Game], text: str, which_game: str = ""
    ) -> None:
        words, most = words_in(text, round.game.lexicon.alphabet), round.driver.max_words
        if not words:
            raise InputError(tr("There is no word in that. Use the letters a to z."))
        if len(words) > most:
            raise InputError(
                trn("One word at a time, please.", "Up to {count} words at a time, please.", most)
            )
        _check_player(round, interaction.user.id)
        verdicts = self.rounds.guesses.play(round, round.act(interaction.user, interaction.id, text), words)
        if len(words) > 1:
            verdicts = _naming_each(words, verdicts, round.game)
        if round.channel_driver and round.channel_driver.private_game(round.game, interaction.user.id):
            return await self._answer_on_own_board(interaction, round, verdicts)
        if interaction.message and await _is_board_enough(interaction, round, verdicts):
            return await answers.confirm(interaction, round)
        if interaction.message and not round.board.can_edit:
            await answers.confirm(interaction, round)  # so that this token edits the board, not the answer
        answer = await answers.verdicts_text(round, verdicts)
        reminder = round.driver.reminder(round.scene())
        await replies.tell(interaction, lines(answer, reminder, which_game))
        return round.board.add_token(interaction)

    async def _answer_on_own_board(
        self, interaction: discord.Interaction, round: Round[Game], verdicts: Verdicts
    ) -> None:
        # The verdicts are part of a board, so they are in its language.
        use_translation(await self.languages.translation(round.record.language))
        answer = await answers.verdicts_text(round, verdicts)
        own = answers.private_board(round, interaction.user.id, answer)
        if own and await round.try_save():
            await round.private_boards.answer(interaction, own, round.last_message_id)
        else:
            await replies.tell(interaction, answer)
        round.board.add_token(interaction)


async def _is_board_enough(interaction: discord.Interaction, round: Round[Game], verdicts: Verdicts) -> bool:
    """Whether guesses from a form need no answer but the board."""
    if any(isinstance(verdict, Refused) for verdict in verdicts):
        return False
    # Where one thing is asked at a time, a player who saw no verdict would give the same answer to the next.
    return not round.driver.step(round.game) or (
        not answers.is_on_card(interaction, round) and await round.try_save()
    )


def _check_player(round: Round[Game], player: int) -> None:
    if round.turn_driver:
        round.turn_driver.check_player(round.game, player)


def _naming_each(words: Sequence[str], verdicts: Verdicts, game: Game) -> Verdicts:
    """Add each refused word to its verdict, so that a private answer to several words says which is which."""
    return [
        replace(verdict, word=word)
        if isinstance(verdict, Refused) and verdict.reason in SLIPS and word not in game.lexicon.blocked
        else verdict
        for word, verdict in zip(words, verdicts, strict=False)
    ]

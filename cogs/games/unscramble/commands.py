"""/unscramble."""

import discord
from discord import ButtonStyle, app_commands

from cogs.core.command_options import with_options
from cogs.core.controls import control
from cogs.games.unscramble.aids import SKIP, STOP
from cogs.rounds import answers
from cogs.rounds.cog import Cog
from cogs.rounds.list_option import list_named, with_list_and_save
from data.languages import DEFAULT_LANGUAGE
from engine.games.unscramble.game import Unscramble
from engine.games.unscramble.puzzles import UnscrambleOptions
from engine.messages import tr
from engine.options import Value, given


class UnscrambleCog(Cog):
    group = app_commands.Group(
        name="unscramble", description="Unscramble: race to put each word's letters in order"
    )

    @group.command(description="Start a run of scrambled words that the whole channel can play")
    @app_commands.describe(word_list="Draw the words from one of this server's word lists")
    @with_list_and_save
    @with_options(UnscrambleOptions)
    async def start(
        self,
        interaction: discord.Interaction,
        *,
        word_list: str = "",
        save: bool = False,
        **chosen: Value | None,
    ) -> None:
        await self.rounds.start(interaction, Unscramble, given(**chosen), list_named(word_list), save=save)

    @control("unscramble.again")
    async def play_again(
        self,
        interaction: discord.Interaction,
        _: int,
        words: int,
        seconds: int,
        word_list: str,
        language: str = DEFAULT_LANGUAGE,
    ) -> None:
        await self.rounds.start(
            interaction, Unscramble, given(words=words, seconds=seconds, language=language), word_list
        )

    @group.command(description=SKIP.about)
    async def skip(self, interaction: discord.Interaction) -> None:
        round = await self.rounds.find(interaction, Unscramble)
        await self.press_skip(interaction, round.id, len(round.game.turns), is_sure=True)

    @control("unscramble.skip")
    async def press_skip(
        self, interaction: discord.Interaction, round_id: int, number: int, is_sure: bool = False
    ) -> None:
        round = await self.rounds.find(interaction, Unscramble, round_id)
        SKIP.check(round.scene(), interaction)
        if round.record.contest_id and not is_sure:
            question = tr("Skip this word? You have only one try at your daily.")
            yes = round.scene().button(tr("Skip"), SKIP.action, number, 1, style=ButtonStyle.danger)
            await answers.ask_first(interaction, round, question, yes)
        else:
            await answers.move(interaction, round, lambda game, act: game.skip(act, number), tr("Skipped."))

    @group.command(description=STOP.about)
    async def stop(self, interaction: discord.Interaction) -> None:
        await answers.stop(interaction, await self.rounds.find(interaction, Unscramble))

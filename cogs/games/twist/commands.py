"""/twist: TextTwist."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.command_options import with_options
from cogs.core.controls import control
from cogs.core.places import home_of
from cogs.games.race import aids
from cogs.games.twist.aids import CHEAT, HINT, NEXT, STOP, TWIST
from cogs.rounds import answers
from cogs.rounds.aids import check_in_charge, refuse_in_contest
from cogs.rounds.cog import Cog
from cogs.rounds.list_option import list_named, with_list_and_save
from cogs.ui.reasons import explain, sentence
from data.languages import DEFAULT_LANGUAGE
from db import word_lists
from engine.errors import InputError
from engine.games.twist.game import Twist
from engine.games.twist.puzzles import TwistOptions, deal_puzzle
from engine.games.twist.racks import chosen_rack
from engine.messages import tr
from engine.options import Value, given
from engine.race.modes import Mode


class TwistCog(Cog):
    group = app_commands.Group(name="twist", description="TextTwist: race to find the words in some letters")

    @group.command(description="Start a round that the whole channel can play")
    @app_commands.describe(
        letters="6 to 8 letters of your own, for a practice round",
        word_list="Draw the letters from one of this server's word lists",
    )
    @with_list_and_save
    @with_options(TwistOptions)
    async def start(
        self,
        interaction: discord.Interaction,
        *,
        word_list: str = "",
        letters: str | None = None,
        save: bool = False,
        **chosen: Value | None,
    ) -> None:
        draw = partial(deal_puzzle, letters=letters)
        await self.rounds.start(
            interaction, Twist, given(**chosen), list_named(word_list), save=save, draw=draw
        )

    @control("twist.again")
    async def play_again(
        self,
        interaction: discord.Interaction,
        _: int,
        seconds: int,
        size: int,
        rounds: int,
        word_list: str,
        mode: str = Mode.RACE,
        language: str = DEFAULT_LANGUAGE,
    ) -> None:
        chosen = given(
            seconds=seconds, size=None if word_list else size, rounds=rounds, mode=mode, language=language
        )
        await self.rounds.start(interaction, Twist, chosen, word_list)

    @control("twist.next")
    async def press_next(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, Twist, round_id)
        NEXT.check(round.scene(), interaction)
        await answers.move(interaction, round, Twist.move_on, tr("The next round is coming."))

    @group.command(description=TWIST.about)
    async def shuffle(self, interaction: discord.Interaction) -> None:
        await aids.shuffle(interaction, await self.rounds.find(interaction, Twist), self.rng)

    @group.command(description=HINT.about)
    async def hint(self, interaction: discord.Interaction) -> None:
        await aids.hint(interaction, await self.rounds.find(interaction, Twist), self.rng)

    @group.command(name="set", description="Start this round again as practice, with letters of your own")
    @app_commands.describe(letters="6 to 8 letters")
    async def set_letters(self, interaction: discord.Interaction, letters: str) -> None:
        replies.expect_public_answer(interaction)
        server_words = await self.database.read(word_lists.server_words, home_of(interaction))
        alphabet = self.rounds.find_now(interaction, Twist).game.lexicon.alphabet
        server_words = await asyncio.to_thread(server_words.ready_for, alphabet)
        old = await self.rounds.find(interaction, Twist)
        refuse_in_contest(old.scene())
        check_in_charge(old.scene(), interaction, or_idle=False)
        rack, act = (
            chosen_rack(letters, old.game.lexicon, server_words),
            old.act(interaction.user, interaction.id),
        )
        if refused := old.game.closed_to(act):
            raise InputError(sentence(explain(refused)))
        await self.rounds.swap(old, old.game.with_rack(rack, act.at, self.rng), interaction)

    @group.command(description=CHEAT.about)
    async def cheat(self, interaction: discord.Interaction) -> None:
        await self.press_cheat(interaction, 0)

    @control("twist.cheat")
    async def press_cheat(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, Twist, round_id)
        CHEAT.check(round.scene(), interaction)
        await answers.move(
            interaction, round, lambda twist, act: twist.cheat(act), tr("The words are on the board.")
        )

    @group.command(description=STOP.about)
    async def stop(self, interaction: discord.Interaction) -> None:
        await answers.stop(interaction, await self.rounds.find(interaction, Twist))

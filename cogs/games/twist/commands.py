"""/twist: TextTwist."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.clock import time_of
from cogs.core.command_options import with_options
from cogs.core.controls import control
from cogs.core.places import Place, home_of
from cogs.games.race.commands import RaceCog
from cogs.rounds.cog import GameCog, list_named, refuse_in_daily
from cogs.ui.reasons import explain, sentence
from db import word_lists
from db.players import Recent
from db.setups import Setup
from engine.errors import InputError
from engine.games.twist import (
    RACKS_REMEMBERED,
    Rack,
    Twist,
    TwistOptions,
    chosen_rack,
    listed_rack,
    new_puzzle,
    random_rack,
)
from engine.letters import signature
from engine.messages import tr
from engine.options import Value, given


class TwistCog(RaceCog):
    group = app_commands.Group(name="twist", description="TextTwist: race to find the words in some letters")

    @group.command(description="Start a round that the whole channel can play")
    @app_commands.describe(
        letters="6 to 8 letters of your own, for a practice round",
        word_list="Draw the letters from one of this server's word lists",
        save="Keep these options as my defaults",
    )
    @app_commands.rename(word_list="list")
    @app_commands.autocomplete(word_list=GameCog.offer_lists)
    @with_options(TwistOptions)
    async def start(
        self,
        interaction: discord.Interaction,
        letters: str | None = None,
        *,
        word_list: str = "",
        save: bool = False,
        **chosen: Value | None,
    ) -> None:
        await self._start(interaction, given(**chosen), list_named(word_list), letters, save=save)

    @control("twist.again")
    async def play_again(
        self, interaction: discord.Interaction, _: int, seconds: int, size: int, rounds: int, word_list: str
    ) -> None:
        chosen = given(seconds=seconds, size=None if word_list else size, rounds=rounds)
        await self._start(interaction, chosen, word_list)

    @group.command(description="Show the same letters in a new order")
    async def shuffle(self, interaction: discord.Interaction) -> None:
        await self.shuffle_race(interaction, await self.find(interaction, Twist))

    @group.command(description="Show a missing word's first letter and meaning. It then scores half")
    async def hint(self, interaction: discord.Interaction) -> None:
        await self.give_hint(interaction, await self.find(interaction, Twist))

    @group.command(name="set", description="Start this round again as practice, with letters of your own")
    @app_commands.describe(letters="6 to 8 letters")
    async def set_letters(self, interaction: discord.Interaction, letters: str) -> None:
        replies.expect_public_answer(interaction)
        house = await self.database.read(word_lists.house_words, home_of(interaction))
        old = await self.find(interaction, Twist)
        refuse_in_daily(old)
        self.check_in_charge(interaction, old, or_idle=False)
        rack, act = chosen_rack(letters, self.lexicon, house), old.act(interaction.user, interaction.id)
        if refused := old.game.closed_to(act):
            raise InputError(sentence(explain(refused)))
        new = self.lifecycle.prepare(interaction, old.game.with_rack(rack, act.at, self.rng))
        await self.lifecycle.swap(old, new, interaction)

    @group.command(description="Show everyone all the words. The rest of the round is practice")
    async def cheat(self, interaction: discord.Interaction) -> None:
        await self.press_cheat(interaction, 0)

    @control("twist.cheat")
    async def press_cheat(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.find(interaction, Twist, round_id)
        refuse_in_daily(round)
        self.check_in_charge(interaction, round, or_idle=False)
        await self.move(interaction, round, Twist.cheat, tr("The words are on the board."))

    @group.command(description="End the round, and the match if there is one")
    async def stop(self, interaction: discord.Interaction) -> None:
        await self.stop_round(interaction, await self.find(interaction, Twist))

    async def _start(
        self,
        interaction: discord.Interaction,
        chosen: Mapping[str, Value],
        word_list: str,
        letters: str | None = None,
        *,
        save: bool = False,
    ) -> None:
        place = Place.of(interaction)
        # In a DM the racks are remembered under the player, so that erasing the player finds them.
        owner = interaction.user.id if place.is_solo else place.channel_id
        setup = await self.load_setup(interaction, Twist.name, owner, word_list)
        options = TwistOptions.resolve(*setup.defaults, chosen)
        racks = [] if letters is None else [chosen_rack(letters, self.lexicon, setup.house)]
        recent = list(setup.recent)
        while len(racks) < options.rounds:
            racks.append(self._draw(setup, options.size, recent, is_size_chosen="size" in chosen))
            recent = list(dict.fromkeys([signature(racks[-1].letters), *recent]))
        puzzle = replace(
            new_puzzle(racks, options.seconds, self.lexicon, self.rng),
            practice=letters is not None,
            solo=place.is_solo,
            word_list=word_list,
        )
        twist = Twist(puzzle, self.lexicon, time_of(interaction.id))
        round = self.lifecycle.prepare(interaction, twist, reactions=setup.server.reactions)
        round.unstored_recent.append(
            Recent(owner, twist.name, round.record.guild_id, recent[:RACKS_REMEMBERED])
        )
        await self.begin(interaction, round, chosen if save else None)

    def _draw(self, setup: Setup, size: int, recent: list[str], *, is_size_chosen: bool) -> Rack:
        if setup.house.listed:
            return listed_rack(size if is_size_chosen else None, self.lexicon, self.rng, setup.house, recent)
        return random_rack(size, self.lexicon, self.rng, setup.house, set(recent))

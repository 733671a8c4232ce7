"""The base of a cog whose commands start rounds: reading the setup, dealing and opening."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import app_commands

from cogs.core import permissions, replies
from cogs.core.clock import time_of
from cogs.core.command_options import Command
from cogs.core.places import Place, home_of
from cogs.rounds.cog import GameCog
from cogs.rounds.dealer import Draw, keep_deal
from cogs.rounds.live_round import LiveRound
from cogs.ui.names import printable
from cogs.ui.screen import MAX_OPTIONS, lines
from cogs.ui.text import listing
from db import players, word_lists
from db.setups import Setup
from engine.errors import InputError
from engine.game import Game
from engine.messages import tr
from engine.options import Value


class StartingCog(GameCog):
    async def start_dealt(
        self,
        interaction: discord.Interaction,
        kind: type[Game],
        chosen: Mapping[str, Value],
        word_list: str = "",
        *,
        save: bool = False,
        draw: Draw | None = None,
    ) -> None:
        """Deal a puzzle and open its round. `draw` takes the place of the spec's way to deal."""
        spec, dealer = self.games[kind.name], self.rounds.dealer
        setup = await self.load_setup(interaction, spec.name, word_list)
        deal = await dealer.new_deal(setup, Place.of(interaction), setup.language(chosen), word_list)
        puzzle = await dealer.draw(spec, setup, deal, chosen, interaction.user.id, draw)
        game = kind(puzzle, deal.lexicon, time_of(interaction.id))
        round = self.lifecycle.prepare(interaction, game, reactions=setup.server.reactions)
        keep_deal(round, deal)
        await self.begin(interaction, round, chosen if save else None)

    async def load_setup(self, interaction: discord.Interaction, game: str, word_list: str = "") -> Setup:
        """Read the settings, defaults and words for a new round. Raises if games may not run here."""
        self.services.load.admit_new_round()
        if self.games[game].driver.holds_channel:
            self.services.fair_play.check_included(home_of(interaction), interaction.user.id)
            replies.expect_public_answer(interaction)
        if word_list in (word_lists.ALLOWED, word_lists.DENIED):
            raise InputError(
                tr("Puzzles are drawn from imported lists. Pick one of those offered as you type.")
            )
        place = Place.of(interaction)
        if not self.games[game].driver.holds_channel:
            place = replace(place, channel_id=interaction.user.id)  # its latest puzzles are the player's own
        setup = await self.rounds.dealer.load_setup(game, place, interaction.user.id, word_list)
        allowed = setup.server.channels
        here = (interaction.channel_id, getattr(interaction.channel, "parent_id", None))
        if allowed and not any(channel in allowed for channel in here):
            channels = listing([f"<#{channel}>" for channel in allowed], 10)
            raise InputError(tr("This server keeps its games to {channels}.", channels=channels))
        return setup

    async def begin(
        self,
        interaction: discord.Interaction,
        round: LiveRound[Game],
        defaults: Mapping[str, Value] | None = None,
    ) -> None:
        """Open a round, saving the player's defaults first if they asked for that."""
        saved = ""
        if defaults is not None:
            await self.lifecycle.make_way(round)
            await self.database.write(players.save_defaults, round.game.name, interaction.user.id, defaults)
            saved = tr("Saved. Those options are now your defaults.")
        await self.lifecycle.open(round, interaction)
        if aside := lines(saved, permissions.advice(interaction)):
            await replies.tell(interaction, aside)

    async def offer_lists(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        sizes = await self.database.read(word_lists.sizes, home_of(interaction))
        return list_choices(
            {n: s for n, s in sizes.items() if n not in (word_lists.ALLOWED, word_lists.DENIED)}, typed
        )


def with_list_and_save(command: Command) -> Command:
    """Offer a command's `word_list` parameter as `list`, with the server's lists, and describe `save`."""
    command = app_commands.describe(save="Keep these options as my defaults")(command)
    command = app_commands.autocomplete(word_list=StartingCog.offer_lists)(command)
    return app_commands.rename(word_list="list")(command)


def list_choices(sizes: Mapping[str, int], typed: str) -> list[app_commands.Choice[str]]:
    names = [name for name in sizes if word_lists.tidy_name(typed) in name]
    return [app_commands.Choice(name=name, value=name) for name in names[:MAX_OPTIONS]]


def list_named(typed: str) -> str:
    """A list's name as it is stored. One that tidies to nothing is kept, so that it is refused."""
    return word_lists.tidy_name(typed) or printable(typed)

"""The base of every cog: the services, and how to set a round up, find one and make a move in it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from cogs.core import permissions, replies
from cogs.core.clock import time_of
from cogs.core.places import Place, home_of
from cogs.core.services import Services
from cogs.rounds.board_writer import FAULT_NOTICE
from cogs.rounds.dealer import Draw, keep_deal
from cogs.rounds.driver import Verdicts
from cogs.rounds.live_round import LiveRound
from cogs.rounds.rounds import Rounds
from cogs.ui.names import printable
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import G, Scene
from cogs.ui.screen import MOST_OPTIONS, lines
from cogs.ui.text import listing
from db import players, rounds, servers, word_lists
from db.setups import Setup
from engine.calendar import local_day
from engine.errors import InputError
from engine.game import Act, Game, Refused
from engine.lexicon import Lexicon
from engine.messages import speak, tr
from engine.options import Value

ANY_GAME: type[Game] = Game  # type: ignore[type-abstract]


class RoundOver(InputError):
    def __init__(self, round_id: int) -> None:
        super().__init__(tr("That game is over."))
        self.round_id = round_id


class Cog(commands.Cog):
    def __init__(self, services: Services, live: Rounds) -> None:
        self.services, self.rounds = services, live
        self.database, self.languages, self.rng = services.database, services.languages, services.rng
        self.clock, self.games = services.clock, live.games
        self.registry, self.lifecycle = live.registry, live.lifecycle
        self.titles = {name: spec.title for name, spec in live.games.items()}
        services.controls.add_all_of(self)

    async def lexicon_at(self, guild_id: int) -> Lexicon:
        """The lexicon of a server's language."""
        return await self.languages.lexicon((await self.database.read(servers.load, guild_id)).language)

    async def speak_in_public(self, interaction: discord.Interaction) -> None:
        """Prepare for an answer that everyone will see. In a server, that is in the server's language."""
        replies.expect_public_answer(interaction)
        if guild_id := home_of(interaction):
            speak(await self.languages.server_voice(guild_id))

    async def today_in(self, guild_id: int) -> date:
        return local_day(self.clock.now(), (await self.database.read(servers.load, guild_id)).zone)


class GameCog(Cog):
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

    async def find(
        self, interaction: discord.Interaction, kind: type[G], round_id: int = 0, guess: str = ""
    ) -> LiveRound[G]:
        """The live round that a control names, or else the one that a command here is meant for."""
        while not (round := self.find_now(interaction, kind, round_id, guess)).caught_up.is_set():
            await round.catch_up()
        return round

    def find_now(
        self, interaction: discord.Interaction, kind: type[G], round_id: int = 0, guess: str = ""
    ) -> LiveRound[G]:
        """As `find`, without waiting for missed guesses. For a handler that only looks at the game."""
        round = self._meant_round(interaction, kind, round_id, guess)
        if round.is_shared:
            self.services.fair_play.check_included(round.record.guild_id, interaction.user.id)
        return round

    def _meant_round(
        self, interaction: discord.Interaction, kind: type[G], round_id: int, guess: str
    ) -> LiveRound[G]:
        if round_id:
            named = self.registry.get(round_id)
            if not named or named.game.ending:
                raise RoundOver(round_id)
            return cast(LiveRound[G], named)
        if round := self.registry.playable(
            Place.of(interaction).channel_id, interaction.user.id, kind, guess
        ):
            return round
        if spec := self.games.get(getattr(kind, "name", "")):
            raise InputError(
                tr(
                    "There is no {title} game here. Start one with `/{game} start`.",
                    title=spec.title,
                    game=spec.name,
                )
            )
        raise InputError(
            tr(
                "There is no game here. Start one with `/{game} start`, or see `/help`.",
                game=next(iter(self.games)),
            )
        )

    async def scene_of(self, round_id: int, kind: type[G]) -> Scene[G]:
        """Read any round, live or finished, as far as it is stored."""
        if not (stored := await self.database.read(rounds.find, round_id)):
            raise InputError(tr("That game is no longer stored."))
        record = stored.record
        if record.is_set_aside:
            raise InputError(tr(FAULT_NOTICE))
        game = self.games[record.game].restore(
            record, await self.languages.lexicon(record.language), stored.moves
        )
        return Scene(cast(G, game), record, stored.names, self.clock.now())

    async def move(
        self,
        interaction: discord.Interaction,
        round: LiveRound[G],
        make: Callable[[G, Act], Refused | None],
        done: str = "",
    ) -> None:
        """Make a move for a command or a press. The board is a press's answer; a command also gets `done`."""
        if refused := make(round.game, round.act(interaction.user, interaction.id)):
            raise InputError(sentence(explain(refused, round.game)))
        self.lifecycle.changed(round)
        await self.confirm(interaction, round, done)

    async def confirm(self, interaction: discord.Interaction, round: LiveRound[Game], done: str) -> None:
        """Answer an interaction that changed the board, and give the board its token."""
        if own := round.own_screen(interaction.user.id, self.clock.now()):
            await round.own_boards.answer(interaction, own, round.last_message_id)
        elif interaction.message:
            round.board.adopt(interaction, is_unanswered=True)
            await replies.acknowledge(interaction)
        else:
            await replies.tell(interaction, done or tr("Done."))
            round.board.adopt(interaction)

    async def answer_to(self, round: LiveRound[Game], verdicts: Verdicts) -> str:
        """The private answer to some guesses. Like a board, it tells nothing that isn't stored."""
        if await self.rounds.journal.stored(round):
            return round.driver.answer(round.scene(self.clock.now()), verdicts)
        return tr(
            "⚠️ I can't save right now. Your guess is noted, and will show on the board once it is saved."
        )

    def check_in_charge(
        self, interaction: discord.Interaction, round: LiveRound[Game], *, or_idle: bool
    ) -> None:
        """Raise unless the user started the round or is a moderator. With `or_idle`, a lull will do."""
        if interaction.user.id == round.record.starter_id or interaction.permissions.manage_messages:
            return
        if not round.record.starter_id:
            raise InputError(tr("The server runs this round, so only a moderator can do that."))
        if not or_idle:
            raise InputError(tr("Only whoever started this round, or a moderator, can do that."))
        if not round.game.is_idle(self.clock.now()):
            raise InputError(
                tr(
                    "Only whoever started this round, or a moderator, can do that. "
                    "After 3 minutes with no find, anyone can."
                )
            )

    async def stop_round(self, interaction: discord.Interaction, round: LiveRound[Game]) -> None:
        self.check_in_charge(interaction, round, or_idle=True)
        await self.move(interaction, round, lambda game, act: game.stop(act), tr("The round is over."))

    async def offer_lists(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        sizes = await self.database.read(word_lists.sizes, home_of(interaction))
        return list_choices(
            {n: s for n, s in sizes.items() if n not in (word_lists.ALLOWED, word_lists.DENIED)}, typed
        )


def list_choices(sizes: Mapping[str, int], typed: str) -> list[app_commands.Choice[str]]:
    names = [name for name in sizes if word_lists.tidy_name(typed) in name]
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_OPTIONS]]


def refuse_in_daily(round: LiveRound[Game]) -> None:
    if round.record.daily:
        raise InputError(tr("A daily is the same puzzle for everyone, so that isn't allowed in it."))


def list_named(typed: str) -> str:
    """A list's name as it is stored. One that tidies to nothing is kept, so that it is refused."""
    return word_lists.tidy_name(typed) or printable(typed)

"""The base of every cog: the services, and how to find a round and make a move in it."""

from collections.abc import Callable
from datetime import date
from typing import cast

import discord
from discord.ext import commands

from cogs.core import replies
from cogs.core.places import Place, home_of
from cogs.core.services import Services
from cogs.rounds.driver import Verdicts
from cogs.rounds.fault_boards import FAULT_NOTICE
from cogs.rounds.live_round import LiveRound
from cogs.rounds.rounds import Rounds
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import G, Scene
from db import rounds, servers
from engine.calendar import local_day
from engine.errors import InputError
from engine.game import Act, Game, Refused
from engine.lexicon import Lexicon
from engine.messages import tr, use_translation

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

    async def prepare_public_answer(self, interaction: discord.Interaction) -> None:
        """Prepare for an answer that everyone will see. In a server, that is in the server's language."""
        replies.expect_public_answer(interaction)
        if guild_id := home_of(interaction):
            use_translation(await self.languages.server_translation(guild_id))

    async def today_in(self, guild_id: int) -> date:
        return local_day(self.clock.now(), (await self.database.read(servers.load, guild_id)).zone)


class GameCog(Cog):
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
        if spec := self.games.get(kind.name):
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


def refuse_in_daily(round: LiveRound[Game]) -> None:
    if round.record.daily:
        raise InputError(tr("A daily is the same puzzle for everyone, so that isn't allowed in it."))

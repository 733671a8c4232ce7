"""Takes guesses to the right game: the channel's shared round if it is open, else the player's own."""

from collections.abc import Sequence

import discord

from cogs.core.clock import time_of
from cogs.core.services import Services
from cogs.rounds.driver import Verdicts
from cogs.rounds.journal import Journal
from cogs.rounds.lifecycle import RoundLifecycle
from cogs.rounds.live_round import LiveRound
from cogs.rounds.reactions import Reactions
from cogs.rounds.registry import Registry
from cogs.ui.screen import control_ids
from engine.game import Act, Game, Refused

_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


class Guesses:
    def __init__(
        self, services: Services, registry: Registry, journal: Journal, lifecycle: RoundLifecycle
    ) -> None:
        self._services, self._registry, self._lifecycle = services, registry, lifecycle
        self._reactions = Reactions(services, journal)

    async def receive(self, message: discord.Message) -> None:
        """Handle a new message, after first replaying any that were missed during a restart."""
        self._services.clock.observe(time_of(message.id))
        if self._registry.in_channel(message.channel.id):
            await self._registry.catch_up(message.channel.id)
            self.hear(message)

    def hear(self, message: discord.Message) -> None:
        """Handle a message, live or from the channel's history. One that is heard twice counts once."""
        rounds = self._registry.in_channel(message.channel.id)
        if message.flags.ephemeral or any(message.id in round.game.sources for round in rounds):
            return
        ids = control_ids(message) if message.author == self._services.client.user else []
        for round in rounds:
            if any(f":{round.id}" in control for control in ids):
                round.board.note_copy(message.id)
            else:
                round.board.note_message(message.id)
        if not message.author.bot and message.type in _SPOKEN and not message.edited_at:
            self._read(message)

    def play(self, round: LiveRound[Game], act: Act, words: Sequence[str]) -> Verdicts:
        """Play words that were given by command, form or pad."""
        moves_before = len(round.game.moves)
        verdicts = round.driver.play(round.game, act, words, self._services.rng)
        self._report(round, verdicts, moves_before)
        return verdicts

    def _read(self, message: discord.Message) -> None:
        author = message.author
        act = Act(author.id, time_of(message.id), message.id)
        round = self._registry.shared(message.channel.id)
        if not round or round.game.closed_to(act):
            round = self._registry.own(message.channel.id, author.id)
        if not round or round.record.is_private:
            return
        moves_before = len(round.game.moves)
        verdicts = round.driver.hear(round.game, round.record, act, message.content, self._services.rng)
        # History comes without nicknames, so it must not replace a name that is known.
        has_best_name = isinstance(author, discord.Member) or author.id not in round.names
        if has_best_name and len(round.game.moves) > moves_before:
            round.note_name(author)
        self._report(round, verdicts, moves_before)
        if not all(isinstance(verdict, Refused) for verdict in verdicts):
            self._reactions.tick(round, message)

    def _report(self, round: LiveRound[Game], verdicts: Verdicts, moves_before: int) -> None:
        refusals = [isinstance(verdict, Refused) for verdict in verdicts]
        for is_refused in refusals:
            self._services.metrics.guesses.labels(
                round.game.name, "refused" if is_refused else "accepted"
            ).inc()
        if len(round.game.moves) > moves_before:
            self._lifecycle.changed(round, is_move=not (refusals and all(refusals)))

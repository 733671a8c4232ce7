"""Takes guesses to the right game: the channel's shared round if it is open, else the player's own."""

from collections.abc import Mapping, Sequence
from typing import Any

from cogs.core.clock import time_of
from cogs.core.heard import Heard
from cogs.core.services import Services
from cogs.rounds.driver import Verdicts
from cogs.rounds.journal import Journal
from cogs.rounds.lifecycle import RoundLifecycle
from cogs.rounds.live_round import LiveRound
from cogs.rounds.reactions import Reactions
from cogs.rounds.registry import Registry
from cogs.ui.names import name_to_store
from engine.game import Act, Game, Refused


class Guesses:
    def __init__(
        self, services: Services, registry: Registry, journal: Journal, lifecycle: RoundLifecycle
    ) -> None:
        self._services, self._registry, self._lifecycle = services, registry, lifecycle
        self._reactions = Reactions(services, journal)

    def receive(self, data: Mapping[str, Any]) -> None:
        """Handle a new message's JSON. If its round is held, that waits for any guesses that were missed."""
        self._services.clock.observe(time_of(int(data["id"])))
        if not (rounds := self._registry.in_channel(int(data["channel_id"]))):
            return
        message = Heard.read(data)
        self._place_below_boards(message, rounds)
        if not (round := self._round_for(message)):
            return
        if round.caught_up.is_set():
            self._read(round, message)
        else:
            self._services.tasks.start(self._read_once_caught_up(message), "held guess")

    async def _read_once_caught_up(self, message: Heard) -> None:
        while (round := self._round_for(message)) and not round.caught_up.is_set():
            if round.wake and not round.driver.may_hear(round.game, message.text):
                return
            await round.catch_up()
        if round:
            self._read(round, message)

    def replay(self, message: Heard, rounds: Sequence[LiveRound[Game]]) -> None:
        """Handle a message from the channel's history, for the rounds that may have missed it."""
        self._place_below_boards(message, rounds)
        if (round := self._round_for(message)) and round in rounds:
            self._read(round, message)

    def play(self, round: LiveRound[Game], act: Act, words: Sequence[str]) -> Verdicts:
        """Play words that were given by command, form or pad."""
        moves_before = len(round.game.moves)
        verdicts = round.driver.play(round.game, act, words, self._services.rng)
        self._report(round, verdicts, moves_before)
        return verdicts

    def _place_below_boards(self, message: Heard, rounds: Sequence[LiveRound[Game]]) -> None:
        """Tell each board of a copy of itself, or of a message that pushes it up the screen."""
        if message.is_private:
            return
        me = self._services.client.user
        ids = message.control_ids if me and message.author_id == me.id else []
        for round in rounds:
            round.last_message_id = max(round.last_message_id, message.id)
            if any(f":{round.id}" in control for control in ids):
                round.board.note_copy(message.id, message.reply_to)
            elif message.id not in round.game.sources:
                round.board.note_message(message.id, is_tall=bool(message.control_ids))

    def _round_for(self, message: Heard) -> LiveRound[Game] | None:
        """The round that would hear a message. None hears one twice."""
        channel_id, player = message.channel_id, message.author_id
        if not message.text:
            return None
        if any(message.id in round.game.sources for round in self._registry.in_channel(channel_id)):
            return None
        shared = self._registry.shared(channel_id)
        if shared and shared.game.starts_at <= time_of(message.id) < shared.game.deadline:
            return None if self._services.fair_play.excludes(shared.record.guild_id, player) else shared
        return next(
            (r for r in self._registry.turn_games(channel_id, player) if not r.record.is_private), None
        )

    def _read(self, round: LiveRound[Game], message: Heard) -> None:
        act = Act(message.author_id, time_of(message.id), message.id)
        moves_before = len(round.game.moves)
        verdicts = round.driver.hear(round.game, round.record, act, message.text, self._services.rng)
        # History comes without nicknames, so it must not replace a name that is known.
        has_best_name = message.has_member or message.author_id not in round.names
        if has_best_name and len(round.game.moves) > moves_before:
            round.note_name(message.author_id, name_to_store(message.display_name, message.username))
        self._report(round, verdicts, moves_before)
        self._reactions.react(round, message, verdicts)

    def _report(self, round: LiveRound[Game], verdicts: Verdicts, moves_before: int) -> None:
        refusals = [isinstance(verdict, Refused) for verdict in verdicts]
        for is_refused in refusals:
            self._services.metrics.guesses.labels(
                round.game.name, "refused" if is_refused else "accepted"
            ).inc()
        if len(round.game.moves) > moves_before:
            self._lifecycle.changed(round, is_move=not (refusals and all(refusals)))

"""Turns typed messages into guesses, whether they come from the gateway or from a channel's history."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cogs.core.clock import time_of
from cogs.core.fair_play import FairPlay
from cogs.core.incoming import IncomingMessage
from cogs.core.metrics import Metrics
from cogs.core.tasks import Tasks
from cogs.rounds.driver import Verdicts
from cogs.rounds.hearing import Hearing
from cogs.rounds.phases import Phase, Wait
from cogs.rounds.reactions import Reactions
from cogs.rounds.registry import Registry
from cogs.rounds.round import Round
from cogs.ui.names import name_to_store
from engine.game import Act, Game, Refused


class Guesses:
    def __init__(
        self,
        registry: Registry,
        hearing: Hearing,
        reactions: Reactions,
        fair_play: FairPlay,
        rng: random.Random,
        tasks: Tasks,
        metrics: Metrics,
    ) -> None:
        self._registry, self._reactions, self._fair_play = registry, reactions, fair_play
        self._hearing, self._rng, self._tasks, self._metrics = hearing, rng, tasks, metrics
        self._kept: dict[int, list[IncomingMessage]] = {}  # by round. See `_keep_until_shown`

    def receive(self, data: Mapping[str, Any]) -> None:
        """Handle a new message's JSON. If its round is waiting, the message waits too."""
        if not (rounds := self._registry.in_channel(int(data["channel_id"]))):
            return
        message = IncomingMessage.read(data)
        _tell_boards(message, rounds)
        if not (round := self._round_to_wait_for(message) or self._round_for(message)):
            return
        if round.waits:
            self._tasks.start(self._play_when_ready(message), "waiting guess")
        else:
            self._play_message(round, message)

    def replay(self, message: IncomingMessage, rounds: Sequence[Round[Game]]) -> None:
        """Handle a message from the channel's history, for the rounds that may have missed it."""
        _tell_boards(message, rounds)
        race = self._registry.shared(message.channel_id)
        if round := self._round_for(message):
            if round in rounds and _is_unjudged(message, round):
                self._play_message(round, message)
        elif race and race in rounds and race.phase is Phase.OPENING:
            self._keep_until_shown(race, message)

    def has_kept(self, race: Round[Game]) -> bool:
        return race.id in self._kept

    def play_kept(self, race: Round[Game]) -> None:
        """Call this when a round leaves `OPENING`. If its start was moved, kept words count as typed then."""
        for message in self._kept.pop(race.id, ()):
            if self._round_for(message, race.starts_at) is race and _would_score(message, race):
                self._play_message(race, message, race.starts_at)

    def play(self, round: Round[Game], act: Act, words: Sequence[str]) -> Verdicts:
        """Play words that were given by command, form or pad."""
        verdicts = round.apply(lambda game: round.driver.play(game, act, words, self._rng))
        self._count(round, verdicts)
        return verdicts

    def _keep_until_shown(self, race: Round[Game], message: IncomingMessage) -> None:
        """Keep a good word from history for a race that, as far as the bot knows, has never had a board.

        A crash can lose the note that a board was posted, and someone may have deleted that board since.
        Chat can look like a guess, so the word proves nothing, and the race still gets all of its time.
        """
        is_in_time = race.starts_at <= time_of(message.id) < race.game.deadline
        is_excluded = self._fair_play.excludes(race.record.guild_id, message.author_id)
        if is_in_time and _is_unjudged(message, race) and not is_excluded and _would_score(message, race):
            self._kept.setdefault(race.id, []).append(message)

    async def _play_when_ready(self, message: IncomingMessage) -> None:
        while (round := self._round_to_wait_for(message) or self._round_for(message)) and round.waits:
            if Wait.ASLEEP in round.waits and not round.driver.may_hear(round.game, message.text):
                return  # chat doesn't wake an idle round
            await round.until_ready()
        if round:
            self._play_message(round, message)

    def _round_to_wait_for(self, message: IncomingMessage) -> Round[Game] | None:
        """The channel's race, if a message must wait to learn whether it was meant for that.

        Players can see a first board, and type, before Discord has told the bot that it was posted.
        """
        race = self._registry.shared(message.channel_id)
        if race and race.phase is Phase.OPENING and race.waits and message.text:
            return race if time_of(message.id) >= race.starts_at else None
        return None

    def _round_for(self, message: IncomingMessage, not_before: int = 0) -> Round[Game] | None:
        """The round that should play a message, if any should. A message is never played twice."""
        channel_id, player = message.channel_id, message.author_id
        if not message.text or self._fair_play.was_erased_after(player, message.id):
            return None
        if any(message.id in round.game.source_ids for round in self._registry.in_channel(channel_id)):
            return None
        round = self._hearing.round_for(
            channel_id, player, message.text, max(time_of(message.id), not_before)
        )
        if round and round.is_shared and self._fair_play.excludes(round.record.guild_id, player):
            return None
        return round

    def _play_message(self, round: Round[Game], message: IncomingMessage, not_before: int = 0) -> None:
        act = round.act_of(message.author_id, message.id, message.text)
        if act.at < not_before:
            act = replace(act, at=not_before)
        verdicts = round.apply(lambda game: self._hear(round, act, message))
        self._count(round, verdicts)
        self._reactions.react(round, message, verdicts)

    def _hear(self, round: Round[Game], act: Act, message: IncomingMessage) -> Verdicts:
        verdicts = round.driver.hear(round.game, round.record, act, message.text, self._rng)
        # History comes without nicknames, so a name from there mustn't replace one that is known.
        has_best_name = message.has_member or message.author_id not in round.names
        if has_best_name and message.id in round.game.source_ids:
            round.note_name(message.author_id, name_to_store(message.display_name, message.username))
        return verdicts

    def _count(self, round: Round[Game], verdicts: Verdicts) -> None:
        for verdict in verdicts:
            result = "refused" if isinstance(verdict, Refused) else "accepted"
            self._metrics.guesses.labels(round.game.name, result).inc()


def _is_unjudged(message: IncomingMessage, round: Round[Game]) -> bool:
    """Messages from before `listens_from` have been judged already, and mustn't be judged again."""
    return time_of(message.id) >= round.record.listens_from


def _would_score(message: IncomingMessage, race: Round[Game]) -> bool:
    return race.channel_driver is not None and race.channel_driver.would_score(race.game, message.text)


def _tell_boards(message: IncomingMessage, rounds: Sequence[Round[Game]]) -> None:
    """Tell each board in a channel about a message: it is a copy of that board, or it pushes the board up."""
    if message.is_ephemeral:
        return
    for round in rounds:
        round.last_message_id = max(round.last_message_id, message.id)
        if message.control_ids and round.board.message.is_copy(message):
            round.board.note_copy(message.id, message.reply_to)
        elif message.id not in round.game.source_ids:
            round.board.note_message(message.id, is_tall=bool(message.control_ids))

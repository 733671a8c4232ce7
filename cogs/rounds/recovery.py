"""Makes up for the time that the bot was not listening.

While a shard is disconnected its rounds are held: they take no guess and don't end. A resumed session
replays what was missed by itself. After a new session, or a restart, the channel's history does. Rounds
with a countdown are read at once, and those played lately come next. An idle round costs no request
until someone touches it or its time is up.
"""

from collections.abc import Sequence
from functools import partial

from cogs.core.services import Services
from cogs.rounds.guesses import Guesses
from cogs.rounds.history import ChannelGone, missed_messages
from cogs.rounds.lifecycle import RoundLifecycle
from cogs.rounds.live_round import LiveRound
from cogs.rounds.registry import Registry
from db.shards import Shards
from engine.game import MINUTE, Game

LATELY = 10 * MINUTE
REQUESTS_TO_WAKE = 2  # its history, and its board


class Recovery:
    def __init__(
        self, services: Services, registry: Registry, lifecycle: RoundLifecycle, guesses: Guesses
    ) -> None:
        self._services, self._registry, self._lifecycle, self._guesses = (
            services,
            registry,
            lifecycle,
            guesses,
        )
        self._offline: set[Shards] = set()
        self._reading: dict[int, object] = {}  # by round: the search that will release it
        self._connected_at = 0

    @property
    def is_online(self) -> bool:
        return not self._offline

    def disconnected(self, shard: Shards) -> None:
        self._offline.add(shard)
        for round in self._rounds_of(shard):
            self._lifecycle.hold(round)

    def resumed(self, shard: Shards) -> None:
        self._offline.discard(shard)
        for round in self._rounds_of(shard):
            if round.wake:
                self._lifecycle.start_timer(round)  # still idle, and it must still lapse
            elif round.id not in self._reading:
                self._lifecycle.release(round)

    def connected(self, shard: Shards) -> None:
        self._offline.discard(shard)
        rounds = self._rounds_of(shard)
        for round in rounds:
            self._lifecycle.hold(round)
            self._reading.pop(round.id, None)
            round.wake = partial(self._wake, shard, round)
        self._services.tasks.start(self._wake_in_order(shard, rounds), "recovery")

    def _rounds_of(self, shard: Shards) -> list[LiveRound[Game]]:
        return [round for round in self._registry if shard.owns(round.record.guild_id)]

    async def _wake_in_order(self, shard: Shards, rounds: Sequence[LiveRound[Game]]) -> None:
        clock = self._services.clock
        await clock.is_known.wait()
        self._connected_at = clock.now()
        recent = []
        for round in sorted(rounds, key=lambda round: round.game.deadline):
            if round.driver.ticks(round.game) or round.is_awaited or not round.can_use_channel:
                self._wake(shard, round)
            elif (
                round.game.ending
                or not round.record.message_id  # nobody can touch a round that they have never seen
                or clock.now() < round.last_move_at() + LATELY
                or clock.now() >= round.game.wakes_at
            ):
                recent.append(round)
            else:
                self._lifecycle.start_timer(round)
        for round in sorted(recent, key=lambda round: -round.last_move_at()):
            for _ in range(REQUESTS_TO_WAKE if round.wake else 0):
                await self._services.limiter.wait_background_turn()
            self._wake(shard, round)

    def _wake(self, shard: Shards, round: LiveRound[Game]) -> None:
        """Start reading the history of a round's channel, for all the rounds that are waiting there."""
        if not round.wake:
            return
        rounds = [other for other in self._registry.in_channel(round.record.channel_id) if other.wake]
        # A race never waits for the long history of an idle round beside it.
        if round.is_shared:
            since = round.game.starts_at
            rounds = [other for other in rounds if other is round or other.listens_until > since]
        search = object()
        for each in rounds:
            each.wake, self._reading[each.id] = None, search
        self._services.tasks.start(
            self._catch_up(shard, rounds, search), f"history {round.record.channel_id}"
        )

    async def _catch_up(self, shard: Shards, rounds: Sequence[LiveRound[Game]], search: object) -> None:
        try:
            await self._services.clock.is_known.wait()
            if readable := [round for round in rounds if round.can_use_channel]:
                async for message in missed_messages(self._services, readable, self._connected_at):
                    self._guesses.replay(message, readable)
        except ChannelGone:
            for round in rounds:
                self._lifecycle.abandon(round)
        finally:
            for round in rounds:
                if self._reading.get(round.id) is search:
                    del self._reading[round.id]
                    if shard not in self._offline:
                        self._lifecycle.release(round)
        for round in rounds:
            round.board.rewrite()

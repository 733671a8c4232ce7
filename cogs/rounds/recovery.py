"""Makes up for the time that the bot was not listening.

While a shard is disconnected, its rounds wait as `OFFLINE`. If Discord resumes the session, it sends
the missed events again, and nothing more is needed. After a new session or a restart it doesn't, so each
round is `ASLEEP` until it has read its channel's history. Rounds with a countdown do that at once, and
those that were played lately come next. An idle round costs no request until someone touches it or its
time is up.
"""

from collections.abc import Sequence

from cogs.core.clock import Clock
from cogs.core.rate_limiter import RateLimiter
from cogs.core.tasks import Tasks
from cogs.rounds.guesses import Guesses
from cogs.rounds.history import ChannelGone, History
from cogs.rounds.phases import Wait
from cogs.rounds.registry import Registry
from cogs.rounds.round import Round
from db.shards import Shards
from engine.game import MINUTE, Game

LATELY = 10 * MINUTE
REQUESTS_TO_WAKE = 2  # one for its history, and one for its board


class Recovery:
    def __init__(
        self,
        registry: Registry,
        guesses: Guesses,
        history: History,
        limiter: RateLimiter,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._registry, self._guesses, self._history = registry, guesses, history
        self._limiter, self._clock, self._tasks = limiter, clock, tasks
        self._offline: set[Shards] = set()
        self._connected_at = 0

    @property
    def is_online(self) -> bool:
        return not self._offline

    def is_offline(self, guild_id: int) -> bool:
        return any(shard.owns(guild_id) for shard in self._offline)

    def disconnected(self, shard: Shards) -> None:
        self._offline.add(shard)
        for round in self._rounds_of(shard):
            round.hold(Wait.OFFLINE)

    def resumed(self, shard: Shards) -> None:
        """The shard has its old session back, and Discord has sent it the events that it missed."""
        self._offline.discard(shard)
        for round in self._rounds_of(shard):
            round.release(Wait.OFFLINE)
        self._wake_those_asleep(shard)

    def connected(self, shard: Shards) -> None:
        """The shard has a new session, so whatever happened before it has to be read from history."""
        self._offline.discard(shard)
        for round in self._rounds_of(shard):
            round.hold(Wait.ASLEEP)
        self._tasks.start(self._begin_session(shard), "recovery")

    def wake(self, round: Round[Game]) -> None:
        """If a round is asleep, start reading history for it and for the others in its channel."""
        if not _can_wake(round):
            return
        rounds = list(filter(_can_wake, self._registry.in_channel(round.record.channel_id)))
        if round.is_shared:  # a race never waits for the long history of an idle round beside it
            rounds = [other for other in rounds if other is round or other.listens_until > round.starts_at]
        for each in rounds:
            each.hold(Wait.CATCHING_UP)
            each.release(Wait.ASLEEP)
        self._tasks.start(self._catch_up(rounds), f"history {round.record.channel_id}")

    def wake_before(self, new: Round[Game]) -> None:
        """Wake the rounds whose typing a new one may take over. Its end makes them skip all earlier words."""
        for other in self._registry.in_channel(new.record.channel_id):
            if other.listens_until > new.starts_at:
                self.wake(other)

    async def wake_in_turn(self, round: Round[Game]) -> None:
        """As `wake`, but behind the requests of live boards."""
        for _ in range(REQUESTS_TO_WAKE if _can_wake(round) else 0):
            await self._limiter.wait_background_turn()
        self.wake(round)

    def _rounds_of(self, shard: Shards) -> list[Round[Game]]:
        return [round for round in self._registry if shard.owns(round.record.guild_id)]

    async def _begin_session(self, shard: Shards) -> None:
        await self._clock.is_known.wait()  # a round's timer may run as soon as it is no longer offline
        self._connected_at = self._clock.now()
        if shard not in self._offline:
            self.resumed(shard)

    def _wake_those_asleep(self, shard: Shards) -> None:
        later = []
        for round in sorted(filter(_can_wake, self._rounds_of(shard)), key=lambda round: round.game.deadline):
            if round.has_countdown or round.board.channel.needs_token:
                self.wake(round)
            elif (
                round.has_ended
                or not round.record.message_id  # nobody can touch a round that has no board
                or self._clock.now() < round.last_move_at() + LATELY
            ):
                later.append(round)
        if later:
            self._tasks.start(self._wake_latest_first(later), "recovery")

    async def _wake_latest_first(self, rounds: Sequence[Round[Game]]) -> None:
        for round in sorted(rounds, key=lambda round: -round.last_move_at()):
            await self.wake_in_turn(round)

    async def _catch_up(self, rounds: Sequence[Round[Game]]) -> None:
        try:
            if readable := [round for round in rounds if not round.board.channel.needs_token]:
                async for message in self._history.missed_by(readable, self._connected_at):
                    self._guesses.replay(message, readable)
        except ChannelGone:
            for round in rounds:
                round.abandon()
        finally:
            for round in rounds:
                round.release(Wait.CATCHING_UP)
        for round in rounds:
            round.board.redraw_even_if_unchanged()
            self.wake(round)  # in case yet another session began during the reading


def _can_wake(round: Round[Game]) -> bool:
    return Wait.ASLEEP in round.waits and round.waits.isdisjoint((Wait.OFFLINE, Wait.CATCHING_UP))

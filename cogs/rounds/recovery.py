"""Makes up for the time that the bot was not listening.

While a shard is disconnected its rounds are held: they take no guess and don't end. A resumed session
replays what was missed by itself. After a new session, or a restart, the channel's history does.
"""

import logging
from collections import Counter
from collections.abc import Sequence

import discord

from cogs.core.clock import snowflake_at, time_of
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.services import Services
from cogs.rounds.board_message import UNKNOWN_CHANNEL
from cogs.rounds.guesses import Guesses
from cogs.rounds.lifecycle import RoundLifecycle
from cogs.rounds.live_round import LiveRound
from cogs.rounds.registry import Registry
from db.shards import Shards
from engine.game import MINUTE, SECOND, Game

log = logging.getLogger(__name__)

PAGE = 100
OVERLAP = 5 * SECOND  # events can arrive out of order, so the last one stored may not be the last one sent
RETRY_WAITS = (1, 2, 4, 8, 15, 30)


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
        self._reading: Counter[int] = Counter()  # by channel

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
            if round.record.channel_id not in self._reading:
                self._lifecycle.release(round)

    def connected(self, shard: Shards) -> None:
        self._offline.discard(shard)
        rounds = self._rounds_of(shard)
        for round in rounds:
            self._lifecycle.hold(round)
        # Races first: a duel can wait its turn for the budget.
        by_urgency = sorted(rounds, key=lambda round: round.game.deadline)
        for channel_id in dict.fromkeys(round.record.channel_id for round in by_urgency):
            self._reading[channel_id] += 1
            self._services.tasks.start(self._catch_up(shard, channel_id), f"history {channel_id}")

    def _rounds_of(self, shard: Shards) -> list[LiveRound[Game]]:
        return [round for round in self._registry if shard.owns(round.record.guild_id)]

    async def _catch_up(self, shard: Shards, channel_id: int) -> None:
        try:
            if rounds := [r for r in self._registry.in_channel(channel_id) if not r.record.is_private]:
                await self._replay(rounds)
        finally:
            self._reading[channel_id] -= 1
            if not self._reading[channel_id]:
                del self._reading[channel_id]
                for round in self._registry.in_channel(channel_id) if shard not in self._offline else ():
                    self._lifecycle.release(round)
        for round in self._registry.in_channel(channel_id):
            round.board.rewrite()

    async def _replay(self, rounds: Sequence[LiveRound[Game]]) -> None:
        after = min(map(_last_heard, rounds))
        while True:
            page = await self._page(rounds, after)
            for message in page:
                self._guesses.hear(message)
            if len(page) < PAGE or time_of(page[-1].id) > max(map(_last_wanted, rounds)):
                return
            after = page[-1].id

    async def _page(self, rounds: Sequence[LiveRound[Game]], after: int) -> list[discord.Message]:
        """The next messages, oldest first, or none if they can't be had."""
        channel = rounds[0].board.message.channel
        for wait in RETRY_WAITS:
            await self._services.limiter.wait_turn()
            try:
                return [message async for message in channel.history(limit=PAGE, after=discord.Object(after))]
            except (discord.Forbidden, discord.NotFound) as error:
                if error.code != UNKNOWN_CHANNEL:
                    break
                for round in rounds:
                    self._lifecycle.abandon(round)
                return []
            except REQUEST_ERRORS as error:
                self._services.metrics.count_refusal(error)
                await self._services.clock.sleep(wait)
        log.warning("Channel %d has no readable history, so guesses typed while away are missed", channel.id)
        return []


def _last_heard(round: LiveRound[Game]) -> int:
    """A message id before any missed guess, and before any copy of the board."""
    game = round.game
    last_move = max((move.at for move in game.moves if move.source), default=game.starts_at)
    board = round.record.message_id or snowflake_at(game.starts_at)
    return min(snowflake_at(last_move - OVERLAP), board)


def _last_wanted(round: LiveRound[Game]) -> int:
    last_move = round.game.moves[-1].at if round.game.moves else round.game.starts_at
    return max(round.listens_until, last_move) + MINUTE

"""Rounds that have ended, but whose boards still look live because the last edit was given up."""

from collections.abc import Iterator

from cogs.core.tasks import Tasks
from cogs.rounds.live_round import LiveRound
from engine.game import Game

MAX_STALE_BOARDS = 1000


class StaleBoards:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._by_channel: dict[int, LiveRound[Game]] = {}

    def __iter__(self) -> Iterator[LiveRound[Game]]:
        return iter(self._by_channel.values())

    def keep_if_stale(self, round: LiveRound[Game]) -> None:
        if round.board.is_stale and not round.is_set_aside:
            self._by_channel[round.record.channel_id] = round
            if len(self._by_channel) > MAX_STALE_BOARDS:
                del self._by_channel[next(iter(self._by_channel))]

    def mend(self, channel_id: int) -> None:
        """Try once more to show the final board of a channel's last round, if it is stale."""
        if round := self._by_channel.pop(channel_id, None):
            self._tasks.start(round.board.try_once_more(), f"final board {round.id}")

"""Who plays where. A round is listed from its start until its final board is up."""

from collections.abc import Iterator
from typing import cast

from cogs.rounds.live_round import LiveRound
from cogs.ui.scene import G
from engine.game import Game


class Registry:
    def __init__(self) -> None:
        self._by_id: dict[int, LiveRound[Game]] = {}
        self._by_channel: dict[int, tuple[LiveRound[Game], ...]] = {}

    def __iter__(self) -> Iterator[LiveRound[Game]]:
        return iter(list(self._by_id.values()))

    def add(self, round: LiveRound[Game]) -> None:
        self._by_id[round.id] = round
        self._by_channel[round.record.channel_id] = (*self.in_channel(round.record.channel_id), round)

    def remove(self, round: LiveRound[Game]) -> None:
        if self._by_id.pop(round.id, None):
            channel_id = round.record.channel_id
            if others := tuple(other for other in self._by_channel.pop(channel_id) if other is not round):
                self._by_channel[channel_id] = others

    def get(self, round_id: int) -> LiveRound[Game] | None:
        return self._by_id.get(round_id)

    def in_channel(self, channel_id: int) -> tuple[LiveRound[Game], ...]:
        return self._by_channel.get(channel_id, ())

    def live(self, channel_id: int, kind: type[G]) -> Iterator[LiveRound[G]]:
        rounds = self.in_channel(channel_id)
        return (cast(LiveRound[G], r) for r in rounds if isinstance(r.game, kind) and not r.game.ending)

    def shared(self, channel_id: int) -> LiveRound[Game] | None:
        return next((r for r in self.in_channel(channel_id) if r.is_shared and not r.game.ending), None)

    def own(self, channel_id: int, player: int) -> LiveRound[Game] | None:
        """The game of turns that a player is in here. It runs beside the channel's shared round."""
        rounds = (r for r in self.in_channel(channel_id) if not (r.driver.holds_channel or r.game.ending))
        return next((r for r in rounds if r.driver.is_playing(r.game, player)), None)

    def playable(self, channel_id: int, player: int, kind: type[G]) -> LiveRound[G] | None:
        """The round that a command is meant for. A private one is first, lest its words be made public."""
        rounds, own = list(self.live(channel_id, kind)), self.own(channel_id, player)
        private = [r for r in rounds if r.record.is_private and r.record.starter_id == player]
        return next(
            iter(private or [r for r in rounds if r.is_shared] or [r for r in rounds if r is own]), None
        )

    async def catch_up(self, channel_id: int) -> None:
        """Wait until the guesses that the channel's rounds may have missed have been played."""
        for round in self.in_channel(channel_id):
            await round.caught_up.wait()

"""Who plays where. A round is listed from its start until its final board is up."""

from collections.abc import Iterator
from typing import cast

from cogs.rounds.live_round import LiveRound
from cogs.ui.scene import G
from engine.game import Game
from engine.reading import words_in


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

    def turn_games(self, channel_id: int, player: int) -> list[LiveRound[Game]]:
        """A player's games here other than the channel's shared round, the latest to move first."""
        rounds = (r for r in self.in_channel(channel_id) if not (r.driver.holds_channel or r.game.ending))
        return sorted(
            (r for r in rounds if r.driver.is_playing(r.game, player)), key=lambda r: -r.last_move_at()
        )

    def own(self, channel_id: int, player: int, *, daily: bool = False) -> LiveRound[Game] | None:
        """A player's game of turns here. They may have one, and a daily besides."""
        return next((r for r in self.turn_games(channel_id, player) if bool(r.record.daily) == daily), None)

    def in_the_way_of(self, round: LiveRound[Game]) -> LiveRound[Game] | None:
        """The round that must end before a new one may open, if there is one."""
        record = round.record
        if not round.driver.holds_channel:
            return self.own(record.channel_id, record.starter_id, daily=bool(record.daily))
        return self.shared(record.channel_id) if round.is_shared else None

    def playable(self, channel_id: int, player: int, kind: type[G], guess: str = "") -> LiveRound[G] | None:
        """The round that a command is most plainly meant for.

        That is one whose letters make the guess, and else the one that the player was last busy with.
        A private race comes before a public one, lest its words be shown.
        """

        def is_open(round: LiveRound[G]) -> bool:
            if round.record.is_private:
                return round.record.starter_id == player
            return round.driver.is_playing(round.game, player)

        def plainness(round: LiveRound[G]) -> tuple[bool, bool, int]:
            is_private_race = round.record.is_private and round.driver.holds_channel
            return (
                round.driver.claims(round.game, words_in(guess, round.game.lexicon.alphabet)),
                is_private_race,
                round.last_move_at(player),
            )

        return max(filter(is_open, self.live(channel_id, kind)), key=plainness, default=None)

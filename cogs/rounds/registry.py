"""Who plays where: the live rounds by id and by channel, and which of them a command is for."""

from collections.abc import Iterator
from typing import cast

from cogs.rounds.round import Round
from cogs.ui.scene import G
from engine.game import Game
from engine.reading import words_in


class Registry:
    """A round is listed from when it opens until it is done. Only `Rounds` adds and removes them."""

    def __init__(self) -> None:
        self._by_id: dict[int, Round[Game]] = {}
        self._by_channel: dict[int, tuple[Round[Game], ...]] = {}

    def __iter__(self) -> Iterator[Round[Game]]:
        return iter(list(self._by_id.values()))

    def add(self, round: Round[Game]) -> None:
        self._by_id[round.id] = round
        self._by_channel[round.record.channel_id] = (*self.in_channel(round.record.channel_id), round)

    def remove(self, round: Round[Game]) -> bool:
        """Returns whether the round was listed."""
        if not self._by_id.pop(round.id, None):
            return False
        channel_id = round.record.channel_id
        if others := tuple(other for other in self._by_channel.pop(channel_id) if other is not round):
            self._by_channel[channel_id] = others
        return True

    def get(self, round_id: int) -> Round[Game] | None:
        return self._by_id.get(round_id)

    def in_channel(self, channel_id: int) -> tuple[Round[Game], ...]:
        return self._by_channel.get(channel_id, ())

    def in_server(self, guild_id: int) -> list[Round[Game]]:
        return [round for round in self._by_id.values() if round.record.guild_id == guild_id]

    def in_play(self, channel_id: int, kind: type[G]) -> Iterator[Round[G]]:
        """A channel's rounds of one kind of game that haven't ended."""
        rounds = self.in_channel(channel_id)
        return (cast(Round[G], r) for r in rounds if isinstance(r.game, kind) and not r.has_ended)

    def shared(self, channel_id: int) -> Round[Game] | None:
        """The race that holds a channel, if one does."""
        return next((r for r in self.in_channel(channel_id) if r.is_shared and not r.has_ended), None)

    def private_rounds(self, player: int) -> list[Round[Game]]:
        """A player's rounds in play whose boards only they can see, in any channel."""
        return [r for r in self if r.record.is_private and r.record.starter_id == player and not r.has_ended]

    def turn_games(self, channel_id: int, player: int) -> list[Round[Game]]:
        """A player's games of turns in a channel, the one with the latest move first."""
        rounds = (r for r in self.in_channel(channel_id) if not r.has_ended)
        theirs = (r for r in rounds if r.turn_driver and r.turn_driver.is_playing(r.game, player))
        return sorted(theirs, key=lambda r: -r.last_move_at())

    def turn_game(
        self, channel_id: int, player: int, name: str, *, daily: bool = False
    ) -> Round[Game] | None:
        """A player's round of one game of turns in a channel. They may have one, and a daily besides."""
        rounds = (r for r in self.turn_games(channel_id, player) if r.spec.name == name)
        return next((r for r in rounds if bool(r.record.daily) == daily), None)

    def in_the_way_of(self, round: Round[Game]) -> Round[Game] | None:
        """The round that must end before a new one may open, if there is one."""
        record = round.record
        if round.turn_driver:
            return self.turn_game(record.channel_id, record.starter_id, record.game, daily=bool(record.daily))
        return self.shared(record.channel_id) if round.is_shared else None

    def meant_by_command(
        self, channel_id: int, player: int, kind: type[G], guess: str = ""
    ) -> Round[G] | None:
        """The round that a player's command is most likely meant for.

        First comes a race whose letters make the guess. Then comes a private race, so that its words are
        never shown in a public one. Failing those, it is the round in which the player moved last.
        """

        def is_theirs(round: Round[G]) -> bool:
            if round.is_self_paced:
                return False  # only its own buttons reach it, so that no stray guess costs a mark
            if round.record.is_private:
                return round.record.starter_id == player
            return not round.turn_driver or round.turn_driver.is_playing(round.game, player)

        def likelihood(round: Round[G]) -> tuple[bool, bool, int]:
            words = words_in(guess, round.game.lexicon.alphabet)
            is_claimed = round.channel_driver is not None and round.channel_driver.claims(round.game, words)
            return (
                is_claimed,
                round.channel_driver is not None and round.record.is_private,
                round.last_move_at(player),
            )

        best = max(filter(is_theirs, self.in_play(channel_id, kind)), key=likelihood, default=None)
        if best and best.turn_driver and guess and not best.driver.may_hear(best.game, guess):
            others = (r for r in self.in_play(channel_id, kind) if r.turn_driver and is_theirs(r))
            return next((r for r in others if r.driver.may_hear(r.game, guess)), best)
        return best

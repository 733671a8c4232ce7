"""Stops players from trying every order of the tiles.

A player who guesses eight wrong words in ten seconds must rest: their guesses are refused for five seconds.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from engine.game import SECOND

WRONG_LIMIT, WRONG_WINDOW, REST = 8, 10 * SECOND, 5 * SECOND


@dataclass(slots=True)
class Rests:
    """Each player's recent wrong words, and the start of every rest that they have had.

    Past rests are kept because a guess is judged by the time when it was made, however late it arrives.
    """

    _wrong: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    _starts: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))

    def note_wrong(self, player: int, at: int) -> None:
        """Count a wrong word, and start a rest if it is one too many."""
        recent = [earlier for earlier in self._wrong[player] if at - earlier < WRONG_WINDOW] + [at]
        if len(recent) >= WRONG_LIMIT:
            self._starts[player].append(at)
            recent = []
        self._wrong[player] = recent

    def time_left(self, player: int, at: int) -> int:
        """How much longer a player must rest, or 0."""
        starts = reversed(self._starts.get(player, ()))
        return next((start + REST - at for start in starts if start <= at < start + REST), 0)

    def resting(self, at: int) -> list[int]:
        """The players who are resting at a time."""
        return [player for player in self._starts if self.time_left(player, at)]

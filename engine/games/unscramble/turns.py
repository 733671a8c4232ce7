"""The state of one word in an Unscramble run: its timing, its points, and whether it was found or skipped."""

from dataclasses import dataclass

from engine.game import NOBODY
from engine.games.unscramble.puzzles import STAGES, Jumble
from engine.race.rules import Scored


@dataclass(frozen=True, slots=True)
class WordClock:
    """The timing of one word, in milliseconds.

    In a nonstop run, it doesn't start until someone tries the word.
    """

    opened_at: int
    length: int
    runs_from: int  # when the clock started, or NEVER if it is still waiting
    # whether the next word's clock will wait too, so that only this word can run out
    next_waits: bool = False

    def stage_at(self, at: int) -> int:
        """The stage at a time, from 0. It is also the number of letters revealed by then."""
        return sum(self.end_of_stage(stage) <= at for stage in range(STAGES - 1))

    def end_of_stage(self, stage: int) -> int:
        return self.runs_from + self.length * (stage + 1) // STAGES

    def end_of_words(self, count: int = 1) -> int:
        """When `count` words, starting with this one, will have run out of time if nobody solves any."""
        return self.runs_from + count * self.length

    def words_ended_by(self, at: int) -> int:
        """How many words, starting with this one, will have run out of time by `at` if nobody solves any."""
        ended = max(0, (at - self.runs_from) // self.length)
        return min(ended, 1) if self.next_waits else ended


@dataclass(slots=True)
class Turn:
    """A word that has been shown, and what became of it."""

    jumble: Jumble
    clock: WordClock
    stage: int = 0
    was_tried: bool = False
    is_closed: bool = False
    skipper: int = NOBODY
    find: Scored | None = None

    @property
    def worth(self) -> int:
        """The points for solving the word now: its length at first, and less with each revealed letter."""
        return len(self.jumble.answer) * (STAGES - self.stage) // STAGES

    @property
    def pattern(self) -> str:
        """The answer, with an underscore for each letter that is not yet in its place."""
        placed = self.jumble.reveals[: self.stage]
        return "".join(char if place in placed else "_" for place, char in enumerate(self.jumble.answer))

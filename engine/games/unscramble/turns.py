"""One word of a run: its clock, its worth and what became of it."""

from dataclasses import dataclass

from engine.game import NOBODY
from engine.games.unscramble.puzzles import STAGES, Jumble
from engine.race import Scored


@dataclass(frozen=True, slots=True)
class WordClock:
    """All of a word's timing. In a nonstop run it waits for someone to try the word."""

    opened_at: int
    length: int
    runs_from: int  # NEVER while it waits
    next_waits: bool = False

    def stage_at(self, at: int) -> int:
        """How many letters are in place by then."""
        return sum(self.end_of_stage(stage) <= at for stage in range(STAGES - 1))

    def end_of_stage(self, stage: int) -> int:
        return self.runs_from + self.length * (stage + 1) // STAGES

    def end_of_words(self, count: int = 1) -> int:
        """When so many words will have run out, this one first, if nobody takes any."""
        return self.runs_from + count * self.length

    def words_ended_by(self, at: int) -> int:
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
        return len(self.jumble.answer) * (STAGES - self.stage) // STAGES

    @property
    def pattern(self) -> str:
        """The answer, with an underscore for each letter that is not yet in its place."""
        placed = self.jumble.reveals[: self.stage]
        return "".join(char if place in placed else "_" for place, char in enumerate(self.jumble.answer))

"""When a race ends, if nobody clears or stops it. Every race has one of these timings."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from engine.game import DAY, MINUTE, NEVER, SECOND, Ending
from engine.messages import translatable

IDLE = 3 * MINUTE  # with no find for this long, anyone may stop a round
NONSTOP_AFTER_FIRST_FIND = 240 * MINUTE
STALL = 5 * MINUTE  # with no find for this long, a nonstop round gives something away


@dataclass(slots=True)
class FindTimes:
    """When a race's first and latest words were found."""

    first: int = NEVER
    latest: int = 0

    def note(self, at: int) -> None:
        self.first, self.latest = min(self.first, at), max(self.latest, at)


@dataclass(frozen=True)
class Timing(ABC):
    has_clock: ClassVar[bool] = False  # the board shows a countdown
    gives_clues: ClassVar[bool] = False  # when play stalls on the last few words
    is_filler: ClassVar[bool] = False  # it runs only to keep its channel open, and gives way to a game night
    # What the final board says for those endings that this timing words differently.
    ending_lines: ClassVar[Mapping[Ending, str]] = {}
    # The endings that are not worth moving the board below the chat for.
    quiet_endings: ClassVar[tuple[Ending, ...]] = ()

    @abstractmethod
    def deadline(self, starts_at: int, seconds: int, finds: FindTimes) -> int:
        """When the race ends if nothing more is found. `seconds` is the length that its options ask for."""

    def is_idle(self, starts_at: int, finds: FindTimes, at: int) -> bool:
        """Whether play has stalled for so long that anyone may stop the round."""
        return at - max(starts_at, finds.latest) >= IDLE


class Fixed(Timing):
    """A countdown from the start."""

    has_clock = True

    def deadline(self, starts_at: int, seconds: int, finds: FindTimes) -> int:
        return starts_at + seconds * SECOND


class Relaxed(Timing):
    """No countdown. The round closes after a day with no find."""

    ending_lines: ClassVar = {Ending.TIME_UP: translatable("Closed after a day with no find")}
    quiet_endings = (Ending.TIME_UP,)

    def deadline(self, starts_at: int, seconds: int, finds: FindTimes) -> int:
        return max(starts_at, finds.latest) + DAY


class Nonstop(Timing):
    """The round waits for its first find for as long as that takes, and closes four hours after it."""

    gives_clues = is_filler = True
    ending_lines: ClassVar = {Ending.COMPLETED: translatable("Cleared!")}

    def deadline(self, starts_at: int, seconds: int, finds: FindTimes) -> int:
        return min(NEVER, finds.first + NONSTOP_AFTER_FIRST_FIND)

    def is_idle(self, starts_at: int, finds: FindTimes, at: int) -> bool:
        return False

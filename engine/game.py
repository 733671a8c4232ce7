"""What every game is: a puzzle, and the moves made on it.

A method such as `guess` decides and then records a move. Only `apply` changes state, and a move holds
the decision, chance included. Replaying a round's moves therefore restores it exactly, even after the
word lists have changed. Times are milliseconds since 1970, and players are ids.
"""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, ClassVar, Self

from engine.deal import Deal
from engine.lexicon import Lexicon

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE

NEVER = 2**62
MAX_SCORELESS_MOVES = 1000  # for one player in one round

NOBODY = 0  # the computer, or the clock
ERASED = -1  # stands in for a player who had their data deleted


class Ending(StrEnum):
    TIME_UP = auto()
    COMPLETED = auto()  # the board was cleared, or the duel was played out
    STOPPED = auto()  # also a resignation, or a declined challenge
    MOVED_ON = auto()  # left early, for a next round that had been earned
    REPLACED = auto()
    ABANDONED = auto()  # its channel is gone


@dataclass(frozen=True, slots=True)
class Act:
    """Who acts and when. `source` is the id of the message or press, so that it counts once."""

    player: int
    at: int
    source: int = 0


@dataclass(frozen=True, slots=True)
class Move:
    kind: str
    text: str
    player: int
    at: int
    source: int = 0


class Reason(StrEnum):
    """Why a guess or an aid was refused. Moves store these values. A game may add an enum of its own."""

    TOO_SHORT = auto()
    NO_SUCH_LETTER = auto()
    LETTER_OVERUSED = auto()
    NOT_A_WORD = auto()
    TAKEN = auto()
    RESTING = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_DONE = auto()
    TOO_SOON = auto()
    NO_MORE_HINTS = auto()
    TOO_MANY_MOVES = auto()
    NOT_IN_THIS_MODE = auto()
    NOT_STARTED = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Refused:
    reason: StrEnum
    player: int = NOBODY
    word: str = ""  # empty unless it is safe to repeat
    finder: int = NOBODY
    wait: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    """What a finished round adds to one player's record."""

    player: int
    points: int
    rank: int
    won: bool = False
    words: int = 0
    longest: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    """How far a run of rounds has got. Its score belongs to all who scored in it."""

    score: int
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    results: tuple[Result, ...] = ()
    contested: bool = False  # a fair contest between people, which moves ratings
    standard: bool = False  # comparable with other rounds, so it may be a best round
    run: Run | None = None
    scoreless: tuple[int, ...] = ()  # tried in a contest and scored nothing, so they are rated as last


def ranked(scores: Mapping[int, int]) -> list[tuple[int, int, int]]:
    """(rank, player, score), best first. Equal scores share a rank and keep their order."""
    table: list[tuple[int, int, int]] = []
    for place, (player, score) in enumerate(sorted(scores.items(), key=lambda entry: -entry[1]), 1):
        table.append((table[-1][0] if table and table[-1][2] == score else place, player, score))
    return table


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A stored puzzle must open in every later version: give a new field a default, and rename none."""

    def dump(self) -> str:
        return json.dumps(vars(self), default=lambda part: part.packed(), separators=(",", ":"))

    @classmethod
    def load(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(**fields | cls.unpack(fields))

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Rebuild those stored fields that are not plain JSON values."""
        return {}


class Game(ABC):
    name: ClassVar[str] = ""  # stored with its rounds and scores, and the name of its command
    puzzle_type: ClassVar[type[Puzzle]]
    scoreless_kinds: ClassVar[Collection[str]] = (
        "miss",
    )  # moves that the rules let a player make without end

    def __init__(self, puzzle: Puzzle, lexicon: Lexicon, starts_at: int) -> None:
        self.puzzle = puzzle
        self.lexicon = lexicon
        self.starts_at = starts_at
        self.moves: list[Move] = []
        self.sources: set[int] = set()
        self.ending: Ending | None = None
        self.ended_by = NOBODY
        self.ended_at = 0
        self._scoreless_moves: Counter[int] = Counter()

    @classmethod
    def restore(cls, puzzle: str, lexicon: Lexicon, starts_at: int, moves: Iterable[Move] = ()) -> Self:
        game = cls(cls.puzzle_type.load(puzzle), lexicon, starts_at)
        for move in moves:
            game.apply(move)
        return game

    @property
    @abstractmethod
    def deadline(self) -> int: ...

    @property
    def wakes_at(self) -> int:
        """When `pass_time` is next due. A game in which time does more than run out overrides both."""
        return self.deadline

    @property
    def wakes_to_close(self) -> bool:
        """Whether `pass_time` will shut guesses out, and so should wait for those still on their way."""
        return True

    def pass_time(self) -> None:
        """Record what happens at `wakes_at`."""
        self.end(Act(NOBODY, self.deadline), Ending.TIME_UP)

    @property
    def is_nonstop(self) -> bool:
        """Whether it is only keeping its channel open, and so gives way to a scheduled game."""
        return False

    def is_idle(self, at: int) -> bool:
        """Whether play has stalled for so long that anyone may stop the round."""
        return False

    def own_reasons(self) -> Mapping[StrEnum, str]:
        """The refusals that only this game makes, each with a phrase that explains it."""
        return {}

    def reason_named(self, text: str) -> StrEnum:
        return Reason.__members__.get(text.upper()) or next(r for r in self.own_reasons() if r == text)

    @abstractmethod
    def outcome(self) -> Outcome:
        """What the leaderboards get. Only meaningful once the game has ended."""

    @abstractmethod
    def _apply(self, move: Move) -> None: ...

    @property
    def deals_as_it_goes(self) -> bool:
        """Whether `sequel` needs a `Deal`."""
        return False

    @property
    def word_list(self) -> str:
        """The name of the server's list that it is dealt from, if any."""
        return ""

    def sequel(self, now: int, deal: Deal | None = None) -> "Game | None":
        """The round that follows this one in its channel, if it has ended and one does."""
        return None

    def apply(self, move: Move) -> None:
        self.moves.append(move)
        if move.source:
            self.sources.add(move.source)
        if move.kind == "end":
            self.ending, self.ended_by, self.ended_at = Ending(move.text), move.player, move.at
        elif move.kind == "postpone":
            self.starts_at += int(move.text)
        else:
            self._scoreless_moves[move.player] += move.kind in self.scoreless_kinds
            self._route(move)

    def _route(self, move: Move) -> None:
        """Apply a move. A game that has a part for each player hands it to theirs."""
        self._apply(move)

    def record(self, act: Act, kind: str, text: str = "") -> None:
        self.apply(Move(kind, text, act.player, act.at, act.source))

    def end(self, act: Act, ending: Ending) -> None:
        """The first ending stands."""
        if self.ending is None:
            self.record(act, "end", ending.value)

    def closed_to(self, act: Act) -> Refused | None:
        """Why the game takes no move now. That is judged by when the player acted, however late we hear."""
        if self.ending or act.at >= self.deadline:
            return Refused(Reason.OVER, act.player)
        if act.at < self.starts_at:
            return Refused(Reason.NOT_STARTED, act.player)
        if self.has_used_up_moves(act.player):
            return Refused(Reason.TOO_MANY_MOVES, act.player)
        return None

    def has_used_up_moves(self, player: int) -> bool:
        return self._scoreless_moves[player] >= MAX_SCORELESS_MOVES

    def postpone(self, to: int) -> None:
        """Start the clock later, because the puzzle couldn't be shown until then."""
        self.record(Act(NOBODY, to), "postpone", str(to - self.starts_at))

    def stop(self, act: Act, ending: Ending = Ending.STOPPED) -> Refused | None:
        """A stop after the deadline is refused, so that it can't take a win away."""
        if self.ending or act.at >= self.deadline:
            return Refused(Reason.OVER, act.player)
        self.end(act, ending)
        return None

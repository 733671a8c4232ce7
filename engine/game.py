"""What every game is: a puzzle, and the moves made on it.

A method such as `guess` decides what happens, and then records that as a move. Only applying a move
changes a game, and a move holds the whole decision, with any luck in it. Replaying a round's moves
therefore restores it exactly, even after the word lists have changed.

Times are milliseconds since 1970, and players are Discord user ids.
"""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, ClassVar, Self

from engine.lexicon import Lexicon
from engine.reading import typed_or_commonest
from engine.spellings import Entry
from engine.trends import Gauge

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE

NEVER = 2**62  # a time later than any real one
MAX_SCORELESS_MOVES = 1000  # stored for one player in one round, so that nobody can fill the disk

NOBODY = 0  # the computer, or the clock
ERASED = -1  # stands in for a player who had their data deleted

MISS = "miss"  # the kind of move that records a wrong guess
POSTPONE = "postpone"  # and the kind that makes the start later

NO_GAUGE = Gauge()


class Ending(StrEnum):
    TIME_UP = auto()
    COMPLETED = auto()  # the board was cleared, or the duel was played out
    STOPPED = auto()  # also a resignation, or a declined challenge
    MOVED_ON = auto()  # left early, for a next round that had been earned
    REPLACED = auto()
    ABANDONED = auto()  # its board could not be shown, as when its channel is gone


@dataclass(frozen=True, slots=True)
class Act:
    """Who does something, and when. `source` is the id of their message or press, so that it counts once."""

    player: int
    at: int
    source: int = 0
    # The ids that the same person played this game under, before they erased their data. No move stores them.
    aliases: tuple[int, ...] = ()
    typed: str = ""  # what the player typed, if anything. It is read only for its accents, and isn't stored


@dataclass(frozen=True, slots=True)
class Move:
    """One stored event of a game. What `text` means depends on the `kind`."""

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
    finder: int = NOBODY  # who has the word already
    wait: int = 0  # how long until it would be allowed


@dataclass(frozen=True, slots=True)
class Result:
    """What a finished round adds to one player's record."""

    player: int
    points: int
    rank: int
    won: bool = False
    words: int = 0
    longest: str = ""
    gauge: Gauge = NO_GAUGE


@dataclass(frozen=True, slots=True)
class Run:
    """The score of a marathon so far, and the players who share it because they scored in it."""

    score: int
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """All that a finished round adds to the leaderboards."""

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
    """All that is fixed when a round is dealt, stored as JSON.

    A stored puzzle must open in every later version, so give a new field a default, and rename none.
    """

    practice: bool = False  # its points reach no leaderboard

    @property
    def is_contest(self) -> bool:
        """Whether its mode makes it a contest, so that starting it posts a card in place of a board."""
        return False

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
    """The rules of one game, and the state of one round of it."""

    name: ClassVar[str] = ""  # stored with its rounds and scores, and the name of its command
    puzzle_type: ClassVar[type[Puzzle]]
    # The kinds of move that the rules would let a player make without end. See MAX_SCORELESS_MOVES.
    scoreless_kinds: ClassVar[Collection[str]] = (MISS,)

    def __init__(self, puzzle: Puzzle, lexicon: Lexicon, starts_at: int) -> None:
        self.puzzle = puzzle
        self.lexicon = lexicon
        self.starts_at = starts_at
        self.moves: list[Move] = []
        self.source_ids: set[int] = set()  # the ids of the messages and presses that made moves
        self.ending: Ending | None = None
        self.ended_by = NOBODY
        self.ended_at = 0
        # A live round keeps its game locked, so that a move can't be made without being stored and shown.
        self.is_locked = False
        self._scoreless_moves: Counter[int] = Counter()
        self._played_spellings: dict[str, str] = {}  # by their tiles

    @classmethod
    def create(cls, puzzle: Any, lexicon: Lexicon, starts_at: int) -> Self:
        """A new game of a puzzle. A game whose modes have subclasses overrides this to pick one."""
        return cls(puzzle, lexicon, starts_at)

    @classmethod
    def restore(cls, puzzle: str, lexicon: Lexicon, starts_at: int, moves: Iterable[Move] = ()) -> Self:
        """A game from its stored puzzle and moves."""
        game = cls.create(cls.puzzle_type.load(puzzle), lexicon, starts_at)
        for move in moves:
            game.apply(move)
        return game

    @property
    @abstractmethod
    def deadline(self) -> int:
        """When the game ends if nobody acts again."""

    @property
    def wakes_at(self) -> int:
        """When `pass_time` is next due. Override both if time does more than end the game."""
        return self.deadline

    @property
    def wakes_to_close(self) -> bool:
        """Whether the next `pass_time` makes guesses too late. If so, it waits for any still on their way."""
        return True

    def pass_time(self) -> None:
        """Record what happens at `wakes_at`."""
        self.end(Act(NOBODY, self.deadline), Ending.TIME_UP)

    def is_idle(self, at: int) -> bool:
        """Whether play has stalled for so long that anyone may stop the round."""
        return False

    def own_reasons(self) -> Mapping[StrEnum, str]:
        """The refusals that only this game makes, each with a phrase that explains it."""
        return {}

    def reason_named(self, text: str) -> StrEnum:
        """The shared or own reason that a move has stored as text."""
        return Reason.__members__.get(text.upper()) or next(r for r in self.own_reasons() if r == text)

    @abstractmethod
    def outcome(self) -> Outcome:
        """What the leaderboards get. Until the game has ended, only its points mean anything."""

    @abstractmethod
    def _apply(self, move: Move) -> None:
        """Change the state for one of this game's own kinds of move. Raises ValueError for an unknown one."""

    def apply(self, move: Move) -> None:
        """Make a move, whether it is new or replayed."""
        self._append(move)
        if move.kind == "end":
            self.ending, self.ended_by, self.ended_at = Ending(move.text), move.player, move.at
        elif move.kind == POSTPONE:
            self.starts_at += int(move.text)
        else:
            self._apply(move)

    def _append(self, move: Move) -> None:
        if self.is_locked:
            raise RuntimeError("The game of a live round can be changed only inside Round.apply.")
        self.moves.append(move)
        if move.source:
            self.source_ids.add(move.source)
        if move.kind in self.scoreless_kinds:
            self._scoreless_moves[move.player] += 1

    def record(self, act: Act, kind: str, text: str = "") -> None:
        self.apply(Move(kind, text, act.player, act.at, act.source))

    def spelling(self, word: str) -> str:
        """How to show a word, in lower case: as it was played here, or else in its commonest spelling."""
        return self._played_spellings.get(word) or self._right_spellings(word)[0]

    def entries_of(self, word: str) -> list[Entry]:
        """What the server's list says of a word. Tiles such as cote may have been dealt as several words."""
        return []

    def _right_spellings(self, word: str) -> list[str]:
        return self.lexicon.spellings.of(word)

    def _record_word(self, act: Act, kind: str, word: str) -> None:
        """Record a word as the player spelt it if that is right, and otherwise in its commonest spelling."""
        self.record(act, kind, typed_or_commonest(self._right_spellings(word), act.typed))

    def _word_of(self, move: Move) -> str:
        """The tiles of a move that `_record_word` made. Its spelling is noted, to be shown from now on."""
        word = self.lexicon.alphabet.fold(move.text)
        if move.text in self._right_spellings(word):  # a move from an older release holds only the tiles
            self._played_spellings[word] = move.text
        return word

    def end(self, act: Act, ending: Ending) -> None:
        """End the game, unless it has ended already."""
        if self.ending is None:
            self.record(act, "end", ending.value)

    def closed_to(self, act: Act) -> Refused | None:
        """Why the game can't take this act, or None if it can.

        An act is judged by when the player made it, however late the bot hears of it.
        """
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
        self.record(Act(NOBODY, to), POSTPONE, str(to - self.starts_at))

    def stop(self, act: Act, ending: Ending = Ending.STOPPED) -> Refused | None:
        """End the game early. That is refused after the deadline, so that it can't take a win away."""
        if self.ending or act.at >= self.deadline:
            return Refused(Reason.OVER, act.player)
        self.end(act, ending)
        return None

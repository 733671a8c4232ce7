"""A race to find words in some letters: the rules that all such games share.

The first finder takes a word, and no word pays twice. A wrong guess costs nothing, but a burst of them
earns a rest. Once a round turns to practice, later points reach no leaderboard. A win needs two scorers
in a round that was neither spoiled nor cut short.

In `Mode.EVERYONE` each player has a sheet: a solo game of the same puzzle. Its moves are recorded in the
whole game, which hands them back to it and sums up the sheets.
"""

import random
from abc import abstractmethod
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, cast

from engine.game import (
    DAY,
    MINUTE,
    NEVER,
    NOBODY,
    SECOND,
    Act,
    Ending,
    Game,
    Move,
    Outcome,
    Reason,
    Refused,
    Result,
    ranked,
)
from engine.letters import can_make
from engine.lexicon import MIN_WORD_LENGTH, Lexicon
from engine.modes import NONSTOP_AFTER_FIRST_FIND, Mode
from engine.race_puzzle import RacePuzzle
from engine.reading import is_slip
from engine.rests import Rests

SHUFFLE_GAP = 5 * SECOND
IDLE = 3 * MINUTE
FEED_LENGTH = 3
# Chat, a slip of the thumb and being beaten to a word are no spam, so they never lead to a rest.
SLIPS = (Reason.TOO_SHORT, Reason.NO_SUCH_LETTER, Reason.LETTER_OVERUSED)
BLAMELESS = (*SLIPS, Reason.TAKEN)


@dataclass(frozen=True, slots=True)
class Scored:
    player: int
    word: str
    points: int
    bonus: bool
    counts: bool  # false once the round is practice


class Race(Game):
    puzzle: RacePuzzle
    scoreless_kinds = (*Game.scoreless_kinds, "shuffle")

    def __init__(self, puzzle: RacePuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.letters = puzzle.letters
        self.words = puzzle.words  # those in play now
        self.practice = puzzle.practice
        self.finds: dict[str, Scored] = {}
        self.scores: Counter[int] = Counter()
        self.feed: deque[Scored | Refused] = deque(maxlen=FEED_LENGTH)
        self.mode = Mode(puzzle.mode)
        self.rests = Rests()
        self.sheets: dict[int, Race] = {}
        self._whole: Race | None = None  # if this is a sheet
        self._first_find = NEVER
        self._last_find = starts_at
        self._next_shuffle = 0
        self._beaten_to: set[tuple[int, str]] = set()

    @abstractmethod
    def points_for(self, word: str) -> int: ...

    @abstractmethod
    def _shuffled(self, rng: random.Random) -> str: ...

    @property
    @abstractmethod
    def is_standard(self) -> bool: ...

    @property
    def deadline(self) -> int:
        if self.mode is Mode.NONSTOP:
            return min(NEVER, self._first_find + NONSTOP_AFTER_FIRST_FIND)
        if self.mode is Mode.RELAXED:
            return self._last_find + DAY
        return self.starts_at + self.puzzle.seconds * SECOND

    @property
    def is_nonstop(self) -> bool:
        return self.mode is Mode.NONSTOP

    @property
    def word_list(self) -> str:
        return self.puzzle.word_list

    @property
    def round_number(self) -> int:
        """Its place in a match or a marathon, counted from 1."""
        return 1

    @property
    def is_sheet(self) -> bool:
        return self._whole is not None

    @property
    def hides_finds(self) -> bool:
        """Whether what has been found is still each player's own secret."""
        return self.mode is Mode.EVERYONE and not self.ending

    def sheet_of(self, player: int) -> Self:
        """The game that a player's guesses and aids go to: their own sheet, if there are sheets."""
        if self.mode is not Mode.EVERYONE:
            return self
        if sheet := self.sheets.get(player):
            return cast(Self, sheet)
        sheet = type(self)(replace(self.puzzle, mode=Mode.RACE, solo=True), self.lexicon, self.starts_at)
        sheet._whole = self
        return sheet

    @property
    def all_finds(self) -> list[Scored]:
        """Every find. With sheets, a word may be in it many times, while `finds` has only its first."""
        return [find for part in self.sheets.values() or (self,) for find in part.finds.values()]

    @property
    def was_played_out(self) -> bool:
        return self.ending in (Ending.TIME_UP, Ending.COMPLETED, Ending.MOVED_ON)

    @property
    def missing(self) -> list[str]:
        return [word for word in self.words.board if word not in self.finds]

    @property
    def is_cleared(self) -> bool:
        return all(word in self.finds for word in self.words.board)

    @property
    def is_revealed(self) -> bool:
        """Whether the words that nobody has found may be shown."""
        return self.ending is not None

    @property
    def is_contested(self) -> bool:
        return self.was_played_out and not self.practice and len(self.scores) > 1

    def finds_by(self, player: int) -> list[Scored]:
        return [find for find in self.sheet_of(player).finds.values() if find.player == player]

    def is_idle(self, at: int) -> bool:
        return self.mode is not Mode.NONSTOP and at - self._last_find >= IDLE

    def closed_to(self, act: Act) -> Refused | None:
        return self._whole.closed_to(act) if self._whole else super().closed_to(act)

    def record(self, act: Act, kind: str, text: str = "") -> None:
        if not self._whole:
            super().record(act, kind, text)
        elif kind != "end":  # a cleared sheet waits for the others
            self._whole.sheets.setdefault(act.player, self)
            self._whole.record(act, kind, text)

    def guess(self, act: Act, word: str) -> Scored | Refused:
        """Play one word, already folded to lower case."""
        if (sheet := self.sheet_of(act.player)) is not self:
            return sheet.guess(act, word)
        if closed := self.closed_to(act):
            return closed
        if wait := self.rests.time_left(act.player, act.at):
            return Refused(Reason.RESTING, act.player, wait=wait)
        # Repeating a found word never rests a player, so it must not store a move each time.
        if (act.player, word) in self._beaten_to:
            return Refused(Reason.TAKEN, act.player, word, self.finds[word].player)
        if reason := self._fault_in(word):
            self.record(act, "miss", f"{reason} {word if self._may_repeat(word) else ''}")
        else:
            self.record(act, "find", word)
            self._end_if_cleared(act)
        return self.feed[-1]

    def shuffle(self, act: Act, rng: random.Random) -> Refused | None:
        if (sheet := self.sheet_of(act.player)) is not self:
            return sheet.shuffle(act, rng)
        if closed := self.closed_to(act):
            return closed
        if not self.puzzle.solo and act.at < self._next_shuffle:
            return Refused(Reason.TOO_SOON, act.player, wait=self._next_shuffle - act.at)
        self.record(act, "shuffle", self._shuffled(rng))
        return None

    def outcome(self) -> Outcome:
        counted: defaultdict[int, list[Scored]] = defaultdict(list)
        for find in self.all_finds:
            if find.counts:
                counted[find.player].append(find)
        results = []
        for rank, player, points in ranked({p: sum(f.points for f in own) for p, own in counted.items()}):
            words = [find.word for find in counted[player]]
            longest = max((word for word in words if not self.is_hidden(word)), key=len, default="")
            won = self.is_contested and rank == 1
            results.append(Result(player, points, rank, won, len(words), longest))
        is_comparable = self.is_standard and self.mode.has_clock and not self.puzzle.word_list
        # If only scorers were rated, a weak player would do better to score nothing.
        scoreless = tuple(sorted(self._triers() - counted.keys()))
        if self.was_played_out and not self.practice and results and len(results) + len(scoreless) > 1:
            return Outcome(tuple(results), True, is_comparable, scoreless=scoreless)
        return Outcome(tuple(results), False, is_comparable)

    def _triers(self) -> set[int]:
        """Those who missed with a word that the tiles can make. Any other miss may have been chat."""
        misses = (move for move in self.moves if move.kind == "miss")
        return {move.player for move in misses if move.text.partition(" ")[0] not in SLIPS}

    def is_hidden(self, word: str) -> bool:
        """Whether a word that scores must still never be shown."""
        return word in self.lexicon.blocked

    def _route(self, move: Move) -> None:
        if self.mode is not Mode.EVERYONE or move.kind == "carry":
            return self._apply(move)
        sheet = self.sheets[move.player] = self.sheet_of(move.player)
        sheet._apply(move)
        if move.kind == "find":
            self._count(sheet.finds[move.text], move.at)
        return None

    def _count(self, find: Scored, at: int) -> None:
        self.finds.setdefault(find.word, find)
        self.scores[find.player] += find.points
        self._first_find, self._last_find = min(self._first_find, at), max(self._last_find, at)

    def _end_if_cleared(self, act: Act) -> None:
        if self.is_cleared:
            self.end(act, Ending.COMPLETED)

    def _fault_in(self, word: str) -> StrEnum | None:
        if len(word) < MIN_WORD_LENGTH:
            return Reason.TOO_SHORT
        if not set(word) <= set(self.letters):
            return Reason.NO_SUCH_LETTER
        if not can_make(word, self.letters):
            return Reason.LETTER_OVERUSED
        if word in self.finds:
            return Reason.TAKEN
        if word not in self.words.board and word not in self.words.bonus:
            return self._why_not(word)
        return None

    def _why_not(self, word: str) -> StrEnum:
        """Why a word that the tiles can make is not in play."""
        return Reason.NOT_A_WORD

    def _may_repeat(self, word: str) -> bool:
        if not (can_make(word, self.letters) or is_slip(word, self.letters, self.lexicon.alphabet)):
            return False
        if any(denied in word for denied in self.puzzle.words.denied):
            return False
        return not (self.is_hidden(word) if word in self.finds else self.lexicon.hides_blocked(word))

    def _apply(self, move: Move) -> None:
        match move.kind:
            case "find":
                word = move.text
                bonus = word not in self.words.board
                find = Scored(move.player, word, self.points_for(word), bonus, not self.practice)
                self._count(find, move.at)
                self.feed.append(find)
            case "miss":
                self._apply_miss(move)
            case "shuffle":
                self.letters, self._next_shuffle = move.text, move.at + SHUFFLE_GAP
            case _:
                raise ValueError(f"{self.name} has no move {move.kind!r}")

    def _apply_miss(self, move: Move) -> None:
        name, _, word = move.text.partition(" ")
        reason, finder = self.reason_named(name), NOBODY
        if reason is Reason.TAKEN and word:
            finder = self.finds[word].player
            self._beaten_to.add((move.player, word))
        self.feed.append(Refused(reason, move.player, word, finder))
        if self.has_used_up_moves(move.player):
            self.feed.append(Refused(Reason.TOO_MANY_MOVES, move.player))
        if reason not in BLAMELESS:
            self.rests.note_wrong(move.player, move.at)

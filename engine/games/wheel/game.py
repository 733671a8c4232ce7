"""Wordwheel: find a nine-letter word, and every shorter word that uses the centre letter.

`letters` is the centre followed by the rim, clockwise from the top. A word scores its length less
two; the nine-letter word scores 20, less 2 for each hint. The puzzle holds the words of every centre,
because a rescramble moves it and makes the rest of the round practice.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.game import NOBODY, SECOND, Act, Move, Reason, Refused
from engine.games.wheel.puzzles import SIZE, WheelOptions, WheelPuzzle, arranged
from engine.lexicon import MIN_WORD_LENGTH, Lexicon, Words
from engine.messages import tr, translatable
from engine.race import grades
from engine.race.everyone import Everyone
from engine.race.hints import HintedRace
from engine.race.modes import PARTS

NINE_POINTS, HINT_COST = 20, 2


class WheelReason(StrEnum):
    NO_CENTRE = auto()
    NINE_ONLY = auto()
    NO_OTHER_CENTRE = auto()


@dataclass(frozen=True, slots=True)
class Tally:
    """How many board words remain with one first letter, or of one length."""

    label: str
    left: int
    total: int


class Wheel(HintedRace):
    name, puzzle_type = "wheel", WheelPuzzle
    puzzle: WheelPuzzle
    scoreless_kinds = (*HintedRace.scoreless_kinds, "shading", "rescramble")
    hint_gap = 30 * SECOND

    def __init__(self, puzzle: WheelPuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.shading = puzzle.shading
        self.rescrambled_by = NOBODY
        self._arrange(puzzle.letters)

    @classmethod
    def create(cls, puzzle: WheelPuzzle, lexicon: Lexicon, starts_at: int) -> "Wheel":
        return (EveryoneWheel if PARTS[puzzle.mode].has_sheets else Wheel)(puzzle, lexicon, starts_at)

    @property
    def centre(self) -> str:
        return self.letters[0]

    @property
    def is_standard(self) -> bool:
        return not self.puzzle.nine_only and self.puzzle.seconds == WheelOptions().minutes * 60

    @property
    def is_cleared(self) -> bool:
        return bool(self.finds) if self.puzzle.nine_only else super().is_cleared

    @property
    def hint_row(self) -> str:
        """The nine-letter word as far as hints have shown it, with `_` for each letter that they haven't."""
        word = self.puzzle.word
        if word in self.finds:
            return word
        hinted = {int(hint.text) for hint in self.hints}
        return "".join(letter if place in hinted else "_" for place, letter in enumerate(word))

    @property
    def targets(self) -> tuple[int, ...]:
        """How many words are Good, Very good and Excellent."""
        return tuple(grades.targets(len(self.words.board)).values())

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {
            **super().own_reasons(),
            WheelReason.NO_CENTRE: tr("needs the centre letter, {letter}", letter=self.centre.upper()),
            WheelReason.NINE_ONLY: tr("this round is for the nine-letter word only"),
            WheelReason.NO_OTHER_CENTRE: tr("there is no other letter for the centre"),
        }

    def asked_for(self, word: str) -> str | None:
        return self.puzzle.word if self.puzzle.nine_only else super().asked_for(word)

    def points_for(self, word: str) -> int:
        return NINE_POINTS - HINT_COST * len(self.hints) if len(word) == SIZE else len(word) - 2

    def tallies(self) -> tuple[tuple[Tally, ...], tuple[Tally, ...]]:
        """The counts of words left, by first letter and by length, which the Shading aid shows when on."""
        if not self.shading or self.puzzle.nine_only:
            return (), ()

        def tally(label: str, words: list[str]) -> Tally:
            return Tally(label, sum(word not in self.finds for word in words), len(words))

        board = self.words.board
        sizes = range(MIN_WORD_LENGTH, SIZE + 1)
        return (
            tuple(
                tally(first, [w for w in board if w[0] == first])
                for first in sorted(set(self.letters), key=self.lexicon.alphabet.sort_key)
            ),
            tuple(tally(str(size), [w for w in board if len(w) == size]) for size in sizes),
        )

    def board_finds(self, player: int | None = None) -> int:
        """How many of this centre's board words one player, or anyone, has found. Grades count only these."""
        found = self.finds if player is None else {find.word for find in self.finds_by(player)}
        return sum(word in found for word in self.words.board)

    def rescramble(self, act: Act, rng: random.Random) -> Refused | None:
        if closed := self.closed_to(act):
            return closed
        others = sorted(set(self.letters) - {self.centre})
        if not others:
            return Refused(WheelReason.NO_OTHER_CENTRE, act.player)
        letters = arranged(self.puzzle.word, rng.choice(others), self.puzzle.words, self.lexicon, rng)
        self.record(act, "rescramble", letters)
        self._end_if_cleared(act)
        return None

    def toggle_shading(self, act: Act) -> Refused | None:
        if closed := self.closed_to(act):
            return closed
        if self.puzzle.nine_only:
            return Refused(WheelReason.NINE_ONLY, act.player)
        self.record(act, "shading")
        return None

    def _possible_hints(self) -> list[str]:
        """The positions in the nine-letter word that no hint has shown yet."""
        return [str(place) for place, box in enumerate(self.hint_row) if box == "_"]

    def _shuffled(self, rng: random.Random) -> str:
        return arranged(self.puzzle.word, self.centre, self.puzzle.words, self.lexicon, rng, self.letters)

    def _why_not(self, word: str) -> StrEnum:
        if self.puzzle.nine_only and len(word) < SIZE:
            return WheelReason.NINE_ONLY
        return Reason.NOT_A_WORD if self.centre in word else WheelReason.NO_CENTRE

    def _arrange(self, letters: str) -> None:
        self.letters = letters
        self.words = words = self.puzzle.words.containing(self.centre)
        if self.puzzle.nine_only:
            own = self.puzzle.word
            anagrams = tuple(w for w in words.board + words.bonus if len(w) == SIZE and w != own)
            self.words = Words((own,), anagrams)

    def _apply(self, move: Move) -> None:
        match move.kind:
            case "rescramble":
                self._arrange(move.text)
                self.rescrambled_by = move.player
                self.why_practice = self.why_practice or translatable(
                    "Practice, because the centre was changed."
                )
            case "shading":
                self.shading = not self.shading
            case _:
                super()._apply(move)


class EveryoneWheel(Everyone[Wheel], Wheel):
    sheet_type = Wheel

    def rescramble(self, act: Act, rng: random.Random) -> Refused:
        return self.refuse(act)

    def toggle_shading(self, act: Act) -> Refused | None:
        return self.on_sheet(act, lambda sheet: sheet.toggle_shading(act))

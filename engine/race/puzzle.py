"""What the puzzle of every race holds, and the steps that dealing any of them takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from engine.deal import Deal
from engine.errors import InputError
from engine.game import Puzzle
from engine.lexicon import Words
from engine.messages import tr
from engine.race.modes import PARTS, Mode
from engine.race.series import Match, Series

MAX_ROUNDS = 10
MATCH_LENGTHS = range(1, MAX_ROUNDS + 1)
MAX_DRAWS = 3 * MAX_ROUNDS  # for one match, since a draw that repeats an earlier one is thrown away


@dataclass(frozen=True, kw_only=True)
class RacePuzzle(Puzzle):
    letters: str  # in the order first shown
    words: Words
    seconds: int
    solo: bool = False  # nobody else is playing, so the aids need no pacing
    word_list: str = ""  # the name of the server's list that it was drawn from, if any
    mode: str = Mode.RACE

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {"words": Words.unpacked(fields["words"])}

    @property
    def is_contest(self) -> bool:
        return PARTS[self.mode].is_contest

    def series(self) -> Series:
        return Series()

    def following(self) -> Self:
        """The next puzzle of a match. Only a puzzle whose series can be a match needs this."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class MatchPuzzle(RacePuzzle):
    """A puzzle that can carry whole later ones, so that a game with no `rounds` option can be a match."""

    round_number: int = 1
    later_puzzles: Sequence[str] = ()  # each as it is stored

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return super().unpack(fields) | {"later_puzzles": tuple(fields.get("later_puzzles", ()))}

    def as_match(self, rounds: int, draw: Callable[[], Any]) -> Self:
        """This puzzle as the first of a match, with different ones to follow. `draw` makes each of them."""
        puzzles = {self.words.board: self}
        for _ in range(MAX_DRAWS):
            if len(puzzles) < rounds:
                drawn = draw()
                puzzles.setdefault(drawn.words.board, drawn)
        return replace(self, later_puzzles=tuple(puzzle.dump() for puzzle in list(puzzles.values())[1:]))

    def series(self) -> Series:
        rounds = self.round_number + len(self.later_puzzles)
        return Match(self.round_number, rounds=rounds) if rounds > 1 else Series()

    def following(self) -> Self:
        first, *rest = self.later_puzzles
        return replace(self.load(first), round_number=self.round_number + 1, later_puzzles=tuple(rest))


P = TypeVar("P", bound=RacePuzzle)


def mode_for(deal: Deal, mode: str, *, is_chosen_puzzle: bool = False) -> str:
    """The mode that a puzzle is played in, if the options ask for `mode`."""
    parts = PARTS[mode]
    if deal.is_nonstop:
        return Mode.NONSTOP
    if deal.is_solo and (parts.has_sheets or parts.is_contest):
        return Mode.RACE  # for one player that is the same game, and it lets them type their words
    if parts.is_contest and is_chosen_puzzle:
        if "mode" in deal.chosen:
            raise InputError(tr("A challenge deals its own puzzle. Choose a puzzle or that mode, not both."))
        return Mode.RACE
    return mode


def as_dealt(puzzle: P, deal: Deal, mode: str = Mode.RACE) -> P:
    """A new puzzle, marked with how and where it is played."""
    mode = mode_for(deal, mode, is_chosen_puzzle=puzzle.practice)
    return replace(puzzle, mode=mode, solo=deal.is_solo or PARTS[mode].is_contest, word_list=deal.word_list)

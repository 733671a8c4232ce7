"""What the puzzle of every race holds, and the steps that dealing any of them takes."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from engine.deal import Deal
from engine.game import Puzzle
from engine.lexicon import Words
from engine.race.modes import PARTS, Mode


@dataclass(frozen=True, kw_only=True)
class RacePuzzle(Puzzle):
    letters: str  # in the order first shown
    words: Words
    seconds: int
    practice: bool = False  # its points reach no leaderboard
    solo: bool = False  # nobody else is playing, so the aids need no pacing
    word_list: str = ""  # the name of the server's list that it was drawn from, if any
    mode: str = Mode.RACE

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {"words": Words.unpacked(fields["words"])}


P = TypeVar("P", bound=RacePuzzle)


def as_dealt(puzzle: P, deal: Deal, mode: str = Mode.RACE) -> P:
    """A new puzzle, marked with how and where it is played."""
    if deal.is_nonstop:
        mode = Mode.NONSTOP
    elif deal.is_solo and PARTS[mode].has_sheets:
        mode = Mode.RACE  # for one player that is the same game, and it lets them type their words
    return replace(puzzle, mode=mode, solo=deal.is_solo, word_list=deal.word_list)


def scramble(letters: str, rng: random.Random, is_fit: Callable[[str], bool]) -> str:
    """A random order that passes `is_fit`, or the last one tried if the letters hardly allow one."""
    for _ in range(200):
        order = "".join(rng.sample(letters, len(letters)))
        if is_fit(order):
            break
    return order

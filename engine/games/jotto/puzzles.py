"""Jotto's options, and the puzzle that holds a duel's mode and settings."""

from dataclasses import dataclass
from typing import Literal

from engine.game import Puzzle
from engine.games.jotto.clues import DEFAULT_SIZE, SIZES
from engine.games.jotto.levels import Level
from engine.messages import translatable
from engine.options import YES_OR_NO, Options, option


@dataclass(frozen=True)
class JottoOptions(Options):
    level: str = option(
        "normal", [level.value for level in Level], translatable("How well the computer plays")
    )
    autoscore: bool = option(False, YES_OR_NO, translatable("Score the computer's guesses for me"))
    size: int = option(DEFAULT_SIZE, range(SIZES[0], SIZES[-1] + 1), translatable("Letters in each word"))


@dataclass(frozen=True, kw_only=True)
class DuelPuzzle(Puzzle):
    mode: Literal["computer", "friend", "hunt"]
    secret: str = ""  # the computer's secret; empty in a duel between friends
    level: str = Level.NORMAL
    autoscore: bool = False
    size: int = DEFAULT_SIZE

"""What a game offers for paper."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cogs.paper.words import PaperList
from cogs.paper.worksheet import Section
from engine.lexicon import Lexicon


@dataclass(frozen=True, kw_only=True)
class NumberedPuzzles:
    """A game's own puzzles, which `twistbot print` takes by their numbers."""

    flag: str  # without its dashes
    help: str
    # Makes them in the lexicon's language. For a number that it lacks, raises InputError in the caller's.
    section: Callable[[Sequence[int], Lexicon], Section]


@dataclass(frozen=True, kw_only=True)
class Printable:
    """A game's part of a worksheet. It is sent to the worker process, so it can't hold a lambda."""

    position: int  # the section with the lowest comes first
    section: Callable[[PaperList, random.Random], Section]  # it has no puzzles if no word suits the game
    numbered: NumberedPuzzles | None = None

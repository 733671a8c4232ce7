"""What Jotto's answers prove.

A secret and a guess have the same number of letters, the game's size, and neither repeats one. The answer
to a guess is the number of letters that the two share, in any position. Only the exact word wins, so an
anagram is a clue with a full count.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from math import comb
from string import ascii_lowercase

SIZES = (4, 5)
DEFAULT_SIZE = 4


@dataclass(frozen=True, slots=True)
class Clue:
    """A guess that was not the secret, and its true count."""

    guess: str
    count: int


class Label(Enum):
    UNTRIED = auto()  # undecided, and in no guess yet
    OUT = auto()
    POSSIBLE = auto()  # undecided, though it has been guessed
    CONFIRMED = auto()


def shared(a: str, b: str) -> int:
    """How many letters two words have in common."""
    return len(set(a).intersection(b))


def fitting(words: Sequence[str], clues: Sequence[Clue]) -> list[str]:
    """The words that could still be the secret, in their given order."""
    left = list(words)
    for clue in clues:
        in_guess = frozenset(clue.guess).intersection
        left = [word for word in left if len(in_guess(word)) == clue.count and word != clue.guess]
    return left


def label_letters(
    clues: Sequence[Clue], size: int = DEFAULT_SIZE, alphabet: str = ascii_lowercase
) -> dict[str, Label]:
    """All that the clues prove about each letter of the secret's alphabet, without a dictionary.

    Every choice of `size` letters is tried against the clues. A letter is out if no choice that fits
    has it, and confirmed if they all do. Clues that contradict each other raise ValueError.
    """
    choices_with = _choices_with_each_letter(size, alphabet)
    fits = (1 << comb(len(alphabet), size)) - 1
    for clue in clues:
        # by_count[n] holds the choices that have exactly n of the guess's letters so far.
        by_count = [fits]
        for letter in set(clue.guess):
            has = choices_with.get(letter, 0)
            by_count = [
                (same & ~has) | (one_fewer & has)
                for same, one_fewer in zip([*by_count, 0], [0, *by_count], strict=True)
            ]
        fits = by_count[clue.count]
    if not fits:
        raise ValueError(f"no {size} letters fit these clues")

    tried = {letter for clue in clues for letter in clue.guess}

    def label(letter: str) -> Label:
        having = fits & choices_with[letter]
        if not having:
            return Label.OUT
        if having == fits:
            return Label.CONFIRMED
        return Label.POSSIBLE if letter in tried else Label.UNTRIED

    return {letter: label(letter) for letter in alphabet}


@cache
def _choices_with_each_letter(size: int, alphabet: str) -> dict[str, int]:
    """For each letter, a bit set of the choices of `size` letters that include it.

    Every possible choice has one bit, so a single `&` tests them all.
    """
    # Add one letter at a time, as in Pascal's triangle, which is far quicker than listing the choices.
    # Choices without the new letter keep their bits, and choices with it take the bits that follow.
    by_size = [dict.fromkeys(alphabet, 0) for _ in range(size + 1)]
    for earlier, newest in enumerate(alphabet):
        for chosen in range(size, 0, -1):
            leaving, taking = comb(earlier, chosen), comb(earlier, chosen - 1)
            for letter, bits in (by_size[chosen - 1] | {newest: (1 << taking) - 1}).items():
                by_size[chosen][letter] |= bits << leaving
    return by_size[size]

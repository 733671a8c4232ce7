"""Alphabets, the folding of typed text into a language's letters, and helpers for anagrams."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from engine.errors import InputError
from engine.messages import tr

# Letters that Unicode does not decompose, and the plain ones that stand for them.
_USUAL_FOLDING = {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l", "ı": "i"}


@dataclass(frozen=True)
class Alphabet:
    """The letters on a language's tiles, and how what people type is reduced to them."""

    letters: str = ascii_lowercase  # composed and in lower case, in the order of a dictionary
    folding: tuple[tuple[str, str], ...] = ()  # pairs of another character and the letters that replace it

    def packed(self) -> list[object]:
        return [self.letters, self.folding]

    @classmethod
    def unpacked(cls, parts: Sequence[Any]) -> "Alphabet":
        letters, folding = parts
        return cls(letters, tuple(map(tuple, folding)))

    def fold(self, text: str) -> str:
        """Reduce text to lower case, without invisible characters or accents.

        An accented letter that is in the alphabet is kept. 'Camión' becomes 'camion'. 'AÑO' becomes 'año' if
        ñ is a letter, and otherwise 'ano'.
        """
        if text.isascii():
            return text.lower()
        parts = _without("Cf", unicodedata.normalize("NFKD", text).casefold())
        for decomposed, spelling in self._spellings.items():
            parts = parts.replace(decomposed, spelling)
        return _without("Mn", parts)

    def is_plain(self, word: str) -> bool:
        """Whether a folded word is made of this alphabet's letters alone."""
        return bool(word) and not word.strip(self.letters)

    def read_letters(self, text: str, sizes: Sequence[int], subject: str) -> str:
        """Letters as a person types them, in any case and perhaps spaced out.

        Raises InputError for other characters or a wrong number. Its message opens with `subject`.
        """
        letters = "".join(self.fold(text).split())
        if letters and not self.is_plain(letters):
            raise InputError(self._only_letters_message(subject))
        if len(letters) not in sizes:
            raise InputError(_wrong_size_message(subject, sizes, len(letters)))
        return letters

    def sort_key(self, word: str) -> str:
        """A key that puts folded words in the order of a dictionary, where ñ may come straight after n."""
        return word.translate(self._ranks) if self._ranks else word

    def board_order(self, word: str) -> tuple[int, str]:
        """A key that puts short words first, and those of one length in the order of a dictionary."""
        return len(word), self.sort_key(word)

    @cached_property
    def _extra_letters(self) -> list[str]:
        return [letter for letter in self.letters if not letter.isascii()]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        spellings = _USUAL_FOLDING | dict(self.folding) | {letter: letter for letter in self._extra_letters}
        return {unicodedata.normalize("NFKD", char): spelling for char, spelling in spellings.items()}

    @cached_property
    def _ranks(self) -> dict[int, str]:
        """A `str.translate` table that makes words sort in this alphabet's order.

        Empty if they do already.
        """
        pairs = zip(self.letters, sorted(self.letters), strict=True)
        return {ord(letter): rank for letter, rank in pairs if letter != rank}

    def _only_letters_message(self, subject: str) -> str:
        if self._extra_letters:
            return tr(
                "{subject} can only have the letters a to z and {others}: no digits, signs or other scripts.",
                subject=subject,
                others=", ".join(self._extra_letters),
            )
        return tr(
            "{subject} can only have the letters a to z: no digits, signs or other scripts.", subject=subject
        )


A_TO_Z = Alphabet()


def _without(category: str, text: str) -> str:
    for char in set(text):
        if not char.isascii() and unicodedata.category(char) == category:
            text = text.replace(char, "")
    return text


def _wrong_size_message(subject: str, sizes: Sequence[int], given: int) -> str:
    if len(sizes) > 1:
        return tr(
            "{subject} needs {fewest} to {most} letters, and that is {given}.",
            subject=subject,
            fewest=sizes[0],
            most=sizes[-1],
            given=given,
        )
    return tr(
        "{subject} needs {size} letters, and that is {given}.", subject=subject, size=sizes[0], given=given
    )


def signature(letters: str) -> str:
    """The letters in sorted order. Words are anagrams if they have the same signature."""
    return "".join(sorted(letters))


def can_make(word: str, letters: str) -> bool:
    """Whether the tiles spell the word, each used at most once."""
    return len(word) <= len(letters) and all(word.count(char) <= letters.count(char) for char in word)


def selections(letters: str) -> list[str]:
    """The signature of every distinct subset of the tiles, including the empty one."""
    chosen, newest, previous = [""], [""], ""
    for char in sorted(letters):
        # Add a repeated letter only to the subsets that took its previous copy, to avoid duplicates.
        newest = [start + char for start in (newest if char == previous else chosen)]
        chosen += newest
        previous = char
    return chosen


def letters_out(word: str, letters: str) -> int:
    """How many letters must be added, dropped or changed to make a word an arrangement of the letters."""
    given, wanted = Counter(word), Counter(letters)
    return max((given - wanted).total(), (wanted - given).total())

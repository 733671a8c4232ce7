"""Small facts about letters that every game needs."""

import unicodedata
from collections.abc import Sequence

from engine.errors import InputError

# Letters that Unicode does not decompose, though English spells them with plain ones.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l", "ı": "i"})


def fold(text: str) -> str:
    """Lower case, without accents or invisible characters: 'Café' becomes 'cafe'."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))


def is_plain(word: str) -> bool:
    """Whether a folded word is made of a-z alone."""
    return word.isascii() and word.isalpha()


def read_letters(text: str, sizes: Sequence[int], subject: str) -> str:
    """Letters as a person types them, in any case and perhaps spaced out."""
    letters = "".join(fold(text).split())
    if letters and not is_plain(letters):
        raise InputError(f"{subject} can only have the letters a to z: no digits, signs or other scripts.")
    if len(letters) not in sizes:
        wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        raise InputError(f"{subject} needs {wanted} letters, and that is {len(letters)}.")
    return letters


def signature(letters: str) -> str:
    """What anagrams have in common."""
    return "".join(sorted(letters))


def can_make(word: str, letters: str) -> bool:
    """Whether the tiles spell the word, each used at most once."""
    return len(word) <= len(letters) and all(word.count(char) <= letters.count(char) for char in word)


def selections(letters: str) -> list[str]:
    """The signature of every distinct choice of tiles."""
    chosen, newest, previous = [""], [""], ""
    for char in sorted(letters):
        # A repeated letter extends only the choices that took its twin, or they would come out twice.
        newest = [start + char for start in (newest if char == previous else chosen)]
        chosen += newest
        previous = char
    return chosen


def board_order(word: str) -> tuple[int, str]:
    return len(word), word

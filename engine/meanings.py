"""Keeps a meaning from giving its answer away."""

import re
from itertools import pairwise

from engine.letters import Alphabet
from engine.lexicon import MIN_WORD_LENGTH

_WORD = re.compile(r"([^\W\d_]+)")
_MAX_ENDING_LENGTH = 3


def without_answer(meaning: str, answer: str, alphabet: Alphabet, blank: str = "___") -> str:
    """The meaning, with a blank wherever the answer's tiles can be read. Empty if no word would be left.

    A translation that merely looks like its word stays, such as "family" for familia.
    """
    parts = _WORD.split(meaning)
    words = {place: alphabet.fold(parts[place]) for place in range(1, len(parts), 2)}
    hidden = {place for place, word in words.items() if _shows(word, answer)}
    for first, second in pairwise(words):
        if words[first] + words[second] == answer:  # such as "week-end"
            hidden |= {first, second}
    if hidden and hidden == set(words):
        return ""
    return "".join(blank if place in hidden else part for place, part in enumerate(parts))


def _shows(word: str, answer: str) -> bool:
    if len(answer) > MIN_WORD_LENGTH:
        return answer in word or answer == f"{word}s"
    # The shortest words occur by chance in many others, as "art" does in "party".
    return word.startswith(answer) and len(word) <= len(answer) + _MAX_ENDING_LENGTH

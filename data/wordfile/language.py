"""Guesses the language of a list from its first words.

Each language's files are searched as they are, so that a guess doesn't keep every lexicon in memory.
"""

from collections.abc import Sequence

from data.files import read_bytes
from data.languages import language_file, languages, load_alphabet
from data.wordfile import terms
from data.wordfile.cells import cleaned
from engine.spellings import Entry

WORDS_SAMPLED = 40
# What each sign of a language counts for. Languages share many rare words, and fewer common ones.
_KNOWN_WORD, _COMMON_WORD, _OWN_ARTICLE, _OWN_LETTER = 2, 3, 2, 2
_LEAD_NEEDED = 1.2  # over the expected language, as a ratio


def guess_language(sample: Sequence[Entry], expected: str) -> str:
    """The language that most of the words belong to. In any doubt, it is the `expected` one."""
    # Another language needs at least half of the words, or one chance likeness would decide a list of names.
    to_beat = max(_LEAD_NEEDED * _evidence(sample, expected), _KNOWN_WORD * len(sample) / 2 - 1)
    evidence = {code: _evidence(sample, code) for code in languages() if code != expected}
    return max(
        (code for code in evidence if evidence[code] > to_beat), key=evidence.__getitem__, default=expected
    )


def _evidence(sample: Sequence[Entry], language: str) -> int:
    alphabet = load_alphabet(language)
    accepted, board, spellings = (
        read_bytes(language_file(language, f"{name}.txt")) for name in ("accepted", "board", "spellings")
    )
    total = 0
    for entry in sample:
        spelling = entry.spelling.lower()
        word = alphabet.fold(spelling)
        total += _OWN_LETTER * (not word.isascii() and alphabet.is_plain(word))
        total += _OWN_ARTICLE * (cleaned(entry.article) in terms.of("articles", language))
        if spelling == word or any(f" {spelling}{end}".encode() in spellings for end in " \n"):
            line = f"\n{word}\n".encode()
            total += _COMMON_WORD if line in board else _KNOWN_WORD * (line in accepted)
    return total

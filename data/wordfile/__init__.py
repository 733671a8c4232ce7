"""Reads a word list as people save it: text, CSV or TSV, tidy or not.

`decoding` turns bytes into text, `rows` cuts the text into cells, `layout` says which cells are meant
as words, and this module judges each of those. What is left out is reported, apart from a table's
heading "word" and its other columns. A file that can't be read safely raises InputError.
"""

import re
from collections.abc import Collection, Set
from dataclasses import dataclass

from data.wordfile.decoding import decode
from data.wordfile.layout import find_entries
from data.wordfile.limits import MAX_BYTES, check_count, check_size
from data.wordfile.rows import bare, read_rows
from engine.errors import InputError
from engine.letters import fold, is_plain
from engine.lexicon import LONGEST, MAX_WORDS, SHORTEST

__all__ = ["MAX_BYTES", "MAX_WORDS", "Skipped", "WordFile", "check_size", "read_word_file"]

_LONGEST_EXCERPT = 40


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    text: str  # short and printable; empty if it would repeat a blocked word
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}: " + (f"{self.text} ({self.reason})" if self.text else self.reason)


@dataclass(frozen=True, slots=True)
class WordFile:
    words: tuple[str, ...]  # sorted, and never empty
    skipped: tuple[Skipped, ...]  # in the file's order


def read_word_file(content: bytes, blocked: Collection[str]) -> WordFile:
    check_size(len(content))
    entries = find_entries(read_rows(decode(content)))
    check_count(sum(not entry.left_out for entry in entries))
    blocked = frozenset(blocked)
    words: set[str] = set()
    skipped = []
    for line, text, left_out in entries:
        word = bare(text)
        if reason := left_out or _fault(word, blocked, words):
            skipped.append(Skipped(line, "" if word in blocked else _excerpt(text, blocked), reason))
        else:
            words.add(word)
    if not words:
        example = f" Skipped {skipped[-1]}." if skipped else ""
        raise InputError(
            f"The file has no words to take. Put one word of {SHORTEST} to {LONGEST} letters on each line."
            + example
        )
    return WordFile(tuple(sorted(words)), tuple(skipped))


def _fault(word: str, blocked: Set[str], taken: Set[str]) -> str | None:
    if word in blocked:
        return "a blocked word"
    if " " in word:
        return "more than one word"
    if not is_plain(word):
        return "not just the letters a to z"
    if len(word) < SHORTEST:
        return f"shorter than {SHORTEST} letters"
    if len(word) > LONGEST:
        return f"longer than {LONGEST} letters"
    return "a repeat" if word in taken else None


def _excerpt(text: str, blocked: Set[str]) -> str:
    """Enough of the text to find it in the file, unless a blocked word can be read in it."""
    text = " ".join(text.split())
    excerpt = "".join(filter(str.isprintable, text[:_LONGEST_EXCERPT]))
    parts = re.findall("[a-z]+", fold(excerpt))
    letters = "".join(parts)
    # The shortest blocked words count only when whole: they are inside too many harmless ones.
    inside = (
        letters[start : start + size]
        for size in range(SHORTEST + 1, LONGEST + 1)
        for start in range(len(letters) - size + 1)
    )
    if not (blocked.isdisjoint([*parts, letters]) and blocked.isdisjoint(inside)):
        return ""
    return excerpt + "…" * (len(text) > _LONGEST_EXCERPT)

"""Reads a file of words in any common format and layout. Every word is either taken or reported as skipped.

1. `formats` turns any kind of file into tables of cells.
2. `layout` decides which cells are meant as words. It uses `headings` to find title and header rows, and
   `columns` to find the columns of words.
3. `spelling` checks each of those, and `reader` collects the words taken and a report of what was skipped.

Reading can take seconds, so the bot reads all but the smallest files in a worker process.
"""

from collections.abc import Collection

from data.lists import load_lexicon
from data.wordfile.formats import max_unpacked_size, read_tables
from data.wordfile.limits import MAX_BYTES, MAX_LISTED_WORD_LENGTH, check_size
from data.wordfile.reader import read_words
from data.wordfile.results import ALL_COLUMNS, AmbiguousColumns, Column, Skipped, WordFile
from data.wordfile.spelling import Spelling
from engine.lexicon import MAX_WORDS, Lexicon

__all__ = [
    "ALL_COLUMNS",
    "MAX_BYTES",
    "MAX_LISTED_WORD_LENGTH",
    "MAX_WORDS",
    "AmbiguousColumns",
    "Column",
    "Skipped",
    "WordFile",
    "check_size",
    "max_unpacked_size",
    "pasted_file",
    "read_pasted_words",
    "read_word_file",
]


def read_word_file(
    content: bytes,
    blocked: Collection[str],
    *,
    column: str | None = None,
    lexicon: Lexicon | None = None,
) -> WordFile:
    """Read a file's words, and report what was skipped. Words in `blocked` are skipped.

    Raises InputError if the file can't be used, and AmbiguousColumns if the caller must choose a `column`:
    a heading, a number from 1, a spreadsheet's column letter, or ALL_COLUMNS.

    The `lexicon`, English unless given, supplies the alphabet, and helps to tell a column of words from a
    column of their translations. A word need not be in it to be taken.
    """
    check_size(len(content))
    spelling = Spelling(load_lexicon() if lexicon is None else lexicon, blocked)
    return read_words(read_tables(content), spelling, column)


def read_pasted_words(
    text: str,
    blocked: Collection[str],
    *,
    column: str | None = None,
    lexicon: Lexicon | None = None,
) -> WordFile:
    """As `read_word_file`, for text that was typed or pasted."""
    return read_word_file(pasted_file(text), blocked, column=column, lexicon=lexicon)


def pasted_file(text: str) -> bytes:
    """Encode pasted text as a file, with a byte-order mark so that its encoding need not be guessed."""
    return text.encode("utf-8-sig", "replace")

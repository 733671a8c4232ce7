"""Reads a word list as people save it, so that every word in it is either taken or reported.

1. `formats` turns any kind of file into tables of cells.
2. `layout` says which cells are meant as words, with `headings` for the rows and `columns` for the columns.
3. `spelling` judges each of those, and `reader` keeps the account.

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
    """The words of a file, and what was left out. Raises InputError, or AmbiguousColumns to ask for `column`.

    `column` is a heading, a number from 1, a sheet's letter, or ALL_COLUMNS. The `lexicon`, English unless
    given, supplies the alphabet and tells words from their translations. A word need not be in it.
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
    """Text as a file whose encoding needs no guess."""
    return text.encode("utf-8-sig", "replace")

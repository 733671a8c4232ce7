"""Reads a file of words in any common format and layout. Every word is either taken or reported as skipped.

1. `formats` turns any kind of file into tables of cells.
2. `layout` decides which cells are meant as words. It uses `headings` to find title and header rows, and
   `columns` to find the columns of words.
3. `reader` settles the columns and, with `language`, the language. `details` finds each word's meaning.
4. `collector` has `checker` check each word, and gathers those taken and a report of what was skipped.

Reading can take seconds, so the bot reads all but the smallest files in a worker process.
"""

from collections.abc import Collection

from data.lists import load_lexicon
from data.wordfile.checker import Checker
from data.wordfile.formats import max_unpacked_size, read_tables
from data.wordfile.limits import MAX_BYTES, MAX_LISTED_WORD_LENGTH, check_size
from data.wordfile.reader import read_words
from data.wordfile.results import ALL_COLUMNS, AmbiguousColumns, Column, Skipped, WordFile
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
    "read_word_file",
]


def read_word_file(
    content: bytes,
    blocked: Collection[str],
    *,
    column: str | None = None,
    lexicon: Lexicon | None = None,
    guess_language: bool = False,
) -> WordFile:
    """Read a file's words, and report what was skipped. Words in `blocked` are skipped.

    Raises InputError if the file can't be used, and AmbiguousColumns if the caller must choose a `column`:
    a heading, a number from 1, a spreadsheet's column letter, or ALL_COLUMNS.

    The `lexicon`, English unless given, supplies the alphabet, and helps to tell a column of words from a
    column of their translations. A word need not be in it to be taken. With `guess_language`, the words are
    read in another language if they seem to be in one.
    """
    check_size(len(content))
    checker = Checker(load_lexicon() if lexicon is None else lexicon, blocked)
    return read_words(read_tables(content), checker, column, guess=guess_language)


def pasted_file(text: str) -> bytes:
    """Encode pasted text as a file, with a byte-order mark so that its encoding need not be guessed."""
    return text.encode("utf-8-sig", "replace")

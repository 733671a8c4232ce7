"""Classifies and cleans the text of one cell, which may be a word, a phrase, a sentence or a whole list."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from data.wordfile import terms
from data.wordfile.checker import fold
from data.wordfile.limits import MAX_ROWS, SCAN_LENGTH
from engine.letters import A_TO_Z, Alphabet
from engine.spellings import Entry

_MAX_WORD_CELL_LENGTH = 80  # a longer cell isn't one word, even with a number, quotes and padding
_MAX_TERM_WORDS = 6
_MARKER = re.compile(
    r"""(?: [(#]?\d{1,9}(?:\.\d{1,9}){0,5} (?:\s?[.):\-–]+|\s)   # 1.  2)  (3)  4 -
          | \(?(?:[a-z]|[ivx]{2,5}) (?:\)|\.\s)      # a)  b.  iv.
          | [-*+>]\s+\[[ x]\] | \[[ x]?\]            # a check box
          | (?!\*\*)[-*+>–—·•‣⁃∙→■-◿☐-☒★✓✔➢➤\uf0a7\uf0b7]    # bullets; the last two are Word's
        )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_WRAPPING = " \"'`“”‘’„«»*_.,;!?¡¿"
_JOINERS = str.maketrans("", "", "'’-")
_NOTE = re.compile(rf"\s(?:\([^()]*\)$|\[|/\S[^/]*/|{terms.GRAMMAR_MARK})")  # (noun)  [lamp]  /lamp/  n.
_NEXT_NUMBER = re.compile(r"\s(?=\d{1,4}[.)]\s?[^\W\d])")
_TOKEN = re.compile(r"\S+")
_ITEM = re.compile(r"[^,;|\n\t]+")


def without_list_marker(cell: str) -> str:
    """The cell without its bullet or number."""
    cell = cell.strip().lstrip('"')
    marker = _MARKER.match(cell, 0, SCAN_LENGTH)
    return cell[marker.end() :] if marker else cell


def has_list_marker(cell: str) -> bool:
    """Whether a cell starts with a bullet, a check box or an item's number."""
    return bool(_MARKER.match(cell, 0, SCAN_LENGTH))


def cleaned(cell: str, alphabet: Alphabet = A_TO_Z) -> str:
    """A cell's text in the form that is compared and stored.

    It is folded (in lower case, and without accents that the alphabet lacks), and has no bullet, number, or
    surrounding quotes and punctuation.
    """
    return _cleaned(cell[:SCAN_LENGTH], alphabet)


@lru_cache(maxsize=2048)
def _cleaned(cell: str, alphabet: Alphabet) -> str:
    if cell.isalpha():
        return fold(cell, alphabet)
    return " ".join(fold(without_list_marker(cell), alphabet).split()).strip(_WRAPPING)


def read_entry(cell: str, language: str | None = None) -> Entry:
    """A cell's word as it is written, and its article. "1. la Niña/s" gives Niña and la.

    The grammar is that of one language, or of any. A cell that is more than a word comes back whole.
    """
    return Entry(cell) if cell.isalpha() else _read_entry(cell[:SCAN_LENGTH], language)


@lru_cache(maxsize=2048)
def _read_entry(cell: str, language: str | None) -> Entry:
    text = " ".join(without_list_marker(cell).split())
    match = terms.grammar_pattern(language).fullmatch(text.strip(_WRAPPING))
    return Entry(match["word"].strip(_WRAPPING), match["article"] or "") if match else Entry(text)


def is_word(cell: str) -> bool:
    """Whether a cell looks like a single word, perhaps with its grammar, even one that no game could use.

    A single letter doesn't count, because it is more likely a label.
    """
    if len(cell) > _MAX_WORD_CELL_LENGTH:
        return False
    word = cleaned(read_entry(cell).spelling)
    return len(word) > 1 and word.translate(_JOINERS).isalpha()


def has_article(cell: str) -> bool:
    """Whether a cell is a word with an article. It may be an entry, or a definition such as "a light"."""
    return bool(read_entry(cell).article)


def is_phrase(cell: str, max_words: int = 2) -> bool:
    """Whether a cell is an entry of several words, such as "ice cream", and not a word with its article."""
    words = cleaned(cell).translate(_JOINERS).split()
    return 2 <= len(words) <= max_words and all(map(str.isalpha, words)) and not is_word(cell)


def is_term(cell: str) -> bool:
    """Whether a cell is short enough to be something to learn: a word, or a phrase like "to be on time"."""
    return is_word(cell) or is_phrase(cell, _MAX_TERM_WORDS)


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_spaced_list(text: str) -> bool:
    """Whether text is three or more words with only spaces between, and does not read as a sentence."""
    words = cleaned(text).translate(_JOINERS).split()
    if (
        len(words) < 3
        or text.endswith((".", "?", "!", ":"))
        or sum(map(str.isalpha, words)) < 0.9 * len(words)
    ):
        return False
    little_words = sum(word in terms.of("function_words") or word in terms.of("articles") for word in words)
    starts_sentence = text[0].isupper() and text[1:].islower()
    return little_words < (1 if starts_sentence else len(words) / 5)


def split_note(cell: str) -> tuple[str, str]:
    """Split a cell such as "lamp (noun)" into its word and its note. Any other cell has an empty note."""
    note = _NOTE.search(cell, 0, SCAN_LENGTH) if " " in cell else None
    if note and is_word(cell[: note.start()]):
        return cell[: note.start()], cell[note.start() :].strip()
    return cell, ""


def items_in(cell: str) -> Iterator[str]:
    """Yield each item of a cell such as "cat, dog" or "1. cat 2. dog". Any other cell is yielded whole."""
    if cell.isalpha() or not _is_list(cell):
        yield cell
        return
    for item in _pieces(cell):
        if item := item.strip():
            yield item


def tokens_in(text: str) -> tuple[str, ...]:
    """Split text at whitespace. Stops one past the limit on rows, which is enough to refuse the file."""
    return tuple([token[0] for token in islice(_TOKEN.finditer(text), MAX_ROWS + 1)])


def _is_list(cell: str) -> bool:
    """Whether a cell splits into several pieces, at least half of which are words."""
    pieces = [split_note(piece.strip())[0] for piece in _pieces(cell[:SCAN_LENGTH]) if piece.strip()]
    if len(pieces) < 2 or ("\n" not in cell and split_note(cell)[1] and not is_word(pieces[0])):
        return False
    return sum(map(is_word, pieces)) >= len(pieces) / 2


def _pieces(cell: str) -> Iterator[str]:
    """Split a cell at commas, semicolons, bars, tabs and line breaks, and before the numbers of items."""
    for match in _ITEM.finditer(cell):
        piece, start = match[0], 0
        if has_list_marker(piece):
            while gap := _NEXT_NUMBER.search(piece, start, start + SCAN_LENGTH):
                yield piece[start : gap.start()]
                start = gap.end()
        yield piece[start:]

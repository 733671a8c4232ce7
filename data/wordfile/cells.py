"""What the text of one cell is: a word, a phrase, a sentence, or a list of its own."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from data.wordfile.limits import HEAD, MAX_ROWS
from data.wordfile.spelling import fold
from data.wordfile.terms import ARTICLES, FUNCTION_WORDS, GRAMMAR_MARK
from engine.letters import A_TO_Z, Alphabet

_MAX_WORD_CELL_LENGTH = 80  # with its number, quotes and padding
_MARKER = re.compile(
    r"""(?: [(#]?\d{1,9}(?:\.\d{1,9}){0,5} (?:\s?[.):\-–]+|\s)   # 1.  2)  (3)  4 -
          | \(?(?:[a-z]|[ivx]{2,5}) (?:\)|\.\s)      # a)  b.  iv.
          | [-*+>]\s+\[[ x]\] | \[[ x]?\]            # a check box
          | (?!\*\*)[-*+>–—·•‣⁃∙→■-◿☐-☒★✓✔➢➤\uf0a7\uf0b7]    # the last two are from Word
        )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_WRAPPING = " \"'`“”‘’„«»*_.,;!?"
_JOINERS = str.maketrans("", "", "'’-")
_NOTE = re.compile(rf"\s(?:\([^()]*\)$|\[|/\S[^/]*/|{GRAMMAR_MARK})")  # (noun)  [lamp]  /lamp/  n.
_NEXT_NUMBER = re.compile(r"\s(?=\d{1,4}[.)]\s?[^\W\d])")
_TOKEN = re.compile(r"\S+")
_ITEM = re.compile(r"[^,;\n\t]+")


def unmarked(cell: str) -> str:
    """The cell without its bullet or number."""
    cell = cell.strip().lstrip('"')
    marker = _MARKER.match(cell, 0, HEAD)
    return cell[marker.end() :] if marker else cell


def is_marked(cell: str) -> bool:
    """Whether a cell is an item of a numbered or bulleted list."""
    return bool(_MARKER.match(cell, 0, HEAD))


def bare(cell: str, alphabet: Alphabet = A_TO_Z) -> str:
    """A cell's text, folded, and without a bullet, number, quotes or punctuation."""
    return _bare(cell[:HEAD], alphabet)


@lru_cache(maxsize=2048)
def _bare(cell: str, alphabet: Alphabet) -> str:
    if cell.isalpha():
        return fold(cell, alphabet)
    return " ".join(fold(unmarked(cell), alphabet).split()).strip(_WRAPPING)


def is_word(cell: str) -> bool:
    """Whether a cell is meant as a word, playable or not. A lone letter is more likely a label."""
    if len(cell) > _MAX_WORD_CELL_LENGTH:
        return False
    word = bare(cell)
    return len(word) > 1 and word.translate(_JOINERS).isalpha()


def is_phrase(cell: str) -> bool:
    """Whether a cell is like "ice cream", which belongs in a list, and not like "a light"."""
    words = bare(cell).split()
    return len(words) == 2 and words[0] not in ARTICLES and all(map(is_word, words))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_spaced_list(text: str) -> bool:
    """Whether text is three or more words with only spaces between, and does not read as a sentence."""
    words = bare(text).split()
    if len(words) < 3 or text.endswith((".", "?", "!", ":")) or sum(map(is_word, words)) < 0.9 * len(words):
        return False
    return sum(word in FUNCTION_WORDS for word in words) < len(words) / 5


def split_note(cell: str) -> tuple[str, str]:
    """A word and the note after it, as in "lamp (noun)". Any other cell has an empty note."""
    note = _NOTE.search(cell, 0, HEAD) if " " in cell else None
    if note and is_word(cell[: note.start()]):
        return cell[: note.start()], cell[note.start() :].strip()
    return cell, ""


def items_in(cell: str) -> Iterator[str]:
    """The items of a cell that is a list, as "cat, dog" and "1. cat 2. dog" are. Otherwise the cell."""
    if cell.isalpha() or not _is_list(cell):
        yield cell
        return
    for item in _pieces(cell):
        if item := item.strip():
            yield item


def tokens_in(text: str) -> tuple[str, ...]:
    """What stands between the spaces, up to one more than a file may hold."""
    return tuple([token[0] for token in islice(_TOKEN.finditer(text), MAX_ROWS + 1)])


def _is_list(cell: str) -> bool:
    pieces = [split_note(piece.strip())[0] for piece in _pieces(cell[:HEAD]) if piece.strip()]
    if len(pieces) < 2 or ("\n" not in cell and split_note(cell)[1] and not is_word(pieces[0])):
        return False
    return sum(map(is_word, pieces)) >= len(pieces) / 2


def _pieces(cell: str) -> Iterator[str]:
    for match in _ITEM.finditer(cell):
        piece, start = match[0], 0
        if is_marked(piece):
            while gap := _NEXT_NUMBER.search(piece, start, start + HEAD):
                yield piece[start : gap.start()]
                start = gap.end()
        yield piece[start:]

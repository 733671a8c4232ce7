"""Finds the title rows and the header row at the top of a table.

A row's own text is seldom enough, because "word" and "number" could be headings or entries of the list. So
most checks compare the row with those below it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from data.wordfile import terms
from data.wordfile.cells import (
    cleaned,
    has_article,
    has_letters,
    has_list_marker,
    is_phrase,
    is_word,
    items_in,
    split_note,
)
from data.wordfile.checker import Checker
from data.wordfile.columns import is_flat_list
from data.wordfile.limits import MAX_COLUMNS, MAX_TITLE_ROWS, SAMPLE_ROWS, SCAN_LENGTH
from data.wordfile.tables import Row

_COMMENT = re.compile(r"#\D|//")  # not "#1", which numbers an item, or a lone "#", which is a heading
_PLACEHOLDER = re.compile(r"Unnamed: ?\d+")  # what pandas writes for an empty heading
_DIVIDER = re.compile(r"[-=_*~: ]{3,}|:?-+:?")


def is_divider(row: Row) -> bool:
    """Whether a row is only a horizontal line, such as "-----" or "====="."""
    return (
        not row.cells[0].isalpha()
        and all(_DIVIDER.fullmatch(cell[:SCAN_LENGTH]) for cell in row.filled)
        and (all(len(cell) <= SCAN_LENGTH or not has_letters(cell) for cell in row.cells))
    )


def is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row.cells[0]))


def find_start(rows: Sequence[Row], checker: Checker) -> tuple[int, bool]:
    """The number of title rows at the top, and whether the row after them is a header row."""
    rows = [row._replace(cells=_without_placeholders(row.cells[:MAX_COLUMNS])) for row in rows[:SAMPLE_ROWS]]
    rows = [row if any(row.cells) else row._replace(cells=("…",)) for row in rows]
    titles = _count_titles(rows)
    widest = 0
    for at, row in enumerate(rows[titles:MAX_TITLE_ROWS], titles):
        if _has_word_heading(row, rows, at, widest, checker):
            return at, True
        widest = max(widest, len(row.filled))
    body = [row for row in rows[titles + 1 :] if not is_divider(row)]
    return titles, bool(body) and _is_other_header(rows[titles], body, checker)


def is_plainly_header(row: Row) -> bool:
    """Whether a row is a header by its text alone, as "Word, Meaning" and "Week 3, Week 4" are."""
    if not 1 < len(row.cells) <= MAX_COLUMNS or _translates_word(row):
        return False
    has_words, count = False, 0
    for name in map(cleaned, row.filled):
        if terms.is_word_heading(name) or (terms.is_series(name) and not name.isalpha()):
            has_words = True
        elif name not in terms.usual_headings():
            return False
        count += 1
    return has_words and count > 1


def _translates_word(row: Row) -> bool:
    """Whether a row has "word" in two languages, as a list's entry "palabra, word" does."""
    return not row.cells[0].istitle() and len(set(filter(terms.is_word_heading, map(cleaned, row.cells)))) > 1


def _without_placeholders(cells: tuple[str, ...]) -> tuple[str, ...]:
    """A row's cells with its placeholders emptied. A row of nothing else becomes a dividing line."""
    kept = tuple("" if _PLACEHOLDER.fullmatch(cell) else cell for cell in cells)
    return kept if any(kept) or kept == cells else ("---",)


def _count_titles(rows: list[Row]) -> int:
    for at, row in enumerate(rows[:MAX_TITLE_ROWS]):
        rest = rows[at + 1 :]
        if not rest or not (is_comment(row) or is_divider(row) or _is_title(row, rest)):
            return at
    return 0


def _is_title(row: Row, rest: list[Row]) -> bool:
    """Whether a row is a title: it differs from the `rest` below in its case, spacing or number of cells."""
    text, *others = row.filled
    if has_list_marker(text) or terms.is_word_heading(cleaned(text)):
        return False
    if others:  # "Animals, week 3", above one word a line
        phrased = not text.islower() and not all(map(is_word, [text, *others]))
        return phrased and len(rest) > 1 and all(len(other.cells) == 1 for other in rest)
    firsts = [other.filled[0] for other in rest]
    if is_divider(rest[0]) or (len(rest) > 1 and all(map(has_list_marker, firsts))):
        return True
    if text.endswith(":") or not is_word(text):
        is_entry = next(items_in(text), text) != text or (text[0].islower() and split_note(text)[1])
        return (" " in text and not is_entry) or text.endswith(":")
    if text.islower():
        return False
    gaps = [after.line - before.line > 1 for before, after in pairwise([row, *rest])]
    set_apart = gaps[0] and not any(gaps[1:])
    other_case = all(first.islower() for first in firsts if is_word(first))
    if all(len(other.filled) > 1 for other in rest):  # a title, or a word that lacks its definition
        return set_apart or other_case or len(row.cells) == 1
    return set_apart and (other_case or cleaned(firsts[0]) == "word" or text.isupper() > firsts[0].isupper())


def _has_word_heading(row: Row, rows: list[Row], at: int, widest_above: int, checker: Checker) -> bool:
    """Whether a row has a cell such as "Word" that is a heading, and not an entry of the list.

    The row is `rows[at]`, and `widest_above` is the most filled cells in any earlier row that isn't a
    title.
    """
    names = [cleaned(cell) for cell in row.filled]
    others = [name for name in names if not terms.is_word_heading(name)]
    if len(others) == len(names) or _translates_word(row):
        return False
    body = [other for other in rows[at + 1 :] if not is_divider(other)]
    if not (_has_usual_heading(row, rows) or (len(names) > widest_above and len(rows) > 1)):
        return False
    if all(name in terms.usual_headings() for name in others) or _alone_is_capitalised(row, body):
        return True
    if not is_flat_list(rows, checker):
        return True
    if not body:  # a header with no rows below it, as in a template that nobody filled in
        return names[0] not in others and others[0] in terms.of("meaning_headings")
    is_grid = all(len(other.cells) == len(row.cells) for other in body)
    mostly_usual = sum(name in terms.usual_headings() for name in others) >= len(others) / 2
    return is_grid and at == 0 and (names[0] not in others or mostly_usual)


def _is_other_header(row: Row, body: list[Row], checker: Checker) -> bool:
    """Whether a row with no cell such as "Word" is nevertheless the header of the `body` below it."""
    names = [cleaned(cell) for cell in row.filled]
    if len(names) == 1:
        return names[0] in terms.of("term_headings")
    if sum(terms.is_series(name) for name in names) > max(1, len(names) - 2):
        return not any(terms.is_series(cleaned(cell)) for cell in body[0].filled[1:])
    over_numbers = any(
        cell
        and not re.search(r"\d", cell[:SCAN_LENGTH])
        and all(other.cell(at)[:1].isdigit() for other in body)
        for at, cell in enumerate(row.cells)
    )
    if over_numbers or _alone_is_capitalised(row, body):
        return True
    named = sum(name in terms.of("term_headings") for name in names)
    if has_article(row.filled[0]) or not (named or _has_usual_heading(row, body)):
        return False
    usual = named + sum(name in terms.usual_headings() for name in names)
    return usual > len(names) / 2 or not is_flat_list([row, *body], checker)


def _has_usual_heading(row: Row, rows: list[Row]) -> bool:
    """Whether a cell after the first is a common heading, such as "Meaning", unique in its column."""
    return any(
        cleaned(cell) in terms.telling_headings()
        and all(other is row or other.cell(at) != cell for other in rows)
        for at, cell in enumerate(row.cells[1:], 1)
    )


def _alone_is_capitalised(row: Row, body: list[Row]) -> bool:
    """Whether every cell of a row starts with a capital letter, and no cell of the `body` does."""
    return (
        bool(body)
        and all(cell[0].isupper() and (is_word(cell) or is_phrase(cell)) for cell in row.filled)
        and (has_article(row.filled[0]) or not any(map(has_article, row.filled)))  # not "CAT, A PET"
        and all(len(other.filled) <= len(row.cells) for other in body)
        and not any(cell[:1].isupper() for other in body for cell in other.cells)
    )

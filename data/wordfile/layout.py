"""Works out a table's layout: which rows are titles or headings, and which columns are the words.

Every cell ends up in exactly one place: a skipped row, a skipped column, or a `Candidate` to be checked as a
word. All three are reported, so no word is dropped without the user being told.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from data.wordfile import terms
from data.wordfile.cells import (
    cleaned,
    has_article,
    has_letters,
    has_list_marker,
    is_word,
    items_in,
    split_note,
)
from data.wordfile.checker import Checker
from data.wordfile.columns import ColumnProfile, WordColumns, choose_columns, is_flat_list, profile_columns
from data.wordfile.details import Details
from data.wordfile.headings import find_start, is_comment, is_divider, is_plainly_header
from data.wordfile.labels import list_label, split_label
from data.wordfile.limits import MAX_COLUMNS, SAMPLE_ROWS
from data.wordfile.tables import COMMENT, HEADING, Row, Table
from engine.messages import translatable

# How the header of each kind of export begins. Under it, a row that looks like a header is data.
_EXPORT_HEADERS = (("word", "list"), ("word", "spelling"))


class Candidate(NamedTuple):
    """A piece of text from the file: either a possible word, or something to report as skipped."""

    line: int
    text: str
    left_out: str = ""  # why it is skipped; empty if it may be a word
    # What other cells of its row say about it.
    meaning: str = ""
    article: str = ""
    spelling: str = ""


@dataclass(frozen=True, slots=True)
class Layout:
    """A table, or the part of one that is under one header row, with what was decided about its columns."""

    sheet: str
    rows: Sequence[Row]
    headings: tuple[str, ...]
    columns: list[ColumnProfile]
    word_columns: WordColumns | None  # None for a plain list, in which every cell is an entry


def lay_out(table: Table, checker: Checker) -> Iterator[Layout]:
    """Yield the table's layout. If a different header row appears further down, it starts another."""
    for part in [table] if table.headings else _split_at_headers(_split_labels(table), checker):
        rows = [row for row in part.rows if not is_divider(row)]
        if not part.headings:
            rows = list(_mark_comments_and_headings(rows))
        body = [row for row in rows if not (row.left_out or row.is_list)]
        if len(body) > 2 and _is_totals_row(body[-1], body[-2]):
            total = body.pop()
            rows = [
                row._replace(left_out=translatable("a row of totals")) if row is total else row
                for row in rows
            ]
        columns = profile_columns(body, part.headings, checker)
        yield Layout(
            table.sheet,
            rows,
            part.headings,
            columns,
            _find_word_columns(body, columns, part.headings, checker),
        )


def candidates(layout: Layout, chosen: Mapping[int, Details] | None) -> Iterator[Candidate]:
    """Yield the items in the `chosen` columns, or in every cell if that is None, and the skipped rows.

    Columns that are neither chosen nor their details are not yielded, so the caller must report them.
    """
    for row in layout.rows:
        if row.left_out:
            yield _skipped_row(row, row.left_out)
        elif chosen is None or row.is_list:
            yield from _list_items(row)
        elif any(map(row.cell, chosen)):
            for index, details in chosen.items():
                yield from _with_details(row, index, details)
            if any(beyond := row.cells[MAX_COLUMNS:]):
                yield _skipped_row(Row(row.line, beyond), translatable("too far to the right"))
        elif chosen or any(row.cells[MAX_COLUMNS:]):
            yield _skipped_row(row, translatable("nothing in the word column"))


def _split_labels(table: Table) -> Table:
    """Split each row such as "Week 1: cat, dog" into a heading and a list."""
    rows: list[Row] = []
    for row in table.rows:
        label = "" if row.left_out or row.is_list else list_label(row.filled)
        rows += split_label(row, label) if label else [row]
    return replace(table, rows=rows)


def _split_at_headers(table: Table, checker: Checker) -> Iterator[Table]:
    """The table in parts, each with its headings. Titles and header rows are marked as left out."""
    open_rows = [row for row in table.rows if not (row.left_out or row.is_list)]
    titles, has_header = find_start(open_rows, checker) if open_rows else (0, False)
    opening = {id(row) for row in open_rows[: titles + has_header]}
    header = open_rows[titles].cells if has_header else ()
    if len(header) == 1:  # "Word" above a list says nothing of how the list is laid out
        header = ()
    rows: list[Row] = []
    for row in table.rows:
        if id(row) in opening:
            row = row._replace(left_out=HEADING)
        elif not (row.left_out or row.is_list or header[:2] in _EXPORT_HEADERS):
            if row.cells != header and is_plainly_header(row):
                yield replace(table, rows=rows, headings=header)
                rows, header = [], row.cells
            if row.cells == header:
                row = row._replace(left_out=HEADING)
        rows.append(row)
    yield replace(table, rows=rows, headings=header)


def _mark_comments_and_headings(rows: list[Row]) -> Iterator[Row]:
    """Marks the comments in a list, and the headings between its parts."""
    sample = [row for row in rows[:SAMPLE_ROWS] if not row.left_out]
    is_numbered = sum(has_list_marker(row.filled[0]) for row in sample) > len(sample) / 2
    # "Los animales" is a heading, unless many of the entries are written so.
    titled = sum(map(_is_capitalised_with_article, sample))
    has_titles = len(sample) > 1 and titled <= max(1, len(sample) / 3)
    for row, after in zip_longest(rows, rows[1:]):
        if row.left_out or row.is_list:
            yield row
        elif is_comment(row):
            yield row._replace(left_out=COMMENT)
        elif (is_numbered and after and _introduces(row, after)) or (
            has_titles and _is_capitalised_with_article(row)
        ):
            yield row._replace(left_out=HEADING)
        else:
            yield row


def _is_capitalised_with_article(row: Row) -> bool:
    text, *others = row.filled
    return not others and text[0].isupper() and " " in text and has_article(text)


def _introduces(row: Row, after: Row) -> bool:
    """Whether a row is a heading or an instruction, above the first item of a marked list."""
    text, below = row.filled[0], after.filled[0]
    starts_list = has_list_marker(below) and (not below[0].isdigit() or below[:2] in ("1.", "1)", "1 "))
    return (
        starts_list
        and text[0].isupper()
        and not has_list_marker(text)
        and not all(map(is_word, row.filled[1:] or [""]))
    )


def _find_word_columns(
    body: list[Row], columns: list[ColumnProfile], headings: Sequence[str], checker: Checker
) -> WordColumns | None:
    """Decide which columns are the words. None means that it is a plain list, and every cell is taken."""
    if headings:
        named = [at for at, name in enumerate(headings[:MAX_COLUMNS]) if terms.is_word_heading(cleaned(name))]
        if named and not any(column.index in named for column in columns):
            return WordColumns(named)  # the "Word" column is empty: don't take another instead
        return choose_columns(columns, checker.language, has_headings=True)
    if is_flat_list(body, checker) or all(len(row.filled) == 1 for row in body):
        return None
    sample = body[:SAMPLE_ROWS]
    if sum(len(row.filled) > 1 for row in sample) < len(sample) / 2 and _start_in_first_column(sample):
        return WordColumns([columns[0].index]) if columns else None  # one word a line, and a few notes
    return choose_columns(columns, checker.language, has_headings=False)


def _start_in_first_column(rows: list[Row]) -> bool:
    """Whether most rows have text in the first column. If not, that column holds occasional labels."""
    return sum(bool(row.cells[0]) for row in rows) > len(rows) / 2


def _is_totals_row(row: Row, above: Row) -> bool:
    """Whether a row is "Total" and numbers, and differs in length or case from the row above.

    The difference matters because "total, 5" could also be a word and its count.
    """
    label, *others = row.filled
    unlike = len(row.filled) < len(above.filled) or label.islower() < above.filled[0].islower()
    return (
        cleaned(label) == "total" and bool(others) and all(cell[-1].isdigit() for cell in others) and unlike
    )


def _with_details(row: Row, index: int, details: Details) -> Iterator[Candidate]:
    """The items of one cell, each with what the rest of its row says about it."""
    about = [
        "" if at is None else row.cell(at) for at in (details.meaning, details.article, details.spelling)
    ]
    cell, has_word = row.cell(index), False
    for item in _cell_items(row.line, cell) if cell else ():
        has_word = has_word or not item.left_out
        yield Candidate(item.line, item.text, item.left_out, *about)
    if any(about) and not has_word:
        yield _skipped_row(Row(row.line, tuple(about)), translatable("nothing in the word column"))


def _list_items(row: Row) -> Iterator[Candidate]:
    """The items of a row in which every cell is an item. A sentence is skipped as a whole."""
    cells = row.filled
    if len(cells) > 1 and not row.is_list and _is_sentence(cells):
        yield _skipped_row(row, translatable("a sentence"))
        return
    for cell in cells:
        if len(cells) == 1 or has_letters(cell):
            yield from _cell_items(row.line, cell)


def _is_sentence(cells: list[str]) -> bool:
    """Whether a row is prose that was cut at its commas."""
    is_closed = cells[0][0].isupper() and cells[-1].endswith((".", "!", "?", ":"))
    return is_closed and sum(map(is_word, cells[:MAX_COLUMNS])) <= len(cells[:MAX_COLUMNS]) / 2


def _cell_items(line: int, cell: str) -> Iterator[Candidate]:
    """Each item of one cell, with any label or note marked as skipped."""
    if cell.isalpha():
        yield Candidate(line, cell)
        return
    for item in items_in(cell):
        word, note = split_note(item)
        is_label = item.endswith(":") or (not is_word(item) and terms.is_series(cleaned(item)))
        if is_label:
            yield Candidate(line, item, HEADING)
            continue
        if item[0] == "-" and cleaned(item) in terms.of("endings"):  # "heureux, -euse"
            word, note = "", item
        if word:
            yield Candidate(line, word)
        if note:
            yield Candidate(line, note, translatable("a note on a word"))


def _skipped_row(row: Row, reason: str) -> Candidate:
    return Candidate(row.line, ", ".join(row.filled), reason)

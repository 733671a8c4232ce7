"""Lays a table out: which rows are headings, and which columns are the words.

Every cell ends in exactly one place: a row that is left out, a column that is left out, or an entry to be
judged as a word. That is why nothing can be lost in silence.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from data.wordfile import terms
from data.wordfile.cells import bare, has_letters, is_marked, is_word, items_in, split_note
from data.wordfile.columns import Profile, Verdict, choose_columns, profile_columns, runs_along_rows
from data.wordfile.headings import find_start, is_comment, is_plainly_header, is_rule
from data.wordfile.labels import list_label, split_label
from data.wordfile.limits import SAMPLE, WIDEST
from data.wordfile.spelling import Spelling
from data.wordfile.tables import COMMENT, HEADING, Row, Table
from engine.messages import translatable

_EXPORT_HEADER = ("word", "list")  # in an export, a later row like a header is a word and its list


class Entry(NamedTuple):
    line: int
    text: str
    left_out: str = ""  # why it is not a candidate, if it is not


@dataclass(frozen=True, slots=True)
class Layout:
    """Rows under one set of headings."""

    sheet: str
    rows: Sequence[Row]
    headings: tuple[str, ...]
    columns: list[Profile]
    verdict: Verdict | None  # None if columns mean nothing here, and every cell is an entry


def lay_out(table: Table, spelling: Spelling) -> Iterator[Layout]:
    """One layout for the table, and another wherever new headings start a different one."""
    for part in [table] if table.headings else _split_at_headers(_split_labels(table), spelling):
        rows = [row for row in part.rows if not is_rule(row)]
        if not part.headings:
            rows = list(_mark_asides(rows))
        body = [row for row in rows if not (row.left_out or row.is_list)]
        if len(body) > 2 and _is_sum(body[-1], body[-2]):
            total = body.pop()
            rows = [
                row._replace(left_out=translatable("a row of totals")) if row is total else row
                for row in rows
            ]
        columns = profile_columns(body, part.headings, spelling)
        yield Layout(
            table.sheet, rows, part.headings, columns, _judge(body, columns, part.headings, spelling)
        )


def entries(layout: Layout, chosen: Collection[int] | None) -> Iterator[Entry]:
    """All but the columns that are not `chosen`, which the caller must report. None chooses every cell."""
    for row in layout.rows:
        if row.left_out:
            yield _whole(row, row.left_out)
        elif chosen is None or row.is_list:
            yield from _list_entries(row)
        elif cells := [cell for index in chosen if (cell := row.cell(index))]:
            for cell in cells:
                yield from _cell_entries(row.line, cell)
            if any(beyond := row.cells[WIDEST:]):
                yield _whole(Row(row.line, beyond), translatable("too far to the right"))
        elif chosen or any(row.cells[WIDEST:]):
            yield _whole(row, translatable("nothing in the word column"))


def _split_labels(table: Table) -> Table:
    rows: list[Row] = []
    for row in table.rows:
        label = "" if row.left_out or row.is_list else list_label(row.filled)
        rows += split_label(row, label) if label else [row]
    return replace(table, rows=rows)


def _split_at_headers(table: Table, spelling: Spelling) -> Iterator[Table]:
    """The table in parts, each with its headings. Titles and header rows are marked as left out."""
    open_rows = [row for row in table.rows if not (row.left_out or row.is_list)]
    titles, has_header = find_start(open_rows, spelling) if open_rows else (0, False)
    opening = {id(row) for row in open_rows[: titles + has_header]}
    header = open_rows[titles].cells if has_header else ()
    if len(header) == 1:  # "Word" above a list says nothing of how the list is laid out
        header = ()
    rows: list[Row] = []
    for row in table.rows:
        if id(row) in opening:
            row = row._replace(left_out=HEADING)
        elif not (row.left_out or row.is_list or header == _EXPORT_HEADER):
            if row.cells != header and is_plainly_header(row):
                yield replace(table, rows=rows, headings=header)
                rows, header = [], row.cells
            if row.cells == header:
                row = row._replace(left_out=HEADING)
        rows.append(row)
    yield replace(table, rows=rows, headings=header)


def _mark_asides(rows: list[Row]) -> Iterator[Row]:
    """Marks the comments in a list, and the headings between its numbered or bulleted parts."""
    sample = [row for row in rows[:SAMPLE] if not row.left_out]
    is_numbered = sum(is_marked(row.filled[0]) for row in sample) > len(sample) / 2
    for row, after in zip_longest(rows, rows[1:]):
        if row.left_out or row.is_list:
            yield row
        elif is_comment(row):
            yield row._replace(left_out=COMMENT)
        elif is_numbered and after and _introduces(row, after):
            yield row._replace(left_out=HEADING)
        else:
            yield row


def _introduces(row: Row, after: Row) -> bool:
    """Whether a row is a heading or an instruction, above the first item of a marked list."""
    text, below = row.filled[0], after.filled[0]
    starts_list = is_marked(below) and (not below[0].isdigit() or below[:2] in ("1.", "1)", "1 "))
    return (
        starts_list
        and text[0].isupper()
        and not is_marked(text)
        and not all(map(is_word, row.filled[1:] or [""]))
    )


def _judge(
    body: list[Row], columns: list[Profile], headings: Sequence[str], spelling: Spelling
) -> Verdict | None:
    if headings:
        named = [at for at, name in enumerate(headings[:WIDEST]) if terms.WORD_HEADING.fullmatch(bare(name))]
        if named and not any(column.index in named for column in columns):
            return Verdict(named)  # it is empty, and no other column takes its place
        return choose_columns(columns, has_headings=True)
    if runs_along_rows(body, spelling) or all(len(row.filled) == 1 for row in body):
        return None
    sample = body[:SAMPLE]
    if sum(len(row.filled) > 1 for row in sample) < len(sample) / 2 and _starts_level(sample):
        return Verdict([columns[0].index]) if columns else None  # one word a line, and a few notes
    return choose_columns(columns, has_headings=False)


def _starts_level(rows: list[Row]) -> bool:
    """Whether the rows start in the first column, and not beside a label that only some of them have."""
    return sum(bool(row.cells[0]) for row in rows) > len(rows) / 2


def _is_sum(row: Row, above: Row) -> bool:
    """Whether a row is a sheet's total: figures alone, and in some way unlike the row above."""
    label, *others = row.filled
    unlike = len(row.filled) < len(above.filled) or label.islower() < above.filled[0].islower()
    return bare(label) == "total" and bool(others) and all(cell[-1].isdigit() for cell in others) and unlike


def _list_entries(row: Row) -> Iterator[Entry]:
    cells = row.filled
    if len(cells) > 1 and not row.is_list and _is_sentence(cells):
        yield _whole(row, translatable("a sentence"))
        return
    for cell in cells:
        if len(cells) == 1 or has_letters(cell):
            yield from _cell_entries(row.line, cell)


def _is_sentence(cells: list[str]) -> bool:
    """Whether a row is prose that was cut at its commas."""
    is_closed = cells[0][0].isupper() and cells[-1].endswith((".", "!", "?", ":"))
    return is_closed and sum(map(is_word, cells[:WIDEST])) <= len(cells[:WIDEST]) / 2


def _cell_entries(line: int, cell: str) -> Iterator[Entry]:
    if cell.isalpha():
        yield Entry(line, cell)
        return
    for item in items_in(cell):
        word, note = split_note(item)
        is_label = item.endswith(":") or (not is_word(item) and terms.SERIES.fullmatch(bare(item)))
        if is_label:
            yield Entry(line, item, HEADING)
            continue
        yield Entry(line, word)
        if note:
            yield Entry(line, note, translatable("a note on a word"))


def _whole(row: Row, reason: str) -> Entry:
    return Entry(row.line, ", ".join(row.filled), reason)

"""Collects the words from a file's tables, and a report of everything that was skipped."""

import heapq
from collections.abc import Iterable, Iterator

from data.wordfile import terms
from data.wordfile.cells import cleaned, has_letters
from data.wordfile.choice import describe, find_columns
from data.wordfile.columns import ColumnProfile
from data.wordfile.layout import Entry, Layout, entries, lay_out
from data.wordfile.limits import MAX_LISTED_WORD_LENGTH, MAX_ROWS, SCAN_LENGTH, ReadLimits, too_many_words
from data.wordfile.results import ALL_COLUMNS, AmbiguousColumns, Column, Skipped, WordFile
from data.wordfile.spelling import BLOCKED, Spelling
from data.wordfile.tables import Table
from engine.errors import InputError
from engine.lexicon import MAX_WORDS, MIN_WORD_LENGTH
from engine.messages import tr

MAX_COLUMNS_OFFERED = 20


def read_words(tables: Iterable[Table], spelling: Spelling, wanted: str | None) -> WordFile:
    """Take the words from the `wanted` columns, or if that is None, from those that seem to hold them."""
    limits, layouts = ReadLimits(), []
    for table in tables:
        for layout in lay_out(table, spelling):
            limits.count_table()
            layouts.append(layout)
    collector = _Collector(spelling)
    for layout, chosen in zip(layouts, _choose(layouts, spelling, wanted), strict=True):
        collector.add(layout, chosen)
    return collector.result()


def _choose(layouts: list[Layout], spelling: Spelling, wanted: str | None) -> Iterator[list[int] | None]:
    """For each layout, yield the indexes of the columns to take, or None to take every cell.

    A layout that lacks the `wanted` columns uses those that were detected. Raises InputError if no layout
    has them, and AmbiguousColumns if none is wanted and a person must choose.
    """
    named = [find_columns(layout, wanted) if wanted else [] for layout in layouts]
    if wanted and not any(named) and any(layout.columns for layout in layouts):
        columns = _menu_columns(
            describe(layout, column, spelling) for layout in layouts for column in layout.columns
        )
        raise InputError("\n".join([tr("The file has no such column. It has these:"), *map(str, columns)]))
    candidates = _menu_columns(
        describe(layout, column, spelling)
        for layout in layouts
        if layout.word_columns and layout.word_columns.is_ambiguous
        for column in layout.columns
        if column.index in layout.word_columns.indexes
    )
    if candidates and not wanted:
        raise AmbiguousColumns(candidates)
    word_sheets = {layout.sheet for layout in layouts if _has_word_heading(layout)}
    for layout, columns_named in zip(layouts, named, strict=True):
        is_other_sheet = bool(word_sheets) and layout.sheet not in word_sheets
        if columns_named and (layout.word_columns or wanted != ALL_COLUMNS):
            yield columns_named
        elif is_other_sheet and not any(column.words >= 0.5 < column.known for column in layout.columns):
            yield []  # another sheet has the words, and this one has names, instructions or the like
        elif layout.word_columns:
            yield [] if layout.word_columns.is_ambiguous else layout.word_columns.indexes
        else:
            yield None


def _taken(layout: Layout, chosen: list[int] | None) -> list[ColumnProfile]:
    """The columns to report as taken. A plain list has none, unless it fills a grid of several rows."""
    if chosen is not None:
        return [column for column in layout.columns if column.index in chosen]
    heights = {len(column.cells) for column in layout.columns}
    return layout.columns if len(heights) == 1 and heights != {1} else []


def _has_word_heading(layout: Layout) -> bool:
    return any(terms.WORD_HEADING.fullmatch(column.heading) for column in layout.columns)


def _menu_columns(columns: Iterable[Column]) -> tuple[Column, ...]:
    """Drop the columns whose key repeats an earlier one's, and keep as many as a menu can hold."""
    by_key: dict[str, Column] = {}
    for column in columns:
        by_key.setdefault(column.key.lower(), column)
    return tuple(by_key.values())[:MAX_COLUMNS_OFFERED]


class _Collector:
    """The words taken so far, and the reports of what was skipped."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._words: set[str] = set()
        self._skipped: list[Skipped] = []
        self._columns: list[Column] = []
        self._other_columns: list[Column] = []
        self._candidates = 0

    def add(self, layout: Layout, chosen: list[int] | None) -> None:
        sheet = self._spelling.excerpt(layout.sheet)
        unused = [] if chosen is None else [column for column in layout.columns if column.index not in chosen]
        self._columns += [describe(layout, column, self._spelling) for column in _taken(layout, chosen)]
        reports = sorted(self._skip_columns(layout, unused, sheet), key=lambda skipped: skipped.line)
        skips = filter(None, (self._take(entry, sheet) for entry in entries(layout, chosen)))
        for skipped in heapq.merge(skips, reports, key=lambda skipped: skipped.line):
            self._skipped.append(skipped)
            if len(self._skipped) > 2 * MAX_ROWS:
                raise too_many_words()

    def result(self) -> WordFile:
        if not self._words:
            advice = tr(
                "The file has no words to take. Put one word of {least} to {most} letters on each line.",
                least=MIN_WORD_LENGTH,
                most=MAX_LISTED_WORD_LENGTH,
            )
            examples = [tr("Skipped {what}.", what=skipped) for skipped in self._skipped[-1:]]
            raise InputError(" ".join([advice, *examples]))
        words = tuple(sorted(self._words))
        return WordFile(
            words, tuple(self._skipped), _menu_columns(self._other_columns), _menu_columns(self._columns)
        )

    def _take(self, entry: Entry, sheet: str) -> Skipped | None:
        """Add the entry's word to those taken, or return the report of why it is skipped."""
        reason = entry.left_out and tr(entry.left_out)
        if not reason:
            self._candidates += 1
            if self._candidates > MAX_WORDS:
                raise too_many_words()
            word = cleaned(entry.text, self._spelling.alphabet)
            reason = self._spelling.reason_to_skip(word)
            if not reason and len(entry.text) > SCAN_LENGTH:
                reason = tr("too long to be a word")
            elif not reason and word in self._words:
                reason = tr("a repeat")
            elif not reason:
                self._words.add(word)
                return None
        text = "" if reason == tr(BLOCKED) else self._spelling.excerpt(entry.text)
        return Skipped(entry.line, text, reason, sheet)

    def _skip_columns(self, layout: Layout, unused: list[ColumnProfile], sheet: str) -> Iterator[Skipped]:
        """Yield a report for each unused column that has letters, and note those that could be chosen."""
        lines: dict[int, int] = {}
        for row in layout.rows if unused else ():
            if not (row.left_out or row.is_list):
                for column in unused[: len(row.cells)]:
                    if column.index not in lines and has_letters(row.cell(column.index)):
                        lines[column.index] = row.line
        for column in unused:
            if column.index in lines:
                shown = describe(layout, column, self._spelling)
                if column.words >= 0.5 and not column.is_grammar:
                    self._other_columns.append(shown)
                reason = tr("all of column {number} was left out", number=column.index + 1)
                yield Skipped(lines[column.index], self._spelling.excerpt(str(shown)), reason, sheet)

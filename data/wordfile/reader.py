"""Takes the words from a file's tables, and accounts for everything else in them."""

import heapq
from collections.abc import Iterable, Iterator

from data.wordfile import terms
from data.wordfile.cells import bare, has_letters
from data.wordfile.choice import describe, find_columns
from data.wordfile.columns import Profile
from data.wordfile.layout import Entry, Layout, entries, lay_out
from data.wordfile.limits import HEAD, MAX_LISTED_WORD_LENGTH, MAX_ROWS, ReadLimits, too_many_words
from data.wordfile.results import ALL_COLUMNS, AmbiguousColumns, Column, Skipped, WordFile
from data.wordfile.spelling import BLOCKED, Spelling
from data.wordfile.tables import Table
from engine.errors import InputError
from engine.lexicon import MAX_WORDS, MIN_WORD_LENGTH
from engine.messages import tr

MAX_COLUMNS_OFFERED = 20


def read_words(tables: Iterable[Table], spelling: Spelling, wanted: str | None) -> WordFile:
    limits, layouts = ReadLimits(), []
    for table in tables:
        for layout in lay_out(table, spelling):
            limits.spend_table()
            layouts.append(layout)
    account = _Account(spelling)
    for layout, chosen in zip(layouts, _choose(layouts, spelling, wanted), strict=True):
        account.add(layout, chosen)
    return account.result()


def _choose(layouts: list[Layout], spelling: Spelling, wanted: str | None) -> Iterator[list[int] | None]:
    """The columns to take from each layout: those that are `wanted` where it has them, else its own."""
    named = [find_columns(layout, wanted) if wanted else [] for layout in layouts]
    if wanted and not any(named) and any(layout.columns for layout in layouts):
        columns = _offer(
            describe(layout, column, spelling) for layout in layouts for column in layout.columns
        )
        raise InputError("\n".join([tr("The file has no such column. It has these:"), *map(str, columns)]))
    doubts = _offer(
        describe(layout, column, spelling)
        for layout in layouts
        if layout.verdict and layout.verdict.in_doubt
        for column in layout.columns
        if column.index in layout.verdict.columns
    )
    if doubts and not wanted:
        raise AmbiguousColumns(doubts)
    word_sheets = {layout.sheet for layout in layouts if _has_word_heading(layout)}
    for layout, columns_named in zip(layouts, named, strict=True):
        is_other_sheet = bool(word_sheets) and layout.sheet not in word_sheets
        if columns_named and (layout.verdict or wanted != ALL_COLUMNS):
            yield columns_named
        elif is_other_sheet and not any(column.words >= 0.5 < column.known for column in layout.columns):
            yield []  # a register or a page of instructions, beside the sheet of words
        elif layout.verdict:
            yield [] if layout.verdict.in_doubt else layout.verdict.columns
        else:
            yield None


def _taken(layout: Layout, chosen: list[int] | None) -> list[Profile]:
    """The columns that give words. Where every cell does, they count as columns only in a full grid."""
    if chosen is not None:
        return [column for column in layout.columns if column.index in chosen]
    heights = {len(column.cells) for column in layout.columns}
    return layout.columns if len(heights) == 1 and heights != {1} else []


def _has_word_heading(layout: Layout) -> bool:
    return any(terms.WORD_HEADING.fullmatch(column.heading) for column in layout.columns)


def _offer(columns: Iterable[Column]) -> tuple[Column, ...]:
    """The first column with each key, and no more than a menu can hold."""
    by_key: dict[str, Column] = {}
    for column in columns:
        by_key.setdefault(column.key.lower(), column)
    return tuple(by_key.values())[:MAX_COLUMNS_OFFERED]


class _Account:
    """The words taken so far, and a report of all that was not."""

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
        reports = sorted(self._leave_columns(layout, unused, sheet), key=lambda skipped: skipped.line)
        skips = filter(None, (self._judge(entry, sheet) for entry in entries(layout, chosen)))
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
        return WordFile(words, tuple(self._skipped), _offer(self._other_columns), _offer(self._columns))

    def _judge(self, entry: Entry, sheet: str) -> Skipped | None:
        """Takes the entry's word, or says why not."""
        reason = entry.left_out and tr(entry.left_out)
        if not reason:
            self._candidates += 1
            if self._candidates > MAX_WORDS:
                raise too_many_words()
            word = bare(entry.text, self._spelling.alphabet)
            reason = self._spelling.fault(word)
            if not reason and len(entry.text) > HEAD:
                reason = tr("too long to be a word")
            elif not reason and word in self._words:
                reason = tr("a repeat")
            elif not reason:
                self._words.add(word)
                return None
        text = "" if reason == tr(BLOCKED) else self._spelling.excerpt(entry.text)
        return Skipped(entry.line, text, reason, sheet)

    def _leave_columns(self, layout: Layout, unused: list[Profile], sheet: str) -> Iterator[Skipped]:
        """One report for each of the columns that has any letters."""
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

"""Gathers the entries that are taken from a file, and a report of everything that is skipped."""

import heapq
from collections.abc import Iterator, Mapping

from data.wordfile import terms
from data.wordfile.cells import cleaned, has_letters, read_entry
from data.wordfile.checker import BLOCKED, Checker
from data.wordfile.choice import describe, menu_columns
from data.wordfile.columns import ColumnProfile
from data.wordfile.details import Details, tidy_meaning
from data.wordfile.layout import Candidate, Layout, candidates
from data.wordfile.limits import MAX_LISTED_WORD_LENGTH, MAX_ROWS, SCAN_LENGTH, too_many_words
from data.wordfile.results import Column, Skipped, WordFile
from engine.errors import InputError
from engine.lexicon import MAX_WORDS, MIN_WORD_LENGTH
from engine.messages import tr
from engine.spellings import Entry, as_written


class Collector:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._entries: dict[str, Entry] = {}  # by their spellings in lower case, so papa and papá are two
        self._unknown: list[str] = []
        self._skipped: list[Skipped] = []
        self._columns: list[Column] = []
        self._other_columns: list[Column] = []
        self._candidates = 0

    def add(self, layout: Layout, chosen: Mapping[int, Details] | None) -> None:
        """Take the words of the chosen columns with their details, or of every cell if `chosen` is None."""
        sheet = self._checker.excerpt(layout.sheet)
        others = [] if chosen is None else [column for column in layout.columns if column.index not in chosen]
        used = {index for details in (chosen or {}).values() for index in details.indexes}
        self._columns += [describe(layout, column, self._checker) for column in _taken(layout, chosen)]
        self._other_columns += [describe(layout, c, self._checker) for c in others if _could_be_chosen(c)]
        unused = [c for c in others if c.index not in used and c.heading not in terms.of("language_headings")]
        reports = sorted(self._skip_columns(layout, unused, sheet), key=lambda skipped: skipped.line)
        skips = filter(None, (self._take(candidate, sheet) for candidate in candidates(layout, chosen)))
        for skipped in heapq.merge(skips, reports, key=lambda skipped: skipped.line):
            self._skipped.append(skipped)
            if len(self._skipped) > 2 * MAX_ROWS:
                raise too_many_words()

    def result(self) -> WordFile:
        if not self._entries:
            advice = tr(
                "The file has no words to take. Put one word of {least} to {most} letters on each line.",
                least=MIN_WORD_LENGTH,
                most=MAX_LISTED_WORD_LENGTH,
            )
            examples = [tr("Skipped {what}.", what=skipped) for skipped in self._skipped[-1:]]
            raise InputError(" ".join([advice, *examples]))
        return WordFile(
            tuple(self._entries.values()),
            self._checker.language,
            self._checker.alphabet,
            tuple(self._skipped),
            tuple(self._unknown),
            menu_columns(self._other_columns),
            menu_columns(self._columns),
        )

    def _take(self, candidate: Candidate, sheet: str) -> Skipped | None:
        """Add a candidate to the entries, and return the report of whatever is skipped."""
        reason = tr(candidate.left_out) if candidate.left_out else self._add(candidate)
        if not reason:
            return None
        text = "" if reason == tr(BLOCKED) else self._checker.excerpt(candidate.text)
        return Skipped(candidate.line, text, reason, sheet)

    def _add(self, candidate: Candidate) -> str:
        """Add a candidate to the entries. If it or its meaning can't be added, returns the reason."""
        self._candidates += 1
        if self._candidates > MAX_WORDS:
            raise too_many_words()
        written, article, _ = read_entry(candidate.text, self._checker.language)
        word = cleaned(written, self._checker.alphabet)
        if reason := self._checker.reason_to_skip(word):
            return reason
        if len(candidate.text) > SCAN_LENGTH:
            return tr("too long to be a word")
        spelling = self._spelling(word, candidate.spelling, written)
        if spelling.lower() in self._entries:
            return tr("a repeat")
        if candidate.article and not article:
            article = read_entry(f"{candidate.article} {word}", self._checker.language).article
        meaning = tidy_meaning(candidate.meaning) if candidate.meaning else ""
        is_rude = bool(meaning) and self._checker.has_blocked_word(meaning)
        self._entries[spelling.lower()] = Entry(spelling, article, "" if is_rude else meaning)
        if self._checker.is_unknown(word, spelling):
            self._unknown.append(spelling)
        return tr("taken without its meaning, which has a blocked word") if is_rude else ""

    def _spelling(self, word: str, *texts: str) -> str:
        """The first of the texts that is these tiles with their case and accents, and nothing else."""
        spellings = (as_written(text[:SCAN_LENGTH]) for text in texts if text)
        return next(
            (spelling for spelling in spellings if self._checker.alphabet.fold(spelling) == word), word
        )

    def _skip_columns(self, layout: Layout, unused: list[ColumnProfile], sheet: str) -> Iterator[Skipped]:
        """Yield a report for each unused column that has letters."""
        lines: dict[int, int] = {}
        for row in layout.rows if unused else ():
            if not (row.left_out or row.is_list):
                for column in unused[: len(row.cells)]:
                    if column.index not in lines and has_letters(row.cell(column.index)):
                        lines[column.index] = row.line
        for column in unused:
            if column.index in lines:
                shown = self._checker.excerpt(str(describe(layout, column, self._checker)))
                reason = tr("all of column {number} was left out", number=column.index + 1)
                yield Skipped(lines[column.index], shown, reason, sheet)


def _taken(layout: Layout, chosen: Mapping[int, Details] | None) -> list[ColumnProfile]:
    """The columns to report as taken. A plain list has none, unless it fills a grid of several rows."""
    if chosen is not None:
        return [column for column in layout.columns if column.index in chosen]
    heights = {len(column.cells) for column in layout.columns}
    return layout.columns if len(heights) == 1 and heights != {1} else []


def _could_be_chosen(column: ColumnProfile) -> bool:
    """Whether a column that wasn't taken holds other words, which a person might want instead."""
    is_about_them = column.heading in terms.of("spelling_headings") | terms.of("language_headings")
    return column.words >= 0.5 and not (column.is_grammar or is_about_them)

"""Detects what separates the cells in lines of text, and splits the lines into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge

from data.wordfile import terms
from data.wordfile.cells import (
    cleaned,
    has_list_marker,
    is_spaced_list,
    is_term,
    is_word,
    items_in,
    tokens_in,
    without_list_marker,
)
from data.wordfile.labels import list_label, split_label
from data.wordfile.limits import MAX_ROWS, SAMPLE_ROWS, SCAN_LENGTH, too_many_words
from data.wordfile.tables import HEADING, Row
from engine.errors import InputError
from engine.lexicon import MIN_WORD_LENGTH
from engine.messages import tr

Line = tuple[int, str]

_SEPARATORS = "\t;|,，、"  # a tie goes to the earlier one, so those that prose rarely has come first
_QUOTED = re.compile(r'"[^"]*"')
_MEANING = re.compile(
    rf"""\s[-–=/]+\s | — | :\s | (?<=\w)=(?=\w)            # lamp - a light
       | \s(?=[(\[/]|{terms.GRAMMAR_MARK})               # lamp (noun), lamp [lamp], lamp n. a light
       | (?<=\w\w)\s\s                                   # columns lined up with spaces
       | (?<=[a-zà-ÿ])\s(?=[\u0370-\u1cff\u2e80-\ud7ff])    # a translation in another script
       | (?<=[a-zà-ÿ])\s(?=\d[\d.]*$)                      # a count
    """,
    re.VERBOSE,
)
# What stands between a word and its meaning, such as its sound and its part of speech.
_NOTES = re.compile(rf"(?:(?:\[[^]]*]|/[^/]+/|\([^()]*\)|{terms.GRAMMAR_MARK})[\s:=–—-]*)+")
_WIDE_GAP = re.compile(r"(?<=\w\w) {2,}")


def split_prose(lines: Sequence[Line]) -> Iterator[Row]:
    """As `split_lines`, for the text between a document's tables. A single line there is a caption."""
    text = [line for _, line in lines[:SAMPLE_ROWS] if not line.startswith("#")]
    is_one_item = len(text) == 1 and next(items_in(text[0]), "") == text[0]
    if is_one_item and not has_list_marker(text[0].strip()):
        return (Row(number, (line,), HEADING) for number, line in lines)
    return split_lines(lines)


def split_lines(lines: Sequence[Line]) -> Iterator[Row]:
    """Split each line into a row. A line such as "Week 1: cat, dog" gives two: its label and its list."""
    labels = {number: label for number, line in lines if (label := list_label((line,)))}
    if len(lines) > 2 and list(labels) == [lines[0][0]] and all(is_word(line) for _, line in lines[1:3]):
        labels = {}  # a title: "Unit 2: Food, drink"
    others = _split([line for line in lines if line[0] not in labels])
    return merge(_labelled_lists(lines, labels), others, key=lambda row: row.line) if labels else others


def split_csv(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """Parse numbered lines as CSV. A row that spans several lines has the number of its first."""
    numbers: list[int] = []  # of the lines in the row being read

    def tidied() -> Iterator[str]:
        padding = re.compile(rf'" {{1,20}}(?={re.escape(separator)}|$)')  # spaces after a closing quote
        for number, line in lines:
            if line.count(separator) > MAX_ROWS or line.count('"') > 2 * MAX_ROWS:
                raise too_many_words()
            numbers.append(number)
            yield (padding.sub(lambda _: '"', line) if '" ' in line else line) + "\n"

    try:
        # Strict, or a stray quote would swallow the rows after it.
        for cells in csv.reader(tidied(), delimiter=separator, skipinitialspace=True, strict=True):
            yield Row(numbers[0], tuple(cells))
            numbers.clear()
    except csv.Error:
        raise InputError(
            tr(
                "Line {line} has a quotation mark that is not closed at the end of its cell, "
                "or a cell that is far too long.",
                line=numbers[0],
            )
        ) from None


def _split(lines: Sequence[Line]) -> Iterator[Row]:
    """Split all the lines in one way: as "word - meaning", at spaces, as CSV, or not at all.

    The way is chosen by counting how many lines of a sample from the top would suit each.
    """
    if not lines:
        return iter(())
    top = [line[:SCAN_LENGTH] for _, line in lines[:SAMPLE_ROWS]]
    top = [line for line in top if not line.startswith(("# ", "##"))] or top  # without Markdown headings
    # What is inside quotes says nothing about the separator.
    sample = _QUOTED.sub(lambda quoted: re.sub(r"\W", "", quoted[0]), "\n".join(top)).split("\n")
    separator = max(_SEPARATORS, key=lambda separator: _separator_score(separator, sample))
    lines_with_separator, lines_with_word_cell = _separator_score(separator, sample)
    defined = [cells[0] for cells in map(_split_meaning, sample) if len(cells) > 1]
    lines_with_meaning = sum(map(is_term, defined)) if any(map(is_word, defined)) else 0
    if lines_with_meaning > lines_with_word_cell and lines_with_meaning >= len(sample) / 2:
        return (Row(number, _split_meaning(line)) for number, line in lines)
    if not lines_with_word_cell and _is_spaced(top):
        return (_split_spaces(number, line, is_alone=len(top) == 1) for number, line in lines)
    if lines_with_separator:
        return split_csv(lines, separator)
    return (Row(number, (line,)) for number, line in lines)


def _separator_score(separator: str, lines: list[str]) -> tuple[int, int]:
    """How many lines contain the separator, and how many of those have a single word before it."""
    first_cells = [line.partition(separator)[0].strip() for line in lines if separator in line]
    return len(first_cells), sum(map(is_word, first_cells))


def _split_meaning(line: str) -> tuple[str, ...]:
    """Split a line such as "lamp - a light" into the word, its meaning and any notes. Others stay whole."""
    line = line.strip()
    gap = _MEANING.search(line, len(line) - len(without_list_marker(line)), SCAN_LENGTH)
    if not gap or (line[-1].isdigit() and gap[0] == " " and terms.is_series(cleaned(line))):
        return (line,)  # "Week 2" is not a word and its count
    if gap[0] == "  " and len(line) < SCAN_LENGTH:
        return tuple(_WIDE_GAP.split(line))
    word, rest = line[: gap.start()], line[gap.end() :]
    if not (notes := _NOTES.match(rest, 0, SCAN_LENGTH)):
        return word, rest
    is_aside = notes[0] == rest and rest.rfind("(") == 0 and rest.endswith(")")
    if is_aside and cleaned(rest[1:-1]) not in terms.grammar_notes():
        return word, rest[1:-1]  # "perro (dog)"
    return word, rest[notes.end() :], notes[0]


def _is_spaced(lines: list[str]) -> bool:
    """Whether the lines are lists of words with spaces between them, and not phrases or sentences."""
    if any(separator in line for line in lines[1:] or lines for separator in _SEPARATORS):
        return False
    first, *rest = lines = [line.strip() for line in lines]
    if rest and _has_capitalised_word(first) and not (is_spaced_list(first) and is_spaced_list(rest[0])):
        lines = rest  # under a title
    # If some lines are single words, the list has one entry on each line, and the others are phrases.
    # The last line is let off, because it may be the short end of a list that was wrapped.
    is_mostly_lists = sum(map(is_spaced_list, lines)) >= len(lines) / 2 and not any(map(is_word, lines[:-1]))
    return is_mostly_lists or _is_rows_of_words(lines, min_width=4 if rest else 2)


def _is_rows_of_words(lines: list[str], min_width: int) -> bool:
    """Whether the lines are long rows of different words, which sentences seldom are: "the and you was"."""
    words = [word for line in lines for word in line.split()]
    return (
        len(words) >= min_width * len(lines)
        and all(map(str.isalpha, words))
        and all(count == 1 for word, count in Counter(words).items() if len(word) >= MIN_WORD_LENGTH)
        and not any(map(_has_capitalised_word, lines))
        and not is_word(lines[0])
    )


def _has_capitalised_word(line: str) -> bool:
    """A single capital, such as "I", doesn't count."""
    return not " ".join(word for word in line.split() if len(word) > 1).islower()


def _split_spaces(number: int, line: str, *, is_alone: bool) -> Row:
    """Split a line at its spaces, unless it is a title. `is_alone` means that it is the only line."""
    line = line.strip()
    is_title = not is_alone and not is_spaced_list(line) and _has_capitalised_word(line)
    if is_title or line.startswith("#"):
        # A title of one word may really be a word of the list, so it isn't marked as a heading.
        return Row(number, (line,), HEADING if " " in line else "")
    return Row(number, tokens_in(without_list_marker(line)), is_list=True)


def _labelled_lists(lines: Sequence[Line], labels: dict[int, str]) -> Iterator[Row]:
    for number, line in lines:
        if label := labels.get(number):
            yield from split_label(Row(number, (line,)), label)

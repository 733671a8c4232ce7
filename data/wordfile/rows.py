"""Cuts text into rows and cells, by whichever separator it uses."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from data.wordfile.limits import check_count
from engine.errors import InputError
from engine.letters import fold

PREAMBLE = 20  # the most rows that titles and headings can take
SAMPLE = 200  # rows that decide the separator and the layout
_LONGEST_HEAD = 1000  # how far into a line to look for the separator, and into a cell for a word

_SEPARATORS = "\t;|,"  # on a tie, the one that is rarer in prose wins
# Excel's separator hint, a code fence from a chat, and an empty row of a one-column sheet.
_NOISE = re.compile(r'^("?sep=.*|```\w*|"")$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'"[^"]*"')
_MARKER = re.compile(
    r"""(?: [(#]?\d+(?:\.\d+)* (?:\s?[.):\-–]+|\s)   # 1.  2)  (3)  4 -
          | \(?(?:[a-z]|[ivx]{2,5}) (?:\)|\.\s)      # a)  b.  iv.
          | [-*+>]\s+\[[ x]\] | \[[ x]?\]            # a check box
          | [-*+>–—·•‣⁃∙→■-◿☐-☒★✓✔➢➤\uf0a7\uf0b7]    # the last two are from Word
        )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_DEFINITION = re.compile(r"\s[-–=]+\s|—|:\s|\s\(|(?<=\w\w)  ")  # "cat - a pet", "cat: a pet", "cat (noun)"
_WRAPPING = " \"'`“”‘’„«»*_.,;!?"


class Row(NamedTuple):
    line: int
    cells: list[str]  # trimmed; at least one has text


def bare(cell: str) -> str:
    """A cell's word: folded, and without a bullet, number, quotes or closing punctuation."""
    cell = cell[:_LONGEST_HEAD]
    if cell.isalpha():
        return fold(cell)
    return " ".join(fold(_unmarked(cell)).split()).strip(_WRAPPING)


def is_marked(cell: str) -> bool:
    """Whether a cell is an item of a numbered or bulleted list."""
    return bool(_MARKER.match(cell))


def is_word(cell: str) -> bool:
    """Whether a cell is meant as a word, playable or not. A lone letter is more likely a label."""
    word = bare(cell)
    return len(word) > 1 and re.sub("['’-]", "", word).isalpha()


def read_rows(text: str) -> list[Row]:
    lines = _NOISE.sub("", text).split("\n")
    sample = list(islice(filter(str.strip, lines), SAMPLE))
    rows = []
    for number, cells in _split(lines, sample):
        if any(cells := [cell.strip() for cell in cells]):
            rows.append(Row(number, cells))
            check_count(len(rows) - PREAMBLE)
    return rows


def _split(lines: list[str], sample: list[str]) -> Iterator[tuple[int, list[str]]]:
    # What is inside quotes says nothing about the separator.
    plain = _QUOTED.sub(lambda quoted: re.sub(r"\W", "", quoted[0]), "\n".join(sample))
    unquoted = [line[:_LONGEST_HEAD] for line in plain.split("\n")]
    separator = max(_SEPARATORS, key=lambda separator: _fit(separator, unquoted))
    split, words = _fit(separator, unquoted)
    defined = sum(len(cells) > 1 and is_word(cells[0]) for cells in map(_split_definition, unquoted))
    if defined > words and defined >= len(unquoted) / 2:
        return ((number, _split_definition(line)) for number, line in enumerate(lines, 1))
    if split:
        return _split_csv(lines, separator)
    return ((number, [line]) for number, line in enumerate(lines, 1))


def _fit(separator: str, lines: list[str]) -> tuple[int, int]:
    """How many lines a separator splits, and how many of those then open with a word."""
    heads = [line.partition(separator)[0].strip() for line in lines if separator in line]
    return len(heads), sum(map(is_word, heads))


def _split_csv(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a stray quote would swallow the rows after it. Spaces after a quote are harmless.
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    tidied = (padding.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(tidied, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {number} has a quotation mark that is not closed at the end of its cell, "
            "or a cell that is far too long."
        ) from None


def _split_definition(line: str) -> list[str]:
    line = line.strip()
    gap = _DEFINITION.search(line, len(line) - len(_unmarked(line)))
    return [line[: gap.start()], line[gap.end() :]] if gap else [line]


def _unmarked(cell: str) -> str:
    cell = cell.strip().lstrip('"')
    marker = _MARKER.match(cell)
    return cell[marker.end() :] if marker else cell

"""Separates a list from a label on the same line, as in "Week 1: cat, dog"."""

import re
from collections.abc import Sequence
from itertools import islice

from data.wordfile import terms
from data.wordfile.cells import cleaned, is_spaced_list, is_word, items_in, tokens_in
from data.wordfile.limits import MAX_ROWS, SCAN_LENGTH
from data.wordfile.tables import HEADING, Row

_LABEL = re.compile(r"([^:,;\t\"]{1,60}?)(?::|\s[-–—]\s)")


def list_label(cells: Sequence[str]) -> str:
    """The label at the start of the first cell, such as "Week 1:", if a list follows it. Else empty."""
    label = _LABEL.match(cells[0])
    if not label:
        return ""
    name, rest = cleaned(label[1]), cells[0][label.end() :][:SCAN_LENGTH].strip()
    # "Monday - lundi, lunes" is a word and its meanings.
    is_series = terms.is_series(name) and (label[0].endswith(":") or not name.isalpha())
    if not (is_series or name.endswith(tuple(terms.of("list_names")))):
        return ""
    if len(cells) > 1:
        return label[0] if is_word(rest) and rest.islower() and is_word(cells[1]) else ""
    is_list = next(items_in(rest), rest) != rest or (rest.islower() and is_spaced_list(rest))
    return label[0] if is_list else ""


def split_label(row: Row, label: str) -> tuple[Row, Row]:
    """Split a row in two: its label, marked as a heading, and the items that follow the label."""
    first, *others = row.filled
    items = tuple(islice(items_in(first[len(label) :].strip()), MAX_ROWS + 1))
    if len(items) < 2:
        items = tokens_in(first[len(label) :])
    return Row(row.line, (label,), HEADING), Row(row.line, (*items, *others), is_list=True)

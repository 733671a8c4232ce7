"""Reads JSON: lists of words however they are nested, records, and words mapped to their meanings."""

import json
import json.decoder
import json.scanner
import re
from collections.abc import Iterator
from typing import Any

from data.wordfile import terms
from data.wordfile.cells import cleaned, has_article, is_phrase, is_word
from data.wordfile.limits import MAX_CELLS, MAX_COLUMNS, SAMPLE_ROWS, SCAN_LENGTH, ReadLimits
from data.wordfile.tables import HEADING, Row, Table, collect
from engine.errors import InputError
from engine.messages import number, tr

_OPENING = re.compile(r'\{\s*["}]|\[\s*["{\[]|\[\s*]\s*$')


class _Text(str):
    """A JSON string that remembers its line number, for the report of what was skipped."""

    __slots__ = ("line",)
    line: int


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text.lstrip()[:SCAN_LENGTH]))


def read(text: str, limits: ReadLimits) -> list[Table]:
    if sum(map(text.count, ",[{")) > MAX_CELLS // 2:
        raise InputError(
            tr("The file has too many values: the limit for JSON is {most}.", most=number(MAX_CELLS // 2))
        )
    try:
        values = list(_parse(text))
        return list(_tables(values[0] if len(values) == 1 else values, limits))
    except json.JSONDecodeError as error:
        raise InputError(
            tr("The file is JSON, but line {line} of it is not valid.", line=error.lineno)
        ) from None
    except RecursionError:
        raise InputError(tr("The file is JSON that is nested too deeply.")) from None


def _parse(text: str) -> Iterator[Any]:
    """Yield each top-level value: one for ordinary JSON, and one for each line of JSON Lines."""
    line, counted = 1, 0

    def parse_string(source: str, start: int, strict: bool) -> tuple[_Text, int]:
        nonlocal line, counted
        line, counted = line + source.count("\n", counted, start), start
        value, end = json.decoder.scanstring(source, start, strict)  # type: ignore[attr-defined]
        located = _Text(value)
        located.line = line
        return located, end

    # Use the pure-Python scanner, because the one in C ignores `parse_string`, which notes each line.
    # Numbers are never used, so `len` stands in for converting them, which can fail on a huge one.
    decoder: Any = json.JSONDecoder(strict=False, parse_int=len, parse_float=len, object_pairs_hook=_merge)
    decoder.parse_string = parse_string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    start = re.compile(r"\S")
    at = 0
    while found := start.search(text, at):
        value, at = decoder.raw_decode(text, found.start())
        yield value


def _merge(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build an object. A repeated key gets a list of all its values, so that no word is lost."""
    values: dict[str, list[Any]] = {}
    for key, value in pairs:
        values.setdefault(key, []).append(value)
    return {key: found[0] if len(found) == 1 else found for key, found in values.items()}


def _tables(value: Any, limits: ReadLimits) -> Iterator[Table]:
    """Convert a value to tables, by its shape: records, a list, a glossary, or named lists."""
    is_records = isinstance(value, list) and any(isinstance(item, dict) for item in value)
    if is_records or _names_words(value):
        yield from _records(value, limits)
    elif isinstance(value, list):
        yield Table(collect(_list_rows(value), limits))
    elif isinstance(value, dict) and _is_glossary(value):
        rows = (Row(_line(meaning), (key, _joined(meaning))) for key, meaning in value.items())
        yield Table(collect(rows, limits))
    elif isinstance(value, dict):
        for key, inner in value.items():
            limits.count_table()
            label = (key, inner) if isinstance(inner, str) else (key,)
            yield Table(collect([Row(_line(inner), label, HEADING)], limits))
            yield from _tables(inner, limits)


def _names_words(value: Any) -> bool:
    """Whether an object keeps its words in a field "word" or "words".

    A glossary that happens to define "word" doesn't count: its value is a definition.
    """
    if not isinstance(value, dict) or len(value) > MAX_COLUMNS // 5:
        return False
    fields = (inner for key, inner in value.items() if terms.is_word_heading(cleaned(key)))
    return any(
        (isinstance(inner, list) and all(isinstance(item, str) for item in inner))
        or (isinstance(inner, str) and is_word(inner))
        for inner in fields
    )


def _is_glossary(value: dict[str, Any]) -> bool:
    """Whether an object's keys are the words, rather than the names of lists."""

    def holds_list(inner: Any) -> bool:
        if isinstance(inner, dict):
            return _names_words(inner) or (bool(inner) and all(map(holds_list, inner.values())))
        items = inner[:SAMPLE_ROWS] if isinstance(inner, list) else []
        # A lone "a light" is a definition, but "el perro" and "el gato" are a list.
        return any(
            not isinstance(item, str) or (is_word(item) and (len(items) > 1 or not has_article(item)))
            for item in items
        )

    is_thesaurus = len(value) > SAMPLE_ROWS and all(map(is_word, list(value)[:SAMPLE_ROWS]))
    return is_thesaurus or not any(map(holds_list, value.values()))


def _list_rows(items: list[Any]) -> Iterator[Row]:
    """Rows for an array. An inner array is one row if it has definitions, and otherwise more words."""
    inner = [
        text for item in items[:SAMPLE_ROWS] if isinstance(item, list) for text in _texts(item[:MAX_COLUMNS])
    ]
    # After a word that has no article, "a light" is a definition.
    entries = [text for text in inner if has_article(inner[0]) or not has_article(text)]
    has_meanings = sum(is_word(text) or is_phrase(text) for text in entries) < 0.8 * len(inner)
    for item in items:
        if has_meanings and isinstance(item, list):
            yield Row(_line(item), tuple(map(_joined, item)))
        else:
            yield from (Row(text.line, (text,), is_list=True) for text in _texts(item))


def _records(value: Any, limits: ReadLimits) -> Iterator[Table]:
    """A table with a column for each key, and a row for each object at any depth."""
    columns: dict[str, int] = {}

    def rows(value: Any) -> Iterator[Row]:
        if isinstance(value, _Text):
            yield Row(value.line, (value,), is_list=True)
        elif isinstance(value, list):
            for item in value:
                yield from rows(item)
        elif isinstance(value, dict):
            fields = {key: inner for key, inner in value.items() if not _holds_objects(inner)}
            cells = {columns.setdefault(key, len(columns)): _joined(inner) for key, inner in fields.items()}
            if len(columns) > MAX_COLUMNS:
                raise InputError(
                    tr(
                        "The file's records have too many different keys: the limit is {most}.",
                        most=MAX_COLUMNS,
                    )
                )
            yield Row(_line(fields), tuple(cells.get(at, "") for at in range(max(cells, default=0) + 1)))
            for key, inner in value.items():
                if key not in fields:
                    yield from rows(inner)

    collected = collect(rows(value), limits)
    keys = collect([Row(1, tuple(dict.fromkeys(_keys(value))), HEADING)], limits)
    yield Table(keys + collected, tuple(columns))


def _keys(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    if isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _keys(inner)


def _holds_objects(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_holds_objects, value)))


def _texts(value: Any) -> Iterator[_Text]:
    """Every string value at any depth, without the keys."""
    if isinstance(value, _Text):
        yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _joined(value: Any) -> str:
    return "\n".join(_texts(value))


def _line(value: Any) -> int:
    return next((text.line for text in _texts(value)), 1)

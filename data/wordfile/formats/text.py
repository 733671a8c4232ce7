"""Reads text: plain lists, CSV, Markdown, and the exports of Anki and Hunspell."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, islice

from data.wordfile.cells import is_word, items_in
from data.wordfile.formats.separators import Line, split_csv, split_lines, split_prose
from data.wordfile.limits import MAX_COLUMNS, MAX_ROWS, SAMPLE_ROWS, SCAN_LENGTH, ReadLimits, too_many_words
from data.wordfile.tables import COMMENT, HEADING, Row, Table, collect
from engine.messages import translatable

_CODE = translatable("a line of code")
_NOISE = re.compile(r'"?sep=.{0,2}[,;\t"]*|""', re.IGNORECASE)  # Excel's "sep=;" line, or an empty cell
_FENCE = re.compile(r" {0,3}(```|~~~(?!~))[\w+-]* *")
_TABLE_DIVIDER = re.compile(r"(?=.*\|)(?=.*-)[ |:-]+")
_ANKI_SETTING = re.compile(r"#(separator|html|columns|tags|deck|notetype|\w+ column):(.*)")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_ANKI_MARKUP = re.compile(r"<[^<>]{0,200}>|\[sound:[^]]{0,200}]")


def read(text: str, limits: ReadLimits) -> list[Table]:
    if text.startswith("['"):  # a list as Python prints it
        text = text[1:].rstrip().removesuffix("]")
    lines = list(islice(_filled_lines(text), 2 * MAX_ROWS + 1))
    if len(lines) > 2 * MAX_ROWS:
        raise too_many_words()
    if lines and _ANKI_SETTING.match(lines[0][1], 0, SCAN_LENGTH):
        return [_read_anki(lines, limits)]
    if _is_hunspell(lines):
        rows = (Row(number, tuple(line.split("/", 1))) for number, line in lines[1:])
        return [Table(collect(rows, limits), ("word", "flags"))]
    return list(_read_markdown(lines, limits))


def _filled_lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not (len(line) < SCAN_LENGTH and _NOISE.fullmatch(line)):
            yield number, line


def _is_hunspell(lines: list[Line]) -> bool:
    """Whether the text is a spelling dictionary: a count, then lines like "lamp/SM"."""
    sample = [line for _, line in lines[1:SAMPLE_ROWS]]
    return any("/" in line for line in sample) and lines[0][1].strip().isdigit()


def _read_anki(lines: list[Line], limits: ReadLimits) -> Table:
    """Read an export of Anki flashcards, whose opening lines, such as "#separator:tab", describe it."""
    settings: dict[str, str] = {}
    count = 0
    while count < len(lines) and (setting := _ANKI_SETTING.match(lines[count][1], 0, SCAN_LENGTH)):
        settings[setting[1]] = setting[2].rstrip(",;\t") or setting[2]  # as padded by a spreadsheet
        count += 1
    named = settings.get("separator", "").strip().lower()
    separator = named if named in _ANKI_SEPARATORS.values() else _ANKI_SEPARATORS.get(named, "\t")
    body = lines[count:]
    is_as_stated = any(separator in line for _, line in body[:SAMPLE_ROWS]) or not any(
        name.endswith(" column") for name in settings
    )
    rows = split_csv(body, separator) if is_as_stated else split_lines(body)
    notes = (row._replace(cells=tuple(map(_without_markup, row.cells))) for row in rows)
    given = dict(enumerate(settings["columns"].split(separator))) if "columns" in settings else {}
    roles = {value.strip(): name.split()[0] for name, value in settings.items() if name.endswith(" column")}
    fields = iter(["Front"])
    headings = [
        roles.get(str(index + 1)) or given.get(index) or next(fields, "") for index in range(MAX_COLUMNS)
    ]
    comments = [Row(number, (line,), COMMENT) for number, line in lines[:count]]
    return Table(collect(comments, limits) + collect(notes, limits), tuple(headings))


def _without_markup(cell: str) -> str:
    return html.unescape(_ANKI_MARKUP.sub(" ", cell)) if len(cell) < 10 * SCAN_LENGTH else cell


def _read_markdown(lines: list[Line], limits: ReadLimits) -> Iterator[Table]:
    """Yield a table for each Markdown table, code block and run of text. Most files are one run of text."""
    kinds = _kinds(lines)
    blocks = []
    for (kind, _), group in groupby(zip(kinds, lines, strict=True), key=lambda pair: pair[0]):
        if kind != "fence":
            limits.count_table()
            blocks.append((kind, [line for _, line in group]))
    present = {kind for kind, _ in blocks}
    for kind, block in blocks:
        if kind == "table":
            rows = (Row(number, _table_cells(line)) for number, line in block)
            yield _markdown_table(collect(rows, limits))
        elif kind == "code" and present != {"code"} and ("table" in present or not _holds_words(block)):
            yield Table(collect((Row(number, (line,), _CODE) for number, line in block), limits))
        elif kind == "text" and len(blocks) > 1:
            yield Table(collect(split_prose(block), limits))
        else:
            yield Table(collect(split_lines(block), limits))


def _kinds(lines: list[Line]) -> list[tuple[str, int]]:
    """Label each line as text, table, fence or code, with a number that tells adjacent blocks apart."""
    kinds: list[tuple[str, int]] = []
    kind = text = ("text", 0)
    for at, (number, line) in enumerate(lines):
        if len(line) < SCAN_LENGTH and _FENCE.fullmatch(line):
            kinds.append(("fence", 0))
            kind = text if kind[0] == "code" else ("code", number)
            continue
        if kind[0] != "code":
            below = lines[at + 1][1] if at + 1 < len(lines) else ""
            if "|" not in line:
                kind = text
            elif "|" in below and len(below) < 10 * SCAN_LENGTH and _TABLE_DIVIDER.fullmatch(below):
                kind = ("table", number)
        kinds.append(kind)
    return kinds


def _table_cells(line: str) -> tuple[str, ...]:
    return tuple(line.strip().removeprefix("|").removesuffix("|").split("|", MAX_ROWS))


def _markdown_table(rows: list[Row]) -> Table:
    """Build a table, taking the first row as headings only if it has a capital and two rows follow.

    Markdown requires a header row, so people who want a plain grid put their first words in it.
    """
    if len(rows) < 3 or not any(cell[:1].isupper() for cell in rows[0].cells[:MAX_COLUMNS]):
        return Table(rows)
    return Table([rows[0]._replace(left_out=HEADING), *rows[1:]], rows[0].cells)


def _holds_words(block: list[Line]) -> bool:
    """Whether a code block holds a list of words, as one copied from a chat often does, and not code."""
    firsts = [next(items_in(line[:SCAN_LENGTH].strip()), "") for _, line in block[:SAMPLE_ROWS]]
    return sum(map(is_word, firsts)) > 0.7 * len(firsts)

"""Reads a Word document: its tables, and the paragraphs between them as lines of text."""

import io
from collections.abc import Iterator
from heapq import merge
from itertools import count, groupby
from typing import Any

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from data.wordfile.formats.separators import Line, split_lines, split_prose
from data.wordfile.limits import MAX_COLUMNS, MAX_ROWS, ReadLimits
from data.wordfile.tables import HEADING, Row, Table, collect
from engine.messages import translatable

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN, _TEXT = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:r", "w:t"))
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_TEXT_BOX = qn("w:txbxContent")
# Elements that repeat text found elsewhere: a text box's copy for old versions of Word, and the original of
# text that was moved with Track Changes on.
_COPIES = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", qn("w:moveFrom"))
_MARGINS = ("/header", "/footer", "/footnotes", "/endnotes", "/comments")


def read(file: io.BytesIO, limits: ReadLimits) -> list[Table]:
    document = Document(file)
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    numbers = count(1)
    blocks = list(_blocks(document.element.body))
    has_tables = any(block.tag == _TABLE for block in blocks)
    tables = []
    for tag, group in groupby(blocks, key=lambda block: block.tag):
        if tag == _TABLE:
            parts = [_table_rows(table, styles, numbers) for table in group]
        else:
            parts = [_paragraph_rows(list(group), styles, numbers, has_tables=has_tables)]
        for rows in parts:
            limits.count_table()
            tables.append(Table(collect(rows, limits)))
    margins = {link.target_part for link in document.part.rels.values() if link.reltype.endswith(_MARGINS)}
    notes = (
        Row(next(numbers), (_text(paragraph),), translatable("in a header, footer, footnote or comment"))
        for part in sorted(margins, key=lambda part: part.partname)
        for paragraph in _find(parse_xml(part.blob), _PARAGRAPH)
    )
    return [*tables, Table(collect(notes, limits))]


# The XML is walked here because python-docx's lists of paragraphs miss text boxes, content controls and
# tracked insertions.
def _find(element: Any, *tags: str) -> Iterator[Any]:
    """The descendants with one of those tags, at any depth, without looking inside a match."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _COPIES:
            yield from _find(child, *tags)


def _blocks(element: Any) -> Iterator[Any]:
    """Every paragraph and table in order, including those in text boxes."""
    for block in _find(element, _PARAGRAPH, _TABLE):
        yield block
        if block.tag == _PARAGRAPH:
            for box in _find(block, _TEXT_BOX):
                yield from _blocks(box)


def _text(paragraph: Any) -> str:
    parts = (part for run in _find(paragraph, _RUN) for part in run)
    return "".join((part.text or "") if part.tag == _TEXT else _SIGNS.get(part.tag, "") for part in parts)


def _marked_text(paragraph: Any, styles: dict[str, str]) -> str:
    """A paragraph's text, with a bullet if Word draws a bullet or number before it."""
    text, style = _text(paragraph), styles.get(paragraph.style, "")
    is_item = style.startswith(("list bullet", "list number")) or (
        paragraph.pPr is not None and paragraph.pPr.numPr is not None
    )
    return f"• {text}" if is_item and text.strip() else text


def _paragraph_rows(
    paragraphs: list[Any], styles: dict[str, str], numbers: Iterator[int], *, has_tables: bool
) -> Iterator[Row]:
    """Rows for a run of paragraphs: headings by their style, and the rest split as lines of text."""
    headings: list[Row] = []
    lines: list[Line] = []
    for paragraph in paragraphs:
        if styles.get(paragraph.style, "").startswith(("heading", "title", "subtitle", "caption")):
            headings.append(Row(next(numbers), (_text(paragraph),), HEADING))
        else:
            numbered = [
                (next(numbers), line) for line in _marked_text(paragraph, styles).split("\n", MAX_ROWS)
            ]
            lines += [(number, line) for number, line in numbered if line.strip()]
    yield from merge(
        headings, split_prose(lines) if has_tables else split_lines(lines), key=lambda row: row.line
    )


def _table_rows(table: Any, styles: dict[str, str], numbers: Iterator[int]) -> Iterator[Row]:
    for row in _find(table, _ROW):
        cells = []
        for cell in _find(row, _CELL):
            cells.append("\n".join(_marked_text(paragraph, styles) for paragraph in _paragraphs(cell)))
            cells += [""] * (min(cell.grid_span, MAX_COLUMNS) - 1)
        yield Row(next(numbers), tuple(cells))


def _paragraphs(element: Any) -> Iterator[Any]:
    for paragraph in _find(element, _PARAGRAPH):
        yield paragraph
        yield from _paragraphs(paragraph)

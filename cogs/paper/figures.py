"""Draws each kind of puzzle, in black on white. Lengths are in points, and y runs up the page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from cogs.paper.font import CAP_HEIGHT, NORMAL, SMALL, font_name, paragraph, text_width
from cogs.paper.worksheet import LetterRing, LetterRow
from cogs.ui.screen import in_pages

GAP = 12
_THIN, _THICK = 0.6, 1.4  # widths of lines
_ROW_HEIGHT, _TILE_STEP, _TILE_HEIGHT, _CORNER = 29.5, 20.0, 20.0, 2.5
_MAX_TILES_SHARE = 0.58  # of a row's width; a longer word has narrower tiles
_MIN_LINE_WIDTH, _WIDTH_PER_WRITTEN_LETTER = 125, 13
_MIN_CLUE_WIDTH, _MAX_CLUE_HEIGHT = 70, 26  # for a clue that is beside its tiles
_HUB_SHARE = 0.36  # of a ring's radius
# With the first, three pairs of rings fill a page. With the second, one pair fits under large instructions.
_RADIUS_ABREAST, _RADIUS_IN_LARGE_TYPE = 76, 60


@dataclass(frozen=True, slots=True)
class _Columns:
    """Where the parts of a section's rows begin, so that they line up."""

    tiles: float
    clue: float  # 0 if the clues go under the tiles
    line: float
    tiles_width: float


def row_figures(rows: Sequence[LetterRow], width: float) -> list[Flowable]:
    """The clues go between the tiles and the lines if all of them fit there, and otherwise under them."""
    if not rows:
        return []
    longest = max(len(row.letters) for row in rows)
    left = max(text_width(row.label, NORMAL) for row in rows) + GAP * 2 / 3
    tiles_width = min(longest * _TILE_STEP, (width - left) * _MAX_TILES_SHARE)
    after_tiles = left + tiles_width + GAP
    article_width = max(text_width(row.article, NORMAL) for row in rows)
    line = width - article_width - max(_MIN_LINE_WIDTH, longest * _WIDTH_PER_WRITTEN_LETTER)
    room = line - GAP - after_tiles
    clues = [paragraph(row.clue, SMALL) for row in rows if row.clue]
    if clues and room >= _MIN_CLUE_WIDTH and all(_height(clue, room) <= _MAX_CLUE_HEIGHT for clue in clues):
        columns = _Columns(left, after_tiles, line, tiles_width)
    else:
        columns = _Columns(left, 0, after_tiles, tiles_width)
    return [_Row(row, columns, width) for row in rows]


def ring_figures(rings: Sequence[LetterRing], width: float, *, is_large: bool) -> list[Flowable]:
    """Rings that ask for no lines go two abreast, as in a newspaper. In large type, all of them do."""
    if not is_large and any(ring.blanks for ring in rings):
        return [_RingWithLines(ring, width) for ring in rings]
    radius = _RADIUS_IN_LARGE_TYPE if is_large else _RADIUS_ABREAST
    return [_RingsAbreast(pair, width, radius) for pair in in_pages(rings, 2)]


def draw_writing_line(canvas: Canvas, lead: str, left: float, right: float, y: float) -> None:
    """A line to write on, with any text that leads up to it."""
    if lead:
        canvas.setFont(font_name(), NORMAL)
        canvas.drawString(left, y + 1, lead)
        left += text_width(lead, NORMAL) + 4
    canvas.setLineWidth(_THIN)
    canvas.line(left, y, right, y)


class _Figure(Flowable):
    """Something whose size is known from the start, and that is never split between pages."""

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:  # noqa: N803 (ReportLab's names)
        return self.width, self.height


class _Row(_Figure):
    def __init__(self, row: LetterRow, columns: _Columns, width: float) -> None:
        super().__init__()
        self._row, self._columns, self._clue = row, columns, paragraph(row.clue, SMALL)
        room = columns.line - GAP - columns.clue if columns.clue else width - columns.tiles
        self._clue_height = _height(self._clue, room)
        is_under = row.clue and not columns.clue
        self.width, self.height = width, _ROW_HEIGHT + (self._clue_height + 3 if is_under else 0)

    def draw(self) -> None:
        canvas, row, columns = self.canv, self._row, self._columns
        middle = self.height - _ROW_HEIGHT / 2
        bottom = middle - _TILE_HEIGHT / 2
        canvas.setFont(font_name(), NORMAL)
        canvas.drawRightString(columns.tiles - GAP * 2 / 3, middle - NORMAL * CAP_HEIGHT / 2, row.label)
        step = min(_TILE_STEP, columns.tiles_width / len(row.letters))
        canvas.setLineWidth(_THIN)
        for place, letter in enumerate(row.letters):
            left = columns.tiles + place * step
            canvas.roundRect(left, bottom, step * 0.9, _TILE_HEIGHT, _CORNER)
            _draw_letter(canvas, letter, left + step * 0.45, middle, step * 0.66)
        draw_writing_line(canvas, row.article, columns.line, self.width, bottom)
        if columns.clue:
            self._clue.drawOn(canvas, columns.clue, middle - self._clue_height / 2)
        else:
            self._clue.drawOn(canvas, columns.tiles, bottom - 3 - self._clue_height)


class _RingWithLines(_Figure):
    """A ring, with its targets and a tile for each of its letters beside it, and lines all round it."""

    _RADIUS, _COLUMNS, _COLUMNS_OF_RING = 75, 6, 2
    _FIRST_LINE, _LINE_HEIGHT = 80, 21  # how far down the first line is, and each of the others
    _MAX_ROWS = 9  # so that two rings always fit on a page

    def __init__(self, ring: LetterRing, width: float) -> None:
        super().__init__()
        self._ring, self._step = ring, (width + GAP) / self._COLUMNS
        self._lines: list[tuple[int, float]] = []  # the column of each, and how far down it is
        for row in range(self._MAX_ROWS):
            depth = self._FIRST_LINE + row * self._LINE_HEIGHT
            is_beside = depth < 2 * self._RADIUS + GAP
            if is_beside or len(self._lines) < ring.blanks:
                columns = range(self._COLUMNS_OF_RING if is_beside else 0, self._COLUMNS)
                self._lines += [(column, depth) for column in columns]
        self.width, self.height = width, max(2 * self._RADIUS, self._lines[-1][1]) + 3 * GAP

    def draw(self) -> None:
        canvas, ring = self.canv, self._ring
        left, top = self._COLUMNS_OF_RING * self._step, self.height - GAP
        _draw_ring(canvas, ring, self._RADIUS, top - self._RADIUS, self._RADIUS)
        for text, size, depth in ((ring.label, NORMAL, 9), (ring.targets, SMALL, 24)):
            canvas.setFont(font_name(), size)
            canvas.drawString(left, top - depth, text)
        canvas.setLineWidth(_THIN)
        for place in range(len(ring.centre + ring.rim)):
            canvas.roundRect(left + place * (_TILE_STEP + 2), top - 55, _TILE_STEP, _TILE_HEIGHT, _CORNER)
        for column, down in self._lines:
            draw_writing_line(canvas, "", column * self._step, (column + 1) * self._step - GAP, top - down)


class _RingsAbreast(_Figure):
    """One or two rings, each with its label and targets beneath."""

    def __init__(self, rings: Sequence[LetterRing], width: float, radius: float) -> None:
        super().__init__()
        self._rings, self._radius = rings, radius
        self.spaceAfter = 1.5 * GAP  # so that a label is clearly nearer to its own ring than to the next
        self._captions = [
            [paragraph(ring.label, NORMAL, is_centred=True), paragraph(ring.targets, SMALL, is_centred=True)]
            for ring in rings
        ]
        tallest = max(sum(_height(text, width / 2) for text in caption) for caption in self._captions)
        self.width, self.height = width, 2 * radius + tallest + 1.5 * GAP

    def draw(self) -> None:
        for place, (ring, caption) in enumerate(zip(self._rings, self._captions, strict=True)):
            middle = self.width * (place + 0.5) / len(self._rings)
            y = self.height - GAP / 2 - self._radius
            _draw_ring(self.canv, ring, middle, y, self._radius)
            y -= self._radius + GAP / 3
            for text in caption:
                y -= text.height
                text.drawOn(self.canv, middle - self.width / 4, y)


def _draw_ring(canvas: Canvas, ring: LetterRing, x: float, y: float, radius: float) -> None:
    def around(distance: float, place: float) -> tuple[float, float]:
        angle = math.tau * place / len(ring.rim)
        return x + distance * math.sin(angle), y + distance * math.cos(angle)

    canvas.setLineWidth(_THICK)
    canvas.circle(x, y, radius)
    for place in range(len(ring.rim)):
        canvas.line(x, y, *around(radius, place + 0.5))
    canvas.circle(x, y, radius * _HUB_SHARE, fill=1)
    canvas.setFillGray(1)
    _draw_letter(canvas, ring.centre, x, y, radius * 0.4)
    canvas.setFillGray(0)
    for place, letter in enumerate(ring.rim):
        _draw_letter(canvas, letter, *around(radius * 0.69, place), radius * 0.32)


def _draw_letter(canvas: Canvas, letter: str, x: float, y: float, size: float) -> None:
    """A capital letter, centred on a point."""
    canvas.setFont(font_name(), size)
    canvas.drawCentredString(x, y - size * CAP_HEIGHT / 2, letter.upper())


def _height(text: Paragraph, width: float) -> float:
    """Wrap text to a width, ready to be drawn, and return its height."""
    return text.wrap(width, math.inf)[1]

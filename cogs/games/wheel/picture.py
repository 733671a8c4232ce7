"""The Wordwheel picture: the wheel, the shading beside it, and any hints in boxes beneath.

The shading is an optional aid: a cell for each first letter and each length, with the number of words left. A
cell fades as its words are found.
"""

import math
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from cogs.ui.canvas import (
    BLUE,
    CARD,
    ENLARGE,
    GOLD,
    MARGIN,
    MUTED,
    PAPER,
    SMALL,
    WIDTH,
    Canvas,
    Point,
    blend,
    smooth_mask,
)
from engine.games.wheel.game import Tally
from engine.messages import tr

HEIGHT, HINTS_HEIGHT = 368, 76

_SPOKES = 8
_RADIUS, _HUB_RADIUS, _LETTER_RADIUS, _SPOKE_WIDTH = 162, 55, 114, 5
_BOX, _BOX_STEP = 60, 67
_COLUMNS, _COLUMN_STEP, _ROW_STEP = 3, 89, 43
_CELL_WIDTH, _CELL_HEIGHT, _TAB_WIDTH = 83, 38, 32
_SHADING_LEFT = WIDTH - MARGIN - (_COLUMNS - 1) * _COLUMN_STEP - _CELL_WIDTH
_FAINTEST = 0.35  # the weakest shade, so that a cell with one word left still differs from an empty one

# Font sizes on the rim, at the centre and in the hint boxes.
_TEXT_SIZES = {"small": (40, 50, 30), "medium": (52, 64, 37), "large": (63, 78, 44)}


@dataclass(frozen=True, slots=True)
class WheelPicture:
    """Everything that the picture shows. If two of these are equal, the picture needs no new upload."""

    centre: str
    rim: str  # eight letters, clockwise from the top
    hints: str  # nine characters, "_" for an empty box
    by_letter: tuple[Tally, ...]  # empty, like by_length, when shading is off
    by_length: tuple[Tally, ...]
    text: str  # "small", "medium" or "large"


def draw_wheel(picture: WheelPicture) -> bytes:
    """The picture as a PNG. Safe to call from several threads at once."""
    has_hints = bool(picture.hints.strip("_"))
    canvas = Canvas(HEIGHT + HINTS_HEIGHT if has_hints else HEIGHT)
    rim_size, centre_size, hint_size = _TEXT_SIZES[picture.text]
    shaded = bool(picture.by_letter or picture.by_length)
    hub = (MARGIN + _RADIUS if shaded else WIDTH / 2, MARGIN + _RADIUS)

    canvas.stamp(_sectors(), hub[0] - _RADIUS, hub[1] - _RADIUS, PAPER)
    canvas.disc(hub, _HUB_RADIUS, GOLD)
    canvas.text(picture.centre.upper(), hub, centre_size, CARD)
    for place, letter in enumerate(picture.rim):
        canvas.text(letter.upper(), _around(hub, _LETTER_RADIUS, place), rim_size, CARD)

    if shaded:
        _draw_shading(canvas, tr("Left, by first letter"), picture.by_letter, MARGIN + 10)
        _draw_shading(canvas, tr("Left, by length"), picture.by_length, MARGIN + 180)
    if has_hints:
        _draw_hints(canvas, picture.hints, hint_size)
    return canvas.png()


def _around(hub: Point, radius: float, place: float) -> Point:
    """The point that is `place` eighths of a turn clockwise from the top."""
    angle = math.tau * place / _SPOKES
    return hub[0] + radius * math.sin(angle), hub[1] - radius * math.cos(angle)


@cache
def _sectors() -> Image.Image:
    def draw(pen: ImageDraw.ImageDraw) -> None:
        radius = _RADIUS * ENLARGE
        hub = (radius - 0.5, radius - 0.5)
        pen.circle(hub, radius - 0.5, fill=255)
        for place in range(_SPOKES):
            pen.line((hub, _around(hub, radius + ENLARGE, place + 0.5)), fill=0, width=_SPOKE_WIDTH * ENLARGE)
        pen.circle(hub, (_HUB_RADIUS + _SPOKE_WIDTH) * ENLARGE, fill=0)

    return smooth_mask(2 * _RADIUS, 2 * _RADIUS, draw)


def _draw_shading(canvas: Canvas, heading: str, shades: tuple[Tally, ...], heading_y: int) -> None:
    canvas.text(heading, (_SHADING_LEFT + 2, heading_y), SMALL, MUTED, Canvas.LEFT)
    for place, shade in enumerate(shades):
        row, column = divmod(place, _COLUMNS)
        _draw_cell(canvas, shade, _SHADING_LEFT + column * _COLUMN_STEP, heading_y + 20 + row * _ROW_STEP)


def _draw_cell(canvas: Canvas, shade: Tally, left: int, top: int) -> None:
    """Draw one cell of the shading: a label and its count of words left.

    The label is on a dark tab, so that a length such as 3 isn't mistaken for a count.
    """
    middle = top + _CELL_HEIGHT / 2
    if shade.left:
        strength = _FAINTEST + (1 - _FAINTEST) * shade.left / shade.total
        canvas.box(left, top, _CELL_WIDTH, _CELL_HEIGHT, blend(CARD, BLUE, strength), radius=9)
        canvas.box(left + 2, top + 2, _TAB_WIDTH - 2, _CELL_HEIGHT - 4, CARD, radius=7)
        size = 28 if shade.left < 100 else SMALL
        canvas.text(str(shade.left), (left + (_TAB_WIDTH + _CELL_WIDTH) / 2, middle), size, PAPER)
    else:
        canvas.empty_box(left, top, _CELL_WIDTH, _CELL_HEIGHT, radius=9)
    canvas.text(
        shade.label.upper(), (left + 1 + _TAB_WIDTH / 2, middle), SMALL, GOLD if shade.left else MUTED
    )


def _draw_hints(canvas: Canvas, hints: str, size: int) -> None:
    top = HEIGHT + HINTS_HEIGHT - MARGIN - _BOX
    for place, letter in enumerate(hints):
        left = MARGIN + place * _BOX_STEP
        if letter == "_":
            canvas.empty_box(left, top, _BOX, _BOX, radius=10)
        else:
            canvas.box(left, top, _BOX, _BOX, PAPER, radius=10)
            canvas.text(letter.upper(), (left + _BOX / 2, top + _BOX / 2), size, CARD)

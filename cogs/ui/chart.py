"""The progress chart of /stats: the running total above, and each day's points below.

Each has its own panel. On a shared scale the bars would be too short to read, and two scales on one panel
would mislead.
"""

import math
from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from PIL import ImageDraw

from cogs.ui.canvas import (
    BLUE,
    CARD,
    ENLARGE,
    GOLD,
    MARGIN,
    MUTED,
    OUTLINE,
    PAPER,
    SMALL,
    WIDTH,
    Canvas,
    blend,
    smooth_mask,
)
from engine.messages import full_date, number, short_date, tr

HEIGHT = 420

_LEFT, _PLOT_WIDTH, _PLOT_HEIGHT = MARGIN + 4, WIDTH - 2 * (MARGIN + 4), 112
_TOTAL_BASE, _BARS_BASE = 182, 362
_EMPTY_HEIGHT = 120
_LINE_WIDTH, _MIN_BAR_HEIGHT, _MAX_BAR_WIDTH = 5, 4, 64
_DATE_HALF_WIDTH = 40  # half the width of a date
_BAR = blend(BLUE, PAPER, 0.3)


def draw_progress(days: Sequence[tuple[date, int]]) -> bytes:
    """A PNG of the points won on consecutive days, oldest first. Safe in any thread."""
    points = [won for _, won in days]
    if not any(points):
        canvas = Canvas(_EMPTY_HEIGHT)
        canvas.text(tr("No points in these days"), (WIDTH / 2, _EMPTY_HEIGHT / 2), 30, MUTED)
        return canvas.png()

    canvas = Canvas(HEIGHT)
    _draw_panel(canvas, _TOTAL_BASE, tr("Running total"), _figure(sum(points)))
    _draw_total(canvas, list(accumulate(points, initial=0)))
    _draw_panel(canvas, _BARS_BASE, tr("Points each day"), tr("best {points}", points=_figure(max(points))))
    _draw_bars(canvas, points)
    _draw_dates(canvas, [day for day, _ in days])
    return canvas.png()


def describe_progress(days: Sequence[tuple[date, int]]) -> str:
    """The chart's alt text: the total, the best day, and every day that has points."""
    scoring = [f"{full_date(day)}: {number(won)}" for day, won in days if won]
    if not scoring:
        return tr("No points in these days")
    points = [won for _, won in days]
    return tr(
        "Points from {first} to {last}: {total} in all, and {best} on the best day. By day: {days}.",
        first=full_date(days[0][0]),
        last=full_date(days[-1][0]),
        total=number(sum(points)),
        best=number(max(points)),
        days="; ".join(scoring),
    )


def _figure(value: int) -> str:
    """A number in full, or with an exponent if it would not fit beside a heading."""
    return number(value) if value < 10**12 else f"{value:.2e}"


def _draw_panel(canvas: Canvas, base: int, heading: str, figure: str) -> None:
    heading_y = base - _PLOT_HEIGHT - 32
    canvas.text(heading, (_LEFT, heading_y), 26, MUTED, Canvas.LEFT)
    canvas.text(figure, (_LEFT + _PLOT_WIDTH, heading_y), 30, PAPER, Canvas.RIGHT)
    canvas.box(_LEFT, base, _PLOT_WIDTH, 2, OUTLINE)


def _draw_total(canvas: Canvas, totals: list[int]) -> None:
    """Draw the running total. `totals` starts at 0, so that one day makes a line too."""
    step = _PLOT_WIDTH / (len(totals) - 1)
    height = _PLOT_HEIGHT + 2 * _LINE_WIDTH  # room for the line's thickness at the top and the bottom
    floor = _PLOT_HEIGHT + _LINE_WIDTH
    path = [(day * step, floor - _PLOT_HEIGHT * total / totals[-1]) for day, total in enumerate(totals)]
    enlarged = [(x * ENLARGE, y * ENLARGE) for x, y in path]

    def area(pen: ImageDraw.ImageDraw) -> None:
        pen.polygon([*enlarged, (_PLOT_WIDTH * ENLARGE, floor * ENLARGE)], fill=255)

    def line(pen: ImageDraw.ImageDraw) -> None:
        pen.line(enlarged, fill=255, width=_LINE_WIDTH * ENLARGE, joint="curve")

    top = _TOTAL_BASE - floor
    canvas.stamp(smooth_mask(_PLOT_WIDTH, height, area), _LEFT, top, blend(CARD, GOLD, 0.18))
    canvas.stamp(smooth_mask(_PLOT_WIDTH, height, line), _LEFT, top, GOLD)
    canvas.disc((_LEFT + path[-1][0], top + path[-1][1]), 8, GOLD)


def _draw_bars(canvas: Canvas, points: list[int]) -> None:
    step, best = _PLOT_WIDTH / len(points), max(points)
    # Gaps of under a pixel would come out uneven, so thin bars touch.
    width = min(round(step * 0.72), _MAX_BAR_WIDTH) if step >= 4 else math.ceil(step)
    for day, won in enumerate(points):
        if won:
            height = max(_MIN_BAR_HEIGHT, round(_PLOT_HEIGHT * won / best))
            left = _LEFT + (day + 0.5) * step - width / 2
            canvas.box(left, _BARS_BASE - height, width, height, PAPER if won == best else _BAR, radius=3)


def _draw_dates(canvas: Canvas, days: list[date]) -> None:
    """The first, middle and last day, each as nearly under its bar as the edges allow."""
    last = len(days) - 1
    for place in {0, last // 2, last}:
        middle = min(
            max((place + 0.5) * _PLOT_WIDTH / len(days), _DATE_HALF_WIDTH), _PLOT_WIDTH - _DATE_HALF_WIDTH
        )
        canvas.text(short_date(days[place]), (_LEFT + middle, _BARS_BASE + 27), SMALL, MUTED)

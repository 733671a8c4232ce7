import random
import string
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from io import BytesIO
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bench.wheel import busy_picture
from cogs.games.wheel.picture import WheelPicture, draw_wheel
from cogs.ui import canvas
from cogs.ui.canvas import BLUE, CARD, GOLD, MUTED, OUTLINE, PAPER, WIDTH, Canvas
from cogs.ui.chart import describe_progress, draw_progress
from engine.games.wheel.game import Tally

FRESH = WheelPicture("b", "oardwalk", "_" * 9, (), (), "medium")


def opened(png):
    return Image.open(BytesIO(png)).convert("RGBA")


def grey(png):
    return opened(png).convert("L")


def changed_box(before, after):
    """Where two wheels differ to someone who sees no colour. The palette alone shifts pixels a little."""
    difference = ImageChops.difference(grey(draw_wheel(before)), grey(draw_wheel(after)))
    return difference.point(lambda gap: 255 * (gap > 60)).getbbox()


def middle_of(box):
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2


def shaded(left, total):
    return replace(FRESH, by_letter=(Tally("a", left, total),), by_length=(Tally("3", 1, 1),))


def chart(points):
    return draw_progress([(date(2024, 2, 20) + timedelta(day), won) for day, won in enumerate(points)])


def bar_heights(points):
    """Measured up the middle of each day's share of the lower panel."""
    panel = grey(chart(points)).crop((26, 244, WIDTH - 26, 362))
    middles = (int((day + 0.5) * panel.width / len(points)) for day in range(len(points)))
    return [sum(panel.getpixel((x, y)) > 100 for y in range(panel.height)) for x in middles]


def contrast(first, second):
    """The WCAG contrast ratio."""

    def luminance(colour):
        shares = (part / 255 for part in colour)
        red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    ("ink", "ground", "least"),
    [(PAPER, CARD, 4.5), (GOLD, CARD, 4.5), (MUTED, CARD, 4.5), (PAPER, BLUE, 4.4), (OUTLINE, CARD, 3)],
)
def test_colours_differ_in_lightness(ink, ground, least):
    assert contrast(ink, ground) >= least


def test_the_card_hides_either_theme_except_at_its_corners():
    for png in (draw_wheel(busy_picture(random.Random(1))), chart([1, 2, 3]), chart([])):
        alpha = opened(png).getchannel("A")
        assert alpha.crop((10, 10, alpha.width - 10, alpha.height - 10)).getextrema()[0] >= 250
        assert alpha.getpixel((0, 0)) == 0
        assert len(png) < 40_000


def test_the_rim_runs_clockwise_from_the_top():
    hub_x, hub_y = middle_of(changed_box(FRESH, replace(FRESH, centre="x")))
    directions = []
    for place in range(8):
        rim = FRESH.rim[:place] + "x" + FRESH.rim[place + 1 :]
        x, y = middle_of(changed_box(FRESH, replace(FRESH, rim=rim)))
        directions.append((round((x - hub_x) / 100), round((y - hub_y) / 100)))
    assert directions == [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def test_each_hint_fills_a_box_of_its_own():
    rows = ("w" * place + "_" + "w" * (8 - place) for place in range(9))
    boxes = [changed_box(replace(FRESH, hints="w" * 9), replace(FRESH, hints=row)) for row in rows]
    assert all(first[2] < second[0] for first, second in pairwise(boxes))
    assert len({(top, bottom) for _, top, _, bottom in boxes}) == 1


def test_the_text_sizes_grow():
    pictures = [replace(FRESH, text=text) for text in ("small", "medium", "large")]
    boxes = [changed_box(picture, replace(picture, centre="x")) for picture in pictures]
    small, medium, large = (bottom - top for _, top, _, bottom in boxes)
    assert small + 5 < medium < large - 5


def test_no_large_letter_touches_a_spoke():
    def dark_pixels(picture):
        return grey(draw_wheel(picture)).point(lambda level: 255 * (level < 128))

    empty = dark_pixels(replace(FRESH, centre=" ", rim=" " * 8))
    for letter in "jmqw":
        full = dark_pixels(replace(FRESH, centre=letter, rim=letter * 8, text="large"))
        ink = ImageChops.subtract(full, empty)
        for shift in ((2, 0), (-2, 0), (0, 2), (0, -2)):
            assert ImageChops.multiply(ImageChops.offset(ink, *shift), empty).histogram()[255] == 0


def test_shading_fades_in_greyscale_and_the_last_word_still_shows():
    _, top, right, _ = changed_box(shaded(9, 9), shaded(0, 9))
    levels = [
        grey(draw_wheel(shaded(left, 99))).getpixel((right - 14, top + 4)) for left in (99, 66, 33, 1, 0)
    ]
    assert all(stronger - fainter >= 10 for stronger, fainter in pairwise(levels))


def test_a_count_is_printed_and_three_digits_fit_their_cell():
    cell = changed_box(shaded(9, 9), shaded(0, 9))
    count = changed_box(shaded(1, 1), shaded(200, 200))  # the same shade, so only the digits differ
    assert cell[0] < count[0] < count[2] <= cell[2] - 2


def test_threads_draw_the_same_bytes_even_from_cold_caches():
    rng = random.Random(2)
    pictures = [busy_picture(rng) for _ in range(12)]
    alone = [draw_wheel(picture) for picture in pictures]
    for cached in (canvas._font, canvas._lettering, canvas._disc, canvas._blank_card):
        cached.cache_clear()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw_wheel, pictures)) == alone


def test_every_letter_has_a_glyph_of_its_own():
    assert len({canvas._lettering(letter, 40)[0].tobytes() for letter in string.ascii_uppercase}) == 26


def test_bars_are_in_proportion_and_in_order():
    assert bar_heights([40, 0, 10, 20]) == pytest.approx([112, 0, 28, 56], abs=1)


def test_a_small_day_shows_beside_a_huge_one():
    assert bar_heights([1, 10**15])[0] >= 3


def test_one_day_is_a_bar_and_not_a_slab():
    row = grey(chart([42])).crop((10, 300, WIDTH - 10, 301))
    assert 0 < sum(row.histogram()[100:]) < WIDTH / 8


def test_no_days_look_like_no_points():
    assert chart([]) == chart([0]) == chart([0] * 30) != chart([1])


@settings(max_examples=15)
@given(st.lists(st.integers(0, 10**15), max_size=40) | st.just([5] * 800))
def test_a_chart_keeps_off_the_edges(points):
    image = grey(chart(points))
    for left in (4, WIDTH - 14):
        assert image.crop((left, 24, left + 10, image.height - 24)).getextrema()[1] < 60


def test_the_charts_alt_text_has_its_figures():
    days = [(date(2024, 2, 20) + timedelta(day), won) for day, won in enumerate([1200, 0, 7])]
    assert describe_progress(days) == (
        "Points from 2024-02-20 to 2024-02-22: 1,207 in all, and 1,200 on the best day. "
        "By day: 2024-02-20: 1,200; 2024-02-22: 7."
    )
    assert len(describe_progress([(date(2024, 2, 20), 9_999_999)] * 30)) <= 1024


def test_a_space_that_the_font_lacks_is_drawn_as_a_plain_one():
    def drawn(text):
        canvas = Canvas(60)
        canvas.text(text, (100, 30), 30, PAPER)
        return canvas.png()

    assert drawn("1\u202f000") == drawn("1 000") != drawn("1000")

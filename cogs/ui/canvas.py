"""What the pictures share: a card to draw on, its colours, and text and shapes with smooth edges.

The card is opaque, so a picture looks the same in Discord's light and dark themes. Colours differ in
lightness and not only in hue. A phone shows the card at under half size, so no text is below `SMALL`.

Pillow does not smooth shapes, so each is drawn enlarged as a mask and then reduced. Masks are cached
and never changed afterwards, which lets threads share them. Pillow lets one thread at a time use a font.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from data.files import read_bytes

Colour = tuple[int, int, int]
Point = tuple[float, float]

CARD: Colour = (22, 30, 54)
OUTLINE: Colour = (98, 114, 154)
MUTED: Colour = (172, 184, 212)
PAPER: Colour = (250, 247, 238)
GOLD: Colour = (255, 190, 60)
BLUE: Colour = (44, 112, 214)

WIDTH = 640  # in pixels, like the other sizes here
MARGIN = 22
SMALL = 24  # the smallest font size
ENLARGE = 4  # shapes are drawn this many times too large and then reduced, to smooth their edges
_CORNER = 24


def blend(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that is `share` (0 to 1) of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def smooth_mask(width: int, height: int, draw: Callable[[ImageDraw.ImageDraw], None]) -> Image.Image:
    """A mask with smooth edges. `draw` paints it on an image that is `ENLARGE` times the given size."""
    sheet = Image.new("L", (width * ENLARGE, height * ENLARGE))
    draw(ImageDraw.Draw(sheet))
    return sheet.reduce(ENLARGE)


@lru_cache(maxsize=32)
def _disc(diameter: int) -> Image.Image:
    edge = diameter * ENLARGE - 1
    return smooth_mask(diameter, diameter, lambda pen: pen.ellipse((0, 0, edge, edge), fill=255))


def _rounded(width: int, height: int, radius: int) -> Image.Image:
    """A mask of a rounded rectangle.

    Its corners are pasted from a disc, which is cheaper than smoothing it all.
    """
    mask = Image.new("L", (width, height), 255)
    radius = min(radius, width // 2, height // 2)
    if radius:
        disc = _disc(2 * radius)
        for from_x, to_x in ((0, 0), (radius, width - radius)):
            for from_y, to_y in ((0, 0), (radius, height - radius)):
                mask.paste(disc.crop((from_x, from_y, from_x + radius, from_y + radius)), (to_x, to_y))
    return mask


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so text is spaced alike everywhere.
    face = BytesIO(read_bytes("fonts/Manrope-Bold.ttf"))
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int) -> tuple[Image.Image, int]:
    """A mask of the text, and how far its top is below the middle of a capital letter."""
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, fill=255, font=font, anchor="ls")
    capital_top = int(font.getbbox("H", anchor="ls")[1])
    return mask, top - capital_top // 2


@cache
def _blank_card(height: int) -> Image.Image:
    card = Image.new("RGBA", (WIDTH, height), OUTLINE)
    card.paste(CARD, (2, 2), _rounded(WIDTH - 4, height - 4, _CORNER - 2))
    card.putalpha(_rounded(WIDTH, height, _CORNER))
    return card


class Canvas:
    """One picture being drawn, `WIDTH` pixels wide."""

    LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

    def __init__(self, height: int) -> None:
        self._image = _blank_card(height).copy()

    def stamp(self, mask: Image.Image, left: float, top: float, colour: Colour) -> None:
        """Paint a colour through a mask."""
        self._image.paste(colour, (round(left), round(top)), mask)

    def disc(self, middle: Point, radius: int, colour: Colour) -> None:
        self.stamp(_disc(2 * radius), middle[0] - radius, middle[1] - radius, colour)

    def box(self, left: float, top: float, width: int, height: int, colour: Colour, radius: int = 0) -> None:
        self.stamp(_rounded(width, height, radius), left, top, colour)

    def empty_box(self, left: float, top: float, width: int, height: int, radius: int) -> None:
        self.box(left, top, width, height, OUTLINE, radius)
        self.box(left + 2, top + 2, width - 4, height - 4, CARD, radius - 2)

    def text(self, text: str, at: Point, size: int, colour: Colour, align: float = CENTRE) -> None:
        """Write one line of text, with the middle of its capital letters level with `at`."""
        # Use only plain spaces: the font lacks some kinds, such as the narrow one that French puts in 1 000.
        mask, drop = _lettering(" ".join(text.split()), size)
        self.stamp(mask, at[0] - mask.width * align, at[1] + drop, colour)

    def png(self) -> bytes:
        # A palette makes the file a third of the size, and is quicker to compress than full colour.
        file = BytesIO()
        self._image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
        return file.getvalue()

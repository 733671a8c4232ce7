"""The font that a worksheet embeds, and text that is set in it."""

from functools import cache
from io import BytesIO
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from data.files import read_bytes

CAP_HEIGHT = 0.72  # as a share of the font's size
SMALL, NORMAL, HEADING = 9.5, 11.5, 14.0  # sizes, in points
_LEADING = 1.3


@cache
def _font() -> TTFont:
    font = TTFont("Manrope", BytesIO(read_bytes("fonts/Manrope-Bold.ttf")))
    registerFont(font)
    return font


def font_name() -> str:
    return _font().fontName


def font_characters() -> frozenset[str]:
    """The characters that can be printed. The font has the Latin, Greek and Cyrillic alphabets."""
    return frozenset(map(chr, _font().face.charToGlyph))


def text_width(text: str, size: float) -> float:
    return _font().stringWidth(text, size)


def paragraph(
    text: str, size: float, *, aside: str = "", is_centred: bool = False, before: float = 0, after: float = 0
) -> Paragraph:
    """Text that wraps, and perhaps an aside in smaller type. Neither is read as ReportLab's markup."""
    style = ParagraphStyle(
        "text",
        fontName=font_name(),
        fontSize=size,
        leading=size * _LEADING,
        alignment=TA_CENTER if is_centred else TA_LEFT,
        spaceBefore=before,
        spaceAfter=after,
        bulletFontName=font_name(),
    )
    smaller = f' <font size="{SMALL}">({escape(aside)})</font>' if aside else ""
    return Paragraph(escape(text) + smaller, style)

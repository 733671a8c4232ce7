"""Lays a worksheet out on pages: first the puzzles, and then the answers on pages of their own.

Large type is the same layout on a smaller page, which is then enlarged to fill the paper.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

from reportlab.lib import pagesizes
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
)

from cogs.paper.figures import GAP, draw_writing_line, ring_figures, row_figures
from cogs.paper.font import HEADING, NORMAL, SMALL, font_name, paragraph, text_width
from cogs.paper.formats import PageFormat, Paper
from cogs.paper.worksheet import Section, Worksheet
from engine.messages import tr

_PAPER_SIZES = {Paper.A4: pagesizes.A4, Paper.LETTER: pagesizes.LETTER}
_LARGE_ZOOM = 2
_NAME_LINE_HEIGHT = 32


@dataclass(frozen=True, slots=True)
class Pdf:
    content: bytes
    pages: int
    puzzle_pages: int  # the answers begin on the page after these


def as_pdf(worksheet: Worksheet, page_format: PageFormat) -> Pdf:
    """The same worksheet always gives the same bytes. Call this in the worksheet's language."""
    return _Layout(worksheet, page_format).build()


class _Layout:
    def __init__(self, worksheet: Worksheet, page_format: PageFormat) -> None:
        self._worksheet, self._is_large = worksheet, page_format.is_large
        upright = _PAPER_SIZES[page_format.paper]
        self._paper_size = pagesizes.landscape(upright) if self._is_large else upright
        self._zoom, self._margin, self._title_size = (_LARGE_ZOOM, 18, 11) if self._is_large else (1, 42, 21)
        self._width = self._paper_size[0] / self._zoom - 2 * self._margin
        self._top = self._paper_size[1] / self._zoom - self._margin
        self._name_height = _NAME_LINE_HEIGHT if worksheet.asks_name and not self._is_large else 0
        self._puzzle_pages = 0

    def build(self) -> Pdf:
        file, sections = BytesIO(), self._worksheet.sections
        document = BaseDocTemplate(
            file,
            pagesize=self._paper_size,
            pageTemplates=[
                PageTemplate("puzzles", self._frames(1, self._name_height), self._begin_puzzle_page),
                PageTemplate("answers", self._frames(2, 0), self._begin_answer_page),
            ],
            title=self._worksheet.title,
            author="",
            subject="",
            creator="twistbot",
            lang=self._worksheet.language,
            initialFontName=font_name(),
            invariant=True,  # no date, and no random id
        )
        document.build(
            [
                *(part for section in sections for part in self._puzzles(section)),
                NextPageTemplate("answers"),
                PageBreak(),
                *(part for section in sections for part in self._answers(section)),
            ]
        )
        return Pdf(file.getvalue(), document.page, self._puzzle_pages)

    def _frames(self, count: int, above_title: float) -> list[Frame]:
        """The columns of a page, under its title."""
        height = self._top - above_title - self._title_size - GAP - self._margin
        step = (self._width + 2 * GAP) / count
        return [
            Frame(self._margin + place * step, self._margin, step - 2 * GAP, height, 0, 0, 0, 0)
            for place in range(count)
        ]

    def _puzzles(self, section: Section) -> Iterator[Flowable]:
        yield from self._heading(section)
        yield _kept_with_next(paragraph(section.instructions, SMALL, after=GAP / 3))
        yield from row_figures(section.rows, self._width)
        yield from ring_figures(section.rings, self._width, is_large=self._is_large)

    def _answers(self, section: Section) -> Iterator[Flowable]:
        yield from self._heading(section)
        if section.about_answers:
            yield _kept_with_next(paragraph(section.about_answers, SMALL))
        for answer in section.answers:
            space = GAP * 2 / 3 if answer.details else GAP / 4
            line = paragraph(f"{answer.label} {answer.text}", NORMAL, aside=answer.aside, before=space)
            *first, last = line, *(paragraph(detail, SMALL, before=2) for detail in answer.details)
            yield from (*map(_kept_with_next, first), last)

    def _heading(self, section: Section) -> Iterator[Flowable]:
        """A section's heading, unless the top of the page already says the same."""
        if section.heading != self._worksheet.title:
            yield _kept_with_next(paragraph(section.heading, HEADING, before=1.5 * GAP, after=2))

    def _begin_puzzle_page(self, canvas: Canvas, _: BaseDocTemplate) -> None:
        self._puzzle_pages += 1
        canvas.scale(self._zoom, self._zoom)
        if self._name_height:
            y, middle = self._top - NORMAL, self._margin + self._width * 2 / 3
            draw_writing_line(canvas, tr("Name"), self._margin, middle - GAP, y)
            draw_writing_line(canvas, tr("Date"), middle, self._margin + self._width, y)
        self._draw_title(canvas, self._worksheet.title, self._top - self._name_height)

    def _begin_answer_page(self, canvas: Canvas, _: BaseDocTemplate) -> None:
        canvas.scale(self._zoom, self._zoom)
        self._draw_title(canvas, tr("{title}: answers", title=self._worksheet.title), self._top)

    def _draw_title(self, canvas: Canvas, title: str, top: float) -> None:
        """The title, made smaller if it is too long, with the page's number beside it and a rule beneath."""
        left, right, y = self._margin, self._margin + self._width, top - self._title_size * 0.8
        canvas.setFont(font_name(), min(self._title_size, (self._width - 3 * GAP) / text_width(title, 1)))
        canvas.drawString(left, y, title)
        canvas.setFont(font_name(), SMALL)
        canvas.drawRightString(right, y, str(canvas.getPageNumber()))
        canvas.setLineWidth(1.4 / self._zoom)
        canvas.line(left, y - self._title_size * 0.4, right, y - self._title_size * 0.4)


def _kept_with_next(text: Paragraph) -> Paragraph:
    text.style.keepWithNext = True
    return text

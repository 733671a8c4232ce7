"""Makes the PDF of a word list or of numbered puzzles, and says what had to be left off it."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cogs.paper.formats import PageFormat
from cogs.paper.printable import NumberedPuzzles, Printable
from cogs.paper.words import paper_list, printable_text
from cogs.paper.worksheet import Omission, Worksheet
from cogs.ui.text import listing
from data.lists import load_lexicon
from data.translations import using_language
from db.stored_list import StoredList
from engine.errors import InputError
from engine.messages import number, tr, trn

MAX_PRINTED = 200  # the words of one list, or the numbered puzzles in one PDF
WORDS_NAMED = 15  # in one note


@dataclass(frozen=True, slots=True)
class Printout:
    pdf: bytes
    summary: str  # how many pages it has, and where the answers begin
    notes: tuple[str, ...]  # what was left off


def check_list_size(size: int) -> None:
    if size > MAX_PRINTED:
        raise InputError(
            tr(
                "A worksheet holds up to {most} words, and that list has {size}. Print a shorter list.",
                most=MAX_PRINTED,
                size=number(size),
            )
        )


def print_list(
    name: str,
    stored: StoredList,
    printables: Iterable[Printable],
    page_format: PageFormat,
    denied: Iterable[str] = (),
) -> Printout:
    """A worksheet in the list's language. The summary and the notes are in the caller's.

    Raises InputError if the list is too long, or if none of its words can be printed.
    """
    from cogs.paper.font import font_characters

    check_list_size(stored.size)
    in_font = font_characters()
    listed = paper_list(stored.entries().values(), load_lexicon(stored.language), denied, in_font)
    title = printable_text(name, in_font)
    with using_language(stored.language):
        sections = [
            printable.section(listed, random.Random(stored.words))
            for printable in sorted(printables, key=lambda printable: printable.position)
        ]
        heading = title[:1].upper() + title[1:] or tr("Worksheet")
    omissions = [*(omission for section in sections for omission in section.omissions), *listed.omissions]
    notes = [*_withheld_note(listed.withheld), *_notes(omissions)]
    if not (filled := tuple(section for section in sections if section.answers)):
        raise InputError("\n".join([tr("No word of that list can go on a worksheet."), *notes]))
    if name and not title:
        notes.append(tr("My font lacks some letters of the list's name, so it is left off."))
    return _printout(Worksheet(heading, stored.language, filled), page_format, notes)


def print_numbered(
    puzzles: NumberedPuzzles, numbers: Sequence[int], language: str, page_format: PageFormat
) -> Printout:
    """Raises InputError for a number that the game lacks."""
    section = puzzles.section(numbers, load_lexicon(language))
    worksheet = Worksheet(section.heading, language, (section,), asks_name=False)
    return _printout(worksheet, page_format, _notes(section.omissions))


def _printout(worksheet: Worksheet, page_format: PageFormat, notes: Iterable[str]) -> Printout:
    from cogs.paper.pages import as_pdf

    with using_language(worksheet.language):
        pdf = as_pdf(worksheet, page_format)
    summary = tr(
        "{pages} pages on {paper} paper. The answers begin on page {page}.",
        pages=pdf.pages,
        paper=page_format.paper.label,
        page=pdf.puzzle_pages + 1,
    )
    return Printout(pdf.content, summary, tuple(notes))


def _withheld_note(count: int) -> Iterator[str]:
    """It gives only a count, because such words are never shown."""
    if count:
        yield trn(
            "Left out {count} word that is blocked or denied.",
            "Left out {count} words that are blocked or denied.",
            count,
        )


def _notes(omissions: Iterable[Omission]) -> list[str]:
    return [tr(each.message, words=listing(each.words, WORDS_NAMED)) for each in omissions if each.words]

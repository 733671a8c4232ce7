"""Reads a PDF back, as a viewer would."""

import re

from pypdfium2 import PdfDocument


def pages_of(content):
    """The text of each page, with single spaces between its words."""
    with PdfDocument(content) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def paper_size(content):
    """In whole points."""
    with PdfDocument(content) as document:
        [size] = {tuple(map(round, page.get_size())) for page in document}
        return size


def pictures_of(content, scale=1):
    with PdfDocument(content) as document:
        return [page.render(scale=scale).to_pil().copy() for page in document]


def scrambles_in(text):
    """The letters of each row of tiles, by its number."""
    rows = re.findall(r"\b(\d+)\. ((?:[A-ZÑ] ?){3,})(?![a-z])", text)
    return {int(number): letters.replace(" ", "").lower() for number, letters in rows}

"""Word files of each kind, and the way the tests read them."""

import io
import zipfile

import docx
import openpyxl

from data.wordfile import read_word_file

BLOCKED = {"grawlix", "zog"}
WORDS = ("cafe", "garden", "planet", "river")
LIST = "planet\ncafé\ngarden\nriver\n"
TABLE = 'word,definition\nplanet,"a world, like Mars"\ncafé,bistro\ngarden,yard\nriver,stream\n'


def read(content, **options):
    return read_word_file(content.encode() if isinstance(content, str) else content, BLOCKED, **options)


def words(content, **options):
    return " ".join(read(content, **options).words)


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def workbook(*sheets, top=1, left=1):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Page {number}")
        for down, row in enumerate(rows, top):
            for across, cell in enumerate(row, left):
                sheet.cell(down, across, cell)
    return saved(book)


def document(*blocks):
    """Each block is a paragraph's text, a (text, style) pair, or a table's list of rows."""
    file = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = file.add_table(len(block), max(map(len, block)))
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=False):
                    cell.text = text
        else:
            file.add_paragraph(*([block] if isinstance(block, str) else block))
    return saved(file)


def with_part(content, name, change):
    """The archive, with one part passed through `change`."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return copy.getvalue()

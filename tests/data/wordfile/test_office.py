import io
import subprocess
import sys

import docx
import openpyxl
import pytest

from data.wordfile import Skipped
from data.wordfile.limits import MAX_UNPACKED_BYTES
from engine.errors import InputError
from tests.data.wordfile.files import WORDS, document, read, saved, with_part, words, workbook

ROWS = [["No", "Word", "Meaning"], [1, "planet", "world"], [2, "café", "bistro"], [3, "garden"], [4, "river"]]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(("top", "left"), [(1, 1), (5, 3), (300, 120)])
def test_a_table_may_start_anywhere_on_its_sheet(top, left):
    assert read(workbook([["Nature words"], [], *ROWS], top=top, left=left)).words == WORDS
    assert read(workbook([[word] for word in WORDS], top=top, left=left)).words == WORDS


def test_a_sheets_columns_keep_their_letters():
    assert words(workbook(ROWS, left=3), column="E") == "bistro world"


def test_every_sheet_of_words_is_read_and_the_rest_are_reported():
    result = read(workbook(ROWS, [["lamp"], [True], ["ox"]], [["Aoife"], ["Priya"]]))
    assert result.words == tuple(sorted([*WORDS, "lamp", "true"]))
    assert list(map(str, result.skipped[-2:])) == [
        "Page 2, line 3: ox (shorter than 3 letters)",
        "Page 3, line 1: Column 1: Aoife, Priya (all of column 1 was left out)",
    ]


def test_a_hidden_sheet_is_reported():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["lamp"]], [["river"]])))
    book["Page 2"].sheet_state = "hidden"
    result = read(saved(book))
    assert (result.words, result.skipped) == (
        ("lamp",),
        (Skipped(1, "river", "on a hidden sheet", "Page 2"),),
    )


@pytest.mark.parametrize("stated", [b"A1:A1", b"A1:XFD1048576"])
def test_the_range_that_a_sheet_states_is_ignored(stated):
    content = workbook(ROWS)
    changed = with_part(content, SHEET, lambda xml: xml.replace(b"A1:C5", stated))
    assert read(changed) == read(content)


def test_a_formatted_cell_in_the_far_corner_is_skipped():
    corner = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert (
        read(with_part(workbook(ROWS), SHEET, lambda xml: xml.replace(b"</sheetData>", corner))).words
        == WORDS
    )


def test_a_huge_range_of_formatted_cells_is_refused():
    rows = "".join(f'<row r="{row}"><c r="XFD{row}" s="0"/></row>' for row in range(9, 9000)).encode()
    with pytest.raises(InputError, match="huge range"):
        read(
            with_part(workbook(ROWS), SHEET, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))
        )


@pytest.mark.parametrize(
    ("part", "addition", "cause"),
    [
        (SHEET, b" " * MAX_UNPACKED_BYTES, "16 MiB"),
        ("xl/styles.xml", b"<a/>" * 400_000, "too much formatting"),
        (SHEET, b'<!-- <!ENTITY a "b"> -->', "damaged"),
    ],
    ids=["bytes", "tags", "entities"],
)
def test_an_archive_that_inflates_too_far_is_refused(part, addition, cause):
    with pytest.raises(InputError, match=cause):
        read(with_part(workbook(ROWS), part, lambda xml: xml + addition))


def test_a_truncated_file_is_called_damaged():
    with pytest.raises(InputError, match="damaged"):
        read(workbook(ROWS)[:-100])


def test_a_documents_lists_and_tables_are_read():
    result = read(
        document(
            ("Nature", "Heading 1"),
            "Learn these by Friday, please, and bring your book.",
            ("planet", "List Bullet"),
            ("café", "List Number"),
            [["Word", "Meaning"], ["garden", "yard"]],
            "Water",
            [["river\nlake", "sea", "pond"]],
        )
    )
    assert result.words == tuple(sorted([*WORDS, "lake", "pond", "sea"]))
    assert [skipped.line for skipped in result.skipped] == [1, 2, 5, 7]


def test_a_documents_paragraphs_read_like_text():
    assert read(document("Week 1: planet, café", "Week 2: garden, river")).words == WORDS


def test_tracked_changes_are_read_as_accepted():
    change = b"<w:ins><w:r><w:t>river</w:t></w:r></w:ins><w:del><w:r><w:delText>old</w:delText></w:r></w:del>"
    content = with_part(
        document("lamp", "HERE"),
        "word/document.xml",
        lambda xml: xml.replace(b"<w:r><w:t>HERE</w:t></w:r>", change),
    )
    assert words(content) == "lamp river"


def test_a_text_box_is_read():
    box = b"<w:pict><w:txbxContent><w:p><w:r><w:t>river</w:t></w:r></w:p></w:txbxContent></w:pict>"
    content = with_part(
        document("lamp", "HERE"), "word/document.xml", lambda xml: xml.replace(b"<w:t>HERE</w:t>", box)
    )
    assert words(content) == "lamp river"


def test_a_page_header_is_reported():
    file = docx.Document(io.BytesIO(document("lamp")))
    file.sections[0].header.paragraphs[0].text = "School"
    assert [skipped.text for skipped in read(saved(file)).skipped] == ["School"]


def test_the_libraries_are_not_loaded_for_text():
    code = "import sys, data.wordfile as w; w.read_word_file(b'cat', ()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "data.wordfile" in loaded and not {"openpyxl", "docx", "lxml"} & set(loaded.split())

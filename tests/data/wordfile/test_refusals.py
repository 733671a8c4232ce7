import codecs
import io
import zipfile
from itertools import islice, product
from string import ascii_lowercase

import pytest
from PIL import Image

from data.wordfile import (
    MAX_BYTES,
    MAX_WORDS,
    check_size,
)
from engine.errors import InputError
from tests.data.wordfile.files import (
    LIST,
    read,
)


def zipped(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, LIST)
    return content.getvalue()


def picture(kind):
    content = io.BytesIO()
    Image.new("RGB", (2, 2)).save(content, kind)
    return content.getvalue()


def many_words(count):
    return map("".join, islice(product(ascii_lowercase, repeat=5), count))


REFUSED = [
    (b"", "empty"),
    (codecs.BOM_UTF8 + b" \r\n", "empty"),
    (b"word,list\n", "no words"),
    (b"word,meaning,uses\n", "no words"),
    (b"word,meaning\n,light\n,stream", "no words"),
    (b"12\n34\n", "no words"),
    (b"The cat sat on the mat.", "more than one word"),
    (zipped("xl/workbook.xml"), "Excel"),
    (zipped("word/document.xml"), "Word document"),
    (zipped("words.txt"), "zip archive"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "xls or doc"),
    (b"%PDF-1.7\nstream\n", "PDF"),
    *((picture(kind), "image") for kind in ("PNG", "JPEG", "GIF", "TIFF")),
    (b"{\\rtf1\\ansi\ncat\n}", "RTF"),
    (b"<!DOCTYPE html>\ncat\n", "HTML"),
    (b'[\n"cat"\n"dog"\n]', "JSON, but line 3"),
    (b"[" * 5000, "nested too deeply"),
    (bytes(range(256)), "binary"),
    (bytes(64), "binary"),
    (b"cat\nd\x00og\nhen\n", "binary"),
    (b"lamp\n" * 200 + b"d\x07og\n", "line 201 has binary"),
    (b"word,Word\ncat,dog\n", "more than one column"),
    (b"1,a small pet\n2,a loud pet\n", "no words"),
    (b'cat,"a pet\ndog,"a friend"\nhen,bird\n', "Line 1 has a quotation mark"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_size_limit_is_exact():
    check_size(MAX_BYTES)
    with pytest.raises(InputError, match="2 MiB"):
        read(b"a" * (MAX_BYTES + 1))


def test_the_most_words_fit_under_a_heading():
    assert len(read("word\n" + "\n".join(many_words(MAX_WORDS))).words) == MAX_WORDS


@pytest.mark.parametrize("separator", ["\n", ",", " "])
def test_one_word_more_is_refused(separator):
    with pytest.raises(InputError, match="100,000"):
        read(separator.join(many_words(MAX_WORDS + 1)))


@pytest.mark.parametrize("unit", ["\ufdfa", "\ufdfa\n", "\ufdfa,", "\u0301", "a,", "(", '" '])
def test_a_full_file_of_one_sign_is_refused(unit):
    with pytest.raises(InputError):
        read(unit * (MAX_BYTES // len(unit.encode())))

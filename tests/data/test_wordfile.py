import codecs
import csv
import io
import unicodedata
import zipfile
from contextlib import suppress
from itertools import islice, product
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from data.wordfile import MAX_BYTES, MAX_WORDS, Skipped, check_size, read_word_file
from engine.errors import InputError

BLOCKED = {"grawlix", "zog"}
WORDS = ("cafe", "garden", "planet", "river")
LIST = "planet\ncafé\ngarden\nriver\n"
TABLE = 'word,definition\nplanet,"a world, like Mars"\ncafé,bistro\ngarden,yard\nriver,stream\n'

LAYOUTS = {
    "list": LIST,
    "any case": "Planet\nCAFÉ\ngarden\nRiVeR",
    "empty rows": "\n\nplanet\n\ncafé\n  \ngarden\nriver\n\n",
    "padded": "  planet \ncafé\xa0\n\tgarden\nriver\t\n",
    "numbered": "1. planet\n2) café\n(3) garden\n10 river\n",
    "numbered with dashes": "1 - planet\n2 - café\n3 - garden\n4 - river\n",
    "numbered with tabs": "1.\tplanet\n2.\tcafé\n3.\tgarden\n4.\triver\n",
    "lettered": "a. planet\nb) café\n(c) garden\niv. river\n",
    "bulleted": "- planet\n* café\n• garden\n- [ ] river\n",
    "bulleted with tabs": "•\tplanet\n•\tcafé\n•\tgarden\n•\triver\n",
    "quoted": "\"planet\"\n'café'\n“garden”\n‘river’\n",
    "closing commas": "planet,\ncafé,\ngarden,\nriver.\n",
    "one line": "planet, café, garden, river",
    "one line of semicolons": '"planet";"café";"garden";"river"',
    "wrapped line": "planet, café, garden,\nriver\n",
    "heading": "Word\n" + LIST,
    "other heading": "Vocabulary\n" + LIST,
    "title": "Spelling list, week 3\n" + LIST,
    "title with a comma": "Nature, week 3\n" + LIST,
    "title with a colon": "Nature:\n" + LIST,
    "title with a subtitle": "Nature: week 3\n" + LIST,
    "title set apart": "Nature\n\n" + LIST,
    "title underlined": "Nature\n======\n" + LIST,
    "title over numbers": "Nature\n1. Planet\n2. Café\n3. Garden\n4. River\n",
    "title over a line": "Nature\nplanet, café, garden, river\n",
    "title and heading": 'Our words\n""\nword\n' + LIST,
    "comments": "# Nature\nplanet\ncafé\n#more\ngarden\nriver\n",
    "code fence": "```csv\n" + LIST + "```\n",
    "dashed definitions": "planet - big, round\ncafé – bistro\ngarden: yard\nriver (noun)\n",
    "numbered definitions": "1. planet: a world\n2. café: bistro\n3. garden: yard\n4. river: stream\n",
    "table": TABLE,
    "semicolons": "Word;Definition\nplanet;big, round\ncafé;small, warm\ngarden;a, b\nriver;c, d\n",
    "tabs": TABLE.replace(",", "\t"),
    "separator hint": "sep=,\n" + TABLE,
    "titled table": "Nature,\n,\n" + TABLE,
    "table under details": "Teacher,Lee\nClass,Blue\n\n" + TABLE,
    "two header rows": "Details,Values\n" + TABLE,
    "joined tables": TABLE + TABLE,
    "word column last": "definition,word\nworld,planet\nbistro,café\nyard,garden\nstream,river\n",
    "term column last": "kind,term\nworld,planet\nbistro,café\nyard,garden\nstream,river\n",
    "other headings": "English,French\nplanet,planète\ncafé,café\ngarden,jardin\nriver,rivière\n",
    "capitalised headings": "Place,Size\nplanet,huge\ncafé,small\ngarden,small\nriver,long\n",
    "headings over numbers": "rank,place\n1,planet\n2,café\n3,garden\n4,river\n",
    "no header": "planet,world\ncafé,bistro\ngarden,yard\nriver,stream\n",
    "no header, with a title": "Nature,\nplanet,a world\ncafé,bistro\ngarden,a yard\nriver,stream\n",
    "numbers first": "1,planet,world\n2,café,bistro\n3,garden,yard\n4,river,stream\n",
    "definitions first": "a world,planet\na bistro,café\na yard,garden\na stream,river\n",
    "missing definitions": "planet\ncafé,a bistro\ngarden,\nriver,a stream\n",
    "semicolons in definitions": "planet,big; round\ncafé,bar; bistro\ngarden,lot; yard\nriver,run; flow\n",
    "cell of two lines": 'word,note\nplanet,"big\nround"\ncafé,x\ngarden,"a ""yard"""\nriver,z\n',
    "spaced quotes": '"word" , "note"\n"planet" , "a, b"\n"café" , ""\n"garden" , ""\n"river" , ""\n',
    "total row": "word,uses\nplanet,1\ncafé,2\ngarden,3\nriver,4\nTotal,10\n",
    "markdown": "| Word | Note |\n|---|---|\n| planet | a |\n| café | b |\n| garden | c |\n| river | d |\n",
    "export": "word,list\ncafe,town\ngarden,town\nplanet,space\nriver,\nriver,space\n",
}


def read(content):
    return read_word_file(content.encode() if isinstance(content, str) else content, BLOCKED)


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


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_words_of_a_clean_file(layout):
    assert read(LAYOUTS[layout]).words == WORDS


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", [LIST, TABLE, "• planet\n• café\n“garden”\nriver\nx\n"])
def test_encodings_and_line_endings_change_nothing(text, encoding, ending):
    assert read(text.replace("\n", ending).encode(encoding)) == read(text)


def test_decomposed_accents_and_joined_files():
    assert read(unicodedata.normalize("NFD", LIST)).words == WORDS
    joined = "naïve\n".encode("utf-8-sig") + codecs.BOM_UTF8 + b"hen\n" + "café\n\x1a".encode("cp1252")
    assert read(joined).words == ("cafe", "hen", "naive")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cat\nword\ndog", "cat dog word"),
        ("word", "word"),
        ("cat, word, dog", "cat dog word"),
        ("cat,noun\nword,noun\nrun,verb", "cat run word"),
        ("word,list\nword,list one\nlist,list one", "list word"),
        ("word,list\nword,list\ncat,list", "cat word"),
        ("Cat\ndog\nhen", "cat dog hen"),
        ("cat\n\ndog\nhen", "cat dog hen"),
        ("Cat\n\nDog\nHen", "cat dog hen"),
        ("cat,1\ndog,2\ntotal,3", "cat dog total"),
        ("cat,a small pet", "cat"),
        ("CAT,A PET\ndog,a friend", "cat dog"),
        ("Cat, Dog, Hen\nFox\nOwl", "cat dog fox hen owl"),
        ("hippopotamus,big\nrhinoceros,grey\ncat,small", "cat"),
    ],
)
def test_words_are_not_mistaken_for_headings(text, words):
    assert read(text).words == tuple(words.split())


def test_skips_give_the_line_and_the_reason():
    result = read("Week 3 words\n\ncat\nox\nhippopotamus\nice cream\ndon't\nкот\nCAT\n")
    assert result.words == ("cat",)
    assert result.skipped == (
        Skipped(1, "Week 3 words", "a title or heading"),
        Skipped(4, "ox", "shorter than 3 letters"),
        Skipped(5, "hippopotamus", "longer than 9 letters"),
        Skipped(6, "ice cream", "more than one word"),
        Skipped(7, "don't", "not just the letters a to z"),
        Skipped(8, "кот", "not just the letters a to z"),
        Skipped(9, "CAT", "a repeat"),
    )


def test_lines_are_counted_through_a_cell_of_several():
    result = read('word,note\ncat,"a\nb"\n,lost\n')
    assert result.skipped == (Skipped(4, "lost", "nothing in the word column"),)


def test_a_grid_of_words_says_that_only_a_column_was_taken():
    result = read("cat,dog\nhen,fox\n")
    assert result.words == ("cat", "hen")
    assert [skipped.text for skipped in result.skipped] == ["dog", "fox"]


def test_skipped_text_is_short_and_printable():
    (skipped,) = read("cat\n\u202e" + "long " * 500).skipped
    assert len(skipped.text) <= 41 and skipped.text.isprintable()


@pytest.mark.parametrize(
    "line", ["grawlix", "2. GRÁWLIX", "zog", "a zog here", "supergrawlixes", "z-o-g", "# grawlix", "zog's"]
)
def test_a_blocked_word_is_skipped_and_never_repeated(line):
    result = read(f"cat\n{line}\ndog")
    assert result.words == ("cat", "dog")
    assert [(skipped.line, skipped.text) for skipped in result.skipped] == [(2, "")]


def test_a_refusal_does_not_repeat_a_blocked_word():
    with pytest.raises(InputError, match="line 1: a blocked word") as refusal:
        read("grawlix")
    assert "grawlix" not in str(refusal.value)


REFUSED = [
    (b"", "empty"),
    (codecs.BOM_UTF8 + b" \r\n", "empty"),
    (b"word,list\n", "no words"),
    (b"12\n34\n", "no words"),
    (b"cat dog hen", "more than one word"),
    (zipped("xl/workbook.xml"), "Excel"),
    (zipped("word/document.xml"), "Word document"),
    (zipped("words.txt"), "zip archive"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "xls or doc"),
    (b"%PDF-1.7\nstream\n", "PDF"),
    *((picture(kind), "image") for kind in ("PNG", "JPEG", "GIF", "TIFF")),
    (b"{\\rtf1\\ansi\ncat\n}", "RTF"),
    (b"<!DOCTYPE html>\ncat\n", "HTML"),
    (b'[\n"cat",\n"dog"\n]', "JSON"),
    (bytes(range(256)), "binary"),
    (bytes(64), "empty"),
    (b"cat\nd\x00og\nhen\n", "line 2 has binary"),
    (LIST.encode("utf-16")[:-1], "damaged UTF-16"),
    (LIST.encode("mac-roman"), "encoding of line 2"),
    ("кот\n".encode("cp1251"), "encoding of line 1"),
    (b"word,Word\ncat,dog\n", "more than one column"),
    (b"noun,cat\nnoun,dog\nverb,run\nverb,eat\n", "ambiguous: column 1"),
    (b"1,a small pet\n2,a loud pet\n", "No column"),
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


@pytest.mark.parametrize("separator", ["\n", ","])
def test_one_word_more_is_refused(separator):
    with pytest.raises(InputError, match="100,000"):
        read(separator.join(many_words(MAX_WORDS + 1)))


@given(
    st.dictionaries(
        st.text("abcdeinst", min_size=3, max_size=9), st.text('ab ,;:-"\t\n|#', max_size=12), min_size=1
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_headed_table_reads_back_whatever_is_beside_the_words(lists, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("word", "list"), *lists.items()])
    assert read(text.getvalue()).words == tuple(sorted(lists))


PIECES = ["cat", "Dog", "word", "list", "zog", "Total", "é", "1", "===", *'\n\n\n,,;\t|" :-#.']


@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_file_gives_playable_words_or_a_refusal(content):
    with suppress(InputError):
        words = read(content).words
        assert list(words) == sorted(set(words) - BLOCKED)
        assert all(3 <= len(word) <= 9 and set(word) <= set(ascii_lowercase) for word in words)

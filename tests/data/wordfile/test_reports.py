import pytest

from data.wordfile import Skipped, read_word_file
from engine.errors import InputError
from tests.data.wordfile.files import read, words


def test_skips_give_the_line_and_the_reason():
    result = read("Week 3 words\n\ncat\nox\nincomprehensible\nice cream\ndon't\nкот\nCAT\n")
    assert result.words == ("cat",)
    assert result.skipped == (
        Skipped(1, "Week 3 words", "a title or heading"),
        Skipped(4, "ox", "shorter than 3 letters"),
        Skipped(5, "incomprehensible", "longer than 15 letters"),
        Skipped(6, "ice cream", "more than one word"),
        Skipped(7, "don't", "not just the letters a to z"),
        Skipped(8, "кот", "not just the letters a to z"),
        Skipped(9, "CAT", "a repeat"),
    )


def test_lines_are_counted_through_a_cell_of_several():
    assert read('word,note\ncat,"a\nb"\n,lost\n').skipped == (
        Skipped(1, "word, note", "a title or heading"),
        Skipped(2, "note: a b, lost", "all of column 2 was left out"),
        Skipped(4, "lost", "nothing in the word column"),
    )


def test_json_is_reported_by_its_lines():
    assert read('[\n"cat",\n\n"ox"\n]').skipped == (Skipped(4, "ox", "shorter than 3 letters"),)


def test_each_phrase_in_a_list_is_reported():
    result = read("lamp, ice cream, river\nstone, hot dog, cloud, bread\nchair, fire truck, apple")
    assert [skipped.text for skipped in result.skipped] == ["ice cream", "hot dog", "fire truck"]


def test_a_word_may_have_fifteen_letters():
    assert words("characteristics\ncharacterisation") == "characteristics"


def test_long_offensive_words_are_blocked_but_not_harmless_ones(lexicon):
    result = read_word_file(b"bullshitting\ngrapefruit\nskyscraper", lexicon.blocked)
    assert result.words == ("grapefruit", "skyscraper")
    assert result.skipped == (Skipped(1, "", "a blocked word"),)


def test_skipped_text_is_short_and_printable():
    (skipped,) = read("cat\n\u202e" + "a long " * 500).skipped
    assert len(skipped.text) <= 41 and skipped.text.isprintable()


@pytest.mark.parametrize(
    "line", ["grawlix", "2. GRÁWLIX", "zog", "a zog here", "supergrawlixesque", "z-o-g", "# grawlix", "zog's"]
)
def test_a_blocked_word_is_skipped_and_never_repeated(line):
    result = read(f"cat\n{line}\ndog")
    assert result.words == ("cat", "dog")
    assert [(skipped.line, skipped.text) for skipped in result.skipped] == [(2, "")]


def test_a_refusal_does_not_repeat_a_blocked_word():
    with pytest.raises(InputError, match="line 1: a blocked word") as refusal:
        read("grawlix")
    assert "grawlix" not in str(refusal.value)

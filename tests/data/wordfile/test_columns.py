import pickle

import pytest

from data.translations import using_language
from data.wordfile import ALL_COLUMNS, AmbiguousColumns, Column
from engine.errors import InputError
from tests.data.wordfile.files import read, words

TOPICS = "Animals,Colours,Uses\ncat,red,1\ndog,blue,2\nhen,green,3\n"


def ambiguity(content):
    with pytest.raises(AmbiguousColumns) as caught:
        read(content)
    return caught.value


def test_the_question_keeps_its_columns_and_its_language_when_pickled():
    with using_language("es"):
        asked = ambiguity(TOPICS)
    copy = pickle.loads(pickle.dumps(asked))
    assert (str(copy), copy.columns) == (str(asked), asked.columns)
    assert str(copy) != str(ambiguity(TOPICS))


def test_an_ambiguous_file_shows_each_candidate_and_a_few_of_its_words():
    assert ambiguity(TOPICS).columns == (
        Column("Animals", "Animals", ("cat", "dog", "hen")),
        Column("Colours", "Colours", ("red", "blue", "green")),
    )
    assert "Colours: red, blue, green" in str(ambiguity(TOPICS))


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (TOPICS, ["cat dog hen", "blue green red"]),
        ("word,Word\ncat,dog\n", ["cat", "dog"]),
        ("Pets: cat, dog, hen\nTrees: oak, elm, ash", ["pets trees", "ash cat dog elm hen oak"]),
        ("All,Zog\ncat,red\ndog,blue\n", ["cat dog", "blue red"]),
    ],
)
def test_each_key_that_is_offered_gives_its_column(text, choices):
    assert [words(text, column=column.key) for column in ambiguity(text).columns] == choices


@pytest.mark.parametrize("column", ["Colours", " colours ", "2", "B", "Column 2"])
def test_a_column_is_chosen_by_heading_number_or_letter(column):
    assert words(TOPICS, column=column) == "blue green red"


@pytest.mark.parametrize("column", [ALL_COLUMNS, "1,2", "animals, colours"])
def test_several_columns_can_be_chosen(column):
    assert words(TOPICS, column=column) == "blue cat dog green hen red"


def test_a_choice_overrules_the_heading_word():
    assert words("word,french\ncat,chat\ndog,chien", column="french") == "chat chien"


@pytest.mark.parametrize("column", ["Plants", "0", "9", "1,9"])
def test_an_unknown_column_is_refused_with_those_that_there_are(column):
    with pytest.raises(InputError, match=r"no such column.*\nAnimals: cat"):
        read(TOPICS, column=column)


def test_pairs_give_their_first_column_and_offer_the_second():
    result = read("big,large\nsmall,tiny\n")
    assert result.words == ("big", "small")
    assert result.other_columns == (Column("2", "Column 2", ("large", "tiny")),)
    assert ([entry.meaning for entry in result.entries], result.skipped) == (["large", "tiny"], ())


def test_an_offer_never_shows_a_blocked_word():
    refusal = ambiguity("Grawlix,Colours\ncat,zog\ndog,blue\nhen,red")
    assert refusal.columns == (
        Column("1", "Column 1", ("cat", "dog", "hen")),
        Column("Colours", "Colours", ("blue", "red")),
    )


@pytest.mark.parametrize(
    ("text", "taken", "offered"),
    [
        ("perro,dog\ngato,cat", "gato perro", "cat dog"),
        ("perro,dog\njardín,garden\nrío,river", "jardin perro rio", "dog garden river"),
        ("Zeus,king\nHera,queen\nAres,war", "ares hera zeus", "king queen war"),
        ("zorbling,monster\nquidditch,sport", "quidditch zorbling", "monster sport"),
    ],
)
def test_with_no_headings_the_first_column_need_not_be_in_the_dictionary(text, taken, offered):
    [other] = read(text).other_columns
    assert (words(text), words(text, column=other.key)) == (taken, offered)


def test_a_full_grid_of_words_is_taken_whole_and_can_be_narrowed():
    text = "big,large,huge\nsmall,tiny,little"
    assert words(text) == "big huge large little small tiny"
    assert [words(text, column=column.key) for column in read(text).columns] == [
        "big small",
        "large tiny",
        "huge little",
    ]

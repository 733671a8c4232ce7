import unicodedata
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.letters import A_TO_Z, Alphabet, can_make, selections, signature

tiles = st.text("abcde", max_size=7)


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("Plate", "plate"),
        ("Café", "cafe"),
        ("ne\u0301e", "nee"),
        ("ŒUVRE", "oeuvre"),
        ("ＰＬＡＮ", "plan"),
        ("ﬁsh", "fish"),
        ("İDLE", "idle"),
        ("pla\u200bte\u00ad", "plate"),
    ],
)
def test_folding_leaves_plain_lower_case(typed, folded):
    assert A_TO_Z.fold(typed) == folded


@pytest.mark.parametrize("typed", ["DOCILE", " d o c i l e\n", "dócile"])
def test_letters_may_be_typed_loosely(typed):
    assert A_TO_Z.read_letters(typed, range(6, 9), "A rack") == "docile"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "6 to 8 letters, and that is 0"),
        ("plant", "that is 5"),
        ("blueprint", "that is 9"),
        ("plan3t", "a to z"),
        ("plan-et", "a to z"),
        ("привет", "a to z"),
    ],
)
def test_bad_letters_are_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        A_TO_Z.read_letters(typed, range(6, 9), "A rack")


@given(tiles, tiles)
def test_each_tile_is_used_at_most_once(word, letters):
    assert can_make(word, letters) == (Counter(word) <= Counter(letters))


@given(tiles)
def test_selections_are_every_choice_of_tiles_once(letters):
    choices = {signature(some) for size in range(len(letters) + 1) for some in combinations(letters, size)}
    assert sorted(selections(letters)) == sorted(choices)


WITH_ENYE = Alphabet("abcdefghijklmnñopqrstuvwxyz")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize(
    ("alphabet", "typed", "folded"),
    [
        (WITH_ENYE, "camión", "camion"),
        (WITH_ENYE, "año", "año"),
        (WITH_ENYE, "cigüeña", "cigueña"),
        (WITH_ENYE, "an\u200b\u0303o", "año"),
        (WITH_ENYE, "são", "sao"),
        (A_TO_Z, "año", "ano"),
        (A_TO_Z, "sœur", "soeur"),
        (A_TO_Z, "ĳs", "ijs"),
        (Alphabet(folding=(("ä", "ae"),)), "bär", "baer"),
        (Alphabet(f"{A_TO_Z.letters}æøå"), "blåbær", "blåbær"),
    ],
)
def test_an_alphabet_keeps_its_own_letters_and_folds_the_rest(alphabet, typed, folded, case, form):
    assert alphabet.fold(unicodedata.normalize(form, case(typed))) == folded
    assert alphabet.is_plain(folded)


@pytest.mark.parametrize("word", ["", "a1o", "a o", "camión", "año!"])
def test_only_an_alphabets_letters_are_plain(word):
    assert not WITH_ENYE.is_plain(word)


def test_an_alphabet_reads_its_own_letters_and_names_them_in_a_refusal():
    assert WITH_ENYE.read_letters("S E N\u0303 O R A", [6], "A rack") == "señora"
    with pytest.raises(InputError, match="a to z and ñ:"):
        WITH_ENYE.read_letters("señor4", [6], "A rack")


def test_words_sort_in_the_alphabets_order():
    words = ["ano", "anzuelo", "año", "aorta", "nube", "ñu", "oca", "zeta"]
    assert sorted(set(words), key=WITH_ENYE.sort_key) == words
    assert sorted(["oca", "caña", "ñus", "nos"], key=WITH_ENYE.board_order) == ["nos", "ñus", "oca", "caña"]

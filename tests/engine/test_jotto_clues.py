from itertools import combinations
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.games.jotto.clues import SIZES, Clue, Label, fitting, label_letters, shared

SPANISH = "abcdefghijklmnñopqrstuvwxyz"


def labelled(label, *clues, **game):
    return "".join(letter for letter, given in label_letters(clues, **game).items() if given is label)


@st.composite
def games(draw, size, alphabet, fewest, most):
    """A secret, and true clues to it."""
    words = st.permutations(alphabet).map(lambda letters: "".join(letters[:size]))
    secret, guesses = draw(words), draw(st.lists(words, min_size=fewest, max_size=most))
    return secret, [Clue(guess, shared(guess, secret)) for guess in guesses]


def test_at_first_every_letter_is_untried():
    assert labelled(Label.UNTRIED) == ascii_lowercase


def test_after_0_all_four_letters_are_out():
    assert labelled(Label.OUT, Clue("fish", 0)) == "fhis"


def test_after_1_to_3_all_four_are_possible():
    assert labelled(Label.POSSIBLE, Clue("fish", 2)) == "fhis"


def test_after_4_all_four_are_confirmed_and_the_rest_are_out():
    assert labelled(Label.CONFIRMED, Clue("meat", 4)) == "aemt"
    assert len(labelled(Label.OUT, Clue("meat", 4))) == 22


def test_overlapping_guesses_say_more():
    assert labelled(Label.CONFIRMED, Clue("fish", 0), Clue("dish", 1)) == "d"


def test_clues_that_contradict_each_other_are_an_error():
    with pytest.raises(ValueError, match="no 4 letters"):
        label_letters([Clue("fish", 0), Clue("dish", 2)])


def test_four_of_five_letters_confirm_none_and_five_confirm_all():
    assert labelled(Label.POSSIBLE, Clue("steam", 4), size=5) == "aemst"
    assert labelled(Label.CONFIRMED, Clue("steam", 5), size=5) == "aemst"


def test_the_labels_cover_the_alphabet_that_is_given():
    assert labelled(Label.UNTRIED, alphabet=SPANISH) == SPANISH
    assert labelled(Label.CONFIRMED, Clue("cano", 0), Clue("caño", 1), alphabet=SPANISH) == "ñ"


def test_a_guessed_letter_from_outside_the_alphabet_is_in_no_secret():
    assert labelled(Label.CONFIRMED, Clue("caño", 3)) == "aco"


@pytest.mark.parametrize("size", SIZES)
@given(data=st.data())
def test_a_label_is_never_wrong(size, data):
    secret, clues = data.draw(games(size, ascii_lowercase, 0, 15))
    tried = {letter for clue in clues for letter in clue.guess}
    assert set(labelled(Label.CONFIRMED, *clues, size=size)) <= set(secret)
    assert set(labelled(Label.OUT, *clues, size=size)).isdisjoint(secret)
    assert set(labelled(Label.UNTRIED, *clues, size=size)).isdisjoint(tried)
    assert set(labelled(Label.POSSIBLE, *clues, size=size)) <= tried


@pytest.mark.parametrize(("size", "alphabet"), [(4, ascii_lowercase), (5, SPANISH)])
@settings(max_examples=12)
@given(data=st.data())
def test_the_labels_say_all_that_the_clues_prove(size, alphabet, data):
    _, clues = data.draw(games(size, alphabet, 3, 12))
    fits = list(combinations(alphabet, size))
    for clue in clues:
        fits = [choice for choice in fits if shared(clue.guess, choice) == clue.count]
    confirmed = labelled(Label.CONFIRMED, *clues, size=size, alphabet=alphabet)
    out = labelled(Label.OUT, *clues, size=size, alphabet=alphabet)
    assert set(confirmed) == set(alphabet).intersection(*fits)
    assert set(out) == set(alphabet).difference(*fits)


def test_a_guessed_word_no_longer_fits_but_its_anagrams_do():
    assert fitting(["team", "meat", "late", "mate"], [Clue("meat", 4)]) == ["team", "mate"]

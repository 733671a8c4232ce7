import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.letters import Alphabet, can_make
from engine.lexicon import Lexicon, Words
from engine.server_words import ServerWords

# Harmless words stand in for blocked ones: "ant" is the slur and "pelt" the rude word.
SMALL = Lexicon(
    board="planet plate pelt ant tan leap tall".split(),
    accepted="tepal plate nap ant pale pelt".split(),
    slurs=["ant"],
    rude=["pelt"],
)


def test_words_come_in_two_tiers_by_length_then_alphabet():
    assert SMALL.words_from("tenalp") == Words(
        board=("tan", "leap", "plate", "planet"), bonus=("nap", "pale", "pelt", "tepal")
    )


def test_a_slur_is_no_word_and_a_rude_word_is_never_common():
    assert "ant" not in SMALL
    assert "pelt" in SMALL
    assert sorted(word for word in SMALL.board if len(word) == 4) == ["leap", "tall"]


def test_anagrams_are_listed_once_with_common_words_first():
    assert SMALL.anagrams("aelpt") == ["plate", "tepal"]


@pytest.mark.parametrize(
    ("text", "hides"), [("ant", True), ("xxpelt", True), ("xantx", True), ("anxt", False)]
)
def test_a_blocked_word_is_found_anywhere_in_a_run(text, hides):
    assert SMALL.hides_blocked(text) == hides


def test_a_server_allows_bonus_words_lists_board_words_and_denies_either():
    server_words = ServerWords(
        allowed=frozenset({"lan", "pa", "zoo"}), denied=frozenset({"tan", "nap"}), listed=frozenset({"tepal"})
    )
    assert SMALL.words_from("planet", server_words) == Words(
        board=("leap", "plate", "tepal", "planet"), bonus=("lan", "pale", "pelt"), denied=("nap", "tan")
    )


def test_a_server_cannot_lift_the_blocklists():
    blocked = frozenset({"ant", "pelt"})
    server_words = ServerWords(allowed=blocked, listed=blocked)
    assert SMALL.words_from("planet", server_words) == SMALL.words_from("planet")


def test_everyday_words_come_by_length_and_are_board_words():
    lexicon = Lexicon(
        ["plate", "leapt", "planet", "petal"], rude=["petal"], everyday=["plate", "petal", "tepal"]
    )
    assert (lexicon.everyday(5), lexicon.everyday(6)) == (("plate",), ())
    assert SMALL.everyday(6) == ("planet",)


def test_fifteen_letters_make_listed_words_of_any_length():
    server_words = ServerWords(listed=frozenset({"uncopyrightable", "copyright", "copyrighted"}))
    assert SMALL.words_from("uncopyrightable", server_words).board[-3:] == (
        "planet",
        "copyright",
        "uncopyrightable",
    )


SOME_WORDS = st.frozensets(st.text("bcdñ", min_size=1, max_size=15), max_size=20)


@given(st.text("bcdñ", max_size=15), SOME_WORDS, SOME_WORDS, SOME_WORDS)
def test_a_servers_words_are_found_as_if_each_were_tried(letters, allowed, denied, listed):
    def made(words):
        return {word for word in words if len(word) >= 3 and can_make(word, letters)}

    words = SMALL.words_from(letters, ServerWords(allowed, denied, listed))
    assert set(words.board) == made(listed - denied)
    assert set(words.bonus) == made(allowed - listed - denied)
    assert set(words.denied) == made(denied)


def test_jotto_words_have_four_different_letters_and_are_not_blocked():
    assert SMALL.isograms(4) == ("leap", "pale")


def test_words_come_in_the_order_of_the_lexicons_alphabet():
    lexicon = Lexicon(["caso", "caño", "cano"], alphabet=Alphabet("acnños"))
    assert lexicon.words_from("acnños").board == lexicon.isograms(4) == ("cano", "caño", "caso")


def test_longest_words_that_are_stored_together_are_told_apart():
    lexicon = Lexicon(["aaccddeef", "abccddeef"], ["feeddccaa"])
    assert lexicon.anagrams("aaccddeef") == ["aaccddeef", "feeddccaa"]
    assert lexicon.words_from("abccddeefz").board == ("abccddeef",)
    assert "acccddeef" not in lexicon

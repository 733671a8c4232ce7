import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.games.wheel.numbered import load_wheels
from data.files import read_lines
from engine.errors import InputError
from engine.game import SECOND, Ending, Reason, Refused
from engine.games.wheel.game import Tally, Wheel, WheelReason
from engine.games.wheel.puzzles import (
    WheelOptions,
    custom_word,
    fair_centres,
    new_puzzle,
    numbered_word,
    random_word,
    wheel_words,
)
from engine.letters import signature
from engine.lexicon import NO_SERVER_WORDS, Lexicon
from engine.server_words import ServerWords
from tests.games import ANN, BOB, START, by, new_wheel, play

SMALL = Lexicon("bet bin rib tub blue blunt pin tribune blueprint".split(), ["bine", "ren"])

nine_letters = st.sampled_from(load_wheels()) | st.text("aeiostrnlcdh", min_size=9, max_size=9)


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture(scope="module")
def files():
    return {
        name: set(read_lines(f"languages/en/{name}.txt")) for name in ("board", "accepted", "slurs", "rude")
    }


@settings(max_examples=40)
@given(nine_letters, st.integers(0, 8))
def test_the_lists_are_exactly_the_words_that_the_rules_allow(lexicon, files, word, place):
    centre, tiles = word[place], Counter(word)
    in_reach = (other for other in files["accepted"] if centre in other and not other.strip(word))
    allowed = {other for other in in_reach if len(other) >= 3 and Counter(other) <= tiles} - files["slurs"]
    board = (allowed & files["board"]) - files["rude"] | {word}

    words = new_wheel(lexicon, word, centre).words
    assert list(words.board) == sorted(sorted(board), key=len)
    assert list(words.bonus) == sorted(sorted(allowed - board), key=len)


@given(st.sampled_from(load_wheels()), st.integers(0, 99))
def test_a_numbered_wheel_loads_with_15_to_60_board_words(lexicon, word, seed):
    wheel = Wheel(new_puzzle(word, WheelOptions(), lexicon, random.Random(seed)), lexicon, START)
    assert signature(wheel.letters) == signature(word)
    assert 15 <= len(wheel.words.board) <= 60


def test_each_load_may_take_any_fair_centre(lexicon, rng):
    fair = [
        centre for centre in "blueprint" if 20 <= len(new_wheel(lexicon, centre=centre).words.board) <= 60
    ]
    assert fair_centres("blueprint", wheel_words("blueprint", lexicon)) == fair
    assert {new_puzzle("blueprint", WheelOptions(), lexicon, rng).letters[0] for _ in range(60)} == set(fair)


def test_a_word_with_no_fair_centre_takes_the_nearest():
    assert fair_centres("blueprint", wheel_words("blueprint", SMALL)) == ["b"]


def test_puzzles_are_numbered_from_1_to_1000():
    wheels = load_wheels()
    assert (numbered_word(1, wheels), numbered_word(1000, wheels)) == (wheels[0], wheels[-1])
    for number in (-1, 0, 1001):
        with pytest.raises(InputError, match="from 1 to 1,000"):
            numbered_word(number, wheels)


def test_a_teachers_word_needs_no_dictionary(lexicon):
    wheel = new_wheel(lexicon, custom_word(" Amsterdam ", lexicon), "M")
    assert wheel.guess(by(ANN), "amsterdam").points == 20


@pytest.mark.parametrize(
    ("word", "cause"),
    [("planet", "needs 9 letters"), ("blue-pint", "a to z"), ("blueprint", "can't be shown")],
)
def test_a_bad_word_is_refused_with_the_cause(word, cause):
    with pytest.raises(InputError, match=cause):
        custom_word(word, Lexicon([], rude=["blueprint"]))


@pytest.mark.parametrize("centre", ["z", "", "bl", "7"])
def test_a_bad_centre_is_refused(centre):
    with pytest.raises(InputError, match="centre must be one letter"):
        new_wheel(SMALL, centre=centre)


def test_a_random_word_has_nine_letters_and_is_not_denied(rng):
    words, server_words = ["cat", "blueprint", "amsterdam"], ServerWords(denied=frozenset({"amsterdam"}))
    assert {random_word(words, SMALL, rng, server_words) for _ in range(20)} == {"blueprint"}
    with pytest.raises(InputError, match="no nine-letter word"):
        random_word(["cat"], SMALL, rng, NO_SERVER_WORDS)


def test_a_word_scores_its_length_less_two_and_the_nine_20():
    finds = play(new_wheel(SMALL), ANN, "bet blue bine blunt tribune blueprint")
    assert [find.points for find in finds] == [1, 2, 2, 3, 5, 20]


def test_a_word_needs_the_centre_and_each_tile_at_most_once():
    reasons = [refusal.reason for refusal in play(new_wheel(SMALL), ANN, "pin bib blt")]
    assert reasons == [WheelReason.NO_CENTRE, Reason.LETTER_OVERUSED, Reason.NOT_A_WORD]


def test_a_shuffle_reorders_the_rim_and_keeps_the_words(rng):
    wheel = new_wheel(SMALL)
    letters, words = wheel.letters, wheel.words
    assert wheel.shuffle(by(ANN), rng) is None
    assert wheel.letters != letters
    assert (wheel.centre, signature(wheel.letters), wheel.words) == ("b", signature(letters), words)
    assert not wheel.practice


@pytest.mark.parametrize(("word", "centre"), [("assassins", "a"), ("senseless", "e"), ("cocktails", "t")])
def test_no_reading_of_a_wheel_is_its_word_or_hides_a_blocked_one(lexicon, rng, word, centre):
    wheel = new_wheel(lexicon, word, centre)
    for turn in range(100):
        assert wheel.shuffle(by(ANN, 5 * turn), rng) is None
        c, *rim = wheel.letters
        rows = [rim[7] + rim[0] + rim[1], rim[6] + c + rim[2], rim[5] + rim[4] + rim[3]]
        columns = map("".join, zip(*rows, strict=True))
        for reading in (wheel.letters, "".join(rim * 2), "".join([*rim[:4], c, *rim[4:]]), *rows, *columns):
            assert word not in reading
            assert not lexicon.hides_blocked(reading)


def test_a_wheel_never_spells_an_anagram_of_its_word(rng):
    # So few orders are possible that, unchecked, one shuffle in eight would spell one of these.
    anagrams = [f"ab{'a' * gap}c{'a' * (6 - gap)}" for gap in range(7)]
    wheel = new_wheel(Lexicon(anagrams[:3], anagrams), "baaaaaaac", "a")
    for turn in range(50):
        wheel.shuffle(by(ANN, 5 * turn), rng)
        assert wheel.letters not in anagrams


def test_a_rescramble_moves_the_centre_and_the_rest_is_practice(lexicon, rng):
    wheel = new_wheel(lexicon)
    play(wheel, ANN, "tribune")
    wheel.hint(by(ANN), rng)
    kept = wheel.hint_row, wheel.deadline, dict(wheel.scores)
    assert wheel.rescramble(by(ANN, 2), rng) is None
    assert wheel.centre != "b"
    assert wheel.words == new_wheel(lexicon, centre=wheel.centre).words
    assert (wheel.hint_row, wheel.deadline, wheel.scores) == kept

    again, nine = play(wheel, ANN, "tribune blueprint", seconds=3)
    assert (again.reason, nine.points) == (Reason.TAKEN, 18)
    assert [result.points for result in wheel.outcome().results] == [5]


def test_a_rescramble_that_leaves_nothing_to_find_ends_the_round(rng):
    wheel = new_wheel(Lexicon(["bbb"]), "bbbbbbbba", "b")
    play(wheel, ANN, "bbbbbbbba")
    wheel.rescramble(by(ANN), rng)
    assert wheel.ending is Ending.COMPLETED


def test_a_wheel_of_one_letter_has_no_other_centre(rng):
    assert new_wheel(SMALL, "zzzzzzzzz", "z").rescramble(by(ANN), rng).reason is WheelReason.NO_OTHER_CENTRE


def test_each_hint_places_one_more_letter_and_costs_two_points(rng):
    wheel = new_wheel(SMALL)
    for hints in range(1, 10):
        assert wheel.hint(by(ANN), rng, is_starter=True) is None
        assert sum(box == letter for box, letter in zip(wheel.hint_row, "blueprint", strict=True)) == hints
        assert wheel.hint_row.count("_") == 9 - hints
        assert wheel.points_for("blueprint") == 20 - 2 * hints
    assert wheel.hint(by(ANN), rng).reason is Reason.NO_MORE_HINTS
    places = [hint.text for hint in wheel.hints]
    assert places != sorted(places)


def test_finding_the_word_fills_the_row(rng):
    wheel = new_wheel(SMALL)
    play(wheel, ANN, "blueprint")
    assert (wheel.hint_row, wheel.ending) == ("blueprint", None)
    assert wheel.hint(by(ANN), rng).reason is Reason.NO_MORE_HINTS


def test_once_two_have_scored_hints_come_one_in_30_seconds(rng):
    wheel = new_wheel(SMALL)
    play(wheel, ANN, "bet")
    assert [wheel.hint(by(ANN, second), rng, is_starter=True) for second in (2, 3)] == [None, None]
    play(wheel, BOB, "bin", seconds=4)
    assert wheel.hint(by(BOB, 13), rng) == Refused(Reason.TOO_SOON, BOB, wait=20 * SECOND)
    assert wheel.hint(by(BOB, 33), rng) is None
    assert wheel.hints[-1].player == BOB


def test_shading_is_optional_and_counts_by_first_letter_and_length():
    wheel = new_wheel(SMALL)
    assert wheel.tallies() == ((), ())
    wheel.toggle_shading(by(ANN))
    play(wheel, ANN, "bet rib")
    by_letter, by_length = wheel.tallies()
    assert [tally for tally in by_letter if tally.total] == [
        Tally("b", 4, 5),
        Tally("r", 0, 1),
        Tally("t", 2, 2),
    ]
    assert {tally.label: tally.left for tally in by_length} == {
        "3": 2,
        "4": 1,
        "5": 1,
        "6": 0,
        "7": 1,
        "8": 0,
        "9": 1,
    }


def test_a_bonus_word_after_a_letters_last_board_word_moves_no_counter():
    wheel = new_wheel(SMALL, shading=True)
    play(wheel, ANN, "bet bin blue blunt blueprint")
    before = wheel.tallies(), wheel.missing
    assert wheel.guess(by(ANN), "bine").bonus
    assert (wheel.tallies(), wheel.missing) == before
    assert wheel.tallies()[0][0] == Tally("b", 0, 5)


def test_the_targets_rise_towards_the_whole_board():
    assert new_wheel(SMALL).targets == (4, 5, 7)


def test_the_nine_only_game_takes_one_word_and_ends():
    wheel = new_wheel(SMALL, type="nine", shading=True)
    assert wheel.guess(by(ANN), "blue").reason is WheelReason.NINE_ONLY
    assert wheel.toggle_shading(by(ANN)).reason is WheelReason.NINE_ONLY
    assert (wheel.tallies(), wheel.missing) == (((), ()), ["blueprint"])
    assert wheel.guess(by(ANN), "blueprint").points == 20
    assert wheel.ending is Ending.COMPLETED


def test_the_nine_only_game_takes_an_anagram_of_a_chosen_word(lexicon):
    wheel = new_wheel(lexicon, "education", "e", type="nine")
    assert wheel.guess(by(ANN), "auctioned").points == 20
    assert wheel.ending is Ending.COMPLETED


@pytest.mark.parametrize(
    ("options", "minutes", "standard"),
    [({}, 10, True), ({"minutes": 30}, 30, False), ({"type": "nine"}, 10, False)],
)
def test_the_standard_round_is_all_words_in_ten_minutes(options, minutes, standard):
    wheel = new_wheel(SMALL, **options)
    assert (wheel.deadline, wheel.outcome().standard) == (by(ANN, 60 * minutes).at, standard)


def test_no_aid_works_once_the_solution_has_ended_the_round(rng):
    wheel, act = new_wheel(SMALL), by(ANN)
    wheel.stop(act)
    aids = (
        wheel.hint(act, rng),
        wheel.shuffle(act, rng),
        wheel.rescramble(act, rng),
        wheel.toggle_shading(act),
    )
    assert {refusal.reason for refusal in aids} == {Reason.OVER}

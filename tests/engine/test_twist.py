import random
from itertools import accumulate

import pytest

from engine.deal import PUZZLES_REMEMBERED
from engine.errors import InputError
from engine.game import NOBODY, SECOND, Ending, Reason, Result
from engine.games.twist.racks import SIZES, chosen_rack, listed_rack, random_rack, scrambled
from engine.letters import signature
from engine.lexicon import Lexicon, Words
from engine.server_words import ServerWords
from tests.games import ANN, BOB, DOCILE, RECENT, START, by, new_twist, play

REFERENCE = Lexicon(DOCILE + RECENT)


@pytest.mark.parametrize(("letters", "board"), [("DOCILE", DOCILE), ("RECENT", RECENT)])
def test_the_reference_boards(lexicon, letters, board):
    assert chosen_rack(letters, REFERENCE).words == Words(tuple(board), ())
    shipped = chosen_rack(letters, lexicon).words
    assert set(board) <= {*shipped.board, *shipped.bonus}


@pytest.mark.parametrize("shipped", [False, True])
def test_the_reference_scores(lexicon, shipped):
    lexicon = lexicon if shipped else REFERENCE
    docile = new_twist(lexicon, "docile")
    results = play(docile, ANN, "docile lied cod lod idol idle old")
    assert list(accumulate(getattr(result, "points", 0) for result in results)) == [8, 10, 11, 11, 13, 15, 16]
    assert results[3].reason is Reason.NOT_A_WORD
    assert docile.scores[ANN] == 16

    recent = new_twist(lexicon, "recent")
    assert (recent.deadline - START, recent.scores[ANN]) == (60 * SECOND, 0)
    assert recent.guess(by(ANN), "tee").points == 1


def test_each_extra_letter_doubles_the_points(lexicon):
    finds = play(new_twist(lexicon, "painters"), ANN, "pin pain paint paints painter painters")
    assert [find.points for find in finds] == [1, 2, 4, 8, 16, 32]


@pytest.mark.parametrize("size", SIZES)
def test_random_racks_are_fair_common_and_not_recent(lexicon, size):
    rng, recent = random.Random(size), set()
    for _ in range(PUZZLES_REMEMBERED + 1):
        rack = random_rack(size, lexicon, rng, recent=recent)
        assert len(rack.letters) == size
        assert rack.letters in rack.words.board
        assert rack.letters in lexicon.everyday(size)
        assert 12 <= len(rack.words.board) <= 40
        assert signature(rack.letters) not in recent
        recent.add(signature(rack.letters))


def test_the_last_fair_rack_is_found_and_then_the_search_gives_up():
    rng, recent = random.Random(1), {signature("docile")}
    assert random_rack(6, REFERENCE, rng, recent=recent).letters == "recent"
    with pytest.raises(InputError, match="no fair puzzle"):
        random_rack(6, REFERENCE, rng, ServerWords(denied=frozenset({"recent"})), recent)


def test_a_list_is_played_through_before_its_oldest_rack_returns(lexicon):
    server_words = ServerWords(listed=frozenset({"saturn", "jupiter", "neptune", "mars"}))
    rng, recent, words = random.Random(1), [], []
    for _ in range(4):
        rack = listed_rack(None, lexicon, rng, server_words, recent)
        assert rack.letters in rack.words.board
        words.append(rack.letters)
        recent.insert(0, signature(rack.letters))
    assert sorted(words[:3]) == ["jupiter", "neptune", "saturn"]
    assert words[3] == words[0]


def test_a_list_is_still_taken_in_turn_once_its_racks_repeat(lexicon):
    server_words = ServerWords(listed=frozenset({"saturn", "jupiter"}))
    recent = [signature(word) for word in ("saturn", "jupiter", "saturn")]
    assert listed_rack(None, lexicon, random.Random(1), server_words, recent).letters == "jupiter"


def test_a_list_with_no_word_of_the_size_says_so(lexicon):
    with pytest.raises(InputError, match="no word of 8 letters"):
        listed_rack(8, lexicon, random.Random(1), ServerWords(listed=frozenset({"saturn"})))


def test_letters_that_make_no_word_are_refused(lexicon):
    with pytest.raises(InputError, match="make no word"):
        chosen_rack("qqqxxx", lexicon)


def test_letters_that_make_only_rare_words_are_refused():
    lexicon = Lexicon([], ["tepal", "pelt"], rude=["pelt"])
    with pytest.raises(InputError, match="no word for the board"):
        chosen_rack("planet", lexicon)


@pytest.mark.parametrize("letters", ["listen", "pastel", "assess", "banana", "shirts", "ginger", "trainers"])
def test_a_twist_is_a_new_order_that_spells_no_word_and_hides_nothing_blocked(lexicon, letters):
    twist, rng = new_twist(lexicon, letters, solo=True), random.Random(1)
    for _ in range(300):
        before = twist.letters
        assert twist.shuffle(by(ANN), rng) is None
        assert twist.letters != before
        assert signature(twist.letters) == signature(letters)
        assert twist.letters not in lexicon
        assert not lexicon.hides_blocked(twist.letters)


def test_a_scramble_spells_none_of_a_servers_own_words(lexicon):
    server_words = ServerWords(listed=frozenset({"zzzzzo"}), denied=frozenset({"ozz"}))
    rack, rng = chosen_rack("zzzzzo", lexicon, server_words), random.Random(1)
    assert {scrambled(rack, lexicon, rng) for _ in range(20)} == {"zzzzoz"}


def test_after_a_cheat_play_goes_on_as_practice(lexicon):
    twist = new_twist(lexicon)
    play(twist, ANN, "plate")
    play(twist, BOB, "pal")
    assert twist.cheat(by(BOB, 2)) is None
    assert twist.cheat(by(ANN, 3)).reason is Reason.ALREADY_DONE
    play(twist, BOB, "planet", seconds=4)
    twist.end(by(NOBODY, 60), Ending.TIME_UP)
    assert (twist.cheater, twist.scores) == (BOB, {ANN: 4, BOB: 9})
    assert twist.outcome().results == (
        Result(ANN, 4, 1, False, 1, "plate"),
        Result(BOB, 1, 2, False, 1, "pal"),
    )
    assert not twist.outcome().contested


def test_a_match_carries_its_totals_but_pays_each_round_once(lexicon):
    twist = new_twist(lexicon, number=2, rounds=3)
    twist.carry({ANN: 10, BOB: 3})
    play(twist, BOB, "planet")
    assert twist.totals == {ANN: 10, BOB: 11}
    assert [(result.player, result.points) for result in twist.outcome().results] == [(BOB, 8)]


@pytest.mark.parametrize(
    ("number", "words", "ending", "goes_on"),
    [
        (1, "plate", Ending.TIME_UP, True),
        (1, "zzz", Ending.TIME_UP, True),
        (1, "", Ending.TIME_UP, False),
        (1, "plate", Ending.STOPPED, False),
        (3, "plate", Ending.TIME_UP, False),
    ],
)
def test_a_match_goes_on_until_it_is_finished_stopped_or_ignored(lexicon, number, words, ending, goes_on):
    twist = new_twist(lexicon, number=number, rounds=3)
    play(twist, ANN, words)
    twist.end(by(ANN, 60), ending)
    assert twist.goes_on == goes_on


def test_a_match_can_be_stopped_in_the_pause_before_a_round(lexicon):
    twist = new_twist(lexicon, number=2, rounds=3)
    assert twist.stop(by(ANN, -4)) is None
    assert (twist.ending, twist.goes_on) == (Ending.STOPPED, False)

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.game import NOBODY, SECOND, Ending, Reason
from engine.games.unscramble.game import Unscramble, UnscrambleReason
from engine.games.unscramble.puzzles import UnscrambleOptions, new_puzzle
from engine.letters import signature
from engine.lexicon import Lexicon
from engine.race.modes import Mode
from engine.server_words import ServerWords
from tests.games import ANN, BOB, START, by, new_unscramble


def listing(words, **others):
    return ServerWords(
        listed=frozenset(words.split()), **{k: frozenset(v.split()) for k, v in others.items()}
    )


def answers(game):
    return [jumble.answer for jumble in game.puzzle.jumbles]


def run_out(game):
    while not game.ending:
        game.pass_time()
    return (game.ended_at - START) / SECOND


@settings(max_examples=20)
@given(st.integers(0, 9999))
def test_a_run_is_of_different_everyday_words_and_no_scramble_spells_a_word(lexicon, seed):
    game = new_unscramble(lexicon, seed=seed, words=50)
    assert len(set(map(signature, answers(game)))) == 50
    for jumble in game.puzzle.jumbles:
        assert 5 <= len(jumble.answer) <= 8 and jumble.answer in lexicon.everyday(len(jumble.answer))
        assert signature(jumble.letters) == signature(jumble.answer)
        assert jumble.letters not in lexicon and not lexicon.hides_blocked(jumble.letters)


@pytest.mark.parametrize(
    ("seconds", "points"), [(0, 6), (9.999, 6), (10, 4), (19.999, 4), (20, 2), (29.999, 2)]
)
def test_a_word_is_worth_less_after_each_third(lexicon, seconds, points):
    game = new_unscramble(lexicon, listing("planet"))
    assert game.guess(by(ANN, seconds), "planet").points == points
    assert game.ending is Ending.COMPLETED


def test_each_third_puts_one_more_letter_in_its_place(lexicon):
    game = new_unscramble(lexicon, listing("planet"))
    for placed in range(3):
        assert game.turn.pattern.count("_") == 6 - placed
        assert all(shown in ("_", char) for shown, char in zip(game.turn.pattern, "planet", strict=True))
        assert game.wakes_at == START + (placed + 1) * 10 * SECOND
        game.pass_time()
    assert game.ending


def test_any_accepted_anagram_takes_the_word_unless_it_is_denied(lexicon):
    server_words = listing("listen", allowed="nelist", denied="tinsel")
    for word in ("silent", "nelist"):
        assert new_unscramble(lexicon, server_words).guess(by(ANN), word).points == 6
    refused = new_unscramble(lexicon, server_words).guess(by(ANN), "tinsel")
    assert (refused.reason, refused.word) == (Reason.NOT_A_WORD, "")


def test_the_second_to_answer_gets_nothing_and_spoils_nothing(lexicon):
    game = new_unscramble(lexicon)
    first = answers(game)[0]
    game.guess(by(ANN, 1), first)
    for seconds in (0.9, 1.1):
        assert game.guess(by(BOB, seconds), first).finder == ANN
    assert len(game.moves) == 1


def test_a_guess_is_judged_by_its_own_time(lexicon):
    game = new_unscramble(lexicon)
    first, second, third, *_ = answers(game)
    assert game.tries_in([first], by(ANN, 31).at) == []
    assert game.guess(by(ANN, 31), first).reason is UnscrambleReason.WORD_CLOSED
    assert game.guess(by(ANN, 45), second).points == len(second) * 2 // 3
    assert game.guess(by(BOB, 29), first).points == len(first) // 3  # heard late
    assert game.turn.jumble.answer == third and game.wakes_at == by(ANN, 55).at


def test_a_board_that_was_shown_late_gives_the_first_word_its_whole_time(lexicon):
    game = new_unscramble(lexicon, listing("planet"))
    game.postpone(by(ANN, 25).at)
    assert game.guess(by(ANN, 34), "planet").points == 6


def test_a_guess_from_before_a_reveal_keeps_its_worth(lexicon):
    game = new_unscramble(lexicon, listing("planet"))
    game.pass_time()
    assert game.guess(by(ANN, 9.9), "planet").points == 6


@pytest.mark.parametrize(("tried_at", "ends_at"), [(None, 90), (5, 120), (65, 180)])
def test_three_untried_words_in_a_row_stop_the_run(lexicon, tried_at, ends_at):
    game = new_unscramble(lexicon)
    if tried_at:
        game.guess(by(ANN, tried_at), "wrong")
    assert game.deadline == by(ANN, ends_at).at
    assert run_out(game) == ends_at and game.ending is Ending.TIME_UP


@pytest.mark.parametrize(
    ("answer", "message", "tries"),
    [
        ("planet", "tenalp", ["tenalp"]),
        ("planet", "plane", ["plane"]),
        ("planet", "planets", ["planets"]),
        ("planet", "planed", ["planed"]),
        ("planet", "maybe planet", ["planet"]),
        ("planet", "nice plane", []),
        ("planet", "plan", []),
        ("planet", "hello", []),
        ("cat", "hat", []),
    ],
)
def test_only_an_arrangement_of_the_letters_or_nearly_one_is_a_try(lexicon, answer, message, tries):
    assert new_unscramble(lexicon, listing(answer)).tries_in(message.split(), START) == tries


def test_a_near_miss_is_stored_without_its_text(lexicon):
    game = new_unscramble(lexicon, listing("planet"))
    assert game.guess(by(ANN), "plane").reason is UnscrambleReason.NOT_THE_LETTERS
    assert "plane" not in game.moves[0].text


def test_a_skip_meant_for_an_earlier_word_is_refused(lexicon):
    game = new_unscramble(lexicon)
    assert game.skip(by(ANN, 2), 1) is None
    assert game.skip(by(BOB, 3), 1) and game.skip(by(BOB, 1), 2)
    assert len(game.turns) == 2


def test_a_list_gives_each_of_its_usable_words_once(lexicon):
    game = new_unscramble(lexicon, listing("cat zzz procrastination qwxz secret", denied="secret"))
    assert sorted(answers(game)) == ["cat", "procrastination", "qwxz", "zzz"]
    with pytest.raises(InputError, match="can be scrambled"):
        new_unscramble(lexicon, listing("secret", denied="secret"))


@pytest.mark.parametrize("seed", range(5))
def test_a_scramble_is_no_listed_allowed_denied_or_blocked_word(seed):
    lexicon = Lexicon(["acb"], rude=["bac"])
    game = new_unscramble(lexicon, listing("abc", allowed="bca", denied="cab"), seed)
    game.shuffle(by(ANN), random.Random(seed))
    assert game.puzzle.letters == game.letters == "cba"


def nonstop_run(lexicon):
    puzzle = new_unscramble(lexicon, listing("planet garden silver")).puzzle
    return Unscramble(replace(puzzle, mode=Mode.NONSTOP), lexicon, START)


def test_a_nonstop_word_that_follows_a_find_waits_for_its_first_try(lexicon):
    """The find may be heard long after it was made, and nobody has seen the next word until then."""
    game = nonstop_run(lexicon)
    first, second, _ = answers(game)
    game.guess(by(ANN, 1), first)
    assert game.guess(by(BOB, 3600), second).points == 6


def test_a_nonstop_word_that_got_a_letter_before_any_try_keeps_its_points(lexicon):
    """Release 1.1.0 could store these moves."""
    game = nonstop_run(lexicon)
    first, second, _ = answers(game)
    game.guess(by(ANN, 1), first)
    game.record(by(NOBODY, 301), "reveal")
    assert game.guess(by(BOB, 400), second).points == 4


def test_words_met_lately_come_last(lexicon):
    recent = [signature("cat"), signature("dog")]
    puzzle = new_puzzle(
        UnscrambleOptions(words=2), lexicon, random.Random(0), listing("cat dog fish"), recent
    )
    assert puzzle.words.board == ("dog", "fish")


def test_a_start_that_was_postponed_after_a_word_had_lapsed_keeps_its_place(lexicon):
    """Release 1.1.0 could store these moves in this order."""
    game = new_unscramble(lexicon)
    for _ in range(3):
        game.pass_time()
    game.postpone(game.starts_at + 40_000)
    assert len(game.turns) == 2


@pytest.mark.parametrize("seed", range(4))
def test_two_listed_words_with_the_same_letters_each_take_their_own_turn(lexicon, seed):
    game = new_unscramble(lexicon, listing("quiet quite"), seed)
    first, second = answers(game)
    assert game.guess(by(ANN, 1), second).reason is UnscrambleReason.ANOTHER_ANSWER
    assert game.guess(by(ANN, 2), first).points == 5
    assert game.guess(by(BOB, 3), first).finder == ANN
    assert game.guess(by(BOB, 4), second).points == 5 and game.ending is Ending.COMPLETED


def test_an_anagram_that_is_heard_late_takes_the_word_that_was_open_at_the_time(lexicon):
    game = new_unscramble(lexicon, listing("listen silent"))
    for _ in range(3):
        game.pass_time()
    assert game.guess(by(ANN, 29), "tinsel").points == 2
    assert [bool(turn.find) for turn in game.turns] == [True, False]

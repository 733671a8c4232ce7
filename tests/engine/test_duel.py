"""Ann's secret is FISH, and the one that she hunts is TEAM."""

import random

import pytest

from data.jotto import load_computer
from engine.game import DAY, NOBODY, Ending, Outcome, Reason, Refused, Result
from engine.games.jotto.clues import Clue, shared
from engine.games.jotto.duel import HUNT_GUESSES, TYPING_WINDOW, Duel, FalseReport
from engine.games.jotto.levels import Level
from engine.games.jotto.puzzles import DuelPuzzle
from engine.games.jotto.refusals import DuelReason, why_invalid
from engine.lexicon import Lexicon
from engine.trends import Gauge
from tests.games import ANN, BOB, CAT, START, by, new_duel

DECOYS = [word for word in load_computer().common if word not in ("team", "fish")]


def guess(duel, word, player=ANN, seconds=1):
    return duel.guess(by(player, seconds), word, load_computer(), random.Random(1))


def report(duel, off_by=0, player=ANN):
    guesses = duel.sides[1].guesses
    return duel.report(by(player), len(guesses), (guesses[-1].count + off_by) % 5)


@pytest.mark.parametrize(("word", "count"), [("fish", 0), ("mild", 1), ("moan", 2), ("late", 3), ("meat", 4)])
def test_the_answer_counts_shared_letters_and_an_anagram_does_not_win(lexicon, word, count):
    duel = new_duel(lexicon)
    assert guess(duel, word) == Clue(word, count)
    assert duel.ending is None


def test_the_exact_word_wins_before_the_computer_replies(lexicon):
    duel = new_duel(lexicon)
    guess(duel, "team")
    assert (duel.ending, duel.winner, duel.sides[1].guesses) == (Ending.COMPLETED, duel.sides[0], [])
    assert guess(duel, "meat").reason is Reason.OVER


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("cat", DuelReason.WRONG_SIZE),
        ("teams", DuelReason.WRONG_SIZE),
        ("book", DuelReason.REPEATED_LETTER),
        ("zxcv", Reason.NOT_A_WORD),
        ("mild", DuelReason.ALREADY_TRIED),
    ],
)
def test_a_guess_that_breaks_the_rules_says_why_and_keeps_the_turn(lexicon, word, reason):
    duel = new_duel(lexicon, autoscore=True)
    guess(duel, "mild")
    assert guess(duel, word) == duel.last_mistake == Refused(reason, ANN)
    assert [len(side.guesses) for side in duel.sides] == [1, 1]
    assert guess(duel, "meat") == Clue("meat", 4)
    assert duel.last_mistake is None


def test_exactly_the_jotto_list_may_be_played(lexicon):
    tried = {*lexicon.isograms(4), *lexicon.blocked, *(word for word in lexicon.board if len(word) == 4)}
    assert {word for word in tried if why_invalid(word, lexicon, 4) is None} == set(lexicon.isograms(4))


def test_a_refused_secret_can_be_typed_again_but_a_good_one_is_final(lexicon):
    duel = new_duel(lexicon, anns="book")
    assert duel.give_secret(by(ANN), "zxcv").reason is Reason.NOT_A_WORD
    assert duel.give_secret(by(ANN), "fish") is None
    assert duel.give_secret(by(ANN), "dish").reason is Reason.ALREADY_DONE
    assert duel.sides[0].secret == "fish"


def test_a_secret_that_has_left_the_list_still_wins():
    duel = new_duel(Lexicon(["fish"]))
    guess(duel, "team")
    assert duel.winner is duel.sides[0]


def test_the_player_answers_each_computer_guess_once_before_guessing_again(lexicon):
    duel = new_duel(lexicon)
    guess(duel, "mild")
    assert guess(duel, "meat").reason is DuelReason.REPORT_FIRST
    assert duel.computer_clues == []
    assert report(duel) is None
    assert duel.computer_clues == duel.sides[1].guesses
    assert report(duel).reason is Reason.ALREADY_DONE
    guess(duel, "meat")
    assert duel.report(by(ANN), 1, 0).reason is Reason.ALREADY_DONE
    assert (duel.awaits_report, duel.false_reports) == (True, [])


def test_an_onlooker_can_neither_guess_nor_report(lexicon):
    duel = new_duel(lexicon)
    assert guess(duel, "team", CAT).reason is Reason.NOT_YOUR_TURN
    guess(duel, "mild")
    assert report(duel, off_by=1, player=CAT) == Refused(Reason.NOT_YOUR_TURN, CAT)
    assert duel.false_reports == []


def test_a_false_report_is_called_out_and_play_goes_on_from_the_truth(lexicon):
    duel = new_duel(lexicon)
    guess(duel, "mild")
    word = duel.sides[1].guesses[0].guess
    truth = shared(word, "fish")
    report(duel, off_by=1)
    assert duel.false_reports == [duel.last_mistake] == [FalseReport(word, truth + 1, truth)]
    assert duel.computer_clues == [Clue(word, truth)]


@pytest.mark.parametrize("level", Level)
def test_the_computer_finds_the_secret_in_the_end_and_the_player_earns_nothing(lexicon, level):
    duel = new_duel(lexicon, level=level, autoscore=True)
    for word in DECOYS[:30]:
        guess(duel, word)
    assert (duel.winner, duel.sides[1].guesses[-1]) == (duel.sides[1], Clue("fish", 4))
    assert duel.outcome().results == (Result(ANN, 0, 1),)


@pytest.mark.parametrize("level", Level)
def test_the_computer_plays_alike_against_two_secrets_until_their_answers_differ(lexicon, level):
    duels = [new_duel(lexicon, anns=secret, level=level, autoscore=True) for secret in ("stop", "post")]
    for word in DECOYS[:30]:
        for duel in duels:
            guess(duel, word)
    shorter, longer = sorted((duel.sides[1].guesses for duel in duels), key=len)
    assert shorter == longer[: len(shorter)]
    assert {shorter[-1].guess, longer[-1].guess} == {"stop", "post"}


@pytest.mark.parametrize(
    ("level", "misses", "points"), [("easy", 0, 20), ("normal", 0, 40), ("expert", 0, 60), ("expert", 2, 54)]
)
def test_a_win_earns_more_at_a_higher_level_and_in_fewer_guesses(lexicon, level, misses, points):
    duel = new_duel(lexicon, level=level, autoscore=True)
    for word in [*DECOYS[:misses], "team"]:
        guess(duel, word)
    result = Result(ANN, points, 1, won=False, gauge=Gauge(misses + 1, 1))
    assert duel.outcome() == Outcome((result,), contested=False, standard=True)


@pytest.mark.parametrize(("lies", "reused", "earns"), [(1, False, True), (2, False, False), (0, True, False)])
def test_a_second_false_report_or_a_reused_secret_forfeits_the_points(lexicon, lies, reused, earns):
    duel = new_duel(lexicon, reused=reused)
    for word in DECOYS[:lies]:
        guess(duel, word)
        report(duel, off_by=1)
    guess(duel, "team")
    assert duel.winner is duel.sides[0]
    assert (duel.points > 0) == earns


def test_a_duel_lapses_a_day_after_its_last_real_move(lexicon):
    duel = new_duel(lexicon, autoscore=True)
    guess(duel, "mild", seconds=100)
    guess(duel, "book", seconds=200)
    assert duel.deadline == by(ANN, 100).at + DAY
    assert guess(duel, "team", seconds=100 + 24 * 3600).reason is Reason.OVER


def test_typing_is_heard_only_just_after_a_move(lexicon):
    duel = new_duel(lexicon)
    assert duel.listens_until == START + TYPING_WINDOW
    guess(duel, "mild")
    assert duel.listens_until == by(ANN, 1).at + TYPING_WINDOW
    assert new_duel(lexicon, "friend", theirs="").listens_until == 0


def test_friends_take_turns_once_the_challenge_is_accepted(lexicon):
    duel = new_duel(lexicon, "friend", theirs="")
    assert guess(duel, "mild").reason is Reason.NOT_STARTED
    assert duel.give_secret(by(CAT), "dish").reason is Reason.ALREADY_DONE
    assert duel.give_secret(by(BOB), "team") is None
    assert guess(duel, "dish", BOB).reason is Reason.NOT_YOUR_TURN
    assert guess(duel, "mild") == Clue("mild", 1)
    assert guess(duel, "meat").reason is Reason.NOT_YOUR_TURN
    assert guess(duel, "dish", BOB) == Clue("dish", 3)


def test_a_friends_secret_cannot_take_the_challengers_place(lexicon):
    duel = Duel(DuelPuzzle(mode="friend"), lexicon, START)
    duel.seat(by(ANN))
    duel.seat(by(BOB))
    assert duel.give_secret(by(BOB), "team").reason is Reason.NOT_YOUR_TURN
    assert [side.secret for side in duel.sides] == ["", ""]


@pytest.mark.parametrize(
    ("anns", "bobs", "places"),
    [
        ("team", "dish", [(1, True), (2, False)]),
        ("meat", "fish", [(2, False), (1, True)]),
        ("team", "fish", [(1, True), (1, True)]),
    ],
)
def test_friends_get_the_same_number_of_turns_so_they_can_draw(lexicon, anns, bobs, places):
    duel = new_duel(lexicon, "friend")
    guess(duel, anns)
    assert duel.ending is None
    guess(duel, bobs, BOB)
    results = (
        Result(player, 0, rank, won, gauge=Gauge(1, 1) if won else Gauge())
        for player, (rank, won) in zip((ANN, BOB), places, strict=True)
    )
    assert (duel.ending, duel.outcome()) == (Ending.COMPLETED, Outcome(tuple(results), contested=True))


@pytest.mark.parametrize(
    ("player", "ending", "winners"),
    [
        (ANN, Ending.STOPPED, [BOB]),
        (BOB, Ending.STOPPED, [ANN]),
        (NOBODY, Ending.TIME_UP, [BOB]),
        (NOBODY, Ending.ABANDONED, []),
    ],
)
def test_whoever_resigns_or_fails_to_move_loses(lexicon, player, ending, winners):
    duel = new_duel(lexicon, "friend")
    guess(duel, "mild")
    guess(duel, "dish", BOB)
    duel.end(by(player), ending)
    assert [result.player for result in duel.outcome().results if result.won] == winners


def test_a_declined_challenge_counts_for_nobody(lexicon):
    duel = new_duel(lexicon, "friend", theirs="")
    duel.stop(by(BOB))
    assert (duel.winner, duel.outcome()) == (None, Outcome())


@pytest.mark.parametrize(("last", "points"), [("team", 2), ("meat", 0)])
def test_in_a_hunt_only_the_player_guesses_and_only_so_often(lexicon, last, points):
    duel = new_duel(lexicon, "hunt")
    for word in DECOYS[: HUNT_GUESSES - 1]:
        guess(duel, word)
    assert duel.ending is None
    guess(duel, last)
    assert (duel.ending, duel.sides[1].guesses) == (Ending.COMPLETED, [])
    assert duel.outcome() == Outcome((Result(ANN, points, 1, gauge=Gauge(20, 1) if points else Gauge()),))

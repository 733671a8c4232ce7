"""The rules that TextTwist and Wordwheel share, played on PLANET."""

import random

import pytest

from engine.game import NOBODY, SECOND, Ending, Outcome, Reason, Refused, Result, ranked
from engine.lexicon import Lexicon
from engine.race.rules import Scored
from engine.reading import guesses_in
from engine.server_words import ServerWords
from engine.trends import Gauge
from tests.games import ANN, BOB, CAT, by, new_twist, play


@pytest.fixture
def race(lexicon):
    return new_twist(lexicon)


def time_up(race):
    race.end(by(NOBODY, 60), Ending.TIME_UP)
    return race.outcome()


@pytest.mark.parametrize(
    ("letters", "message", "points"),
    [
        ("planet", "Plate", [4]),
        ("planet", "petal.", [4]),
        ("planet", "“pleat”", [4]),
        ("planet", "panel plane", [4, 4]),
        ("planet", "what a nice plant", []),
        ("greets", "greet trees", [4, 4]),
        ("colour", "color colour", [4, 8]),
        ("listen", "listen silent enlist tinsel", [8, 8, 8, 8]),
    ],
)
def test_a_typed_message_scores(lexicon, letters, message, points):
    race = new_twist(lexicon, letters)
    assert [
        race.guess(by(ANN), word).points for word in guesses_in(message, race.letters, race.lexicon.alphabet)
    ] == points


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("at", Reason.TOO_SHORT),
        ("plans", Reason.NO_SUCH_LETTER),
        ("apple", Reason.LETTER_OVERUSED),
        ("plnt", Reason.NOT_A_WORD),
        ("plate", Reason.TAKEN),
    ],
)
def test_a_wrong_guess_says_why_and_costs_nothing(race, word, reason):
    play(race, ANN, "plate")
    assert race.guess(by(ANN), word).reason is reason
    assert race.scores == {ANN: 4}


def test_of_two_players_at_once_the_first_takes_the_word(race):
    assert race.guess(by(ANN), "plate") == Scored(ANN, "plate", 4, bonus=False, is_ranked=True)
    assert race.guess(by(BOB), "plate") == Refused(Reason.TAKEN, BOB, "plate", finder=ANN)
    assert race.scores == {ANN: 4}


def test_an_obscure_word_scores_the_same_as_a_bonus(race):
    assert race.guess(by(ANN), "tepal") == Scored(ANN, "tepal", 4, bonus=True, is_ranked=True)
    assert race.missing == list(race.words.board)


def test_the_board_clears_without_bonus_words(race):
    *most, last = race.words.board
    play(race, ANN, " ".join(most))
    assert (race.ending, race.missing) == (None, [last])
    play(race, BOB, last)
    assert race.ending is Ending.COMPLETED
    assert race.guess(by(ANN), "tepal").reason is Reason.OVER


def test_a_guess_counts_only_from_the_start_until_the_deadline(race):
    assert race.guess(by(ANN, -0.001), "pal").reason is Reason.NOT_STARTED
    assert race.guess(by(ANN, 60), "pan").reason is Reason.OVER
    assert race.guess(by(ANN, 59.999), "pen").points == 1
    assert list(race.finds) == ["pen"]


def test_a_round_ends_once_when_the_last_word_meets_the_deadline(race):
    play(race, ANN, " ".join(race.words.board), seconds=59.999)
    time_up(race)
    assert [move.text for move in race.moves if move.kind == "end"] == [Ending.COMPLETED]


def test_eight_wrong_words_in_ten_seconds_rest_that_player_for_five(race):
    play(race, ANN, "tnp " * 7, seconds=1)
    assert race.rests.resting(by(ANN, 10).at) == []
    play(race, ANN, "tnp", seconds=10)
    assert race.rests.resting(by(ANN, 10).at) == [ANN]
    assert race.guess(by(ANN, 12), "plate") == Refused(Reason.RESTING, ANN, wait=3 * SECOND)
    assert race.guess(by(BOB, 12), "plane").points == 4
    assert race.guess(by(ANN, 15), "plate").points == 4


def test_a_rest_wipes_the_slate(race):
    play(race, ANN, "zzz " * 8, seconds=1)
    play(race, ANN, "tnp " * 7, seconds=6)
    assert race.rests.resting(by(ANN, 6).at) == []


def test_slower_wrong_words_bring_no_rest(race):
    results = [race.guess(by(ANN, 1.5 * turn), "zzz") for turn in range(30)]
    assert {result.reason for result in results} == {Reason.NO_SUCH_LETTER}


def test_being_beaten_to_words_brings_no_rest(race):
    play(race, ANN, "plate")
    assert {result.reason for result in play(race, BOB, "plate " * 12)} == {Reason.TAKEN}


def test_a_word_sent_before_a_rest_counts_though_it_arrives_during_it(race):
    play(race, ANN, "zzz " * 8, seconds=5)
    assert race.guess(by(ANN, 4), "plate").points == 4


def test_a_race_shuffles_once_in_five_seconds(race):
    rng = random.Random(1)
    assert race.shuffle(by(ANN, 1), rng) is None
    assert race.shuffle(by(BOB, 4), rng) == Refused(Reason.TOO_SOON, BOB, wait=2 * SECOND)
    assert race.shuffle(by(BOB, 6), rng) is None


def test_a_round_is_idle_after_three_minutes_with_no_find(lexicon):
    race = new_twist(lexicon, seconds=600)
    play(race, ANN, "plate", seconds=20)
    play(race, ANN, "tnp", seconds=100)
    assert not race.is_idle(by(BOB, 199.999).at)
    assert race.is_idle(by(BOB, 200).at)


def test_equal_scores_share_the_win_and_the_rank(race):
    play(race, CAT, "pal")
    play(race, ANN, "plate")
    play(race, BOB, "late leap")
    results = (
        Result(ANN, 4, rank=1, won=True, words=1, longest="plate", gauge=Gauge(1, 44)),
        Result(BOB, 4, rank=1, won=True, words=2, longest="late", gauge=Gauge(2, 44)),
        Result(CAT, 1, rank=3, won=False, words=1, longest="pal", gauge=Gauge(1, 44)),
    )
    assert time_up(race) == Outcome(results, contested=True, standard=True)


def test_ranks_skip_past_a_tie():
    assert [rank for rank, _, _ in ranked({1: 2, 2: 9, 3: 2, 4: 1})] == [1, 2, 2, 4]


def test_a_lone_scorer_earns_points_but_no_win_or_rating(race):
    play(race, ANN, "planet")
    play(race, BOB, "zzz")
    assert time_up(race) == Outcome(
        (Result(ANN, 8, 1, False, 1, "planet", Gauge(1, 44)),), contested=False, standard=True
    )


@pytest.mark.parametrize("ending", [Ending.STOPPED, Ending.REPLACED, Ending.ABANDONED])
def test_a_round_cut_short_keeps_its_points_but_gives_no_win(race, ending):
    play(race, ANN, "planet")
    play(race, BOB, "pal")
    assert race.stop(by(ANN, 2), ending) is None
    outcome = race.outcome()
    assert [(result.points, result.won) for result in outcome.results] == [(8, False), (1, False)]
    assert not outcome.contested


def test_a_late_stop_cannot_take_a_win_away(race):
    play(race, ANN, "planet")
    play(race, BOB, "pal")
    assert race.stop(by(BOB, 60)).reason is Reason.OVER
    assert time_up(race).results[0].won


def test_a_practice_round_scores_but_reaches_no_leaderboard(lexicon):
    race = new_twist(lexicon, practice=True)
    play(race, ANN, "planet")
    play(race, BOB, "pal")
    outcome = time_up(race)
    assert race.scores == {ANN: 8, BOB: 1}
    assert (outcome.results, outcome.contested) == ((), False)


@pytest.mark.parametrize("change", [{"seconds": 90}, {"letters": "planets"}, {"word_list": "space"}])
def test_only_the_standard_size_and_time_can_be_a_best_round(lexicon, change):
    assert not time_up(new_twist(lexicon, **change)).standard


def test_no_blocked_or_denied_word_is_echoed_or_stored_as_a_miss():
    lexicon = Lexicon(["planet", "pal", "pen"], ["plate", "ant"], slurs=["ant"], rude=["plate"])
    race = new_twist(lexicon, server_words=ServerWords(denied=frozenset({"pen"})))
    assert race.guess(by(ANN), "plate").bonus
    refusals = play(race, BOB, "ant lant pen plate @everyone tpl")
    assert [refusal.word for refusal in refusals] == ["", "", "", "", "", "tpl"]
    assert [move.text.split()[1:] for move in race.moves[1:]] == [[], [], [], [], [], ["tpl"]]
    assert time_up(race).results == (Result(ANN, 4, 1, words=1, longest="", gauge=Gauge(0, 2)),)

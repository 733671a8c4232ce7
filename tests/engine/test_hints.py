import random

import pytest

from engine.game import Reason
from engine.games.twist.game import Twist
from engine.lexicon import Lexicon
from engine.race.hints import HintReason
from tests.games import ANN, BOB, CAT, RECENT, START, by, new_twist, new_wheel, play


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture(params=["twist", "wheel"])
def race(request, lexicon):
    return new_twist(lexicon, seconds=600) if request.param == "twist" else new_wheel(lexicon)


def test_a_bystander_gets_two_hints_and_earns_more_by_finding_words(race, rng):
    refusals = [race.hint(by(BOB, 40 * turn), rng) for turn in range(9)]
    assert refusals[:2] == [None, None]
    assert {refusal.reason for refusal in refusals[2:]} == {HintReason.SHARE_USED}
    assert race.hint(by(CAT, 400), rng) is None
    play(race, BOB, " ".join(race.missing[:3]), seconds=410)
    assert race.hint(by(BOB, 440), rng) is None
    assert race.hint(by(BOB, 480), rng).reason is HintReason.SHARE_USED


def test_the_starter_is_unhindered_until_someone_else_scores(race, rng):
    assert [race.hint(by(ANN), rng, is_starter=True) for _ in range(4)] == [None] * 4
    play(race, BOB, race.missing[0])
    assert race.hint(by(ANN), rng, is_starter=True).wait == race.hint_gap
    assert race.hint(by(ANN, 31), rng, is_starter=True) is None


def test_alone_every_word_can_have_one_hint_which_halves_it_even_after_a_replay(rng):
    lexicon = Lexicon(RECENT)
    twist = new_twist(lexicon, "recent", solo=True)
    play(twist, ANN, "erect")
    while not (refusal := twist.hint(by(ANN), rng)):
        pass
    assert refusal.reason is Reason.NO_MORE_HINTS and sorted(twist.hinted) == sorted(twist.missing)
    assert [find.points for find in play(twist, ANN, "tee tree enter recent")] == [1, 1, 2, 4]
    assert Twist.restore(twist.puzzle.dump(), lexicon, START, twist.moves).scores == {ANN: 12}

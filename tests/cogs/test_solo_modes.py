"""Marathons, and rounds with no clock."""

import random
from statistics import fmean

import pytest

from engine.deal import Deal
from engine.games.twist.racks import marathon_rack
from tests.club import labels_of, told

pytestmark = pytest.mark.usefixtures("no_schedules")

DAY = 86400


async def test_a_full_length_word_earns_the_next_round_and_the_score_adds_up(club, ann, bob):
    await ann.slash("twist start", mode="marathon")
    assert "Next" not in labels_of(await ann.more()) and "Find a word of 6 letters" in ann.sees
    await ann.say(club.game(ann).missing[-1])
    assert "Next" not in labels_of(await bob.more())
    await ann.use("Next")
    await club.wait(5)
    assert "Round 2" in ann.sees and "Run: **8**" in ann.sees

    await club.restart()
    game = club.game(ann)
    await bob.say(*game.missing)
    score = 8 + game.scores[bob.id] + 25
    assert "+25 for clearing" in ann.sees
    await club.wait(5)
    await ann.say(club.game(ann).missing[0])
    await club.wait(62)
    assert "The run is over, in round 3" in ann.sees
    assert await ann.leaderboard(by="marathon") == [(1, "ann", score + 1), (1, "bob", score + 1)]

    await ann.press("Play again")
    assert f"Run: **0** · record {score + 1}" in ann.sees


async def test_an_earned_round_follows_when_time_runs_out_but_not_after_a_cheat(club, ann):
    await ann.slash("twist start", mode="marathon")
    await ann.say(club.game(ann).missing[-1])
    await club.wait(67)
    await ann.use("Cheat")
    await ann.say(club.game(ann).missing[-1])
    await club.wait(62)
    assert "The run is over, in round 2" in ann.sees
    assert await ann.leaderboard(by="marathon") == [(1, "ann", 8)]


async def test_only_a_standard_run_is_ranked(club, ann):
    await ann.slash("twist start", mode="marathon", seconds=600)
    await ann.say(club.game(ann).missing[0])
    assert "only the usual size and time" in ann.sees
    await ann.use("Stop")
    assert await ann.leaderboard(by="marathon") == []
    assert "deals its own letters" in told(await ann.slash("twist start", mode="marathon", letters="docile"))


def test_a_marathons_racks_get_harder(lexicon):
    def racks(number):
        return [marathon_rack(6, number, Deal(lexicon, random.Random(seed))) for seed in range(12)]

    def ways_through(rack):
        return sum(len(word) == len(rack.letters) for word in rack.words.board)

    assert fmean(map(ways_through, racks(1))) > fmean(map(ways_through, racks(5))) == 1
    assert [len(racks(number)[0].letters) for number in (5, 6, 11, 40)] == [6, 7, 8, 8]


async def test_a_relaxed_round_has_no_clock_and_ends_a_day_after_its_last_find(club, ann):
    await ann.slash("twist start", mode="relaxed")
    assert " left" not in ann.sees
    requests = len(club.env.http_requests)
    await club.wait(DAY - 100)
    assert len(club.env.http_requests) == requests
    await club.restart()
    await ann.say(club.game(ann).missing[-1])
    await club.wait(DAY - 100)
    assert "Guess" in labels_of(ann.board)
    await club.wait(200)
    assert "a day with no find" in ann.sees
    assert await ann.leaderboard() == [(1, "ann", 8)]
    assert await ann.leaderboard(by="best") == []


async def test_anyone_may_stop_a_relaxed_wheel_once_it_is_idle(club, ann, bob):
    await ann.slash("wheel start", mode="relaxed")
    assert "Solution" not in labels_of(await bob.more())
    await club.wait(3600)
    await bob.use("Solution")
    assert "Stopped by bob" in bob.sees


async def test_a_relaxed_board_that_is_buried_at_once_comes_back_after_a_find(club, ann):
    await ann.slash("twist start", mode="relaxed")
    find = await ann.say(*["good morning to you all"] * 8, club.game(ann).missing[0])
    await club.wait(10)
    assert ann.board.id > find.id


async def test_a_servers_first_run_is_called_its_record(club, ann):
    await ann.slash("twist start", mode="marathon")
    assert "no record here yet" in ann.sees
    await ann.say(club.game(ann).missing[0])
    await ann.use("Stop")
    assert "a new record!" in ann.sees and "no record here yet" not in ann.sees

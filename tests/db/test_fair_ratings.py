"""Races played by the engine and settled in the database, twice: with one player's find, and without."""

import random

import pytest

from db import batch
from db.settlement import Settlement
from engine.game import NOBODY, Ending
from engine.ratings import NEWCOMER, Skill
from tests.db.samples import ANN, AWAY, BOB, HOME, board, new_record, store
from tests.games import by, new_twist


def played(lexicon, guild, mode, guesses):
    race = new_twist(lexicon, mode=mode)
    for second, (player, word) in enumerate(guesses):
        race.guess(by(player, second), word)
    race.end(by(NOBODY, 60), Ending.TIME_UP)
    record = new_record(guild)
    moves = [(record.id, *numbered) for numbered in enumerate(race.moves)]
    return batch.Batch([record], moves, settlements=[Settlement(record, race.outcome(), race.ended_at)])


def tries(player):
    return [(player, word) for word in ("tlp", "ptl", "ltp")]


@pytest.mark.parametrize("mode", ["race", "everyone"])
async def test_scoring_never_leaves_a_rating_lower_than_trying_and_scoring_nothing(database, lexicon, mode):
    rng, words, gains = random.Random(1), ["pan", "pen", "net", "plan", "plant", "planet", "tlp", "npl"], 0
    for case in range(80):
        tried, scored = HOME + 2 * case, HOME + 2 * case + 1
        players = [ANN + seat for seat in range(rng.choice([2, 2, 3, 4, 8]))]
        skills = {p: Skill(rng.uniform(5, 45), rng.uniform(1, 8.3)) for p in players}
        rows = [(g, "all", p, *s, s.rating) for g in (tried, scored) for p, s in skills.items()]
        await database.write(lambda connection, rows=rows: connection.insert("ratings", rows))
        others = [(p, word) for p in players[1:] for word in rng.sample(words, rng.randint(0, 3))]
        others += [each for player in players[1:] for each in tries(player)]  # so that all are rated
        await store(
            database,
            played(lexicon, tried, mode, [*tries(ANN), *others]),
            played(lexicon, scored, mode, [(ANN, rng.choice(["pan", "tan"])), *others]),
        )
        without, with_point = [(await board(database, "rating", guild=g))[ANN] for g in (tried, scored)]
        assert with_point >= without, case
        gains += with_point > without
    assert gains > 20


async def test_three_tries_are_rated_but_give_no_win_and_two_and_a_slip_are_not_rated(database, lexicon):
    await store(
        database,
        played(lexicon, HOME, "race", [(ANN, "pan"), *tries(BOB)]),
        played(lexicon, AWAY, "race", [(ANN, "pan"), *tries(BOB)[:2], (BOB, "plans")]),
    )
    ratings = await board(database, "rating")
    assert ratings[ANN] > NEWCOMER > ratings[BOB]
    assert await board(database, "wins") == await board(database, "rating", guild=AWAY) == {}

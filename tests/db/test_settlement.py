import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from db import batch, leaderboards, servers
from db.connection import RowLocked
from db.leaderboards import Record
from engine.ratings import NEWCOMER
from tests.db.samples import (
    ANN,
    AWAY,
    BOB,
    CAT,
    HOME,
    at,
    board,
    dump,
    fetch,
    finished,
    in_play,
    new_record,
    store,
)


async def test_rounds_add_up_by_game_and_by_server(database):
    await store(database, finished({ANN: 8, BOB: 3}, longest="planet"), finished({ANN: 2, BOB: 5}))
    await store(database, finished({ANN: 30}, new_record(game="wheel"), standard=False))
    await store(database, finished({ANN: 100}, new_record(AWAY)))
    records = await database.read(leaderboards.records, HOME, ANN)
    assert {game: replace(record, rating=None) for game, record in records.items()} == {
        "twist": Record("twist", 2, 1, 10, 2, 8, "planet", None),
        "wheel": Record("wheel", 1, 0, 30, 1, 0, "plate", None),
        "all": Record("all", 3, 1, 40, 3, 8, "planet", None),
    }
    assert await board(database, guild=AWAY) == {ANN: 100}


@pytest.mark.parametrize("announced", [False, True])
async def test_a_batch_stored_again_changes_nothing(database, announced):
    changes = finished({ANN: 8, BOB: 4}, announced=announced), in_play([CAT])
    await store(database, *changes)
    once = await dump(database)
    await store(database, *changes)
    assert await dump(database) == once
    assert await board(database) == {ANN: 8, BOB: 4}


async def test_a_round_that_ends_twice_in_one_batch_counts_once(database):
    changes = finished({ANN: 8, BOB: 4})
    changes.settlements *= 2
    await store(database, changes)
    assert await board(database) == {ANN: 8, BOB: 4}


async def test_two_processes_settling_one_round_count_it_once(database, connect):
    changes = finished({ANN: 8, BOB: 4}, announced=False)
    await store(database, replace(changes, settlements=[]))

    async def settle_slowly(connection):
        await batch.store(connection, batch.Batch(settlements=changes.settlements))
        await asyncio.sleep(0.05)

    async def settle_as_the_journal_does(process):
        while True:
            with suppress(RowLocked):
                return await process.write(settle_slowly)

    await asyncio.gather(*map(settle_as_the_journal_does, (database, connect())))
    assert await board(database) == {ANN: 8, BOB: 4}


async def test_a_batch_that_fails_leaves_nothing(database):
    empty = await dump(database)
    with pytest.raises(Exception, match=r"(?i)check constraint"):
        await store(database, finished({ANN: 8}), finished({BOB: -1}))
    assert await dump(database) == empty
    await store(database, finished({ANN: 8}))
    assert await board(database) == {ANN: 8}


async def test_a_round_that_nobody_scored_in_is_settled(database):
    await store(database, finished({}, announced=False))
    assert await fetch(database, "SELECT state FROM rounds") == [("settled",)]
    assert await board(database) == {}


async def test_a_thousand_rounds_go_in_one_batch(database):
    scores = [{ANN: 2, 1000 + number: 1} for number in range(1000)]
    await store(database, *(finished(each, new_record(HOME + n % 500)) for n, each in enumerate(scores)))
    assert await fetch(database, "SELECT COUNT(*), SUM(points) FROM results") == [(2000, 3000)]
    assert await board(database) == {ANN: 4, 1000: 1, 1500: 1}


@pytest.mark.parametrize("writers", [1, 2])
async def test_fifty_rounds_end_during_leaderboard_reads(database, connect, writers):
    databases = [database, connect()][:writers]
    endings = asyncio.gather(*(store(databases[n % writers], finished({ANN: 3, BOB: 1})) for n in range(50)))

    async def watch():
        seen = []
        while not endings.done():
            seen.append(await board(database))
        return seen

    _, *watched = await asyncio.gather(endings, *(watch() for _ in range(5)))
    seen = [points for each in watched for points in each if points]
    assert seen
    assert all(points[ANN] == 3 * points[BOB] for points in seen)
    assert await board(database) == {ANN: 150, BOB: 50}
    assert await board(database, "wins") == {ANN: 50}


@pytest.mark.parametrize(
    ("zone", "utc", "day"),
    [
        ("UTC", "2025-08-31 23:59:59", "2025-08-31"),
        ("Pacific/Auckland", "2025-08-31 12:00", "2025-09-01"),  # a new day, week and month
        ("America/Los_Angeles", "2026-01-01 07:59", "2025-12-31"),
        ("Asia/Kathmandu", "2025-06-18 18:14", "2025-06-18"),
        ("Asia/Kathmandu", "2025-06-18 18:15", "2025-06-19"),
        ("Europe/London", "2025-03-29 23:30", "2025-03-29"),
        ("Europe/London", "2025-03-30 23:30", "2025-03-31"),  # the clocks went forward that morning
    ],
)
async def test_a_round_counts_for_the_servers_own_date(database, zone, utc, day):
    await database.write(servers.update, HOME, zone=zone)
    await store(database, finished({ANN: 4}, new_record(when=at(utc))))
    assert await fetch(database, "SELECT day FROM results") == [(day,)]
    for period in ("day", "week", "month"):
        assert await board(database, period=period, day=date.fromisoformat(day)) == {ANN: 4}


async def test_each_period_holds_its_own_rounds(database):
    points = {"2025-05-31": 1, "2025-06-15": 2, "2025-06-16": 4, "2025-06-18": 8}  # the 16th is a Monday
    await store(database, *(finished({ANN: n}, new_record(when=at(day))) for day, n in points.items()))
    sums = {period: (await board(database, period=period))[ANN] for period in ("day", "week", "month", "all")}
    assert sums == {"day": 8, "week": 12, "month": 14, "all": 15}


async def test_playing_alone_earns_points_but_no_wins_or_rating(database):
    await store(database, *(finished({ANN: 9}) for _ in range(5)))
    assert [await board(database, by) for by in ("points", "wins", "rating")] == [{ANN: 45}, {}, {}]


async def test_ratings_follow_places_and_ties(database):
    await store(database, finished({ANN: 8, BOB: 2, CAT: 2}))
    rating = await board(database, "rating")
    assert rating[ANN] > NEWCOMER > rating[BOB] == rating[CAT]
    assert await board(database, "rating", game="twist") == rating
    assert await board(database, "rating", game="wheel") == await board(database, "rating", guild=AWAY) == {}
    await store(database, *(finished({BOB: 9, ANN: 1}) for _ in range(4)))
    later = await board(database, "rating")
    assert later[BOB] > later[ANN]
    assert later[CAT] == rating[CAT]


async def test_ratings_are_the_same_however_rounds_are_batched(database):
    rounds = [{ANN: 8, BOB: 2}, {BOB: 5, CAT: 1}, {CAT: 4, ANN: 3, BOB: 3}]
    await store(database, *(finished(scores) for scores in rounds))
    for scores in rounds:
        await store(database, finished(scores, new_record(AWAY)))
    rating = await board(database, "rating")
    assert len(set(rating.values())) == 3
    assert await board(database, "rating", guild=AWAY) == rating

import itertools
from datetime import timedelta
from unittest.mock import patch

import pytest

from db import leaderboards, players
from db.leaderboards import Page, Ranking, Standing
from db.players import Name
from engine.game import DAY
from tests.db.samples import ANN, AWAY, BOB, CAT, HOME, NAMES, NOON, TODAY, board, finished, new_record, store

POINTS = Ranking(HOME, "all", "all", "points", TODAY)


async def test_an_empty_board_has_one_page(database):
    assert await database.read(leaderboards.page, POINTS, 3, ANN) == Page(0, 1, [], None, {})


async def test_players_who_tie_both_win_and_share_a_rank(database):
    await store(database, finished({BOB: 4, ANN: 4, CAT: 1}))
    page = await database.read(leaderboards.page, POINTS)
    assert page.standings == [Standing(1, ANN, 4), Standing(1, BOB, 4), Standing(3, CAT, 1)]
    assert page.names == NAMES
    assert await board(database, "wins") == {ANN: 1, BOB: 1}


@pytest.mark.parametrize("period", ["day", "all"])
async def test_ranks_hold_across_pages(database, period):
    """The tie on 7 begins on the first page, fills the second and ends on the third."""
    points = dict(enumerate([1, 1, 3, *[7] * 15, *range(20, 28), 27, 2, 2, 2, 2, 2, 2, 2], 100))
    await store(database, *(finished({player: each}) for player, each in points.items()))
    expected = [
        Standing(1 + sum(other > points[player] for other in points.values()), player, points[player])
        for player in sorted(points, key=lambda player: (-points[player], player))
    ]
    ranking = Ranking(HOME, "twist", period, "points", TODAY)
    for own in expected[::3]:
        pages = [await database.read(leaderboards.page, ranking, number, own.player) for number in range(4)]
        assert [standing for page in pages for standing in page.standings] == expected
        assert {(page.pages, page.own) for page in pages} == {(4, own)}
    assert [(await database.read(leaderboards.page, ranking, n)).number for n in (-1, 99)] == [0, 3]


async def test_the_pages_end_but_a_player_below_them_still_sees_their_rank(database, monkeypatch):
    monkeypatch.setattr(leaderboards, "MAX_PLAYERS_LISTED", 20)
    await store(database, *(finished({player: 100 - player}) for player in range(1, 36)))
    for player, rank in ((20, 20), (21, 21), (35, 35)):
        page = await database.read(leaderboards.page, POINTS, 99, player)
        assert (page.pages, page.standings[-1].rank, page.own) == (
            2,
            20,
            Standing(rank, player, 100 - player),
        )


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
async def test_the_boards_that_grow_large_are_read_from_an_index(database):
    async def plans(connection, ranking):
        steps, fetch = [], connection.fetch

        async def explain(sql, *values):
            steps.extend(step[-1] for step in await fetch(f"EXPLAIN QUERY PLAN {sql}", *values))
            return await fetch(sql, *values)

        with patch.object(connection, "fetch", explain):
            await leaderboards.page(connection, ranking)
        return steps

    for by, period in itertools.product(("points", "wins", "best", "rating"), ("month", "all")):
        steps = await database.read(plans, Ranking(HOME, "all", period, by, TODAY))
        assert sum(f"_by_{by} " in step for step in steps) >= 2, steps
        assert not any("TEMP B-TREE" in step for step in steps), steps


async def test_the_best_round_is_the_best_standard_one(database):
    await store(database, finished({ANN: 5}), finished({ANN: 9}), finished({ANN: 6}))
    await store(database, finished({ANN: 50, BOB: 40}, standard=False))
    assert await board(database, "best") == {ANN: 9}


async def test_a_name_is_the_last_one_known_in_that_server(database):
    await store(database, finished({ANN: 5}))
    await database.write(players.save_names, [Name(ANN, HOME, "Anna"), Name(ANN, AWAY, "Miss A")])
    assert (await database.read(leaderboards.page, POINTS)).names == {ANN: "Anna"}


async def test_points_by_day_fill_the_gaps(database):
    await store(database, *(finished({ANN: 1 + n}, new_record(when=NOON - n * DAY)) for n in (0, 2, 3)))
    await store(database, finished({ANN: 5}, new_record(game="wheel")))
    await store(database, finished({ANN: 9}, new_record(AWAY)), finished({BOB: 9}))
    days = await database.read(leaderboards.points_by_day, HOME, ANN, TODAY, 3)
    assert days == [(TODAY - timedelta(2), 3), (TODAY - timedelta(1), 0), (TODAY, 6)]

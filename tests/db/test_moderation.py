from datetime import date
from typing import get_args

from db import dailies, exclusions, leaderboards, runs, score_sheets
from db.leaderboards import Measure, Ranking
from tests.db.samples import (
    ANN,
    AWAY,
    BOB,
    CAT,
    HOME,
    TODAY,
    board,
    dump,
    fetch,
    finished,
    new_record,
    play_daily,
    store,
)


async def play_everything(database):
    for guild in (HOME, AWAY):
        await store(database, finished({ANN: 8, BOB: 4}, new_record(guild)))
        await store(database, finished({BOB: 2, CAT: 1}, new_record(guild, "wheel")))
        await database.write(
            runs.record, [(guild, "twist", p, str(TODAY), n) for p, n in ((ANN, 9), (BOB, 5))]
        )
    await play_daily(database, ANN, 3)
    await play_daily(database, BOB, 1)


async def all_boards(database, guild=HOME):
    return {by: await board(database, by, guild=guild) for by in get_args(Measure)}


async def test_an_excluded_player_is_off_every_board_of_that_server_until_included(database):
    await play_everything(database)
    before, away = await all_boards(database), await all_boards(database, AWAY)
    await database.write(exclusions.add, HOME, ANN)
    for by, values in before.items():
        assert await board(database, by) == {p: value for p, value in values.items() if p != ANN} != values
        ranking = Ranking(HOME, "all", "all", by, TODAY)
        assert (await database.read(leaderboards.page, ranking, 0, ANN)).own is None
        assert (await database.read(leaderboards.page, ranking, 0, BOB)).own.rank == 1
    assert await database.read(runs.best, HOME, "twist", BOB) == 5
    assert await all_boards(database, AWAY) == away
    await database.write(exclusions.remove, HOME, ANN)
    assert await all_boards(database) == before


async def test_an_excluded_player_moves_no_rating(database):
    await database.write(exclusions.add, HOME, ANN)
    await store(database, finished({ANN: 8, BOB: 4}))
    assert await fetch(database, "SELECT * FROM ratings") == []


async def test_a_reset_removes_just_the_rows_of_its_sheet_and_keeps_tries(database):
    await play_everything(database)
    before, away, tables = await all_boards(database), await all_boards(database, AWAY), await dump(database)
    scores = await score_sheets.read(database, HOME, ANN)
    await score_sheets.remove(database, scores)
    after = await dump(database)
    assert len(scores.sheet()) == sum(row not in after[name] for name, rows in tables.items() for row in rows)
    assert {row[0] for row in scores.sheet()} == {"total", "rating", "run", "daily", "result"}
    for by, values in before.items():
        assert await board(database, by) == {p: value for p, value in values.items() if p != ANN}
    await score_sheets.remove(database, await score_sheets.read(database, HOME, None))
    assert (await score_sheets.read(database, HOME, None)).is_empty
    assert not any((await all_boards(database)).values())
    assert await fetch(database, "SELECT DISTINCT guild_id FROM results") == [(AWAY,)]
    assert await all_boards(database, AWAY) == away
    assert await database.read(dailies.days_played, ANN) == {TODAY}
    assert (await database.read(dailies.find_try, ANN, TODAY, "twist")).is_over


async def test_a_round_that_ends_during_a_reset_keeps_its_points(database):
    await play_everything(database)
    scores = await score_sheets.read(database, HOME, None)
    await store(database, finished({ANN: 20, BOB: 1}))
    await score_sheets.remove(database, scores)
    assert await board(database) == await board(database, period="day") == {ANN: 20, BOB: 1}
    assert await board(database, "wins") == {ANN: 1}
    assert [row[5] for row in await score_sheets.results(database, HOME, "all", date.min, TODAY)] == [20, 1]

from datetime import date
from typing import get_args

import pytest

from db import exclusions, leaderboards, runs, score_sheets, tries
from db.connection import StorageError
from db.contests import daily_id
from db.leaderboards import Measure, Ranking
from engine.game import DAY
from tests.db.samples import (
    ANN,
    AWAY,
    BOB,
    CAT,
    HOME,
    NAMES,
    NOON,
    TODAY,
    board,
    dump,
    fetch,
    finished,
    new_record,
    play_daily,
    store,
)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that a few rows take the path of a large server's: many batches and commits, and a real file."""
    for module in ("sqlite", "postgres"):
        monkeypatch.setattr(f"db.{module}.STREAM_ROWS", 3)
    monkeypatch.setattr("db.score_sheets.ROWS_PER_COMMIT", 2)
    monkeypatch.setattr("db.spool.MAX_BYTES_IN_MEMORY", 1)


async def reset(database, player=None):
    """Reset the home server, and return the rows of the copy."""
    async with score_sheets.read(database, HOME, player) as scores:
        copy = list(scores)
        assert len(copy) == len(scores)
        await score_sheets.remove(database, scores)
    return copy


async def exported(database):
    async with score_sheets.results(database, HOME, "all", date.min, date.max) as rows:
        return list(rows)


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
    copy = await reset(database, ANN)
    after = await dump(database)
    assert len(copy) == sum(row not in after[name] for name, rows in tables.items() for row in rows)
    assert {row[0] for row in copy} == {"total", "rating", "run", "daily", "result"}
    for by, values in before.items():
        assert await board(database, by) == {p: value for p, value in values.items() if p != ANN}
    assert await reset(database)
    assert await reset(database) == []
    assert not any((await all_boards(database)).values())
    assert await fetch(database, "SELECT DISTINCT guild_id FROM results") == [(AWAY,)]
    assert await all_boards(database, AWAY) == away
    assert await database.read(tries.days_played, ANN) == {TODAY}
    assert (await database.read(tries.find, ANN, daily_id(TODAY, "twist"), "en")).is_over


async def test_a_round_that_ends_during_a_reset_keeps_its_points(database):
    await play_everything(database)
    async with score_sheets.read(database, HOME, None) as scores:
        await store(database, finished({ANN: 20, BOB: 1}))
        await score_sheets.remove(database, scores)
    assert await board(database) == await board(database, period="day") == {ANN: 20, BOB: 1}
    assert await board(database, "wins") == {ANN: 1}
    assert [row[5] for row in await exported(database)] == [20, 1]


async def test_a_round_that_ends_while_the_scores_are_being_read_is_not_in_the_copy(database, monkeypatch):
    await play_everything(database)
    late, stream = [finished({ANN: 20, BOB: 1})], score_sheets._stream

    async def stream_then_finish_a_round(*arguments):
        await stream(*arguments)
        if late:
            await store(database, late.pop())

    monkeypatch.setattr(score_sheets, "_stream", stream_then_finish_a_round)
    await reset(database)
    assert await board(database) == {ANN: 20, BOB: 1}
    assert [row[5] for row in await exported(database)] == [20, 1]


@pytest.mark.parametrize("commits", [1, 4, 8, 15, 25])
async def test_a_reset_that_was_interrupted_can_be_run_again(database, monkeypatch, commits):
    await play_everything(database)
    away, write, allowed = await all_boards(database, AWAY), database.write, [True] * commits

    async def write_until_the_outage(*arguments):
        if not allowed:
            raise StorageError("The database is away.")
        allowed.pop()
        await write(*arguments)

    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(database, "write", write_until_the_outage)
        await reset(database)
    assert await reset(database)
    for table in ("results", "totals", "ratings", "runs", "tries"):
        assert await fetch(database, f"SELECT * FROM {table} WHERE guild_id = ?", HOME) == []
    assert await all_boards(database, AWAY) == away


async def test_an_export_is_in_order_of_day_game_round_and_player_and_marks_the_excluded(database):
    wheel, first, second = new_record(game="wheel"), new_record(), new_record()
    yesterday = new_record(game="wheel", when=NOON - DAY)
    for record in (second, wheel, yesterday, first, new_record(AWAY)):
        await store(database, finished({BOB: 5, ANN: 3}, record))
    await database.write(exclusions.add, HOME, BOB)
    assert await exported(database) == [
        (day, record.game, record.id, player, NAMES[player], *rest)
        for day, record in ((date(2025, 6, 17), yesterday), (TODAY, first), (TODAY, second), (TODAY, wheel))
        for player, *rest in ((ANN, 3, 2, 0, 1, 0), (BOB, 5, 1, 1, 1, 1))
    ]

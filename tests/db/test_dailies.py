import asyncio
from datetime import timedelta

from db import contests, rounds, tries
from db.contests import daily_id
from db.tries import Try
from engine.game import Move
from tests.db.samples import (
    ANN,
    AWAY,
    BOB,
    CAT,
    CHANNEL,
    HOME,
    NOON,
    TODAY,
    board,
    daily_contest,
    finished,
    new_record,
    play_daily,
    store,
)

TWIST, WHEEL = "twist", "wheel"
YESTERDAY = TODAY - timedelta(1)


async def test_processes_that_draw_at_once_get_the_same_puzzle(database, connect):
    drawn = await asyncio.gather(*(connect().write(contests.add, daily_contest(puzzle=p)) for p in "abc"))
    assert len(set(drawn)) == 1
    assert (await database.write(contests.add, daily_contest(WHEEL, TODAY, "d"))).puzzle == "d"
    assert (await database.write(contests.add, daily_contest(TWIST, YESTERDAY, "e"))).puzzle == "e"


async def test_a_player_has_one_try_across_servers_and_processes(database, connect):
    records, seat = (
        [new_record(guild, daily=str(TODAY), contest_id=daily_id(TODAY, TWIST)) for guild in (HOME, AWAY)],
        Move("seat", "", ANN, NOON),
    )
    begun = await asyncio.gather(*(connect().write(tries.begin, r, [seat], CHANNEL) for r in records))
    assert sorted(begun) == [False, True]
    won, lost = records if begun[0] else reversed(records)
    assert await database.read(tries.find, ANN, daily_id(TODAY, TWIST), "en") == Try(
        TWIST, won.id, won.home_id, CHANNEL, None, False
    )
    assert (await database.read(rounds.find, won.id)).moves == [seat]
    assert await database.read(rounds.find, lost.id) is None


async def test_the_daily_board_has_the_finished_tries_of_its_server_and_day(database):
    await play_daily(database, ANN, 5)
    await play_daily(database, ANN, 7, WHEEL)
    await play_daily(database, BOB, 0)
    await play_daily(database, BOB, 9, WHEEL, guild=AWAY)
    await play_daily(database, CAT, None)
    assert await board(database, "daily") == {ANN: 12, BOB: 0}
    assert await board(database, "daily", game="wheel") == {ANN: 7}
    assert (await database.read(tries.find, BOB, daily_id(TODAY, TWIST), "en")).is_over


async def test_a_daily_won_after_midnight_counts_for_the_day_it_began(database):
    await play_daily(database, ANN, 5, day=YESTERDAY)
    for by in ("daily", "points"):
        assert await board(database, by, "day", day=YESTERDAY) == {ANN: 5}
        assert await board(database, by, "day") == {}
    assert await database.read(tries.find, ANN, daily_id(TODAY, TWIST), "en") is None
    assert await database.read(tries.days_played, ANN) == {YESTERDAY}


async def test_a_try_whose_puzzle_was_never_shown_is_given_back(database):
    await play_daily(database, ANN, 0, is_void=True)
    assert await database.read(tries.days_played, ANN) == set()
    await play_daily(database, ANN, 4)
    assert await board(database, "daily") == {ANN: 4}


async def test_a_result_is_shared_once(database):
    record = await play_daily(database, ANN, 4)
    answers = [await database.write(tries.set_shared, record.id, to) for to in (True, True, False, True)]
    assert answers == [True, False, True, True]


async def test_the_last_server_is_that_of_the_latest_round_outside_a_dm(database):
    assert await database.read(tries.last_server, BOB) == 0
    await store(database, finished({BOB: 1}, new_record(AWAY)), finished({BOB: 1}, new_record(0)))
    assert await database.read(tries.last_server, BOB) == AWAY
    await play_daily(database, BOB, None)
    assert await database.read(tries.last_server, BOB) == HOME

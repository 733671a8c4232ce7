import asyncio
import itertools
import json
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from db import batch, erasure, leaderboards, privacy, rounds, servers, tries
from db.aliases import random_alias
from db.connection import RowLocked, StorageError
from db.schema import TABLES, UNCOPIED_TABLES
from db.shards import Shards
from db.sqlite import Sqlite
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
    fill_every_table,
    finished,
    in_play,
    new_record,
    store,
)


@pytest.fixture
async def before(database):
    await fill_every_table(database)
    return await dump(database)


async def finish_erasures(database):
    for owed in await erasure.clear_old_rounds(database):
        await database.write(erasure.finish, *owed)


async def erase(database, player):
    await database.write(erasure.begin, player, random_alias(), NOON)
    await finish_erasures(database)


def fail_write(database, monkeypatch, number):
    """Have that write from now fail just before its commit."""
    write, count = database.write, itertools.count(1)

    async def failing(connection, change, *args):
        answer = await change(connection, *args)
        if next(count) == number:
            raise StorageError("cut short")
        return answer

    monkeypatch.setattr(database, "write", lambda *args: write(failing, *args))


def mentions(tables, *marks):
    """The rows that hold any of these, in any column or within any text."""
    found = {name: [r for r in rows if any(str(m) in str(r) for m in marks)] for name, rows in tables.items()}
    return {name: rows for name, rows in found.items() if rows}


async def test_an_export_has_every_row_about_the_player_and_nobody_else(database, before):
    data = await database.read(privacy.export, ANN)
    counts = {table: len(rows) for table, rows in mentions(before, ANN).items()}
    exported = {table: len(rows) for table, rows in data.items()}
    assert (exported.pop("daily_tries"), exported.pop("tries"), counts.pop("tries")) == (1, 1, 2)
    assert exported == counts
    text = json.dumps(data, ensure_ascii=False)
    assert NAMES[ANN] in text
    assert not any(str(other) in text for other in (BOB, CAT, NAMES[BOB], NAMES[CAT]))


async def test_erasing_leaves_no_trace_and_others_whole(database, before):
    others = [await database.read(privacy.export, player) for player in (BOB, CAT)]
    await erase(database, ANN)
    assert mentions(await dump(database), ANN, NAMES[ANN]) == {}
    assert [await database.read(privacy.export, player) for player in (BOB, CAT)] == others
    assert await board(database) == {BOB: 7, CAT: 4}


async def test_a_shared_round_keeps_its_moves_under_aliases_until_all_its_players_are_erased(database):
    record = new_record()
    await store(database, finished({ANN: 8, BOB: 4, CAT: 1}, record))
    for player in (ANN, BOB):
        await erase(database, player)
    moves = (await database.read(rounds.find, record.id)).moves
    assert [(move.player < 0, bool(move.source)) for move in moves[:3]] == [(True, False)] * 2 + [
        (False, True)
    ]
    assert moves[0].player != moves[1].player
    await erase(database, CAT)
    assert not any((await dump(database)).values())


async def test_a_player_erased_in_mid_round_does_not_come_back_when_it_ends(database):
    whole = finished({ANN: 8, BOB: 4})
    await store(database, replace(whole, settlements=[], announced=[]))
    await erase(database, ANN)
    await store(database, replace(whole, names=[]))
    assert mentions(await dump(database), ANN) == {}
    assert await board(database) == {BOB: 4}


@pytest.mark.parametrize("delay", [0, 0.1])
async def test_erasing_while_another_process_settles_leaves_no_trace(database, connect, delay):
    whole = finished({ANN: 8, BOB: 4})
    await store(database, replace(whole, settlements=[], announced=[]))

    async def slowly(connection, change, *args):
        await change(connection, *args)
        await asyncio.sleep(0.2)

    async def after(seconds, *work):
        await asyncio.sleep(seconds)
        other = connect()
        while True:  # as the journal does when a row is locked
            with suppress(RowLocked):
                return await other.write(slowly, *work)

    ending = batch.Batch(settlements=whole.settlements, announced=whole.announced)
    await asyncio.gather(after(delay, batch.store, ending), after(0.1 - delay, erasure.begin, ANN, -7, NOON))
    await finish_erasures(database)
    assert mentions(await dump(database), ANN) == {}
    assert await board(database) == {BOB: 4}


async def test_erasing_a_server_leaves_other_servers_and_streaks(database, before):
    await store(database, batch.Batch(announced=[row[0] for row in before["rounds"]]))
    away = mentions(await dump(database), AWAY)
    await erasure.erase_server(database, HOME)
    after = await dump(database)
    assert mentions(after, HOME) == {}
    assert mentions(after, AWAY) == away
    assert await database.read(tries.days_played, ANN) == {TODAY}


async def test_every_column_that_names_a_player_or_a_server_is_exported_and_erased(database):
    """A new table needs a line in `privacy.OWNED`. A new id of some other thing goes in `things`."""
    things = ("round_id", "channel_id", "origin_id", "message_id", "source_id", "role_id", "contest_id")
    of_servers = {"guild_id", "home_id"}
    by_own_step = {("erasures", "player_id"), ("alias_ratings", "player_id"), ("contests", "guild_id")}
    by_own_step.add(("contest_cards", "guild_id"))  # a card in a server without the bot goes in a few days
    sql = "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
    if isinstance(database, Sqlite):
        sql = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    columns = await fetch(database, sql)
    assert {table for table, _ in columns} == {*TABLES, *UNCOPIED_TABLES, "schema_version"}

    def is_covered(table, column):
        parts = [owned for owned in privacy.OWNED if owned.table == table]
        if column in of_servers:
            return any(column in owned.server for owned in parts)
        return parts and all(owned.player == column and owned.exported for owned in parts)

    ids = {
        (table, column) for table, column in columns if column.endswith("_id") and not column.endswith(things)
    }
    assert {each for each in ids if not is_covered(*each)} == by_own_step
    assert {owned.table for owned in privacy.OWNED if owned.is_shared} == {"rounds", "moves", "contests"}


@pytest.mark.parametrize("failing", range(1, 7))
async def test_an_erasure_that_is_cut_short_is_whole_or_not_at_all(database, monkeypatch, failing):
    async def seen():
        records = await database.read(leaderboards.records, HOME, ANN)
        chart = await database.read(leaderboards.points_by_day, HOME, ANN, TODAY, 30)
        boards = [await board(database, by, span) for by in ("points", "rating") for span in ("day", "all")]
        return bool(records), any(points for _, points in chart), *(ANN in each for each in boards)

    await store(database, *(finished({ANN: 8, BOB: 4}, new_record(when=NOON - n * DAY)) for n in range(5)))
    before, bobs = await dump(database), await database.read(privacy.export, BOB)
    monkeypatch.setattr(erasure, "ROWS_PER_COMMIT", 2)
    fail_write(database, monkeypatch, failing)
    with pytest.raises(StorageError):
        await erase(database, ANN)
    assert set(await seen()) == {failing == 1}
    await finish_erasures(database)
    after = await dump(database)
    assert after == before if failing == 1 else mentions(after, ANN) == {}
    assert await database.read(privacy.export, BOB) == bobs


async def test_what_is_played_while_an_erasure_is_owed_is_kept(database):
    await store(database, finished({ANN: 8}, new_record(when=NOON - 5 * DAY)), finished({ANN: 8}))
    await database.write(erasure.begin, ANN, random_alias(), NOON)
    await store(database, finished({ANN: 1}, later := new_record(when=NOON + 1)))
    await finish_erasures(database)
    data = await database.read(privacy.export, ANN)
    assert [row["id"] for row in data["rounds"]] == [row["round_id"] for row in data["moves"]] == [later.id]
    assert {row["points"] for row in data["totals"] + data["results"]} == {1}


async def test_a_round_stays_for_its_starter_though_only_the_erased_player_moved(database):
    await store(database, finished({BOB: 4}, record := new_record(starter=ANN)))
    await erase(database, BOB)
    assert (await database.read(rounds.find, record.id)).record == record


async def test_a_servers_erasure_that_is_cut_short_is_taken_up_again(database, before, monkeypatch):
    await store(database, batch.Batch(announced=[row[0] for row in before["rounds"]]))
    await database.write(servers.update, HOME, left_at=NOON)
    monkeypatch.setattr(erasure, "ROWS_PER_COMMIT", 3)
    fail_write(database, monkeypatch, 8)
    with pytest.raises(StorageError):
        await erasure.erase_server(database, HOME)
    assert await database.read(servers.left_before, Shards(), NOON + 30 * DAY) == [HOME]
    await erasure.erase_server(database, HOME)
    assert mentions(await dump(database), HOME) == {}


async def test_a_set_aside_round_goes_with_its_only_player_and_a_shared_one_after_thirty_days(database):
    dm_channel = 987_654_321_987
    alone, shared = in_play([ANN], new_record(0, channel_id=dm_channel)), in_play([ANN, BOB])
    await store(database, alone, shared)
    for changes in (alone, shared):
        await database.write(rounds.set_aside, changes.records[0].id)
    await erase(database, ANN)
    assert mentions(await dump(database), ANN, dm_channel) == {}
    assert await database.write(rounds.prune, Shards(), NOON - DAY, 200) == 0
    assert await fetch(database, "SELECT id FROM rounds") == [(shared.records[0].id,)]
    assert await database.write(rounds.prune, Shards(), NOON + DAY, 200) == 1
    assert await fetch(database, "SELECT * FROM moves") == []


async def test_an_erased_player_is_at_once_off_the_leaderboards_of_past_periods(database):
    await store(database, finished({ANN: 8, BOB: 4}))
    await database.write(erasure.begin, ANN, random_alias(), NOON + 7 * DAY)
    assert await board(database, period="last_week", day=TODAY + timedelta(days=7)) == {BOB: 4}

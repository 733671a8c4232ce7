from dataclasses import replace
from datetime import timedelta

from db import batch, leaderboards, rounds
from db.rounds import StoredRound
from db.shards import Shards
from engine.game import DAY
from tests.db.samples import (
    ANN,
    AWAY,
    BOB,
    HOME,
    NAMES,
    NOON,
    TODAY,
    board,
    fetch,
    finished,
    in_play,
    new_record,
    store,
)


async def unfinished_ids(database, shards):
    return [stored.record.id for stored in await database.read(rounds.unfinished, shards)]


async def test_a_round_comes_back_as_it_was_stored(database):
    record = new_record(game="jotto", puzzle='{"why?":"é"}', reacts=True)
    changes = in_play([BOB, ANN] * 120, record)
    await store(database, changes)
    moved = replace(record, message_id=ANN + 1, listens_from=NOON)
    await store(database, batch.Batch([moved]))
    expected = StoredRound(moved, [move for *_, move in changes.moves], {p: NAMES[p] for p in (ANN, BOB)})
    assert await database.read(rounds.find, record.id) == expected
    assert await database.read(rounds.unfinished, Shards()) == [expected]
    assert await database.read(rounds.find, record.id + 1) is None


async def test_a_channels_latest_rounds_come_oldest_first(database):
    records = [new_record() for _ in range(3)]
    await store(database, batch.Batch(records))
    channel_id, moment = records[0].channel_id, records[0].starts_at
    latest = await database.read(rounds.latest_in_channel, channel_id, moment, 2)
    assert [each.record for each in latest] == records[1:]
    assert await database.read(rounds.latest_in_channel, channel_id, moment - 1, 2) == []


async def test_a_round_is_unfinished_until_it_is_announced(database):
    fresh, settled = new_record(), new_record()
    await store(
        database, in_play([], fresh), finished({ANN: 1}, settled, announced=False), finished({ANN: 1})
    )
    assert await unfinished_ids(database, Shards()) == [fresh.id, settled.id]
    await store(database, batch.Batch(announced=[settled.id]))
    assert await unfinished_ids(database, Shards()) == [fresh.id]


async def test_a_process_finds_only_its_own_shards_rounds(database):
    records = [new_record(guild) for guild in (0, *(HOME + (n << 22) for n in range(4)))]
    await store(database, batch.Batch(records))
    for shards in (Shards(4, (0,)), Shards(4, (1, 3)), Shards(3, (2,))):
        own = [record.id for record in records if shards.owns(record.guild_id)]
        assert 0 < len(own) < len(records)
        assert await unfinished_ids(database, shards) == own


async def test_pruning_takes_only_old_finished_rounds_of_its_own_shards(database):
    old = NOON - 40 * DAY
    kept = [in_play([ANN], new_record(when=old)), finished({ANN: 1}, new_record(AWAY, when=old))]
    kept += [finished({ANN: 1}, new_record(when=old), announced=False), finished({ANN: 1})]
    await store(database, *kept, *(finished({ANN: 1}, new_record(when=old)) for _ in range(3)))
    counts = [await database.write(rounds.prune, Shards(2, (0,)), NOON - 30 * DAY, 2) for _ in range(3)]
    assert counts == [2, 1, 0]
    for sql in ("SELECT id FROM rounds", "SELECT round_id FROM moves"):
        assert set(await fetch(database, sql)) == {(changes.records[0].id,) for changes in kept}
    assert await fetch(database, "SELECT COUNT(*) FROM results") == [(6,)]
    assert await board(database) == {ANN: 5}


async def test_pruning_drops_the_totals_of_periods_that_nothing_shows(database):
    await store(database, *(finished({ANN: 1}, new_record(when=NOON - back * DAY)) for back in range(90)))

    async def shown():
        boards = [await board(database, period=period) for period in ("day", "week", "month", "all")]
        return boards, await database.read(leaderboards.points_by_day, HOME, ANN, TODAY, 30)

    before = await shown()
    assert await database.write(rounds.prune, Shards(), NOON - 30 * DAY, 200) == 59
    assert await shown() == before
    for period in ("day", "week", "month"):
        assert await board(database, period=period, day=TODAY - timedelta(60)) == {}

import asyncio
import os
import signal
import sqlite3
from contextlib import aclosing, closing

import pytest

from db import batch, schema, sqlite
from db.connection import StorageError
from db.shards import Shards
from db.urls import database_at
from tests.db.samples import ANN, BOB, board, fetch, finished, store
from tests.postgres import as_superuser, empty_database, needs_postgres, own_cluster

only_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize(
    "url", [pytest.param("postgres", marks=needs_postgres)], indirect=True
)


async def cut_connections(url):
    name = url.rpartition("/")[2].partition("?")[0]
    await as_superuser(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )


@pytest.mark.parametrize(
    ("wanted", "is_free"),
    [(Shards(4, (2, 3)), True), (Shards(4, (2, 1)), False), (Shards(8, (7,)), False), (Shards(), False)],
)
async def test_shards_have_one_process_at_a_time(connect, wanted, is_free):
    assert await connect().try_claim(Shards(4, (0, 1)))
    assert await connect().try_claim(wanted) is is_free


async def test_closing_frees_the_shards(connect):
    first = connect()
    assert await first.try_claim(Shards(2, (0, 1)))
    await first.aclose()
    assert await connect().try_claim(Shards())


async def test_a_claim_holds_in_its_own_database_alone(connect, url, tmp_path):
    assert await connect().try_claim(Shards())
    kind = "sqlite" if url.startswith("sqlite") else "postgres"
    async with empty_database(kind, tmp_path) as other_url, aclosing(database_at(other_url)) as other:
        assert await other.try_claim(Shards(2, (0,)))


async def test_a_snapshot_does_not_see_later_writes(database):
    await store(database, finished({ANN: 1}))
    async with database.snapshot() as snapshot:
        assert await snapshot.fetch_value("SELECT COUNT(*) FROM rounds") == 1
        await store(database, finished({BOB: 1}))
        assert await snapshot.fetch("SELECT player_id FROM results") == [(ANN,)]


async def test_a_cancelled_write_is_undone_and_was_never_seen(database):
    stored = asyncio.Event()

    async def stall(connection):
        await batch.store(connection, finished({ANN: 1}))
        stored.set()
        await asyncio.Future()

    writing = asyncio.create_task(database.write(stall))
    await stored.wait()
    assert await board(database) == {}
    writing.cancel()
    await store(database, finished({BOB: 1}))
    assert await board(database) == {BOB: 1}


async def test_a_slow_read_holds_up_no_other(database):
    sql = """
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1500000)
        SELECT COUNT(*) FROM numbers
    """
    await fetch(database, "SELECT 1")
    slow = asyncio.create_task(fetch(database, sql))
    await asyncio.sleep(0.01)
    await fetch(database, "SELECT 1")
    assert not slow.done()
    assert await slow == [(1_500_000,)]


@only_sqlite
async def test_a_locked_file_can_be_read_and_is_written_once_free(monkeypatch, connect):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    database, changes = connect(), finished({ANN: 1})
    await schema.migrate(database)
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            await store(database, changes)
        assert await board(database) == {}
    await store(database, changes)
    assert await board(database) == {ANN: 1}


@only_postgres
async def test_lost_connections_come_back_with_their_shards(database, connect, url):
    assert await database.try_claim(Shards())
    await board(database)
    await cut_connections(url)
    await store(database, finished({ANN: 1}))
    assert await board(database) == {ANN: 1}
    assert not await connect().try_claim(Shards())


@only_postgres
@pytest.mark.parametrize("rival", [Shards(), Shards(2, (1,))])
async def test_a_process_whose_shards_were_taken_meanwhile_cannot_write(database, connect, url, rival):
    assert await database.try_claim(Shards())
    await cut_connections(url)
    assert await connect().try_claim(rival)
    with pytest.raises(StorageError, match="taken over"):
        await store(database, finished({ANN: 1}))
    assert await board(database) == {}


@needs_postgres
@pytest.mark.parametrize("way", ["read", "write"])
async def test_a_connection_that_hangs_can_be_given_up(way):
    async with own_cluster() as cluster, aclosing(database_at(cluster.url)) as database:

        async def backend():
            return await getattr(database, way)(lambda c: c.fetch_value("SELECT pg_backend_pid()"))

        os.kill(frozen := await backend(), signal.SIGSTOP)
        try:
            asking = asyncio.create_task(backend())
            await asyncio.sleep(0.1)
            asking.cancel()
            await asyncio.wait([asking], timeout=10)
            assert asking.cancelled()
            assert await asyncio.wait_for(backend(), 10) != frozen
        finally:
            os.kill(frozen, signal.SIGCONT)

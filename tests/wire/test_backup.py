"""A backup taken while rounds start, score and end."""

import asyncio
from collections import Counter
from contextlib import aclosing

import pytest

import bot
from db import rounds
from db.urls import database_at
from tests.db.samples import fetch
from tests.loopback import run_bot
from tests.postgres import BOTH_KINDS, empty_database
from tests.wire.sittings import GAMES, Twist
from tests.wire.stage import staged, together

BUSY_CHANNELS = 4


async def points_by_replay(url, lexicon):
    """Each server's points by name, from the moves alone. The results and totals must say the same."""
    points, named = Counter(), {}
    async with aclosing(database_at(url)) as database:
        for round_id, state in await fetch(database, "SELECT id, state FROM rounds"):
            stored = await database.read(rounds.find, round_id)
            record = stored.record
            game = bot.GAMES[record.game].restore(record, lexicon, stored.moves)
            assert (state == "open") == (game.ending is None)
            for result in game.outcome().results if game.ending else ():
                points[record.guild_id, result.player] += result.points
                own = named.setdefault(str(record.guild_id), Counter())
                own[stored.names[result.player]] += result.points
        for table in ("results", "totals WHERE period = 'all' AND game = 'all'"):
            sql = f"SELECT guild_id, player_id, SUM(points) FROM {table} GROUP BY 1, 2"
            assert {(guild, player): sum for guild, player, sum in await fetch(database, sql)} == points
    return named


@pytest.mark.parametrize("kind", BOTH_KINDS)
async def test_a_bot_starts_from_a_backup_taken_under_load(tmp_path, lexicon, kind):
    backup, is_saved = f"sqlite:///{tmp_path}/backup.db", asyncio.Event()

    async def play_on(sitting):
        while not is_saved.is_set():
            await sitting.play(3)
            await sitting.finish()
            await sitting.start()

    async def back_up():
        try:
            await busy[0].expect(lambda: all(sitting.totals for sitting in busy), "a round in each channel")
            return [sitting.totals.copy() for sitting in busy], await stage.bot.verb("backup", "backup.db")
        finally:
            is_saved.set()

    async with empty_database(kind, tmp_path) as url, staged(tmp_path, DATABASE_URL=url) as stage:
        quiet = await stage.start_all(GAMES)
        busy = await stage.start_all([Twist] * BUSY_CHANNELS)
        (earlier, (code, output)), *_ = await together([back_up(), *map(play_on, busy)])
        assert code == 0, output
        await stage.bot.kill()

        saved = await points_by_replay(backup, lexicon)
        async with run_bot(stage.world, tmp_path, DATABASE_URL=backup) as restored:
            for sitting, before in zip(busy, earlier, strict=True):
                assert before <= saved[sitting.channel.guild] <= sitting.totals
                assert await sitting.standings() == saved[sitting.channel.guild]
            await together(sitting.play() for sitting in quiet)
            await together(sitting.finish() for sitting in quiet)
            assert "Traceback" not in restored.log

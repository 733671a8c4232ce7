"""A database that can't be written, is someone else's, or is from the future."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.loopback import Bot, BotExited, until
from tests.wire.disks import full, locked, read_only
from tests.wire.sittings import Twist, words_on
from tests.wire.stage import staged, together

WARNING = "can't save right now"


async def warned(sitting, stored):
    await sitting.expect(lambda: WARNING in sitting.channel.screen, "a warning")
    assert all(set(words_on(version)) <= stored for version in sitting.channel.versions), sitting


async def refusal_of(bot):
    with pytest.raises(BotExited) as exited:
        await bot.start()
        await bot.kill()
    assert exited.value.code == 2
    assert "Traceback" not in bot.log
    return bot.log.splitlines()[-1]


@pytest.mark.parametrize("fault", [full, locked, read_only])
async def test_through_a_storage_fault_nothing_unstored_is_shown_and_nothing_is_lost(tmp_path, fault):
    async with staged(tmp_path) as stage:
        playing, ending = await stage.start_all(), await stage.start_all()
        sittings, newcomer = playing + ending, Twist(stage.channel())
        stored = [set(sitting.played) for sitting in sittings]
        with fault(stage.bot):
            typed = [sitting.type() for sitting in sittings]
            await together(map(warned, sittings, stored))
            for asked in await together(sitting.guess_by_command() for sitting in playing):
                assert WARNING in asked.message.text
            await together(sitting.press_stop() for sitting in ending)
            refusal = (await (await newcomer.ask_to_start())).message
            assert refusal.ephemeral
            assert "can't use my database" in refusal.text
            await together(sitting.check_leaderboard() for sitting in ending)
            await together(map(warned, sittings, stored))
            assert not any(sitting.is_over for sitting in sittings)
            assert not any(message.reactions for message in typed)
            assert "Can't use the database" in stage.bot.log

        await together(sitting.ended() for sitting in ending)
        await together(sitting.in_step() for sitting in playing)
        await until(lambda: not any(WARNING in sitting.channel.screen for sitting in sittings))
        assert stage.bot.log.count("The database is back") == 1
        await newcomer.start()
        await stage.bot.restart()
        await together(sitting.finish() for sitting in playing)


async def test_stopping_while_the_database_is_locked_is_quick_and_loses_no_typed_word(tmp_path):
    async with staged(tmp_path) as stage:
        sittings = await stage.start_all()
        stored = [set(sitting.played) for sitting in sittings]
        with locked(stage.bot):
            for sitting in sittings:
                sitting.type()
            await together(map(warned, sittings, stored))
            assert await stage.bot.terminate(5) == 0
            starting = asyncio.create_task(stage.bot.start())
            await until(lambda: "writing to it. Trying again" in stage.bot.log, 60)
        await starting
        await together(sitting.finish() for sitting in sittings)


async def test_rounds_that_end_together_during_leaderboard_reads_are_exact(tmp_path):
    async with staged(tmp_path, 1) as stage:
        first = stage.channel()
        races = await together(stage.start(Twist, first.sibling()) for _ in range(50))
        await together(race.play(len(race.unplayed) - 1) for race in races)
        reads = []
        for number, race in enumerate(races):
            race.type()
            reads += [race.standings()] if number % 5 == 0 else []
        await together(reads)
        await until(lambda: all(race.is_over for race in races), 30)
        for race in races:
            races[0].totals += race.winnings
        await races[0].check_leaderboard()
        assert "ERROR" not in stage.bot.log


async def test_a_second_process_for_the_same_shards_is_refused(tmp_path):
    async with staged(tmp_path) as stage:
        sittings = await stage.start_all()
        for shards in ({}, {"SHARD_COUNT": "2", "SHARD_IDS": "1"}):
            assert "already running" in await refusal_of(Bot(stage.world, tmp_path, **shards))
        assert stage.world.gateway.identifies == 1
        await together(sitting.play() for sitting in sittings)
        await together(sitting.finish() for sitting in sittings)


async def test_a_database_from_a_newer_version_is_refused_and_left_as_it_is(tmp_path):
    async with staged(tmp_path) as stage:
        await stage.start(Twist)
        assert await stage.bot.terminate() == 0
        with closing(sqlite3.connect(stage.bot.database)) as database, database:
            database.execute("INSERT INTO schema_version VALUES (999)")
        before = stage.bot.database.read_bytes()
        assert "newer twistbot" in await refusal_of(stage.bot)
        code, output = await stage.bot.verb("check")
        assert code == 1
        assert "newer twistbot" in output
        assert stage.bot.database.read_bytes() == before

import sqlite3
from contextlib import closing

from cogs.core.clock import time_of
from cogs.core.pace import Pace
from cogs.core.rate_limiter import BACKGROUND_SHARE
from tests.loopback import until
from tests.wire.stage import staged

SERVERS = 100


async def test_posts_that_are_due_together_are_paced(tmp_path):
    async with staged(tmp_path, SERVERS) as stage:
        channels = list(stage.world.channels)
        await until(lambda: len(stage.query("SELECT 1 FROM servers")) == SERVERS)
        await stage.bot.kill()
        with closing(sqlite3.connect(stage.bot.database)) as database, database:
            sql = "INSERT INTO schedules (guild_id, kind, channel_id, hour) VALUES (?, 'daily', ?, 0)"
            database.executemany(sql, [(int(channel.guild), int(channel.id)) for channel in channels])
        await stage.bot.start()
        await until(
            lambda: len(stage.query("SELECT 1 FROM schedules WHERE step = 'done' AND day <> ''")) == SERVERS,
            30,
        )
        assert {len(channel.messages) for channel in channels} == {1} and not stage.world.refusals
        times = sorted(time_of(int(m.id)) for channel in channels for m in channel.messages)
        assert times[-1] - times[0] > 500 * SERVERS / (Pace().requests_per_second * BACKGROUND_SHARE)

"""Fills a stopped bot's database with duels that nobody has touched for an hour."""

import sqlite3
from contextlib import closing

from db.rounds import ID_SHARD_BITS


def copy_idle_duel(stage, duel, channels):
    """Give each channel a copy of a stored duel, and let an hour pass."""
    with closing(sqlite3.connect(stage.bot.database)) as database, database:
        database.execute("CREATE TEMP TABLE round AS SELECT * FROM rounds WHERE id = ?", [duel.round])
        database.execute("CREATE TEMP TABLE move AS SELECT * FROM moves WHERE round_id = ?", [duel.round])
        for number, channel in enumerate(channels, 1):
            values = {
                "id": duel.round - (number << ID_SHARD_BITS),
                "guild": channel.guild,
                "channel": channel.id,
                "board": duel.board.id,
            }
            database.execute(
                "UPDATE round SET id = :id, guild_id = :guild, home_id = :guild, channel_id = :channel, "
                "message_id = :board",
                values,
            )
            database.execute("UPDATE move SET round_id = :id", values)
            database.execute("INSERT INTO rounds SELECT * FROM round")
            database.execute("INSERT INTO moves SELECT * FROM move")
    stage.world.skip(3600)

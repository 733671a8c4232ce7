"""The players whom a server has taken off its leaderboards and out of its shared rounds."""

from collections.abc import Collection

from db import contest_cards
from db.connection import Connection, Row, placeholders
from db.shards import Shards

# For a query of any table of scores. Its one value is the server.
IS_INCLUDED = "player_id NOT IN (SELECT player_id FROM exclusions WHERE guild_id = ?)"


async def add(connection: Connection, guild_id: int, player: int) -> None:
    await connection.insert("exclusions (guild_id, player_id)", [(guild_id, player)])
    await contest_cards.note_change_in(connection, [guild_id])


async def remove(connection: Connection, guild_id: int, player: int) -> None:
    await connection.execute("DELETE FROM exclusions WHERE guild_id = ? AND player_id = ?", guild_id, player)
    await contest_cards.note_change_in(connection, [guild_id])


async def of_servers(connection: Connection, guild_ids: Collection[int]) -> set[Row]:
    """Each (server, player) that is excluded in any of some servers."""
    if not guild_ids:
        return set()
    sql = f"SELECT guild_id, player_id FROM exclusions WHERE guild_id IN ({placeholders(guild_ids)})"
    return set(await connection.fetch(sql, *guild_ids))


async def of_shards(connection: Connection, shards: Shards) -> set[Row]:
    """Each (server, player) that is excluded in any server of these shards."""
    return set(await connection.fetch(f"SELECT guild_id, player_id FROM exclusions WHERE {shards.condition}"))

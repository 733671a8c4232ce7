"""The scores of marathons."""

from collections.abc import Sequence

from db.connection import Connection, Row
from db.exclusions import IS_INCLUDED


async def record(connection: Connection, rows: Sequence[Row]) -> None:
    """Store rows of (server, game, player, day, score), keeping each player's best score of the day."""
    key = "(guild_id, game, player_id, day)"
    update = f"{key} DO UPDATE SET score = excluded.score WHERE excluded.score > runs.score"
    await connection.insert("runs (guild_id, game, player_id, day, score)", sorted(rows), update)


async def best(connection: Connection, guild_id: int, game: str, player: int) -> int:
    """The best marathon score in a server, or the player's own best if `guild_id` is 0."""
    sql = "SELECT COALESCE(MAX(score), 0) FROM runs WHERE guild_id = ? AND game = ?"
    if guild_id:
        return int(await connection.fetch_value(f"{sql} AND {IS_INCLUDED}", guild_id, game, guild_id))
    return int(await connection.fetch_value(f"{sql} AND player_id = ?", guild_id, game, player))

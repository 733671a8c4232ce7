"""Records which players the bot has given the weekly champion's role, so that it can take the role back."""

from db.connection import Connection


async def holders(connection: Connection, guild_id: int) -> set[tuple[int, int]]:
    """The (player, role) pairs that the bot has given in a server and not yet taken back."""
    sql = "SELECT player_id, role_id FROM champions WHERE guild_id = ?"
    return {(player, role) for player, role in await connection.fetch(sql, guild_id)}


async def add(connection: Connection, guild_id: int, player: int, role_id: int) -> None:
    await connection.insert("champions (guild_id, player_id, role_id)", [(guild_id, player, role_id)])


async def remove(connection: Connection, guild_id: int, player: int, role_id: int) -> None:
    sql = "DELETE FROM champions WHERE guild_id = ? AND player_id = ? AND role_id = ?"
    await connection.execute(sql, guild_id, player, role_id)

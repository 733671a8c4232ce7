"""Gives a player their data, and erases a player or a server."""

from typing import Any

from db.connection import Connection
from engine.game import ERASED

# Each table whose rows are one player's alone: the column that names them, and what an export shows.
_PERSONAL = {
    "names": ("player_id", "guild_id, name"),
    "results": ("player_id", "round_id, guild_id, game, day, points, place, won, words"),
    "totals": ("player_id", "guild_id, period, game, points, games, wins, words, best, longest"),
    "ratings": ("player_id", "guild_id, game, rating, mu, sigma"),
    "daily_tries": ("player_id", "day, game, guild_id, origin_id, round_id, points, shared"),
    "runs": ("player_id", "guild_id, game, day, score"),
    "defaults": ("owner_id", "game, options"),
    "recent": ("owner_id", "game, words"),
}
_BY_SERVER = ("totals", "ratings", "runs", "names", "recent", "word_lists", "servers")


async def export(connection: Connection, player: int) -> dict[str, list[dict[str, Any]]]:
    """Puzzles and other players' moves are left out: they could give away a game in progress."""
    sources = _PERSONAL | {
        "rounds": ("starter_id", "id, game, starts_at, guild_id, channel_id, daily"),
        "moves": ("player_id", "round_id, number, kind, text, at, source_id"),
    }
    data = {}
    for table, (owner, columns) in sources.items():
        rows = await connection.fetch(
            f"SELECT {columns} FROM {table} WHERE {owner} = ? ORDER BY 1, 2", player
        )
        data[table] = [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
    return data


async def rounds_played(connection: Connection, player: int) -> list[int]:
    """Reads every move, since an index by player would slow every guess. Keep it out of a transaction."""
    sql = "SELECT round_id FROM moves WHERE player_id = ? UNION SELECT id FROM rounds WHERE starter_id = ?"
    return [round_id for (round_id,) in await connection.fetch(sql, player, player)]


async def erase_player(connection: Connection, player: int, played: list[int]) -> None:
    """In a round shared with others the moves stay, under an alias that holds for that round only."""
    # Locked first, so that another process settles them wholly before the erasure, or wholly after.
    sql = f"""
        SELECT id FROM rounds WHERE state <> 'announced'
        AND (starter_id = ? OR ? IN (SELECT player_id FROM moves WHERE round_id = id)) {connection.for_update}
    """
    live = {round_id for (round_id,) in await connection.fetch(sql, player, player)}
    # A round may have ended since `played` was read.
    sql = "SELECT id FROM results JOIN rounds ON id = round_id WHERE player_id = ?"
    scored_in = [round_id for (round_id,) in await connection.fetch(sql, player)]
    for table, (owner, _) in _PERSONAL.items():
        await connection.execute(f"DELETE FROM {table} WHERE {owner} = ?", player)
    for round_id in {*played, *live, *scored_in}:
        sql = "SELECT DISTINCT player_id FROM moves WHERE round_id = ?"
        others = {other for (other,) in await connection.fetch(sql, round_id)} - {player}
        if round_id not in live and max(others, default=0) <= 0:
            await connection.execute("DELETE FROM rounds WHERE id = ?", round_id)
            continue
        # A live round keeps its message ids, or a restart would read those guesses again.
        await connection.execute(
            "UPDATE moves SET player_id = ?, source_id = source_id * ? WHERE round_id = ? AND player_id = ?",
            min([0, *others]) + ERASED,
            int(round_id in live),
            round_id,
            player,
        )
    await connection.execute("UPDATE rounds SET starter_id = ? WHERE starter_id = ?", ERASED, player)


async def erase_server(connection: Connection, guild_id: int) -> None:
    await connection.execute(
        "DELETE FROM rounds WHERE ? IN (guild_id, home_id) AND state = 'announced'", guild_id
    )
    await connection.execute("DELETE FROM defaults WHERE owner_id = ?", guild_id)
    # Results are kept by player, so naming the players saves reading all of them.
    members = "SELECT player_id FROM totals WHERE guild_id = ? AND period = 'all'"
    sql = f"DELETE FROM results WHERE guild_id = ? AND player_id IN ({members})"
    await connection.execute(sql, guild_id, guild_id)
    for table in _BY_SERVER:
        await connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    # A streak is the player's, whichever server they played in.
    await connection.execute(
        "UPDATE daily_tries SET guild_id = 0, origin_id = 0 WHERE guild_id = ?", guild_id
    )

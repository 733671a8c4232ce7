"""Each day's puzzles, and each player's one try at them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from db import rounds
from db.connection import Connection
from db.rounds import RoundRecord
from engine.game import Move


@dataclass(frozen=True, slots=True)
class Try:
    """A player's one attempt at a daily.

    `origin_id` is the channel where they asked for it, and can share it.
    """

    round_id: int
    origin_id: int
    is_over: bool


async def find_puzzle(connection: Connection, day: date, game: str, language: str) -> str | None:
    sql = "SELECT puzzle FROM dailies WHERE day = ? AND game = ? AND language = ?"
    puzzle: str | None = await connection.fetch_value(sql, str(day), game, language)
    return puzzle


async def store_puzzle_if_absent(
    connection: Connection, day: date, game: str, drawn: str, language: str = "en"
) -> str:
    """Store `drawn` as the day's puzzle unless one is stored already. Return whichever is now stored."""
    await connection.insert("dailies (day, game, puzzle, language)", [(str(day), game, drawn, language)])
    return str(await find_puzzle(connection, day, game, language))


async def find_try(
    connection: Connection, player: int, day: date, game: str, language: str = "en"
) -> Try | None:
    sql = """
        SELECT round_id, origin_id, points FROM daily_tries
        WHERE player_id = ? AND day = ? AND game = ? AND language = ?
    """
    row = await connection.fetch_one(sql, player, str(day), game, language)
    return None if row is None else Try(row[0], row[1], row[2] is not None)


async def begin_try(
    connection: Connection, record: RoundRecord, moves: Sequence[Move], origin_id: int
) -> bool:
    """Store a player's try together with its round, so that a crash can't use up the try without a round.

    Returns False, and stores nothing, if they have already tried this daily.
    """
    sql = """
        INSERT INTO daily_tries (player_id, day, game, guild_id, origin_id, round_id, language)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
    """
    values = (record.starter_id, record.daily, record.game, record.home_id, origin_id, record.id)
    if begun := bool(await connection.execute(sql, *values, record.language)):
        await rounds.save(connection, [record])
        await rounds.add_moves(connection, [(record.id, *numbered) for numbered in enumerate(moves)])
    return begun


async def close_try(connection: Connection, round_id: int, points: int | None) -> None:
    """Record a try's points. With None, delete the try, so that the player can try again."""
    if points is None:
        await connection.execute("DELETE FROM daily_tries WHERE round_id = ?", round_id)
    else:
        await connection.execute("UPDATE daily_tries SET points = ? WHERE round_id = ?", points, round_id)


async def set_shared(connection: Connection, round_id: int, shared: bool) -> bool:
    """Mark a try as shared or not. Returns whether that changed it."""
    sql = "UPDATE daily_tries SET shared = ? WHERE round_id = ? AND shared <> ?"
    return bool(await connection.execute(sql, int(shared), round_id, int(shared)))


async def days_played(connection: Connection, player: int) -> set[date]:
    rows = await connection.fetch("SELECT DISTINCT day FROM daily_tries WHERE player_id = ?", player)
    return {date.fromisoformat(day) for (day,) in rows}


async def last_server(connection: Connection, player: int) -> int:
    """The id of the server that the player most recently played for, or 0 if there is none."""
    sql = """
        SELECT guild_id, round_id FROM results WHERE player_id = ? AND guild_id <> 0
        UNION ALL SELECT guild_id, round_id FROM daily_tries WHERE player_id = ? AND guild_id <> 0
        UNION ALL SELECT home_id, id FROM rounds WHERE starter_id = ? AND home_id <> 0
        ORDER BY 2 DESC LIMIT 1
    """
    row = await connection.fetch_one(sql, player, player, player)
    return int(row[0]) if row else 0

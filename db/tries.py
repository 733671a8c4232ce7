"""Each player's one try at a contest, and the streaks that tries at the dailies make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from db import contest_cards, rounds
from db.connection import Connection
from db.rounds import RoundRecord
from engine.game import Move

USUAL_TRIES = 10  # a player's usual score is the mean of this many of their latest tries


@dataclass(frozen=True, slots=True)
class Try:
    game: str
    round_id: int
    home_id: int  # the server that it counts for
    origin_id: int  # the channel where it was asked for, and can be shared
    points: int | None  # None until it is over
    is_best: bool  # it beat all of the player's earlier dailies of its game

    @property
    def is_over(self) -> bool:
        return self.points is not None


async def find(connection: Connection, player: int, contest_id: str, language: str) -> Try | None:
    condition = "player_id = ? AND contest_id = ? AND language = ?"
    return next(iter(await _load(connection, condition, player, contest_id, language)), None)


async def of_round(connection: Connection, round_id: int) -> Try | None:
    return next(iter(await _load(connection, "round_id = ?", round_id)), None)


async def of_day(connection: Connection, player: int, day: date, language: str) -> dict[str, Try]:
    """A player's tries at a day's dailies, by game."""
    tried = await _load(connection, "player_id = ? AND day = ? AND language = ?", player, str(day), language)
    return {each.game: each for each in tried}


async def begin(connection: Connection, record: RoundRecord, moves: Sequence[Move], origin_id: int) -> bool:
    """Store a player's try together with its round, so that a crash can't use up the try without a round.

    Returns False, and stores nothing, if they have already tried this contest.
    """
    sql = """
        INSERT INTO tries (player_id, contest_id, language, day, game, guild_id, origin_id, round_id)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
    """
    key = (record.starter_id, record.contest_id, record.language)
    values = (record.daily, record.game, record.home_id, origin_id, record.id)
    if begun := bool(await connection.execute(sql, *key, *values)):
        await rounds.save(connection, [record])
        await rounds.add_moves(connection, [(record.id, *numbered) for numbered in enumerate(moves)])
        if record.daily and record.home_id:
            await connection.insert("server_days (guild_id, day)", [(record.home_id, record.daily)])
    return begun


async def round_ids(connection: Connection, contest_id: str) -> list[int]:
    rows = await connection.fetch("SELECT round_id FROM tries WHERE contest_id = ?", contest_id)
    return [round_id for (round_id,) in rows]


async def count(connection: Connection, contest_id: str) -> int:
    """How many tries a contest has. No other transaction can count them until this one ends."""
    await connection.fetch(f"SELECT 1 FROM contests WHERE id = ? {connection.for_update}", contest_id)
    return int(await connection.fetch_value("SELECT COUNT(*) FROM tries WHERE contest_id = ?", contest_id))


async def close(connection: Connection, ended: Sequence[tuple[RoundRecord, int | None]]) -> None:
    """Record the points of some rounds' tries. With None, a try is deleted, which gives it back."""
    sql = """
        UPDATE tries SET points = ?, is_best = CASE WHEN day <> '' AND ? > (
            SELECT MAX(points) FROM tries AS earlier
            WHERE earlier.player_id = tries.player_id AND earlier.game = tries.game AND earlier.day <> ''
        ) THEN 1 ELSE 0 END WHERE round_id = ?
    """
    for record, points in ended:
        if points is None:
            await connection.execute("DELETE FROM tries WHERE round_id = ?", record.id)
        else:
            await connection.execute(sql, points, points, record.id)
    keys = (contest_cards.keys_showing(each.home_id, each.contest_id, each.daily) for each, _ in ended)
    await contest_cards.note_changes(connection, (key for of_one in keys for key in of_one))


async def note_erasure(connection: Connection, player: int) -> None:
    """Have the cards that may name a player drawn again. Call this before their tries are deleted."""
    sql = "SELECT DISTINCT guild_id FROM tries WHERE player_id = ?"
    await contest_cards.note_change_in(connection, [home for (home,) in await connection.fetch(sql, player)])
    sql = "SELECT guild_id, contest_id FROM tries WHERE player_id = ? AND guild_id = 0 AND day = ''"
    await contest_cards.note_changes(connection, await connection.fetch(sql, player))


async def set_shared(connection: Connection, round_id: int, shared: bool) -> bool:
    """Mark a try as shared or not. Returns whether that changed it."""
    sql = "UPDATE tries SET shared = ? WHERE round_id = ? AND shared <> ?"
    return bool(await connection.execute(sql, int(shared), round_id, int(shared)))


async def usual_points(connection: Connection, record: RoundRecord) -> int | None:
    """What a daily's player usually scored at its game before that day. None if they had never played it."""
    sql = """
        SELECT points FROM tries WHERE player_id = ? AND game = ? AND day <> '' AND day < ?
        AND points IS NOT NULL ORDER BY contest_id DESC LIMIT ?
    """
    rows = await connection.fetch(sql, record.starter_id, record.game, record.daily, USUAL_TRIES)
    return round(sum(points for (points,) in rows) / len(rows)) if rows else None


async def days_played(connection: Connection, player: int) -> set[date]:
    rows = await connection.fetch("SELECT DISTINCT day FROM tries WHERE player_id = ? AND day <> ''", player)
    return {date.fromisoformat(day) for (day,) in rows}


async def server_days(connection: Connection, guild_id: int, until: date) -> set[date]:
    """The days on which any member began a daily for a server."""
    sql = "SELECT day FROM server_days WHERE guild_id = ? AND day <= ?"
    return {date.fromisoformat(day) for (day,) in await connection.fetch(sql, guild_id, str(until))}


async def last_server(connection: Connection, player: int) -> int:
    """The id of the server that the player most recently played for, or 0 if there is none."""
    sql = """
        SELECT guild_id, round_id FROM results WHERE player_id = ? AND guild_id <> 0
        UNION ALL SELECT guild_id, round_id FROM tries WHERE player_id = ? AND guild_id <> 0
        UNION ALL SELECT home_id, id FROM rounds WHERE starter_id = ? AND home_id <> 0
        ORDER BY 2 DESC LIMIT 1
    """
    row = await connection.fetch_one(sql, player, player, player)
    return int(row[0]) if row else 0


async def _load(connection: Connection, condition: str, *values: object) -> list[Try]:
    sql = f"SELECT game, round_id, guild_id, origin_id, points, is_best FROM tries WHERE {condition}"
    rows = await connection.fetch(sql, *values)
    return [replace(each, is_best=bool(each.is_best)) for each in (Try(*row) for row in rows)]

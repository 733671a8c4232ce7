"""The results of contests in one server: who has finished, and in what order.

Excluded players are left out of every table. After a change of language a player may have tried a daily in
both, and the better try counts.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from db.connection import Connection
from db.exclusions import IS_INCLUDED
from engine.calendar import ONE_DAY
from engine.game import Ending

Scores = dict[int, int]  # by player

# Each player's points in one contest. Its values are the contest, and then the server twice.
_SCORES = f"""
    SELECT player_id, MAX(points) AS points FROM tries
    WHERE contest_id = ? AND guild_id = ? AND points IS NOT NULL AND {IS_INCLUDED} GROUP BY player_id
"""


class Rank(NamedTuple):
    place: int
    players: int


@dataclass(frozen=True, slots=True)
class Day:
    """The finished dailies of one day."""

    by_game: dict[str, Scores] = field(default_factory=dict)
    totals: Counter[int] = field(default_factory=Counter)
    improvers: dict[int, None] = field(default_factory=dict)  # those who set a personal best, in order


async def scores(connection: Connection, home_id: int, contest_id: str) -> Scores:
    """Equal scores keep the same order from one call to the next."""
    return dict(await connection.fetch(f"{_SCORES} ORDER BY player_id", contest_id, home_id, home_id))


async def rank(connection: Connection, home_id: int, contest_id: str, player: int) -> Rank | None:
    """A player's place so far, which equal scores share. None if they aren't in the table."""
    sql = f"""
        WITH scores AS ({_SCORES}) SELECT
            (SELECT COUNT(*) FROM scores WHERE points > own.points) + 1, (SELECT COUNT(*) FROM scores)
        FROM scores AS own WHERE player_id = ?
    """
    row = await connection.fetch_one(sql, contest_id, home_id, home_id, player)
    return Rank(*row) if row else None


async def count_playing(connection: Connection, home_id: int, contest_id: str) -> int:
    """How many tries have begun and are not yet over."""
    sql = "SELECT COUNT(*) FROM tries WHERE contest_id = ? AND guild_id = ? AND points IS NULL"
    return int(await connection.fetch_value(sql, contest_id, home_id))


async def count_completed(connection: Connection, contest_id: str) -> int:
    """How many tries were played to their end, and not cut short. Excluded players' tries count too."""
    sql = """
        SELECT COUNT(*) FROM tries WHERE contest_id = ? AND EXISTS (
            SELECT 1 FROM moves WHERE moves.round_id = tries.round_id AND kind = 'end' AND text = ?
        )
    """
    return int(await connection.fetch_value(sql, contest_id, Ending.COMPLETED.value))


async def of_day(connection: Connection, guild_id: int, day: date) -> Day:
    sql = f"""
        SELECT player_id, game, MAX(points), MAX(is_best) FROM tries
        WHERE guild_id = ? AND day = ? AND points IS NOT NULL AND {IS_INCLUDED}
        GROUP BY player_id, game ORDER BY player_id, game
    """
    results = Day()
    for player, game, points, is_best in await connection.fetch(sql, guild_id, str(day), guild_id):
        results.by_game.setdefault(game, {})[player] = points
        results.totals[player] += points
        if is_best:
            results.improvers[player] = None
    return results


async def played_all_week(connection: Connection, guild_id: int, monday: date) -> list[int]:
    """The players who began a daily for a server on each of the seven days before a Monday."""
    sql = f"""
        SELECT player_id FROM (
            SELECT DISTINCT day, player_id FROM tries WHERE guild_id = ? AND day >= ? AND day < ?
        ) AS days GROUP BY player_id HAVING COUNT(*) = 7 AND {IS_INCLUDED} ORDER BY player_id
    """
    rows = await connection.fetch(sql, guild_id, str(monday - 7 * ONE_DAY), str(monday), guild_id)
    return [player for (player,) in rows]


class OthersFinds(NamedTuple):
    players: int
    finders: dict[str, int]  # for each word as it was spelt, how many of them found it


async def others_finds(
    connection: Connection, home_id: int, contest_id: str, language: str, player: int
) -> OthersFinds:
    """What the other players who have finished the same puzzle found. Only rounds still stored count."""
    others = f"""
        SELECT round_id FROM tries JOIN rounds ON id = round_id
        WHERE tries.contest_id = ? AND tries.guild_id = ? AND tries.language = ? AND player_id <> ?
        AND points IS NOT NULL AND {IS_INCLUDED}
    """
    values = (contest_id, home_id, language, player, home_id)
    count = await connection.fetch_value(f"SELECT COUNT(*) FROM ({others}) AS others", *values)
    sql = f"SELECT text, COUNT(*) FROM moves WHERE round_id IN ({others}) AND kind = 'find' GROUP BY text"
    return OthersFinds(count, dict(await connection.fetch(sql, *values)))

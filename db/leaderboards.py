"""Rankings within one server, and one player's record there."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from db import players
from db.connection import Connection
from db.exclusions import IS_INCLUDED
from db.settlement import ALL_GAMES
from engine.calendar import AskedPeriod, days_of, period_key, resolve_period
from engine.trends import ROUNDS_IN_A_TREND, Gauge

Measure = Literal["points", "wins", "best", "rating", "daily", "marathon"]

PAGE_SIZE = 10
# Only this many players are listed, because counting the pages means counting their rows. The asker's own
# rank is still shown, however low it is.
MAX_PLAYERS_LISTED = 2000


@dataclass(frozen=True, slots=True)
class Ranking:
    """Identifies a leaderboard.

    `day` is the day from which `period` is reckoned. A ranking by rating ignores both.
    """

    guild_id: int
    game: str
    period: AskedPeriod
    by: Measure
    day: date


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: int
    value: int


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # from 0
    pages: int
    standings: list[Standing]
    own: Standing | None
    names: dict[int, str]


@dataclass(frozen=True, slots=True)
class Record:
    """One player's all-time totals and rating in one game."""

    game: str
    games: int
    wins: int
    points: int
    words: int
    best: int
    longest: str
    rating: int | None


async def page(connection: Connection, ranking: Ranking, number: int = 0, asker: int = 0) -> Page:
    """One page of a leaderboard, or the last if it is past the end. Equal values share a rank."""
    source, values = _source(ranking)
    # Only values above the floor are listed, so that nobody appears with, say, 0 wins. A rating or a daily's
    # score is listed whatever it is.
    floor = -(2**62) if ranking.by in ("rating", "daily") else 0
    sql = f"""
        SELECT (SELECT value FROM ({source}) AS own WHERE player_id = ? AND value > ? AND {IS_INCLUDED}),
        EXISTS (SELECT 1 FROM exclusions WHERE guild_id = ?)
    """
    guild = ranking.guild_id
    [(own_value, has_exclusions)] = await connection.fetch(sql, *values, asker, floor, guild, guild)
    if has_exclusions:  # most servers have none, and skip the cost of checking every row
        source, values = f"SELECT * FROM ({source}) AS everyone WHERE {IS_INCLUDED}", (*values, guild)
    above = f"({source}) AS standings WHERE value > ?"

    async def count_above(value: int) -> int:
        return int(await connection.fetch_value(f"SELECT COUNT(*) FROM {above}", *values, value))

    sql = f"SELECT COUNT(*) FROM (SELECT 1 FROM {above} LIMIT {MAX_PLAYERS_LISTED}) AS listed"
    pages = max(1, math.ceil(await connection.fetch_value(sql, *values, floor) / PAGE_SIZE))
    number = min(max(number, 0), pages - 1)
    sql = f"SELECT player_id, value FROM {above} ORDER BY value DESC, player_id LIMIT {PAGE_SIZE} OFFSET ?"
    rows = await connection.fetch(sql, *values, floor, number * PAGE_SIZE)

    # Only the first row can be tied with a row on an earlier page.
    ranks = {rows[0][1]: await count_above(rows[0][1]) + 1} if rows and number else {}
    standings = [
        Standing(ranks.setdefault(value, place), player, value)
        for place, (player, value) in enumerate(rows, number * PAGE_SIZE + 1)
    ]
    own = None
    if own_value is not None:
        own = Standing(ranks.get(own_value) or await count_above(own_value) + 1, asker, own_value)
    names = await players.names_of(connection, ranking.guild_id, {asker, *(row[0] for row in rows)})
    return Page(number, pages, standings, own, names)


async def leaders(connection: Connection, ranking: Ranking) -> list[tuple[int, int]]:
    """(player, value) for each player that a leaderboard lists with a value above 0, best first."""
    source, values = _source(ranking)
    sql = f"""
        SELECT player_id, value FROM ({source}) AS standings WHERE value > 0 AND {IS_INCLUDED}
        ORDER BY value DESC, player_id LIMIT {MAX_PLAYERS_LISTED}
    """
    return await connection.fetch(sql, *values, ranking.guild_id)


def _source(ranking: Ranking) -> tuple[str, tuple[object, ...]]:
    """A query that selects `player_id` and `value` for each player in a ranking, and its parameters."""
    guild, game = ranking.guild_id, ranking.game
    period, day = resolve_period(ranking.period, ranking.day)
    if ranking.by == "rating":
        return "SELECT player_id, rating AS value FROM ratings WHERE guild_id = ? AND game = ?", (guild, game)
    first, last = map(str, days_of(ranking.period, ranking.day))
    if ranking.by == "daily":
        # After a change of language, a player may have tried a day's puzzle in both. The better try counts.
        sql = f"""
            SELECT player_id, CAST(SUM(points) AS BIGINT) AS value FROM (
                SELECT player_id, MAX(points) AS points FROM tries
                WHERE guild_id = ? AND day BETWEEN ? AND ? AND ? IN (game, '{ALL_GAMES}')
                AND points IS NOT NULL GROUP BY player_id, day, game
            ) AS best_tries GROUP BY player_id
        """
        return sql, (guild, first, last, game)
    if ranking.by == "marathon":
        sql = f"""
            SELECT player_id, MAX(score) AS value FROM runs
            WHERE guild_id = ? AND ? IN (game, '{ALL_GAMES}') AND day BETWEEN ? AND ? GROUP BY player_id
        """
        return sql, (guild, game, first, last)
    # Looked up, so that nothing but these names can get into the SQL.
    column = {"points": "points", "wins": "wins", "best": "best"}[ranking.by]
    # The totals have a partial index, which is used only if the query repeats the index's condition.
    indexed = "AND (period = 'all' OR period LIKE 'm%')" if period in ("month", "all") else ""
    # An erasure removes the totals of current periods at once, and those of past ones a little later.
    unerased = "" if period == ranking.period else "AND player_id NOT IN (SELECT player_id FROM erasures)"
    sql = f"""
        SELECT player_id, {column} AS value FROM totals
        WHERE guild_id = ? AND period = ? AND game = ? {indexed} {unerased}
    """
    return sql, (guild, period_key(period, day), game)


async def records(connection: Connection, guild_id: int, player: int) -> dict[str, Record]:
    """A player's record in each game that they have played, and in all together."""
    sql = """
        SELECT game, games, wins, points, words, best, longest, rating
        FROM totals LEFT JOIN ratings USING (guild_id, game, player_id)
        WHERE guild_id = ? AND period = 'all' AND player_id = ?
    """
    return {row[0]: Record(*row) for row in await connection.fetch(sql, guild_id, player)}


async def points_by_day(
    connection: Connection, guild_id: int, player: int, today: date, length: int
) -> list[tuple[date, int]]:
    """A player's points on each of the last `length` days, oldest first, with 0 for a day without play."""
    days = [today - timedelta(days=back) for back in reversed(range(length))]
    sql = """
        SELECT period, points FROM totals
        WHERE player_id = ? AND guild_id = ? AND game = ? AND period BETWEEN ? AND ?
        AND player_id NOT IN (SELECT player_id FROM erasures)
    """
    span = period_key("day", days[0]), period_key("day", today)
    points: dict[str, int] = dict(await connection.fetch(sql, player, guild_id, ALL_GAMES, *span))
    return [(day, points.get(period_key("day", day), 0)) for day in days]


async def gauges(connection: Connection, guild_id: int, player: int, game: str) -> list[Gauge]:
    """How well a player did in their latest rounds of a game, oldest first."""
    sql = """
        SELECT amount, out_of FROM results WHERE player_id = ? AND guild_id = ? AND game = ? AND out_of > 0
        ORDER BY round_id DESC LIMIT ?
    """
    rows = await connection.fetch(sql, player, guild_id, game, ROUNDS_IN_A_TREND)
    return [Gauge(*row) for row in reversed(rows)]

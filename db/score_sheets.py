"""Reads a server's scores as rows for a spreadsheet, and removes them for a reset.

A reset first reads what it will remove, so that the manager has a copy before anything is deleted. It then
removes only what it read, so a round that ends in between keeps its points.
"""

import asyncio
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from db import exclusions
from db.connection import Connection, Row, placeholders
from db.database import Database
from db.settlement import ALL_GAMES
from db.small_commits import in_small_commits

PLAYERS_PER_QUERY = 200
ROWS_PER_COMMIT = 200

RESULT_HEADINGS = (
    "day",
    "game",
    "round_id",
    "player_id",
    "name",
    "points",
    "place",
    "won",
    "words",
    "excluded",
)


@dataclass(frozen=True, slots=True)
class ScoreTable:
    """Describes one table of scores.

    A row is read as the `key` columns, which identify it within a server, and then the `rest`. `kind` labels
    its rows in the spreadsheet, and only rows that meet the SQL `condition` are read.
    """

    kind: str
    name: str
    key: tuple[str, ...]
    rest: tuple[str, ...] = ()
    condition: str = "TRUE"

    @property
    def columns(self) -> tuple[str, ...]:
        return self.key + self.rest


_RESULTS = ScoreTable(
    "result", "results", ("player_id", "round_id"), ("game", "day", "points", "place", "won", "words")
)
# A try with no points yet belongs to a round in play, so it is left alone.
_DAILIES = ScoreTable(
    "daily", "daily_tries", ("player_id", "day", "game", "round_id"), ("points",), "points IS NOT NULL"
)
_RUNS = ScoreTable("run", "runs", ("player_id", "day", "game", "score"))
_RATINGS = ScoreTable("rating", "ratings", ("player_id", "game"), ("rating", "mu", "sigma"))
_TOTALS = ScoreTable(
    "total",
    "totals",
    ("player_id", "period", "game"),
    ("points", "games", "wins", "words", "best", "longest"),
)
# In order of removal. Totals go last because they are used to find the players whose results to remove, so a
# reset that was interrupted can be run again.
_SCORE_TABLES = (_RESULTS, _DAILIES, _RUNS, _RATINGS, _TOTALS)
_SHEET_COLUMNS = tuple(dict.fromkeys(column for table in _SCORE_TABLES for column in table.columns))

SHEET_HEADINGS = ("kind", "name", *_SHEET_COLUMNS)


@dataclass(frozen=True, slots=True)
class Scores:
    """All the scores of a server, or of one player in it, at one moment."""

    guild_id: int
    rows: dict[ScoreTable, list[Row]]
    names: dict[int, str]

    @property
    def is_empty(self) -> bool:
        return not any(self.rows.values())

    def sheet(self) -> list[Row]:
        """Every row under `SHEET_HEADINGS`. This is slow for a large server, so call it in a thread."""
        return [row for table in reversed(_SCORE_TABLES) for row in self._sheet_rows(table)]

    def _sheet_rows(self, table: ScoreTable) -> Iterator[Row]:
        for row in self.rows[table]:
            cells = dict(zip(table.columns, row, strict=True))
            if "day" in cells:
                cells["day"] = date.fromisoformat(cells["day"])
            yield table.kind, self.names.get(row[0]), *map(cells.get, _SHEET_COLUMNS)


async def results(database: Database, guild_id: int, game: str, first: date, last: date) -> list[Row]:
    """Each player's result in each round from day `first` to `last`, oldest first.

    The columns are those of `RESULT_HEADINGS`.
    """
    condition = f"? IN (game, '{ALL_GAMES}') AND day BETWEEN ? AND ?"
    async with database.snapshot() as connection:
        players = await _players(connection, guild_id)
        rows = await _results_of(connection, guild_id, players, condition, game, str(first), str(last))
        names = await _names(connection, guild_id)
        excluded = {player for _, player in await exclusions.of_servers(connection, [guild_id])}

    def in_order() -> list[Row]:
        return sorted(
            (
                date.fromisoformat(day),
                game,
                round_id,
                player,
                names.get(player),
                *rest,
                int(player in excluded),
            )
            for player, round_id, game, day, *rest in rows
        )

    return await asyncio.to_thread(in_order)


async def read(database: Database, guild_id: int, player: int | None) -> Scores:
    """All that a reset would remove: one player's scores in a server, or with None, everyone's."""
    whose, values = ("TRUE", []) if player is None else ("player_id = ?", [player])
    async with database.snapshot() as connection:
        players = await _players(connection, guild_id) if player is None else [player]
        rows = {_RESULTS: await _results_of(connection, guild_id, players, "TRUE")}
        for table in (_DAILIES, _RUNS, _RATINGS, _TOTALS):
            sql = f"{_select(table)} AND {whose} ORDER BY {', '.join(table.key)}"
            rows[table] = await connection.fetch(sql, guild_id, *values)
        return Scores(guild_id, rows, await _names(connection, guild_id))


async def remove(database: Database, scores: Scores) -> None:
    """Remove scores that were read, in small commits so that play goes on meanwhile."""
    for table in _SCORE_TABLES:
        change = {_DAILIES: _unlink, _TOTALS: _subtract}.get(table, _delete)
        await in_small_commits(
            database, partial(change, table, scores.guild_id), scores.rows[table], ROWS_PER_COMMIT
        )


async def _delete(table: ScoreTable, guild_id: int, connection: Connection, rows: Sequence[Row]) -> None:
    condition, values = _matching(table, guild_id, rows)
    await connection.execute(f"DELETE FROM {table.name} WHERE {condition}", *values)


async def _unlink(table: ScoreTable, guild_id: int, connection: Connection, rows: Sequence[Row]) -> None:
    """Detach daily tries from the server.

    They aren't deleted, because they hold the player's streak and prevent a second try.
    """
    condition, values = _matching(table, guild_id, rows)
    await connection.execute(
        f"UPDATE {table.name} SET guild_id = 0, origin_id = 0 WHERE {condition}", *values
    )


async def _subtract(table: ScoreTable, guild_id: int, connection: Connection, rows: Sequence[Row]) -> None:
    """Delete totals, but put back whatever has been added to them since they were read."""
    condition, values = _matching(table, guild_id, rows)
    columns = ", ".join(table.columns)
    sql = f"SELECT {columns} FROM {table.name} WHERE {condition} {connection.for_update}"
    now = await connection.fetch(sql, *values)
    await _delete(table, guild_id, connection, rows)
    before = {row[:3]: row[3:] for row in rows}
    gains = ((row[:3], _gain(before[row[:3]], row[3:])) for row in now)
    kept = [(guild_id, *key, *gain) for key, gain in gains if gain]
    await connection.insert(f"{table.name} (guild_id, {columns})", kept)


def _gain(before: Row, now: Row) -> Row | None:
    """What a row of totals gained between two readings, or None if it gained nothing.

    The best round and the longest word can't be subtracted, so each is kept only if it has changed.
    """
    points, games, wins, words = (new - old for old, new in zip(before[:4], now[:4], strict=True))
    if games < 1 or min(points, wins, words) < 0:
        return None
    best, longest = now[4] if now[4] > before[4] else 0, now[5] if now[5] != before[5] else ""
    return points, games, min(wins, games), words, min(best, points), longest


def _matching(table: ScoreTable, guild_id: int, rows: Sequence[Row]) -> tuple[str, list[object]]:
    """A condition that is true of just these rows, and its values."""
    is_row = " AND ".join(f"{column} = ?" for column in ("guild_id", *table.key))
    keys = ((guild_id, *row[: len(table.key)]) for row in rows)
    return " OR ".join([f"({is_row})"] * len(rows)), list(itertools.chain(*keys))


def _select(table: ScoreTable) -> str:
    return f"SELECT {', '.join(table.columns)} FROM {table.name} WHERE guild_id = ? AND {table.condition}"


async def _players(connection: Connection, guild_id: int) -> list[int]:
    sql = "SELECT DISTINCT player_id FROM totals WHERE guild_id = ? AND period = 'all' ORDER BY player_id"
    return [player for (player,) in await connection.fetch(sql, guild_id)]


async def _results_of(
    connection: Connection, guild_id: int, players: Sequence[int], condition: str, *values: object
) -> list[Row]:
    """The results of these players that meet an SQL condition.

    The table is keyed by player, so naming the players avoids scanning the results of every server.
    """
    rows = []
    for start in range(0, len(players), PLAYERS_PER_QUERY):
        some = players[start : start + PLAYERS_PER_QUERY]
        sql = f"{_select(_RESULTS)} AND player_id IN ({placeholders(some)}) AND {condition}"
        rows += await connection.fetch(sql, guild_id, *some, *values)
    return rows


async def _names(connection: Connection, guild_id: int) -> dict[int, str]:
    sql = """
        SELECT player_id, name FROM names WHERE guild_id = ? AND player_id IN (
            SELECT player_id FROM totals WHERE guild_id = ? AND period = 'all'
            UNION SELECT player_id FROM ratings WHERE guild_id = ?
        )
    """
    return dict(await connection.fetch(sql, guild_id, guild_id, guild_id))

"""Reads a server's scores as rows for a spreadsheet, and removes them for a reset.

A reset first reads what it will remove, so that the manager has a copy before anything is deleted. It then
removes only what it read, so a round that ends in between keeps its points.

A large server has millions of rows, so they are read in batches and kept in a `Spool`. The database's
snapshot ends as soon as they are read, and isn't held while files are built or sent.
"""

import asyncio
import itertools
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, aclosing, asynccontextmanager, closing
from dataclasses import dataclass
from datetime import date
from functools import partial

from db import contest_cards, exclusions
from db.connection import Connection, Row
from db.contests import ASSIGNMENT
from db.database import Database
from db.settlement import ALL_GAMES
from db.small_commits import in_small_commits
from db.spool import Spool

ROWS_PER_COMMIT = 200

# Results are keyed by player, so naming a server's players avoids scanning the results of every server.
_HAS_PLAYED = "player_id IN (SELECT player_id FROM totals WHERE guild_id = ? AND period = 'all')"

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
    "daily", "tries", ("player_id", "day", "game", "round_id"), ("points",), "points >= 0 AND day <> ''"
)
_CHALLENGES = ScoreTable(
    "challenge",
    "tries",
    ("player_id", "game", "round_id"),
    ("points",),
    f"points >= 0 AND day = '' AND contest_id NOT IN (SELECT id FROM contests WHERE kind = '{ASSIGNMENT}')",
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
_SCORE_TABLES = (_RESULTS, _DAILIES, _CHALLENGES, _RUNS, _RATINGS, _TOTALS)
_SHEET_COLUMNS = tuple(dict.fromkeys(column for table in _SCORE_TABLES for column in table.columns))

SHEET_HEADINGS = ("kind", "name", *_SHEET_COLUMNS)


@dataclass(frozen=True, slots=True)
class Scores:
    """All the scores of a server, or of one player in it, at one moment.

    Iterating gives every row under `SHEET_HEADINGS`. That is slow for a large server, so do it in a thread.
    """

    guild_id: int
    rows: dict[ScoreTable, Spool]
    names: dict[int, str]

    def __len__(self) -> int:
        return sum(map(len, self.rows.values()))

    def __iter__(self) -> Iterator[Row]:
        for table in reversed(_SCORE_TABLES):
            for row in self.rows[table]:
                cells = dict(zip(table.columns, row, strict=True))
                if "day" in cells:
                    cells["day"] = date.fromisoformat(cells["day"])
                yield table.kind, self.names.get(row[0]), *map(cells.get, _SHEET_COLUMNS)


@asynccontextmanager
async def results(
    database: Database, guild_id: int, game: str, first: date, last: date
) -> AsyncIterator[Spool]:
    """Each player's result in each round from day `first` to `last`, oldest first, until the block ends.

    The columns are those of `RESULT_HEADINGS`.
    """
    sql = f"""
        {_select(_RESULTS)} AND {_HAS_PLAYED} AND ? IN (game, '{ALL_GAMES}') AND day BETWEEN ? AND ?
        ORDER BY day, game, round_id, player_id
    """
    with closing(Spool()) as spool:
        async with database.snapshot() as connection:
            names = await _names(connection, guild_id)
            excluded = {player for _, player in await exclusions.of_servers(connection, [guild_id])}

            def sheet_row(row: Row) -> Row:
                player, round_id, game, day, *rest = row
                name, is_excluded = names.get(player), int(player in excluded)
                return date.fromisoformat(day), game, round_id, player, name, *rest, is_excluded

            def keep(rows: Sequence[Row]) -> None:
                spool.add([sheet_row(row) for row in rows])

            await _stream(connection, keep, sql, guild_id, guild_id, game, str(first), str(last))
        yield spool


@asynccontextmanager
async def read(database: Database, guild_id: int, player: int | None) -> AsyncIterator[Scores]:
    """All that a reset would remove: one player's scores in a server, or with None, everyone's.

    They can be used until the block ends.
    """
    with ExitStack() as spools:
        rows = {table: spools.enter_context(closing(Spool())) for table in _SCORE_TABLES}
        async with database.snapshot() as connection:
            for table, spool in rows.items():
                whose, values = _whose(table, guild_id, player)
                sql = f"{_select(table)} AND {whose} ORDER BY {', '.join(table.key)}"
                await _stream(connection, spool.add, sql, guild_id, *values)
            names = await _names(connection, guild_id)
        yield Scores(guild_id, rows, names)


async def remove(database: Database, scores: Scores) -> None:
    """Remove scores that were read, in small commits so that play goes on meanwhile."""
    for table in _SCORE_TABLES:
        change = {_DAILIES: _unlink, _CHALLENGES: _unlink, _TOTALS: _subtract}.get(table, _delete)
        batches = scores.rows[table].batches()
        while rows := await asyncio.to_thread(next, batches, None):
            await in_small_commits(database, partial(change, table, scores.guild_id), rows, ROWS_PER_COMMIT)


async def _delete(table: ScoreTable, guild_id: int, connection: Connection, rows: Sequence[Row]) -> None:
    condition, values = _matching(table, guild_id, rows)
    await connection.execute(f"DELETE FROM {table.name} WHERE {condition}", *values)


async def _unlink(table: ScoreTable, guild_id: int, connection: Connection, rows: Sequence[Row]) -> None:
    """Detach tries at contests from the server.

    They aren't deleted, because they hold the player's streak and prevent a second try.
    """
    condition, values = _matching(table, guild_id, rows)
    await connection.execute(
        f"UPDATE {table.name} SET guild_id = 0, origin_id = 0 WHERE {condition}", *values
    )
    await contest_cards.note_change_in(connection, [guild_id])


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


def _whose(table: ScoreTable, guild_id: int, player: int | None) -> tuple[str, list[int]]:
    """A condition that picks one player's rows, or with None everyone's, and its values."""
    if player is not None:
        return "player_id = ?", [player]
    return (_HAS_PLAYED, [guild_id]) if table is _RESULTS else ("TRUE", [])


async def _stream(
    connection: Connection, keep: Callable[[Sequence[Row]], None], sql: str, *values: object
) -> None:
    """Run a query, and call `keep` in a thread with each batch of its rows."""
    async with aclosing(connection.stream(sql, *values)) as batches:
        async for rows in batches:
            await asyncio.to_thread(keep, rows)


async def _names(connection: Connection, guild_id: int) -> dict[int, str]:
    sql = """
        SELECT player_id, name FROM names WHERE guild_id = ? AND player_id IN (
            SELECT player_id FROM totals WHERE guild_id = ? AND period = 'all'
            UNION SELECT player_id FROM ratings WHERE guild_id = ?
        )
    """
    return dict(await connection.fetch(sql, guild_id, guild_id, guild_id))

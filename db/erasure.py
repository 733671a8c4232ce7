"""Erases a player or a server, without changing anyone else's data or keeping their guesses waiting.

A player is erased in three steps. `begin` is one short commit, after which nothing of theirs can be seen,
and which notes that the rest is owed. `clear_old_rounds` then goes through their old rounds in small
commits, and can be run again after a crash. `finish` deletes the note. What they play after `begin` is kept.
"""

import itertools
from collections.abc import Sequence
from functools import partial

from db import contests, ratings, tries
from db.aliases import random_alias
from db.connection import Connection, Row, placeholders
from db.database import Database
from db.privacy import OWNED, Owned
from db.rounds import IS_OUT_OF_PLAY
from db.small_commits import in_small_commits
from engine.calendar import past_periods
from engine.game import ERASED

ROWS_PER_COMMIT = 50
ROWS_PER_SEARCH = 20_000

_TOTALS = next(owned for owned in OWNED if owned.table == "totals")
_IS_PAST = "(" + " OR ".join(["(period >= ? AND period < ?)"] * 3) + ")"
_HAS_PLAYER = "(starter_id = ? OR EXISTS (SELECT 1 FROM moves WHERE round_id = id AND player_id = ?))"


async def begin(connection: Connection, player: int, alias: int, now: int) -> None:
    """Erase all of a player that can be seen. In unfinished rounds, `alias` takes their place."""
    # Locked first, so that another process settles them wholly before the erasure, or wholly after.
    sql = f"SELECT id FROM rounds WHERE state <> 'announced' AND {_HAS_PLAYER} {connection.for_update}"
    if live := [round_id for (round_id,) in await connection.fetch(sql, player, player)]:
        # These keep their message ids, or a restart would read those guesses again.
        sql = f"UPDATE moves SET player_id = ? WHERE player_id = ? AND round_id IN ({placeholders(live)})"
        await connection.execute(sql, alias, player, *live)
        await _drop_starter(connection, player, live)
        await _delete_playerless(connection, live)
    await ratings.copy_to_alias(connection, player, alias)
    await contests.forget_starter(connection, player)
    await tries.note_erasure(connection, player)
    for owned in OWNED:
        sql = f"DELETE FROM {owned.table} WHERE {owned.player} = ?"
        if owned is _TOTALS:
            await connection.execute(f"{sql} AND NOT {_IS_PAST}", player, *_past_periods(now))
        elif owned.player and not owned.is_shared:
            await connection.execute(sql, player)
    again = "(player_id) DO UPDATE SET asked_at = excluded.asked_at"
    await connection.insert("erasures (player_id, asked_at)", [(player, now)], again)


async def owed(connection: Connection) -> list[Row]:
    """Each (player, time asked) whose erasure any process has begun and not yet finished."""
    return await connection.fetch("SELECT player_id, asked_at FROM erasures")


async def clear_old_rounds(database: Database) -> list[Row]:
    """Take every player whose erasure is owed out of their old rounds and totals. Returns those erasures."""
    erasures = await database.read(owed)
    for player, asked_at in erasures:
        played = await database.read(_rounds_over_by, player, asked_at)
        await in_small_commits(database, partial(_leave_rounds, player=player), played, ROWS_PER_COMMIT)
        await _delete_all(
            database, _TOTALS, f"player_id = ? AND {_IS_PAST}", player, *_past_periods(asked_at)
        )
    return erasures


async def finish(connection: Connection, player: int, asked_at: int) -> None:
    """Delete the note of an erasure, which is the last row that holds the player's id."""
    await ratings.drop_idle_aliases(connection)
    await connection.execute("DELETE FROM erasures WHERE player_id = ? AND asked_at = ?", player, asked_at)


async def erase_server(database: Database, guild_id: int) -> None:
    """Erase a server in small commits. If that is cut short, it is still listed as having left."""
    sql = "SELECT round_id FROM tries WHERE guild_id = ? AND day <> ''"
    await in_small_commits(
        database, _unlink_tries, await database.read(_fetch, sql, guild_id), ROWS_PER_COMMIT
    )
    for owned in OWNED:
        if owned.server:
            await _delete_all(database, owned, owned.server, *[guild_id] * owned.server.count("?"))


def _past_periods(now: int) -> list[str]:
    """The values for `_IS_PAST`."""
    return list(itertools.chain(*past_periods(now)))


async def _rounds_over_by(connection: Connection, player: int, moment: int) -> list[Row]:
    """The finished rounds that a player had a part in, and that had ended by a moment.

    This reads every move, since an index by player would slow every guess. Keep it out of a transaction.
    """
    sql = """
        SELECT id FROM rounds WHERE state = 'announced'
        AND id IN (
            SELECT round_id FROM moves WHERE player_id = ? UNION SELECT id FROM rounds WHERE starter_id = ?
        )
        AND NOT EXISTS (SELECT 1 FROM moves WHERE round_id = id AND kind = 'end' AND at > ?) ORDER BY id
    """
    return await connection.fetch(sql, player, player, moment)


async def _leave_rounds(connection: Connection, rounds: Sequence[Row], player: int) -> None:
    """Take a player out of finished rounds, under a new alias in each. A round that is nobody's goes."""
    ids = [round_id for (round_id,) in rounds]
    aliases = " ".join(f"WHEN {round_id:d} THEN {random_alias():d}" for round_id in ids)
    sql = f"""
        UPDATE moves SET player_id = CASE round_id {aliases} END, source_id = 0
        WHERE player_id = ? AND round_id IN ({placeholders(ids)})
    """
    await connection.execute(sql, player, *ids)
    await _drop_starter(connection, player, ids)
    await _delete_playerless(connection, ids)


async def _delete_playerless(connection: Connection, round_ids: Sequence[int]) -> None:
    """Delete those of some rounds that are over and have no player left. A DM's id would identify one."""
    sql = f"""
        DELETE FROM rounds WHERE id IN ({placeholders(round_ids)}) AND starter_id + 0 <= 0
        AND {IS_OUT_OF_PLAY}
        AND NOT EXISTS (SELECT 1 FROM moves WHERE round_id = id AND player_id > 0)
    """
    await connection.execute(sql, *round_ids)


async def _drop_starter(connection: Connection, player: int, round_ids: Sequence[int]) -> None:
    # The `+ 0` keeps the planner off the index of starters, where it would read all of the player's rounds.
    sql = f"UPDATE rounds SET starter_id = ? WHERE starter_id + 0 = ? AND id IN ({placeholders(round_ids)})"
    await connection.execute(sql, ERASED, player, *round_ids)


async def _unlink_tries(connection: Connection, rounds: Sequence[Row]) -> None:
    sql = f"UPDATE tries SET guild_id = 0, origin_id = 0 WHERE round_id IN ({placeholders(rounds)})"
    await connection.execute(sql, *itertools.chain(*rounds))


async def _delete_all(database: Database, owned: Owned, condition: str, *values: object) -> None:
    """Delete the rows that meet a condition. The search may be slow, so it is done outside the write lock."""
    search = f"SELECT {owned.key} FROM {owned.table} WHERE {condition} LIMIT {ROWS_PER_SEARCH}"
    is_row = " AND ".join(f"{column} = ?" for column in owned.key.split(", "))

    async def delete(connection: Connection, keys: Sequence[Row]) -> None:
        sql = f"DELETE FROM {owned.table} WHERE {' OR '.join([f'({is_row})'] * len(keys))}"
        await connection.execute(sql, *itertools.chain(*keys))

    while keys := await database.read(_fetch, search, *values):
        await in_small_commits(database, delete, keys, ROWS_PER_COMMIT)


async def _fetch(connection: Connection, sql: str, *values: object) -> list[Row]:
    return await connection.fetch(sql, *values)

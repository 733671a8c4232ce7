"""Skill ratings, by server and game."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from db.connection import Connection, Row
from engine.ratings import Skill, after_contest

SEATS_PER_QUERY = 200  # a seat is a (server, game, player), which is the key of a rating
_COLUMNS = "guild_id, game, player_id, mu, sigma, rating"


@dataclass(frozen=True, slots=True)
class Finish:
    """The result of one rated round."""

    guild_id: int
    game: str
    places: Mapping[int, int]  # each player's finishing place, by their id


async def rate(connection: Connection, finishes: Sequence[Finish]) -> None:
    """Update the ratings of everyone in some rounds, which are applied in order.

    A negative id is an alias that stands in for an erased player. Its ratings go in a separate table.
    """
    seats = sorted(
        {(finish.guild_id, finish.game, player) for finish in finishes for player in finish.places}
    )
    known = await _skills(connection, "ratings", [seat for seat in seats if seat[2] > 0])
    known |= await _skills(connection, "alias_ratings", [seat for seat in seats if seat[2] < 0])
    moved = set()
    for finish in finishes:
        keys = [(finish.guild_id, finish.game, player) for player in finish.places]
        rated = after_contest([known.get(key, Skill()) for key in keys], list(finish.places.values()))
        known.update(zip(keys, rated, strict=True))
        moved.update(keys)
    rows = [(*key, *known[key], known[key].rating) for key in sorted(moved)]
    update = "DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating"
    on_conflict = f"(guild_id, game, player_id) {update}"
    await connection.insert(f"ratings ({_COLUMNS})", [row for row in rows if row[2] > 0], on_conflict)
    await connection.insert(f"alias_ratings ({_COLUMNS})", [row for row in rows if row[2] < 0], on_conflict)


async def copy_to_alias(connection: Connection, player: int, alias: int) -> None:
    """Copy the ratings of a player who is being erased to the alias that replaces them in unfinished rounds.

    Their opponents are then rated as they would have been. No leaderboard reads the aliases' table.
    """
    sql = f"""
        INSERT INTO alias_ratings ({_COLUMNS})
        SELECT guild_id, game, CAST(? AS BIGINT), mu, sigma, rating FROM ratings WHERE player_id = ?
    """
    await connection.execute(sql, alias, player)


async def drop_idle_aliases(connection: Connection) -> None:
    """Delete the ratings of aliases that are in no round that is still in play."""
    sql = """
        DELETE FROM alias_ratings WHERE player_id NOT IN (
            SELECT player_id FROM moves WHERE player_id < 0
            AND round_id IN (SELECT id FROM rounds WHERE state <> 'announced' AND is_set_aside = 0)
        )
    """
    await connection.execute(sql)


async def _skills(connection: Connection, table: str, seats: Sequence[Row]) -> dict[Row, Skill]:
    """The stored skills of these seats. Without the whole key, SQLite would read all of a server."""
    known = {}
    for start in range(0, len(seats), SEATS_PER_QUERY):
        some = seats[start : start + SEATS_PER_QUERY]
        wanted = " OR ".join(["(guild_id = ? AND game = ? AND player_id = ?)"] * len(some))
        sql = f"SELECT guild_id, game, player_id, mu, sigma FROM {table} WHERE {wanted}"
        for row in await connection.fetch(sql, *itertools.chain(*some)):
            known[row[:3]] = Skill(*row[3:])
    return known

"""Skill ratings, by server and game."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from db.connection import Connection
from engine.ratings import Skill, after_contest

SEATS_PER_QUERY = 200


@dataclass(frozen=True, slots=True)
class Contest:
    guild_id: int
    game: str
    places: Mapping[int, int]  # by player


async def rate(connection: Connection, contests: Sequence[Contest]) -> None:
    seats = sorted({(contest.guild_id, player) for contest in contests for player in contest.places})
    known = {}
    for start in range(0, len(seats), SEATS_PER_QUERY):
        some = seats[start : start + SEATS_PER_QUERY]
        wanted = " OR ".join(["(guild_id = ? AND player_id = ?)"] * len(some))
        sql = f"SELECT guild_id, game, player_id, mu, sigma FROM ratings WHERE {wanted}"
        for row in await connection.fetch(sql, *itertools.chain(*some)):
            known[row[:3]] = Skill(*row[3:])
    moved = set()
    for contest in contests:
        keys = [(contest.guild_id, contest.game, player) for player in contest.places]
        rated = after_contest([known.get(key, Skill()) for key in keys], list(contest.places.values()))
        known.update(zip(keys, rated, strict=True))
        moved.update(keys)
    rows = [(*key, *known[key], known[key].rating) for key in sorted(moved)]
    update = "DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating"
    into = "ratings (guild_id, game, player_id, mu, sigma, rating)"
    await connection.insert(into, rows, f"(guild_id, game, player_id) {update}")

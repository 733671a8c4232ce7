"""What is remembered between rounds: names, saved defaults, and recent racks and secrets."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from db.connection import Connection, placeholders
from engine.options import Value


class Name(NamedTuple):
    player_id: int
    guild_id: int
    name: str


class Recent(NamedTuple):
    """The recent puzzles or secrets of a channel or a player (the owner), kept to avoid repeats."""

    owner_id: int
    game: str
    guild_id: int
    words: Sequence[str]  # newest first


async def save_names(connection: Connection, names: Sequence[Name]) -> None:
    update = "(player_id, guild_id) DO UPDATE SET name = excluded.name WHERE names.name <> excluded.name"
    await connection.insert("names (player_id, guild_id, name)", names, update)


async def add_name(connection: Connection, name: Name) -> None:
    """Store a name, unless the player has one in that server already."""
    await connection.insert("names (player_id, guild_id, name)", [name])


async def rename(connection: Connection, name: Name) -> None:
    """Update a stored name. This never inserts one, so it can't bring back a player who was just erased."""
    sql = "UPDATE names SET name = ? WHERE player_id = ? AND guild_id = ?"
    await connection.execute(sql, name.name, name.player_id, name.guild_id)


async def names_of(connection: Connection, guild_id: int, players: Collection[int]) -> dict[int, str]:
    if not players:
        return {}
    sql = f"SELECT player_id, name FROM names WHERE guild_id = ? AND player_id IN ({placeholders(players)})"
    return dict(await connection.fetch(sql, guild_id, *players))


async def save_recent(connection: Connection, recent: Sequence[Recent]) -> None:
    rows = [(*key, " ".join(words)) for *key, words in recent]
    update = "(owner_id, game) DO UPDATE SET words = excluded.words"
    await connection.insert("recent (owner_id, game, guild_id, words)", rows, update)


async def recent_words(connection: Connection, owner_id: int, game: str) -> list[str]:
    words = await connection.fetch_value(
        "SELECT words FROM recent WHERE owner_id = ? AND game = ?", owner_id, game
    )
    return str(words or "").split()


async def defaults_of(connection: Connection, game: str, *owners: int) -> list[dict[str, Value]]:
    """The saved options of each owner (a server or a player), in the order given. Empty if it has none."""
    sql = f"SELECT owner_id, options FROM defaults WHERE game = ? AND owner_id IN ({placeholders(owners)})"
    saved = {owner: json.loads(options) for owner, options in await connection.fetch(sql, game, *owners)}
    return [saved.get(owner, {}) for owner in owners]


async def save_defaults(
    connection: Connection, game: str, owner_id: int, options: Mapping[str, Value]
) -> None:
    """Save default options for a server or a player. Options that aren't given keep their saved values."""
    [saved] = await defaults_of(connection, game, owner_id)
    await replace_defaults(connection, game, owner_id, {**saved, **options})


async def replace_defaults(
    connection: Connection, game: str, owner_id: int, options: Mapping[str, Value]
) -> None:
    row = (owner_id, game, json.dumps(options))
    update = "(owner_id, game) DO UPDATE SET options = excluded.options"
    await connection.insert("defaults (owner_id, game, options)", [row], update)

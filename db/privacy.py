"""Lists which player and server each table's rows belong to, and exports a player's rows.

`erasure.py` works from the same list, so what is exported and what is erased can't differ.
"""

from dataclasses import dataclass
from typing import Any

from db.connection import Connection
from db.rounds import IS_OUT_OF_PLAY


@dataclass(frozen=True, slots=True)
class Owned:
    """A table whose rows belong to a player, a server or both."""

    table: str
    key: str  # the columns of its primary key
    player: str = ""  # the column that names a player
    exported: str = ""  # the columns that such a player is shown
    server: str = ""  # SQL that is true of one server's rows. Each ? is its id
    is_shared: bool = False  # others need the rows, so erasing a player only takes their id out
    # For a table that is exported in parts: this part's name in the export, and SQL that is true of its rows.
    part: str = ""
    only: str = "TRUE"


_OF_SERVER = "guild_id = ?"
# Results are indexed by player, so listing a server's players first avoids reading the whole table.
_OF_MEMBERS = "guild_id = ? AND player_id IN (SELECT player_id FROM totals WHERE guild_id = ?)"

# A server is erased in this order. Its own row is last, because that marks the erasure as unfinished.
OWNED = (
    Owned(
        "rounds",
        "id",
        "starter_id",
        "id, game, starts_at, guild_id, channel_id, daily, language, contest_id",
        f"? IN (guild_id, home_id) AND {IS_OUT_OF_PLAY}",
        is_shared=True,
    ),
    Owned(
        "moves",
        "round_id, number",
        "player_id",
        "round_id, number, kind, text, at, source_id",
        is_shared=True,
    ),
    Owned(
        "results",
        "player_id, round_id",
        "player_id",
        "round_id, guild_id, game, day, points, place, won, words, amount, out_of",
        _OF_MEMBERS,
    ),
    Owned(
        "totals",
        "guild_id, period, game, player_id",
        "player_id",
        "guild_id, period, game, points, games, wins, words, best, longest",
        _OF_SERVER,
    ),
    Owned(
        "ratings", "guild_id, game, player_id", "player_id", "guild_id, game, rating, mu, sigma", _OF_SERVER
    ),
    Owned("alias_ratings", "guild_id, game, player_id", server=_OF_SERVER),
    Owned("runs", "guild_id, game, player_id, day", "player_id", "guild_id, game, day, score", _OF_SERVER),
    Owned("names", "player_id, guild_id", "player_id", "guild_id, name", _OF_SERVER),
    # A streak is the player's, whichever server they played in, so a server's erasure only unlinks these.
    Owned(
        "tries",
        "player_id, contest_id, language",
        "player_id",
        "day, game, guild_id, origin_id, round_id, points, shared, language, is_best",
        part="daily_tries",
        only="day <> ''",
    ),
    Owned(
        "tries",
        "player_id, contest_id, language",
        "player_id",
        "contest_id, game, guild_id, origin_id, round_id, points, language",
        "guild_id = ? AND day = ''",
        only="day = ''",
    ),
    Owned(
        "contests",
        "id, language",
        "starter_id",
        "id, kind, game, language, guild_id, closes_at",
        "home_id = ?",
        is_shared=True,
    ),
    Owned("contest_cards", "home_id, subject", server="home_id = ?"),
    Owned("server_days", "guild_id, day", server=_OF_SERVER),
    Owned("defaults", "owner_id, game", "owner_id", "game, options", "owner_id = ?"),
    Owned("recent", "owner_id, game", "owner_id", "game, words", _OF_SERVER),
    Owned("exclusions", "guild_id, player_id", "player_id", "guild_id, player_id", _OF_SERVER),
    Owned(
        "champions", "guild_id, player_id, role_id", "player_id", "guild_id, role_id, given_for", _OF_SERVER
    ),
    Owned("schedules", "guild_id, kind", server=_OF_SERVER),
    Owned("announcements", "guild_id, channel_id, due_at", server=_OF_SERVER),
    Owned("setting_changes", "guild_id, setting", server=_OF_SERVER),
    Owned("word_lists", "guild_id, name", server=_OF_SERVER),
    Owned("word_imports", "id", server=_OF_SERVER),
    Owned("servers", "guild_id", server=_OF_SERVER),
)


async def export(connection: Connection, player: int) -> dict[str, list[dict[str, Any]]]:
    """A player's rows by table. Puzzles and others' moves are left out: they could give a game away."""
    data = {}
    for owned in OWNED:
        if owned.player:
            sql = f"""
                SELECT {owned.exported} FROM {owned.table}
                WHERE {owned.player} = ? AND {owned.only} ORDER BY {owned.key}
            """
            columns, rows = owned.exported.split(", "), await connection.fetch(sql, player)
            data[owned.part or owned.table] = [dict(zip(columns, row, strict=True)) for row in rows]
    sql = "SELECT id FROM rounds WHERE state = 'open'"
    in_play = {round_id for (round_id,) in await connection.fetch(sql)}
    for move in data["moves"]:
        if move["kind"] == "hint" and move["round_id"] in in_play:
            move["text"] = ""  # it is the word that the player has yet to find
    return data

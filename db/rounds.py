"""Stores rounds, each as its puzzle and its moves.

A row's state is `open` while the round is played, `settled` once its scores are on the leaderboards, and
`announced` once its final board has been shown or given up.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields

from db import ratings
from db.aliases import random_alias
from db.connection import Connection, Row, placeholders
from db.shards import Shards
from engine.calendar import past_periods
from engine.game import ERASED, NOBODY, Move

# A round's id is a time in milliseconds, then a count, then the shard of the process that made it.
ID_SHARD_BITS, ID_TIME_SHIFT = 12, 20

IS_OUT_OF_PLAY = "(state = 'announced' OR is_set_aside = 1)"


@dataclass(frozen=True, slots=True)
class RoundRecord:
    id: int
    game: str
    puzzle: str
    starts_at: int
    guild_id: int
    channel_id: int
    home_id: int  # the server that it counts for
    starter_id: int
    daily: str = ""  # the day, if its puzzle is a daily's
    is_private: bool = False  # its board is shown only to its starter
    reacts: bool = False  # good words get a tick
    message_id: int = 0  # its board
    listens_from: int = 0  # messages from before this time are never played from the channel's history
    is_guest: bool = False  # the bot isn't a member where it is played
    is_set_aside: bool = False
    language: str = "en"
    contest_id: str = ""  # if it is its starter's one try at a contest


@dataclass(frozen=True, slots=True)
class StoredRound:
    record: RoundRecord
    moves: list[Move]
    names: dict[int, str]


_FIELDS = tuple(field.name for field in fields(RoundRecord))
_FLAGS = tuple(field.name for field in fields(RoundRecord) if field.type is bool)
_CHANGING = ("message_id", "listens_from", "is_private", "reacts")
_COLUMNS = ", ".join(_FIELDS)


def next_id(last: int, now: int, shards: Shards) -> int:
    """A new round's id. It holds one of this process's shards, so no other process can make the same."""
    return max(now << ID_TIME_SHIFT, ((last >> ID_SHARD_BITS) + 1) << ID_SHARD_BITS) | shards.ids[0]


async def last_id(connection: Connection) -> int:
    return int(await connection.fetch_value("SELECT COALESCE(MAX(id), 0) FROM rounds"))


async def save(connection: Connection, records: Sequence[RoundRecord]) -> None:
    def row(record: RoundRecord) -> Row:
        values = (getattr(record, name) for name in _FIELDS)
        return tuple(int(value) if isinstance(value, bool) else value for value in values)

    changes = "(id) DO UPDATE SET " + ", ".join(f"{name} = excluded.{name}" for name in _CHANGING)
    await connection.insert(f"rounds ({_COLUMNS})", [row(record) for record in records], changes)


async def add_moves(connection: Connection, moves: Sequence[tuple[int, int, Move]]) -> None:
    """Takes (round, number, move). A move that is already stored is left as it is."""
    rows = [(*key, move.kind, move.text, move.player, move.at, move.source) for *key, move in moves]
    await connection.insert("moves (round_id, number, kind, text, player_id, at, source_id)", rows)


async def mark(connection: Connection, state: str, round_ids: Collection[int]) -> None:
    if round_ids:
        await connection.execute(
            f"UPDATE rounds SET state = ? WHERE id IN ({placeholders(round_ids)})", state, *round_ids
        )


async def announce(connection: Connection, round_ids: Collection[int]) -> None:
    await mark(connection, "announced", round_ids)
    if not round_ids:
        return
    # An erased player's message ids, ratings and recognisable alias were kept only for a round in play.
    sql = f"""
        SELECT DISTINCT round_id, player_id FROM moves
        WHERE round_id IN ({placeholders(round_ids)}) AND player_id < 0
    """
    for round_id, alias in await connection.fetch(sql, *round_ids):
        sql = "UPDATE moves SET player_id = ?, source_id = 0 WHERE round_id = ? AND player_id = ?"
        await connection.execute(sql, alias if alias == ERASED else random_alias(), round_id, alias)
    await ratings.drop_idle_aliases(connection)
    # A DM's channel id would identify an erased player, so a round that was theirs alone is deleted.
    sql = f"""
        DELETE FROM rounds WHERE id IN ({placeholders(round_ids)}) AND starter_id = ?
        AND NOT EXISTS (SELECT 1 FROM moves WHERE round_id = id AND player_id > 0)
    """
    await connection.execute(sql, *round_ids, ERASED)


async def set_aside(connection: Connection, round_id: int) -> None:
    """Keep a round but never resume it. If it is a try at a contest, its player gets the try back."""
    await connection.execute("UPDATE rounds SET is_set_aside = 1 WHERE id = ?", round_id)
    await connection.execute("DELETE FROM tries WHERE round_id = ? AND points IS NULL", round_id)


async def unfinished(connection: Connection, shards: Shards) -> list[StoredRound]:
    """The rounds that are open, or whose final board has yet to be shown."""
    return await _load(connection, f"state <> 'announced' AND is_set_aside = 0 AND {shards.condition}")


async def find(connection: Connection, round_id: int) -> StoredRound | None:
    return next(iter(await _load(connection, "id = ?", round_id)), None)


async def id_before(connection: Connection, record: RoundRecord) -> int | None:
    """The last round of the same game that this one's starter began in its channel, contests aside."""
    sql = """
        SELECT MAX(id) FROM rounds WHERE starter_id = ? AND id < ?
        AND channel_id = ? AND game = ? AND daily = '' AND contest_id = '' AND is_set_aside = 0
    """
    values = (record.starter_id, record.id, record.channel_id, record.game)
    found: int | None = await connection.fetch_value(sql, *values)
    return found


async def has_practised(connection: Connection, record: RoundRecord) -> bool:
    """Whether a daily's player has had the same puzzle as practice, which another time zone allows."""
    sql = """
        SELECT 1 FROM rounds
        WHERE starter_id = ? AND daily = ? AND game = ? AND language = ? AND contest_id = ''
    """
    return bool(
        await connection.fetch_one(sql, record.starter_id, record.daily, record.game, record.language)
    )


async def hosted_between(connection: Connection, channel_id: int, start: int, end: int) -> list[StoredRound]:
    """A channel's rounds that no player started, and that were dealt between two moments."""
    ids = start << ID_TIME_SHIFT, end << ID_TIME_SHIFT
    condition = "id >= ? AND id < ? AND channel_id = ? AND starter_id = ?"
    return await _load(connection, condition, *ids, channel_id, NOBODY)


async def latest_language(connection: Connection, channel_id: int, since: int) -> str | None:
    """The language of a channel's latest round, if one has been dealt there since a moment."""
    sql = "SELECT language FROM rounds WHERE id >= ? AND channel_id = ? ORDER BY id DESC LIMIT 1"
    row = await connection.fetch_one(sql, since << ID_TIME_SHIFT, channel_id)
    return str(row[0]) if row else None


async def latest_in_channel(
    connection: Connection, channel_id: int, moment: int, count: int
) -> list[StoredRound]:
    """The last few rounds that had begun in a channel by a moment, oldest first."""
    condition = "channel_id = ? AND starts_at <= ? AND is_set_aside = 0 ORDER BY id DESC LIMIT ?"
    return await _load(connection, condition, channel_id, moment, count)


async def prune(connection: Connection, shards: Shards, before: int, most: int) -> int:
    """Delete some finished or set-aside rounds that began before a time, and return how many.

    Their results stay. Their moves go, and their servers' totals for periods that were over by then.
    A try at a contest that closes is kept for as long as that contest, whose marks may be read from it.
    """
    sql = f"""
        SELECT id, home_id FROM rounds WHERE id < ? AND {IS_OUT_OF_PLAY} AND {shards.condition}
        AND contest_id NOT IN (SELECT id FROM contests WHERE closes_at > 0) LIMIT ?
    """
    old: dict[int, int] = dict(await connection.fetch(sql, before << ID_TIME_SHIFT, most))
    if not old:
        return 0
    await connection.execute(f"DELETE FROM rounds WHERE id IN ({placeholders(old)})", *old)
    # Last month is shown for up to 31 days after its end, so this relies on the margin in `past_periods`.
    homes = set(old.values())
    sql = f"DELETE FROM totals WHERE guild_id IN ({placeholders(homes)}) AND period >= ? AND period < ?"
    for keys in past_periods(before):
        await connection.execute(sql, *homes, *keys)
    return len(old)


async def _load(connection: Connection, condition: str, *values: object) -> list[StoredRound]:
    chosen = f"(SELECT * FROM rounds WHERE {condition}) AS chosen"
    rows = await connection.fetch(f"SELECT {_COLUMNS} FROM {chosen} ORDER BY id", *values)
    moves: defaultdict[int, list[Move]] = defaultdict(list)
    names: defaultdict[int, dict[int, str]] = defaultdict(dict)
    sql = f"""
        SELECT id, name, kind, text, moves.player_id, at, source_id
        FROM {chosen} JOIN moves ON round_id = id
        LEFT JOIN names ON names.player_id = moves.player_id AND names.guild_id = chosen.guild_id
        ORDER BY id, number
    """
    for round_id, name, *move in await connection.fetch(sql, *values):
        moves[round_id].append(Move(*move))
        if name:
            names[round_id][moves[round_id][-1].player] = name
    return [StoredRound(_record(row), moves[row[0]], names[row[0]]) for row in rows]


def _record(row: Row) -> RoundRecord:
    values = dict(zip(_FIELDS, row, strict=True))
    values.update({name: bool(values[name]) for name in _FLAGS})
    return RoundRecord(**values)

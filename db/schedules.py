"""Each server's daily and weekly schedules, and the progress of the latest occurrence of each.

Managers own a schedule's settings, and its job owns its progress. Each is written apart, so a job that is
running can't undo a manager's change.
"""

from dataclasses import dataclass, fields
from datetime import date
from enum import StrEnum, auto
from typing import Literal

from db import servers
from db.connection import Connection
from db.servers import Server
from db.shards import Shards

DAILY_POST_KIND, NIGHT_KIND, CHAMPIONS_KIND = "daily", "night", "champions"  # these are stored

# How far an occurrence has got. "tried" means that its post was attempted, and Discord may or may not have
# received it. Only an earlier release stored "posted", for a post that had something still to follow it.
Step = Literal["tried", "posted", "done"]


class Failure(StrEnum):
    """Why a schedule didn't do its job. These values are stored."""

    REFUSED = auto()
    UNREACHABLE = auto()
    CHANNEL_BUSY = auto()
    CHANNEL_DELETED = auto()
    NO_PUZZLE = auto()


@dataclass(frozen=True, slots=True)
class Schedule:
    guild_id: int
    kind: str
    channel_id: int = 0  # 0 while it is off
    hour: int = 0
    weekday: int | None = None  # 0 is Monday; None means every day
    role_id: int = 0
    # A game night's match. An empty value, or 0, stands for the usual one.
    game: str = ""
    mode: str = ""
    rounds: int = 0
    ranked_by: str = ""  # what the champions are ranked by. Empty stands for all points
    set_at: int = 0  # an occurrence that was due by this moment is over, or is skipped
    # The rest is its progress.
    day: str = ""  # the date of the latest occurrence that was begun, which `step` describes
    step: Step = "done"
    tried_at: int = 0
    tried_in: int = 0  # the channel of a post that may have arrived. It outlasts a change of settings
    failure: str = ""  # a `Failure`, until something has worked again
    failed_day: str = ""

    def step_on(self, day: date) -> Step | None:
        """How far a day's occurrence has got, or None if it hasn't begun."""
        if str(day) < self.day:
            return "done"
        return self.step if str(day) == self.day else None


_COLUMNS = ", ".join(field.name for field in fields(Schedule))
_SETTINGS = ("channel_id", "hour", "weekday", "role_id", "game", "mode", "rounds", "ranked_by")
_KEY = "guild_id = ? AND kind = ?"


async def load(connection: Connection, guild_id: int, kind: str) -> Schedule:
    row = await connection.fetch_one(f"SELECT {_COLUMNS} FROM schedules WHERE {_KEY}", guild_id, kind)
    return Schedule(*row) if row else Schedule(guild_id, kind)


async def load_enabled(connection: Connection, shards: Shards, kind: str) -> list[tuple[Server, Schedule]]:
    """The schedules of one kind that are on, in the servers of these shards that still have the bot."""
    sql = f"SELECT {_COLUMNS} FROM schedules WHERE kind = ? AND channel_id <> 0 AND {shards.condition}"
    if not (rows := await connection.fetch(sql, kind)):
        return []
    present = {server.guild_id: server for server in await servers.with_schedule(connection, shards, kind)}
    return [(present[row[0]], Schedule(*row)) for row in rows if row[0] in present]


async def with_unconfirmed_post(connection: Connection, shards: Shards, kind: str) -> list[int]:
    """The servers whose last post of some kind may or may not have arrived."""
    sql = f"SELECT guild_id FROM schedules WHERE kind = ? AND tried_in <> 0 AND {shards.condition}"
    return [guild_id for (guild_id,) in await connection.fetch(sql, kind)]


async def save(connection: Connection, wanted: Schedule, now: int) -> None:
    """Store a schedule's settings. If it is turned on or its time changes, any past hour is skipped.

    A change of channel skips nothing, so a post that was failing goes to the new one.
    """
    key = wanted.guild_id, wanted.kind
    await connection.insert("servers (guild_id)", [(wanted.guild_id,)])  # unless it has a row already
    stored = await load(connection, *key)
    changes = ", ".join(f"{name} = excluded.{name}" for name in _SETTINGS)
    await connection.insert(
        f"schedules (guild_id, kind, {', '.join(_SETTINGS)})",
        [(*key, *(getattr(wanted, name) for name in _SETTINGS))],
        f"(guild_id, kind) DO UPDATE SET {changes}",
    )
    if not stored.channel_id or (wanted.hour, wanted.weekday) != (stored.hour, stored.weekday):
        await skip_until(connection, *key, now)
        # A post that is on its way can't be called back, so its day mustn't be promised another.
        if stored.channel_id and stored.step == "tried" and stored.failed_day != stored.day:
            await connection.execute(f"UPDATE schedules SET step = 'done' WHERE {_KEY}", *key)
    if not (stored.channel_id and wanted.channel_id):  # one that is turned on or off starts with no failure
        await note_failure(connection, wanted, None)


async def skip_until(connection: Connection, guild_id: int, kind: str, moment: int) -> None:
    """Have no occurrence happen that was due by a moment."""
    sql = f"""
        UPDATE schedules SET set_at = ?, step = CASE step WHEN 'posted' THEN 'done' ELSE step END
        WHERE {_KEY} AND set_at < ?
    """
    await connection.execute(sql, moment, guild_id, kind, moment)


async def note_tried(connection: Connection, schedule: Schedule, day: date, now: int) -> None:
    """Store that a day's post is on its way. Whether it fails is not yet known, even if the last try did."""
    sql = f"""
        UPDATE schedules
        SET day = ?, step = 'tried', tried_at = ?, tried_in = ?, failure = '', failed_day = '' WHERE {_KEY}
    """
    await connection.execute(sql, str(day), now, schedule.channel_id, schedule.guild_id, schedule.kind)


async def note_done(connection: Connection, schedule: Schedule, day: date) -> None:
    sql = f"""
        UPDATE schedules SET day = ?, step = 'done', tried_in = 0, failure = '', failed_day = '' WHERE {_KEY}
    """
    await connection.execute(sql, str(day), schedule.guild_id, schedule.kind)


async def note_not_found(connection: Connection, schedule: Schedule) -> None:
    """Store that an unconfirmed post needn't be looked for again."""
    sql = f"UPDATE schedules SET tried_in = 0 WHERE {_KEY}"
    await connection.execute(sql, schedule.guild_id, schedule.kind)


async def note_failure(
    connection: Connection, schedule: Schedule, failure: Failure | None, day: date | None = None
) -> None:
    """Store why the occurrence of a day failed. With None, forget any failure."""
    sql = f"UPDATE schedules SET failure = ?, failed_day = ? WHERE {_KEY}"
    await connection.execute(sql, str(failure or ""), str(day or ""), schedule.guild_id, schedule.kind)

"""Each server's daily and weekly schedules, and the progress of the latest occurrence of each."""

from dataclasses import astuple, dataclass, fields, replace
from datetime import date
from typing import Literal

from db import servers
from db.connection import Connection
from db.servers import Server
from db.shards import Shards

# How far an occurrence has got. "tried" means that its post was attempted, and Discord may or may not have
# received it.
Step = Literal["tried", "posted", "done"]


@dataclass(frozen=True, slots=True)
class Schedule:
    guild_id: int
    kind: str
    channel_id: int = 0  # 0 while it is off
    hour: int = 0
    weekday: int | None = None  # 0 is Monday; None means every day
    role_id: int = 0
    # when the channel or time last changed; an occurrence that was due before then is skipped
    set_at: int = 0
    day: str = ""  # the date of the latest occurrence that was begun, which `step` describes
    step: Step = "done"

    @property
    def slot(self) -> tuple[int, int, int | None]:
        """The channel and the time. Changing any of them reschedules the job."""
        return self.channel_id, self.hour, self.weekday

    def step_on(self, day: date) -> Step | None:
        """How far a day's occurrence has got, or None if it hasn't begun."""
        if str(day) < self.day:
            return "done"
        return self.step if str(day) == self.day else None


_COLUMNS = ", ".join(field.name for field in fields(Schedule))


async def load(connection: Connection, guild_id: int, kind: str) -> Schedule:
    sql = f"SELECT {_COLUMNS} FROM schedules WHERE guild_id = ? AND kind = ?"
    row = await connection.fetch_one(sql, guild_id, kind)
    return Schedule(*row) if row else Schedule(guild_id, kind)


async def save(connection: Connection, wanted: Schedule, now: int) -> None:
    """Store a schedule's settings, keeping its stored progress.

    If the channel or time changes, an occurrence that is done is not repeated. One that has only been posted,
    such as an announced game night, is forgotten, so that it begins again at the new time. One that was
    only tried stays so, since its post may exist.
    """
    await connection.insert("servers (guild_id)", [(wanted.guild_id,)])  # unless it has a row already
    stored = await load(connection, wanted.guild_id, wanted.kind)
    wanted = replace(wanted, set_at=stored.set_at, day=stored.day, step=stored.step)
    if wanted.slot != stored.slot:
        wanted = replace(wanted, set_at=now, day="" if stored.step == "posted" else stored.day)
    changes = ", ".join(f"{field.name} = excluded.{field.name}" for field in fields(Schedule)[2:])
    update = f"(guild_id, kind) DO UPDATE SET {changes}"
    await connection.insert(f"schedules ({_COLUMNS})", [astuple(wanted)], update)


async def save_step(connection: Connection, schedule: Schedule, day: date, step: Step) -> None:
    """Record how far the occurrence on `day` has got."""
    sql = "UPDATE schedules SET day = ?, step = ? WHERE guild_id = ? AND kind = ?"
    await connection.execute(sql, str(day), step, schedule.guild_id, schedule.kind)


async def load_enabled(connection: Connection, shards: Shards) -> list[tuple[Server, Schedule]]:
    """The schedules that are on, in the servers of these shards that still have the bot."""
    present = {server.guild_id: server for server in await servers.with_schedules(connection, shards)}
    sql = f"SELECT {_COLUMNS} FROM schedules WHERE channel_id <> 0 AND {shards.condition}"
    return [(present[row[0]], Schedule(*row)) for row in await connection.fetch(sql) if row[0] in present]

"""What each server has the bot do daily or weekly, and how far each has got."""

from dataclasses import astuple, dataclass, fields, replace
from datetime import date
from typing import Literal

from db import servers
from db.connection import Connection
from db.servers import Server
from db.shards import Shards

Step = Literal["tried", "posted", "done"]  # "tried" is a post that Discord may or may not have taken


@dataclass(frozen=True, slots=True)
class Schedule:
    guild_id: int
    kind: str
    channel_id: int = 0  # 0 while it is off
    hour: int = 0
    weekday: int | None = None  # from Monday; None is every day
    role_id: int = 0
    set_at: int = 0  # an hour that had passed by then is left out
    day: str = ""  # of the latest occurrence that was begun
    step: Step = "done"

    @property
    def slot(self) -> tuple[int, int, int | None]:
        """Where and when."""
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
    """Store a schedule's settings. What has happened stays done; what was only announced begins again."""
    await connection.insert("servers (guild_id)", [(wanted.guild_id,)])
    stored = await load(connection, wanted.guild_id, wanted.kind)
    wanted = replace(wanted, set_at=stored.set_at, day=stored.day, step=stored.step)
    if wanted.slot != stored.slot:
        wanted = replace(wanted, set_at=now, day="" if stored.step == "posted" else stored.day)
    changes = ", ".join(f"{field.name} = excluded.{field.name}" for field in fields(Schedule)[2:])
    update = f"(guild_id, kind) DO UPDATE SET {changes}"
    await connection.insert(f"schedules ({_COLUMNS})", [astuple(wanted)], update)


async def note_step(connection: Connection, schedule: Schedule, day: date, step: Step) -> None:
    sql = "UPDATE schedules SET day = ?, step = ? WHERE guild_id = ? AND kind = ?"
    await connection.execute(sql, str(day), step, schedule.guild_id, schedule.kind)


async def switched_on(connection: Connection, shards: Shards) -> list[tuple[Server, Schedule]]:
    """The schedules that are on, in the servers of these shards that still have the bot."""
    present = {server.guild_id: server for server in await servers.with_schedules(connection, shards)}
    sql = f"SELECT {_COLUMNS} FROM schedules WHERE channel_id <> 0 AND {shards.condition}"
    return [(present[row[0]], Schedule(*row)) for row in await connection.fetch(sql) if row[0] in present]

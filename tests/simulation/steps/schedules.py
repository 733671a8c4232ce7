"""A manager changing a server's schedules and time zone, by command and on the panel."""

import asyncio
import calendar
import math
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.simulation import users
from tests.simulation.servers import NIGHT_LATENESS, Schedule
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import look_at
from tests.simulation.steps.settings import changing
from tests.simulation.timeline import Condition

ZONES = ("Europe/London", "America/Los_Angeles", "Asia/Kolkata", "Pacific/Auckland", "America/Sao_Paulo")
# No simulated player asks for a match of four or five rounds, so these can be told from theirs.
MATCHES = (
    ("twist", "race", 5),
    ("twist", None, 5),  # the server's default mode, if that suits a night
    ("twist", "everyone", 4),
    ("wheel", "everyone", 4),
    ("unscramble", "race", 4),
)


@step(0.8)
async def change_zone(world):
    zone = world.rng.choice(ZONES)

    async def work(server):
        schedules = end_schedules(world, server.current_schedules)
        await users.manage(world, server, "settings timezone", zone=zone)
        server.zones.append((world.now, ZoneInfo(zone)))
        for schedule in schedules:
            _begin_schedule(
                world,
                server,
                replace(schedule, zone=server.zone, since=world.now, until=math.inf, promised=None),
            )

    changing(world, "schedules", work, Condition.CHANGING_ZONE)


@step(3, then=["wait_for_a_schedule"])
async def change_a_schedule(world):
    """Set a schedule for the next hour or two, or stop it."""
    rng, channel = world.rng, world.channel
    kind = rng.choice(["night", "night", "night", "daily", "champions", "champions"])
    soon = datetime.fromtimestamp(world.epoch + world.now + rng.uniform(1.2, 2.5) * 3600, world.server.zone)
    need("schedules" not in world.server.changing)
    wanted = Schedule(kind, channel, None, soon.hour, world.server.zone, world.now)
    options = {"channel": channel, "hour": soon.hour}
    if kind == "champions":
        wanted.weekday, wanted.hour, options = calendar.MONDAY, 9, {"channel": channel}
    if kind == "champions" or (kind == "night" and rng.random() < 0.5):
        wanted.role = options["role"] = world.server.guild.create_role(f"{kind}-role")
    if kind == "night":
        wanted.weekday, (wanted.game, mode, wanted.rounds) = soon.weekday(), rng.choice(MATCHES)
        options |= {
            "weekday": f"{soon:%A}".lower(),
            "game": wanted.game,
            "rounds": wanted.rounds,
        }
        options |= {"mode": mode} if mode else {}
    is_stopped, is_on_panel = rng.random() < 0.15, kind != "night" and rng.random() < 0.5
    if kind == "champions" and is_on_panel:  # whose form leaves the ranking as it was
        wanted.by = next(
            (each.by for each in world.server.schedules_during(kind, world.now, world.now)), "points"
        )
    elif kind == "champions":
        wanted.by = options["by"] = rng.choice(["points", "daily"])

    async def work(server):
        end_schedules(world, [schedule for schedule in server.current_schedules if schedule.kind == kind])
        if is_stopped:
            await users.manage(world, server, f"settings {kind}")
            return
        if is_on_panel:
            boxes = {name: [str(value) if name == "hour" else value] for name, value in options.items()}
            answer = await users.use_panel(world, server, kind, boxes)
        else:
            answer = await users.manage(world, server, f"settings {kind}", **options)
        _note_saved(world, server, wanted, answer)

    changing(world, "schedules", work, Condition.CHANGING_SCHEDULES)


@step(3, then=["ask_for_a_daily", "ask_for_a_daily", "delete_a_card"])
async def wait_for_a_daily_card(world):
    """Turn the daily post on in a player's own server, and stay until its first card is due."""
    server = world.person.home
    need(not server.schedules_during("daily", world.now, world.now) and "schedules" not in server.changing)
    need(
        world.timeline.is_healthy(world.now, world.now)
        and not world.timeline.holds(Condition.KICKED, server.id)
    )
    look_at(world, server, world.channel if world.server is server else world.rng.choice(server.channels))
    soon = datetime.fromtimestamp(world.epoch + world.now + 3700, server.zone).replace(minute=0, second=0)
    await set_schedule(
        world, server, Schedule("daily", world.channel, None, soon.hour, server.zone, world.now)
    )
    await asyncio.sleep(soon.timestamp() - world.epoch - world.now + world.rng.uniform(-3, 10))


async def set_schedule(world, server, wanted):
    """Turn on the daily post or the champions, which are off."""
    options = {"hour": wanted.hour} if wanted.kind == "daily" else {"by": wanted.by, "role": wanted.role}
    period = world.timeline.begin(Condition.CHANGING_SCHEDULES, server.id)
    answer = await users.manage(world, server, f"settings {wanted.kind}", channel=wanted.channel, **options)
    period.end = world.now
    _note_saved(world, server, wanted, answer)


@step(1.5, then=["faults", "wait_for_a_schedule"])
async def stop_a_schedule_by_mistake(world):
    """Use the bare command, and then Undo. If Undo doesn't work, the schedule is left off."""
    schedule = world.rng.choice(need(world.server.current_schedules))

    async def work(server):
        end_schedules(world, [schedule])
        answer = await users.manage(world, server, f"settings {schedule.kind}")
        await asyncio.sleep(world.rng.uniform(1, 20))
        if answer and answer.control("settings.undo") and world.is_reachable:
            pressed = await users.press(world, server.manager.member, answer, "settings.undo")
            if undone := await users.answer_to(world, pressed, "Undone"):
                again = replace(schedule, since=world.now, until=math.inf, promised=undone.times[0])
                _begin_schedule(world, server, again)
                return
        await users.manage(world, server, f"settings {schedule.kind}")

    changing(world, "schedules", work, Condition.CHANGING_SCHEDULES)


@step(3, then=["change_zone", "change_a_schedule", "stop_a_schedule_by_mistake", "delete_a_role"])
async def wait_until_a_night_is_announced(world):
    nights = [schedule for schedule in world.server.current_schedules if schedule.kind == "night"]
    soon = [
        at
        for night in nights
        for at in night.hours(world.epoch, world.now + 3 * 3600)
        if at > world.now + 600
    ]
    await asyncio.sleep(need(soon)[0] - world.now - world.rng.uniform(30, 590))


def end_schedules(world, schedules):
    for schedule in schedules:
        schedule.until = world.now
    return schedules


def _note_saved(world, server, wanted, answer):
    promised = answer.times[0] if answer and answer.times else None  # no time is named if it is due now
    _begin_schedule(world, server, replace(wanted, since=world.now, promised=promised))
    server.roles += [wanted.role] if wanted.role else []


def _begin_schedule(world, server, schedule):
    server.schedules.append(schedule)
    if schedule.kind == "night":
        # The bot may have had the change for a while before the manager had its answer, so look back too.
        recent = replace(schedule, since=world.now - NIGHT_LATENESS)
        for at in recent.hours(world.epoch, until=world.now + 15 * 86400):
            world.timeline.begin(Condition.NIGHT_DUE, schedule.channel.id, NIGHT_LATENESS + 60, start=at)

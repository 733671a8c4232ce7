"""A manager changing a server's settings, schedules and word lists."""

import asyncio
import calendar
import math
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.simulation import users
from tests.simulation.servers import NIGHT_LATENESS, Schedule
from tests.simulation.steps import need, step
from tests.simulation.steps.races import LANGUAGES
from tests.simulation.timeline import Condition

ZONES = ("Europe/London", "America/Los_Angeles", "Asia/Kolkata", "Pacific/Auckland", "America/Sao_Paulo")
LIST_WORDS = (
    "garden planet silver orange winter lantern monster picture triangle adventure chocolate education"
)


def changing(world, subject, work, condition=None):
    """Run `work(server)` in the background, unless the manager is still busy with the same subject."""
    server = world.server
    need(subject not in server.changing)
    server.changing.add(subject)
    period = world.timeline.begin(condition, server.id) if condition else None

    async def run():
        await work(server)
        server.changing.remove(subject)
        if period:
            await asyncio.sleep(1)
            while not world.timeline.is_healthy(world.now - 15, world.now) and period.start > world.now - 600:
                await asyncio.sleep(5)  # the bot may still be acting on it
            period.end = world.now

    world.in_background(run())


@step(2, then=["guess", "clear_the_board", "change_nonstop", "exclude"])
async def change_nonstop(world):
    channel, options = world.channel, {}
    if world.rng.random() < (0.25 if world.server.nonstop_channel else 0.9):
        options = {
            "game": world.rng.choice(["twist", "twist", "twist", "wheel", "unscramble"]),
            "channel": channel,
        }

    async def work(server):
        await users.manage(world, server, "settings nonstop", **options)
        server.nonstop_channel = options.get("channel")

    changing(world, "nonstop", work, Condition.CHANGING_NONSTOP)


@step(0.8)
async def change_language(world):
    language = world.rng.choice(LANGUAGES)
    changing(
        world,
        "language",
        lambda server: users.manage(world, server, "settings language", language=language),
        Condition.CHANGING_LANGUAGE,
    )


@step(0.8)
async def change_zone(world):
    zone = world.rng.choice(ZONES)

    async def work(server):
        schedules = end_schedules(world, server.current_schedules)
        await users.manage(world, server, "settings timezone", zone=zone)
        server.zone = ZoneInfo(zone)
        for schedule in schedules:
            _begin_schedule(
                world, server, replace(schedule, zone=server.zone, since=world.now, until=math.inf)
            )

    changing(world, "schedules", work, Condition.CHANGING_ZONE)


@step(3, then=["wait_for_a_schedule"])
async def change_a_schedule(world):
    """Set a schedule for the next hour or two, or stop it."""
    kind, channel = world.rng.choice(["night", "night", "night", "daily", "champions"]), world.channel
    soon = datetime.fromtimestamp(
        world.epoch + world.now + world.rng.uniform(1.2, 2.5) * 3600, world.server.zone
    )
    options, weekday, hour = {"channel": channel}, None, soon.hour
    if kind == "champions":
        weekday, hour = calendar.MONDAY, 9
    else:
        options["hour"] = hour
    if kind == "night":
        weekday = soon.weekday()
        options["weekday"] = f"{soon:%A}".lower()
    if kind != "daily" and world.rng.random() < 0.5:
        options["role"] = world.server.guild.create_role(f"{kind}-role")
    if world.rng.random() < 0.15:
        options = {}

    async def work(server):
        end_schedules(world, [schedule for schedule in server.current_schedules if schedule.kind == kind])
        await users.manage(world, server, f"settings {kind}", **options)
        if options:
            _begin_schedule(world, server, Schedule(kind, channel, weekday, hour, server.zone, world.now))
        if "role" in options:
            server.roles.append(options["role"])

    changing(world, "schedules", work)


@step(1)
async def change_a_default(world):
    name, options = world.rng.choice(
        [
            ("reactions", {"on": world.rng.random() < 0.5}),
            ("cheat", {"on": world.rng.random() < 0.5}),
            ("twist", {"seconds": world.rng.choice([20, 45, 60])}),
            ("twist", {"mode": world.rng.choice(["race", "everyone", "marathon"])}),
            ("unscramble", {"seconds": world.rng.choice([12, 30])}),
        ]
    )
    changing(world, "defaults", lambda server: users.manage(world, server, f"settings {name}", **options))


@step(0.3)
async def keep_games_to_the_lobby_for_a_while(world):
    async def work(server):
        await users.manage(world, server, "settings channels", add=server.manager.channel)
        await asyncio.sleep(20)
        await users.manage(world, server, "settings channels", everywhere=True)

    changing(world, "channels", work)


@step(0.8, then=["start_a_race"])
async def import_words(world):
    name = world.rng.choice(["topics", "topics", "week", "denied"])
    file = (
        "words.txt",
        "\n".join(world.rng.sample(LIST_WORDS.split(), 2 if name == "denied" else 9)).encode(),
    )

    async def work(server):
        await users.manage(world, server, "words import", success=name, file=file, list=name)
        if name != "denied":
            server.word_lists.append(name)

    changing(world, "words", work)


def end_schedules(world, schedules):
    for schedule in schedules:
        schedule.until = world.now
    return schedules


def _begin_schedule(world, server, schedule):
    server.schedules.append(schedule)
    if schedule.kind == "night":
        # A new time zone can bring an hour that has just passed within reach, so look back too.
        recent = replace(schedule, since=world.now - NIGHT_LATENESS)
        for at in recent.hours(world.epoch, until=world.now + 15 * 86400):
            world.timeline.begin(Condition.NIGHT_DUE, schedule.channel.id, NIGHT_LATENESS + 60, start=at)

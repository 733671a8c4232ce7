"""Letting time pass. Waits end just before something is due, which is when a fault does the most harm."""

import asyncio

from tests.simulation.servers import NOTICE
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import live_race, look_at
from tests.simulation.timeline import Condition


@step(4, then=["faults", "guess", "guess_late"])
async def wait_for_the_deadline(world):
    race = live_race(world)
    need(race and race.has_clock)
    board = race.live_boards[-1]
    await asyncio.sleep(max(0, board.at + board.seconds_left + world.rng.uniform(-5, 5) - world.now))


@step(4, then=["faults", "faults", "faults", "deny_a_permission", "start_a_race"])
async def wait_for_a_schedule(world):
    upcoming = [
        (at, server, schedule)
        for server in world.servers
        for schedule in server.current_schedules
        for at in schedule.hours(world.epoch, until=world.now + 86400)
        if at > world.now + 10
    ]
    need(upcoming and world.is_reachable)
    at, server, schedule = min(upcoming, key=lambda each: each[0])
    early = world.rng.choice([0, 0, 0, NOTICE[schedule.kind]]) + world.rng.uniform(1, 6)
    await asyncio.sleep(max(0, at - early - world.now))
    look_at(world, server, schedule.channel)
    world.tell(f"The {schedule.kind} of {server} is due in {at - world.now:.0f} s")


@step(25, then=["guess", "guess", "faults"])
async def wait_for_the_next_round(world):
    """Stay for a game night that is about to begin, or for the next round of a match or a marathon."""
    race = world.tally.latest_race(world.channel.id)
    nights = world.timeline.during([Condition.NIGHT_DUE], world.now, world.now + 10, world.channel.id)
    is_night = any(night.start > world.now for night in nights)
    is_pause = race and world.now - 10 < race.over_at <= world.now
    need(is_night or is_pause)
    await asyncio.sleep(10)


@step(8)
async def wait_for_the_faults_to_end(world):
    need(not world.timeline.is_healthy(world.now, world.now))
    while not world.timeline.is_healthy(world.now, world.now):
        await asyncio.sleep(1)


@step(3)
async def wait_a_little(world):
    await asyncio.sleep(world.rng.uniform(5, 30))


@step(0.7, then=["restart"])
async def wait_a_long_time(world):
    await asyncio.sleep(world.rng.choice([700, 700, 2 * 3600, 5 * 3600, 14 * 3600]))


@step(2)
async def look_elsewhere(world):
    server = world.rng.choice(world.servers)
    look_at(world, server, world.rng.choice(server.channels))
    world.person = world.rng.choice(world.people)

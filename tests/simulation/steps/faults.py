"""Faults of the bot's own machine. Each ends by itself, while further steps are drawn."""

import asyncio
import itertools

from tests.simulation.steps import need, step
from tests.simulation.timeline import Condition

DURING_AN_OUTAGE = ("guess", "wait_for_the_deadline", "discord_changes")


@step(4, then=DURING_AN_OUTAGE)
async def restart(world):
    need(world.is_reachable)
    is_killed, seconds = world.rng.random() < 0.6, world.rng.choice([1, 1, 5, 5, 20, 90, 900])
    # A start uses the database about seven times, and then once more for each round that needs it.
    failing_use = round(world.rng.triangular(3, 13, 8)) if world.rng.random() < 0.5 else None
    world.tell(f"The bot is {'killed' if is_killed else 'stopped'} for {seconds} s")
    period = world.timeline.begin(Condition.DOWN)
    await (world.process.kill() if is_killed else world.process.stop())
    uses = itertools.count(1)

    def fail_partway():
        if next(uses) == failing_use:
            world.tell("The database drops for 2 s as the bot starts")
            world.timeline.begin(Condition.DATABASE_AWAY, seconds=2)

    async def start():
        await asyncio.sleep(seconds)
        process = world.new_process()
        process.database.on_use = fail_partway
        await process.start()
        process.database.on_use = lambda: None
        world.tell("The bot is up")
        period.end = world.now

    world.in_background(start())


@step(3, then=DURING_AN_OUTAGE)
async def lose_the_gateway(world):
    need(world.is_reachable)
    process, seconds = world.process, world.rng.choice([3, 15, 40, 100, 150])
    world.tell(f"The gateway is lost for {seconds} s")
    period = world.timeline.begin(Condition.OFFLINE)
    process.context.run(process.gateway.disconnect)

    async def reconnect():
        await asyncio.sleep(seconds)
        if world.rng.random() < 0.5:
            world.tell("The gateway's session is resumed")
            process.gateway.resume()
        else:
            world.tell("The gateway is back, with a new session")
            process.gateway.identify()
        period.end = world.now

    world.in_background(reconnect())


@step(2.5, then=["guess", "restart", "settings"])
async def lose_the_database(world):
    condition = world.rng.choice([Condition.DATABASE_AWAY, Condition.DATABASE_LOCKED])
    _for_a_while(world, condition, [3, 15, 80, 80])


@step(2.5, then=["change_nonstop", "clear_the_board", "stop_the_race", "settings", "moderation"])
async def slow_down(world):
    condition = world.rng.choice([Condition.DATABASE_SLOW] * 3 + [Condition.THREADS_SLOW])
    _for_a_while(world, condition, [15, 40])


@step(2.5, then=["races"])
async def spoil_requests(world):
    condition = world.rng.choice([Condition.REQUESTS_FAIL, Condition.REQUESTS_SLOW])
    _for_a_while(world, condition, [5, 20, 40, 100])


def _for_a_while(world, condition, durations):
    # A gap keeps two short faults from adding up to one that is longer than the timeline shows.
    need(not world.timeline.during([condition], world.now - 30, world.now))
    seconds = world.rng.choice(durations)
    world.tell(f"For {seconds} s: {condition.name.lower().replace('_', ' ')}")
    world.timeline.begin(condition, seconds=seconds)
    world.in_background(asyncio.sleep(seconds))

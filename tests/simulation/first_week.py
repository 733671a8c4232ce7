"""A week of dailies before a seed's steps begin, so that streaks and Monday's posts have something to show.

The bot runs for only a few minutes of each day, since an idle day costs as much as several rounds.
"""

import asyncio
import calendar

from tests.simulation import users
from tests.simulation.scoring import DAY, HOUR
from tests.simulation.servers import Schedule
from tests.simulation.steps.schedules import set_schedule
from tests.simulation.steps.tries import take_up_invitation
from tests.simulation.timeline import Condition

FIRST_MONDAY = 4 * DAY  # the clock begins on a Thursday


async def live_a_week_of_dailies(world):
    """Two players of one server play Jotto from Monday to Sunday, and one of them may miss a day."""
    rng, server, players = world.rng, world.server, world.people[:2]
    for person in players:
        person.home = server
    day_off = rng.randrange(14)
    for day in range(7):
        down = world.timeline.begin(Condition.DOWN)
        await asyncio.sleep(
            FIRST_MONDAY + day * DAY + (rng.uniform(1, 20) if day == 6 else 12) * HOUR - world.now
        )
        await world.new_process().start()
        down.end = world.now
        await asyncio.sleep(40)
        for person in players[: 1 if day == day_off else 2]:
            await _play_jotto(world, person)
        if day == 6:
            await _turn_mondays_posts_on(world, server)
        await world.process.stop()
    world.timeline.begin(Condition.DOWN, seconds=5)


async def _play_jotto(world, person):
    asked = await users.command(world, person.home.members[person], "daily", game="jotto")
    await take_up_invitation(world, person, asked, chance=1)
    await asyncio.sleep(2)
    duel = world.tally.attempts[-1].round
    misses = [word for word in ("cart", "mild", "pony") if word != duel.secrets[0]]
    for word in [*misses[: world.rng.randrange(4)], duel.secrets[0]]:
        users.type_words(world, person, duel, [word])
        await asyncio.sleep(3)


async def _turn_mondays_posts_on(world, server):
    rng, channel = world.rng, world.channel
    kinds = rng.choice([["daily"], ["champions"], ["daily", "champions"]])
    if "daily" in kinds:
        await set_schedule(world, server, Schedule("daily", channel, None, rng.randrange(8), server.zone, 0))
    if "champions" in kinds:
        role, by = server.guild.create_role("champions-role"), rng.choice(["points", "daily", "daily"])
        weekly = Schedule("champions", channel, calendar.MONDAY, 9, server.zone, 0, role=role, by=by)
        await set_schedule(world, server, weekly)

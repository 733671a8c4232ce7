"""Excluding players, resetting scores, and players erasing their data."""

import math

from tests.simulation import users
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import someone
from tests.simulation.steps.settings import changing
from tests.simulation.timeline import Condition


@step(2, then=["guess", "guess", "press_an_old_start"])
async def exclude(world):
    person = someone(world)
    need(not world.timeline.holds(Condition.MAYBE_EXCLUDED, (world.server.id, person.id)))
    world.person, seat = person, (world.server.id, person.id)

    async def work(server):
        world.timeline.begin(Condition.MAYBE_EXCLUDED, seat)
        member = server.members[person].member
        await users.manage(world, server, "scores exclude", success="is off this server", player=member)
        world.timeline.begin(Condition.EXCLUDED, seat)

    changing(world, person, work)


@step(5, then=["restart", "lose_the_gateway"])
async def include(world):
    excluded = [p for p in world.people if world.timeline.holds(Condition.EXCLUDED, (world.server.id, p.id))]
    person = world.rng.choice(need(excluded))
    need(not world.timeline.holds(Condition.ERASING, person.id))

    async def work(server):
        world.timeline.end(Condition.EXCLUDED, (server.id, person.id))
        member = server.members[person].member
        await users.manage(
            world, server, "scores include", success="can play again|isn't excluded", player=member
        )
        world.timeline.end(Condition.MAYBE_EXCLUDED, (server.id, person.id))

    changing(world, person, work)


@step(0.7, then=["go_on_to_the_next_daily", "wait_a_little"])
async def reset_scores(world):
    people = world.rng.choice([world.people, [world.person], [world.person]])

    async def work(server):
        options = {"player": server.members[people[0]].member} if len(people) == 1 else {}
        periods = [world.timeline.begin(Condition.RESETTING, (server.id, person.id)) for person in people]
        success = "scores are removed|no scores to remove"
        await users.insist(
            world,
            server,
            lambda: users.confirm(world, server.manager, "scores reset", "scores.reset", success, **options),
        )
        for period in periods:
            period.end = world.now

    changing(world, "reset", work)


@step(1.5, then=["restart", "lose_the_gateway"])
async def erase(world):
    person, server = world.person, world.server
    is_busy = world.timeline.holds(Condition.ERASING, person.id) or any(
        person in s.changing for s in world.servers
    )
    need(not is_busy and person.erased_at == math.inf)
    seats = [(each.id, person.id) for each in world.servers]
    period = world.timeline.begin(Condition.ERASING, person.id)
    for seat in seats:
        world.timeline.end(Condition.EXCLUDED, seat)

    async def work():
        player = server.members[person]
        await users.insist(
            world,
            server,
            lambda: users.confirm(world, player, "privacy delete", "privacy.delete", "is erased"),
        )
        period.end = person.erased_at = world.now
        for seat in seats:
            world.timeline.end(Condition.MAYBE_EXCLUDED, seat)

    world.in_background(work())

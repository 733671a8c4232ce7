"""The champion's role is with last week's best, and never with anyone who mustn't have it."""

from collections import Counter

from tests.simulation.rules import at_a_second_look, at_rest
from tests.simulation.rules.scores import last_weeks_results
from tests.simulation.scoring import DAY
from tests.simulation.timeline import FAULTS, Condition


@at_rest
async def the_role_is_with_the_champions(world):
    async def problems():
        for server in world.servers:
            async for problem in _problems(world, server):
                yield f"in {server}, {problem}"

    async for problem in at_a_second_look(problems):
        yield problem


async def _problems(world, server):
    weekly = next((schedule for schedule in server.current_schedules if schedule.kind == "champions"), None)
    members = world.backend.get_guild(server.id).members
    for role in server.roles:
        wearers = {person for person in world.people if role.id in members[person.id].role_ids}
        # An erasure leaves no record of the role, so a fault just then can leave it with its holder.
        wearers -= (
            stranded := {person for person in wearers if _was_erased_in_a_fault(world, server, person)}
        )
        is_prize = weekly and weekly.role is role
        for person in wearers:
            if not is_prize or world.timeline.holds(Condition.EXCLUDED, (server.id, person.id)):
                yield f"{person} still has the role {role.name}"
        best = await _best(world, server, weekly) if is_prize else set()
        if best and set(map(str, wearers)) != best - set(map(str, stranded)):
            yield f"the role is with {sorted(map(str, wearers))}, and the champions are {sorted(best)}"


async def _best(world, server, weekly):
    """The names of last week's best scorers who aren't excluded, if this week's award has been due."""
    hours = [at for at in weekly.hours(world.epoch, world.now) if at > world.now - 6 * DAY]
    seats = [(server.id, person.id) for person in world.people]
    if not hours or world.timeline.during([Condition.AWAY], hours[0] - 60, world.now, *seats):
        return set()
    totals = Counter()
    for result in await last_weeks_results(world, server, world.day_in(server, hours[0]), weekly.by):
        if not world.timeline.holds(Condition.EXCLUDED, (server.id, result.player)):
            totals[result.player] += result.points
    return {str(person) for person in world.people if 0 < totals[person.id] == max(totals.values())}


def _was_erased_in_a_fault(world, server, person):
    erasures = world.timeline.during([Condition.ERASING], 0, world.now, person.id)
    obstacles = (*FAULTS, Condition.KICKED)
    return any(world.timeline.during(obstacles, each.start, each.end + 30, server.id) for each in erasures)

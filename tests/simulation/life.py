"""Draws the servers' lives from a seed: spells of steps, each followed by a rest at which the rules look."""

import asyncio
import importlib
import pkgutil
from contextlib import suppress

from tests.simulation import rules, steps
from tests.simulation.first_week import live_a_week_of_dailies
from tests.simulation.scoring import DAY, HOUR

SPELLS, STEPS_IN_A_SPELL = 4, 70
FOLLOW_UP_CHANCE = 0.6
WEEK_OF_DAILIES_CHANCE = 0.3
SECONDS_TO_RECOVER = 90
# Each seed neglects some steps and favours others, which makes rare combinations far likelier.
EMPHASES = (0.1, 1, 1, 1, 3)

for package in (steps, rules):
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")


async def live(world):
    world.watchers.append(lambda sight: _check_sight(world, sight))
    weights = {
        step: step.weight * world.rng.choice(EMPHASES)
        for step in sorted(steps.STEPS, key=lambda step: step.name)
    }
    # The clock begins on a Thursday. Starting at the weekend brings Monday's champions within reach.
    if world.rng.random() < WEEK_OF_DAILIES_CHANCE:
        await live_a_week_of_dailies(world)
    else:
        await asyncio.sleep(2.5 * DAY + world.rng.uniform(0, 1.5 * DAY))
    await world.new_process().start()
    for _ in range(SPELLS):
        last = None
        for _ in range(STEPS_IN_A_SPELL):
            last = await _take_step(world, weights, last)
            await asyncio.sleep(world.rng.choice([0.05, 0.4, 1, 1, 2, 4]) * world.rng.uniform(0.8, 1.2))
        await _rest(world)
    world.tell("A day passes, so that every round that was played ends")
    await asyncio.sleep(DAY + HOUR)
    await _rest(world)


async def _take_step(world, weights, last):
    """Draw steps until one is possible, and return it."""
    rng = world.rng
    while True:
        choices = list(weights)
        if last and last.then and rng.random() < FOLLOW_UP_CHANCE:
            wanted = rng.choice(last.then)
            choices = [step for step in choices if wanted in (step.name, step.group)]
        [step] = rng.choices(choices, [weights[step] for step in choices])
        with suppress(steps.NotNow):
            await world.unless_gone(step.run(world))
            return step


async def _rest(world):
    while world.background:
        await asyncio.wait(world.background)
    await asyncio.sleep(SECONDS_TO_RECOVER)
    world.tell("All is calm")
    for rule in sorted(rules.AT_REST, key=lambda rule: (rule.__module__, rule.__code__.co_firstlineno)):
        async for problem in rule(world):
            world.complain(rule.__name__, problem)


def _check_sight(world, sight):
    for rule in rules.ON_SIGHT:
        for problem in rule(world, sight):
            world.complain(rule.__name__, problem)

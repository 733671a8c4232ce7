"""The things that can happen in a server's life. Each is a function marked with `@step`."""

from dataclasses import dataclass

STEPS = []


@dataclass(frozen=True)
class Step:
    name: str
    group: str  # its module's name
    run: object
    weight: float
    then: tuple


class NotNow(Exception):
    """A step isn't possible just now, so another is drawn."""


def need(value):
    """Return a value if it is true, and otherwise give the step up. Call this before the step acts."""
    if not value:
        raise NotNow
    return value


def step(weight, then=()):
    """Add a step, which is an async function that takes the world.

    `then` names steps, or modules of steps, that are worth trying straight after it.
    """

    def add(run):
        STEPS.append(Step(run.__name__, run.__module__.rpartition(".")[2], run, weight, tuple(then)))
        return run

    return add

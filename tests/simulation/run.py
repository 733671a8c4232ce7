"""Runs one seed, and reports what broke."""

import asyncio
import logging
import random
import signal
import tempfile
import time
import traceback
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cogs.core.http_errors import REQUEST_ERRORS
from db.connection import StorageError
from tests.simulation.life import live
from tests.simulation.machine.virtual_time import VirtualLoop, repeatable
from tests.simulation.timeline import Condition
from tests.simulation.world import World


@dataclass(frozen=True)
class Report:
    seed: int
    complaints: list  # (rule, problem)
    story: list
    fingerprint: str
    seconds: float  # of processor time


class OutOfTime(KeyboardInterrupt):
    """A KeyboardInterrupt, because asyncio lets no other exception out of a task."""


class ErrorLog(logging.Handler):
    """Complains of each bug that is logged. The faults that the simulation causes are no bugs."""

    def __init__(self, world):
        super().__init__(logging.ERROR)
        self._world = world

    def emit(self, record):
        error = record.exc_info[1] if record.exc_info else None
        is_expected = isinstance(error, (StorageError, *REQUEST_ERRORS)) or self._world.process.is_dead
        if "set aside" in record.getMessage() or (error and not is_expected):
            trace = "".join(traceback.format_exception(error, limit=-4)) if error else ""
            self._world.complain("nothing_crashes", f"{record.getMessage()}\n{trace}".strip())


def run_seed(seed, time_limit, keep_going=False):
    """Unless `keep_going`, the story ends at the first broken rule."""
    began = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        world = World(seed, Path(folder) / "twistbot.db")
        rng = random.Random(seed)
        loop = VirtualLoop(
            world.backend.clock,
            lambda: rng.uniform(0, 4 if world.timeline.holds(Condition.THREADS_SLOW) else 0.02),
        )
        with repeatable(loop, world.backend.clock, rng), _logging_to(ErrorLog(world)):
            try:
                with _limited_to(time_limit):
                    loop.run_until_complete(_live_until_broken(world, keep_going))
            except OutOfTime:
                world.complain("the_run_ends", f"it was still going after {time_limit} s")
            report = Report(
                seed,
                list(world.complaints),
                list(world.story),
                world.fingerprint.hexdigest()[:12],
                time.process_time() - began,
            )
            loop.run_until_complete(_shut_down(world))
        loop.close()
    return report


async def _live_until_broken(world, keep_going):
    life = asyncio.create_task(live(world))
    if not keep_going:
        world.on_complaint = life.cancel
    await asyncio.wait([life])
    if not life.cancelled() and (error := life.exception()):
        world.complain("nothing_crashes", "".join(traceback.format_exception(error)))


async def _shut_down(world):
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        task.cancel()
    await world.process.kill()


@contextmanager
def _logging_to(handler):
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


@contextmanager
def _limited_to(seconds):
    """Limit processor time, so that a busy machine fails no seed. A run never waits in real time."""

    def interrupt(*_):
        raise OutOfTime

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)

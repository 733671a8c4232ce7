"""An event loop that skips to its next timer instead of waiting, and has no threads to race with.

SimCord's own clock can't be used for this: it waits in real time for any task that is blocked on a lock,
which is what a slow database or request causes.
"""

import asyncio
import itertools
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from types import SimpleNamespace
from unittest.mock import patch

# The set that collects every task started in this context, so that a process can be killed.
owned_tasks = ContextVar("owned_tasks", default=None)


class NumberedTask(asyncio.Task):
    """Hashes by its number instead of its address, so that a set of tasks has the same order in every run."""

    def __init__(self, number, work, **options):
        self._number = number
        super().__init__(work, **options)

    def __hash__(self):
        return self._number


class VirtualLoop(asyncio.BaseEventLoop):
    def __init__(self, clock, seconds_in_thread):
        """`clock` is SimCord's. `seconds_in_thread()` says how long a job for a worker thread takes."""
        super().__init__()
        self._clock, self._seconds_in_thread = clock, seconds_in_thread
        self._selector = SimpleNamespace(select=self._skip)
        self._task_numbers = itertools.count()
        self.set_task_factory(self._new_task)

    def time(self):
        return self._clock.elapsed

    def run_in_executor(self, executor, job, *arguments):
        future = self.create_future()
        self.call_later(self._seconds_in_thread(), _run_job, future, lambda: job(*arguments))
        return future

    def _new_task(self, loop, work, **options):
        task = NumberedTask(next(self._task_numbers), work, loop=loop, **options)
        if (owned := owned_tasks.get()) is not None:
            owned.add(task)
            task.add_done_callback(owned.discard)
        return task

    def _skip(self, seconds):
        if seconds is None:
            raise RuntimeError("Every task is waiting, and no timer is set.")
        self._clock.advance(seconds)

    def _process_events(self, events):
        """There are no sockets."""

    def _write_to_self(self):
        """There is no other thread that could need to wake the loop."""


def _run_job(future, job):
    if future is not None and future.cancelled():
        return
    try:
        result = job()
    except Exception as error:
        if future is not None:
            future.set_exception(error)
    else:
        if future is not None:
            future.set_result(result)


@contextmanager
def repeatable(loop, clock, rng):
    """Replace all that would differ between two runs: the host's clocks, SQLite's threads and entropy."""
    replacements = {
        "time.monotonic": loop.time,
        "discord.utils.utcnow": clock.now,
        "secrets.randbelow": rng.randrange,
        "aiosqlite.core.Thread": lambda **_: SimpleNamespace(start=lambda: None),
        "aiosqlite.core.SimpleQueue": lambda: SimpleNamespace(put_nowait=lambda job: _run_job(*job)),
    }
    with ExitStack() as patches:
        for name, replacement in replacements.items():
            patches.enter_context(patch(name, replacement))
        yield

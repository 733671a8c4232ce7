"""Runs slow work on word lists in a second process, so that it doesn't delay the bot's games.

A thread would not do for a long list. Python runs one thread at a time, and a single call such as a sort
of 100,000 words can't be interrupted, so the event loop would have to wait for it.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from data.translations import using_language
from engine.errors import InputError
from engine.messages import current_language, tr

log = logging.getLogger(__name__)

Result = TypeVar("Result")

MAX_THREAD_INPUT = 50_000  # bytes or characters; work on so few is too brief to be worth starting a process
TIME_LIMIT_SECONDS = 60  # for one job, not counting its wait for earlier ones
IDLE_SECONDS = 300  # after this long with no job, the process is stopped to give its memory back


class WorkerFailed(InputError):
    """The worker process could not start, died or ran out of time. The log says which."""

    def __init__(self) -> None:
        super().__init__(tr("I couldn't finish working on that word list. Try again in a moment."))


class Worker:
    """One process that does one job at a time. It starts when a job needs it, and again after a failure."""

    def __init__(self, time_limit: float = TIME_LIMIT_SECONDS, idle_seconds: float = IDLE_SECONDS) -> None:
        self._time_limit, self._idle_seconds = time_limit, idle_seconds
        self._pool: ProcessPoolExecutor | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._process_turn = asyncio.Lock()
        self._thread_turn = asyncio.Lock()  # each busy thread slows the event loop, so only one runs

    async def run(self, job: Callable[[], Result], *, input_size: int) -> Result:
        """Call `job` away from the event loop: in a thread if its input is small, else in the process.

        The job, its result and its exceptions must pickle. Its messages are in the caller's language.
        Return long lists as single strings, because unpickling many objects would delay the event loop.
        """
        if input_size <= MAX_THREAD_INPUT:
            async with self._thread_turn:
                return await asyncio.to_thread(job)
        return await self.run_in_process(job)

    async def run_in_process(self, job: Callable[[], Result]) -> Result:
        """As `run`, for a job that is slow or needs much memory however small its input is."""
        async with self._process_turn:
            return await self._run_with_time_limit(partial(_call_in_language, current_language(), job))

    def stop(self) -> None:
        """Kill the process, if there is one. That is safe at any time, since jobs store nothing."""
        pool, self._pool = self._pool, None
        if self._idle_timer:
            self._idle_timer.cancel()
        if pool:
            for process in list(pool._processes.values()):  # there is no public way before Python 3.14
                process.kill()
            # In the loop's own executor, which is awaited before the bot exits. With `wait=False` instead,
            # the pool's thread could still be closing its pipes as Python exits, which prints a traceback.
            asyncio.get_running_loop().run_in_executor(None, pool.shutdown)

    async def _run_with_time_limit(self, job: Callable[[], Result]) -> Result:
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            async with asyncio.timeout(self._time_limit):
                return await self._submit(job)
        except asyncio.CancelledError:
            self.stop()  # or the next job would wait behind one that nobody wants
            raise
        except (BrokenProcessPool, TimeoutError, OSError) as error:
            if self._pool or isinstance(error, OSError):  # otherwise the bot is closing, and stopped it
                log.error("The word list worker %s", self._describe(error))
            self.stop()
            raise WorkerFailed from None
        finally:
            if self._pool:
                self._idle_timer = asyncio.get_running_loop().call_later(self._idle_seconds, self.stop)

    def _submit(self, job: Callable[[], Result]) -> asyncio.Future[Result]:
        """Give the job to the process, starting one if there is none or the last died while it was idle."""
        loop = asyncio.get_running_loop()
        if self._pool:
            try:
                return loop.run_in_executor(self._pool, job)
            except BrokenProcessPool:
                self.stop()
        # A forked copy of the bot would inherit its sockets, and locks held by its other threads.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_process)
        result = loop.run_in_executor(self._pool, job)
        # The pool keeps its own copy of the pipe end that results are written to. If that stayed open and
        # the process died halfway through a result, the pool would wait for ever, and the bot couldn't exit.
        results: Any = self._pool._result_queue
        results._writer.close()
        return result

    def _describe(self, error: Exception) -> str:
        if isinstance(error, TimeoutError):
            return f"was stopped, because a job took over {self._time_limit:g} seconds"
        if isinstance(error, BrokenProcessPool):
            return "died during a job. The machine may be short of memory"
        return f"failed: {error}"


def _call_in_language(language: str, job: Callable[[], Result]) -> Result:
    with using_language(language):
        return job()


def _prepare_process() -> None:
    """Runs first in the new process. Makes it end when the bot does, even if the bot is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both processes, and the bot handles it
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)

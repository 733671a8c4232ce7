"""The process that reads and merges long word lists: how it starts, fails and ends."""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
from functools import partial
from itertools import islice, product

import pytest

from cogs.words.worker import MAX_THREAD_INPUT, Worker, WorkerFailed
from db import servers
from tests.club import controls_of, text_of, told
from tests.loopback.process import PROJECT

LARGE = MAX_THREAD_INPUT + 1


@pytest.fixture
async def worker():
    worker = Worker()
    yield worker
    worker.stop()


async def until_no_worker():
    """Wait up to 10 seconds for the process to end. It counts tries, as SimCord's clock stands still."""
    for _ in range(1000):
        if not multiprocessing.active_children():
            return
        await asyncio.to_thread(time.sleep, 0.01)
    pytest.fail("the worker is still running")


async def test_a_small_job_starts_no_process(worker):
    assert await worker.run(os.getpid, input_size=MAX_THREAD_INPUT) == os.getpid()


async def test_a_dead_worker_is_replaced_and_fails_only_the_job_that_it_had(worker, caplog):
    first = await worker.run(os.getpid, input_size=LARGE)
    assert await worker.run(os.getpid, input_size=LARGE) == first != os.getpid()
    dying, queued = await asyncio.gather(
        worker.run(partial(os._exit, 1), input_size=LARGE),
        worker.run(os.getpid, input_size=LARGE),
        return_exceptions=True,
    )
    assert isinstance(dying, WorkerFailed) and "died during a job" in caplog.text
    caplog.clear()
    assert queued not in (first, os.getpid()) and isinstance(queued, int)


@pytest.mark.slow
async def test_a_worker_that_died_while_idle_fails_no_job(worker):
    first = await worker.run(os.getpid, input_size=LARGE)
    os.kill(first, signal.SIGKILL)
    await until_no_worker()
    await asyncio.sleep(0.2)  # for the pool's own thread to notice
    assert await worker.run(os.getpid, input_size=LARGE) != first


async def test_a_job_that_takes_too_long_is_killed(caplog):
    with pytest.raises(WorkerFailed):
        await Worker(time_limit=0.1).run(partial(time.sleep, 60), input_size=LARGE)
    assert "took over 0.1 seconds" in caplog.text
    caplog.clear()
    await until_no_worker()


@pytest.mark.slow
async def test_an_idle_worker_is_stopped():
    await Worker(idle_seconds=0.1).run(os.getpid, input_size=LARGE)
    await until_no_worker()


@pytest.mark.slow
async def test_the_worker_ends_when_the_bot_is_killed():
    program = """if True:
        import asyncio, functools, time
        from cogs.words.worker import Worker

        async def main():
            worker = Worker()
            await worker.run(functools.partial(print, "started", flush=True), input_size=10**6)
            await worker.run(functools.partial(time.sleep, 50), input_size=10**6)

        asyncio.run(main())
    """
    pipe = asyncio.subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, cwd=PROJECT, stdout=pipe, stderr=pipe
    )
    async with asyncio.timeout(30):
        assert await bot.stdout.readline() == b"started\n"
        bot.kill()
        await bot.communicate()  # its children share the pipes, so this returns only once they have all ended


async def test_a_long_list_goes_through_the_worker_in_the_managers_language(club, manager):
    await club.env.bot.services.database.write(servers.update, club.guild.id, language="es")
    # A locale that the bot lacks, so that replies are in the server's language.
    club.env.backend.subscribers.insert(0, lambda _, payload: payload.update(locale="ja"))
    words = ["ñq" + "".join(letters) for letters in islice(product("bcdfg", repeat=6), 7000)]
    table = "\n".join(["Animales,Colores", *(f"{word},{word}x" for word in words), "ox,ox"])

    asked = (await manager.slash("words import", file=("big.csv", table.encode()))).response
    assert multiprocessing.active_children()
    first, second = (option.value for option in controls_of(asked)[0].options[:2])
    report = (await manager.choose(first, asked)).response
    assert "línea 7002" in text_of(report)
    report = (await manager.choose(second, report)).response
    assert club.rows("SELECT words FROM word_lists") == [(" ".join(f"{word}x" for word in words),)]
    assert "El archivo" in told(
        await manager.slash("words import", file=("big.pdf", b"%PDF-" + bytes(LARGE)))
    )
    await manager.press(controls_of(report)[-1].label, report)
    assert not club.rows("SELECT words FROM word_lists")

    await club.env.bot.close()
    await until_no_worker()

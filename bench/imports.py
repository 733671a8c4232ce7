"""How much editing a list of 99,000 words delays the bot's games: `python -m bench.imports [TRIALS]`.

Each command runs through the real cogs in SimCord, on SQLite, beside two probes:

- One stores a round's move every 5 ms, as the bot does. Its wait is what a board would have to wait.
- One wakes every millisecond. The gap between two wakings is a stall of the event loop.

Both are in real time, so other programs inflate them: use an idle machine. The first row has no command,
and shows how much they do. The bot restarts before each trial, so its first import starts the worker.
"""

import asyncio
import multiprocessing
import os
import random
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from typing import Any

import bot  # noqa: F401  The worker imports this file as it would bot.py, and so has its real size.
from bench.erasure import ID, NOW, new_record
from cli.serve import tune_collector
from data.lists import load_lexicon
from db import batch, word_lists
from engine.game import Move

TRIALS, WORDS, LIMIT_MS = 7, 99_000, 50
MOVE_GAP, TICK = 0.005, 0.001


class Probes:
    """Runs commands, and keeps each trial's figures under the command's label."""

    def __init__(self, club: Any) -> None:
        self._club, self._moves = club, 0
        self.round = new_record(ID, "twist", ID, NOW)
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.waits: defaultdict[str, list[float]] = defaultdict(list)  # each trial's longest, in ms
        self.stalls: defaultdict[str, list[float]] = defaultdict(list)  # likewise

    async def measure(self, label: str, command: Awaitable[Any]) -> Any:
        began, running = time.perf_counter(), asyncio.ensure_future(command)
        wait, stall = await asyncio.gather(
            _longest(self._store_move, MOVE_GAP, running), _longest(lambda: asyncio.sleep(TICK), 0, running)
        )
        self.seconds[label].append(time.perf_counter() - began)
        self.waits[label].append(wait)
        self.stalls[label].append(stall)
        return await running

    async def _store_move(self) -> None:
        self._moves += 1
        move = self.round.id, self._moves, Move("find", "plate", ID, NOW)
        await self._club.env.bot.services.database.write(batch.store, batch.Batch(moves=[move]))


async def _longest(probe: Callable[[], Awaitable[None]], gap: float, until: asyncio.Future[Any]) -> float:
    """Repeat a probe, `gap` seconds apart, until a command is done. Returns its longest time in ms."""
    longest = 0.0
    while not until.done():
        began = time.perf_counter()
        await probe()
        longest = max(longest, time.perf_counter() - began)
        if gap:
            await asyncio.sleep(gap)
    return 1000 * longest


def made_up_files() -> tuple[bytes, bytes]:
    """A shuffled list of words, and a table of two such columns."""
    rng, blocked, unique = random.Random(1), load_lexicon().blocked, dict[str, None]()
    while len(unique) < WORDS:
        if (word := "".join(rng.choices(ascii_lowercase, k=rng.randint(6, 12)))) not in blocked:
            unique[word] = None
    pairs = (f"{word},{word[::-1]}" for word in unique)
    return "\n".join(["word", *unique]).encode(), "\n".join(["Animals,Colours", *pairs]).encode()


def worker_mebibytes() -> tuple[float, float]:
    """The worker's resident memory now and at its peak, on Linux. Zero if there is no worker."""
    status = "".join(
        Path(f"/proc/{child.pid}/status").read_text() for child in multiprocessing.active_children()
    )
    now, peak = (sum(map(int, re.findall(rf"{field}:\s+(\d+)", status))) for field in ("VmRSS", "VmHWM"))
    return now / 1024, peak / 1024


async def run(trials: int) -> None:
    from tests.club import controls_of, open_club, told  # here, to keep SimCord out of the worker

    words, table = made_up_files()
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "twist.db") as club:
            probes, user = Probes(club), club.join("manager", manage_guild=True, manage_messages=True)

            async def step(label: str, command: Awaitable[Any], expected: str) -> Any:
                result = await probes.measure(label, command)
                if expected not in told(result):
                    raise RuntimeError(f"{label}: {told(result)}")
                return result.response

            def upload(content: bytes) -> Any:
                return user.slash("words import", file=("big.csv", content))

            for _ in range(trials):
                await club.restart()
                tune_collector()
                await club.env.bot.services.database.write(batch.store, batch.Batch([probes.round]))
                await probes.measure("Nothing", asyncio.sleep(2))
                report = await step("Import", upload(words), "99,000 words")
                after_import = worker_mebibytes()
                await step("Import the same again", upload(words), "99,000 there already")
                form = await user.slash("words paste", list="big")
                await step("Paste a word", user.fill(form, "lamp"), "99,001 words")
                await step("Remove a word", user.slash("words remove", words="lamp"), "Removed 1 word")
                word_lists.cached_server_words.cache_clear()
                await probes.measure("Deal from the list", user.slash("unscramble start", list="big"))
                await user.slash("unscramble stop")
                await step("Export", user.slash("words export"), "words")
                await step("Undo", user.press("Undo", report), "99,000 words")
                asked = await step("Import two columns", upload(table), "choose")
                first, second = (option.value for option in controls_of(asked)[0].options[:2])
                report = await step("Choose a column", user.choose(first, asked), "99,000 words")
                await step("Choose the other", user.choose(second, report), "Took")
                await step("Remove the list", user.slash("words remove", list="big"), "Removed")
                after_all = worker_mebibytes()
                club.rows("DELETE FROM moves WHERE round_id = ?", probes.round.id)
                club.rows("DELETE FROM rounds WHERE id = ?", probes.round.id)  # a restart couldn't replay it

    print("| Command | Takes | A move's longest wait: median | worst | Longest stall: median | worst |")
    print("|---|--:|--:|--:|--:|--:|")
    for label, seconds in probes.seconds.items():
        figures = (pick(each[label]) for each in (probes.waits, probes.stalls) for pick in (median, max))
        print(f"| {label} | {median(seconds):.1f} s | {' | '.join(f'{ms:.0f} ms' for ms in figures)} |")
    print(f"The aim is {LIMIT_MS} ms. Trials: {trials}. Load average: {os.getloadavg()[0]:.1f}.")
    print("The worker holds {:.0f} MiB after an import, with a peak of {:.0f}.".format(*after_import))
    print("After every command it holds {:.0f} MiB, with a peak of {:.0f}.".format(*after_all))


if __name__ == "__main__":
    asyncio.run(run(int(sys.argv[1]) if sys.argv[1:] else TRIALS))

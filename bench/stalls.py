"""The longest that each command blocks the event loop, in a server whose word lists are as large as allowed.

`python -m bench.stalls` runs each command through the real cogs, in SimCord, beside a task that wakes every
millisecond. A stall is a gap between two wakings. So that other programs aren't charged to the bot, a gap
counts for no more than the processor time that this process used in it, and each command's figure is the
least of its trials' longest stalls. No list is cached when a command begins.
"""

import asyncio
import gc
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable
from itertools import chain
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from cli.serve import tune_collector
from data.lists import load_lexicon
from data.wordfile import MAX_BYTES
from db import word_lists
from db.stored_list import StoredList
from db.word_lists import ALLOWED, DENIED, MAX_ALLOWED_OR_DENIED, MAX_LISTS
from engine.lexicon import MAX_WORDS
from tests import club as clubs

TRIALS, LIMIT_MS, TICK = 3, 50, 0.001
rig: Any = clubs  # it has no annotations


class StallMeter:
    def __init__(self) -> None:
        self.stalls: defaultdict[str, list[float]] = defaultdict(list)  # each trial's longest, in ms
        self._longest, self._last = 0.0, (0.0, 0.0)

    async def measure(self, label: str, action: Awaitable[Any], expected: str = "") -> Any:
        """Run an action and note its longest stall. Its reply must have the `expected` text."""
        self._longest, self._last = 0.0, (time.perf_counter(), time.process_time())
        word_lists.cached_server_words.cache_clear()  # here, so that freeing the last list is timed too
        ticking = asyncio.create_task(self._tick())
        result = await action
        ticking.cancel()
        self._note_gap()
        self.stalls[label].append(self._longest * 1000)
        if expected and expected not in (reply := rig.text_of(result.response)):
            raise RuntimeError(f"{label}: {reply}")
        return result

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            self._note_gap()

    def _note_gap(self) -> None:
        now = time.perf_counter(), time.process_time()
        self._longest = max(self._longest, min(now[0] - self._last[0], now[1] - self._last[1]))
        self._last = now


def made_up_words(count: int, sizes: range, rng: random.Random) -> list[str]:
    words: set[str] = set()
    blocked = load_lexicon().blocked
    while len(words) < count:
        if (word := "".join(rng.choices(ascii_lowercase, k=rng.choice(sizes)))) not in blocked:
            words.add(word)
    return sorted(words)


def as_file(words: list[str], rng: random.Random) -> bytes:
    """The words in a random order, one on each line, under a heading."""
    return "\n".join(["word", *rng.sample(words, len(words))]).encode()


async def fill(club: Any, rng: random.Random) -> dict[str, bytes]:
    """Give the server all but one of its lists, each full. Returns the files that the trials upload."""
    lexicon, write = load_lexicon(), club.env.bot.services.database.write
    mixed, long = (made_up_words(MAX_WORDS, sizes, rng) for sizes in (range(5, 10), range(10, 16)))
    # Denying common short words makes fair racks scarce, and so the search for one long.
    short = sorted(word for word in lexicon.board if len(word) <= 5)
    denied = rng.sample(short, min(MAX_ALLOWED_OR_DENIED, len(short) // 2))
    denied += sorted(set(mixed) - lexicon.board)[: MAX_ALLOWED_OR_DENIED - len(denied)]
    lists = {ALLOWED: long[:MAX_ALLOWED_OR_DENIED], DENIED: denied, "mixed": mixed, "long": long}
    for name, words in chain(lists.items(), ((f"spare {n}", mixed) for n in range(MAX_LISTS - 3))):
        await write(word_lists.put, club.guild.id, name, StoredList(" ".join(sorted(words))))
    pairs = "\n".join(f"{a},{b}" for a, b in zip(mixed, reversed(mixed), strict=True))
    return {
        "new": as_file(mixed, rng),
        "long": as_file(long, rng),
        "denied": as_file(denied, rng),
        "pairs": f"Animals,Colours\n{pairs}".encode(),
        "skips": b"cat\n" * MAX_WORDS,
        "ligatures": "\ufdfa".encode() * (MAX_BYTES // 3),
    }


async def manage(meter: StallMeter, user: Any, files: dict[str, bytes]) -> None:
    def upload(file: str, name: str = "new") -> Any:
        return user.slash("words import", file=("words.txt", files[file]), list=name)

    await meter.measure("import of 2 MiB of U+FDFA, refused", upload("ligatures"), "Nothing changed")
    await meter.measure("import of 5,000 denials", upload("denied", DENIED), "5,000 words")
    done = await meter.measure("import of 100,000 words", upload("new"), "100,000 words")
    await meter.measure("import into a full list, refused", upload("long"), "can hold")
    await meter.measure("undo", user.press("Undo", done.response), "100,000 words")
    asked = await meter.measure("import that asks for a column", upload("pairs"), "choose")
    choice = rig.controls_of(asked.response)[0].options[0].value
    await meter.measure("choosing the column", user.choose(choice, asked.response))
    await meter.measure("/words list", user.slash("words list"), "100,000 words")
    await meter.measure("/words export", user.slash("words export"), "words")
    await meter.measure("/words remove words", user.slash("words remove", words="cat"), "Removed")
    await meter.measure("/words remove list", user.slash("words remove", list="new"), "100,000 words")
    await meter.measure("import of 100,000 repeats", upload("skips"), "Skipped 99,999")
    await user.slash("words remove", list="new")


async def play(meter: StallMeter, club: Any, user: Any) -> None:
    starts: list[tuple[str, dict[str, object]]] = [
        ("twist start", {"rounds": 10}),
        ("twist start", {"rounds": 10, "list": "mixed"}),
        ("wheel start", {"list": "mixed"}),
        ("unscramble start", {"words": 50}),
        ("unscramble start", {"words": 50, "list": "long"}),
        ("twist start", {"mode": "marathon"}),
        ("twist start", {"mode": "marathon", "size": 8}),
        ("twist start", {"mode": "marathon", "list": "mixed"}),
    ]
    for command, options in starts:
        label = " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])
        await meter.measure(label, user.slash(command, **options))
        if "mode" in options:
            await user.say(club.game(user).words.board[-1])
            await club.wait(2)
            await meter.measure(f"{label}, next round", user.press("Next", await user.more()))
            await club.wait(5)
        elif command == "twist start":
            await meter.measure("/twist set", user.slash("twist set", letters="painters"))
        await user.slash("wheel solution" if command == "wheel start" else command.replace("start", "stop"))
    refused = user.slash("twist start", list="long", rounds=10)
    await meter.measure("/twist start list:long, refused", refused, "/unscramble start")


async def run(trials: int) -> StallMeter:
    meter = StallMeter()
    with tempfile.TemporaryDirectory() as folder:
        async with rig.open_club(Path(folder) / "twist.db") as club:
            user = club.join("manager", manage_guild=True, manage_messages=True)
            files = await fill(club, random.Random(1))
            gc.collect()
            tune_collector()
            for _ in range(trials):
                await manage(meter, user, files)
                await play(meter, club, user)
    return meter


def main() -> None:
    stalls = asyncio.run(run(int(sys.argv[1]) if sys.argv[1:] else TRIALS)).stalls
    for label, trials in stalls.items():
        print(f"{min(trials):5.0f} ms  (worst trial {max(trials):4.0f})  {label}")
    longest = max(map(min, stalls.values()))
    print(f"Longest stall: {longest:.0f} ms, against a limit of {LIMIT_MS} ms")


if __name__ == "__main__":
    main()

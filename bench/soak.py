"""Kills the bot at random moments in busy rounds of every game: `python -m bench.soak --kills 100`.

The players go on typing while the bot is dead, and keep their own tally. A message is deleted as soon as
a board shows its word, so only the database can bring that word back. The soak fails if a board loses a
word, if a round doesn't end with just the words played, or if a leaderboard differs from the tally.
"""

import argparse
import asyncio
import random
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import BotExited, Message, until
from tests.loopback.limits import ANSWER_WITHIN
from tests.wire.sittings import CHAT, Jotto, Sitting, Twist, round_of, words_on
from tests.wire.stage import Stage, staged

LATENCY = 0.05
TYPING_GAP = 0.4  # seconds between a table's words, on average
LONGEST_LIFE, LONGEST_START = 3.0, 1.5  # seconds from being ready, or from being started, to being killed
TIMED_ROUND = 10
PATIENCE = 90


@dataclass
class Tally:
    kills: int = 0
    rounds: int = 0
    words: int = 0
    words_while_dead: int = 0
    faults: list[str] = field(default_factory=list)


class Table:
    """Plays round after round. A press that a kill swallowed is simply made again."""

    def __init__(self, stage: Stage, sitting: Sitting, rng: random.Random, tally: Tally) -> None:
        self.sitting, self._stage, self._rng, self._tally = sitting, stage, rng, tally
        self._typed: dict[str, list[Message]] = {}
        self._shown: dict[int | None, set[str]] = {}

    def watch(self, message: Message) -> None:
        if message.ephemeral or not (round_id := round_of(message)):
            return
        words, before = set(words_on(message)), self._shown.setdefault(round_id, set())
        if lost := before - words:
            self._tally.faults.append(f"a board lost {sorted(lost)}: {self.sitting}")
        before |= words
        for word in words if round_id == self.sitting.round else ():
            for typed in self._typed.pop(word, ()):
                typed.delete()

    async def play(self, done: asyncio.Event) -> None:
        try:
            while not done.is_set():
                await self._play_round()
            await self.sitting.check_leaderboard()
        except (AssertionError, TimeoutError) as error:
            self._tally.faults.append(f"{error}\n{self.sitting}")

    async def _play_round(self) -> None:
        sitting, rng = self.sitting, self._rng
        ending = rng.choice(("stop", "clear", "time")) if isinstance(sitting, Twist) else "stop"
        await self._insist(lambda: self._start(ending), lambda: sitting.live_boards)
        sitting.sit_at(sitting.live_boards[-1])
        most = len(sitting.unplayed)
        for _ in range(most if ending == "clear" else rng.randint(2, most - 1)):
            await asyncio.sleep(rng.expovariate(1 / TYPING_GAP))
            if ending != "time" or sitting.age < TIMED_ROUND - 1:
                self._type()
        await until(sitting.is_in_step, PATIENCE, "one board that shows the play")
        if ending == "stop":
            await self._insist(self._stop, lambda: sitting.is_over)
        await until(lambda: sitting.is_over and sitting.is_in_step(), PATIENCE, "the final board")
        sitting.totals += sitting.winnings
        self._tally.rounds += 1

    def _type(self) -> None:
        sitting = self.sitting
        typed = sitting.type()
        self._typed[typed.text] = [typed]
        self._tally.words += 1
        self._tally.words_while_dead += not self._stage.world.gateway.connected
        if not isinstance(sitting, Jotto) and self._rng.random() < 0.3:
            self._typed[typed.text].append(sitting.to_move.say(typed.text))
        for _ in range(self._rng.randrange(3)):  # enough to make boards move down
            sitting.bob.say(CHAT)

    async def _start(self, ending: str) -> None:
        sitting = self.sitting
        if isinstance(sitting, Jotto) and sitting.challenge:
            await sitting.accept()
        else:
            await (await sitting.ask_to_start(**{"seconds": TIMED_ROUND} if ending == "time" else {}))

    async def _stop(self) -> None:
        await self.sitting.press_stop()

    async def _insist(self, act, has_worked) -> None:
        give_up = time.monotonic() + PATIENCE
        while not has_worked():
            assert time.monotonic() < give_up, "the bot takes no notice of a command or a press"
            with suppress(TimeoutError, LookupError):
                await until(lambda: self._stage.world.gateway.connected)
                await act()
            with suppress(TimeoutError):
                await until(has_worked, 0.5)


async def kill_repeatedly(stage: Stage, kills: int, rng: random.Random, tally: Tally) -> None:
    """One kill in five comes while the bot is still starting."""
    bot = stage.bot
    starting = asyncio.create_task(asyncio.sleep(0))
    for _ in range(kills):
        if rng.random() < 0.2:
            await asyncio.sleep(rng.uniform(0.2, LONGEST_START))
        else:
            await starting
            await asyncio.sleep(rng.uniform(0, LONGEST_LIFE))
        await bot.kill()
        tally.kills += 1
        with suppress(BotExited):
            await starting
        starting = asyncio.create_task(bot.start())
    await starting


async def soak(folder: Path, kills: int, tables: int, seed: int) -> Tally:
    rng, tally, done = random.Random(seed), Tally(), asyncio.Event()
    async with staged(folder, tables) as stage:
        sittings = (game(stage.channel()) for game in islice(cycle(stage.every_game), tables))
        at = {s.channel: Table(stage, s, random.Random(rng.random()), tally) for s in sittings}
        stage.world.latency, stage.world.answer_within = LATENCY, ANSWER_WITHIN
        stage.world.on_write = lambda message: at[message.channel].watch(message)
        playing = asyncio.gather(*(table.play(done) for table in at.values()))
        await until(lambda: tally.words >= tables, PATIENCE, "play to begin")
        await kill_repeatedly(stage, kills, rng, tally)
        done.set()
        await playing
        if (verdict := stage.query("PRAGMA integrity_check")) != [("ok",)]:
            tally.faults.append(f"the database is damaged: {verdict}")
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=18, help="channels, shared among the games")
    parser.add_argument("--seed", type=int, default=1, help="of the players and the kills, not the puzzles")
    options = parser.parse_args()
    began = time.monotonic()
    with TemporaryDirectory() as folder:
        tally = asyncio.run(soak(Path(folder), options.kills, options.tables, options.seed))
    for fault in tally.faults:
        print(fault, end="\n\n")
    print(
        f"{tally.kills} kills in {time.monotonic() - began:.0f} s: {tally.rounds:,} rounds, "
        f"{tally.words:,} words ({tally.words_while_dead:,} typed while the bot was dead), "
        f"{len(tally.faults)} faults"
    )
    sys.exit(bool(tally.faults))


if __name__ == "__main__":
    main()

"""Kills the bot at random moments in busy rounds of every game: `python -m bench.soak --kills 100`.

Meanwhile requests hang, the database is locked, the host's clock is wrong, and visitors erase their data.
The players go on typing while the bot is dead, and keep their own tally. A message is deleted as soon as
a board shows its word, so only the database can bring that word back. The soak fails if a board loses a
word, if a round doesn't end with just the words played, if a leaderboard differs from the tally, or if
the database keeps a trace of a visitor.
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.mishaps import PATIENCE, Visitor, retry_until, stall_repeatedly, traces_of
from tests.loopback import BotExited, Message, until
from tests.loopback.limits import ANSWER_WITHIN
from tests.wire.sittings import CHAT, FORMER, Jotto, Sitting, Twist, round_of, words_on
from tests.wire.stage import Stage, staged

LATENCY = 0.05
TYPING_GAP = 0.4  # seconds between a table's words, on average
MAX_LIFE_SECONDS, MAX_START_SECONDS = (
    2.0,
    1.5,
)  # seconds from being ready, or from being started, to being killed
TIMED_ROUND = 10
VISITED = 0.3  # of the rounds
SKEWS = (0, 0, 90, -90, 3600, -86_400, 40 * 86_400)  # seconds, one for each start


@dataclass
class Tally:
    kills: int = 0
    rounds: int = 0
    words: int = 0
    words_while_dead: int = 0
    visitors: list[Visitor] = field(default_factory=list)
    mishaps: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


class Table:
    """Plays round after round, repeating any press that was lost when the bot was killed."""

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
        await retry_until(self._stage, lambda: self._start(ending), lambda: sitting.live_boards)
        sitting.sit_at(sitting.live_boards[-1])
        most = len(sitting.unplayed)
        turns = most if ending == "clear" else rng.randint(2, most - 1)
        # A final board keeps the names that it had, so no visit may outlast its round.
        is_visited = ending != "time" and (rng.random() < VISITED or not self._tally.rounds)
        visit_at = rng.randrange(turns - 1) if is_visited else None
        for turn in range(turns):
            await asyncio.sleep(rng.expovariate(1 / TYPING_GAP))
            if turn == visit_at:
                await self._be_visited()
            elif ending != "time" or sitting.age < TIMED_ROUND - 1:
                self._type()
        await until(sitting.is_in_step, PATIENCE, "one board that shows the play")
        if ending == "stop":
            await retry_until(self._stage, self._stop, lambda: sitting.is_over)
        await until(lambda: sitting.is_over and sitting.is_in_step(), PATIENCE, "the final board")
        sitting.totals += sitting.winnings
        del sitting.totals[FORMER]
        self._tally.rounds += 1

    async def _be_visited(self) -> None:
        visitor = Visitor(self._stage, self.sitting)
        await visitor.visit()
        self._tally.visitors.append(visitor)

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


async def kill_repeatedly(stage: Stage, kills: int, rng: random.Random, tally: Tally) -> None:
    """Kill and restart the bot `kills` times. One kill in five comes while it is still starting."""
    bot = stage.bot
    starting = asyncio.create_task(asyncio.sleep(0))
    for _ in range(kills):
        if rng.random() < 0.2:
            await asyncio.sleep(rng.uniform(0.2, MAX_START_SECONDS))
        else:
            await starting
            await asyncio.sleep(rng.uniform(0, MAX_LIFE_SECONDS))
        await bot.kill()
        tally.kills += 1
        with suppress(BotExited):
            await starting
        bot.skew_clock(skew := rng.choice(SKEWS))
        tally.mishaps["starts with a wrong clock"] += bool(skew)
        starting = asyncio.create_task(bot.start())
    await starting


async def soak(folder: Path, kills: int, tables: int, seed: int) -> Tally:
    rng, tally, done = random.Random(seed), Tally(), asyncio.Event()
    async with staged(folder, tables) as stage:
        sittings = (game(stage.channel()) for game in islice(cycle(stage.every_game), tables))
        at = {s.channel: Table(stage, s, random.Random(rng.random()), tally) for s in sittings}
        stage.world.latency, stage.world.answer_within = LATENCY, ANSWER_WITHIN
        stage.world.on_write = lambda message: message.channel in at and at[message.channel].watch(message)
        playing = asyncio.gather(*(table.play(done) for table in at.values()))
        await until(lambda: tally.words >= tables, PATIENCE, "play to begin")
        stalling = asyncio.create_task(stall_repeatedly(stage, random.Random(rng.random()), done))
        await kill_repeatedly(stage, kills, rng, tally)
        done.set()
        tally.mishaps += await stalling
        await playing
        await until(lambda: not stage.query("SELECT 1 FROM erasures"), PATIENCE, "every erasure to finish")
        if tables_with_traces := traces_of(stage, tally.visitors):
            tally.faults.append(f"an erased player is still in {tables_with_traces}")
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
    mishaps = ", ".join(f"{count} {name}" for name, count in tally.mishaps.items())
    print(
        f"{tally.kills} kills in {time.monotonic() - began:.0f} s: {tally.rounds:,} rounds, "
        f"{tally.words:,} words ({tally.words_while_dead:,} typed while the bot was dead), "
        f"{len(tally.visitors)} erasures, {mishaps}, {len(tally.faults)} faults"
    )
    sys.exit(bool(tally.faults))


if __name__ == "__main__":
    main()

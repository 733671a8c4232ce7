"""How soon a board shows a guess under adverse conditions: `python -m bench.hazards`.

It plays one race on the loopback server, with jitter. Each guess is typed as soon as the one before is shown.
"""

import asyncio
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from tests.wire import idle, sittings, stage, stopwatch

IDLE_DUELS = 1500


def report(what: str, waits: list[float], world: Any) -> None:
    refused = sum(count for reason, count in world.refusals.items() if reason.startswith("429"))
    print(f"{what}: median {median(waits):.2f} s, worst {max(waits):.2f} s, 429s {refused}", flush=True)


async def measure(folder: Path) -> None:
    async with stage.staged(folder, IDLE_DUELS + 3) as scene:
        world, bot = scene.world, scene.bot
        race = await scene.start(sittings.Twist, letters="painters")
        report("Verdicts on 20 wrong words", await stopwatch.guess_wrongly(race, 20), world)

        world.shares_token_limit = True
        report("60 finds, if tokens share a limit", await stopwatch.find_words(race, 60), world)
        world.shares_token_limit = False

        duel = await scene.start(sittings.Jotto)
        await bot.kill()
        idle.copy_idle_duel(scene, duel, world.channels[3:])
        await bot.start()
        race = await scene.start(sittings.Twist, letters="painters")
        await stopwatch.find_words(race, 1)
        await bot.kill()
        world.requests.clear()
        world.refusals.clear()
        await bot.start()
        report(
            f"10 finds after a restart with {IDLE_DUELS:,} idle duels",
            await stopwatch.find_words(race, 10),
            world,
        )
        print(f"Histories read: {world.requests['history']}. Boards posted: {world.requests['send']}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(measure(Path(temporary)))

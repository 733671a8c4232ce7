"""A crowd in one channel in `mode:everyone`: `python -m bench.everyone`.

Each player guesses one word at a time, half of them wrong, by a way picked at random: the Guess form from
the public board, the same from their own, or /guess. A guess is timed from its submission to the private
message that gives its verdict. The exit code is 1 if a verdict or a point was lost.
"""

import argparse
import asyncio

from bench.crowd import USUAL_GAP, Crowd
from bench.load import MIN_ROUND_SECONDS, percentile
from bench.races import positive
from bench.rig import open_rig, print_times, run_and_exit

TARGET = 1  # second, at p95
OVERHEAD = 90
MIN_GAP, MAX_ROUND_SECONDS = 3, 600  # a quicker player could be rested for their wrong words


async def measure(players: int, seconds: int, gap: int) -> bool:
    async with open_rig(1) as rig:
        crowd = Crowd(rig.world.channels[0], 0, players, gap)
        rig.seat([crowd])
        window, _ = await asyncio.gather(rig.watch(seconds), crowd.play_round(seconds))
        print(f"{players} players, {crowd.guesses / seconds:.1f} guesses a second, to the private verdict:")
        for way, guesses in crowd.by_way.items():
            print_times(way, (guess.latency for guess in guesses))
        print_times("all", latencies := sorted(guess.latency for guess in crowd.finds))
        outcome = "met" if percentile(latencies, 0.95) <= TARGET else "missed"
        print(f"The target of {TARGET} s at p95 is {outcome}.")
        print(window.describe_load([crowd]))
        return await rig.audit([crowd])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=positive, default=100, help="(100)")
    parser.add_argument("--seconds", type=positive, default=45, help="the length of the round (45)")
    parser.add_argument("--gap", type=positive, default=USUAL_GAP, help="a player's seconds to think (5)")
    options = parser.parse_args()
    if not MIN_ROUND_SECONDS <= options.seconds <= MAX_ROUND_SECONDS:
        parser.error(f"--seconds must be from {MIN_ROUND_SECONDS} to {MAX_ROUND_SECONDS}")
    if options.gap < MIN_GAP:
        parser.error(f"--gap must be {MIN_GAP} or more, or players may be rested")
    run_and_exit(measure(options.players, options.seconds, options.gap), options.seconds + OVERHEAD)


if __name__ == "__main__":
    main()

"""Runs seeds side by side, and tells the story of each that fails."""

import argparse
import multiprocessing
import os
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.simulation.run import run_seed


def seeds_in(text):
    """The seeds in a list such as 3,10-20."""
    spans = [part.partition("-") for part in text.split(",")]
    return [seed for first, _, last in spans for seed in range(int(first), int(last or first) + 1)]


def parse_arguments():
    parser = argparse.ArgumentParser("make simulate", description=__doc__)
    parser.add_argument("--seeds", type=seeds_in, default="1-20", help="such as 17, 1-200 or 3,10-20")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one a core)")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds of processor time for a seed")
    parser.add_argument("--lines", type=int, default=40, help="how much of the end of a story to print")
    parser.add_argument("--story", action="store_true", help="print every seed's whole story")
    parser.add_argument("--keep-going", action="store_true", help="go on with a seed after a rule breaks")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    os.environ["PYTHONHASHSEED"] = "0"  # for the workers, whose sets of words must have one order
    run = partial(run_seed, time_limit=arguments.time_limit, keep_going=arguments.keep_going)
    broken, failed, seconds = defaultdict(list), 0, 0
    with ProcessPoolExecutor(arguments.jobs, multiprocessing.get_context("spawn")) as workers:
        for report in workers.map(run, arguments.seeds):
            verdict = "FAILED" if report.complaints else "passed"
            print(
                f"Seed {report.seed} {verdict} in {report.seconds:.1f} s, fingerprint {report.fingerprint}",
                flush=True,
            )
            if arguments.story or report.complaints:
                story = report.story if arguments.story else report.story[-arguments.lines :]
                print(*(f"    {line}" for line in story), sep="\n", flush=True)
            for rule in dict(report.complaints):
                broken[rule].append(str(report.seed))
            failed, seconds = failed + bool(report.complaints), seconds + report.seconds
    count = len(arguments.seeds)
    print(f"{failed} of {count} seeds failed. A seed took {seconds / count:.1f} s on average.")
    for rule, seeds in broken.items():
        print(f"    {rule}: {','.join(seeds)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

"""The working tree's bot against that of a git revision: `python -m bench.compare REVISION`.

Both play the races of bench.races at the same moment, so that whatever else the machine does slows them
alike. Both run on this environment's Python and packages. Processor time is the bot's own process, with
its threads. The exit code is 1 if either bot lost a find, a round, a total or an interaction, since that
lightens its load.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.load import Figures, Plan, allow_many_sockets, measure_together
from bench.races import positive
from tests.loopback import BotExited
from tests.loopback.process import PROJECT, TWISTBOT

OVERHEAD = 180  # seconds beyond the window, to start the bots, finish the rounds and check the totals
ROWS: dict[str, Callable[[Figures], str]] = {
    "processor ms a guess": lambda run: f"{run.cpu_ms_a_guess:.3f}",
    "find p50, p95 s": lambda run: f"{run.p50:.2f}, {run.p95:.2f}",
    "verdict p50, p95 s": lambda run: f"{run.verdict_p50:.2f}, {run.verdict_p95:.2f}",
    "finds timed": lambda run: str(run.finds),
    "verdicts timed, unseen": lambda run: f"{run.verdicts}, {run.verdicts_unseen}",
    "guesses a second": lambda run: f"{run.guesses_a_second:.0f}",
    "share of a core": lambda run: f"{run.bot_cpu:.0%}",
    "peak MiB": lambda run: f"{run.peak_mib:.0f}",
    "finds never shown": lambda run: str(run.never_shown),
    "rounds stuck": lambda run: str(run.stuck),
    "wrong totals": lambda run: str(run.wrong_totals),
    "late answers": lambda run: str(run.late),
    "rig lag p95 s": lambda run: f"{run.rig_lag:.2f}",
}


def export(revision: str, folder: Path) -> None:
    """Put a revision's files in a folder, and leave the repository as it is."""
    command = ["git", "archive", "--end-of-options", revision]
    archive = subprocess.run(command, cwd=PROJECT, capture_output=True)
    if archive.returncode:
        sys.exit(f"Git can't give the revision {revision}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)


def report(revision: str, ours: Figures, theirs: Figures) -> None:
    print(f"{'':24}{'working tree':16}{revision}")
    for label, cell in ROWS.items():
        print(f"{label:24}{cell(ours):16}{cell(theirs)}")
    if ours.cpu_ms_a_guess:
        ratio = theirs.cpu_ms_a_guess / ours.cpu_ms_a_guess
        print(f"A guess is {ratio:.2f} times as cheap in the working tree as in {revision}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("revision")
    parser.add_argument("--races", type=positive, default=200, help="for each bot (200)")
    parser.add_argument("--seconds", type=positive, default=60, help="how long to measure (60)")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the logs and databases here")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch)
        export(options.revision, tree)
        ours = Plan(TWISTBOT, options.races, options.seconds)
        theirs = Plan(tree / TWISTBOT.name, options.races, options.seconds, tree=tree)
        limit = options.seconds + 2 * ours.ramp + OVERHEAD
        try:
            runs = asyncio.run(asyncio.wait_for(measure_together([ours, theirs], options.keep), limit))
        except TimeoutError as error:
            sys.exit(f"The run was given up: {str(error) or f'it took over {limit:.0f} s'}.")
        except BotExited as error:
            sys.exit(f"The run could not begin: {error}")
    report(options.revision, *runs)
    if any(run.never_shown or run.stuck or run.wrong_totals or run.late for run in runs):
        sys.exit("A bot lost some of its work, so the comparison is not sound.")


if __name__ == "__main__":
    main()

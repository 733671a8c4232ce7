"""The figures in docs/performance.md, in one run: `make bench`. Use an idle machine.

`make bench ARGS="mix overload"` runs only those named. One that fails doesn't stop the rest.
"""

import subprocess
import sys

NAMES = (
    "races",
    "mix",
    "chat",
    "everyone",
    "overload",
    "hazards",
    "memory",
    "leaderboard",
    "contests",
    "review",
    "marks",
    "erasure",
    "sheets",
    "wheel",
    "stalls",
    "imports",
)

chosen = sys.argv[1:] or NAMES
if unknown := [name for name in chosen if name not in NAMES]:
    sys.exit(f"There is no benchmark {unknown[0]} in this run. Choose from: {', '.join(NAMES)}.")
failed = []
for name in chosen:
    print(f"\n== python -m bench.{name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"bench.{name}"]).returncode:
        failed.append(name)
if failed:
    sys.exit(f"Failed: {', '.join(failed)}.")

"""Every figure in docs/performance.md, in one run: `make bench`. Use an idle machine."""

import subprocess
import sys

for name in ("races", "hazards", "memory", "leaderboard", "erasure", "wheel", "stalls"):
    print(f"\n== python -m bench.{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"bench.{name}"], check=True)

"""What each language costs to load, and how strong its Jotto expert is: `python -m bench.languages`."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from bench.jotto import greedy_entropy
from data.jotto import load_computer
from data.languages import languages
from data.lists import load_lexicon
from engine.games.jotto.clues import SIZES

MIB = 2**20


def resident_bytes() -> int:
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) * 1024


def measure_loading(language: str) -> str:
    """Load a language in a thread, and measure the longest that this keeps the main thread from running.

    The pause is in processor time, so other programs don't count towards it.
    """
    memory, start, pause = resident_bytes(), time.process_time(), 0.0
    with ThreadPoolExecutor() as pool:
        loading = pool.submit(load_lexicon, language)
        while not loading.done():
            before = time.process_time()
            time.sleep(0.001)
            pause = max(pause, time.process_time() - before)
    loading.result()
    seconds, added = time.process_time() - start, (resident_bytes() - memory) / MIB
    return f"loads in {seconds:.2f} s, adds {added:.1f} MiB, longest pause {pause * 1000:.0f} ms"


def measure_expert(size: int, language: str) -> str:
    computer = load_computer(size, language)
    expert = [len(computer.expert_play(secret)) for secret in computer.words]
    greedy = greedy_entropy(computer.words)
    return (
        f"{size} letters, {len(expert):,} secrets: expert {mean(expert):.3f} (worst {max(expert)}), "
        f"greedy entropy {mean(greedy):.3f} (worst {max(greedy)})"
    )


def main() -> None:
    if len(sys.argv) == 1:
        # A process for each language, so that none can reuse memory that another has freed.
        for language in languages():
            subprocess.run([sys.executable, "-m", "bench.languages", language], check=True)
        return
    language = sys.argv[1]
    print(language, measure_loading(language))
    for size in SIZES:
        print(language, measure_expert(size, language))


if __name__ == "__main__":
    main()

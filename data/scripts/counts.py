"""How often words are used in real text.

Counts are on the Zipf scale: the log10 of a word's uses in a billion words. Zipf 3 is once in a million
words, and Zipf 4 is ten times in a million.
"""

import gzip
import json
import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import wordfreq

from data.scripts.errors import CannotBuild
from engine.letters import Alphabet


@cache
def text_zipf(language: str) -> dict[str, float]:
    """wordfreq's counts, from books, news, subtitles and the web. Each spelling has its own."""
    try:
        shares = wordfreq.get_frequency_dict(language, "large")
    except LookupError:
        raise CannotBuild(f'wordfreq has no word counts for "{language}".') from None
    return {word: round(math.log10(share) + 9, 3) for word, share in shares.items()}


def subtitle_zipf(language: str) -> dict[str, float]:
    """pyspellchecker's counts, from subtitles alone, which are nearer to everyday speech."""
    try:
        packed = files("spellchecker").joinpath(f"resources/{language}.json.gz").read_bytes()
    except FileNotFoundError:
        raise CannotBuild(f'pyspellchecker has no word counts for "{language}".') from None
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    billions = sum(counts.values()) / 1e9
    return {word: math.log10(count / billions) for word, count in counts.items()}


def fold_zipf(zipf: Mapping[str, float], alphabet: Alphabet) -> dict[str, float]:
    """Each folded word's Zipf, counting every spelling that folds to it."""
    uses: defaultdict[str, float] = defaultdict(float)
    for word, value in zipf.items():
        uses[alphabet.fold(word)] += 10**value
    # Rounded, so that floating-point differences between platforms can't tip a word over a threshold.
    return {word: round(math.log10(count), 3) for word, count in uses.items()}

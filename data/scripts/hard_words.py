"""Measures how many first meanings use a hard word, by wordfreq's English counts.

A word's Zipf value is the base-10 logarithm of its uses per billion words, so 3 is once in a million.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from wordfreq import zipf_frequency

COMMON_ZIPF = 3.0  # a word at this value or above is common
HARD_ZIPF = 2.3  # a word below this value is hard
SHORT_LENGTH = 6

# A hyphen separates two words, and an apostrophe does not.
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")


@dataclass(frozen=True, slots=True)
class Tally:
    """Which of a group of words have a hard word in their first meaning."""

    hard: list[str]
    total: int

    @property
    def share(self) -> float:
        return len(self.hard) / self.total if self.total else 0


def hard_words(gloss: str) -> list[str]:
    """The hard words of a gloss, including any that a hint would blank."""
    return [word for word in _WORD.findall(gloss.lower()) if zipf_frequency(word, "en") < HARD_ZIPF]


def tally(first_glosses: Mapping[str, str], *, common_only: bool, short_only: bool) -> Tally:
    words = [
        word
        for word in sorted(first_glosses)
        if (not short_only or len(word) <= SHORT_LENGTH)
        and (not common_only or zipf_frequency(word, "en") >= COMMON_ZIPF)
    ]
    return Tally([word for word in words if hard_words(first_glosses[word])], len(words))


def report(first_glosses: Mapping[str, str]) -> str:
    """The figures that the build prints, given the first gloss of each board word."""
    groups = {
        f"common board words of up to {SHORT_LENGTH} letters": (True, True),
        f"all board words of up to {SHORT_LENGTH} letters": (False, True),
        "common board words of any length": (True, False),
    }
    lines = [f"First meanings that use a word under Zipf {HARD_ZIPF}:"]
    for name, (common_only, short_only) in groups.items():
        found = tally(first_glosses, common_only=common_only, short_only=short_only)
        lines.append(f"  {name}: {len(found.hard):,} of {found.total:,} ({found.share:.1%})")
    return "\n".join(lines)

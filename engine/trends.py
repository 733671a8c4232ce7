"""Whether a player is getting better at a game, from how well they did in each of their latest rounds."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

ROUNDS_IN_A_TREND = 200
MAX_STEPS = 4
# With fewer rounds, or a smaller change than this share, a rise is as likely to be luck.
MIN_ROUNDS_TO_JUDGE, MIN_CHANGE = 4, 0.1


class Gauge(NamedTuple):
    """How well a player did in a round, such as 7 words out of 20, or 9 guesses for 1 secret."""

    amount: int = 0
    out_of: int = 0  # 0 if the round says nothing about their skill


def steps(gauges: Sequence[Gauge]) -> list[float]:
    """Split some rounds, in order, into a few runs of nearly equal length, and give the mean of each."""
    count = min(MAX_STEPS, len(gauges))
    edges = [len(gauges) * step // count for step in range(count + 1)] if count else []
    return [_mean(gauges[start:end]) for start, end in pairwise(edges)]


def is_improving(gauges: Sequence[Gauge], *, more_is_better: bool) -> bool:
    """Whether the later half of some rounds is clearly better than the earlier half."""
    if len(gauges) < MIN_ROUNDS_TO_JUDGE:
        return False
    half = len(gauges) // 2
    earlier, later = _mean(gauges[:half]), _mean(gauges[-half:])
    return (later - earlier if more_is_better else earlier - later) > MIN_CHANGE * earlier


def _mean(gauges: Sequence[Gauge]) -> float:
    return sum(gauge.amount / gauge.out_of for gauge in gauges) / len(gauges)

"""When a board that could not be written is tried again."""

import math
import time

from cogs.core.http_errors import status_of

Waits = tuple[int, ...]  # seconds, after each failure in a row. The last repeats

# Refusals count toward a ban, so a board that isn't allowed is tried less than one that hit a fault.
FAULT_WAITS: Waits = (1, 2, 4, 8, 15, 30, 60, 120)
REFUSAL_WAITS: Waits = (5, 30, 120)


def waits_after(error: Exception) -> Waits:
    status = status_of(error)
    return REFUSAL_WAITS if 400 <= status < 500 and status != 429 else FAULT_WAITS


class Backoff:
    def __init__(self) -> None:
        self.failures = 0  # in a row
        self.not_before = -math.inf

    def fail(self, waits: Waits, at_least: float = 0) -> int:
        """Note a failure and put off the next try. Returns how many tries have gone beyond `waits`."""
        self.failures += 1
        self.not_before = time.monotonic() + max(at_least, waits[min(self.failures, len(waits)) - 1])
        return max(0, self.failures - len(waits))

"""Limits how often one person can make the bot do something."""

from collections import OrderedDict
from collections.abc import Hashable


class Allowance:
    """So many uses for each key in any window of time. Times are milliseconds. Old keys are forgotten."""

    def __init__(self, uses: int, window: int) -> None:
        self._uses, self._window = uses, window
        self._used: OrderedDict[Hashable, list[int]] = OrderedDict()  # least recently used first

    def take(self, key: Hashable, now: int) -> int:
        """Use one, and return 0. If none is left, return how long until one is."""
        while self._used and next(iter(self._used.values()))[-1] <= now - self._window:
            self._used.popitem(last=False)
        recent = [at for at in self._used.get(key, ()) if at > now - self._window]
        if len(recent) >= self._uses:
            return recent[0] + self._window - now
        self._used[key] = [*recent, now]
        self._used.move_to_end(key)
        return 0

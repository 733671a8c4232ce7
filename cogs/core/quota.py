"""Limits how often one person can make the bot do something."""

from collections import OrderedDict
from collections.abc import Hashable


class Quota:
    """A sliding-window limit: each key gets `uses` uses in any `window` milliseconds.

    Keys with no recent use are forgotten, so memory stays bounded.
    """

    def __init__(self, uses: int, window: int) -> None:
        self._uses, self._window = uses, window
        self._used: OrderedDict[Hashable, list[int]] = OrderedDict()  # least recently used first

    def time_until_free(self, key: Hashable, now: int) -> int:
        """How long until a key has a use left, or 0 if it has one now."""
        recent = self._recent(key, now)
        return recent[0] + self._window - now if len(recent) >= self._uses else 0

    def take(self, key: Hashable, now: int) -> int:
        """Spend one of a key's uses and return 0, or if it has none left, return how long until it has."""
        while self._used and next(iter(self._used.values()))[-1] <= now - self._window:
            self._used.popitem(last=False)
        if wait := self.time_until_free(key, now):
            return wait
        self._used[key] = [*self._recent(key, now), now]
        self._used.move_to_end(key)
        return 0

    def _recent(self, key: Hashable, now: int) -> list[int]:
        return [at for at in self._used.get(key, ()) if at > now - self._window]

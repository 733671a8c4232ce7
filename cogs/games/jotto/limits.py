"""Limits challenges, since each one pings somebody."""

import math

from cogs.core.quota import Quota
from engine.errors import InputError
from engine.game import MINUTE
from engine.messages import trn

WINDOW = 60 * MINUTE
# Limits for each person in a WINDOW. A person can receive more than any one challenger can send, so that one
# pest can't use up their quota and shut out their friends.
MAX_SENT, MAX_RECEIVED = 20, 30


class ChallengeLimits:
    def __init__(self) -> None:
        self._sent, self._received = Quota(MAX_SENT, WINDOW), Quota(MAX_RECEIVED, WINDOW)

    def check(self, challenger: int, friend: int, now: int) -> None:
        """Raise InputError if the challenger has lately sent too many, or the friend received too many."""
        if wait := self._sent.time_until_free(challenger, now):
            raise InputError(
                trn(
                    "That's a lot of challenges! Send another in {count} minute, or play the computer.",
                    "That's a lot of challenges! Send another in {count} minutes, or play the computer.",
                    math.ceil(wait / MINUTE),
                )
            )
        if wait := self._received.time_until_free(friend, now):
            raise InputError(
                trn(
                    "They've had many challenges lately. Try in {count} minute, or let them ask you.",
                    "They've had many challenges lately. Try in {count} minutes, or let them ask you.",
                    math.ceil(wait / MINUTE),
                )
            )

    def take(self, challenger: int, friend: int, now: int) -> None:
        """Count a challenge against both, or raise as `check` does and count it against neither."""
        self.check(challenger, friend, now)
        self._sent.take(challenger, now)
        self._received.take(friend, now)

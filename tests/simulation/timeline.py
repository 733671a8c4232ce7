"""When each fault and each change was in force. The machine acts on it, and the rules judge by it."""

import math
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto


class Condition(Enum):
    # Of the whole bot.
    DOWN = auto()
    OFFLINE = auto()
    DATABASE_AWAY = auto()
    DATABASE_LOCKED = auto()
    DATABASE_SLOW = auto()
    THREADS_SLOW = auto()
    REQUESTS_FAIL = auto()
    REQUESTS_SLOW = auto()
    # Of a server.
    KICKED = auto()
    CHANGING_NONSTOP = auto()
    CHANGING_LANGUAGE = auto()
    CHANGING_ZONE = auto()
    CHANGING_DEFAULTS = auto()
    CHANGING_SCHEDULES = auto()
    CHANGING_CHANNELS = auto()
    # Of a channel.
    DELETED = auto()
    CANNOT_VIEW = auto()
    CANNOT_SEND = auto()
    CANNOT_READ_HISTORY = auto()
    CANNOT_DECORATE = auto()  # with embeds, pictures or reactions
    STOPPING = auto()
    MOVING_ON = auto()
    NIGHT_DUE = auto()
    # Of a player in a server, given as (server id, player id).
    MAYBE_EXCLUDED = auto()  # from the command that excludes them to the answer that includes them
    EXCLUDED = auto()  # from the answer that excludes them to the command that includes them
    RESETTING = auto()
    AWAY = auto()  # they have left the server, and will join again
    # Of a player in a channel, given as (channel id, player id).
    MUTED = auto()
    # Of a role.
    MODERATING = auto()
    # Of a player.
    ERASING = auto()


FAULTS = (
    Condition.DOWN,
    Condition.OFFLINE,
    Condition.DATABASE_AWAY,
    Condition.DATABASE_LOCKED,
    Condition.DATABASE_SLOW,
    Condition.THREADS_SLOW,
    Condition.REQUESTS_FAIL,
    Condition.REQUESTS_SLOW,
)
CANNOT_HEAR = (Condition.KICKED, Condition.DELETED, Condition.CANNOT_VIEW)
CANNOT_POST = (*CANNOT_HEAR, Condition.CANNOT_SEND)
CANNOT_CATCH_UP = (*CANNOT_HEAR, Condition.CANNOT_READ_HISTORY)


@dataclass
class Period:
    where: object  # None for everywhere
    start: float
    end: float


class Timeline:
    """Times are seconds on the virtual clock."""

    def __init__(self, clock):
        self._clock = clock
        self._periods = defaultdict(list)

    @property
    def now(self):
        return self._clock.elapsed

    def begin(self, condition, where=None, seconds=math.inf, start=None):
        start = self.now if start is None else start
        period = Period(where, start, start + seconds)
        self._periods[condition].append(period)
        return period

    def end(self, condition, where=None):
        for period in self.during([condition], self.now, self.now, where):
            period.end = self.now

    def during(self, conditions, start, end, *places):
        """The periods of these conditions that overlap a span, everywhere or in one of these places."""
        return [
            period
            for condition in conditions
            for period in self._periods[condition]
            if period.start <= end and start < period.end and period.where in (None, *places)
        ]

    def holds(self, condition, *places):
        return bool(self.during([condition], self.now, self.now, *places))

    def is_healthy(self, start, end):
        return not self.during(FAULTS, start, end)

"""The simulated people and servers, with the settings that each server's manager believes it has."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta

MANAGER = "Morgana"
NAMES = ("Annika", "Bartek", "Cosimo", "Dagny", "Eilif")  # none is a word, so each can be searched for
NOTICE = {"daily": 0, "night": 600, "champions": 0}  # how many seconds before its hour each kind posts
NIGHT_LATENESS = 1800  # seconds after its hour, within which a night may still begin


@dataclass(eq=False)
class Person:
    user: object
    home: object  # the server where they ask for their dailies
    erased_at: float = math.inf  # unless they have done something since that the bot may store

    def __str__(self):
        return self.user.name

    @property
    def id(self):
        return self.user.id


@dataclass(eq=False)
class Schedule:
    """One schedule, for as long as neither it nor its server's time zone changed."""

    kind: str
    channel: object
    weekday: int | None
    hour: int
    zone: object
    since: float
    until: float = math.inf
    role: object = None
    game: str = "twist"  # of a night
    rounds: int = 5
    by: str = "points"  # what champions are ranked by
    promised: int | None = None  # the next time that the bot's answer gave, in seconds since 1970

    def hours(self, epoch, until):
        """The times at which it is due, of those that it was set in time to announce."""
        day = datetime.fromtimestamp(epoch + self.since, self.zone).date()
        while (at := datetime.combine(day, time(self.hour), self.zone).timestamp() - epoch) < until:
            if self.weekday in (None, day.weekday()) and self.since < at < self.until + NOTICE[self.kind]:
                yield at
            day += timedelta(days=1)


@dataclass(eq=False)
class Server:
    guild: object
    manager: object  # a Player in the lobby, which is a channel that nothing happens to
    channels: list  # where games are played
    members: dict = field(default_factory=dict)  # a Player for each Person
    zones: list = field(default_factory=lambda: [(0, UTC)])  # each that it has had, and since when
    language: str = "en"
    game_languages: dict = field(default_factory=dict)
    nonstop_channel: object = None
    schedules: list = field(default_factory=list)  # past ones too
    word_lists: list = field(default_factory=list)
    class_lists: dict = field(default_factory=dict)  # the words to assign, by language
    roles: list = field(default_factory=list)
    changing: set = field(default_factory=set)  # what the manager is waiting for an answer about

    def __str__(self):
        return self.guild.name

    @property
    def id(self):
        return self.guild.id

    @property
    def zone(self):
        return self.zones[-1][1]

    def day_at(self, epoch, at):
        """Its date at a time, in the zone that it had then."""
        zone = next(zone for since, zone in reversed(self.zones) if since <= at)
        return datetime.fromtimestamp(epoch + at, zone).date()

    def schedules_during(self, kind, start, end):
        return [
            each for each in self.schedules if each.kind == kind and each.since <= end and start < each.until
        ]

    @property
    def current_schedules(self):
        return [schedule for schedule in self.schedules if schedule.until == math.inf]

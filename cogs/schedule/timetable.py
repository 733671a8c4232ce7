"""When each kind of schedule is due. The jobs act on this, and the settings quote it, so the two agree."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from db.schedules import CHAMPIONS_KIND, DAILY_POST_KIND, NIGHT_KIND, Schedule
from db.servers import Server
from engine.calendar import ONE_DAY, latest_day, moment_of
from engine.game import MINUTE

CHAMPIONS_WEEKDAY, CHAMPIONS_HOUR = 0, 9
NIGHT_NOTICE, NIGHT_LATENESS = 10 * MINUTE, 30 * MINUTE


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One day's run of one server's schedule."""

    server: Server
    schedule: Schedule
    day: date  # in the server's zone, so an hour that daylight saving repeats still has one occurrence

    @property
    def at(self) -> int:
        return moment_of(self.day, self.schedule.hour, self.server.zone)

    def midnight_after(self, days: int) -> int:
        return moment_of(self.day + days * ONE_DAY, 0, self.server.zone)

    def is_same_post(self, other: "Occurrence | None") -> bool:
        """Whether another, from a later reading of the settings, is for the same day and channel."""
        if not other:
            return False
        return (other.day, other.schedule.channel_id) == (self.day, self.schedule.channel_id)


@dataclass(frozen=True, slots=True)
class Timetable:
    kind: str
    too_late_at: Callable[[Occurrence], int]  # for an occurrence that was missed, or keeps failing
    notice: int = 0  # how long before its hour it is due
    is_once_a_day: bool = True  # if not, moving it to later in the day makes it happen again

    def latest(self, server: Server, schedule: Schedule, now: int) -> Occurrence:
        """The last occurrence whose time has come, whether or not it happened."""
        day = latest_day(now + self.notice, schedule.weekday, schedule.hour, server.zone)
        return Occurrence(server, schedule, day)

    def is_wanted(self, occurrence: Occurrence) -> bool:
        """Whether an occurrence has yet to happen, and was still to come when its time was chosen."""
        schedule = occurrence.schedule
        is_done = self.is_once_a_day and schedule.step_on(occurrence.day) in ("posted", "done")
        return bool(schedule.channel_id) and occurrence.at > schedule.set_at and not is_done

    def due(self, server: Server, schedule: Schedule, now: int) -> Occurrence | None:
        """The occurrence that should be happening now, if any should."""
        latest = self.latest(server, schedule, now)
        return latest if self.is_wanted(latest) and now < self.too_late_at(latest) else None

    def upcoming(self, server: Server, schedule: Schedule, now: int) -> Occurrence | None:
        """The next occurrence that will happen, which may be due already. None if the schedule is off."""
        if not schedule.channel_id:
            return None
        occurrence, gap = self.latest(server, schedule, now), 1 if schedule.weekday is None else 7
        while not (self.is_wanted(occurrence) and now < self.too_late_at(occurrence)):
            occurrence = Occurrence(server, schedule, occurrence.day + gap * ONE_DAY)
        return occurrence


DAILY_POST = Timetable(DAILY_POST_KIND, lambda occurrence: occurrence.midnight_after(1))
CHAMPIONS = Timetable(CHAMPIONS_KIND, lambda occurrence: occurrence.midnight_after(7))
NIGHT = Timetable(
    NIGHT_KIND, lambda occurrence: occurrence.at + NIGHT_LATENESS, NIGHT_NOTICE, is_once_a_day=False
)
TIMETABLES = (DAILY_POST, NIGHT, CHAMPIONS)

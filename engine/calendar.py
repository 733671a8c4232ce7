"""Dates in a server's time zone: leaderboard periods, streaks, and the times of its schedules.

A moment is an integer of milliseconds since the Unix epoch.
"""

from calendar import monthrange
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal

from engine.game import DAY, SECOND

Period = Literal["day", "week", "month", "all"]
AskedPeriod = Literal["day", "week", "month", "all", "last_week", "last_month"]

ONE_DAY = timedelta(days=1)


def local_day(at: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(at / SECOND, zone).date()


def first_day(period: Period, day: date) -> date:
    """The first day of the period that contains `day`. Weeks begin on Monday."""
    monday = day - timedelta(days=day.weekday())
    return {"day": day, "week": monday, "month": day.replace(day=1), "all": date.min}[period]


def resolve_period(asked: AskedPeriod, today: date) -> tuple[Period, date]:
    """Resolve a period such as "last_week" into its kind and its last day. A current period ends today."""
    if asked == "last_week":
        return "week", first_day("week", today) - ONE_DAY
    if asked == "last_month":
        return "month", first_day("month", today) - ONE_DAY
    return asked, today


def days_of(asked: AskedPeriod, today: date) -> tuple[date, date]:
    """The first and last day of a period.

    A current period runs to its own end, and not to today. After a server's time zone has moved west, some
    of its results are dated tomorrow.
    """
    period, day = resolve_period(asked, today)
    first = first_day(period, day)
    month_end = day.replace(day=monthrange(day.year, day.month)[1])
    return first, {"day": day, "week": first + 6 * ONE_DAY, "month": month_end, "all": date.max}[period]


def period_key(period: Period, day: date) -> str:
    """A name for the period that holds the day. Keys of one kind sort by date."""
    monday = first_day("week", day)
    return {"day": f"d{day}", "week": f"w{monday}", "month": f"m{day:%Y-%m}", "all": "all"}[period]


def past_periods(at: int) -> list[tuple[str, str]]:
    """The days, the weeks and the months that are over in every time zone by a moment.

    Each is a range of `period_key`s, which includes its start and not its end. The margin is two days.
    """
    first, last = date(1970, 1, 1), local_day(at - 2 * DAY, UTC)
    return [(period_key(period, first), period_key(period, last)) for period in ("day", "week", "month")]


def moment_of(day: date, hour: int, zone: tzinfo) -> int:
    """The moment at which a local hour begins.

    If daylight saving skips that hour, this is the moment just after the skip. If it repeats the hour, this
    is the first of the two.
    """
    return int(datetime.combine(day, time(hour), zone).timestamp()) * SECOND


def latest_day(by: int, weekday: int | None, hour: int, zone: tzinfo) -> date:
    """The latest day on which `hour` had begun by the moment `by`. A `weekday` limits it to those days."""
    day = local_day(by, zone)
    while weekday not in (None, day.weekday()) or moment_of(day, hour, zone) > by:
        day -= ONE_DAY
    return day


def streak(days: Collection[date], today: date) -> int:
    """How many days in a row the player has played, up to now.

    The run may end yesterday, since today can still be played. It may also end up to two days ahead, if they
    played for a server in a time zone further east.
    """
    return max(_run_until(today + ahead * ONE_DAY, days) for ahead in (-1, 0, 1, 2))


def longest_streak(days: Collection[date]) -> int:
    """The most days in a row that have ever been played."""
    return max((_run_until(day, days) for day in days if day + ONE_DAY not in days), default=0)


def _run_until(day: date, days: Collection[date]) -> int:
    """The number of consecutive days in `days` that end with `day`."""
    length = 0
    while day in days:
        length, day = length + 1, day - ONE_DAY
    return length

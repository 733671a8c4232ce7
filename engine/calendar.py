"""Dates as a server sees them: leaderboard periods, streaks, and the hours of its schedules."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal

from engine.game import SECOND

Period = Literal["day", "week", "month", "all"]
AskedPeriod = Literal["day", "week", "month", "all", "last_week", "last_month"]

ONE_DAY = timedelta(days=1)


def local_day(at: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(at / SECOND, zone).date()


def first_day(period: Period, day: date) -> date:
    """When the period that holds a day began."""
    monday = day - timedelta(days=day.weekday())
    return {"day": day, "week": monday, "month": day.replace(day=1), "all": date.min}[period]


def period_meant(asked: AskedPeriod, today: date) -> tuple[Period, date]:
    """The kind of period that was asked for, and its latest day so far."""
    if asked == "last_week":
        return "week", first_day("week", today) - ONE_DAY
    if asked == "last_month":
        return "month", first_day("month", today) - ONE_DAY
    return asked, today


def period_key(period: Period, day: date) -> str:
    """A name for the period that holds the day. Keys of one kind sort by date."""
    monday = first_day("week", day)
    return {"day": f"d{day}", "week": f"w{monday}", "month": f"m{day:%Y-%m}", "all": "all"}[period]


def moment_of(day: date, hour: int, zone: tzinfo) -> int:
    """When a local hour begins. One that the clocks skip comes after the skip; a repeated one, at first."""
    return int(datetime.combine(day, time(hour), zone).timestamp()) * SECOND


def latest_day(by: int, weekday: int | None, hour: int, zone: tzinfo) -> date:
    """The last day whose hour had begun by a time, of those that are on the weekday if one is given."""
    day = local_day(by, zone)
    while weekday not in (None, day.weekday()) or moment_of(day, hour, zone) > by:
        day -= ONE_DAY
    return day


def streak(days: Collection[date], today: date) -> int:
    """Days played in a row. Today may still be unplayed, and in a zone further east it may be past."""
    return max(_run_until(today + ahead * ONE_DAY, days) for ahead in (-1, 0, 1, 2))


def _run_until(day: date, days: Collection[date]) -> int:
    length = 0
    while day in days:
        length, day = length + 1, day - ONE_DAY
    return length

"""Reads a date as people type it, in any of the bot's languages."""

from datetime import date, datetime, time

from data.languages import languages
from engine.errors import InputError
from engine.messages import full_date, tr

MAX_DATE_LENGTH = 40
FIRST_DAY = date(2000, 1, 1)  # an earlier one is a typing mistake, or a wrong reading of a short year


def read_date(text: str, today: date) -> date:
    """A date with no year is the latest such day. Raises InputError if there isn't exactly one reading.

    The first call loads a large library, so make it in a thread.
    """
    # Imported here, so that a bot whose players never type a date doesn't spend 27 MiB on it.
    import dateparser

    readings = {
        moment.date()
        for order in ("DMY", "MDY", "YMD")
        if (
            moment := dateparser.parse(
                text[:MAX_DATE_LENGTH],
                languages=list(languages()),
                settings={
                    "DATE_ORDER": order,
                    "RELATIVE_BASE": datetime.combine(today, time(12)),
                    "TIMEZONE": "UTC",
                    "PREFER_DATES_FROM": "past",
                    "REQUIRE_PARTS": ["day", "month"],
                    "PARSERS": ["relative-time", "absolute-time"],
                },
            )
        )
    }
    if not readings:
        raise InputError(tr("I can't read that as a date. Try `yesterday`, `5 March` or `2026-03-05`."))
    if max(readings) < FIRST_DAY:
        raise InputError(tr("The dailies go back only to {day}.", day=full_date(FIRST_DAY)))
    first, *others = sorted(day for day in readings if day >= FIRST_DAY)
    if others:
        raise InputError(
            tr(
                "That could be {first} or {second}. Write the month as a word, as in `5 March`.",
                first=full_date(first),
                second=full_date(others[0]),
            )
        )
    return first

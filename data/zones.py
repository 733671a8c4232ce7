"""Finds the time zone that someone means by a city, a zone's name or an offset from UTC."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from data.files import read_lines

OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?:[:.]?(00|15|30|45))?")
OFFSETS = range(-12 * 60, 14 * 60 + 1, 15)  # in minutes
# The offsets, in minutes, that are suggested in addition to the whole hours.
ODD_OFFSETS = (-570, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765)
MAX_ZONE_NAME_LENGTH = 100


def find_zone(typed: str) -> str | None:
    """The name to store for a typed city, zone or UTC offset, or None if the text matches none exactly."""
    key = _folded(typed)
    if offset := OFFSET.fullmatch(key):
        minutes = (int(offset[2]) * 60 + int(offset[3] or 0)) * (-1 if offset[1] == "-" else 1)
        return _offset_name(minutes) if minutes in OFFSETS else None
    return _places()[key][1] if key in _places() else None


def suggest_zones(typed: str, limit: int) -> list[tuple[str, str]]:
    """Up to `limit` suggestions for partly typed text, each as (label, zone).

    The start of an offset gives offsets. Other text gives the names that contain it, or if there are none,
    names with a similar spelling.
    """
    key, places = _folded(typed), _places()
    if begun := re.fullmatch(r"(?:utc|gmt)?([+-]?)0?([0-9][0-9:]*|(?<=[+-]))", key):
        names = map(_offset_name, sorted({*OFFSETS[::4], *ODD_OFFSETS}, key=abs))
        starts = tuple(f"UTC{sign}{begun[2]}" for sign in begun[1] or "+-")
        found = [(name, name) for name in (find_zone(typed), *names) if name and name.startswith(starts)]
    else:
        holding = sorted((name for name in places if key in name), key=lambda name: not name.startswith(key))
        found = [places[name] for name in holding or get_close_matches(key, places, limit, 0.75)]
    if (exact := find_zone(typed)) and key not in places:
        found.insert(0, (exact, exact))
    labels: dict[str, str] = {}
    for label, zone in found:
        labels.setdefault(zone, label)
    return [(label, zone) for zone, label in labels.items()][:limit]


def written_name(zone: str) -> str:
    """A stored zone's name, for display.

    The tz database reverses the sign in its Etc zones, so Etc/GMT-2 is shown as UTC+2.
    """
    if reversed_offset := re.fullmatch(r"Etc/GMT([+-][0-9]+)", zone):
        return _offset_name(-60 * int(reversed_offset[1]))
    return zone


def _offset_name(minutes: int) -> str:
    hours, rest = divmod(abs(minutes), 60)
    name = f"UTC{'-' if minutes < 0 else '+'}{hours}"
    return f"{name}:{rest:02}" if rest else name if hours else "UTC"


def _folded(text: str) -> str:
    """A name as a key for matching: without case, accents, spaces or most punctuation.

    Any kind of dash in an offset becomes a plain minus.
    """
    plain = unicodedata.normalize("NFKD", text[:MAX_ZONE_NAME_LENGTH].casefold())
    plain = re.sub(r"[\u2010-\u2015\u2212]", "-", plain)
    plain = re.sub(r"[\s_'’()\u0300-\u036f]", "", plain)
    return re.sub(r"[.-](?![0-9]|$)", "", plain)


@cache
def _places() -> dict[str, tuple[str, str]]:
    """The (label, zone) for each folded name.

    Where names clash, the cities in cities.txt come first, then full zone names, then the city that ends a
    zone's name.
    """
    places: dict[str, tuple[str, str]] = {}
    for line in read_lines("cities.txt"):
        zone, cities = line.split(": ")
        places |= {_folded(city): (f"{city} ({zone})", zone) for city in cities.split(", ")}
    zones = [zone for zone in sorted(available_timezones()) if not re.search(r"localtime|Factory|GMT.", zone)]
    for zone in zones:
        places.setdefault(_folded(zone), (zone, zone))
    for zone in zones:
        places.setdefault(_folded(zone.rpartition("/")[2]), (zone, zone))
    return places

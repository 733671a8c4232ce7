from datetime import datetime, timedelta
from importlib.resources import files
from zoneinfo import available_timezones

import pytest

from data.zones import find_zone, suggest_zones, written_name
from db.servers import zone_named

WRITTEN = {
    "UTC+5:30": ["UTC+5:30", "utc +05:30", "+0530", "GMT+5.30", "+530"],
    "UTC+2": ["UTC+02:00", "gmt+2", " UTC + 2 ", "(UTC+02:00)"],
    "UTC+1": ["+01:00"],
    "UTC-3:30": ["UTC−3:30", "-03:30", "UTC – 3:30"],
    "UTC": ["utc", "UTC+0", "-00:00"],
    "Asia/Kolkata": ["Mumbai", "new delhi", "asia/kolkata"],
    "Asia/Shanghai": ["Beijing", "北京"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo"],
    "Europe/Zurich": ["Zürich"],
    "America/Chicago": ["St. Louis"],
    "America/Port-au-Prince": ["port au prince"],
    None: ["", "UTC+15", "UTC-13", "UTC+5:20", "5", "../../etc/passwd", "localtime", "x" * 6000],
}


@pytest.mark.parametrize("zone", WRITTEN)
def test_zones_are_found_as_people_write_them(zone):
    assert {find_zone(typed) for typed in WRITTEN[zone]} == {zone}


def test_every_listed_zone_exists_and_every_suggestion_is_taken():
    lines = files("data").joinpath("cities.txt").read_text("utf-8").splitlines()
    assert {line.split(":")[0] for line in lines if line[0] != "#"} <= available_timezones()
    for typed in ("", "+", "utc-"):
        offered = [zone for _, zone in suggest_zones(typed, 1000)]
        assert offered and all(find_zone(zone) == zone and zone_named(zone) for zone in offered)


@pytest.mark.parametrize(
    ("typed", "zones"),
    [("Mumbay", ["Asia/Kolkata"]), ("+5", ["UTC+5", "UTC+5:30", "UTC+5:45"]), ("2", ["UTC-2", "UTC+2"])],
)
def test_near_names_are_suggested(typed, zones):
    assert [zone for _, zone in suggest_zones(typed, 25)][: len(zones)] == zones


@pytest.mark.parametrize(
    ("stored", "written", "hours"),
    [
        ("Etc/GMT-2", "UTC+2", 2),
        ("Etc/GMT+11", "UTC-11", -11),
        ("UTC-3:30", "UTC-3:30", -3.5),
        ("UTC", "UTC", 0),
    ],
)
def test_a_stored_offset_has_its_everyday_sign(stored, written, hours):
    assert written_name(stored) == written
    assert datetime(2026, 1, 1, tzinfo=zone_named(stored)).utcoffset() == timedelta(hours=hours)

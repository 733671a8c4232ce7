from datetime import date

import pytest

from data.dates import read_date
from engine.errors import InputError

TODAY = date(2026, 3, 6)


@pytest.mark.parametrize(
    "typed",
    "yesterday|Yesterday |2026-03-05|2026/3/5|5 March|March 5th|5 mar 2026|1 day ago|ayer|5 de marzo|hier|"
    "5.3.26|5 mars|gisteren|5 maart".split("|"),
)
def test_a_date_is_read_as_people_type_it(typed):
    assert read_date(typed, TODAY) == date(2026, 3, 5)


def test_a_date_with_no_year_is_the_latest_such_day_and_digits_will_do_if_they_are_clear():
    typed = ("6 March", "7 March", "13/2", "2/13", "2/2")
    days = ["2026-03-06", "2025-03-07", "2026-02-13", "2026-02-13", "2026-02-02"]
    assert [str(read_date(each, TODAY)) for each in typed] == days


@pytest.mark.parametrize("typed", ["5/3", "05.03.2026", "3-2-26", "26-03-05"])
def test_a_date_with_two_readings_is_refused(typed):
    with pytest.raises(InputError, match="could be"):
        read_date(typed, TODAY)


@pytest.mark.parametrize(
    "typed",
    [
        "5",
        "March",
        "31 February",
        "12:30",
        " ",
        "9" * 40,
        "99999999 years ago",
        "0000-00-00",
        "\0",
        "1/" * 20,
    ],
)
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(InputError, match="can't read"):
        read_date(typed, TODAY)

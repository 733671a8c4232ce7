from datetime import date

import pytest

from data.translations import using_language
from engine.calendar import longest_streak
from engine.messages import ordinal
from engine.trends import Gauge, is_improving, steps


def gauges(*amounts):
    return [Gauge(amount, 10) for amount in amounts]


def test_rounds_are_split_into_at_most_four_steps():
    assert steps([]) == [] and steps(gauges(1, 3)) == [0.1, 0.3]
    assert steps(gauges(1, 1, 2, 4, 5, 5, 6, 10)) == pytest.approx([0.1, 0.3, 0.5, 0.8])


@pytest.mark.parametrize(
    ("amounts", "more", "fewer"),
    [
        ((1, 5, 9), False, False),
        ((5, 5, 5, 5), False, False),
        ((4, 4, 5, 5), True, False),
        ((9, 8, 6, 7), False, True),
    ],
)
def test_only_a_clear_change_over_enough_rounds_is_an_improvement(amounts, more, fewer):
    assert [is_improving(gauges(*amounts), more_is_better=way) for way in (True, False)] == [more, fewer]


def test_the_longest_streak_may_be_long_past():
    assert longest_streak({date(2026, 1, day) for day in (1, 2, 3, 7, 9, 10)}) == 3 and not longest_streak([])


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "1st 2nd 3rd 11th 21st 112th"),
        ("fr", "1er 2e 3e 11e 21e 112e"),
        ("es", "1.º 2.º 3.º 11.º 21.º 112.º"),
    ],
)
def test_a_place_is_written_as_its_language_does(language, expected):
    with using_language(language):
        assert [ordinal(place) for place in (1, 2, 3, 11, 21, 112)] == expected.split()

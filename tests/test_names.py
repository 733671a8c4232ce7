import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.ui.names import column_headings, column_legend, shown_name


@pytest.mark.parametrize("name", ["דנה", "علي", "Dan דן", "ann\u200f"])
def test_a_right_to_left_name_is_isolated(name):
    assert shown_name(name) == shown_name(f"\u2069{name}\u202e") == f"\u2068{name}\u2069"


@pytest.mark.parametrize("name", ["ann", "Zoë", "太郎", "🦊", "कि"])
def test_other_names_are_left_as_they_are(name):
    assert shown_name(name) == name


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u200b", "\uffa0\ufe0f", "\u202e"])
def test_a_name_that_cannot_be_seen_has_a_stand_in(name):
    assert shown_name(name) == "A nameless player"


@pytest.mark.parametrize(
    ("names", "headings", "legend"),
    [
        (["ann", "Computer"], ["ann", "Computer"], ""),
        (["Christopher A", "Christopher B"], ["Christoph…A", "Christoph…B"], ""),
        (["Christopher", "Christopher B"], ["Christopher", "Christoph…B"], ""),
        (["🦊 Zoe\u0308", "Ｂｏｂ"], ["Zoë", "Bob"], ""),
        (["太郎a", "bob"], ["Player 1", "bob"], "Player 1: 太郎a"),
        (["Player 2", "דנה"], ["Player 1", "Player 2"], "Player 1: Player 2\nPlayer 2: \u2068דנה\u2069"),
        (["Sam 🦊", "Sam 🐙"], ["Player 1", "Player 2"], "Player 1: Sam 🦊\nPlayer 2: Sam 🐙"),
    ],
)
def test_columns_tell_people_apart(names, headings, legend):
    assert (column_headings(names, 11), column_legend(names, 11)) == (headings, legend)


@given(st.sampled_from(["", "Christopher"]), st.lists(st.text(max_size=20), min_size=2, max_size=3))
def test_headings_always_differ_fit_and_stay_in_their_block(start, ends):
    headings = column_headings([start + end for end in ends], 11)
    assert len(set(headings)) == len(ends)
    assert all(0 < len(heading) <= 11 and not set(heading) & set("`@\n") for heading in headings)

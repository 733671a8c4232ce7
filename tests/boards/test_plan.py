"""When a board is next written. Each board here was posted at 0 and last written at 100."""

from dataclasses import replace

import pytest

from cogs.boards.plan import (
    FINAL_SCREENFUL,
    NOT_DUE,
    SCREENFUL,
    BoardState,
    Write,
    is_only_tick,
    is_out_of_view,
    next_write,
    pace_picture,
)
from cogs.core.pace import Pace
from cogs.ui.screen import Picture, Screen

PACE = Pace()


def board(**facts):
    return BoardState(
        PACE, **{"has_token": True, "posted_at": 0, "written_at": 100, "tick_from": 100} | facts
    )


@pytest.mark.parametrize(
    ("facts", "due"),
    [
        ({"major_change_at": 100}, 100 + PACE.move_after_miss_gap),
        ({"major_change_at": 100, "major_written_at": 100}, 100 + PACE.move_gap),
        ({"major_change_at": 100, "has_token": False}, 100 + PACE.channel_gap),
        ({"minor_change_at": 100}, 100 + PACE.miss_gap),
        ({"minor_change_at": 100, "is_process_busy": True}, 100 + PACE.busy_miss_gap),
        ({"minor_change_at": 102, "major_written_at": 100}, 102 + PACE.miss_hold),
        ({"minor_change_at": 110, "major_written_at": 100}, 100 + PACE.miss_gap),
        ({"minor_change_at": 102, "major_change_at": 102.1, "major_written_at": 100}, 100 + PACE.move_gap),
        ({"has_countdown": True}, 100 + PACE.tick),
        ({"has_countdown": True, "has_token": False}, 100 + PACE.channel_tick),
        ({"has_countdown": True, "rewrite_at": 102}, 102),
        ({"major_change_at": 100, "retry_at": 130}, 130),
        ({"major_change_at": 100, "hidden_until": 108}, 108),
        ({"major_change_at": 100, "hidden_until": 108, "is_final": True}, 100 + PACE.move_after_miss_gap),
    ],
)
def test_when_a_write_is_due(facts, due):
    assert next_write(board(**facts), 100) == Write(due, moves_down=False)


@pytest.mark.parametrize("facts", [{}, {"has_countdown": True, "is_final": True}, {"retry_at": 130}])
def test_a_board_with_nothing_new_needs_no_write(facts):
    assert next_write(board(**facts), 100) is None


def test_a_write_takes_everything_that_was_waiting():
    state = board(major_change_at=100, minor_change_at=100, rewrite_at=101)
    state.note_write(105)
    assert (next_write(state, 105), state.major_written_at) == (None, 105)


def test_a_buried_board_moves_down_but_not_twice_in_quick_succession():
    state = board(is_buried=True, major_change_at=100)
    assert next_write(state, 100).moves_down
    state.posted_at = 99
    assert not next_write(state, 100).moves_down
    assert next_write(replace(state, is_final=True), 100).moves_down
    state.note_write(100)
    assert next_write(state, 100) == Write(99 + PACE.repost_gap, moves_down=True)


def test_a_buried_board_with_a_countdown_moves_down_at_a_tick():
    state = board(is_buried=True, has_countdown=True, posted_at=98)
    assert next_write(state, 100) == Write(100 + PACE.tick, moves_down=True)


def test_a_final_board_is_out_of_view_sooner():
    assert [is_out_of_view(board(lines_below=lines)) for lines in (SCREENFUL - 1, SCREENFUL)] == [False, True]
    assert is_out_of_view(board(lines_below=FINAL_SCREENFUL, is_final=True))


def test_a_tick_is_told_from_news():
    assert is_only_tick(board(has_countdown=True))
    assert not is_only_tick(board(has_countdown=True, minor_change_at=100))


def test_a_picture_waits_only_if_no_more_than_its_detail_has_changed():
    def screen(subject, detail):
        return Screen("text", "title", picture=Picture(bytes, "", subject, detail))

    state, shown = board(uploaded_at=100), screen("wheel", 1)
    assert pace_picture(state, screen("wheel", 2), shown, 101) == (shown, 100 + PACE.picture_gap)
    assert pace_picture(state, screen("wheel", 2), shown, 103) == (screen("wheel", 2), NOT_DUE)
    assert pace_picture(state, screen("another", 1), shown, 101) == (screen("another", 1), NOT_DUE)

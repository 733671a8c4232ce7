"""When a board is next written, and whether it moves down below the chat.

An idle board is written at once. A busy one waits a moment, so that several changes share one request.
Nothing here does I/O or reads a clock. Times are seconds on the monotonic clock.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from cogs.core.pace import Pace
from cogs.ui.screen import Screen

LONG_AGO, NOT_DUE = -math.inf, math.inf

# Heights on a phone, in lines. A board moves down before it leaves the screen, and a final one sooner.
MESSAGE_HEIGHT, REACTION_HEIGHT, SCREENFUL, FINAL_SCREENFUL = 2, 1, 12, 6
TALL_MESSAGE_HEIGHT = 6  # the least for a message with buttons, such as another board


@dataclass(slots=True)
class BoardState:
    """All that the timing of one board depends on.

    A **major** change is a find, an aid or the ending, and a **minor** one is anything that can wait, such
    as a wrong guess. A **tick** is a write that only updates the countdown.
    """

    pace: Pace

    # The round and the process, as they are now.
    has_countdown: bool = False
    is_final: bool = False
    has_token: bool = False
    is_process_busy: bool = False
    hidden_until: float = LONG_AGO  # in the pause before a round, its letters are a secret

    # What is waiting to be shown.
    major_change_at: float | None = None  # when the oldest one that isn't shown yet was made
    minor_change_at: float | None = None
    rewrite_at: float = NOT_DUE  # for what the last write had to leave out
    lines_below: int = 0  # how much chat has come since the board was posted
    is_buried: bool = False  # the game changed while chat had pushed the board out of view
    pad_tapped_at: float = LONG_AGO  # moving down would push a pad away from under its player's thumb

    # What has been done.
    written_at: float = LONG_AGO  # when the last write began
    major_written_at: float = LONG_AGO  # the same for the last one that had a major change
    tick_from: float = NOT_DUE  # when the last write ended, or the last tick was skipped
    posted_at: float = LONG_AGO
    uploaded_at: float = LONG_AGO
    failures: int = 0  # in a row
    retry_at: float = LONG_AGO

    def note_write(self, now: float) -> None:
        """Note that a write has begun, which will show all that was waiting."""
        if self.major_change_at is not None:
            self.major_written_at = now
        self.written_at, self.tick_from = now, now
        self.major_change_at, self.minor_change_at, self.rewrite_at = None, None, NOT_DUE


class Write(NamedTuple):
    at: float
    moves_down: bool


def next_write(state: BoardState, now: float) -> Write | None:
    """The next write that a board needs. None if it needs none until something changes."""
    due = min(_due_for_changes(state), _due_for_tick(state), _due_for_moving_down(state), state.rewrite_at)
    if due == NOT_DUE:
        return None
    due = max(due, state.retry_at, LONG_AGO if state.is_final else state.hidden_until)
    return Write(due, moves_down(state, max(due, now)))


def moves_down(state: BoardState, at: float) -> bool:
    """Whether a write at this time would post the board anew, below the chat."""
    return state.is_buried and (state.is_final or at >= _may_move_down_at(state))


def is_only_tick(state: BoardState) -> bool:
    """Whether the next write would show nothing new but the time."""
    has_news = (
        state.major_change_at is not None or state.minor_change_at is not None or state.rewrite_at != NOT_DUE
    )
    return state.has_countdown and not has_news


def is_out_of_view(state: BoardState) -> bool:
    return state.lines_below >= (FINAL_SCREENFUL if state.is_final else SCREENFUL)


def pace_picture(state: BoardState, screen: Screen, shown: Screen | None, now: float) -> tuple[Screen, float]:
    """The screen to write now, and when it must be written again.

    An upload is slow, so if only a picture's detail has changed, the old one stays for a moment.
    """
    new, old, due = screen.picture, shown and shown.picture, state.uploaded_at + state.pace.picture_gap
    if new and old and new != old and new.subject == old.subject and now < due:
        return replace(screen, picture=old), due
    return screen, NOT_DUE


def _due_for_changes(state: BoardState) -> float:
    pace, due = state.pace, NOT_DUE
    if state.minor_change_at is not None:
        due = state.written_at + (pace.busy_miss_gap if state.is_process_busy else pace.miss_gap)
        # In a lively channel a find is probably coming, and the two can share a write.
        if state.minor_change_at < state.major_written_at + pace.lively_for:
            due = max(due, state.minor_change_at + pace.miss_hold)
    if state.major_change_at is not None:
        due = min(
            due, max(state.major_written_at + pace.move_gap, state.written_at + pace.move_after_miss_gap)
        )
    return due if state.has_token else max(due, state.written_at + pace.channel_gap)


def _due_for_tick(state: BoardState) -> float:
    if state.is_final or not state.has_countdown:
        return NOT_DUE
    return state.tick_from + (state.pace.tick if state.has_token else state.pace.channel_tick)


def _due_for_moving_down(state: BoardState) -> float:
    """A board with a countdown moves down at one of its ticks. Any other needs a write of its own."""
    has_other_write = (
        state.has_countdown or state.major_change_at is not None or state.minor_change_at is not None
    )
    return _may_move_down_at(state) if state.is_buried and not has_other_write else NOT_DUE


def _may_move_down_at(state: BoardState) -> float:
    return max(state.posted_at + state.pace.repost_gap, state.pad_tapped_at + state.pace.pad_hold)

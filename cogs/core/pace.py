"""How often the bot writes to Discord. Times are seconds. Tests and the demo pass in their own."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pace:
    """A "miss" below is a wrong guess, and a "move" is a change that matters more, such as a find.

    Discord allows about five requests in two seconds with an interaction's token, and five in five seconds
    in a channel.
    """

    move_gap: float = 0.45  # between two edits that show moves
    # before a move, after any edit; short, so that a miss hardly delays a find
    move_after_miss_gap: float = 0.2
    miss_gap: float = 1.0  # between any edit and one that shows only a miss
    # how long a miss waits in a lively channel, so that the next guess can share its edit
    miss_hold: float = 0.5
    lively_for: float = 4  # how long a channel counts as lively after a move is shown
    channel_gap: float = 1.05  # between any two edits of a board that has no token
    busy_miss_gap: float = 4  # replaces `miss_gap` when the process is busy, so most misses wait for a find
    commit_gap: float = 0.025  # after a database commit; moves made in this time share the next commit
    tick: float = 5  # between updates of a board's clock
    channel_tick: float = 30  # replaces `tick` with no token, when each edit counts toward the global limit
    picture_gap: float = 2  # between uploads of a picture whose details alone have changed
    repost_gap: float = 6  # between moves of a board to the bottom of its channel
    pad_hold: float = 10  # after a tap on a Spell pad, before the board may move down over it
    # Events can arrive out of order, so Enter on a Spell pad waits this long for earlier taps.
    reorder_wait: float = 0.25
    # how long a round stays open past its deadline, for guesses that are still on their way
    grace: float = 1.5
    # before a channel's history is closed up to some moment, for words typed by then that are on their way
    delivery_wait: float = 1.5
    # Discord's global limit is 50. The margin is for requests that bunch up in transit.
    requests_per_second: float = 44


UNLIMITED = Pace(
    reorder_wait=0,
    delivery_wait=0,
    commit_gap=0,
    move_after_miss_gap=0,
    miss_hold=0,
    move_gap=0,
    miss_gap=0,
    busy_miss_gap=0,
    channel_gap=0,
    requests_per_second=100_000,
)

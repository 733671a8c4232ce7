"""How often the bot writes to Discord. Times are seconds. Tests and the demo pass in their own."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pace:
    # A token allows about five requests in two seconds, and a channel five in five.
    move_gap: float = 0.45
    move_after_miss_gap: float = 0.2  # so that showing a wrong guess hardly delays the next find
    miss_gap: float = 1.0
    miss_hold: float = 0.5  # in a lively channel, for the next guess to share its edit
    lively_for: float = 4  # after a move is shown
    channel_gap: float = 1.05
    busy_miss_gap: float = 4  # when the process is short of time, wrong guesses wait for the next find
    commit_gap: float = 0.025  # moves that come sooner than this after a commit share the next
    tick: float = 5
    channel_tick: float = 30  # with no token, a tick spends the global budget
    picture_gap: float = 2
    repost_gap: float = 6
    reorder_wait: float = 0.25  # events jitter, so Enter on a pad waits for any tap that it overtook
    grace: float = 1.5  # past the deadline, for guesses in flight
    # Discord allows 50. The rest is left for requests that bunch up on the way.
    requests_per_second: float = 44


UNLIMITED = Pace(
    reorder_wait=0,
    commit_gap=0,
    move_after_miss_gap=0,
    miss_hold=0,
    move_gap=0,
    miss_gap=0,
    busy_miss_gap=0,
    channel_gap=0,
    requests_per_second=100_000,
)

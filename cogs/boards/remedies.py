"""What is done about each way that writing a board can fail. Nothing here does I/O or reads a clock."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from cogs.boards.route import Way
from cogs.core.http_errors import EDITS_USED_UP, THREAD_ARCHIVED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE


class Remedy(Enum):
    # After these, the board is tried again at once.
    POST_ANEW = auto()  # its message has been deleted
    REPLACE_MESSAGE = auto()  # its message takes no more edits, so post another and remove that one
    REST_TOKENS = auto()  # use the channel until the tokens' rate limit has passed
    DROP_PICTURE = auto()
    DROP_TOKEN = auto()
    USE_LAST_RESORT = auto()  # the channel refuses, so use a token whose reply will look broken
    # After these, it waits.
    WAIT_OUT_FAULT = auto()
    WAIT_OUT_REFUSAL = auto()
    # After this, it is never written again.
    REPORT_GONE = auto()


# The seconds to wait after each failure in a row. The last one repeats. Discord bans a bot for too many
# refused requests, so a refusal is tried less often than a fault.
RETRY_DELAYS = {Remedy.WAIT_OUT_FAULT: (1, 2, 4, 8, 15, 30, 60, 120), Remedy.WAIT_OUT_REFUSAL: (5, 30, 120)}


@dataclass(frozen=True, slots=True)
class Failure:
    """A request that failed, and what else the board could try."""

    way: Way
    status: int = 0  # HTTP's, or 0 if there was no answer
    code: int = 0  # Discord's own
    has_timed_out: bool = False
    is_from_proxy: bool = False  # it never reached Discord, so every route would fail alike
    had_picture: bool = False
    can_use_channel: bool = True
    has_last_resort: bool = False

    @property
    def was_edit(self) -> bool:
        return self.way in (Way.EDIT_BY_TOKEN, Way.EDIT_IN_CHANNEL)

    @property
    def used_token(self) -> bool:
        return self.way in (Way.EDIT_BY_TOKEN, Way.POST_BY_TOKEN)

    @property
    def is_slowed(self) -> bool:
        return self.has_timed_out or self.status == 429


# The first row that matches is the one that applies.
REMEDIES: tuple[tuple[Callable[[Failure], bool], Remedy], ...] = (
    (lambda f: f.code == UNKNOWN_CHANNEL, Remedy.REPORT_GONE),
    # The board may still be there: a token can't find it if the bot stopped before acknowledging its press.
    (
        lambda f: f.way is Way.EDIT_BY_TOKEN and f.code == UNKNOWN_MESSAGE and f.can_use_channel,
        Remedy.REPLACE_MESSAGE,
    ),
    (lambda f: f.was_edit and f.code == UNKNOWN_MESSAGE, Remedy.POST_ANEW),
    (lambda f: f.was_edit and f.code in (EDITS_USED_UP, THREAD_ARCHIVED), Remedy.REPLACE_MESSAGE),
    (
        lambda f: f.is_slowed and f.used_token and f.can_use_channel and not f.is_from_proxy,
        Remedy.REST_TOKENS,
    ),
    (lambda f: f.is_slowed or not 400 <= f.status < 500, Remedy.WAIT_OUT_FAULT),
    (lambda f: f.status == 403 and f.had_picture, Remedy.DROP_PICTURE),
    (lambda f: f.used_token, Remedy.DROP_TOKEN),
    (lambda f: f.has_last_resort, Remedy.USE_LAST_RESORT),
)


def remedy_for(failure: Failure) -> Remedy:
    return next((remedy for matches, remedy in REMEDIES if matches(failure)), Remedy.WAIT_OUT_REFUSAL)


def delay_after(remedy: Remedy, failures: int) -> int:
    """The seconds to wait after so many failures in a row."""
    waits = RETRY_DELAYS[remedy]
    return waits[min(failures, len(waits)) - 1]


def gives_up(remedy: Remedy, failures: int, *, has_countdown: bool, is_final: bool) -> bool:
    """Whether to stop trying. A live board with a countdown never does, and a final one has an extra try."""
    if has_countdown and not is_final:
        return False
    return failures > len(RETRY_DELAYS[remedy]) + is_final

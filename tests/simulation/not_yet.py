"""Behaviour that the bot doesn't have yet. Take a name out of `NOT_YET` to have the rules demand it."""

from enum import Enum, auto


class Wanted(Enum):
    # A board that was deleted while the bot wasn't listening, or whose write was given up, comes back or is
    # brought up to date without anyone touching its round.
    BOARDS_MEND_UNPROMPTED = auto()
    # A scheduled post that Discord refused for want of a permission is tried again.
    REFUSED_POSTS_ARE_RETRIED = auto()
    # A post isn't made twice when the server's language changes between two tries.
    POSTS_ARE_KNOWN_IN_ANY_LANGUAGE = auto()
    # A schedule that is moved to later in the day, after it has happened, happens again.
    MOVED_SCHEDULES_HAPPEN = auto()
    # An export has today's results after the time zone moves west.
    EXPORTS_SURVIVE_A_ZONE_CHANGE = auto()


NOT_YET = {
    Wanted.BOARDS_MEND_UNPROMPTED,
    Wanted.REFUSED_POSTS_ARE_RETRIED,
    Wanted.POSTS_ARE_KNOWN_IN_ANY_LANGUAGE,
    Wanted.MOVED_SCHEDULES_HAPPEN,
    Wanted.EXPORTS_SURVIVE_A_ZONE_CHANGE,
}

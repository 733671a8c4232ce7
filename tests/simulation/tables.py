"""Works out from the tally what the tables and streaks of dailies and challenges must show.

A card is drawn a moment before it is seen, so each question is about a `Window` of time. What was true all
through it must be shown, what was true in no part of it must not be, and the rest may go either way.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from tests.simulation.scoring import MAX_LAG, SECONDS_TO_SAVE, Counts
from tests.simulation.timeline import Condition

MAX_OPEN_CHALLENGES = 3
ONE_DAY = timedelta(days=1)
MAX_ATTEMPT_LAG = 120  # seconds, from a press until a fault lets the bot act on it


class Window(NamedTuple):
    start: float
    end: float

    @classmethod
    def before(cls, world, at, seconds=SECONDS_TO_SAVE):
        """When the bot may have read what it shows at a time."""
        is_prompt = world.timeline.is_healthy(at - MAX_LAG, at)
        return cls(at - (seconds if is_prompt else 2 * MAX_LAG), at)


@dataclass
class Row:
    """A player's place in a table."""

    is_certain: bool = False  # that they are in it
    least: float = 0
    most: float = 0


def dailies_of(world, server, *days):
    return [r for r in world.tally.tries() if r.is_daily and r.server is server and r.attempt.day in days]


def tries_at(world, challenge):
    return [round for round in world.tally.tries() if round.attempt.challenge is challenge]


def table(world, tries, window):
    """A row by name for each player who may be listed. Of two tries at a daily, the better counts."""
    by_contest = defaultdict(Row)
    for round in tries:
        if counts := min(has_finished(world, round, window), _is_listed(world, round, window)):
            row, (least, most) = (
                by_contest[round.attempt.person, round.attempt.day, round.game],
                points_of(round),
            )
            row.most = max(row.most, most)
            if counts is Counts.YES:
                row.is_certain, row.least = True, max(row.least, least)
    rows = defaultdict(Row)
    for (person, *_), part in by_contest.items():
        row = rows[str(person)]
        row.is_certain, row.least, row.most = (
            row.is_certain or part.is_certain,
            row.least + part.least,
            row.most + part.most,
        )
    return dict(rows)


def differences(shown, rows):
    """A phrase for each way in which some points by name don't fit a table."""
    for name, points in shown.items():
        if name not in rows:
            yield f"names {name}, who has no place there"
        elif not rows[name].least <= points <= rows[name].most:
            yield f"gives {name} {points} points, and not {rows[name].least} to {rows[name].most}"
    yield from (f"leaves out {name}" for name, row in rows.items() if row.is_certain and name not in shown)


def points_of(round):
    """The least and most. Other rules check a final board against the guesses."""
    return (round.final_board.own_points,) * 2 if round.is_over else (0, math.inf)


def has_finished(world, round, window):
    if round.over_at <= window.start:
        return Counts.YES
    # With no fault in the way, a final board follows the end of its round at once.
    soon = window.end + SECONDS_TO_SAVE
    is_in_play = soon < min(round.over_at, world.now) and (
        world.timeline.is_healthy(round.dealt_at - MAX_LAG, soon)
        or (round.live_boards and round.live_boards[-1].at > soon + 2 * MAX_LAG)
    )
    return Counts.NO if window.end < round.dealt_at - 1 or is_in_play else Counts.MAYBE


def is_kept(world, attempt, window):
    """Whether the bot holds the try that an attempt began. One that it couldn't show is given back."""
    round, timeline = attempt.round, world.timeline
    if window.end < attempt.at or (not round and _is_refused(world, attempt)):
        return Counts.NO
    erasures = timeline.during([Condition.ERASING], attempt.at, window.end, attempt.person.id)
    if round and any(round.dealt_at < each.start and each.end < window.start for each in erasures):
        return Counts.NO
    is_begun = round and round.shown_at <= window.start and not world.tally.is_failed_start(round)
    return Counts.YES if is_begun and not erasures else Counts.MAYBE


def own_days(world, person, window):
    """The days on which a player surely began a daily, and those on which they may have."""
    attempts = (each for each in world.tally.attempts if each.kind == "daily" and each.person is person)
    return _days((each.day, is_kept(world, each, window)) for each in attempts)


def server_days(world, server, window):
    """The same for anyone in a server. No erasure or reset takes a day away."""

    def is_begun(attempt):
        if attempt.round and attempt.round.shown_at <= window.start:
            return Counts.YES
        is_possible = attempt.at <= window.end and (attempt.round or not _is_refused(world, attempt))
        return Counts.MAYBE if is_possible else Counts.NO

    return _days(
        (a.day, is_begun(a)) for a in world.tally.attempts if a.kind == "daily" and a.server is server
    )


def regulars(world, server, monday, window):
    """The names of those who surely played on each of the seven days before a Monday, and who may have."""
    week, certain, possible = {monday - back * ONE_DAY for back in range(1, 8)}, set(), set()
    for person in world.people:
        attempts = (
            a for a in world.tally.attempts if (a.kind, a.person, a.server) == ("daily", person, server)
        )
        days = _days(
            (a.day, _is_listed(world, a.round, window) if a.round else is_kept(world, a, window))
            for a in attempts
        )
        for names, played in zip((certain, possible), days, strict=True):
            names.update([str(person)] if week <= played else [])
    return certain, possible


def run_of_days(days, last_days):
    """The most days in a row that end on any of `last_days`."""

    def length(day):
        return 1 + length(day - ONE_DAY) if day in days else 0

    return max(map(length, last_days))


def is_excluded(world, server, person, window):
    seat = server.id, person.id
    periods = world.timeline.during([Condition.EXCLUDED], *window, seat)
    if any(each.start <= window.start and window.end < each.end for each in periods):
        return Counts.YES
    return Counts.MAYBE if world.timeline.during([Condition.MAYBE_EXCLUDED], *window, seat) else Counts.NO


def _is_listed(world, round, window):
    """Whether a try belongs to its server. A reset takes away only those that have finished."""
    person, counts = round.attempt.person, is_kept(world, round.attempt, window)
    seat = round.server.id, person.id
    for reset in world.timeline.during([Condition.RESETTING], round.dealt_at, window.end, seat):
        if round.over_at < reset.start and reset.end < window.start:
            return Counts.NO
        if has_finished(world, round, Window(reset.start, min(reset.end, window.end))):
            counts = min(counts, Counts.MAYBE)
    return min(counts, Counts(Counts.YES - is_excluded(world, round.server, person, window)))


def _is_refused(world, attempt):
    """Whether an attempt that has had no round surely began none."""
    soon = attempt.at + SECONDS_TO_SAVE
    return soon < world.now and world.timeline.is_healthy(attempt.at - MAX_LAG, soon)


def _days(verdicts):
    verdicts = list(verdicts)
    return tuple({day for day, counts in verdicts if counts >= least} for least in (Counts.YES, Counts.MAYBE))

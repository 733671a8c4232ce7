"""The cards of the dailies and of challenges, and Monday's post, show the tally's results and no spoiler."""

import re
from datetime import date

from tests.simulation import tables
from tests.simulation.rules import RETRY_GAP, at_rest, on_board, on_sight
from tests.simulation.rules.results import span
from tests.simulation.scoring import DAY, MAX_LAG, MINUTE, Counts
from tests.simulation.servers import NAMES
from tests.simulation.tables import MAX_OPEN_CHALLENGES, ONE_DAY, Window
from tests.simulation.timeline import CANNOT_HEAR, CANNOT_POST, FAULTS, Condition

BETWEEN_EDITS = 5
PROMPTLY = 12  # seconds, in which a healthy bot shows a change, even if it has just made an edit
AFTER_FAULT, AFTER_REFUSAL = RETRY_GAP + 2 * MINUTE, RETRY_GAP + 31 * MINUTE
KEPT_UP = 2 * DAY  # a card is kept up to date for at least this long
LETTERS = r"```|\b[A-ZÀ-Ý]{3,}\b|(?:\b[A-ZÑ]\b[^\w\n]+){3}"


def on_card(rule):
    """Add a rule that takes the world, a card and a `Sight` of it."""

    def on_cards_only(world, sight):
        if not sight.card_subject:
            return ()
        return rule(world, world.tally.cards[world.server_of(sight.channel_id), sight.card_subject], sight)

    on_cards_only.__name__ = rule.__name__
    on_sight(on_cards_only)
    return rule


@on_card
def a_card_is_right_when_it_is_written(world, card, sight):
    for problem in _problems(world, card, sight, Window.before(world, sight.at)):
        yield f"{card} {problem}"


@at_rest
async def cards_keep_up(world):
    """Look back at each card just after each change, and once the bot should be over each fault."""
    for card in world.tally.cards.values():
        for at in _moments_to_be_right(world, card):
            sight = [version for version in card.versions if version.at <= at][-1]
            window = Window(at - PROMPTLY + 0.01, at)  # so that rounding can't put the change inside it
            problems = list(_problems(world, card, sight, window))
            if card.deleted_at.get(sight.id, at) < at:
                # A deletion that the bot didn't hear of comes to light with the next edit.
                is_known = problems or _was_heard(world, card, card.deleted_at[sight.id])
                is_owed = (
                    is_known and card.deleted_at[sight.id] <= window.start and _is_current(world, card, at)
                )
                problems = ["hasn't been posted again"] if is_owed else []
            for problem in problems:
                yield f"at {world.clock_time(at)}, {card} {problem}"


@on_card
def there_is_one_card(world, card, sight):
    there = {each.id for each in card.versions if each.id in world.backend.messages.get(each.channel_id, {})}
    # Without the history, the bot can't find a card whose posting it never heard of.
    if len(there) > 1 and not _may_be_lost(world, card):
        yield f"{card} is there {len(there)} times"


@on_card
def edits_of_a_card_are_merged(world, card, sight):
    if len(card.versions) > 2 and len({each.id for each in card.versions[-3:]}) == 1:
        last = card.versions[-2]
        if sight.at - last.at < BETWEEN_EDITS and not world.timeline.during(
            [Condition.DOWN], last.at, sight.at
        ):
            yield f"{card} is edited twice in {sight.at - last.at:.1f} s"


@on_card
def a_channel_has_few_challenges(world, card, sight):
    still_open = [
        other
        for other in world.tally.challenges()
        if other.channel_id == sight.channel_id and sight.at < other.may_close_at
    ]
    if len(still_open) > MAX_OPEN_CHALLENGES:
        yield f"{world.where(sight.channel_id)} has {len(still_open)} challenges open"


@on_board
def no_try_outlasts_the_secret(world, round, board):
    if board.is_live and round.is_try and (card := round.attempt.challenge):
        drawn_at = Window.before(world, board.at).start
        if any(_shows_letters(each) for each in card.versions if each.at < max(drawn_at, round.dealt_at)):
            yield f"{round} is in play, though {card} has shown its words"


@on_sight
def mondays_post_matches_the_tally(world, sight):
    if sight.is_answer or not sight.control("leaderboard.turn"):
        return
    server, window = world.server_of(sight.channel_id), Window.before(world, sight.at)
    _, _, by, *_, day = sight.arguments("leaderboard.turn")
    monday, name = date.fromisoformat(day), f"the champions' post of {server}"
    for problem in _regulars_problems(world, server, sight, monday, window, must_name=True):
        yield f"{name} {problem}"
    if _schedule_throughout(world, server, "champions", window, lambda schedule: schedule.by != by):
        yield f"{name} ranks by {by}"
    if by == "daily":
        week = [monday - back * ONE_DAY for back in range(1, 8)]
        rows, shown = tables.table(world, tables.dailies_of(world, server, *week), window), sight.standings
        # Only the best three who are still in the server are named.
        lowest = min(shown.values()) if len(shown) >= 3 else 0
        for person in world.people:
            is_away = world.timeline.during([Condition.AWAY], *window, (server.id, person.id))
            if (row := rows.get(str(person))) and (is_away or row.least <= lowest):
                row.is_certain = False
        yield from (f"{name} {problem}" for problem in tables.differences(shown, rows))


def _problems(world, card, sight, window):
    """What is wrong with a version of a card, as a picture of some window of time."""
    return (_challenge_problems if card.is_challenge else _daily_problems)(world, card, sight, window)


def _daily_problems(world, card, sight, window):
    day, server, lines = date.fromisoformat(card.subject), card.server, sight.score_lines
    yesterday, today = (
        tables.table(world, tables.dailies_of(world, server, each), window) for each in (day - ONE_DAY, day)
    )
    # Yesterday's line comes first. A line that is alone may be either day's.
    readings = [lines] if len(lines) == 2 else [[{}, *lines, {}][:2], [*lines, {}, {}][:2]]
    yield from min(
        (
            [f"{problem} yesterday" for problem in tables.differences(earlier, yesterday)]
            + [f"{problem} today" for problem in tables.differences(later, today)]
            for earlier, later in readings
        ),
        key=len,
    )
    for name in _names_in(sight.text) - {*yesterday, *today, *_regulars_on(sight)}:
        yield f"names {name}, who has no place there"
    if _shows_letters(sight):
        yield "shows letters"
    # Beginning a daily brings no edit, so a card need only know of those begun before its last.
    known = Window(min(window.start, Window.before(world, sight.at).start), window.end)
    least, most = (
        tables.run_of_days(days, [day - ONE_DAY, day]) for days in tables.server_days(world, server, known)
    )
    if not least <= (streak := sum(sight.numbers_after("🔥")[:1])) <= most:
        yield f"gives a streak of {streak}, and not {span(least, most)}"
    since = card.posted_at - 2 * MAX_LAG
    has_champions = server.schedules_during("champions", since, window.end) or _is_changing(
        world, server, since, window.end
    )
    yield from _regulars_problems(
        world, server, sight, day, window, must_name=day.weekday() == 0 and not has_champions
    )


def _challenge_problems(world, card, sight, window):
    tries = tables.tries_at(world, card)
    rows = tables.table(world, tries, window)
    yield from tables.differences(sight.standings, rows)
    if list(sight.standings.values()) != sorted(sight.standings.values(), reverse=True):
        yield "isn't in order"
    for name in _names_in(sight.text) - set(rows):
        person = world.person_named(name)
        erasures = world.timeline.during([Condition.ERASING], 0, window.end, person.id)
        opened_at = world.tally.time_of(int(card.subject.removeprefix("c")))
        if person.id != card.starter or any(opened_at < e.start and e.end < window.start for e in erasures):
            yield f"names {name}, who has no place there"
    is_open = bool(sight.control("challenge.play"))
    if is_open and card.closed_at <= window.start:
        yield "is still open"
    if window.end < card.may_close_at and not is_open:
        yield "has closed too soon"
    if is_open and _shows_letters(sight):
        yield "shows letters while it is open"
    attempts = [each for each in world.tally.attempts if each.challenge is card]
    is_all_over = all(
        each.round.over_at <= window.start if each.round else tables.is_kept(world, each, window) is Counts.NO
        for each in attempts
    )
    if card.closed_at <= window.start and is_all_over and not _shows_letters(sight):
        yield "doesn't show its words"


def _regulars_problems(world, server, sight, monday, window, must_name):
    shown, (certain, possible) = _regulars_on(sight), tables.regulars(world, server, monday, window)
    for name in sorted(shown - possible):
        yield f"says that {name} played on all seven days"
    for name in sorted(certain - shown) if must_name else ():
        yield f"doesn't say that {name} played on all seven days"


def _moments_to_be_right(world, card):
    """The times so far at which nothing excuses a card for being out of date."""
    timeline, server = world.timeline, card.server
    if _may_be_lost(world, card):
        return
    seats = [place for person in world.people for place in (person.id, (server.id, person.id))]
    moderation = (Condition.ERASING, Condition.RESETTING, Condition.MAYBE_EXCLUDED)
    if card.is_challenge:
        tries = tables.tries_at(world, card)
    else:
        day = date.fromisoformat(card.subject)
        tries = tables.dailies_of(world, server, day - ONE_DAY, day)
    changes = [
        card.closed_at,
        *card.deleted_at.values(),
        *(round.over_at for round in tries),
        *(each.end for each in timeline.during(moderation, card.posted_at, world.now, *seats)),
        *(each.start for each in timeline.during([Condition.EXCLUDED], card.posted_at, world.now, *seats)),
    ]
    # These bring the whole card up to date, whatever went wrong before.
    prompted = {change + PROMPTLY for change in (*card.deleted_at.values(), *(r.over_at for r in tries))}
    obstacles = timeline.during((*FAULTS, *CANNOT_POST), card.posted_at - MINUTE, world.now, *card.places)
    refusals = timeline.during(CANNOT_POST, card.posted_at - MINUTE, world.now, *card.places)
    recoveries = [each.end + AFTER_FAULT for each in obstacles] + [
        each.end + AFTER_REFUSAL for each in refusals
    ]

    def is_clear(periods, at, seconds):
        return not any(each.start <= at and at - seconds < each.end - 0.01 for each in periods)

    for at in sorted({*(change + PROMPTLY for change in changes), *recoveries, world.now}):
        if card.posted_at < at <= min(world.now, card.posted_at + KEPT_UP):
            has_recovered = is_clear(obstacles, at, AFTER_FAULT) and is_clear(refusals, at, AFTER_REFUSAL)
            is_prompted = at in prompted and is_clear(obstacles, at, PROMPTLY + MAX_LAG)
            if has_recovered or is_prompted:
                yield at


def _may_be_lost(world, card):
    """Whether the bot may never have learnt that one of a card's posts arrived."""
    timeline, posts = world.timeline, {each.id: each for each in reversed(card.versions)}
    for post in posts.values():
        if timeline.is_healthy(post.at - 1, post.at + 1):
            continue
        until = next(
            (each.at for each in card.versions if each.id == post.id and each is not post), world.now
        )
        if timeline.during([Condition.CANNOT_READ_HISTORY], post.at, until, post.channel_id):
            return True
    return False


def _was_heard(world, card, at):
    return not world.timeline.during((*FAULTS, *CANNOT_HEAR), at - MAX_LAG, at + 1, *card.places)


def _is_current(world, card, at):
    """Only an open challenge is posted again, and today's card in the channel that the post is set to."""
    if card.is_challenge:
        return at < card.may_close_at
    window = Window(card.versions[0].at, at)
    is_set = _schedule_throughout(
        world, card.server, "daily", window, lambda s: s.channel.id == card.channel_id
    )
    return is_set and str(world.day_in(card.server, at)) == card.subject


def _schedule_throughout(world, server, kind, window, is_wanted):
    schedules = server.schedules_during(kind, *window)
    is_steady = len(schedules) == 1 and not _is_changing(world, server, *window)
    return is_steady and window.end < schedules[0].until and is_wanted(schedules[0])


def _is_changing(world, server, start, end):
    return world.timeline.during(
        [Condition.CHANGING_SCHEDULES, Condition.CHANGING_ZONE], start, end, server.id
    )


def _shows_letters(sight):
    return bool(re.search(LETTERS, sight.text))


def _names_in(text):
    return {name for name in NAMES if name in text}


def _regulars_on(sight):
    """The names in a line that has nothing but names."""
    lines = (set(re.findall(r"\w+", line)) for line in sight.text.splitlines())
    return next((words for words in lines if words and words <= set(NAMES)), set())

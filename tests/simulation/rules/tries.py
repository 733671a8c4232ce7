"""Each player has one try at a contest's one puzzle, and is told truly how it went."""

import re
from dataclasses import replace

from tests.simulation import tables, users
from tests.simulation.rules import at_rest, on_board
from tests.simulation.rules.results import span
from tests.simulation.scoring import MAX_LAG, SECONDS_TO_SAVE, Counts, claims
from tests.simulation.tables import MAX_ATTEMPT_LAG, ONE_DAY, Window
from tests.simulation.timeline import Condition

GAMES = 4  # each has a daily
PLACE_SIGNS = tuple("🥇🥈🥉🚩👥")


@on_board
def a_try_is_the_one_that_was_asked_for(world, round, board):
    if not (round.is_solo and round.live_boards and board is round.live_boards[0]):
        return
    attempt = round.attempt
    if round.puzzle.practice == attempt.is_try or attempt.game not in (None, round.game):
        yield f"{round} isn't {attempt}"
    if attempt.kind == "review" and round.game != "unscramble":
        yield f"{attempt} is {round}"
    for other in world.tally.rounds.values():
        if other is not round and _contest_of(other) == _contest_of(round):
            # An earlier day's puzzle may have been made up for practice, before a change of zone reopened it.
            if other.is_try and replace(round.puzzle, practice=False) != other.puzzle:
                yield f"{round} and {other} are different puzzles"
            is_second = round.is_try and other.is_try and other.attempt.person is attempt.person
            if is_second and tables.is_kept(world, other.attempt, Window(attempt.at, board.at)) is Counts.YES:
                yield f"{round} is a second try, after {other}"
    if why := _why_not(world, attempt, Window(attempt.at - 1, round.dealt_at + 1), Counts.YES):
        yield f"{round} began, though {why}"


@at_rest
async def a_start_that_nothing_forbids_gives_a_round(world):
    for attempt in world.tally.attempts:
        window = Window(attempt.at - SECONDS_TO_SAVE, attempt.at + SECONDS_TO_SAVE)
        if attempt.round or not world.timeline.is_healthy(attempt.at - MAX_ATTEMPT_LAG, window.end):
            continue
        theirs = [a for a in world.tally.attempts if a.person is attempt.person and a.at < attempt.at]
        is_busy = any(each.round and each.round.over_at > window.start for each in theirs)
        begun = [
            each
            for each in theirs
            if (each.kind, each.day, each.challenge) == (attempt.kind, attempt.day, attempt.challenge)
            and tables.is_kept(world, each, window)
        ]
        if attempt.kind == "daily" and not attempt.game:
            is_used = len(begun) >= GAMES
        else:
            is_used = attempt.is_try and any(each.game in (None, attempt.game) for each in begun)
        is_erasing = world.timeline.during([Condition.ERASING], *window, attempt.person.id)
        if not (is_busy or is_used or is_erasing or _why_not(world, attempt, window, Counts.MAYBE)):
            yield f"{attempt}, asked for at {world.clock_time(attempt.at)}, never began"


@on_board
def a_final_board_places_its_try(world, round, board):
    if not round.is_solo or board.is_live or board.at != round.over_at or not round.live_boards:
        return
    if not round.is_try:
        if board.numbers_after(PLACE_SIGNS) or board.numbers_after("🔥") or board.control("daily.next"):
            yield f"{round} is practice, yet has a place, a streak or Next"
        return
    # A fault may hold a final board up, or leave it without what is read from the database.
    last_live = round.live_boards[-1].at
    is_prompt = world.timeline.is_healthy(last_live - MAX_LAG, board.at)
    window = Window(board.at - SECONDS_TO_SAVE if is_prompt else last_live - MAX_LAG, board.at)
    if world.timeline.during([Condition.ERASING], round.attempt.at, board.at, round.attempt.person.id):
        return
    problems = list(_place_problems(world, round, board, window, is_prompt))
    if round.is_daily and (is_prompt or board.numbers_after("🔥")):
        problems += _daily_problems(world, round, board, window)
    yield from (f"the final board of {round} {problem}" for problem in problems)


@at_rest
async def the_menu_ticks_off_what_is_done(world):
    """Ask whoever played last, if they know how each of today's tries stands."""
    if not (dailies := [round for round in world.tally.tries() if round.is_daily]):
        return
    person, server, began = dailies[-1].attempt.person, dailies[-1].server, world.now
    menu = await users.answer_to(world, await users.command(world, server.members[person], "daily"))
    window, day = Window(began - SECONDS_TO_SAVE, world.now), world.day_in(server, began)
    expected = []
    for attempt in world.tally.attempts:
        if (attempt.kind, attempt.person, attempt.day) == ("daily", person, day):
            if (counts := tables.is_kept(world, attempt, window)) is Counts.MAYBE:
                return
            if counts and attempt.round.language == server.language:
                if not attempt.round.over_at < window.start:
                    return
                expected.append(attempt.round.final_board.own_points)
    shown = [int(points) for points in re.findall(r"^✅\D+(\d+)", menu.text, re.MULTILINE)]
    if sorted(shown) != sorted(expected) and day == world.day_in(server, world.now):
        yield f"/daily ticks off scores of {shown} for {person}, and not {expected}"


@at_rest
async def a_review_is_private_and_its_readers_own(world):
    while world.tally.reviews:
        round, person, review = world.tally.reviews.pop()
        if not review.is_private:
            yield f"everyone can see {person}'s review of {round}"
        is_countable = round.game == "twist" or (round.game == "wheel" and not round.puzzle.nine_only)
        # A round that was stopped in the pause before it leads to the review of the one before.
        is_countable = is_countable and (round.live_boards or not round.has_clock)
        # A round is deleted once all who had a part in it have erased their data.
        whose = [person.id] if review.title else [each.id for each in world.people]
        if not is_countable or world.timeline.during([Condition.ERASING], round.dealt_at, world.now, *whose):
            continue
        words = [rivals for rivals in claims(world.tally, round) if rivals[0].guess.word in round.board_words]
        own = [[claim.guess.player == person.id for claim in rivals] for rivals in words]
        least = sum(all(each) and rivals[-1].is_certain for each, rivals in zip(own, words, strict=True))
        body = review.text.partition("\n")[2]  # the title may have the round's number
        most, shown = sum(map(any, own)), [int(number) for number in re.findall(r"\d+", body)[:2]]
        if not (shown[1:] == [len(round.board_words)] and least <= shown[0] <= most):
            yield f"{person} found {span(least, most)} words in {round}, and is told {review.text[:60]!r}"


def _contest_of(round):
    """What is the same for two rounds that must have the same puzzle."""
    if not round.is_solo or round.attempt.kind == "review":
        return round.id
    return round.attempt.challenge or (round.attempt.day, round.game, round.language)


def _why_not(world, attempt, window, sureness):
    """A reason to refuse an attempt that held all through a window, or with MAYBE, that may have held."""
    server, is_sure = attempt.server, sureness is Counts.YES
    if card := attempt.challenge:
        if card.closed_at <= window.start if is_sure else card.may_close_at <= window.end:
            return "its challenge had closed"
        if tables.is_excluded(world, server, attempt.person, window) >= sureness:
            return "its player is excluded"
        if not is_sure and world.timeline.during([Condition.AWAY], *window, (server.id, attempt.person.id)):
            return "its player had left the server"
    elif attempt.day:
        if world.timeline.during([Condition.CHANGING_ZONE], *window, server.id):
            return None if is_sure else "the zone was changing"
        todays = [world.day_in(server, at) for at in window]
        is_wrong = [attempt.day != today if attempt.is_try else attempt.day >= today for today in todays]
        if all(is_wrong) if is_sure else any(is_wrong):
            return f"it is for {attempt.day}, and today is {todays[0]}"
        practised = (
            each.kind == "earlier" and each.day == attempt.day and attempt.game in (None, each.game)
            for each in world.tally.attempts
            if each.person is attempt.person
        )
        if not is_sure and attempt.is_try and any(practised):
            return "its player has had it as practice"
    elif not is_sure and world.timeline.during([Condition.ERASING], 0, window.end, attempt.person.id):
        return "the round to practise was erased"
    return None


def _place_problems(world, round, board, window, is_prompt):
    person, points = round.attempt.person, board.own_points
    if round.is_daily:
        tries = [r for r in tables.dailies_of(world, round.server, round.attempt.day) if r.game == round.game]
    else:
        tries = tables.tries_at(world, round.attempt.challenge)
    rows = tables.table(world, tries, window)
    own, others = rows.pop(str(person), None), rows.values()
    if not (shown := board.numbers_after(PLACE_SIGNS)):
        removals = (Condition.MAYBE_EXCLUDED, Condition.RESETTING)
        if is_prompt and not world.timeline.during(removals, *window, (round.server.id, person.id)):
            yield "gives no place"
    elif not own:
        yield f"gives a place to {person}, who has none"
    else:
        best = 1 + sum(row.is_certain and row.least > own.most for row in others)
        worst = 1 + sum(row.most > points for row in others)
        fewest, most = 1 + sum(row.is_certain for row in others), 1 + len(others)
        if not (best <= shown[0] <= worst and fewest <= shown[-1] <= most):
            yield f"says {shown[0]} of {shown[-1]}, and not {span(best, worst)} of {span(fewest, most)}"


def _daily_problems(world, round, board, window):
    person, day, server = round.attempt.person, round.attempt.day, round.server
    certain, possible = tables.own_days(world, person, window)
    # After a change of zone, a player may have played a later day already.
    last_days = [day + ahead * ONE_DAY for ahead in (-1, 0, 1, 2)]
    least, most = (tables.run_of_days(days | {day}, last_days) for days in (certain, possible))
    if not least <= (streak := sum(board.numbers_after("🔥")[:1])) <= most:
        yield f"gives a streak of {streak}, and not {span(least, most)}"

    theirs = {
        each: counts
        for each in world.tally.attempts
        if each.kind == "daily" and each.person is person and each.round is not round
        if (counts := tables.is_kept(world, each, window))
    }
    earlier = [
        (min(counts, tables.has_finished(world, each.round, window)), *tables.points_of(each.round))
        for each, counts in theirs.items()
        if each.round and each.round.game == round.game
    ]
    points, sure = board.own_points, [least for counts, least, _ in earlier if counts is Counts.YES]
    if "⭐" in board.text:
        if not earlier or any(least >= points for least in sure):
            yield f"calls {points} points a personal best"
    elif sure and all(most < points for _, _, most in earlier):
        yield f"doesn't call {points} points a personal best"

    today = world.day_in(server, board.at)
    changes = (Condition.CHANGING_ZONE, Condition.CHANGING_LANGUAGE)
    if today == world.day_in(server, window.start) and not world.timeline.during(changes, *window, server.id):
        todays = {
            each: counts
            for each, counts in (theirs | {round.attempt: Counts.YES}).items()
            if each.day == today
        }
        done = {
            each.round.game
            for each, counts in todays.items()
            if counts is Counts.YES and each.round.language == server.language
        }
        if len(done) == GAMES if board.control("daily.next") else len(todays) < GAMES:
            yield f"{'has' if board.control('daily.next') else 'lacks'} Next, with {len(done)} dailies played"

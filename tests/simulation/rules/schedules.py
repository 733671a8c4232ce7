"""Each scheduled thing has happened once, or the bot has said why not."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from tests.simulation.not_yet import NOT_YET, Wanted
from tests.simulation.rules import at_rest
from tests.simulation.rules.scores import exported_results
from tests.simulation.scoring import DAY, MINUTE
from tests.simulation.servers import NIGHT_LATENESS, NOTICE
from tests.simulation.timeline import CANNOT_POST, FAULTS, Condition

RETRY_GAP = 5 * MINUTE
NIGHT_ROUNDS = 5  # which no simulated player ever asks for


@at_rest
async def schedules_happen_once(world):
    for server in world.servers:
        for schedule in server.schedules:
            for at in schedule.hours(world.epoch, until=min(world.now, schedule.until)):
                name = f"the {schedule.kind} of {server} at {world.clock_time(at)}"
                async for problem in _problems(world, server, schedule, at):
                    yield f"{name} {problem}"


@at_rest
async def hello_is_said_only_for_an_invitation(world):
    for server in world.servers:
        hellos = [
            post
            for post in world.tally.posts
            if _kind_of(post) == "hello" and any(post.channel_id == each.id for each in server.channels)
        ]
        invitations = world.timeline.during([Condition.KICKED], 0, world.now, server.id)
        if len(hellos) > len(invitations):
            yield f"{server} was greeted {len(hellos)} times, for {len(invitations)} invitations"


async def _problems(world, server, schedule, at):
    due, too_late = at - NOTICE[schedule.kind], _too_late_at(world, schedule, at)
    places, until = (server.id, schedule.channel.id), min(world.now, schedule.until, too_late + RETRY_GAP)
    posted = [
        post
        for post in world.tally.posts
        if post.channel_id == schedule.channel.id and due - 1 <= post.at < until
    ]
    posts = [post for post in posted if _kind_of(post) == schedule.kind and post.at < too_late]
    is_hard_to_find = [Condition.CANNOT_READ_HISTORY]
    if Wanted.POSTS_ARE_KNOWN_IN_ANY_LANGUAGE in NOT_YET:
        is_hard_to_find.append(Condition.CHANGING_LANGUAGE)
    if len(posts) > 1 and not world.timeline.during(is_hard_to_find, posts[0].at, posts[-1].at, *places):
        yield f"was posted {len(posts)} times"
    matches = [
        round
        for round in world.tally.rounds_in(schedule.channel.id)
        if round.game == "twist"
        and (round.puzzle.rounds, round.puzzle.number) == (NIGHT_ROUNDS, 1)
        and at - 1 <= round.dealt_at < until
    ]
    if schedule.kind == "night" and len(matches) > 1:
        yield f"began {len(matches)} times"
    if _is_excused(world, server, schedule, at):
        return
    could_post = _has_calm_spell(world, max(due, schedule.since), min(until, too_late), places)
    if could_post and not posts and (schedule.kind != "champions" or await _had_scorers(world, server, at)):
        yield "was never posted"
    could_begin = _has_calm_spell(world, too_late - RETRY_GAP - MINUTE, until, places, RETRY_GAP + 2 * MINUTE)
    has_said_why = any(_kind_of(post) == "notice" for post in posted)
    was_kicked = world.timeline.during([Condition.KICKED], due, until, server.id)
    if schedule.kind == "night" and could_begin and not (matches or has_said_why or was_kicked):
        yield "neither began nor was called off"


def _kind_of(post):
    if post.control("daily.play"):
        return "daily"
    if post.control("settings.show"):
        return "hello"
    return "champions" if post.standings else "night" if post.title else "notice"


def _too_late_at(world, schedule, at):
    if schedule.kind == "night":
        return at + NIGHT_LATENESS
    day = datetime.fromtimestamp(world.epoch + at, schedule.zone).date()
    last_day = day + timedelta(days=1 if schedule.kind == "daily" else 7)
    return datetime.combine(last_day, time(), schedule.zone).timestamp() - world.epoch


def _is_excused(world, server, schedule, at):
    due, places = at - NOTICE[schedule.kind], (server.id, schedule.channel.id)
    for refusal in world.timeline.during(CANNOT_POST, due, _too_late_at(world, schedule, at), *places):
        was_posted_before = _has_calm_spell(world, due, refusal.start, places) and schedule.kind != "night"
        if not was_posted_before and Wanted.REFUSED_POSTS_ARE_RETRIED in NOT_YET:
            return True
    # Each day has one occurrence, and an earlier setting may have used it up.
    earlier = [
        replace(each, until=schedule.since)
        for each in server.schedules
        if each.kind == schedule.kind and each.since < schedule.since
    ]
    has_happened_lately = any(hour > at - 2 * DAY for each in earlier for hour in each.hours(world.epoch, at))
    if earlier and world.timeline.during([Condition.CHANGING_ZONE], at - 2 * DAY, at, server.id):
        return True
    return has_happened_lately and (schedule.kind != "night" or Wanted.MOVED_SCHEDULES_HAPPEN in NOT_YET)


def _has_calm_spell(world, start, end, places, seconds=RETRY_GAP + MINUTE):
    """Whether nothing was in the bot's way for long enough that it must have had a try."""
    for obstacle in sorted(
        world.timeline.during((*FAULTS, *CANNOT_POST), start, end, *places), key=lambda p: p.start
    ):
        if obstacle.start - start >= seconds:
            return True
        start = max(start, obstacle.end)
    return end - start >= seconds


async def _had_scorers(world, server, at):
    """Whether points from last week were surely on the leaderboard at the hour of the champions' post."""
    monday = datetime.fromtimestamp(world.epoch + at, server.zone).date()
    return any(
        result.points
        and monday - timedelta(days=7) <= result.day < monday
        and world.tally.rounds[result.round_id].over_at < at
        and not world.timeline.during([Condition.MAYBE_EXCLUDED], at, world.now, (server.id, result.player))
        for result in await exported_results(world, server)
    )

"""Each scheduled thing has happened once, or the bot has said why not."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta

import discord

from cogs.ui.screen import DONE, LIVE
from tests.simulation.rules import RETRY_GAP, at_a_second_look, at_rest, on_sight
from tests.simulation.rules.scores import last_weeks_results
from tests.simulation.scoring import DAY, MINUTE
from tests.simulation.servers import NIGHT_LATENESS, NOTICE
from tests.simulation.timeline import CANNOT_POST, FAULTS, Condition

NIGHT_ROUNDS = (4, 5)  # which no simulated player ever asks for


@at_rest
async def schedules_happen_once(world):
    for server in world.servers:
        for schedule in server.schedules:
            for at in schedule.hours(world.epoch, until=min(world.now, schedule.until)):
                name = f"the {schedule.kind} of {server} at {world.clock_time(at)}"
                async for problem in _problems(world, server, schedule, at):
                    yield f"{name} {problem}"


@at_rest
async def announcements_say_what_will_happen(world):
    async for problem in at_a_second_look(lambda: _announcement_problems(world)):
        yield problem


async def _announcement_problems(world):
    for server in world.servers:
        nights = [schedule for schedule in server.current_schedules if schedule.kind == "night"]
        hours = [at for night in nights for at in night.hours(world.epoch, world.now + DAY)]
        rounds = [r for r in world.tally.rounds.values() if r.server is server and _is_first_of_a_night(r)]
        for channel in server.channels:
            for post in (post for post in world.messages_in(channel.id) if _kind_of(post) == "night"):
                posted_at = discord.utils.snowflake_time(post.id).timestamp() - world.epoch
                has_begun = any(posted_at - 1 <= round.dealt_at < posted_at + DAY for round in rounds)
                is_coming = any(
                    world.now < at + NIGHT_LATENESS and (world.epoch + at in post.times or at <= world.now)
                    for at in hours
                )
                # Without the history, the bot can't find an announcement whose posting it never heard of.
                is_lost = world.timeline.during(
                    [Condition.CANNOT_READ_HISTORY], posted_at, world.now, channel.id
                )
                if post.colour == LIVE and not is_lost and (has_begun or not is_coming):
                    yield f"an announcement in #{channel.name} still says {post.text!r}"
                if post.colour == DONE and not any(posted_at - 1 <= round.dealt_at for round in rounds):
                    yield f"an announcement in #{channel.name} says that a match began, and none did"


@at_rest
async def an_unplayed_nonstop_round_is_in_the_servers_language(world):
    async def problems():
        for server in world.servers:
            race = server.nonstop_channel and world.tally.latest_race(server.nonstop_channel.id)
            if race and race.puzzle.mode == "nonstop" and not race.is_over:
                is_untouched = not any(
                    guess.at > race.dealt_at for guess in world.tally.guesses[race.channel_id]
                )
                if is_untouched and race.language != server.game_languages.get(race.game, server.language):
                    yield f"{race} is still in {race.language}"

    async for problem in at_a_second_look(problems):
        yield problem


@on_sight
def posts_name_only_who_and_what_is_there(world, sight):
    if sight.is_answer or not (guild_id := world.backend.channels[sight.channel_id].guild_id):
        return
    for person in (person for person in world.people if str(person) in sight.text):
        away = world.timeline.during([Condition.AWAY], sight.at, sight.at, (guild_id, person.id))
        is_champion = _kind_of(sight) == "champions" and str(person) in sight.standings
        if is_champion and any(each.start < sight.at - 25 for each in away):
            yield f"{person} is announced as a champion after leaving"
        muted = world.timeline.during([Condition.MUTED], sight.at, sight.at, (sight.channel_id, person.id))
        if (
            _kind_of(sight) == "share"
            and not sight.round_id
            and muted
            and world.timeline.is_healthy(sight.at - 60, sight.at)
        ):
            yield f"a daily is shared for {person}, who can't write there"
    is_gone = any(
        int(role) not in world.backend.get_guild(guild_id).roles
        for role in re.findall(r"^<@&(\d+)>", sight.text)
    )
    if is_gone and world.timeline.is_healthy(sight.at - 60, sight.at):
        yield "a post mentions a role that has been deleted"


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
    if len(posts) > 1 and not world.timeline.during(
        [Condition.CANNOT_READ_HISTORY], posts[0].at, posts[-1].at, *places
    ):
        yield f"was posted {len(posts)} times"
    matches = [
        round
        for round in world.tally.rounds_in(schedule.channel.id)
        if _is_first_of_a_night(round) and at - 1 <= round.dealt_at < until
    ]
    for match in matches if schedule.kind == "night" else ():
        if (match.game, match.series.rounds) != (schedule.game, schedule.rounds):
            yield f"was {match}, of {match.series.rounds} rounds"
    # One that couldn't be shown for 15 minutes is called off, and the night then has another try.
    shown = [match for match in matches if match.live_boards]
    if schedule.kind == "night" and len(shown) > 1:
        yield f"began {len(shown)} times"
    if _is_excused(world, server, schedule, at):
        return
    could_post = _has_calm_spell(world, max(due, schedule.since), min(until, too_late), places)
    if (
        could_post
        and not posts
        and (schedule.kind != "champions" or await _had_scorers(world, server, schedule, at))
    ):
        yield "was never posted"
    could_begin = _has_calm_spell(world, too_late - RETRY_GAP - MINUTE, until, places, RETRY_GAP + 2 * MINUTE)
    has_said_why = any(_kind_of(post) == "notice" for post in posted)
    was_kicked = world.timeline.during([Condition.KICKED], due, until, server.id)
    if schedule.kind == "night" and could_begin and not (matches or has_said_why or was_kicked):
        yield "neither began nor was called off"


def _kind_of(post):
    if post.control("daily.play"):
        return "daily"
    if post.card_subject:
        return "challenge"
    if post.control("settings.show"):
        return "hello"
    if post.control("leaderboard.turn"):
        return "champions"
    return "night" if post.control("help.game") else "share" if post.title else "notice"


def _is_first_of_a_night(round):
    return getattr(round.series, "rounds", 0) in NIGHT_ROUNDS and round.series.number == 1


def _too_late_at(world, schedule, at):
    if schedule.kind == "night":
        return at + NIGHT_LATENESS
    day = datetime.fromtimestamp(world.epoch + at, schedule.zone).date()
    last_day = day + timedelta(days=1 if schedule.kind == "daily" else 7)
    return datetime.combine(last_day, time(), schedule.zone).timestamp() - world.epoch


def _is_excused(world, server, schedule, at):
    """A post is made once for its day, and an earlier setting may have used that up. The bot must say so."""
    if schedule.kind == "night" or schedule.promised == world.epoch + at:
        return False
    earlier = [
        replace(each, until=schedule.since)
        for each in server.schedules
        if each.kind == schedule.kind and each.since < schedule.since
    ]
    has_happened_lately = any(hour > at - 2 * DAY for each in earlier for hour in each.hours(world.epoch, at))
    if earlier and world.timeline.during([Condition.CHANGING_ZONE], at - 2 * DAY, at, server.id):
        return True
    return has_happened_lately


def _has_calm_spell(world, start, end, places, seconds=RETRY_GAP + MINUTE):
    """Whether nothing was in the bot's way for long enough that it must have had a try."""
    for obstacle in sorted(
        world.timeline.during((*FAULTS, *CANNOT_POST), start, end, *places), key=lambda p: p.start
    ):
        if obstacle.start - start >= seconds:
            return True
        start = max(start, obstacle.end)
    return end - start >= seconds


async def _had_scorers(world, server, schedule, at):
    """Whether points from last week were surely on the leaderboard at the hour of the champions' post."""
    monday = datetime.fromtimestamp(world.epoch + at, server.zone).date()
    return any(
        result.points
        and world.tally.rounds[result.round_id].over_at < at
        and not world.timeline.during(
            [Condition.MAYBE_EXCLUDED, Condition.AWAY], at, world.now, (server.id, result.player)
        )
        for result in await last_weeks_results(world, server, monday, schedule.by)
    )

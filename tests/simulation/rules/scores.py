"""Leaderboards, /stats and exports equal the tally.

The export names each round, so it is checked against the tally first. That settles the few results which the
tally could only bound, and the leaderboards and /stats must then be their exact sums.
"""

import csv
import math
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tests.simulation import users
from tests.simulation.rules import at_rest
from tests.simulation.rules.results import is_surely_excluded, span
from tests.simulation.scoring import DAY, MAX_LAG, score_range
from tests.simulation.timeline import CANNOT_POST, FAULTS, Condition


@dataclass(frozen=True)
class Result:
    round_id: int
    player: int
    game: str
    day: date
    points: int
    won: int


@at_rest
async def scores_match_the_tally(world):
    for server in world.servers:
        began, today = world.now, _day(world, server, world.now)
        results = await exported_results(world, server)
        for problem in _export_problems(world, server, results, began):
            yield problem
        problems = [problem async for problem in _leaderboard_problems(world, server, results, today)]
        problems += [problem async for problem in _stats_problems(world, server, results)]
        # A round that ended meanwhile, or midnight, would explain a difference.
        if problems and (results, today) == (
            await exported_results(world, server),
            _day(world, server, world.now),
        ):
            for problem in problems:
                yield problem


async def exported_results(world, server):
    file = await users.download(world, server.manager, "scores export")
    return [
        Result(
            int(row["round_id"].lstrip("'")),
            int(row["player_id"].lstrip("'")),
            row["game"],
            date.fromisoformat(row["day"]),
            int(row["points"]),
            int(row["won"]),
        )
        for row in csv.DictReader((file or b"").decode("utf-8-sig").splitlines())
    ]


def best_dailies(world, results):
    """The results that make daily points. Of two tries at a daily, in two languages, the better counts."""
    ids = {round.id for round in world.tally.tries() if round.is_daily}
    dailies = [result for result in results if result.round_id in ids]
    in_order = sorted(dailies, key=lambda result: result.points)
    return list({(result.player, result.day, result.game): result for result in in_order}.values())


async def last_weeks_results(world, server, monday, by):
    """The results of the week before a Monday that champions are ranked by."""
    results = await exported_results(world, server)
    counted = best_dailies(world, results) if by == "daily" else results
    return [result for result in counted if monday - timedelta(days=7) <= result.day < monday]


def _export_problems(world, server, results, exported_at):
    listed = {(result.round_id, result.player): result for result in results}
    rounds = {round.id: round for round in world.tally.rounds.values() if round.server is server}
    if len(listed) < len(results):
        yield f"the export of {server} has a result twice"
    if any(result.round_id not in rounds for result in results):
        yield f"the export of {server} has a result of a round that nobody saw there"
    for round in rounds.values():
        own = [result for result in results if result.round_id == round.id]
        if own or round.over_at < exported_at or _has_ended_unseen(world, round, exported_at):
            for person in world.people:
                yield from _result_problems(world, round, person, listed.get((round.id, person.id)))
            yield from _win_problems(world, round, own)


def _has_ended_unseen(world, round, at):
    """Whether a round with no final board has surely ended, as all do after a day without a guess."""
    guesses = [guess.at for guess in world.tally.guesses[round.channel_id] if guess.round_id == round.id]
    # After a restart, a nonstop round with no find reads what it missed only once someone touches it.
    may_be_waiting = round.puzzle.mode == "nonstop" and not round.shown_finds
    return not may_be_waiting and max([round.dealt_at, *guesses]) + DAY + 600 < at


def _result_problems(world, round, person, result):
    timeline, seat = world.timeline, (round.server.id, person.id)
    removals = timeline.during(
        [Condition.RESETTING, Condition.ERASING], round.dealt_at, math.inf, seat, person.id
    )
    if any(removal.start > round.over_at for removal in removals):
        if result:
            yield f"{person}'s result in {round} is still there after it was reset or erased"
        return
    if not result and any(removal.end > _earliest_end(world, round) for removal in removals):
        return
    points = result.points if result else 0
    least, most = score_range(world.tally, round, person.id, on_leaderboard=True)
    if not least <= points <= most:
        yield f"the export gives {person} {points} points in {round}, where they earned {span(least, most)}"
    if (result or round.is_over) and round.results.setdefault(person.id, points) != points:
        yield f"{person}'s result in {round} changed from {round.results[person.id]} to {points}"
    is_all_counted = not round.is_duel and not round.puzzle.practice and round.cheat_asked_at == math.inf
    if (
        round.is_over
        and is_all_counted
        and not removals
        and not timeline.during([Condition.MAYBE_EXCLUDED], round.dealt_at, round.over_at, seat)
        and round.final_standings.get(str(person), 0) != points
    ):
        yield f"the export and the final board of {round} disagree about {person}"
    if result and round.is_daily:
        if result.day != round.attempt.day:
            yield f"{round} is dated {result.day}, though it is the daily of {round.attempt.day}"
    elif result and not timeline.during(
        [Condition.CHANGING_ZONE], round.dealt_at - DAY, math.inf, round.server.id
    ):
        first, last = (
            _day(world, round.server, at) for at in (round.dealt_at - MAX_LAG, min(round.over_at, world.now))
        )
        if not first <= result.day <= last:
            yield f"{round} is dated {result.day}, though it ended on {last}"


def _win_problems(world, round, results):
    """A race that is played out is won by the best of two or more scorers who isn't excluded."""
    winners = {result.player for result in results if result.won}
    if round.is_solo and winners:
        yield f"{round} has a winner, though it was played alone"
    if round.is_solo or round.is_duel or not round.is_over or round.cheat_asked_at < math.inf:
        return
    if round.puzzle.mode == "nonstop":
        if winners:
            yield f"{round} has a winner, though it was solved together"
        return
    excluded = {person.id for person in world.people if is_surely_excluded(world, round, person)}
    if winners & excluded:
        yield f"{round} was won by a player who was excluded"
    scorers = {
        guess.player
        for guess in world.tally.guesses[round.channel_id]
        if round.dealt_at - 1 <= guess.at <= round.over_at
    }
    others = [
        place for p in world.people if p.id not in excluded for place in (p.id, (round.server.id, p.id))
    ]
    if winners and len(scorers) < 2:
        yield f"{round} has a winner, though only one person played"
    scores = {result.player: result.points for result in results if result.player not in excluded}
    if len(scores) != len(round.final_board.standings) or world.timeline.during(
        [Condition.ERASING, Condition.MAYBE_EXCLUDED], round.dealt_at, round.over_at, *others
    ):
        return
    best = {
        player for player, points in scores.items() if points == max(scores.values()) and len(results) > 1
    }
    if (
        winners != best
        and (winners or world.tally.cut_short_from(round) == math.inf)
        and not (excluded and winners == set(scores))
    ):
        yield f"{round} has {len(winners)} winners, who aren't its {len(best)} best scorers"


async def _leaderboard_problems(world, server, results, today):
    game = world.rng.choice(["twist", "wheel", "jotto", "unscramble"])
    period, first = world.rng.choice([("day", today), ("week", today - timedelta(days=today.weekday()))])
    last = first + timedelta(days=0 if period == "day" else 6)
    boards = [
        ({}, results, "points"),
        ({"by": "wins"}, results, "won"),
        ({"by": "daily", "period": "all"}, best_dailies(world, results), "points"),
        ({"game": game}, [result for result in results if result.game == game], "points"),
        ({"period": period}, [result for result in results if first <= result.day <= last], "points"),
    ]
    for options, counted, measure in boards[:1] + world.rng.sample(boards[1:], 1):
        totals = _totals(counted, measure)
        expected = {
            str(person): totals[person.id] for person in _included(world, server) if totals[person.id]
        }
        answer = await users.answer_to(world, await server.manager.slash("leaderboard", **options))
        if (shown := {name: value for name, value in answer.standings.items() if value}) != expected:
            yield f"the leaderboard {options} of {server} shows {shown}, and should show {expected}"


async def _stats_problems(world, server, results):
    for person in world.rng.sample(_included(world, server), 1) if _included(world, server) else ():
        own = [result for result in results if result.player == person.id]
        expected = (
            [len(own), sum(result.won for result in own), sum(result.points for result in own)] if own else []
        )
        result = await server.manager.slash("stats", player=server.members[person].member)
        answer = await users.answer_to(world, result)
        # The first line with three counts is that of all games together: games, wins and points.
        counts = re.search(
            r"^(\d+) [^·\n]+ · (\d+) [^·\n]+ · (\d[\d,.\u00a0\u202f ]*)", answer.text, re.MULTILINE
        )
        shown = [int(re.sub(r"\D", "", count)) for count in counts.groups()] if counts else []
        if shown != expected:
            yield f"/stats in {server} gives {person} games, wins and points of {shown}, not {expected}"


def _earliest_end(world, round):
    """A round ended just before its final board appeared, unless something kept that from being shown."""
    obstacles = world.timeline.during((*FAULTS, *CANNOT_POST), round.dealt_at, round.over_at, *round.places)
    if round.is_over and not obstacles:
        return round.over_at - MAX_LAG
    return max([round.dealt_at, *(board.at - MAX_LAG for board in round.live_boards)])


def _totals(results, measure):
    totals = Counter()
    for result in results:
        totals[result.player] += getattr(result, measure)
    return totals


def _included(world, server):
    return [p for p in world.people if not world.timeline.holds(Condition.EXCLUDED, (server.id, p.id))]


def _day(world, server, at):
    return datetime.fromtimestamp(world.epoch + at, server.zone).date()

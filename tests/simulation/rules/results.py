"""No fault changes a result: a word that counted counts once, and one that didn't never does."""

import math

from data.languages import load_alphabet
from tests.simulation.rules import on_board
from tests.simulation.scoring import claims, score_range
from tests.simulation.timeline import Condition


@on_board
def only_good_guesses_score(world, round, board):
    for name, word, points in board.finds if board.is_live and not round.is_duel else ():
        person = world.person_named(name)
        word = load_alphabet(round.language).fold(word)  # outside Spanish, señor is played as senor
        if not person or round.shown_finds.get((person.id, word)) == points:
            continue
        theirs = [
            claim
            for rivals in claims(world.tally, round)
            for claim in rivals
            if (claim.guess.player, claim.guess.word) == (person.id, word)
        ]
        if not theirs:
            yield f"{round} gives {name} {word!r}, though no guess of theirs should have taken it"
        elif not any(claim.least <= points <= claim.most for claim in theirs):
            worth = span(theirs[0].least, theirs[0].most)
            yield f"{round} gives {name} {points} points for {word!r}, which is worth {worth}"
        round.shown_finds[person.id, word] = points


@on_board
def final_boards_match_the_tally(world, round, board):
    for person in world.people if not board.is_live and (round.is_try or not round.is_duel) else ():
        # A board that was drawn just before an erasure may arrive after it. A try's has no name to lose.
        since = round.dealt_at if round.is_try else board.at - 30
        if not world.timeline.during([Condition.ERASING], since, board.at, person.id):
            least, most = score_range(world.tally, round, person.id)
            seat = (round.server.id, person.id)
            if is_surely_excluded(world, round, person):
                least = most = 0
            elif not round.is_solo and world.timeline.during(
                [Condition.MAYBE_EXCLUDED], round.dealt_at, board.at, seat
            ):
                least = 0
            if not least <= (points := round.final_standings.get(str(person), 0)) <= most:
                yield f"{round} ends with {points} points for {person}, who earned {span(least, most)}"


@on_board
def a_match_ends_with_each_players_place(world, round, board):
    if round.is_duel or board.is_live or not (board.offers_another_game and hasattr(round.series, "rounds")):
        return
    places = board.match_places
    for person in world.people:
        if str(person) in places and is_surely_excluded(world, round, person):
            yield f"{round} gives a place in its match to {person}, who is excluded"
        is_counted = not round.puzzle.practice and round.cheat_asked_at == math.inf
        if is_counted and places.get(str(person), 0) < board.standings.get(str(person), 0):
            yield f"the match of {round} leaves out some of {person}'s points"


def is_surely_excluded(world, round, person):
    """Whether someone was excluded from before a shared race's last live board until its final one."""
    if round.is_solo or not round.live_boards:
        return False
    seat, last_seen = (round.server.id, person.id), round.live_boards[-1].at
    periods = world.timeline.during([Condition.EXCLUDED], last_seen, last_seen, seat)
    is_prompt = world.timeline.is_healthy(last_seen - 30, last_seen)
    return is_prompt and any(
        each.start < last_seen - 1 and each.end > min(round.over_at, world.now) for each in periods
    )


def span(least, most):
    return str(least) if least == most else f"{least} to {most}"

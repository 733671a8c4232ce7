"""No fault changes a result: a word that counted counts once, and one that didn't never does."""

from tests.simulation.rules import on_board
from tests.simulation.scoring import claims, score_range
from tests.simulation.timeline import Condition


@on_board
def only_good_guesses_score(world, round, board):
    for name, word, points in board.finds if board.is_live and not round.is_duel else ():
        person = world.person_named(name)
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
    for person in world.people if not (board.is_live or round.is_duel) else ():
        # A board that was drawn just before an erasure may arrive after it.
        if not world.timeline.during([Condition.ERASING], board.at - 30, board.at, person.id):
            least, most = score_range(world.tally, round, person.id)
            if not least <= (points := board.standings.get(str(person), 0)) <= most:
                yield f"{round} ends with {points} points for {person}, who earned {span(least, most)}"


def span(least, most):
    return str(least) if least == most else f"{least} to {most}"

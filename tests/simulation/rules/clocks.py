"""No clock runs on a board that nobody could see."""

import math

from tests.simulation.rules import on_board
from tests.simulation.scoring import CLOCK_SLACK, MINUTE, may_be_cleared
from tests.simulation.timeline import Condition

MAX_UNSEEN = 15 * MINUTE  # after which a round that still can't be shown may be called off


@on_board
def no_round_is_lost_unseen(world, round, board):
    may_be_called_off = (
        board.at >= round.dealt_at + MAX_UNSEEN or world.tally.cut_short_from(round) < math.inf
    )
    if round.has_clock and not round.live_boards and not may_be_called_off:
        yield f"{round} ended before anyone saw it"


@on_board
def a_round_has_its_whole_time(world, round, board):
    """The first board is let off, since it was drawn before the bot knew how late it would be."""
    if not (round.has_clock and round.live_boards) or board is round.live_boards[0]:
        return
    if board.is_live:
        if round.game == "unscramble" and round.place_on(board):
            return
        ends_at = board.at + board.seconds_left
    elif round.game == "unscramble" or may_be_cleared(world.tally, round) or _gave_way(world, round):
        return
    else:
        ends_at = math.inf if world.tally.cut_short_from(round, Condition.MOVING_ON) < math.inf else board.at
    if (lost := round.shown_at + round.puzzle.seconds - ends_at) > CLOCK_SLACK:
        yield f"{round} lost {lost:.0f} of its {round.puzzle.seconds} seconds before anyone saw it"


def _gave_way(world, round):
    """Whether it is practice in a DM, whose player has since asked for another round there."""
    later = (each for each in world.tally.attempts if round.is_solo and each.at > round.attempt.at)
    return round.puzzle.practice and any(each.person is round.attempt.person for each in later)

"""Soon after the faults stop, each channel has the rounds that it should, and each has one board."""

import asyncio
import math

from tests.simulation import users
from tests.simulation.not_yet import NOT_YET, Wanted
from tests.simulation.rules import at_rest, on_board
from tests.simulation.scoring import DAY, HOUR
from tests.simulation.timeline import CANNOT_CATCH_UP, FAULTS, Condition

SECOND_LOOK = 40  # seconds, which outlasts any pause between two rounds
MAX_BUTTONS = 5
DRASTIC = ("race.stop", "twist.cheat", "twist.next", "wheel.rescramble", "unscramble.skip")


@on_board
def an_ended_round_stays_ended(world, round, board):
    if board.is_live and round.is_over:
        yield f"{round} is live again after its final board"


@on_board
def a_live_board_is_safe_under_a_thumb(world, round, board):
    if board.is_live and (len(board.controls) > MAX_BUTTONS or any(map(board.control, DRASTIC))):
        yield f"the live board of {round} has {', '.join(board.controls)}"


@on_board
def a_final_board_has_review_and_few_buttons(world, round, board):
    if board.is_live:
        return
    if board.buttons > MAX_BUTTONS:
        yield f"the final board of {round} has {board.buttons} buttons"
    # A duel may have been accepted since its last live board, or may not.
    was_played = round.live_boards and not round.live_boards[-1].control("jotto.accept")
    # A round that was ended before its board appeared took no guess, although that board may still come.
    was_stopped_unseen = world.timeline.during(
        [Condition.STOPPING, Condition.KICKED],
        round.dealt_at,
        round.shown_at + 0.1,
        round.channel_id,
        round.server.id,
    )
    if was_played and not was_stopped_unseen and not board.control("review.open"):
        yield f"the final board of {round} has no Review"


@on_board
def a_challenge_is_never_played_in_a_channel(world, round, board):
    if round.puzzle.mode == "challenge" and not round.is_solo:
        yield f"{round} has a public board"


@at_rest
async def channels_recover(world):
    """A problem counts if it is still there at a second look."""
    if not (first := _problems(world)):
        return
    if Wanted.BOARDS_MEND_UNPROMPTED in NOT_YET:
        for channel_id in dict.fromkeys(channel_id for channel_id, _ in first):
            await _prompt(world, channel_id)
    await asyncio.sleep(SECOND_LOOK)
    for channel_id, problem in _problems(world):
        if (channel_id, problem) in first:
            yield f"in {world.where(channel_id)}, {problem}"


@at_rest
async def a_channel_that_looks_free_is_free(world):
    """Start a round in the channel that the latest steps were about, if it shows none."""
    server, channel = world.server, world.channel
    for _ in range(2):
        if channel is server.nonstop_channel or _live_races(world, channel.id):
            return
        manager = server.manager.at(channel)
        answer = await users.answer_to(
            world, await users.command(world, manager, "twist start", seconds=10, mode="race")
        )
        if answer.round_id:
            return
        await asyncio.sleep(SECOND_LOOK)
    if not _live_races(world, channel.id):
        yield f"#{channel.name} shows no round, yet a start is refused: {answer.text}"


def _problems(world):
    """(channel id, problem) for all that looks wrong just now."""
    found = []
    for server in world.servers:
        for channel in server.channels:
            found += [(channel.id, problem) for problem in _channel_problems(world, server, channel)]
    for round in world.tally.rounds.values():
        if round.channel_id in world.backend.channels:
            found += [(round.channel_id, problem) for problem in _round_problems(world, round)]
    return found


def _channel_problems(world, server, channel):
    races = _live_races(world, channel.id)
    if channel is server.nonstop_channel and not races:
        yield "the nonstop channel has no round"
    if len(races) > 1:
        yield f"{races[0]} and {races[1]} are both on"
    for race in races:
        if race.puzzle.mode == "nonstop" and channel is not server.nonstop_channel:
            yield f"{race} holds the channel, though nonstop is off there"
    seen = [round for round in world.tally.rounds_in(channel.id) if not round.is_duel]
    if seen and (last := max(seen, key=lambda round: round.id)).is_over and last.puzzle.mode != "nonstop":
        causes = [Condition.KICKED, Condition.STOPPING]
        is_called_off = world.timeline.during(causes, last.dealt_at, world.now, *last.places)
        if not (last.final_board.offers_another_game or is_called_off):
            yield f"the round that {last} promised never came"


def _round_problems(world, round):
    if _is_out_of_reach(world, round):
        return
    boards = world.boards_of(round)
    # Without the history, the bot can't find a copy whose posting it never heard of.
    may_miss_copies = world.timeline.during(CANNOT_CATCH_UP, round.dealt_at, world.now, *round.places)
    if len(boards) > 1 and not may_miss_copies:
        yield f"{round} has {len(boards)} boards"
    if round.is_over:
        return
    if _latest_end(world, round) < world.now:
        if boards and not may_miss_copies:
            yield f"{round} still looks live, though its time is up"
    elif (
        not boards
        and not round.has_clock
        and not _may_be_over(world, round)
        and not _cannot_be_prompted(world, round)
    ):
        yield f"{round} has no board"


def _live_races(world, channel_id):
    shown = {sight.round_id for sight in world.messages_in(channel_id) if sight.round_id and sight.is_live}
    return [
        round
        for round in world.tally.rounds_in(channel_id)
        if round.id in shown
        and not (round.is_duel or round.is_over)
        # A round that a kick has ended keeps the board that it had.
        and not (_is_out_of_reach(world, round) and not _has_moved_since_kick(world, round))
        and world.now < _latest_end(world, round)
    ]


def _is_out_of_reach(world, round):
    return bool(world.timeline.during([Condition.KICKED], round.dealt_at, round.over_at, *round.places))


def _has_moved_since_kick(world, round):
    """Whether a round is still in play, as when the bot was down from its kick until its invitation."""
    kicks = world.timeline.during([Condition.KICKED], round.dealt_at, world.now, *round.places)
    return all(round.live_boards[-1].at > kick.end for kick in kicks)


def _latest_end(world, round):
    """When a round has surely ended by itself."""
    if round.game == "unscramble" and round.has_clock:
        return round.shown_at + len(round.puzzle.jumbles) * round.puzzle.seconds + 60
    if round.has_clock:
        return round.shown_at + round.puzzle.seconds + 60
    guesses = [guess.at for guess in world.tally.guesses[round.channel_id] if guess.at > round.dealt_at]
    if round.puzzle.mode == "nonstop":
        return max(guesses) + 4 * HOUR + 60 if round.shown_finds else math.inf
    return max([*guesses, *(board.at for board in round.live_boards)], default=0) + DAY + 60


def _may_be_over(world, round):
    lifetime = 4 * HOUR if round.puzzle.mode == "nonstop" else DAY
    return world.tally.cut_short_from(round) < math.inf or round.dealt_at + lifetime < world.now


def _cannot_be_prompted(world, round):
    """With its board gone, there is nothing of a duel to press."""
    at = round.board_deleted_at
    was_hindered = at and world.timeline.during(
        (*FAULTS, *CANNOT_CATCH_UP, Condition.CANNOT_SEND), at - 1, at + 60, *round.places
    )
    return round.is_duel and was_hindered and Wanted.BOARDS_MEND_UNPROMPTED in NOT_YET


async def _prompt(world, channel_id):
    """Do what the manual says mends a board: speak in its channel, guess there, and press what looks live."""
    guild_id = world.backend.get_channel(channel_id).guild_id
    if server := next((server for server in world.servers if server.id == guild_id), None):
        actor, channel = (
            server.manager.member,
            next(each for each in server.channels if each.id == channel_id),
        )
        world.backend.create_message(channel_id, actor.id, "hello? anybody awake?")
        await users.command(world, server.manager.at(channel), "guess", word="zzz")
    else:
        actor = next(person.user for person in world.people if person.user.dm_channel.id == channel_id)
    for board in world.messages_in(channel_id):
        if board.round_id and board.is_live:
            await users.press(
                world, actor, board, "guess.ask" if board.control("guess.ask") else "jotto.accept"
            )

"""Works out from the manual's rules what each player must have scored, given what the tally holds.

Most guesses either must count or must not. A few may go either way, as far as a user can tell, so a score is
a range. It has one value unless such a guess is involved, and narrows once a board shows what became of it.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum

from tests.simulation.timeline import CANNOT_CATCH_UP, CANNOT_HEAR, Condition

MINUTE, HOUR, DAY = 60, 3600, 86400
CLOCK_SLACK = 3.5  # a first board may be two seconds late, and a clock shows whole seconds
SECONDS_TO_SAVE = 3  # a guess that a healthy bot has had for this long is safe
MAX_LAG = 30  # of work that a fault has held up
HISTORY_PATIENCE = 45  # requests that fail for longer may cost the bot a channel's history
JOTTO_FACTORS = {"easy": 1, "normal": 2, "expert": 3}


class Counts(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


@dataclass
class Claim:
    """A guess that took its word, or may have."""

    guess: object
    is_certain: bool
    least: int
    most: int


def score_range(tally, round, player, *, on_leaderboard=False):
    """The least and most points that a player can have in a round that has ended."""
    if round.puzzle.practice and (on_leaderboard or round.is_duel):
        return 0, 0
    if round.is_duel:
        return _duel_range(tally, round, player)
    practice_may_begin = round.cheat_asked_at if on_leaderboard else math.inf
    revealed = (board.at for board in round.live_boards if on_leaderboard and "👀" in board.text)
    practice_has_begun = min(revealed, default=math.inf)
    least = most = 0
    for rivals in claims(tally, round):
        own = [c for c in rivals if c.guess.player == player and not _is_erased(tally, c.guess)]
        most += max((c.most for c in own if c.guess.at < practice_has_begun), default=0)
        if own == rivals and own[-1].is_certain and _is_played_before(tally, own[-1], practice_may_begin):
            least += min(c.least for c in own)
    return least, most


def claims(tally, round):
    """For each word of a race, the guesses of which one took it. If the last isn't certain, none may have."""
    is_everyone = round.puzzle.mode == "everyone"
    valid, cut_from = (
        {*round.board_words, *round.bonus_words},
        tally.cut_short_from(round, Condition.MOVING_ON),
    )
    by_sheet = defaultdict(dict)
    for guess in tally.guesses[round.channel_id]:
        if guess.word not in valid or not round.dealt_at - 1 <= guess.at < round.over_at:
            continue
        sheet = by_sheet[guess.player if is_everyone else None]
        for key in _places_for(tally, round, guess, sheet) if round.game == "unscramble" else [guess.word]:
            if key in sheet and sheet[key][-1].is_certain:
                continue
            counts = min(
                Counts.NO if is_everyone and guess.is_typed else _reaches(tally, round, guess),
                _is_looked_at(tally, round, guess),
                _is_in_time(tally, round, guess, by_sheet, key),
                _is_before_clearing(round, sheet),
                Counts.YES if guess.round_id == round.id and guess.at < cut_from - 1 else Counts.MAYBE,
            )
            if counts:
                claim = Claim(guess, counts is Counts.YES, *_worth(tally, round, guess, key))
                sheet.setdefault(key, []).append(claim)
    return [_as_shown(round, rivals) for sheet in by_sheet.values() for rivals in sheet.values()]


def may_be_cleared(tally, round):
    claimed = {rivals[0].guess.word for rivals in claims(tally, round)}
    return claimed >= set(round.board_words)


def _as_shown(round, rivals):
    """Settle a word for whoever a board showed finding it, unless it is asked twice, as côte and côté are."""
    if round.game == "unscramble" and len(_places_taken_by(round, rivals[0].guess.word)) > 1:
        return rivals
    shown = [
        Claim(claim.guess, True, points, points)
        for claim in rivals
        if (points := round.shown_finds.get((claim.guess.player, claim.guess.word))) is not None
    ]
    return shown if shown and round.puzzle.mode != "everyone" else rivals


def _is_played_before(tally, claim, moment):
    """A guess that a fault held up may be overtaken by a later command."""
    at = claim.guess.at
    return moment == math.inf or (at + 1 < moment and tally.timeline.is_healthy(at - MAX_LAG, at + 1))


def _is_erased(tally, guess):
    return bool(tally.timeline.during([Condition.ERASING], guess.at, math.inf, guess.player))


def _reaches(tally, round, guess):
    """Whether the round hears a guess, at once or from the channel's history."""
    timeline, at = tally.timeline, guess.at
    seat = None if round.is_duel or round.is_solo else (round.server.id, guess.player)
    if any(
        period.end > at + MAX_LAG or guess.is_typed
        for period in timeline.during([Condition.EXCLUDED], at, at, seat)
    ):
        return Counts.NO
    if timeline.during([Condition.MAYBE_EXCLUDED], at, at + 1, seat):
        return Counts.MAYBE
    if guess.is_typed and timeline.during(CANNOT_HEAR, at, at + SECONDS_TO_SAVE, *round.places):
        return Counts.MAYBE
    if guess.message_id in tally.ticked or timeline.is_healthy(at - SECONDS_TO_SAVE, at + SECONDS_TO_SAVE):
        return Counts.YES
    if not guess.is_typed:
        return Counts.MAYBE
    # A fault was in the way, so the word may be only in the channel's history until the round ends.
    conditions = (*CANNOT_CATCH_UP, Condition.MAYBE_EXCLUDED, Condition.ERASING)
    obstacles = timeline.during(conditions, at, round.over_at, *round.places, seat, guess.player)
    failures = timeline.during([Condition.REQUESTS_FAIL], at, round.over_at)
    is_at_risk = obstacles or any(period.end - period.start > HISTORY_PATIENCE for period in failures)
    return Counts.MAYBE if is_at_risk else Counts.YES


def _is_looked_at(tally, round, guess):
    """In a DM, a typed word goes to the round that its player last started or pressed."""
    dailies = {
        other.id: other
        for other in tally.rounds_in(round.channel_id)
        if other.is_solo and other.dealt_at <= guess.at < other.over_at + MAX_LAG
    }
    if not guess.is_typed or len(dailies) < 2:
        return Counts.YES
    looks = [(other.dealt_at, other.id) for other in dailies.values()]
    looks += [(at, round_id) for at, round_id in tally.presses if round_id in dailies and at <= guess.at]
    at, round_id = max(looks)
    # A Start that is refused may have sent the player back to a round that was in its way.
    if any(each.at <= guess.at and not each.round for each in tally.attempts_after(round, at)):
        return Counts.MAYBE
    is_still_on = any(board.at > guess.at for board in dailies[round_id].live_boards)
    if not (is_still_on and at + 1 < guess.at and tally.timeline.is_healthy(at - MAX_LAG, at + MAX_LAG)):
        return Counts.MAYBE
    return Counts.YES if round_id == round.id else Counts.NO


def _is_in_time(tally, round, guess, by_sheet, place):
    if guess.at < round.shown_at:
        return Counts.MAYBE
    earliest = latest = math.inf  # when the round closes
    found = [rivals for sheet in by_sheet.values() for rivals in sheet.values()]
    possible = [claim.guess.at for rivals in found for claim in rivals]
    certain = [rivals[-1].guess.at for rivals in found if rivals[-1].is_certain]
    if round.puzzle.mode == "nonstop":
        earliest, latest = (min(times, default=math.inf) + 4 * HOUR for times in (possible, certain))
    elif round.puzzle.mode == "relaxed":
        earliest = (
            max([round.dealt_at, *(rivals[0].guess.at for rivals in found if rivals[-1].is_certain)]) + DAY
        )
        latest = max([round.shown_at, *possible]) + DAY
    elif round.game != "unscramble":
        earliest = round.shown_at + round.puzzle.seconds
        latest = max(
            [earliest, *(board.at + board.seconds_left for board in round.live_boards if board.seconds_left)]
        )
    if round.game == "unscramble":
        if not (turn := _turn_of(tally, round, place)) or guess.at < turn.shown_at:
            return Counts.MAYBE
        earliest, latest = min(earliest, turn.earliest_end), min(latest, turn.latest_end)
    if guess.at < earliest - CLOCK_SLACK:
        return Counts.YES
    return Counts.MAYBE if guess.at < latest + CLOCK_SLACK else Counts.NO


def _is_before_clearing(round, sheet):
    if round.game == "unscramble" or not all(word in sheet for word in round.board_words):
        return Counts.YES
    is_cleared = all(sheet[word][-1].is_certain for word in round.board_words)
    return Counts.NO if is_cleared and round.puzzle.mode != "everyone" else Counts.MAYBE


@dataclass
class _Turn:
    """One word of an Unscramble run, as its boards showed it."""

    shown_at: float
    earliest_end: float
    latest_end: float
    seconds: float


def _places_taken_by(round, word):
    """Any anagram takes a word of a run, unless it is another of the run's answers."""
    places = round.places_with(word)
    return [place for place in places if round.puzzle.jumbles[place].answer == word] or places


def _places_for(tally, round, guess, sheet):
    """Those that a guess may take: none that comes after a word with its letters which is surely open."""
    turns = {place: _turn_of(tally, round, place) for place in round.places_with(guess.word)}
    unclaimed = ((place, turn) for place, turn in turns.items() if turn and place not in sheet)
    last = next((place for place, turn in unclaimed if guess.at < turn.earliest_end - CLOCK_SLACK), math.inf)
    return [place for place in _places_taken_by(round, guess.word) if place <= last]


def _turn_of(tally, round, place):
    boards = [board for board in round.live_boards if round.place_on(board) == place]
    if not boards:
        return None
    shown_at = boards[0].at
    if not round.has_clock:
        # Its 15 minutes begin with the first try, which any word may have been.
        tries = (guess.at for guess in tally.guesses[round.channel_id] if guess.at >= shown_at - 1)
        is_prompt = tally.timeline.is_healthy(shown_at - MAX_LAG, shown_at)
        return _Turn(shown_at, next(tries, shown_at) + 15 * MINUTE if is_prompt else 0, math.inf, 15 * MINUTE)
    # A board that a fault held up shows more time than is left.
    ends = [board.at + board.seconds_left for board in boards]
    prompt = [end for end, board in zip(ends, boards, strict=True) if _is_prompt(tally, board)]
    return _Turn(
        shown_at, min(prompt, default=0), max(*ends, shown_at + round.puzzle.seconds), round.puzzle.seconds
    )


def _is_prompt(tally, board):
    return board.seconds_left and tally.timeline.is_healthy(board.at - SECONDS_TO_SAVE, board.at)


def _worth(tally, round, guess, place):
    """The least and most that a find scores. Only a board can tell which word a hint was for."""
    length, hints = len(guess.word), sum(at < guess.at + MAX_LAG for at in round.hints_asked)
    if round.game == "twist":
        points = 2 ** (length - 3)
        return math.ceil(points / 2) if hints else points, points
    if round.game == "wheel":
        return (20 - 2 * hints, 20) if length == 9 else (length - 2, length - 2)
    if not (turn := _turn_of(tally, round, place)):
        return length // 3, length

    def worth(seconds_left):
        thirds_left = math.ceil(3 * min(1, max(seconds_left, 0.001) / turn.seconds))
        return length * thirds_left // 3

    return worth(turn.earliest_end - CLOCK_SLACK - guess.at), worth(turn.latest_end + CLOCK_SLACK - guess.at)


def _duel_range(tally, round, player):
    """Beating the computer scores by the number of guesses. Nothing else in Jotto scores."""
    secret = round.secrets.get(0)
    if round.puzzle.mode == "friend" or player not in round.secrets:
        return 0, 0
    factor, cut_from = JOTTO_FACTORS[round.puzzle.level], tally.cut_short_from(round)
    possible, certain, moved_at, most = set(), set(), round.dealt_at, 0
    for guess in tally.guesses[round.channel_id]:
        if (
            guess.player != player
            or len(guess.word) != len(secret)
            or not round.dealt_at <= guess.at < round.over_at
        ):
            continue
        is_certain = (
            guess.round_id == round.id
            and guess.at < min(cut_from, moved_at + DAY) - MAX_LAG
            and _reaches(tally, round, guess) is Counts.YES
            and (not guess.is_typed or _is_duel_listening(tally, round, guess.at, moved_at))
        )
        possible.add(guess.word)
        if guess.word == secret:
            most = most or factor * max(1, 20 - len(certain))
            if is_certain:
                has_computer_won = (
                    round.is_over and round.secrets[player].upper() in round.final_board.grid_words
                )
                return 0 if has_computer_won else factor * max(1, 21 - len(possible)), most
        elif is_certain and guess.word not in certain:
            certain.add(guess.word)
            moved_at = guess.at
    return 0, most


def _is_duel_listening(tally, round, at, moved_at):
    """A typed word goes to a race if there is one, and in a server a duel listens for two minutes."""
    races = (other for other in tally.rounds_in(round.channel_id) if not other.is_duel)
    is_racing = any(race.dealt_at - MAX_LAG <= at < race.over_at + MAX_LAG for race in races)
    return not is_racing and (round.is_solo or at < moved_at + 2 * MINUTE - MAX_LAG)

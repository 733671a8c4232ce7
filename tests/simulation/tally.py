"""What users did and saw: their guesses and presses, and each round and card that appeared."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

import discord

from db.rounds import ID_TIME_SHIFT
from tests.simulation.scoring import DAY, MAX_LAG
from tests.simulation.timeline import Condition


@dataclass
class Guess:
    player: int
    word: str
    at: float
    round_id: int  # the round that it was meant for
    message_id: int | None  # None if it was sent by a command or a form

    @property
    def is_typed(self):
        return self.message_id is not None


@dataclass(eq=False)
class Card:
    """The public card of a server's day or of a challenge, through all of the messages that it has been."""

    server: object
    subject: str  # the day, or the challenge's id
    versions: list = field(default_factory=list)  # a Sight for each post and each edit
    deleted_at: dict = field(default_factory=dict)  # by message
    # Only a challenge has the rest.
    starter: int | None = None
    may_close_at: float = math.inf
    closed_at: float = math.inf  # by when it surely has

    def __str__(self):
        name = f"the challenge in {self.server}" if self.is_challenge else f"the card of {self.server}"
        return f"{name} ({self.subject})"

    @property
    def is_challenge(self):
        return self.starter is not None

    @property
    def channel_id(self):
        return self.versions[-1].channel_id

    @property
    def places(self):
        """Where a condition must hold to affect this card."""
        return self.channel_id, self.server.id

    @property
    def posted_at(self):
        return self.versions[0].at


@dataclass(eq=False)
class Attempt:
    """A press that asks for a round in its player's DM."""

    person: object
    at: float
    kind: str  # "daily", "challenge", "earlier" for an earlier day's daily, or "review" for Practise
    server: object
    game: str | None = None  # None if the bot chooses it
    day: object = None
    challenge: Card | None = None
    round: object = None  # the one that came of it

    def __str__(self):
        return f"{self.person}'s {self.challenge or f'{self.kind} {self.game or self.day}'}"

    @property
    def is_try(self):
        return self.kind in ("daily", "challenge")


@dataclass(eq=False)
class SeenRound:
    """A round as users know it. The puzzle, its words and the secrets are peeked at; all else was seen."""

    id: int
    number: int  # in the story
    server: object  # the one that it counts for
    channel_id: int
    game: str
    puzzle: object
    language: str
    attempt: Attempt | None  # if it is in a DM
    dealt_at: float
    series: object = None
    shown_at: float = math.inf  # its first live board
    over_at: float = math.inf  # its first final board
    board_words: tuple = ()
    bonus_words: tuple = ()
    secrets: dict = field(default_factory=dict)  # by the player who keeps it, or 0 for the computer
    live_boards: list = field(default_factory=list)
    final_board: object = None
    shown_finds: dict = field(default_factory=dict)  # points by (player, word)
    hints_asked: list = field(default_factory=list)  # times
    cheat_asked_at: float = math.inf
    board_deleted_at: float | None = None
    results: dict = field(default_factory=dict)  # points by player, as an export first gave them

    def __str__(self):
        return f"round {self.number} ({self.game}, {self.puzzle.mode})"

    @property
    def is_duel(self):
        return self.game == "jotto"

    @property
    def is_solo(self):
        return self.attempt is not None

    @property
    def is_try(self):
        """Whether it is its player's one try at a daily or a challenge."""
        return self.is_solo and self.attempt.is_try

    @property
    def is_daily(self):
        return self.is_solo and self.attempt.kind == "daily"

    @property
    def final_standings(self):
        """The points by name on its final board."""
        board = self.final_board
        return {str(self.attempt.person): board.own_points} if self.is_try else board.standings

    @property
    def owners(self):
        """The players whose erasure ends it."""
        return [self.attempt.person.id] if self.is_solo else list(self.secrets)

    @property
    def is_over(self):
        return self.final_board is not None

    @property
    def has_clock(self):
        return not self.is_duel and self.puzzle.mode not in ("relaxed", "nonstop")

    @property
    def places(self):
        """Where a condition must hold to affect this round."""
        return (self.channel_id,) if self.is_solo else (self.channel_id, self.server.id)

    def jumble_on(self, board):
        """The word that a live Unscramble board asks for."""
        return self.puzzle.jumbles[self.place_on(board)].answer

    def place_on(self, board):
        """Its place in the run. The board's first line has its letters, and the grid has earlier words."""
        first_line = next(line for line in board.text.splitlines() if line)
        *others, last = self.places_with(filter(str.isalpha, first_line.lower()))
        return next((place for place in others if place >= len(board.grid_words)), last)

    def places_with(self, letters):
        """The places in an Unscramble run of the words with some letters. A list may give it several."""
        wanted = sorted(letters)
        return [place for place, each in enumerate(self.puzzle.jumbles) if sorted(each.answer) == wanted]


class Tally:
    def __init__(self, timeline, epoch):
        """`epoch` is the Unix time at which the virtual clock was zero."""
        self.timeline, self._epoch = timeline, epoch
        self.rounds = {}
        self.guesses = defaultdict(list)  # by channel, oldest first
        self.presses = []  # (time, round id), on boards
        self.ticked = set()  # the messages that got a ✅
        self.posts = []  # what the bot posted unasked, other than boards and cards that it replaced
        self.cards = {}  # by server and subject
        self.assignments = {}  # by id
        self.attempts = []
        self.askers = {}  # who sent each command or press, by the interaction's id
        self.reviews = []  # (round, person, the answer)

    def time_of(self, discord_id):
        return discord.utils.snowflake_time(discord_id).timestamp() - self._epoch

    def add_round(self, board, game, server, owner):
        """A round is in a server's channel, or in the DM of an `owner`, whose last attempt it answers."""
        dealt_at = (board.round_id >> ID_TIME_SHIFT) / 1000 - self._epoch
        attempt = owner and [a for a in self.attempts if a.person is owner and a.at < dealt_at + 1][-1]
        self.rounds[board.round_id] = round = SeenRound(
            board.round_id,
            len(self.rounds) + 1,
            attempt.server if attempt else server,
            board.channel_id,
            game.name,
            game.puzzle,
            game.lexicon.language,
            attempt,
            dealt_at,
        )
        if attempt:
            attempt.round = round
        if not round.is_duel:
            round.series = game.series
            round.board_words, round.bonus_words = tuple(game.words.board), tuple(game.words.bonus)

    def note_board(self, board):
        round = self.rounds[board.round_id]
        if board.is_live:
            round.shown_at = min(round.shown_at, board.at)
            round.live_boards.append(board)
        else:
            round.over_at, round.final_board = min(round.over_at, board.at), board

    def note_card(self, sight, server):
        """Returns whether its message only takes the place of one that was deleted."""
        key = server, sight.card_subject
        card = self.cards.setdefault(key, Card(*key))
        if not card.versions and sight.control("challenge.places"):
            interaction_id = int(card.subject.removeprefix("c"))
            card.starter = self.askers[interaction_id]
            card.may_close_at, card.closed_at = self.time_of(interaction_id) + DAY - 1, sight.at + DAY + 1
        is_replacement = bool(card.versions) and card.versions[-1].id in card.deleted_at
        card.versions.append(sight)
        return is_replacement

    def tries(self):
        return [round for round in self.rounds.values() if round.is_try]

    def challenges(self):
        return [card for card in self.cards.values() if card.is_challenge]

    def rounds_in(self, channel_id):
        return [round for round in self.rounds.values() if round.channel_id == channel_id]

    def latest_race(self, channel_id):
        """The race whose letters players saw last in a channel, or None."""
        races = [round for round in self.rounds_in(channel_id) if round.live_boards and not round.is_duel]
        return races[-1] if races else None

    def cut_short_from(self, round, *also):
        """The earliest time at which someone may have ended a round before its time, or infinity."""
        if self.is_failed_start(round):
            return round.dealt_at
        causes = [Condition.KICKED, Condition.DELETED, *also]
        if round.is_solo or not round.is_duel:
            causes.append(Condition.STOPPING)
        if round.puzzle.mode == "nonstop":
            causes += [Condition.CHANGING_NONSTOP, Condition.NIGHT_DUE]
            if not round.shown_finds:
                causes += [Condition.CHANGING_LANGUAGE, Condition.CHANGING_DEFAULTS]
        periods = self.timeline.during(causes, round.dealt_at, round.over_at, *round.places)
        periods += self.timeline.during([Condition.ERASING], round.dealt_at, round.over_at, *round.owners)
        times = [period.start for period in periods]
        if round.is_solo and not round.is_try:  # practice gives way to what its player starts
            since = max(round.dealt_at, round.over_at - MAX_LAG)
            times += [each.at for each in self.attempts_after(round, since)]
        return min(times, default=math.inf)

    def attempts_after(self, round, since):
        """The later Starts of the player whose DM a round is in."""
        theirs = (each for each in self.attempts if each.person is round.attempt.person)
        return [each for each in theirs if each is not round.attempt and each.at > since]

    def is_failed_start(self, round):
        """If the answer to a player's start is lost, the bot takes the board back and the start fails."""
        was_never_updated = len(round.live_boards) == 1 and not round.is_over
        if not was_never_updated or round.puzzle.mode == "nonstop":
            return False
        return bool(self.timeline.during([Condition.REQUESTS_FAIL], round.dealt_at, round.shown_at))

"""A race to find words in some letters: the rules that all such games share.

The first player to find a word takes it, and no word scores twice. A wrong guess costs nothing, but
after a burst of them the player must rest for a few seconds. Once a round turns to practice, later
points reach no leaderboard. To give a win, a round needs two scorers, and must be neither practice nor
stopped early, nor one that players solve together. A player who scores nothing is rated only if they really
tried: see `MIN_TRIES`. `places.py` has the players who score but take no place.
"""

import random
from abc import abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from engine.deal import Deal
from engine.game import (
    MISS,
    NOBODY,
    SECOND,
    Act,
    Ending,
    Game,
    Move,
    Outcome,
    Reason,
    Refused,
    Result,
    ranked,
)
from engine.letters import can_make
from engine.lexicon import MIN_WORD_LENGTH, Lexicon
from engine.messages import tr, translatable
from engine.race.modes import PARTS
from engine.race.places import EXCLUDE, INCLUDE, PLACE_MOVES, RETIRE, Places
from engine.race.puzzle import RacePuzzle
from engine.race.rests import Rests
from engine.race.series import SeriesReason
from engine.race.timings import FindTimes
from engine.reading import is_near_miss
from engine.spellings import Entry
from engine.trends import Gauge

SHUFFLE_GAP = 5 * SECOND
FEED_LENGTH = 3  # how many of the latest verdicts a board shows
# Refusals of words that the tiles can't make. These may be chat or a typing mistake.
SLIPS = (Reason.TOO_SHORT, Reason.NO_SUCH_LETTER, Reason.LETTER_OVERUSED)
# Refusals that never count toward a rest.
BLAMELESS = (*SLIPS, Reason.TAKEN)
# A try is a message or a form with a word that the tiles can make. A player who scores nothing is rated only
# after this many, because one or two may have been chat.
MIN_TRIES = 3


@dataclass(frozen=True, slots=True)
class Scored:
    """The verdict on a good word."""

    player: int
    word: str
    points: int
    bonus: bool
    is_ranked: bool  # false once the round is practice


class Answer(NamedTuple):
    """What became of one word, for a table of results. A word that several players found has one each."""

    word: str
    entry: Entry | None  # as its list has it
    find: Scored | None
    was_asked: bool = True  # false if the round ended before it came up


class Race(Game):
    puzzle: RacePuzzle
    scoreless_kinds = (*Game.scoreless_kinds, "shuffle")

    def __init__(self, puzzle: RacePuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.letters = puzzle.letters
        self.words = puzzle.words  # those in play now
        # Why later points reach no leaderboard, as a sentence to translate. Empty while they do.
        self.why_practice = (
            translatable("Practice, because a player chose this puzzle.") if puzzle.practice else ""
        )
        self.parts = PARTS[puzzle.mode]
        self.timing = self.parts.timing
        self.series = puzzle.series()
        self.places = Places()
        self.ends_when_cleared = True
        self.all_finds: list[Scored] = []
        self.finds: dict[str, Scored] = {}  # the first find of each word
        self.find_times = FindTimes()
        self.scores: Counter[int] = Counter()
        self.carried: Counter[int] = Counter()  # each player's points from earlier rounds of the series
        self.failed_tries: defaultdict[int, set[int]] = defaultdict(set)  # message ids, by player
        self.feed: deque[Scored | Refused] = deque(maxlen=FEED_LENGTH)
        self.rests = Rests()
        self._next_shuffle = 0
        self._told_taken: set[tuple[int, str]] = set()  # each (player, word) that was refused as taken

    @abstractmethod
    def points_for(self, word: str) -> int: ...

    @abstractmethod
    def _shuffled(self, rng: random.Random) -> str:
        """The letters in a new order."""

    @property
    @abstractmethod
    def is_standard(self) -> bool:
        """Whether it has the game's usual options, so that its scores can be compared with other rounds'."""

    @property
    def deadline(self) -> int:
        return self.timing.deadline(self.starts_at, self.puzzle.seconds, self.find_times)

    @property
    def practice(self) -> bool:
        return bool(self.why_practice)

    @property
    def hides_finds(self) -> bool:
        """Whether what has been found is still each player's own secret."""
        return False

    def sheet_of(self, player: int) -> Self:
        """The race as one player sees it. Unless each has a sheet of their own, that is this race."""
        return self

    @property
    def was_played(self) -> bool:
        """Whether anyone made a guess."""
        return bool(self.feed)

    @property
    def was_played_out(self) -> bool:
        """Whether it reached its proper end, as against being stopped, replaced or abandoned."""
        return self.ending in (Ending.TIME_UP, Ending.COMPLETED, Ending.MOVED_ON)

    @property
    def missing(self) -> list[str]:
        return [word for word in self.words.board if word not in self.finds]

    @property
    def asked(self) -> Sequence[str]:
        """The board words that players have had the chance to find."""
        return self.words.board

    def asked_for(self, word: str) -> str | None:
        """The word of `asked` that a good word counts as, if it counts as any."""
        return word if word in self.words.board else None

    def missed_by(self, player: int) -> list[str]:
        """The words of `asked` that a player didn't find, whoever else did."""
        found = {self.asked_for(find.word) for find in self.finds_by(player)}
        return [word for word in self.asked if word not in found]

    def answers(self) -> list[Answer]:
        """Every find, and then the board words that nobody found."""
        finds = sorted(self.all_finds, key=lambda find: self.lexicon.alphabet.board_order(find.word))
        return [
            *(Answer(find.word, self.entry_of(find.word), find) for find in finds),
            *(Answer(word, self.entry_of(word), None) for word in self.missing),
        ]

    def entries_of(self, word: str) -> list[Entry]:
        entries = (answer.entry for answer in self.answers() if answer.word == word)
        return list(filter(None, dict.fromkeys(entries) or [self.entry_of(word)]))

    def entry_of(self, word: str) -> Entry | None:
        """A word as the server's list has it, unless that says nothing more than the lexicon does."""
        return self.puzzle.words.entries.get(word)

    @property
    def is_cleared(self) -> bool:
        return all(word in self.finds for word in self.words.board)

    @property
    def is_revealed(self) -> bool:
        """Whether the words that nobody has found may be shown."""
        return self.ending is not None

    @property
    def is_contested(self) -> bool:
        """Whether it has a winner."""
        return self._is_fair_contest and len(self.places.opponents(self.scores)) > 1 and bool(self.standings)

    @property
    def _is_fair_contest(self) -> bool:
        return self.was_played_out and not self.practice and not self.parts.is_cooperative

    @property
    def standings(self) -> Mapping[int, int]:
        """The scores of those who take a place in this round."""
        return self.places.placed(self.scores)

    @property
    def series_standings(self) -> Mapping[int, int]:
        """The totals of those who take a place in the series."""
        return self.places.placed(self.totals)

    @property
    def has_full_length_find(self) -> bool:
        return any(len(word) == len(self.letters) for word in self.finds)

    @property
    def counted_points(self) -> int:
        """The points of all the players together, without any from practice."""
        return sum(find.points for find in self.all_finds if find.is_ranked)

    @property
    def totals(self) -> Counter[int]:
        """Each player's points in the series so far. Practice doesn't count, or a cheat could win a match."""
        totals = self.carried.copy()
        for find in self.all_finds:
            if find.is_ranked:
                totals[find.player] += find.points
        return totals

    @property
    def excluded_points(self) -> int:
        """The points that excluded players have in the series so far."""
        return sum(self.totals[player] for player in self.places.excluded)

    @property
    def goes_on(self) -> bool:
        """Whether it has ended in a way that leads to another round."""
        return self.series.goes_on(self)

    @property
    def is_last(self) -> bool:
        """Whether it has ended with no other round to follow it or to take its place."""
        return self.ending not in (None, Ending.REPLACED) and not self.goes_on

    def place_of(self, player: int) -> int | None:
        """A player's place in this round, if they take one."""
        return next((rank for rank, scorer, _ in ranked(self.standings) if scorer == player), None)

    def finds_by(self, player: int) -> list[Scored]:
        return [find for find in self.all_finds if find.player == player]

    def is_idle(self, at: int) -> bool:
        return self.timing.is_idle(self.starts_at, self.find_times, at)

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {SeriesReason.NOT_EARNED: tr("first find a word that uses every letter")}

    def guess(self, act: Act, word: str) -> Scored | Refused:
        """Play one word, already folded to lower case."""
        if closed := self.closed_to(act):
            return closed
        if wait := self.rests.time_left(act.player, act.at):
            return Refused(Reason.RESTING, act.player, wait=wait)
        # Repeating a found word never leads to a rest, so only a player's first repeat is stored.
        if (act.player, word) in self._told_taken:
            return Refused(Reason.TAKEN, act.player, word, self.finds[word].player)
        if reason := self._why_invalid(word):
            self.record(act, MISS, f"{reason} {word if self._may_repeat(word) else ''}")
        else:
            self.retire_aliases(act)
            self._record_word(act, "find", word)
            self._end_if_cleared(act)
        return self.feed[-1]

    def retire_aliases(self, act: Act) -> None:
        """Stop the ids that a player had before an erasure from taking a place. Call this when they score."""
        for alias in act.aliases:
            if alias not in self.places.retired:
                self.record(Act(alias, self.starts_at), RETIRE)

    def follow_exclusions(self, is_excluded: Callable[[int], bool], at: int) -> None:
        """Take the places of players who are now excluded, and give back those of any who no longer are."""
        for player in sorted({*self.scores, *self.carried}):
            if not self.ending and player > 0 and is_excluded(player) != (player in self.places.excluded):
                self.record(Act(player, at), EXCLUDE if is_excluded(player) else INCLUDE)

    def would_score(self, word: str) -> bool:
        return self._why_invalid(word) is None

    def shuffle(self, act: Act, rng: random.Random) -> Refused | None:
        if closed := self.closed_to(act):
            return closed
        if not self.puzzle.solo and act.at < self._next_shuffle:
            return Refused(Reason.TOO_SOON, act.player, wait=self._next_shuffle - act.at)
        self.record(act, "shuffle", self._shuffled(rng))
        return None

    def move_on(self, act: Act) -> Refused | None:
        """End this round early for the next one, if the series allows that."""
        if reason := self.series.why_not_move_on(self):
            return Refused(reason, act.player)
        return self.stop(act, Ending.MOVED_ON)

    def carry(self, totals: Mapping[int, int]) -> None:
        """Record each player's points from the earlier rounds. As moves, they can be erased with a player."""
        for player, points in totals.items():
            self.record(Act(player, self.starts_at), "carry", str(points))

    def sequel(self, now: int, deal: Deal | None = None) -> Self | None:
        """The round that follows this one, if any does. `deal` is for a series that deals each round."""
        return self.continued(self._next_puzzle(deal), now + self.series.pause) if self.goes_on else None

    def continued(self, puzzle: RacePuzzle, starts_at: int) -> Self:
        """A new round of the same series, with the totals so far."""
        race = self.create(puzzle, self.lexicon, starts_at)
        if self.series.carries_totals:
            totals = self.places.opponents(self.totals)
            race.carry(totals)
            for player in sorted(self.places.excluded & totals.keys()):
                race.record(Act(player, starts_at), EXCLUDE)
        return race

    def _next_puzzle(self, deal: Deal | None) -> RacePuzzle:
        """The puzzle of the next round. A game whose series deals each round overrides this."""
        return self.puzzle.following()

    def outcome(self) -> Outcome:
        counted: defaultdict[int, list[Scored]] = defaultdict(list)
        for find in self.all_finds:
            if find.is_ranked:
                counted[find.player].append(find)
        scores = self.places.opponents({p: sum(f.points for f in own) for p, own in counted.items()})
        table = ranked(placed := self.places.placed(scores))
        # An excluded player's result is kept for when they are included again. It is listed last.
        table += [(len(placed) + 1, player, scores[player]) for player in scores if player not in placed]
        results = []
        for rank, player, points in table:
            words = [find.word for find in counted[player]]
            longest = max((word for word in words if not self.is_hidden(word)), key=len, default="")
            won = self.is_contested and rank == 1
            spelling, gauge = self.spelling(longest), self._gauge(player)
            results.append(Result(player, points, rank, won, len(words), spelling, gauge))
        # If only scorers were rated, a weak player would do better to score nothing.
        triers = {player for player, tries in self.failed_tries.items() if len(tries) >= MIN_TRIES}
        scoreless = tuple(sorted(triers - counted.keys() - self.places.retired))
        if self._is_fair_contest and results and len(results) + len(scoreless) > 1:
            outcome = Outcome(tuple(results), True, self._is_comparable, scoreless=scoreless)
        else:
            outcome = Outcome(tuple(results), False, self._is_comparable)
        return self.series.add_to(outcome, self)

    @property
    def _is_comparable(self) -> bool:
        return self.is_standard and self.timing.has_clock and not self.puzzle.word_list

    def _gauge(self, player: int) -> Gauge:
        """The share of the words that a player found, if it can be compared with other rounds'."""
        if self.practice or not self._is_comparable:
            return Gauge()
        return Gauge(len(self.asked) - len(self.missed_by(player)), len(self.asked))

    def is_hidden(self, word: str) -> bool:
        """Whether a word that scores must still never be shown."""
        return word in self.lexicon.blocked

    def _right_spellings(self, word: str) -> list[str]:
        """A word from a server's list has only the spelling that the list gave it."""
        entry = self.entry_of(word)
        return [entry.spelling.lower()] if entry else super()._right_spellings(word)

    def _count(self, find: Scored, at: int) -> None:
        self.all_finds.append(find)
        self.finds.setdefault(find.word, find)
        self.scores[find.player] += find.points
        self.find_times.note(at)

    def _end_if_cleared(self, act: Act) -> None:
        if self.ends_when_cleared and self.is_cleared:
            self.end(act, Ending.COMPLETED)

    def _why_invalid(self, word: str) -> StrEnum | None:
        """Why a word doesn't score, or None if it does."""
        if len(word) < MIN_WORD_LENGTH:
            return Reason.TOO_SHORT
        if not set(word) <= set(self.letters):
            return Reason.NO_SUCH_LETTER
        if not can_make(word, self.letters):
            return Reason.LETTER_OVERUSED
        if word in self.finds:
            return Reason.TAKEN
        if word not in self.words.board and word not in self.words.bonus:
            return self._why_not(word)
        return None

    def _why_not(self, word: str) -> StrEnum:
        """Why a word that the tiles can make is not in play."""
        return Reason.NOT_A_WORD

    def _may_repeat(self, word: str) -> bool:
        """Whether a wrong word may be stored and shown. It may not if it is rude, or was probably chat."""
        if not (can_make(word, self.letters) or is_near_miss(word, self.letters, self.lexicon.alphabet)):
            return False
        if any(denied in word for denied in self.puzzle.words.denied):
            return False
        return not (self.is_hidden(word) if word in self.finds else self.lexicon.hides_blocked(word))

    def _apply(self, move: Move) -> None:
        match move.kind:
            case "find":
                word = self._word_of(move)
                is_bonus = word not in self.words.board
                find = Scored(move.player, word, self.points_for(word), is_bonus, not self.practice)
                self._count(find, move.at)
                self.feed.append(find)
            case "miss":
                self._apply_miss(move)
            case "carry":
                self.carried[move.player] += int(move.text)
            case kind if kind in PLACE_MOVES:
                self.places.apply(move)
            case "shuffle":
                self.letters, self._next_shuffle = move.text, move.at + SHUFFLE_GAP
            case _:
                raise ValueError(f"{self.name} has no move {move.kind!r}")

    def _apply_miss(self, move: Move) -> None:
        name, _, word = move.text.partition(" ")
        reason, finder = self.reason_named(name), NOBODY
        if reason is Reason.TAKEN and word:
            finder = self.finds[word].player
            self._told_taken.add((move.player, word))
        self.feed.append(Refused(reason, move.player, word, finder))
        if self.has_used_up_moves(move.player):
            self.feed.append(Refused(Reason.TOO_MANY_MOVES, move.player))
        if reason not in SLIPS:
            self.failed_tries[move.player].add(move.source or move.at)
        if reason not in BLAMELESS:
            self.rests.note_wrong(move.player, move.at)

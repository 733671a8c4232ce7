"""Works out from the manual's rules where each pupil stands in an assignment, given what they sent and saw.

A history is a pupil's answers as the bot has judged them, in order. An answer may be lost until its verdict
is seen, so a pupil has a set of possible histories. Each answer adds some, and each sight rules some out.
"""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.simulation.sights import tiles
from tests.simulation.timeline import Condition

RIGHT, WRONG, OTHER_WORD = "✅", "❌", "🔁"  # the signs that begin a verdict
SKIPPED = "(skipped)"  # as the marks have it
MAX_WRONG = 2


class Answer(NamedTuple):
    word: str  # that was asked
    typed: str
    sign: str
    closes: bool


@dataclass(eq=False)
class Assignment:
    """What a manager asked for, and each version of its card. It has none if the command failed."""

    id: str
    server: object
    channel: object
    listed: frozenset  # its list's words when it was set
    size: int
    needs_accents: bool
    may_close_at: float
    closed_at: float = math.inf  # by when it surely has
    versions: list = field(default_factory=list)
    deleted_at: dict = field(default_factory=dict)  # by message
    words: frozenset = frozenset()  # those that were drawn, once a pupil has them
    works: list = field(default_factory=list)

    def __str__(self):
        return f"the assignment in {self.server} ({self.id})"

    @property
    def places(self):
        """Where a condition must hold to affect this assignment."""
        return self.channel.id, self.server.id

    def work_of(self, timeline, person):
        """A pupil's work, unless they have none or have begun to erase it."""
        theirs = (work for work in self.works if work.person is person)
        return next((work for work in theirs if not work.erasure(timeline)), None)

    def sign_for(self, word, typed):
        if typed == word or (tiles(typed) == tiles(word) and not self.needs_accents):
            return RIGHT
        return OTHER_WORD if typed in self.lookalikes(word) else WRONG

    def lookalikes(self, word):
        """The other listed words that have the same letters."""
        return [each for each in sorted(self.listed - {word}) if sorted(tiles(each)) == sorted(tiles(word))]


@dataclass(eq=False)
class Work:
    """One pupil's part in an assignment, from their first Start. Only its `order` is peeked at."""

    assignment: Assignment
    person: object
    began_at: float
    round_id: int = 0
    order: tuple = ()
    histories: set = field(default_factory=lambda: {()})
    stored_at: float = math.inf  # from when it must be in the marks
    may_finish_at: float = math.inf
    finished_at: float = math.inf  # by when it surely has
    misspellings: set = field(default_factory=set)  # which no other pupil could have sent
    is_busy: bool = False

    def __str__(self):
        return f"{self.person}'s work on {self.assignment}"

    def erasure(self, timeline):
        return next(iter(timeline.during([Condition.ERASING], self.began_at, math.inf, self.person.id)), None)

    def send(self, typed, at, number):
        """Note an answer to a numbered word. Returns whether it must count if a healthy bot gets it."""
        if at >= self.assignment.closed_at:
            return False
        after = {history: self._after(history, typed, number) for history in self.histories}
        self.histories |= set(after.values())
        if any(done_in(history) == self.assignment.size for history in self.histories):
            self.may_finish_at = min(self.may_finish_at, at)
        return all(old != new for old, new in after.items())

    def see(self, fits, at, since=frozenset({()})):
        """Keep the histories that have passed through a moment which `fits`. Returns whether any has.

        That moment must be no earlier than one of the histories `since`.
        """
        kept = {
            history
            for history in self.histories
            for earliest in since
            if history[: len(earliest)] == earliest
            and any(fits(history[:length]) for length in range(len(earliest), len(history) + 1))
        }
        self.histories = kept or self.histories
        if all(self.histories):
            self.stored_at = min(self.stored_at, at)
        if all(done_in(history) == self.assignment.size for history in self.histories):
            self.finished_at = min(self.finished_at, at)
        return bool(kept)

    def is_shown_by(self, board, history):
        if board.is_live:
            return word_number(board) == done_in(history) + 1 and has_verdict(board, history)
        right, size = sum(answer.sign == RIGHT for answer in history), self.assignment.size
        numbers = [right, size, size - done_in(history)]
        return _score_on(board) == numbers and _mistakes_on(board) == _mistakes_in(history)

    def row_for(self, history):
        """The cells of the marks that aren't empty, apart from the pupil's name and id."""
        cells = {
            word: f"{_mark(answers)} {' / '.join(answer.typed for answer in answers)}"
            for word, answers in _by_word(history).items()
        }
        return cells | {
            "Finished": "Yes" if done_in(history) == self.assignment.size else "No",
            "Right": sum(answer.sign == RIGHT for answer in history),
            "Right first time": len(right_first_time(history)),
            "Answered": done_in(history),
            "Out of": self.assignment.size,
        }

    def _after(self, history, typed, number):
        """An answer counts only while its own word is open. One that is sent twice counts once."""
        if done_in(history) + 1 != number:
            return history
        word = self.order[done_in(history)]
        if typed == SKIPPED:
            return (*history, Answer(word, SKIPPED, WRONG, True))
        sign, earlier = self.assignment.sign_for(word, typed), _by_word(history).get(word, [])
        repeatable = [*earlier, *history[-1:]] if sign == WRONG else earlier
        if any(answer.typed == typed for answer in repeatable):
            return history
        wrong = [*(answer.sign for answer in earlier), sign].count(WRONG)
        return (*history, Answer(word, typed, sign, sign == RIGHT or wrong == MAX_WRONG))


def done_in(history):
    return sum(answer.closes for answer in history)


def right_first_time(history):
    return {word for word, answers in _by_word(history).items() if _mark(answers) == "✓"}


def word_number(board):
    return int(re.search(r"^\*\*\w+ (\d+) \w+ \d+\*\*$", board.text, re.MULTILINE)[1])


def verdict_on(sight):
    """The line of a board, a pad or a reply that says what came of the last answer, or ""."""
    return next((line for line in sight.text.splitlines() if line.startswith((RIGHT, WRONG, OTHER_WORD))), "")


def has_verdict(sight, history):
    """A verdict gives the word if it has closed, and otherwise what was typed."""
    if not history:
        return not verdict_on(sight)
    line, last = verdict_on(sight), history[-1]
    pattern = rf"\b{last.word}\*\*" if last.closes else rf"^\S+ {last.typed}\b"
    return line.startswith(last.sign) and bool(re.search(pattern, line))


def _by_word(history):
    return {each.word: [answer for answer in history if answer.word == each.word] for each in history}


def _mark(answers):
    if answers[-1].sign == RIGHT:
        return "(✓)" if any(answer.sign == WRONG for answer in answers) else "✓"
    return "✗" if answers[-1].closes else "…"


def _score_on(board):
    """How many words were right, of how many, and how many weren't reached."""
    opening = board.text.removeprefix(board.title).strip().partition("\n\n")[0]
    return [*map(int, re.findall(r"\d+", opening)), 0][:3]


def _mistakes_on(board):
    return re.findall(r"^(☑️|❌) \*\*[^*]*?(\w+)\*\*", board.text, re.MULTILINE)


def _mistakes_in(history):
    return [
        ("☑️" if answers[-1].sign == RIGHT else "❌", word)
        for word, answers in _by_word(history).items()
        if any(answer.sign == WRONG for answer in answers)
    ]

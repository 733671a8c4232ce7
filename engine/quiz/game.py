"""A quiz: one player is asked each word in turn, with no clock.

Only the listed word is right. Another word with the same letters costs nothing. After two wrong spellings, or
a skip, the answer is shown and the next word comes. A quiz gives no points, so it reaches no leaderboard.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from engine.game import DAY, Act, Ending, Game, Move, Outcome, Refused
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.quiz.puzzles import Question, QuizPuzzle
from engine.reading import written_words

MAX_WRONG = 2  # spellings of one word
MAX_ANSWER_LENGTH = 40  # characters that are kept of what a player types
MAX_ARTICLE_LENGTH = 3  # for one that a pupil adds, and that the list didn't give
PRACTICE_LASTS = DAY

_LIGATURES = str.maketrans(
    {"œ": "oe", "æ": "ae", "ß": "ss"}
)  # they are no accents, and many keyboards lack them


class Judged(StrEnum):
    """The kinds of move, each of which holds what the player typed."""

    RIGHT = auto()
    WRONG = auto()
    OTHER_WORD = auto()
    SKIPPED = auto()


class QuizReason(StrEnum):
    TRIED_ALREADY = auto()
    WORD_CLOSED = auto()


class Answer(NamedTuple):
    judged: Judged
    typed: str


@dataclass(slots=True)
class Mark:
    """All of a player's answers to one question."""

    question: Question
    answers: list[Answer] = field(default_factory=list)

    def typed(self, judged: Judged) -> list[str]:
        return [answer.typed for answer in self.answers if answer.judged is judged]

    @property
    def is_right(self) -> bool:
        return bool(self.typed(Judged.RIGHT))

    @property
    def is_perfect(self) -> bool:
        """Whether it was right with no wrong spelling first."""
        return self.is_right and not self.typed(Judged.WRONG)

    @property
    def is_missed(self) -> bool:
        return len(self.typed(Judged.WRONG)) >= MAX_WRONG or bool(self.typed(Judged.SKIPPED))

    @property
    def is_mistake(self) -> bool:
        """Whether it was skipped or misspelt, even if it was right in the end."""
        return self.is_missed or bool(self.typed(Judged.WRONG))

    @property
    def is_closed(self) -> bool:
        return self.is_right or self.is_missed


class Quiz(Game):
    name, puzzle_type = "quiz", QuizPuzzle
    puzzle: QuizPuzzle

    def __init__(self, puzzle: QuizPuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.marks = [Mark(question) for question in puzzle.questions]
        self.done = 0  # how many questions are closed
        self.latest: Mark | None = None  # the one that was answered last

    @property
    def deadline(self) -> int:
        return self.puzzle.closes_at or self.starts_at + PRACTICE_LASTS

    @property
    def current(self) -> Mark:
        """The open question, or the last once all are closed."""
        return self.marks[min(self.done, len(self.marks) - 1)]

    @property
    def number(self) -> int:
        """The open question's number, counting from 1."""
        return self.done + 1

    @property
    def right(self) -> int:
        return sum(mark.is_right for mark in self.marks)

    def outcome(self) -> Outcome:
        return Outcome()

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {
            QuizReason.TRIED_ALREADY: tr("you have given that answer already, so it doesn't count again"),
            QuizReason.WORD_CLOSED: tr("too late for that word"),
        }

    def answer(self, act: Act, typed: str) -> Mark | Refused:
        """Judge what a player typed for the open question. An answer that is sent twice counts once."""
        if closed := self.closed_to(act):
            return closed
        mark, typed = self.current, " ".join(typed.split())[:MAX_ANSWER_LENGTH].strip()
        judged, word = self._judge(mark.question, typed), _word_in(typed, mark.question)
        is_echo = judged is Judged.WRONG and self._repeats_last_word(typed)
        earlier = [_word_in(each.typed, mark.question) for each in mark.answers]
        if judged is Judged.OTHER_WORD and not self.has_right_letters(mark.question, typed):
            # It costs nothing, so without this its accents could be varied until the disk was full.
            word, *earlier = map(self.puzzle.alphabet.fold, [word, *earlier])
        if is_echo or word in earlier:
            return Refused(QuizReason.TRIED_ALREADY, act.player)
        self._make(act, judged, typed)
        return mark

    def skip(self, act: Act, number: int) -> Refused | None:
        """Give up the question of that number, unless another has opened since the player saw it."""
        if closed := self.closed_to(act):
            return closed
        if number != self.number:
            return Refused(QuizReason.WORD_CLOSED, act.player)
        self._make(act, Judged.SKIPPED, "")
        return None

    def has_right_letters(self, question: Question, typed: str) -> bool:
        """Whether an answer is right, apart from any accents."""
        fold = self.puzzle.alphabet.fold
        return fold(_word_in(typed, question)) == fold(question.entry.spelling)

    def _repeats_last_word(self, typed: str) -> bool:
        """Whether a text is the answer that just closed a word, sent again by a player who missed that."""
        if not (self.latest and self.latest.is_closed):
            return False
        question = self.latest.question
        return _word_in(typed, question) == _word_in(self.latest.answers[-1].typed, question)

    def _judge(self, question: Question, typed: str) -> Judged:
        word = _word_in(typed, question)
        if not self.has_right_letters(question, typed):
            word = self.puzzle.alphabet.fold(word)
        elif not self.puzzle.needs_accents or word in (_word_in(s, question) for s in question.spellings):
            return Judged.RIGHT
        return Judged.OTHER_WORD if word in question.others else Judged.WRONG

    def _make(self, act: Act, judged: Judged, typed: str) -> None:
        self.record(act, judged.value, typed)
        if self.done == len(self.marks):
            self.end(act, Ending.COMPLETED)

    def _apply(self, move: Move) -> None:
        self.latest = mark = self.current
        mark.answers.append(Answer(Judged(move.kind), move.text))
        self.done += mark.is_closed


def _word_in(typed: str, question: Question) -> str:
    """An answer in lower case, without punctuation or an article, neither of which is marked."""
    words = " ".join(written_words(typed)).translate(_LIGATURES)
    *before, last = re.split("[ '’]", words)
    longest = max(MAX_ARTICLE_LENGTH, len(question.entry.article))
    return last if len(" ".join(before)) <= longest else words

"""What the live rounds ask about a quiz, and the spec that they know it by."""

import random
from collections.abc import Sequence

from cogs.contests.assignments import board
from cogs.rounds.driver import Driver, Verdicts
from cogs.rounds.pad import Keypad
from cogs.rounds.spec import RoundSpec
from cogs.ui.fields import MAX_NOTE_LENGTH, shortened
from cogs.ui.names import printable
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import Scene
from cogs.ui.screen import dotted, lines
from cogs.ui.text import spaced
from db.rounds import RoundRecord
from engine.game import Act, Refused
from engine.messages import tr
from engine.quiz.game import Mark, Quiz


class QuizDriver(Driver[Quiz]):
    max_words = 3  # so that an article may come first. They are judged together, as one answer

    def play(self, game: Quiz, act: Act, words: Sequence[str], rng: random.Random) -> Verdicts:
        return [game.answer(act, printable(act.typed or words[0]))]

    def hear(self, game: Quiz, record: RoundRecord, act: Act, text: str, rng: random.Random) -> Verdicts:
        return []  # the whole class could read an answer that was typed in the channel

    def may_hear(self, game: Quiz, text: str) -> bool:
        return False

    def answer(self, scene: Scene[Quiz], verdicts: Verdicts) -> str:
        [verdict] = verdicts
        if isinstance(verdict, Refused):
            return sentence(explain(verdict, scene.game))
        assert isinstance(verdict, Mark)
        return board.verdict(scene.game, verdict)

    def form_label(self, game: Quiz) -> str:
        return spaced(game.current.question.letters)

    def form_hint(self, game: Quiz) -> str:
        question = game.current.question
        return shortened(dotted(board.blank_for(question), question.clue), MAX_NOTE_LENGTH)

    def step(self, game: Quiz) -> int:
        return game.number

    def keypad(self, game: Quiz) -> Keypad:
        question = game.current.question
        blank = f"`{board.blank_for(question)}`" if question.entry.article else ""
        return Keypad(
            question.letters,
            accents=_accents(game),
            question=lines(board.asking(game), blank),
            step=self.step(game),
        )

    def reminder(self, scene: Scene[Quiz]) -> str:
        quiz = scene.game
        if quiz.ending:
            return lines(board.score(quiz), tr("-# ⬆️ The board above has your answers."))
        return lines(board.asking(quiz), f"**{self.form_label(quiz)}**")


def _accents(quiz: Quiz) -> list[str]:
    """Each letter that has an accent anywhere in the quiz, with its forms. Every word has the same keys."""
    if not quiz.puzzle.needs_accents:
        return []
    forms: dict[str, str] = {}
    spellings = (spelling for question in quiz.puzzle.questions for spelling in question.spellings)
    for letter in sorted(set("".join(spellings).lower())):
        if (tile := quiz.puzzle.alphabet.fold(letter)) != letter and len(tile) == 1:
            forms[tile] = forms.get(tile, tile) + letter
    return list(forms.values())


QUIZ = RoundSpec[Quiz](title="Assignment", game=Quiz, draw=board.draw, driver=QuizDriver())

"""What races share in a terminal: the clock, the score, the guesses and the lists of answers."""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from cogs.games.race.text import bonus_finds, progress, verdict, word_grid
from cogs.ui.terminal import YOU, TerminalGame, counted
from cogs.ui.text import clock, rows
from engine.errors import InputError
from engine.game import Ending
from engine.lexicon import Lexicon, Words
from engine.race.rules import Race, Scored
from engine.reading import words_in

R = TypeVar("R", bound=Race)

_HEADLINES = {Ending.TIME_UP: "Time is up!", Ending.COMPLETED: "Solved!", Ending.MOVED_ON: "Moving on."}


class TerminalRace(TerminalGame[R]):
    def prompt(self) -> str:
        if not self.game.timing.has_clock:
            return f"Score {self.game.scores[YOU]} > "
        # Its width must hold as the clock runs, since it is redrawn beside what is being typed.
        width = len(clock(self.game.deadline - self.game.starts_at))
        left = clock(self.game.deadline - self.console.now())
        return f"{left:>{width}} left, score {self.game.scores[YOU]} > "

    def enter(self, line: str) -> None:
        words = words_in(line, self.game.lexicon.alphabet)
        if not words:
            raise InputError("Type a word, or ? for the keys.")
        act, scored = self.act(line), False
        for word in words:
            result = self.game.guess(act, word)
            scored |= isinstance(result, Scored)
            self.console.say(verdict(self.game, result))
            if self.game.ending:
                break
        if scored:
            self.show_board()

    def shuffle(self) -> None:
        self.show_result(self.game.shuffle(self.act(), self.rng))

    def summary(self) -> list[str]:
        race = self.game
        headline = _HEADLINES.get(race.ending or Ending.STOPPED, "Stopped.")
        return [
            f"{headline} Missed words are in lower case." if race.missing else headline,
            "",
            *word_grid(race, race.words.board).lines,
            *bonus_finds(race).lines,
            "",
            f"Found {progress(race)}. Final score {race.scores[YOU]}.",
        ]


def offered_tiers(words: Words, lexicon: Lexicon) -> dict[str, Sequence[str]]:
    """The board and bonus words, without the rude ones: those score, but are never offered."""
    return {"board": words.board, "bonus": [word for word in words.bonus if word not in lexicon.blocked]}


def heading(title: str, tiers: dict[str, Sequence[str]]) -> str:
    return f"{title}: " + ", ".join(counted(len(words), f"{name} word") for name, words in tiers.items())


def print_words(title: str, tiers: dict[str, Sequence[str]], lexicon: Lexicon) -> None:
    print(heading(title, tiers))
    for name, words in tiers.items():
        if words:
            print(f"\n{name.capitalize()}")
        for length, group in groupby(words, len):
            cells = (lexicon.spellings.commonest(word).ljust(length) for word in group)
            print(*rows(str(length), cells), sep="\n")

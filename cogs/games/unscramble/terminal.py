"""Unscramble in a terminal."""

import random
from argparse import Namespace
from dataclasses import replace

from cogs.games.race.terminal import TerminalRace
from cogs.games.race.text import meaning
from cogs.games.unscramble.board import pattern, word_rows
from cogs.ui.console import Console
from cogs.ui.terminal import YOU, Key, Verb, print_solution
from cogs.ui.text import clock, in_capitals, spaced
from data.lists import load_lexicon
from engine.game import Ending
from engine.games.unscramble.game import MAX_UNTRIED, Unscramble
from engine.games.unscramble.puzzles import LIST_SIZES, UnscrambleOptions, new_puzzle

_HEADLINES = {
    Ending.COMPLETED: "That was the last word.",
    Ending.TIME_UP: f"Stopped after {MAX_UNTRIED} words with no try.",
}


class TerminalUnscramble(TerminalRace[Unscramble]):
    help = "Unscramble: put each word's letters in order, against the clock"

    def __init__(
        self, args: Namespace, options: UnscrambleOptions, console: Console, rng: random.Random
    ) -> None:
        super().__init__(console, rng)
        lexicon = load_lexicon(args.language)
        self.game = Unscramble(replace(new_puzzle(options, lexicon, rng), solo=True), lexicon, console.now())
        self._answers_told = 0

    def rules(self) -> list[str]:
        return [
            "Unscramble",
            "Type a word that uses every letter. It scores a point for each.",
            "After each third of the time a letter is put in its place, and the word is worth a third less.",
        ]

    def keys(self) -> dict[str, Key]:
        return {
            "t": Key("put the letters in another order", self.shuffle),
            "s": Key("skip this word", self._skip),
            "x": Key("exit", self.stop),
        }

    def board(self) -> list[str]:
        game = self.game
        return [
            *self._new_answers(len(game.turns) - 1),
            f"Word {len(game.turns)} of {len(game.puzzle.jumbles)}, worth {game.turn.worth}",
            f"Letters: {spaced(game.letters)}",
            f"         {pattern(game.turn)}",
        ]

    def prompt(self) -> str:
        left = clock(self.game.turn.clock.end_of_words() - self.console.now())
        return f"{left} left, score {self.game.scores[YOU]} > "

    def summary(self) -> list[str]:
        game = self.game
        return [
            *self._new_answers(len(game.turns)),
            _HEADLINES.get(game.ending or Ending.STOPPED, "Stopped."),
            "",
            *word_rows(game, game.turns),
            "",
            f"Found {len(game.all_finds)} of {len(game.puzzle.jumbles)}. Final score {game.scores[YOU]}.",
        ]

    def _skip(self) -> None:
        self.show_result(self.game.skip(self.act(), len(self.game.turns)))

    def _new_answers(self, count: int) -> list[str]:
        """Those of the first `count` answers that have not been told yet, with their meanings."""
        answers = [turn.jumble.answer for turn in self.game.turns[self._answers_told : count]]
        self._answers_told = count
        told = [
            ": ".join(filter(None, [f"It was {in_capitals(self.game, word)}", meaning(self.game, word)]))
            for word in answers
        ]
        return [*told, ""] if told else []


def solve_unscramble(args: Namespace) -> None:
    lexicon = load_lexicon(args.language)
    letters = lexicon.alphabet.read_letters(args.letters, LIST_SIZES, "A scramble")
    words = sorted(set(lexicon.anagrams(letters)) - lexicon.blocked)
    if args.json:
        print_solution({"letters": letters, "words": words}, words, lexicon)
    else:
        spelt = " ".join(map(lexicon.spellings.commonest, words))
        print(f"{letters.upper()}: {spelt or 'no word uses every letter'}")


SOLVE = Verb(
    "the words that use every letter",
    lambda parser: parser.add_argument("letters", metavar="LETTERS", help="3 to 15 letters"),
    solve_unscramble,
)

"""TextTwist in a terminal."""

import random
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import chain

from cogs.games.race.terminal import TerminalRace, offered_tiers, print_words
from cogs.games.race.text import blanks, bonus_finds, word_grid
from cogs.games.twist.text import hint_lines
from cogs.ui.console import Console
from cogs.ui.terminal import Key, Verb, print_solution
from cogs.ui.text import spaced
from data.definitions import BLANK
from data.lists import load_lexicon
from engine.deal import Deal
from engine.games.twist.game import Twist
from engine.games.twist.puzzles import TwistOptions, deal_puzzle
from engine.games.twist.racks import chosen_rack
from engine.letters import A_TO_Z
from engine.options import given
from engine.race.series import Marathon


class TerminalTwist(TerminalRace[Twist]):
    help = "TextTwist: find the words in a rack, against the clock"

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("--letters", help="6 to 8 letters of your own")

    def __init__(self, args: Namespace, options: TwistOptions, console: Console, rng: random.Random) -> None:
        super().__init__(console, rng)
        self.options = options
        self.deal = Deal(load_lexicon(args.language), rng, is_solo=True, chosen=given(mode=args.mode))
        self._start(args.letters)

    def rules(self) -> list[str]:
        return [
            "TextTwist",
            "Find the words of 3 or more letters that the letters make, before time is up.",
            "Use each tile once. 3, 4, 5, 6, 7 and 8 letters score 1, 2, 4, 8, 16 and 32.",
            "A rarer word has no blank, but scores the same as a bonus.",
        ]

    def keys(self) -> dict[str, Key]:
        move_on = Key(
            "next round, once a full-length word has earned it",
            lambda: self.show_result(self.game.move_on(self.act())),
        )
        return ({"n": move_on} if isinstance(self.game.series, Marathon) else {}) | {
            "t": Key("twist the letters into another order", self.shuffle),
            "s": Key("set letters of your own, and start again", self._ask_for_letters),
            "h": Key("hint: a missing word's first letter and meaning, for half its points", self._hint),
            "c": Key("cheat: show every word", self._cheat),
            "x": Key("exit", self.stop),
        }

    def board(self) -> list[str]:
        twist = self.game
        grid = blanks(twist, hinted=twist.hinted) + bonus_finds(twist)
        hints = [f"Hint: {hint}" for hint in hint_lines(twist, escape=_plain_blanks)]
        run = (
            [f"Round {twist.puzzle.number}, run score {twist.series.score(twist)}"]
            if isinstance(twist.series, Marathon)
            else []
        )
        return [*run, *grid.lines, *hints, "", f"Letters: {spaced(twist.letters)}"]

    def enter(self, line: str) -> None:
        key, _, letters = line.partition(" ")
        if A_TO_Z.fold(key) == "s":
            self._set_letters(letters)
        else:
            super().enter(line)

    def sequel(self) -> Twist | None:
        # There is nobody to wait for, so the next round has no pause.
        return self.game.sequel(self.console.now() - self.game.series.pause, self.deal)

    def summary(self) -> list[str]:
        twist = self.game
        if not isinstance(run := twist.series, Marathon):
            return super().summary()
        bonus = [f"Bonus for clearing the board: {points}."] if (points := run.clearing_bonus(twist)) else []
        news = "The next round is earned." if twist.goes_on else "The run is over."
        return [*super().summary(), *bonus, f"{news} Its score is {run.score(twist)}."]

    def _start(self, letters: str | None) -> None:
        puzzle = replace(deal_puzzle(replace(self.options, rounds=1), self.deal, letters), practice=False)
        self.game = Twist(puzzle, self.deal.lexicon, self.console.now())

    def _ask_for_letters(self) -> None:
        self._set_letters(self.console.ask("New letters: "))

    def _set_letters(self, text: str) -> None:
        self._start(text)
        self.show_board()

    def _hint(self) -> None:
        self.show_result(self.game.hint(self.act(), self.rng))

    def _cheat(self) -> None:
        # There is no leaderboard to protect, so only a marathon records this, and the key works every time.
        twist = self.game
        if isinstance(twist.series, Marathon):
            twist.cheat(self.act())  # which makes this round the run's last
        self.console.say("", *word_grid(twist, twist.words.board).lines, "")
        if bonus := [word for word in twist.words.bonus if not twist.is_hidden(word)]:
            self.console.say("Bonus words", *word_grid(twist, bonus).lines, "")


def _plain_blanks(meaning: str) -> str:
    return meaning.replace(BLANK, "___")


def solve_twist(args: Namespace) -> None:
    lexicon = load_lexicon(args.language)
    rack = chosen_rack(args.letters, lexicon)
    tiers = offered_tiers(rack.words, lexicon)
    if args.json:
        print_solution({"letters": rack.letters, **tiers}, chain(*tiers.values()), lexicon)
    else:
        print_words(rack.letters.upper(), tiers, lexicon)


SOLVE = Verb(
    "the words of a rack",
    lambda parser: parser.add_argument("letters", metavar="LETTERS", help="6 to 8 letters"),
    solve_twist,
)

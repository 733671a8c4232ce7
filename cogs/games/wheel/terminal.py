"""Wordwheel in a terminal."""

import math
import random
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from cogs.games.race.terminal import TerminalRace, heading, offered_tiers, print_words
from cogs.games.race.text import bonus_finds, word_grid
from cogs.games.wheel.numbered import load_wheels
from cogs.games.wheel.text import performance, tally_cell, targets_line, wheel_lines
from cogs.ui.console import Console
from cogs.ui.terminal import YOU, Key, Verb, counted, print_solution
from cogs.ui.text import clock
from data.lists import load_lexicon
from engine.deal import Deal
from engine.errors import InputError
from engine.games.wheel.game import Tally, Wheel
from engine.games.wheel.puzzles import (
    WheelOptions,
    chosen_centre,
    custom_word,
    deal_puzzle,
    numbered_word,
    standard_centre,
    wheel_words,
)
from engine.lexicon import Lexicon

# From grey to full blue, so that the shading fades on a light terminal as it does on a dark one.
SHADES = (59, 60, 61, 26, 27)


class TerminalWheel(TerminalRace[Wheel]):
    help = "Wordwheel: find the nine-letter word, and the shorter ones"

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        puzzle = parser.add_mutually_exclusive_group()
        puzzle.add_argument("--number", type=int, help="a numbered puzzle")
        puzzle.add_argument("--word", help="a nine-letter word of your own")
        parser.add_argument("--centre", metavar="LETTER", help="the centre, with --number or --word")

    def __init__(self, args: Namespace, options: WheelOptions, console: Console, rng: random.Random) -> None:
        super().__init__(console, rng)
        if args.centre is not None and args.word is None and args.number is None:
            raise InputError("--centre needs --number or --word, since it must be one of their letters.")
        deal, wheels = Deal(load_lexicon(args.language), rng, is_solo=True), load_wheels(args.language)
        puzzle = deal_puzzle(wheels, options, deal, args.number, args.word, args.centre)
        number = wheels.index(puzzle.word) + 1 if puzzle.word in wheels else 0
        self.game = Wheel(replace(puzzle, number=number, practice=False), deal.lexicon, console.now())

    def rules(self) -> list[str]:
        shorter = [
            "Find as many other words of 3 or more letters as you can. Each uses the centre",
            "letter, and each tile at most once, and scores its length less 2.",
        ]
        nine = "Find the nine-letter word. It scores 20, less 2 for each hint."
        return ["Wordwheel", nine, *([] if self.game.puzzle.nine_only else shorter)]

    def keys(self) -> dict[str, Key]:
        return {
            "h": Key("hint: put one more letter of the nine in its place", self._hint),
            "t": Key("shuffle the rim", self.shuffle),
            "r": Key("rescramble: a new centre, and so new words", self._rescramble),
            "s": Key("shading on or off: the words left, by first letter and by length", self._shade),
            "x": Key("show the solution and exit", self.stop),
        }

    def board(self) -> list[str]:
        wheel = self.game
        title = f"Puzzle {wheel.puzzle.number}" if wheel.puzzle.number else "Your own puzzle"
        if wheel.puzzle.nine_only:
            return [f"{title}: find the nine-letter word only", "", *wheel_lines(wheel)]
        found = [word for word in wheel.words.board if word in wheel.finds]
        lines = [f"{title}: {counted(len(wheel.missing), 'word')} left", targets_line(wheel)]
        finds = [*word_grid(wheel, found).lines, *bonus_finds(wheel).lines]
        for block in (finds, self._shading_lines(), wheel_lines(wheel)):
            lines += ["", *block] if block else []
        return lines

    def summary(self) -> list[str]:
        wheel = self.game
        time, hints = clock(wheel.ended_at - wheel.starts_at), counted(len(wheel.hints), "hint")
        return [*super().summary(), f"You: {performance(wheel, YOU)}. Time {time}, with {hints}."]

    def _shading_lines(self) -> list[str]:
        headings = ("Starts with", "Length")
        return [
            f"{heading:<11} {' '.join(map(self._cell, tallies))}".rstrip()
            for heading, tallies in zip(headings, self.game.tallies(), strict=True)
            if tallies
        ]

    def _cell(self, tally: Tally) -> str:
        cell = f" {tally_cell(tally)}"
        if not tally.left:
            return cell
        return self.console.shaded(cell, SHADES[math.ceil(len(SHADES) * tally.left / tally.total) - 1])

    def _hint(self) -> None:
        self.show_result(self.game.hint(self.act(), self.rng))

    def _rescramble(self) -> None:
        self.show_result(self.game.rescramble(self.act(), self.rng))

    def _shade(self) -> None:
        self.show_result(self.game.toggle_shading(self.act()))


def solve_wheel(args: Namespace) -> None:
    lexicon, wheels = load_lexicon(args.language), load_wheels(args.language)
    if args.puzzle is None and args.centre is not None:
        raise InputError("--centre needs a number or a word, since it must be one of their letters.")
    for word in wheels if args.puzzle is None else [_named_wheel(args.puzzle, wheels, lexicon)]:
        words = wheel_words(word, lexicon)
        centre = (
            standard_centre(word, lexicon)
            if args.centre is None
            else chosen_centre(args.centre, word, lexicon.alphabet)
        )
        number = wheels.index(word) + 1 if word in wheels else None
        tiers = offered_tiers(words.containing(centre), lexicon)
        title = f"{lexicon.spellings.commonest(word).upper()}, centre {centre.upper()}"
        title = f"Puzzle {number}, {title}" if number else title
        if args.json:
            fields = {"number": number, "word": word, "centre": centre, **tiers}
            print_solution(fields, chain(*tiers.values()), lexicon)
        elif args.puzzle is None:
            print(heading(title, tiers))
        else:
            print_words(title, tiers, lexicon)


def _named_wheel(text: str, wheels: Sequence[str], lexicon: Lexicon) -> str:
    if re.fullmatch(r"-?\d{1,18}", text.strip()):
        return numbered_word(int(text), wheels)
    return custom_word(text, lexicon)


def _add_puzzle(parser: ArgumentParser) -> None:
    parser.add_argument("puzzle", metavar="NUMBER|WORD", nargs="?", help="default: every numbered puzzle")
    parser.add_argument("--centre", metavar="LETTER", help="default: the first that gives 20 to 60 words")


SOLVE = Verb("the words of a wheel", _add_puzzle, solve_wheel)

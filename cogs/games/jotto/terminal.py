"""Jotto against the computer, in a terminal."""

import random
from argparse import Namespace
from statistics import fmean

from cogs.games.jotto.text import false_report_message, guess_lines, label_lines, why_no_points
from cogs.ui.console import Console
from cogs.ui.terminal import Key, TerminalGame, Verb, counted, print_solution
from cogs.ui.text import in_capitals
from data.jotto import load_computer
from data.lists import load_lexicon
from engine.errors import InputError
from engine.game import Ending, Refused
from engine.games.jotto.clues import SIZES, fitting, shared
from engine.games.jotto.duel import Duel, FalseReport
from engine.games.jotto.puzzles import DuelPuzzle, JottoOptions
from engine.games.jotto.refusals import duel_reasons, why_invalid


class TerminalJotto(TerminalGame[Duel]):
    help = "Jotto: find the computer's word before it finds yours"

    def __init__(self, args: Namespace, options: JottoOptions, console: Console, rng: random.Random) -> None:
        super().__init__(console, rng)
        lexicon, self.size = load_lexicon(args.language), options.size
        self.computer, self.fold = load_computer(self.size, lexicon.language), lexicon.alphabet.fold
        secret = rng.choice(self.computer.common)
        puzzle = DuelPuzzle(
            mode="computer", secret=secret, level=options.level, autoscore=options.autoscore, size=self.size
        )
        self.game = Duel(puzzle, lexicon, console.now())
        self.game.seat(self.act())
        self.you, self.rival = self.game.sides

    def rules(self) -> list[str]:
        return [
            f"Jotto, at the {self.game.puzzle.level} level",
            f"You and the computer each have a secret word of {self.size} different letters.",
            "Take turns to guess. The answer is how many letters a guess shares with the",
            "secret, in any position. Only the exact word wins. The computer uses your",
            "secret to check your answers, and never to choose a guess.",
        ]

    def keys(self) -> dict[str, Key]:
        return {
            "n": Key("notes: what the answers to your guesses prove", self._show_notes),
            "x": Key("resign and exit", self.stop),
        }

    def board(self) -> list[str]:
        if not self.you.guesses:
            return ["You guess first." if self.you.secret else "The computer has chosen its secret."]
        return [
            *self._guesses(),
            "",
            "The computer's labels",
            *label_lines(self.game, self.game.computer_clues),
        ]

    def prompt(self) -> str:
        if self.game.awaits_report:
            guess = in_capitals(self.game, self.rival.guesses[-1].guess)
            return f"The computer guesses {guess}. Letters shared (0 to {self.size}) > "
        return f"Your guess {len(self.you.guesses) + 1} > "

    def take_turn(self) -> None:
        if self.you.secret:
            super().take_turn()
        else:
            self._take_secret()

    def enter(self, line: str) -> None:
        if self.game.awaits_report:
            self._report(line)
        else:
            self._guess(line)

    def summary(self) -> list[str]:
        duel, secret = self.game, self.rival.secret
        if not self.you.secret:
            return ["No game was played."]
        expert = _turns(len(self.computer.expert_play(secret)))
        theirs, yours = (side.spelling.upper() for side in (self.rival, self.you))
        lines = [*self._guesses(), ""] if self.you.guesses else []
        lines += [
            self._headline(),
            f"The computer's secret was {theirs}, and yours was {yours}.",
            f"The expert needs {expert} for {theirs}.",
        ]
        if duel.false_reports:
            lines.append(f"You made {counted(len(duel.false_reports), 'false report')}.")
        return lines

    def _headline(self) -> str:
        if self.you.found:
            reward = why_no_points(self.game) or f"That earns {counted(self.game.points, 'point')}."
            return f"You win in {_turns(len(self.you.guesses))}! {reward}"
        if self.rival.found:
            return f"The computer wins in {_turns(len(self.rival.guesses))}."
        return "You resigned." if self.game.ending is Ending.STOPPED else "The duel lapsed."

    def _guesses(self) -> list[str]:
        return guess_lines(self.game, ("You", "Computer"))

    def _take_secret(self) -> None:
        typed = self.console.ask_hidden("Your secret (hidden; Enter picks one for you): ")
        word = self.fold(typed).strip()
        if word == "x" or self.game.closed_to(self.act()):
            self.stop()
            return
        secret = word or self.rng.choice(self.computer.common)
        if not word:
            self.console.say(f"Your secret is {in_capitals(self.game, secret)}.")
        self.show_result(self.game.give_secret(self.act(typed), secret))

    def _guess(self, typed: str) -> None:
        word = self.fold(typed)
        result = self.game.guess(self.act(typed), word, self.computer, self.rng)
        if isinstance(result, Refused):
            self.show_result(result)
        elif not self.you.found:
            self.console.say(f"{in_capitals(self.game, word)} shares {counted(result.count, 'letter')}.")
            if not self.game.awaits_report:
                self.show_board()

    def _report(self, line: str) -> None:
        if line not in map(str, range(self.size + 1)):
            raise InputError(f"Answer the computer's guess first, with a number from 0 to {self.size}.")
        refusal = self.game.report(self.act(), len(self.rival.guesses), int(line))
        if isinstance(self.game.last_mistake, FalseReport):
            self.console.say(false_report_message(self.game, self.game.last_mistake))
        self.show_result(refusal)

    def _show_notes(self) -> None:
        clues = self.you.clues
        left = counted(len(fitting(self.computer.words, clues)), "word still fits", "words still fit")
        self.console.say("", "Your notes", *label_lines(self.game, clues), f"{left}.", "")


def _turns(count: int) -> str:
    return counted(count, "guess", "guesses")


def solve_jotto(args: Namespace) -> None:
    language = args.language
    secrets = (
        load_computer(language=language).words
        if args.secret is None
        else [_named_secret(args.secret, language)]
    )
    computer = load_computer(len(secrets[0]), language)
    lexicon = load_lexicon(language)
    spell, lengths = lexicon.spellings.commonest, []
    for secret in secrets:
        guesses = computer.expert_play(secret)
        lengths.append(len(guesses))
        if args.json:
            print_solution({"secret": secret, "guesses": guesses}, guesses, lexicon)
        else:
            clues = "".join(f"{spell(guess)} {shared(guess, secret)}, " for guess in guesses[:-1])
            print(f"{spell(secret).upper()} in {len(guesses)}: {clues}{spell(secret)}")
    if args.secret is None and not args.json:
        print(f"{counted(len(lengths), 'secret')}: mean {fmean(lengths):.3f} guesses, worst {max(lengths)}")


def _named_secret(text: str, language: str) -> str:
    lexicon = load_lexicon(language)
    secret = lexicon.alphabet.fold(text).strip()
    if len(secret) not in SIZES:
        raise InputError(f"That can't be a secret: a Jotto word has {SIZES[0]} letters, or {SIZES[-1]}.")
    if reason := why_invalid(secret, lexicon, len(secret)):
        raise InputError(f"That can't be a secret: {duel_reasons(len(secret))[reason]}.")
    return secret


SOLVE = Verb(
    "the expert's guesses at a secret",
    lambda parser: parser.add_argument(
        "secret", metavar="WORD", nargs="?", help="4 or 5 letters; default: every secret of 4"
    ),
    solve_jotto,
)

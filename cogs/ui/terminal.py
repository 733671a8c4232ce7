"""The loop that every terminal game runs: prompt, read a line, answer it, until the game ends."""

import json
import random
from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from cogs.ui.console import Console
from cogs.ui.reasons import explain, sentence
from engine.errors import InputError
from engine.game import Act, Ending, Game, Refused
from engine.letters import A_TO_Z
from engine.lexicon import Lexicon

YOU = 1  # the player id of the person at the terminal

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, slots=True)
class Key:
    """A command that is typed as a single letter, and its line in the help."""

    help: str
    press: Callable[[], None]


@dataclass(frozen=True, slots=True)
class Verb:
    """A game's subcommand on the command line, such as its part of `solve`."""

    help: str
    add_arguments: Callable[[ArgumentParser], object]
    run: Callable[[Namespace], None]


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun, in English."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def print_solution(fields: Mapping[str, object], words: Iterable[str], lexicon: Lexicon) -> None:
    """Print a line of `solve --json`. Its fields hold tiles, so it also says how its `words` are spelt."""
    spellings = {word: spelling for word in words if (spelling := lexicon.spellings.commonest(word)) != word}
    print(json.dumps({**fields, "spellings": spellings}))


class TerminalGame(ABC, Generic[G]):
    """The base class for playing a game in the terminal.

    A subclass's constructor takes `(args, options, console, rng)`, and sets `game`.
    """

    help: ClassVar[str]
    game: G

    def __init__(self, console: Console, rng: random.Random) -> None:
        self.console = console
        self.rng = rng

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        """Add any flags beyond the game's declared options."""

    @abstractmethod
    def rules(self) -> list[str]: ...

    @abstractmethod
    def keys(self) -> dict[str, Key]: ...

    @abstractmethod
    def board(self) -> list[str]: ...

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def enter(self, line: str) -> None:
        """Handle a typed line that is not one of the `keys`, such as a guess."""

    @abstractmethod
    def summary(self) -> list[str]: ...

    def run(self) -> None:
        self._show_help()
        self._play_round()
        while sequel := self.sequel():
            self.game = sequel
            self._play_round()

    def sequel(self) -> G | None:
        """The round that follows the one just played, if any does."""
        return None

    def _play_round(self) -> None:
        self.show_board()
        while not self.game.ending:
            try:
                self.take_turn()
            except InputError as error:
                self.console.say(str(error))
            except TimeoutError:
                self.console.say("")
                self.pass_time()
            except EOFError:
                self.console.say("")
                self.stop()
        self.console.say("", *self.summary())

    def take_turn(self) -> None:
        line = self.console.ask_before(self.game.wakes_at, self.prompt)
        if key := self.keys().get(A_TO_Z.fold(line)):
            key.press()
        elif line == "?":
            self._show_help()
        elif line:
            self.enter(line)
        else:
            self.show_board()

    def pass_time(self) -> None:
        self.game.pass_time()
        self.show_board()

    def act(self, typed: str = "") -> Act:
        """An action by the terminal's player, at the present time."""
        return Act(YOU, self.console.now(), typed=typed)

    def stop(self) -> None:
        """End the game because the player quit. If the game refuses to stop, end it as out of time."""
        act = self.act()
        if self.game.stop(act):
            self.game.end(act, Ending.TIME_UP)

    def show_board(self) -> None:
        if not self.game.ending:
            self.console.say("", *self.board(), "")

    def show_result(self, refusal: Refused | None) -> None:
        """Say why a move was refused, or else show the board that it changed."""
        if refusal:
            self.console.say(sentence(explain(refusal, self.game)))
        else:
            self.show_board()

    def _show_help(self) -> None:
        keys = [f"  {letter}  {key.help}" for letter, key in self.keys().items()]
        self.console.say(*self.rules(), "", "Type a word or a key, then Enter.", *keys, "  ?  show this help")

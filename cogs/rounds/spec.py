"""All that the rest of the bot knows about a game, as one value."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Generic

from discord.ext import commands

from cogs.paper.printable import Printable
from cogs.rounds.aids import Aid
from cogs.rounds.coach import Coach
from cogs.rounds.driver import ChannelDriver, Driver, TurnDriver
from cogs.ui.scene import G, Scene
from cogs.ui.screen import Screen, paragraphs
from cogs.ui.terminal import TerminalGame, Verb
from data.translations import using_language
from db.rounds import RoundRecord
from engine.deal import Deal
from engine.game import Act, Move, Puzzle
from engine.lexicon import Lexicon, Words
from engine.options import Options


@dataclass(frozen=True, kw_only=True)
class Daily(Generic[G]):
    """How a game is played as a daily."""

    deal: Callable[[Lexicon, random.Random], Puzzle]  # the standard game for one, from the shipped words
    rules: Callable[[], str]
    summary: Callable[[G], tuple[str, str]]  # for sharing: a phrase and a row of emoji, with no spoiler


@dataclass(frozen=True, kw_only=True)
class RoundSpec(Generic[G]):
    """What it takes to run a round. With this alone, a game is on no menu and no leaderboard."""

    title: str
    game: type[G]
    draw: Callable[[Scene[G]], Screen]
    driver: Driver[G]
    aids: Sequence[Aid[G]] = ()

    @property
    def name(self) -> str:
        return self.game.name

    def seat(self, game: G, player: int) -> None:
        """Make a new game's starter its first player, if it is a game of turns."""
        if isinstance(self.driver, TurnDriver):
            self.driver.seat(game, Act(player, game.starts_at))

    def board(self, scene: Scene[G]) -> Screen:
        """A round's board, in the round's language. A finished try at a contest ends with its placing."""
        with using_language(scene.record.language):
            screen = self.draw(scene)
            if scene.placing:
                return replace(screen, text=paragraphs(screen.text, scene.placing.text()))
            return screen

    def restore(self, record: RoundRecord, lexicon: Lexicon, moves: Iterable[Move]) -> G:
        return self.game.restore(record.puzzle, lexicon, record.starts_at, moves)


@dataclass(frozen=True, kw_only=True)
class GameSpec(RoundSpec[G]):
    blurb: str  # one translatable line, for /play and /help
    how_to_play: Callable[[], str]
    options: type[Options]
    daily: Daily[G]
    coach: Coach[G] = field(default_factory=Coach)
    cog: Callable[..., commands.Cog]
    play: type[TerminalGame[Any]]  # for `twistbot play`
    solve: Verb  # for `twistbot solve`
    paper: Printable | None = None  # its part of a worksheet
    # Draws a puzzle from its options alone, for `Rounds.start` and `Rounds.host`.
    deal: Callable[[Any, Deal], Puzzle] | None = None
    # Makes a puzzle of the words that a player missed in any game, for Review's Practise button.
    deal_practice: Callable[[Words, Lexicon, random.Random], Puzzle] | None = None
    # The control that starts it from /play. A game with no `deal` needs one of its own.
    start_action: str = "play.start"
    list_sizes: Sequence[int] = ()  # the lengths of the words that it can draw from a server's list
    word_count_option: str = ""  # the option for how many of them a round plays. Without one, it plays one
    # Loads any data of its own for a language, and says how much there is of each kind.
    load_data: Callable[[str], Mapping[str, int]] = lambda _: {}

    @property
    def modes(self) -> Sequence[str]:
        """The choices of its `mode` option, if it has one."""
        option = self.options.declared().get("mode")
        return list(option.meanings) if option else []

    @property
    def holds_channel(self) -> bool:
        """Whether it is a race for the whole channel, as against a game of turns."""
        return isinstance(self.driver, ChannelDriver)

    @property
    def can_be_hosted(self) -> bool:
        """Whether a server can run it with no starter, as in a nonstop channel or a game night."""
        return self.holds_channel and self.deal is not None


Games = Mapping[str, GameSpec[Any]]  # by name


def load_games(*packages: str) -> Games:
    """The `SPEC` of each named package in `cogs.games`."""
    specs = (import_module(f"cogs.games.{package}").SPEC for package in packages)
    return {spec.name: spec for spec in specs}

"""What the live rounds ask about a game, so that they never need to know which game it is."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic

from cogs.ui.scene import G, Scene
from db.rounds import RoundRecord
from engine.game import Act
from engine.messages import tr
from engine.reading import MAX_WORDS_PER_GUESS

Verdicts = Sequence[object]  # each is `Refused`, or else the game's own record of a good guess


class Driver(ABC, Generic[G]):
    """The defaults suit a game that a whole channel plays against a clock."""

    holds_channel: ClassVar[bool] = True  # anyone may play, and a channel has one such round at a time
    max_words: ClassVar[int] = MAX_WORDS_PER_GUESS  # in one `/guess`

    @abstractmethod
    def play(self, game: G, act: Act, words: Sequence[str], rng: random.Random) -> Verdicts:
        """Play words that were plainly meant as guesses."""

    @abstractmethod
    def hear(self, game: G, record: RoundRecord, act: Act, text: str, rng: random.Random) -> Verdicts:
        """Play whatever in a typed message is meant for the game. Chat makes no move."""

    @abstractmethod
    def answer(self, scene: Scene[G], verdicts: Verdicts) -> str:
        """The private answer to guesses that were made by command, form or pad."""

    @abstractmethod
    def form_label(self, game: G) -> str:
        """What the Guess form says above its box. The form covers the board on a phone."""

    def claims(self, game: G, words: Sequence[str]) -> bool:
        """Whether these words, given to `/guess`, are plainly meant for this game."""
        return False

    def may_hear(self, game: G, text: str) -> bool:
        """Whether a message may hold a guess. Plain chat doesn't wake a round that is idle."""
        return True

    def own_game(self, game: G, player: int) -> G | None:
        """What a player's private board is drawn from, if each has one."""
        return None

    def own_result(self, scene: Scene[G], player: int) -> str:
        """What a player's private board says once the round is over."""
        return ""

    def reminder(self, scene: Scene[G]) -> str:
        """A line to follow a private answer, for a player who can't see the board."""
        return ""

    def seat(self, game: G, act: Act) -> None:
        """Give a daily its one player."""

    def is_playing(self, game: G, player: int) -> bool:
        return True

    def check_player(self, game: G, player: int) -> None:
        """Raise InputError if the game is not this player's to guess in."""

    def listens_until(self, game: G, record: RoundRecord) -> int:
        """Until when a typed word may be a guess."""
        return game.deadline

    def ticks(self, game: G) -> bool:
        """Whether the board shows a countdown, and so is redrawn as time passes."""
        return True

    def follows_chat(self, game: G) -> bool:
        """Whether the board moves down when chat has pushed it out of view."""
        return True

    def why_in_the_way(self, game: G, link: str) -> str:
        """Why another round can't start while this one is on."""
        return tr("A round is on here already. Join in: {link}", link=link)

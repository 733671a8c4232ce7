"""What the live rounds ask about a game, so that they never need to know which game it is.

`ChannelDriver` is for a race that a whole channel plays.
`TurnDriver` is for a game between named players, which goes on beside the channel's race.
A round with a plain `Driver`, such as an assignment's, is private, and is in the way of no other.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic

from cogs.rounds.pad import Keypad
from cogs.ui.scene import G, Scene
from db.rounds import RoundRecord
from engine.deal import Deal
from engine.game import Act
from engine.messages import tr
from engine.reading import MAX_WORDS_PER_GUESS

Verdicts = Sequence[object]  # each is `Refused`, or else the game's own record of a good guess


class Driver(ABC, Generic[G]):
    """What every kind of round must say."""

    max_words: ClassVar[int]  # in one `/guess`

    @abstractmethod
    def play(self, game: G, act: Act, words: Sequence[str], rng: random.Random) -> Verdicts:
        """Play words that were given by command, form or pad, and so are certainly guesses."""

    @abstractmethod
    def hear(self, game: G, record: RoundRecord, act: Act, text: str, rng: random.Random) -> Verdicts:
        """Play whatever in a typed message is meant for the game. Chat makes no move."""

    @abstractmethod
    def may_hear(self, game: G, text: str) -> bool:
        """Whether a typed message looks like a guess in this game, whoever sent it and whenever."""

    @abstractmethod
    def answer(self, scene: Scene[G], verdicts: Verdicts) -> str:
        """The private answer to guesses that were made by command, form or pad."""

    @abstractmethod
    def form_label(self, game: G) -> str:
        """What the Guess form says above its box. On a phone, the form covers the board."""

    def form_hint(self, game: G) -> str:
        """A smaller line under the form's label, if it needs one."""
        several = tr("Up to {count} words, with spaces between them", count=self.max_words)
        return several if self.max_words > 1 else ""

    def step(self, game: G) -> int:
        """In a game that asks one thing at a time, the number of what it is asking. Otherwise 0.

        A form or a pad carries it, so that an answer to one question is never marked against the next.
        """
        return 0

    def keypad(self, game: G) -> Keypad:
        """The keys of the Spell pad. Only a game whose board has that button needs this."""
        raise NotImplementedError

    def follows_chat(self, game: G) -> bool:
        """Whether the board should move down now, if chat has pushed it out of view."""
        return False

    def why_in_the_way(self, game: G, link: str) -> str:
        """What to tell a player whose new round can't start while this one is on."""
        return tr("That game isn't over yet.")

    def reminder(self, scene: Scene[G]) -> str:
        """A line to follow a private answer, for a player who can't see the board."""
        return ""

    def hints(self, game: G, player: int) -> list[str]:
        """A line for each hint that a player has been shown, the latest first."""
        return []


class ChannelDriver(Driver[G]):
    """Anyone in the channel may play, and a channel has one such round at a time."""

    max_words = MAX_WORDS_PER_GUESS

    @abstractmethod
    def has_countdown(self, game: G) -> bool:
        """Whether the board shows the time left, and so is redrawn as time passes."""

    @abstractmethod
    def claims(self, game: G, words: Sequence[str]) -> bool:
        """Whether these words, given to `/guess`, are plainly meant for this game and not another."""

    @abstractmethod
    def would_score(self, game: G, text: str) -> bool:
        """Whether any word of a message would score, if it were played."""

    @abstractmethod
    def private_game(self, game: G, player: int) -> G | None:
        """What a player's private board is drawn from. None unless each player has one."""

    @abstractmethod
    def private_result(self, scene: Scene[G], player: int) -> str:
        """What a player's private board says once the round is over."""

    def solution(self, game: G) -> str:
        """A puzzle's letters and all of its words, for the card of a contest that has closed."""
        return ""

    @abstractmethod
    def is_filler(self, game: G) -> bool:
        """Whether the round runs only to keep its channel open, and so gives way to a scheduled game."""

    def follow_exclusions(self, game: G, is_excluded: Callable[[int], bool], at: int) -> None:
        """Keep the players who are excluded now from taking a place or a win."""

    def is_sequel(self, game: G) -> bool:
        """Whether the round carries on from an earlier one."""
        return False

    @abstractmethod
    def sequel(self, game: G, now: int, deal: Deal | None) -> G | None:
        """The game that follows an ended one in its channel, if any does."""

    @abstractmethod
    def sequel_list(self, game: G) -> str | None:
        """If `sequel` will need a `Deal`, the name of its word list, or "" for none. Otherwise None."""


class TurnDriver(Driver[G]):
    """Only its own players may play. Each may have one round of it in a channel, and a daily besides."""

    max_words = 1

    @abstractmethod
    def seat(self, game: G, act: Act) -> None:
        """Make someone a player of a new game."""

    @abstractmethod
    def is_playing(self, game: G, player: int) -> bool:
        """Whether someone's words and commands should come to this game."""

    @abstractmethod
    def check_player(self, game: G, player: int) -> None:
        """Raise InputError if the game is not this player's to guess in."""

    @abstractmethod
    def listens_until(self, game: G, record: RoundRecord) -> int:
        """Until when a typed word may be a guess. After that it is chat."""

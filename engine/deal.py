"""All that a new puzzle is drawn from."""

import random
from collections.abc import Collection
from dataclasses import dataclass, field

from engine.letters import signature
from engine.lexicon import NO_SERVER_WORDS, Lexicon
from engine.server_words import ServerWords

PUZZLES_REMEMBERED = 200


@dataclass(slots=True)
class Deal:
    lexicon: Lexicon
    rng: random.Random
    server_words: ServerWords = NO_SERVER_WORDS
    recent: list[str] = field(default_factory=list)  # the signatures of the latest puzzles here, newest first
    word_list: str = ""  # the name of `server_words.listed`
    is_solo: bool = False  # it is for a DM with the bot
    is_nonstop: bool = False  # it is for a nonstop channel, whatever mode the options ask for
    chosen: Collection[str] = ()  # the options that the command named
    saved: Collection[str] = ()  # the options that have a saved default
    best_run: int = 0  # the server's marathon record

    def remember(self, letters: str) -> None:
        """Note a puzzle as the most recent, so that it isn't dealt here again soon."""
        self.recent = list(dict.fromkeys([signature(letters), *self.recent]))[:PUZZLES_REMEMBERED]

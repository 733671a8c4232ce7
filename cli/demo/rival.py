"""The demo's rival: a simulated member who joins any race.

It has no access to the game. It reads the letters from the board's message, and finds words in the lexicon.
"""

import random
import re
from dataclasses import dataclass

from simcord.backend.models import Message

from cli.demo.controls import controls_in
from cli.demo.world import Seat, World
from engine.letters import can_make
from engine.lexicon import Lexicon

PAUSE = (4, 10)  # the range of seconds between guesses
LONG_WORD_AFTER = (25, 90)  # the range of seconds until it finds a word that uses a whole six-letter rack
MISS_CHANCE = 0.2  # how often a guess is mistyped
VOCABULARY = 0.6  # the share of a puzzle's words that it can think of

_LETTER = r"(?:\[[A-Z]\]|[A-Z])"
_SPACED_LETTERS = re.compile(rf"(?<![\w\[]){_LETTER}(?: {_LETTER}){{3,}}(?![\w\]])")
_COUNTDOWN = re.compile(r"\d:\d\d left|<t:\d+:R>")
_MAX_LETTERS = 12  # a longer run of letters is an alphabet, not a rack


@dataclass(frozen=True, slots=True)
class Rack:
    letters: str  # sorted, so that a shuffle is the same rack
    required: str


@dataclass(slots=True)
class Plan:
    """How the rival means to play one rack."""

    rack: Rack
    words: list[str]  # the words still to play, taken from the end
    long_word: str | None
    long_word_at: float
    next_at: float
    after_message: int  # the board's message id: words typed before it were for other racks
    is_secret: bool = False  # each player has their own board, so a typed word would only help the others


def text_on(message: Message) -> str:
    parts = [message.content, *(attachment.get("description") for attachment in message.attachments)]
    for embed in message.embeds:
        parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
        parts += [field["value"] for field in embed.get("fields", ())]
    return "\n".join(filter(None, parts))


def rack_in(text: str) -> Rack | None:
    """Read the rack from a board's text, or return None if it shows none.

    The rack is the longest run of spaced capitals, as in `A B [C] D`, where a bracketed letter is one that
    every word must use. Code blocks are ignored. A board may repeat all or part of its rack, but if another
    run has different letters, the runs are taken for notes and there is no rack.
    """
    runs = [run.lower() for run in _SPACED_LETTERS.findall(" · ".join(text.split("```")[::2]))]
    longest = max(runs, key=len, default="")
    letters = _letters_of(longest)
    if not 0 < len(letters) <= _MAX_LETTERS or not all(can_make(_letters_of(run), letters) for run in runs):
        return None
    return Rack(letters, "".join(re.findall(r"\[(.)\]", longest)))


def _letters_of(run: str) -> str:
    return "".join(sorted(filter(str.isalpha, run)))


def _labels(message: Message) -> list[str | None]:
    return [
        control.get("label") for control in controls_in(message.components) if not control.get("disabled")
    ]


def _is_live(message: Message) -> bool:
    """A board is live while it counts down, or has a button for guessing."""
    labels = _labels(message)
    return "Guess" in labels or bool(labels and _COUNTDOWN.search(text_on(message)))


class Rival:
    def __init__(self, world: World, lexicon: Lexicon, rng: random.Random) -> None:
        self._world, self._lexicon, self._rng = world, lexicon, rng
        self._plans: dict[int, Plan] = {}  # by channel

    async def play(self) -> None:
        """Guess a word in each channel where one is due. Call this often, inside `World.turn`."""
        world = self._world
        if not world.has_rival:
            self._plans.clear()
            return
        for channel in world.channels.values():
            if not (word := self._word_due(Seat(world.rival, channel))):
                continue
            if self._plans[channel.id].is_secret:
                await world.rival.slash(channel, "guess", word=word)
            else:
                await world.rival.send(channel, word)

    def _word_due(self, seat: Seat) -> str | None:
        messages, now = self._world.messages(seat), self._world.now
        boards = (message for message in reversed(messages) if _is_live(message) and not message.is_ephemeral)
        board, rack = next(((b, r) for b in boards if (r := rack_in(text_on(b)))), (None, None))
        if not (board and rack):
            self._plans.pop(seat.channel.id, None)
            return None
        plan = self._plans.get(seat.channel.id)
        if not plan or plan.rack != rack:
            plan = self._plans[seat.channel.id] = self._plan(rack, board.id)
        plan.is_secret = "My board" in _labels(board)
        if now < plan.next_at:
            return None
        plan.next_at = now + self._rng.uniform(*PAUSE)
        typed = {m.content.lower() for m in messages if m.id > plan.after_message}
        shown = {word.lower() for word in re.findall(r"[A-Z]{3,}", text_on(board))}
        return self._next_word(plan, typed | shown)

    def _plan(self, rack: Rack, board_id: int) -> Plan:
        rng, now = self._rng, self._world.now
        words = self._lexicon.words_from(rack.letters).containing(rack.required).board
        long_words = [word for word in words if len(word) == len(rack.letters)]
        others = [word for word in words if word not in long_words]
        known = rng.sample(others, round(len(others) * VOCABULARY))
        known.sort(key=lambda word: len(word) + rng.uniform(0, 3), reverse=True)  # short words come first
        # A longer word takes longer to see.
        long_word_at = now + rng.uniform(*LONG_WORD_AFTER) * (len(rack.letters) / 6) ** 4
        long_word = rng.choice(long_words) if long_words else None
        return Plan(rack, known, long_word, long_word_at, now + rng.uniform(*PAUSE), board_id)

    def _next_word(self, plan: Plan, taken: set[str]) -> str | None:
        if plan.long_word and plan.long_word not in taken and self._world.now >= plan.long_word_at:
            word, plan.long_word = plan.long_word, None
            return word
        plan.words = [word for word in plan.words if word not in taken]
        if not plan.words:
            return None
        if self._rng.random() < MISS_CHANCE and (slip := self._mistyped(plan.words[-1])):
            return slip
        return plan.words.pop()

    def _mistyped(self, word: str) -> str | None:
        """The word with two neighbouring letters swapped, unless that would be rude."""
        place = self._rng.randrange(len(word) - 1)
        slip = word[:place] + word[place + 1] + word[place] + word[place + 2 :]
        return None if self._lexicon.hides_blocked(slip) else slip

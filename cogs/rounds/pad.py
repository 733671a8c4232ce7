"""The Spell pad: a private message with a key for each of a round's letters.

A player can tap again before the pad's edit for their last tap has landed. So the word can't ride in the
keys' ids, and is kept here in memory. Taps are put in the order of their interaction ids, whatever order
they arrive in, and a pad has only one edit on its way at a time.
"""

import math
import re
import time
from bisect import insort
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

import discord
from cachetools import TTLCache
from discord import ButtonStyle

from cogs.core import replies
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.ui.scene import Scene
from cogs.ui.screen import Button, Screen, code_block, lines
from cogs.ui.text import spaced_to_fit
from engine.game import Game
from engine.messages import tr

UNDO, ENTER, ACCENT = "undo", "enter", "accent"
KEYS_IN_A_ROW = 4
MAX_PADS, MAX_TAPS = 10_000, 32
PAD_SECONDS = 15 * 60  # a pad that isn't tapped for this long is forgotten

_SHOWN_WORD = re.compile(r"```\n((?:[^\W_] ?)*)_\n")


@dataclass(frozen=True, slots=True)
class Keypad:
    """The keys that a game's pad has just now."""

    letters: str
    rows: Sequence[Sequence[int]] = ()  # places in `letters`. Without any, they go in even rows
    highlighted: int | None = None
    # Letters, each followed by its accented forms, such as "eéè". The Accent key steps through those.
    accents: Sequence[str] = ()
    question: str = ""  # what is to be spelled, if the letters alone don't say
    step: int = 0  # see `Driver.step`
    unshown: Container[str] = ()  # words that are shown as dots

    def forms_of(self, letter: str) -> str:
        return next((forms for forms in self.accents if letter in forms), letter)

    def times_used(self, letter: str, word: str) -> int:
        return sum(map(word.count, self.forms_of(letter)))

    def layout(self) -> Sequence[Sequence[int]]:
        places = range(len(self.letters))
        width = math.ceil(len(places) / math.ceil(len(places) / KEYS_IN_A_ROW))
        return self.rows or [places[start : start + width] for start in places[::width]]


class Pad:
    """One pad message: its taps, and the edits that show them."""

    def __init__(self, keypad: Keypad, word: str) -> None:
        self.news = ""  # the verdict on the last word entered
        self.keypad = keypad
        self._earlier = word  # what was spelled before the first of `_taps`
        self._taps: list[tuple[int, str]] = []
        self._is_writing = False
        self._waiting: discord.Interaction | None = None

    def tap(self, interaction_id: int, key: str) -> None:
        """Note a press of a letter, `UNDO`, `ACCENT` or `ENTER`."""
        insort(self._taps, (interaction_id, key))
        if len(self._taps) > MAX_TAPS:
            self._earlier = self._after(self._earlier, self._taps.pop(0)[1])

    def clear(self) -> None:
        self._earlier, self._taps = "", []

    def word(self, before: int | None = None) -> str:
        """What is spelled now, or was spelled just before some interaction."""
        word = self._earlier
        for interaction_id, key in self._taps:
            if before is None or interaction_id < before:
                word = self._after(word, key)
        return word

    async def show(self, interaction: discord.Interaction, draw: Callable[[], Screen]) -> None:
        """Answer a tap by redrawing the pad. Taps that come during an edit share the next one."""
        self._waiting = interaction
        if self._is_writing:
            await replies.acknowledge(interaction)
            return
        self._is_writing = True
        try:
            while newest := self._waiting:
                self._waiting = None
                try:
                    await replies.update(newest, draw())
                except REQUEST_ERRORS:
                    if not self._waiting:  # otherwise the next edit makes up for this one
                        raise
        finally:
            self._is_writing = False

    def _after(self, word: str, key: str) -> str:
        if key == ENTER:
            return ""
        if key == UNDO:
            return word[:-1]
        if key == ACCENT:
            forms = self.keypad.forms_of(word[-1:])
            return word and word[:-1] + forms[(forms.index(word[-1]) + 1) % len(forms)]
        return word + key if self.keypad.times_used(key, word) < self.keypad.letters.count(key) else word


class Pads:
    """The pads in use, by message id. The least recently used are forgotten."""

    def __init__(self) -> None:
        self._pads: TTLCache[int, Pad] = TTLCache(MAX_PADS, PAD_SECONDS, time.monotonic)

    def __len__(self) -> int:
        return len(self._pads)

    def of(self, message: discord.Message, keypad: Keypad) -> Pad:
        """A message's pad. One that is unknown, as after a restart, goes on from the word that it shows."""
        pad = self._pads.get(message.id) or Pad(keypad, _word_on(message))
        pad.keypad = keypad  # the round may have gone on to other letters
        self._pads[message.id] = pad  # storing it again restarts its time
        return pad


def _word_on(message: discord.Message) -> str:
    shown = _SHOWN_WORD.search(message.content)
    return shown[1].replace(" ", "").lower() if shown else ""


def draw_pad(scene: Scene[Game], keypad: Keypad, word: str, news: str) -> Screen:
    """The pad with a word spelled on it. No key is ever disabled, since what a player sees may be stale."""
    step = (keypad.step,) if keypad.step else ()
    keys = _letter_keys(scene, keypad, word, step)
    last_row = (
        scene.button(tr("Undo"), "race.key", UNDO, 0, *step),
        *([scene.button(tr("Accent"), "race.key", ACCENT, 0, *step)] if keypad.accents else []),
        scene.button(tr("Enter"), "race.enter", *step, style=ButtonStyle.success),
    )
    spelled = "•" * len(word) if word in keypad.unshown else word
    text = lines(
        news or tr("Press letters, then **Enter**."),
        tr("-# **Accent** changes the last letter.") if keypad.accents and not news else "",
        keypad.question,
        code_block([spaced_to_fit(spelled + "_")]),
    )
    return Screen(text, rows=(*(tuple(keys[place] for place in row) for row in keypad.layout()), last_row))


def _letter_keys(scene: Scene[Game], keypad: Keypad, word: str, step: Sequence[int]) -> list[Button]:
    """A key for each tile, green once used. Its id is its letter and which copy, so shuffles keep it."""
    letters, keys = keypad.letters, []
    for place, letter in enumerate(letters):
        copy = letters[:place].count(letter)
        if copy < keypad.times_used(letter, word):
            style = ButtonStyle.success
        else:
            style = ButtonStyle.primary if place == keypad.highlighted else ButtonStyle.secondary
        keys.append(scene.button(letter.upper(), "race.key", letter, copy, *step, style=style))
    return keys

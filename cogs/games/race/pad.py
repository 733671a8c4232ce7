"""The Spell pad: a private message with a key for each of a race's letters.

A player can tap again before the pad's edit for their last tap has landed. So the word can't ride in the
keys' ids, and is kept here in memory. Taps are put in the order of their interaction ids, whatever order
they arrive in, and a pad has only one edit on its way at a time.
"""

import re
import time
from bisect import insort
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import discord
from cachetools import TTLCache
from discord import ButtonStyle

from cogs.core import replies
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.ui.scene import Scene
from cogs.ui.screen import Button, Screen, code_block, lines
from cogs.ui.text import spaced
from engine.messages import tr
from engine.race.rules import Race

UNDO, ENTER = "undo", "enter"
MAX_PADS, MAX_TAPS = 10_000, 32
PAD_SECONDS = 15 * 60  # a pad that isn't tapped for this long is forgotten

_SHOWN_WORD = re.compile(r"```\n((?:[^\W_] )*)_\n")


@dataclass(frozen=True, slots=True)
class PadLayout:
    """Where the keys go. Each number is a place in the race's `letters`."""

    rows: Sequence[Sequence[int]]
    highlighted: int | None = None


class Pad:
    """One pad message: its taps, and the edits that show them."""

    def __init__(self, letters: str, word: str) -> None:
        self.news = ""  # the verdict on the last word entered
        self._tiles = Counter(letters)
        self._earlier = word  # what was spelled before the first of `_taps`
        self._taps: list[tuple[int, str]] = []
        self._is_writing = False
        self._waiting: discord.Interaction | None = None

    def tap(self, interaction_id: int, key: str) -> None:
        """Note a press of a letter, `UNDO` or `ENTER`."""
        insort(self._taps, (interaction_id, key))
        if len(self._taps) > MAX_TAPS:
            self._earlier = self._after(self._earlier, self._taps.pop(0)[1])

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
        return word + key if word.count(key) < self._tiles[key] else word


class Pads:
    """The pads in use, by message id. The least recently used are forgotten."""

    def __init__(self) -> None:
        self._pads: TTLCache[int, Pad] = TTLCache(MAX_PADS, PAD_SECONDS, time.monotonic)

    def __len__(self) -> int:
        return len(self._pads)

    def of(self, message: discord.Message, letters: str) -> Pad:
        """A message's pad. One that is unknown, as after a restart, goes on from the word that it shows."""
        pad = self._pads.get(message.id) or Pad(letters, _word_on(message))
        self._pads[message.id] = pad  # storing it again restarts its time
        return pad


def _word_on(message: discord.Message) -> str:
    shown = _SHOWN_WORD.search(message.content)
    return shown[1].replace(" ", "").lower() if shown else ""


def draw_pad(scene: Scene[Race], layout: PadLayout, word: str = "", news: str = "") -> Screen:
    """The pad with a word spelled on it. No key is ever disabled, since what a player sees may be stale."""
    race = scene.game
    if race.ending:
        return Screen(lines(news, tr("That game is over.")))
    keys = _letter_keys(scene, layout, word)
    undo = scene.button(tr("Undo"), "race.key", UNDO, 0)
    enter = scene.button(tr("Enter"), "race.enter", style=ButtonStyle.success)
    spelled = "•" * len(word) if race.is_hidden(word) else word
    text = lines(news or tr("Press letters, then **Enter**."), code_block([spaced(spelled + "_")]))
    return Screen(text, rows=(*(tuple(keys[place] for place in row) for row in layout.rows), (undo, enter)))


def _letter_keys(scene: Scene[Race], layout: PadLayout, word: str) -> list[Button]:
    """A key for each tile, green once used. Its id is its letter and which copy, so shuffles keep it."""
    letters, keys = scene.game.letters, []
    for place, letter in enumerate(letters):
        copy = letters[:place].count(letter)
        if copy < word.count(letter):
            style = ButtonStyle.success
        else:
            style = ButtonStyle.primary if place == layout.highlighted else ButtonStyle.secondary
        keys.append(scene.button(letter.upper(), "race.key", letter, copy, style=style))
    return keys

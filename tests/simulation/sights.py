"""Reads one of the bot's messages by its controls, names and numbers, so that any language will do."""

import re
from dataclasses import dataclass
from functools import cached_property

import discord

from data.languages import load_alphabet

LIVE_ACTIONS = ("guess.ask", "jotto.accept")


def tiles(word):
    """A shown word's tiles, in the same case. Of the accented letters, only ñ is a tile in any language."""
    folded = load_alphabet("es").fold(word)
    return folded.upper() if word.isupper() else folded


@dataclass(frozen=True)
class Sight:
    """A message as it was at one moment."""

    id: int
    channel_id: int
    at: float
    title: str
    text: str
    controls: tuple
    is_private: bool
    is_answer: bool  # to an interaction
    colour: int

    @classmethod
    def of(cls, message, at):
        """From a message of SimCord's backend."""
        parts = [embed.get(key) for embed in message.embeds for key in ("title", "description")]
        return cls(
            message.id,
            message.channel_id,
            at,
            message.embeds[0].get("title", "") if message.embeds else "",
            "\n".join(filter(None, [message.content, *parts])),
            tuple(
                control.get("custom_id", "") for row in message.components for control in row["components"]
            ),
            bool(message.flags & discord.MessageFlags.ephemeral.flag),
            message.interaction_metadata is not None,
            message.embeds[0].get("color", 0) if message.embeds else 0,
        )

    def control(self, action):
        """The id of the control with this action, or None."""
        return next((control for control in self.controls if control.split(":")[0] == action), None)

    @cached_property
    def round_id(self):
        """The round that this is the public board of, or None."""
        named = (re.match(r"[^:]+:(\d{19})\b", control) for control in self.controls)
        return None if self.is_private else next((int(match[1]) for match in named if match), None)

    @property
    def is_live(self):
        return any(map(self.control, LIVE_ACTIONS))

    @property
    def offers_another_game(self):
        """Whether it has Play again or Share, which a final board lacks while its match or run goes on."""
        return any(control.split(":")[0].endswith((".again", ".share")) for control in self.controls)

    @property
    def seconds_left(self):
        clocks = re.findall(r"\b(\d+):(\d\d)\b", self.text)
        return 60 * int(clocks[-1][0]) + int(clocks[-1][1]) if clocks else None

    @property
    def finds(self):
        """(name, word, points) for each of the latest finds."""
        found = re.findall(r"(\w+) · (\w+) \+(\d+)", self.text)
        return [(name, tiles(word).lower(), int(points)) for name, word, points in found]

    @property
    def standings(self):
        """The value beside each name in a ranked list. On a board, each row has a note in brackets."""
        return self._rows(r" \(" if self.round_id else "")

    @property
    def match_places(self):
        """The totals that a match's last board lists, best first."""
        return self._rows("$") if self.round_id else {}

    @property
    def times(self):
        """The moments that it names, in seconds since 1970."""
        return [int(seconds) for seconds in re.findall(r"<t:(\d+):", self.text)]

    def _rows(self, ending):
        row = r"\*\*\d+\.\*\* (.+?) — (\d+(?:[,.\u00a0\u202f ]\d{3})*)" + ending
        return {
            name: int(re.sub(r"\D", "", value)) for name, value in re.findall(row, self.text, re.MULTILINE)
        }

    @property
    def grid_words(self):
        """The words in its code blocks as tiles, in the case that they are shown in."""
        return list(map(tiles, self.spelt_grid_words))

    @property
    def spelt_grid_words(self):
        return re.findall(r"[^\W\d_]{3,}", " ".join(self.text.split("```")[1::2]))

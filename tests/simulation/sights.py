"""Reads one of the bot's messages by its controls, names and numbers, so that any language will do."""

import re
from dataclasses import dataclass
from functools import cached_property

import discord

from data.languages import load_alphabet

LIVE_ACTIONS = ("guess.ask", "jotto.accept")
NUMBER = r"\d+(?:[,.\u00a0\u202f ]\d{3})*"
BUTTON = discord.ComponentType.button.value


def tiles(word):
    """A shown word's tiles, in the same case. Of the accented letters, only ñ is a tile in any language."""
    folded = load_alphabet("es").fold(word)
    return folded.upper() if word.isupper() else folded


def _value(number):
    return int(re.sub(r"\D", "", number))


@dataclass(frozen=True)
class Sight:
    """A message as it was at one moment."""

    id: int
    channel_id: int
    at: float
    title: str
    text: str
    controls: tuple
    buttons: int  # how many of the controls
    is_private: bool
    is_answer: bool  # to an interaction
    colour: int

    @classmethod
    def of(cls, message, at):
        """From a message of SimCord's backend."""
        parts = [embed.get(key) for embed in message.embeds for key in ("title", "description")]
        controls = [control for row in message.components for control in row["components"]]
        return cls(
            message.id,
            message.channel_id,
            at,
            message.embeds[0].get("title", "") if message.embeds else "",
            "\n".join(filter(None, [message.content, *parts])),
            tuple(control.get("custom_id", "") for control in controls),
            sum(control["type"] == BUTTON for control in controls),
            bool(message.flags & discord.MessageFlags.ephemeral.flag),
            message.interaction_metadata is not None,
            message.embeds[0].get("color", 0) if message.embeds else 0,
        )

    def control(self, action):
        """The id of the control with this action, which may be followed by its first arguments, or None."""
        return next((control for control in self.controls if f"{control}:".startswith(f"{action}:")), None)

    def arguments(self, action):
        """What follows the action in a control's id."""
        return self.control(action).split(":")[1:]

    def numbers_after(self, emoji):
        """The numbers in the last line that begins with an emoji, which no language changes."""
        lines = [line for line in self.text.splitlines() if line.startswith(emoji)]
        return [int(number) for number in re.findall(r"\d+", lines[-1])] if lines else []

    @cached_property
    def card_subject(self):
        """The day, or the id of the challenge, that this is the public card of. Otherwise None."""
        action = next(filter(self.control, ("daily.places", "challenge.places")), None)
        return self.arguments(action)[0] if action and not (self.is_private or self.round_id) else None

    @cached_property
    def assignment_id(self):
        """The assignment that this is the card of, or None."""
        return self.arguments("assignment.marks")[0] if self.control("assignment.marks") else None

    @cached_property
    def quiz_id(self):
        """The round that this is a pupil's board of, or None."""
        action = next(filter(self.control, ("assignment.skip", "assignment.practise")), None)
        return int(self.arguments(action)[0]) if action and self.title else None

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
    def own_points(self):
        """The score on the final board of a try at a contest, where it has no name beside it."""
        found = re.search(rf"^(?:\*\*|\+)({NUMBER}) \w+(?:\*\* \(|$)", self.text, re.MULTILINE)
        return _value(found[1]) if found else 0

    @property
    def score_lines(self):
        """The points beside each name, for each line that lists players as a daily card does."""
        lines = (re.findall(rf"(?:^| · )(\w+) \*\*({NUMBER})\*\*", line) for line in self.text.splitlines())
        return [{name: _value(points) for name, points in line} for line in lines if line]

    @property
    def match_places(self):
        """The totals that a match's last board lists, best first."""
        return self._rows("$") if self.round_id else {}

    @property
    def times(self):
        """The moments that it names, in seconds since 1970."""
        return [int(seconds) for seconds in re.findall(r"<t:(\d+):", self.text)]

    def _rows(self, ending):
        row = rf"\*\*\d+\.\*\* (.+?) — ({NUMBER}){ending}"
        return {name: _value(value) for name, value in re.findall(row, self.text, re.MULTILINE)}

    @property
    def grid_words(self):
        """The words in its code blocks as tiles, in the case that they are shown in."""
        return list(map(tiles, self.spelt_grid_words))

    @property
    def spelt_grid_words(self):
        return re.findall(r"[^\W\d_]{3,}", " ".join(self.text.split("```")[1::2]))

"""The things that a form asks for. Each field draws its own box, and reads what was put in it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

import discord
from discord import ChannelType, ui

from cogs.ui.screen import MAX_OPTIONS, Menu
from engine.errors import InputError
from engine.messages import number, tr
from engine.options import Value

MAX_FIELDS = 5  # in one form
MAX_LABEL_LENGTH, MAX_NOTE_LENGTH = 45, 100
NOT_SET = "-"  # the value of the option that clears a choice


@dataclass(frozen=True, kw_only=True)
class Field(ABC):
    name: str
    label: str
    note: str = ""  # a line under the label
    value: Value | None = None  # what it holds when the form opens
    is_required: bool = False

    def box(self) -> ui.Label[Any]:
        note = shortened(self.note, MAX_NOTE_LENGTH) or None
        return ui.Label(
            text=shortened(self.label, MAX_LABEL_LENGTH), description=note, component=self._input()
        )

    @abstractmethod
    def read(self, texts: Sequence[str]) -> Value | None:
        """The value of what was entered, or None if nothing was. Raises InputError if it isn't allowed."""

    @abstractmethod
    def _input(self) -> ui.Item[Any]: ...


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """One of up to 25 values. It can also be a menu on a message."""

    labels: Mapping[Any, str]  # by value
    unset: str = ""  # the label of an option that clears it, if it has one

    def read(self, texts: Sequence[str]) -> Value | None:
        values: dict[str, Value] = {str(value): value for value in self.labels}
        if not texts or texts[0] == NOT_SET:
            return None
        if texts[0] not in values:
            raise InputError(tr("That is no longer one of the choices. Open the menu again."))
        return values[texts[0]]

    def menu(self, menu_id: str) -> Menu:
        """A menu shows only its chosen option, so each option repeats the field's label."""
        options = self._options()
        labels = tuple(tr("{name}: {value}", name=self.label, value=label) for label in options.values())
        return Menu(self.label, menu_id, labels, tuple(options), chosen=self._chosen())

    def _input(self) -> ui.Item[Any]:
        options = [
            discord.SelectOption(label=label, value=value, default=value == self._chosen())
            for value, label in self._options().items()
        ]
        required = self.is_required
        return ui.Select(custom_id=self.name, options=options, required=required, min_values=int(required))

    def _options(self) -> dict[str, str]:
        unset = {NOT_SET: self.unset} if self.unset else {}
        return unset | {str(value): label for value, label in self.labels.items()}

    def _chosen(self) -> str:
        return NOT_SET if self.value is None else str(self.value)


@dataclass(frozen=True, kw_only=True)
class Text(Field):
    placeholder: str = ""
    max_length: int = 100

    def read(self, texts: Sequence[str]) -> Value | None:
        return "".join(texts).strip() or None

    def _input(self) -> ui.Item[Any]:
        return ui.TextInput(
            custom_id=self.name,
            default=None if self.value is None else str(self.value),
            placeholder=self.placeholder or None,
            required=self.is_required,
            max_length=self.max_length,
        )


@dataclass(frozen=True, kw_only=True)
class Number(Text):
    allowed: range

    def read(self, texts: Sequence[str]) -> Value | None:
        if not (text := "".join(texts).strip()):
            return None
        if not (text.isdecimal() and int(text) in self.allowed):
            raise InputError(
                tr(
                    "`{name}` must be a whole number from {least} to {most}. Nothing was changed.",
                    name=self.name,
                    least=number(self.allowed[0]),
                    most=number(self.allowed[-1]),
                )
            )
        return int(text)


@dataclass(frozen=True, kw_only=True)
class _Picked(Field):
    """One of a server's roles or channels. Its value is the id."""

    def read(self, texts: Sequence[str]) -> Value | None:
        return int(texts[0]) if texts else None

    def _picker(self) -> dict[str, Any]:
        return {
            "custom_id": self.name,
            "required": self.is_required,
            "min_values": int(self.is_required),
            "default_values": [discord.Object(int(self.value))] if self.value else [],
        }


@dataclass(frozen=True, kw_only=True)
class Role(_Picked):
    def _input(self) -> ui.Item[Any]:
        return ui.RoleSelect(**self._picker())


@dataclass(frozen=True, kw_only=True)
class Channel(_Picked):
    types: Sequence[ChannelType]

    def _input(self) -> ui.Item[Any]:
        return ui.ChannelSelect(channel_types=list(self.types), **self._picker())


@dataclass(frozen=True, kw_only=True)
class Channels(Field):
    """Any number of channels. Its value is their ids, between spaces."""

    types: Sequence[ChannelType]

    def read(self, texts: Sequence[str]) -> Value | None:
        return " ".join(texts) or None

    def _input(self) -> ui.Item[Any]:
        return ui.ChannelSelect(
            custom_id=self.name,
            channel_types=list(self.types),
            required=False,
            min_values=0,
            max_values=MAX_OPTIONS,
        )


def shortened(text: str, length: int) -> str:
    """Discord refuses a whole form for one label that is too long, as a translation may be."""
    return shorten(text, length, placeholder="…")

"""A game's options, each declared once, as a field of its `Options`.

The start command, `/settings`, saved defaults and the terminal's flags are all made from those fields.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeVar

Value = int | bool | str
V = TypeVar("V", bound=Value)

YES_OR_NO = (True, False)


@dataclass(frozen=True, slots=True)
class Option:
    default: Value
    allowed: Sequence[Value]  # a range, YES_OR_NO, or some names
    description: str
    in_terminal: bool
    meanings: Mapping[str, str]  # of the allowed names, where they need explaining

    def allows(self, value: object) -> bool:
        # The type matters, because True == 1 and 6.0 == 6.
        return type(value) is type(self.allowed[0]) and value in self.allowed


def option(
    default: V,
    allowed: Sequence[V],
    description: str,
    *,
    in_terminal: bool = True,
    meanings: Mapping[str, str] | None = None,
) -> V:
    declared = Option(default, allowed, description, in_terminal, meanings or {})
    return field(default=default, metadata={"option": declared})


@dataclass(frozen=True)
class Options:
    @property
    def starts_run(self) -> bool:
        """Whether these options start a marathon, whose deal needs the server's record."""
        return False

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def resolve(cls, *layers: Mapping[str, Any]) -> Self:
        """Options from layers of defaults, a later layer overriding an earlier one."""
        names = cls.declared()
        return cls(**{name: value for layer in layers for name, value in layer.items() if name in names})


def given(**values: Value | None) -> dict[str, Value]:
    """The options that someone actually filled in."""
    return {name: value for name, value in values.items() if value is not None}

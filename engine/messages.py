"""What people read, in their language. A message is a whole sentence or a whole label.

The voice in use belongs to the running task, so a handler sets it once. It is English until then.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from gettext import NullTranslations


@dataclass(frozen=True, slots=True)
class Voice:
    """How a language writes messages, numbers and dates. The default is as they are in the source."""

    catalogue: NullTranslations = field(default_factory=NullTranslations)
    number: Callable[[int], str] = "{:,}".format
    full_date: Callable[[date], str] = date.isoformat
    short_date: Callable[[date], str] = "{0.day} {0:%b}".format


SOURCE_VOICE = Voice()

_voice = ContextVar("voice", default=SOURCE_VOICE)


def speak(voice: Voice) -> None:
    """Use a voice for the rest of this task."""
    _voice.set(voice)


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


def translatable(message: str) -> str:
    """Mark a constant for translation. Pass it to `tr` when it is shown."""
    return message


def tr(message: str, /, **values: object) -> str:
    """The message, with its `{placeholders}` filled in."""
    return _voice.get().catalogue.gettext(message).format_map(values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """The form of a message that suits a count, which fills `{count}`."""
    return _voice.get().catalogue.ngettext(one, many, count).format(count=number(count), **values)


def number(value: int) -> str:
    return _voice.get().number(value)


def full_date(day: date) -> str:
    return _voice.get().full_date(day)


def short_date(day: date) -> str:
    """A day and its month."""
    return _voice.get().short_date(day)

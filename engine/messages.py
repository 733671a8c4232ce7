"""Translates messages, and formats numbers and dates, in the current language.

Each message is a whole sentence or a whole label, so that it can be translated on its own. The current
translation is a context variable, so a handler sets it once for its task. The default is English.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from gettext import NullTranslations


def _english_ordinal_form(value: int) -> str:
    return "other" if value % 100 in (11, 12, 13) else {1: "one", 2: "two", 3: "few"}.get(value % 10, "other")


@dataclass(frozen=True, slots=True)
class Translation:
    """How a language writes messages, numbers and dates. The default is as they are in the source."""

    catalogue: NullTranslations = field(default_factory=NullTranslations)
    number: Callable[[int], str] = "{:,}".format
    full_date: Callable[[date], str] = date.isoformat
    short_date: Callable[[date], str] = "{0.day} {0:%b}".format
    language: str = "en"
    ordinal_form: Callable[[int], str] = _english_ordinal_form  # a number's category in Unicode's CLDR


ENGLISH = Translation()

_translation = ContextVar("translation", default=ENGLISH)


def use_translation(translation: Translation) -> None:
    """Use a translation for the rest of this task."""
    _translation.set(translation)


@contextmanager
def using_translation(translation: Translation) -> Iterator[None]:
    token = _translation.set(translation)
    try:
        yield
    finally:
        _translation.reset(token)


def current_language() -> str:
    """The code of the language that this task's messages are in."""
    return _translation.get().language


def translatable(message: str) -> str:
    """Mark a constant for translation. Pass it to `tr` when it is shown."""
    return message


def tr(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its `{placeholders}`."""
    return _translation.get().catalogue.gettext(message).format_map(values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `tr`, but choose the singular or plural form by `count`, which also fills `{count}`."""
    return _translation.get().catalogue.ngettext(one, many, count).format(count=number(count), **values)


def number(value: int) -> str:
    return _translation.get().number(value)


def ordinal(value: int) -> str:
    """A place in an order, such as 3rd."""
    forms = {
        "one": translatable("{number}st"),
        "two": translatable("{number}nd"),
        "few": translatable("{number}rd"),
    }
    form = forms.get(_translation.get().ordinal_form(value), translatable("{number}th"))
    return tr(form, number=number(value))


def full_date(day: date) -> str:
    return _translation.get().full_date(day)


def short_date(day: date) -> str:
    """A day and its month."""
    return _translation.get().short_date(day)

"""Each language's messages, numbers and dates."""

from contextlib import AbstractContextManager
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from data.files import read_bytes
from data.languages import DEFAULT_LANGUAGE, language_file
from engine.messages import ENGLISH, Translation, use_translation, using_translation

CATALOGUE = "messages.mo"


@cache
def read_catalogue(language: str) -> NullTranslations:
    """A language's compiled translations. If it has none, messages stay in the source's English."""
    try:
        return GNUTranslations(BytesIO(read_bytes(language_file(language, CATALOGUE))))
    except FileNotFoundError:
        return NullTranslations()


@cache
def load_translation(language: str) -> Translation:
    if language == DEFAULT_LANGUAGE:
        return ENGLISH
    # Imported here, so that a bot which plays only in English never loads Babel.
    from babel import Locale, dates, numbers

    locale = Locale.parse(language)
    return Translation(
        read_catalogue(language),
        partial(numbers.format_decimal, locale=locale),
        partial(dates.format_date, format="long", locale=locale),
        partial(dates.format_date, format=str(locale.datetime_skeletons["MMMd"]), locale=locale),
        language,
        locale.ordinal_form,
    )


def use_language(language: str) -> None:
    """Write the running task's messages in a language from now on."""
    use_translation(load_translation(language))


def using_language(language: str) -> AbstractContextManager[None]:
    """Write messages in a language for the length of a `with` block."""
    return using_translation(load_translation(language))

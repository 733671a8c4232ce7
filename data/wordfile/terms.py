"""The words that people put around a list's entries: articles, headings, and labels such as "Week 2".

Each language lists its own in `list_terms.toml`. A file's layout is worked out with those of every language,
because its headings are often in another language than its words. All are compared in folded form.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from data.files import read_bytes
from data.languages import DEFAULT_LANGUAGE, language_file, languages
from engine.letters import A_TO_Z

Kind = Literal[
    "articles",
    "definition_articles",
    "endings",
    "function_words",
    "parts_of_speech",
    "series",
    "numbers",
    "days",
    "list_names",
    "word_headings",
    "term_headings",
    "front_headings",
    "meaning_headings",
    "spelling_headings",
    "language_headings",
    "detail_headings",
]

# A part of speech or a gender, abbreviated as in a dictionary: "n.", "adj.", "n.f."
GRAMMAR_MARK = r"(?:n|v|vt|vi|a|adj|adv|prep|pron|conj|interj|m|f|nm|nf|n\.[mf])\.(?!\w\.)"


@cache
def of(kind: Kind, language: str | None = None) -> frozenset[str]:
    """The terms of one kind, in one language or in all."""
    codes = [language] if language else languages()
    return _folded(_settings(code).get(kind, "") for code in codes)


@cache
def names_of(language: str | None = None) -> frozenset[str]:
    """What one language is called, or any language: "spanish", "espanol", "espagnol"."""
    named = (item for code in languages() for item in _settings(code).get("language_names", {}).items())
    return _folded(names for code, names in named if language in (None, code))


@cache
def detail_headings() -> frozenset[str]:
    """The headings of columns that say something about the words."""
    return of("meaning_headings") | of("language_headings") | of("detail_headings")


@cache
def usual_headings() -> frozenset[str]:
    return detail_headings() | names_of()


@cache
def telling_headings() -> frozenset[str]:
    """Those that mark a header by themselves. Most foreign ones don't: they may be a word's translation."""
    return of("meaning_headings") | of("detail_headings", DEFAULT_LANGUAGE) | names_of()


@cache
def grammar_notes() -> frozenset[str]:
    """What is written beside a word to give its grammar: "noun", "het", "f"."""
    return of("parts_of_speech") | of("articles") | of("endings") | {"m", "f", "n", "v", "pl"}


def is_word_heading(name: str) -> bool:
    return name in of("word_headings")


def is_series(name: str) -> bool:
    """Whether a name is one of a series of lists: "week 2", "list b", "monday"."""
    return bool(_series_pattern().fullmatch(name))


@cache
def grammar_pattern(language: str | None = None) -> re.Pattern[str]:
    """Matches a word with its grammar, in one language or in any: "el/la profesor/a", "l’école", "petit(e)".

    Its groups are the `article` and the `word`.
    """
    elided = {article for article in of("articles", language) if article.endswith("'")}
    whole = _any_of(of("articles", language) - elided)
    article = rf"(?:{whole}) (?:\s?/\s?(?:{whole}))* (?=\s) | {_any_of(elided)}".replace("'", "['’]")
    ending = _any_of(of("endings", language)).replace("e", "[eè]")
    return re.compile(
        rf"(?P<article>{article})? \s* (?P<word>[^\s/()]+) (?: /-?(?:{ending}) | \(-?(?:{ending})\) )*",
        re.VERBOSE | re.IGNORECASE,
    )


@cache
def _series_pattern() -> re.Pattern[str]:
    parts = ((_any_of(of("series", code)), _any_of(of("numbers", code))) for code in languages())
    numbered = (rf"(?:{names})(?:[ _#]*\d+[a-z]?| [a-z]| (?:{numbers}))\b.*" for names, numbers in parts)
    return re.compile("|".join([*numbered, _any_of(of("days"))]))


def _any_of(terms: Iterable[str]) -> str:
    """A pattern for any one of the terms, the longest first. With no terms it matches nothing."""
    return "|".join(map(re.escape, sorted(terms, key=lambda term: (-len(term), term)))) or "(?!)"


def _folded(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(A_TO_Z.fold(term.strip()) for text in texts for term in text.split(",")) - {""}


@cache
def _settings(language: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_bytes(language_file(language, "list_terms.toml")).decode())
    except FileNotFoundError:
        return {}

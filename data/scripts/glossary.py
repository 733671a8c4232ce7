"""Holds a catalogue to its language's `glossary.toml`, which gives each of the product's terms one word."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

_NOT_PROSE = re.compile(r"\{\w*\}|`[^`]*`|(?<!\w)/\w+")  # placeholders, code and commands


@dataclass(frozen=True)
class Term:
    """A word of running text, in any of its forms."""

    english: str
    word: str
    stems: Sequence[str] = ()  # one of these must be in a translation, in place of the whole word
    also: Sequence[str] = ()  # other English for the same thing
    unless: Sequence[str] = ()  # English phrases that are not held to the word

    def is_missing(self, source: str, text: str) -> bool:
        for phrase in self.unless:
            source = source.replace(phrase, " ")
        forms = "|".join(map(_inflected, (self.english, *self.also)))
        is_used = re.search(rf"\b({forms})\b", _prose(source), re.IGNORECASE)
        return bool(is_used) and not any(stem.lower() in _prose(text) for stem in self.stems or [self.word])


@dataclass(frozen=True)
class Label:
    """The exact name of a button or the like: a whole message, or the bold part of one that points to it."""

    english: str
    word: str

    def is_missing(self, source: str, text: str) -> bool:
        if source == self.english:
            return text != self.word
        return f"**{self.english}**" in source and f"**{self.word}**" not in text


Glossary = Sequence[Term | Label]


def read_glossary(content: str) -> Glossary:
    """The entries of a `glossary.toml`. A term is given as its word, or as a table of `Term`'s fields."""
    tables = tomllib.loads(content)
    terms = [
        Term(english, entry) if isinstance(entry, str) else Term(english, **entry)
        for english, entry in tables.get("terms", {}).items()
    ]
    return [*terms, *(Label(english, word) for english, word in tables.get("labels", {}).items())]


def shared_words(glossary: Glossary) -> Iterator[str]:
    """A line for each two things that the glossary calls by one word."""
    for one, other in combinations(glossary, 2):
        if one.word.lower() == other.word.lower() and one.english.lower() != other.english.lower():
            yield f"the glossary has {one.word!r} for both {one.english!r} and {other.english!r}"


def _prose(text: str) -> str:
    return _NOT_PROSE.sub(" ", text).lower()


def _inflected(word: str) -> str:
    """A pattern for an English word and its regular forms: shuffles, shuffling, dailies, skipped."""
    if word.endswith("e"):
        return re.escape(word[:-1]) + "(e|es|ed|ing)"
    if re.search("[^aeiou]y$", word):
        return re.escape(word[:-1]) + "(y|ies|ied|ying)"
    return f"{re.escape(word)}(s|es|{re.escape(word[-1])}?(ed|ing))?"

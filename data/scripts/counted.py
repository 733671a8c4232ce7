"""Reads the sources of a language that has a plain list of words, and picks its board words by frequency.

Everything specific to a language comes from its `language.toml`. Frequencies are on the Zipf scale: the log10
of a word's uses in a billion words.
"""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from data.languages import load_alphabet, read_settings
from data.scripts.building import Sources, read_labels, read_zipf
from data.scripts.packages import word_packages
from engine.letters import Alphabet
from engine.lexicon import MAX_WORD_LENGTH, MIN_WORD_LENGTH


@dataclass(frozen=True, slots=True)
class FormRule:
    """One of the `[[build.forms]]` in a language's settings: how some dictionary forms inflect."""

    lemma: str  # a pattern for the whole word, whose groups fill the templates below
    forms: Sequence[str]
    rarer_by: float  # how far each form's Zipf is taken to be below the lemma's
    # Forms that must all be valid words for the rule to apply. They tell a verb from a noun that ends like
    # one.
    needs: Sequence[str] = ()

    def inflect(self, word: str, valid: Container[str]) -> list[str]:
        """The valid forms of a word, or none if the rule doesn't apply to it."""
        match = re.fullmatch(self.lemma, word)
        if not match or not all(match.expand(form) in valid for form in self.needs):
            return []
        return [form for form in map(match.expand, self.forms) if form in valid]


def plain_words(entries: Iterable[str], alphabet: Alphabet) -> set[str]:
    """The entries, folded. Those with capitals or punctuation (names, abbreviations, phrases) are dropped."""
    return set(filter(alphabet.is_plain, (alphabet.fold(entry) for entry in entries if entry.islower())))


def fold_zipf(zipf: Mapping[str, float], alphabet: Alphabet) -> dict[str, float]:
    """Each folded word's Zipf, counting every spelling that folds to it."""
    uses: defaultdict[str, float] = defaultdict(float)
    for word, value in zipf.items():
        uses[alphabet.fold(word)] += 10**value
    # Rounded, so that floating-point differences between platforms can't tip a word over a threshold.
    return {word: round(math.log10(count), 3) for word, count in uses.items()}


def estimate_forms(
    zipf: Mapping[str, float], rules: Sequence[FormRule], valid: Container[str]
) -> dict[str, float]:
    """Estimate the Zipf frequency of each inflected form from that of its lemma.

    A form that the rules make from several lemmas gets the highest estimate.
    """
    estimates: dict[str, float] = {}
    for lemma, value in zipf.items():
        if lemma in valid:
            for rule in rules:
                for form in rule.inflect(lemma, valid):
                    estimates[form] = max(round(value - rule.rarer_by, 3), estimates.get(form, 0))
    return estimates


def read_sources(language: str) -> Sources:
    settings, alphabet = read_settings(language)["build"], load_alphabet(language)
    entries = (entry for package in word_packages(language) for entry in package.entries())
    words = plain_words(entries, alphabet) | read_labels("allow", language)
    counted = fold_zipf(read_zipf(language), alphabet)
    estimated = estimate_forms(counted, [FormRule(**rule) for rule in settings.get("forms", [])], words)
    zipf = counted | {form: max(value, counted.get(form, 0)) for form, value in estimated.items()}

    def is_inflection(word: str) -> bool:
        return word not in counted or re.search(settings["inflected"], word) is not None

    valid = {word for word in words if MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH}
    common = {word for word in valid if zipf.get(word, 0) >= settings["board_zipf"][str(len(word))]}
    plain = {word for word in common if not is_inflection(word)}
    return Sources(valid, common, zipf, is_inflection, plain - read_labels("unfeatured", language))

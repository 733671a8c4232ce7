"""Finds the dictionary entries that a spelling can be a form of.

Lemmas are inflected forwards, by the spelling rules, because stripping suffixes finds too much:
"cared" is not from "car", nor "hoping" from "hop", nor "owner" from "own".
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from data.scripts.wordnet import Headword
from engine.lexicon import MAX_WORD_LENGTH

# Roughly what share of a lemma's uses each form has. These decide, for example, whether "leaves" is more
# likely the plural of "leaf" or a form of "leave".
BASE_SHARE = {"noun": 0.75, "verb": 0.4}
PLURAL, THIRD_PERSON, PAST, PARTICIPLE, COMPARED = 0.25, 0.05, 0.3, 0.1, 0.05

_SHORT_SYLLABLE = re.compile(r"([^aeiouy]*|s?qu)[aeiou][^aeiouwxy]")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_DERIVATIONS = (("ically", "ic"), ("ily", "y"), ("bly", "ble"), ("ly", ""), ("iness", "y"), ("ness", ""))


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a spelling: as a form of `lemma` that accounts for `share` of that lemma's uses."""

    lemma: str
    part: str
    share: float


class Forms:
    def __init__(
        self, headwords: Collection[Headword], irregular: Mapping[Headword, list[str]], words: Collection[str]
    ) -> None:
        self._headwords, self._irregular = headwords, irregular
        self._strong_verbs = {
            lemma
            for (form, part), lemmas in irregular.items()
            for lemma in lemmas
            if part == "verb" and not form.endswith(("ing", "s"))
        }
        self._regular: dict[str, list[Reading]] = defaultdict(list)
        for lemma, part in headwords:
            self._regular[lemma].append(Reading(lemma, part, BASE_SHARE.get(part, 1)))
            for form, share in _inflect(lemma, part, words):
                self._regular[form].append(Reading(lemma, part, share))

    def readings(self, word: str) -> list[Reading]:
        """Every dictionary entry that the word is, or is a regular or irregular form of."""
        found = list(self._regular.get(word, ()))
        for part in ("noun", "verb", "adjective", "adverb"):
            lemmas = self._irregular.get((word, part), [])
            # WordNet lists a word as its own lemma to say that it is no inflection: "bed" is not from "be".
            if word in lemmas:
                found = [reading for reading in found if reading.part != part or reading.lemma == word]
            found += [
                Reading(lemma, part, _irregular_share(word, part))
                for lemma in lemmas
                if (lemma, part) in self._headwords and lemma != word
            ]
        # Drop a regular past tense of an irregular verb, but only if another verb explains the word. So
        # "singed" is from "singe" and not "sing", while "lied" is still from "lie" in spite of "lay".
        doubtful = [
            reading
            for reading in found
            if reading.share == PAST
            and reading.lemma in self._strong_verbs
            and reading.lemma not in self._irregular.get((word, "verb"), ())
        ]
        if any(reading.part == "verb" and reading not in doubtful for reading in found):
            found = [reading for reading in found if reading not in doubtful]
        return list(dict.fromkeys(found))

    def roots(self, word: str) -> list[Reading]:
        """The adjective behind a word in -ly or -ness, for when it has no entry of its own."""
        stems = (word.removesuffix(end) + stem_end for end, stem_end in _DERIVATIONS if word.endswith(end))
        return [
            Reading(stem, "adjective", 1)
            for stem in stems
            if len(stem) > 3 and (stem, "adjective") in self._headwords
        ][:1]


def _irregular_share(form: str, part: str) -> float:
    if part == "verb":
        return PARTICIPLE if form.endswith("ing") else THIRD_PERSON if form.endswith("s") else PAST
    return PLURAL if part == "noun" else COMPARED


def _inflect(lemma: str, part: str, words: Collection[str]) -> Iterator[tuple[str, float]]:
    if part == "noun":
        yield from ((form, PLURAL) for form in _with_s(lemma))
        if lemma.endswith("man"):
            yield f"{lemma[:-3]}men", PLURAL
    elif part == "verb":
        yield from ((form, THIRD_PERSON) for form in _with_s(lemma))
        yield from ((form, PAST) for form in _with_suffix(lemma, "ed"))
        yield from ((form, PARTICIPLE) for form in _with_suffix(lemma, "ing"))
    elif part == "adjective":
        # Require both the -er and the -est form to be words: "modest" is no superlative, as there is
        # no "moder".
        for pair in zip(_with_suffix(lemma, "er"), _with_suffix(lemma, "est"), strict=True):
            if pair[0] in words and (pair[1] in words or len(pair[1]) > MAX_WORD_LENGTH):
                yield from ((form, COMPARED) for form in pair)


def _with_s(lemma: str) -> list[str]:
    if lemma.endswith(("s", "x", "z", "sh")):
        return [f"{lemma}es"]
    if lemma.endswith(("ch", "o")):
        return [f"{lemma}es", f"{lemma}s"]
    return [f"{lemma[:-1]}ies", f"{lemma}s"] if _CONSONANT_Y.search(lemma) else [f"{lemma}s"]


def _with_suffix(lemma: str, suffix: str) -> list[str]:
    """The spellings of a lemma with a suffix that opens with a vowel."""
    if _SHORT_SYLLABLE.fullmatch(lemma) and not lemma.endswith("s"):
        return [lemma + lemma[-1] + suffix]
    if suffix == "ing" and lemma.endswith("ie"):
        return [f"{lemma[:-2]}ying"]
    if suffix == "ing" and lemma.endswith(("ee", "oe", "ye", "nge")):
        return [lemma + suffix] if lemma[-2] in "eoy" else [lemma + suffix, lemma[:-1] + suffix]
    if lemma.endswith("e"):
        return [lemma[:-1] + suffix]
    if suffix != "ing" and _CONSONANT_Y.search(lemma):
        return [f"{lemma[:-1]}i{suffix}"]
    # Whether this consonant doubles depends on stress and dialect, so allow both: "traveled", "travelled".
    if re.search(r"[^aeiou][aeiou][^aeiouwxy]$", lemma):
        return [lemma + suffix, lemma + lemma[-1] + suffix]
    return [lemma + suffix]

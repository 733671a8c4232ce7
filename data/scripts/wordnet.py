"""Reads WordNet 3.0's database files, whose formats are in the wndb(5) and cntlist(5) manual pages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SUFFIXES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
FILES = (
    "cntlist.rev",
    *(
        name
        for suffix in SUFFIXES.values()
        for name in (f"data.{suffix}", f"index.{suffix}", f"{suffix}.exc")
    ),
)
_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_ADJECTIVE_MARKER = re.compile(r"\((a|p|ip)\)")

Headword = tuple[str, str]  # a lemma and its part of speech


@dataclass(frozen=True, slots=True)
class Meaning:
    """One sense of one lemma."""

    spelling: str  # with WordNet's capitals: "He" is helium
    part: str
    gloss: str  # as WordNet has it, examples and all
    usages: frozenset[str]  # labels such as "ethnic_slur" and "colloquialism"
    count: int  # how often the sense was seen in WordNet's tagged corpus
    category: int = 0  # the number of its lexicographer file, as in lexnames(5): 5 is animals
    leading: bool = True  # whether the lemma is the first of the sense's synonyms


@dataclass(frozen=True, slots=True)
class WordNet:
    meanings: dict[Headword, list[Meaning]]  # in WordNet's order, the commonest first
    irregular: dict[Headword, list[str]]  # an irregular form and its part of speech -> its lemmas


@dataclass(frozen=True, slots=True)
class _Synset:
    key_prefix: str
    category: int
    words: dict[str, int]  # spelling -> lexical id
    head: str | None  # the offset of the adjective that a satellite belongs to
    usages: list[tuple[str, int]]  # a label's offset, and which word it marks (0 for all)
    gloss: str


def read_wordnet(folder: Path) -> WordNet:
    counts = {
        _ADJECTIVE_MARKER.sub("", key): int(count)
        for key, _, count in map(str.split, _records(folder / "cntlist.rev"))
    }
    synsets = {
        part: dict(map(_parse_synset, _records(folder / f"data.{suffix}")))
        for part, suffix in SUFFIXES.items()
    }

    def meaning(lemma: str, part: str, synset: _Synset) -> Meaning:
        spellings = list(synset.words)
        spelling = max(word for word in spellings if word.lower() == lemma)  # lower case, if it is there
        places = (0, spellings.index(spelling) + 1)
        labels = (synsets["noun"][offset] for offset, place in synset.usages if place in places)
        usages = frozenset(word for label in labels for word in label.words)
        head = ":"
        if synset.head:
            head_word, head_id = next(iter(synsets[part][synset.head].words.items()))
            head = f"{head_word.lower()}:{head_id:02}"
        count = counts.get(f"{lemma}%{synset.key_prefix}:{synset.words[spelling]:02}:{head}", 0)
        leading = spelling == spellings[0]
        return Meaning(spelling, part, synset.gloss, usages, count, synset.category, leading)

    meanings: dict[Headword, list[Meaning]] = {}
    irregular: dict[Headword, list[str]] = defaultdict(list)
    for part, suffix in SUFFIXES.items():
        for lemma, _, size, *rest in map(str.split, _records(folder / f"index.{suffix}")):
            meanings[lemma, part] = [meaning(lemma, part, synsets[part][at]) for at in rest[-int(size) :]]
        for form, *lemmas in map(str.split, _records(folder / f"{suffix}.exc")):
            irregular[form, part] += lemmas
    return WordNet(meanings, dict(irregular))


def _records(path: Path) -> Iterator[str]:
    """A file's lines, without the indented licence at the top."""
    return (line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" "))


def _parse_synset(line: str) -> tuple[str, _Synset]:
    record, _, gloss = line.partition(" | ")
    offset, lexical_file, kind, size, *rest = record.split()
    end = 2 * int(size, 16)
    words = {_ADJECTIVE_MARKER.sub("", rest[at]): int(rest[at + 1], 16) for at in range(0, end, 2)}
    pointers = [rest[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4)]
    head = next((target for symbol, target, _, _ in pointers if symbol == "&" and kind == "s"), None)
    usages = [
        (target, int(ends[:2], 16))
        for symbol, target, part, ends in pointers
        if symbol == ";u" and part == "n"
    ]
    key_prefix = f"{_KEY_TYPES[kind]}:{lexical_file}"
    return offset, _Synset(key_prefix, int(lexical_file), words, head, usages, gloss.strip())

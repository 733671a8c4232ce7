"""Works out how each word is spelt, for a language's spellings.txt."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from engine.letters import Alphabet

_MAX_ENDING = 7  # letters that are compared with the endings of other words


def by_tiles(entries: Iterable[str], alphabet: Alphabet) -> dict[str, set[str]]:
    """The spellings of each folded word. Entries with capitals or punctuation, such as names, are dropped."""
    spellings: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        if entry.islower() and alphabet.is_plain(word := alphabet.fold(entry)):
            spellings[word].add(unicodedata.normalize("NFKC", entry))
    return dict(spellings)


def commonest_first(spellings: Iterable[str], zipf: Mapping[str, float]) -> list[str]:
    return sorted(spellings, key=lambda spelling: (-zipf.get(spelling, 0), spelling))


class Endings:
    """Spells a word that no source spells, as most of the known words that end most like it are spelt.

    That suits a language such as Spanish, where a word's ending decides its accent: -ábamos, -ción.
    """

    def __init__(self, known: Mapping[str, Collection[str]]) -> None:
        self._spelt: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, spellings in known.items():
            for spelling in spellings:
                for size in range(1, min(len(word), _MAX_ENDING) + 1):
                    self._spelt[word[-size:]][spelling[-size:]] += 1

    def spell(self, word: str) -> str:
        for size in range(min(len(word), _MAX_ENDING), 0, -1):
            if endings := self._spelt.get(word[-size:]):
                return word[:-size] + max(sorted(endings), key=endings.__getitem__)
        return word


def spelling_lines(
    words: Iterable[str], spellings: Mapping[str, Collection[str]], zipf: Mapping[str, float]
) -> list[str]:
    """A line for each word that isn't always spelt as its tiles: the tiles, then its spellings."""
    return [
        " ".join([word, *commonest_first(spellings[word], zipf)])
        for word in words
        if any(spelling != word for spelling in spellings.get(word, ()))
    ]

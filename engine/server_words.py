"""The words that a server adds to or removes from the lexicon, with indexes for dealing puzzles from them.

A list may have 100,000 words, so callers build the indexes in a thread, with `ready_for`. Python can't
switch threads in the middle of a built-in call, so this module avoids slow ones, such as sorting a whole
set. It also avoids `cached_property`, whose lock is shared by every instance on Python 3.11.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from engine.letters import Alphabet, signature
from engine.spellings import Entry


@dataclass(slots=True)
class _Cache:
    """Whatever has been derived from a `ServerWords` so far."""

    listed_in_order: Sequence[str] = ()  # as given to `from_lists`
    anagrams: dict[str, str] | None = None
    by_length: dict[int, tuple[str, ...]] | None = None
    respelled: dict[Alphabet, "ServerWords | None"] = field(default_factory=dict)  # None: no word changes


@dataclass(frozen=True)
class ServerWords:
    """A server's changes to the lexicon, for one puzzle.

    The words are as they were written, until `ready_for` reduces them to a game's tiles.
    """

    allowed: frozenset[str] = frozenset()  # accepted as bonus words
    denied: frozenset[str] = frozenset()  # never shown or accepted
    listed: frozenset[str] = frozenset()  # the list that the puzzle is drawn from: all board words
    # The words that have an article, a meaning, or a spelling other than the one in the sets above.
    entries: Mapping[str, Entry] = field(default_factory=dict, hash=False)
    # By their tiles, the listed words that differ only in their accents, such as côte and côté.
    twins: Mapping[str, Sequence[Entry]] = field(default_factory=dict, hash=False)
    _cache: _Cache = field(default_factory=_Cache, init=False, compare=False, repr=False)

    @classmethod
    def from_lists(
        cls,
        allowed: Iterable[str],
        denied: Iterable[str],
        listed: Sequence[str],
        entries: Iterable[Entry] = (),
    ) -> "ServerWords":
        """Build from words as they are stored. If `listed` is sorted, or nearly, indexing it is quicker."""
        by_spelling = {entry.spelling: entry for entry in entries}
        # Through a generator, so that Python can switch threads while the large set is filled.
        words = cls(frozenset(allowed), frozenset(denied), frozenset(word for word in listed), by_spelling)
        words._cache.listed_in_order = listed
        return words

    @property
    def anagrams(self) -> dict[str, str]:
        """Maps sorted letters to the allowed, denied and listed words that they spell, joined by spaces.

        With this index, finding a rack's words takes the same time however long the lists are.
        """
        if self._cache.anagrams is None:
            groups: dict[str, str] = {}
            allowed_or_denied = (word for word in self.allowed | self.denied if word not in self.listed)
            for word in chain(self.listed, allowed_or_denied):
                others = groups.get(key := signature(word))
                groups[key] = f"{others} {word}" if others else word
            self._cache.anagrams = groups
        return self._cache.anagrams

    @property
    def listed_by_length(self) -> dict[int, tuple[str, ...]]:
        """Maps each length to the listed words of that length, sorted. Denied words are not left out."""
        if self._cache.by_length is None:
            groups: defaultdict[int, list[str]] = defaultdict(list)
            for word in sorted(self._listed_words()):
                groups[len(word)].append(word)
            self._cache.by_length = {size: tuple(group) for size, group in groups.items()}
        return self._cache.by_length

    def listed_of(self, sizes: Iterable[int]) -> list[str]:
        """The listed words of these lengths."""
        return list(chain.from_iterable(self.listed_by_length.get(size, ()) for size in sizes))

    def ready_for(self, alphabet: Alphabet) -> "ServerWords":
        """These words as the tiles of a game's alphabet, with their indexes built.

        Año has the tiles año in Spanish, and ano in English. Words that it can't spell are left out.
        """
        if alphabet not in self._cache.respelled:
            parts = (self.allowed, self.denied, self._listed_words())
            fits = all(alphabet.is_plain(word) for part in parts for word in part)
            self._cache.respelled[alphabet] = None if fits else self._as_tiles(alphabet)
        server_words = self._cache.respelled[alphabet] or self
        _ = server_words.anagrams, server_words.listed_by_length
        return server_words

    def _listed_words(self) -> Iterable[str]:
        """The listed words, in their stored order if that is known. Sorting that order is almost free."""
        return self._cache.listed_in_order or self.listed

    def _as_tiles(self, alphabet: Alphabet) -> "ServerWords":
        allowed, denied, listed = (
            _by_tiles(part, alphabet) for part in (sorted(self.allowed), self.denied, self._listed_words())
        )
        entries = {
            word: self.entries.get(spelling) or Entry(spelling)
            for word, spelling in chain(allowed.items(), listed.items())
            if word != spelling or spelling in self.entries
        }
        twins = self._twins(listed, alphabet)
        tiles = ServerWords(
            frozenset(allowed), frozenset(denied), frozenset(word for word in listed), entries, twins
        )
        tiles._cache.listed_in_order = list(listed)
        return tiles

    def _twins(self, kept: Mapping[str, str], alphabet: Alphabet) -> dict[str, list[Entry]]:
        """`kept` has one listed spelling for each word's tiles."""
        spellings: dict[str, list[str]] = {}
        for spelling in sorted(self.listed.difference(kept.values())):
            if (word := alphabet.fold(spelling)) in kept:
                spellings.setdefault(word, [kept[word]]).append(spelling)
        return {word: [self.entries.get(s) or Entry(s) for s in each] for word, each in spellings.items()}


def _by_tiles(spellings: Iterable[str], alphabet: Alphabet) -> dict[str, str]:
    """The words that the alphabet can spell, by their tiles. Of two with the same tiles, the last is kept."""
    return {word: spelling for spelling in spellings if alphabet.is_plain(word := alphabet.fold(spelling))}

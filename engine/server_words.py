"""A server's own words, as one puzzle sees them.

A list may be long, so it is indexed in a thread. No step here holds the interpreter's lock for long,
and none uses `cached_property`, whose lock is shared by every instance on Python 3.11.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from engine.letters import Alphabet, signature

_SORTED_AT_ONCE = 5000


def sorted_gently(words: Iterable[str]) -> Iterator[str]:
    """The words in order, sorted in short runs, because one sort stops every other thread until it ends."""
    rest, runs = iter(words), []
    while run := sorted(islice(rest, _SORTED_AT_ONCE)):
        runs.append(run)
    return heapq.merge(*runs)


@dataclass(slots=True)
class _Worked:
    """What has been worked out from the words so far."""

    anagrams: dict[str, str] | None = None
    by_length: dict[int, tuple[str, ...]] | None = None
    respelled: dict[Alphabet, "ServerWords | None"] = field(default_factory=dict)  # None: nothing changes


@dataclass(frozen=True)
class ServerWords:
    """A server's changes to the lexicon, for one puzzle."""

    allowed: frozenset[str] = frozenset()
    denied: frozenset[str] = frozenset()
    listed: frozenset[str] = frozenset()  # the list that the puzzle is drawn from: all board words
    _worked: _Worked = field(default_factory=_Worked, init=False, compare=False, repr=False)

    @property
    def anagrams(self) -> dict[str, str]:
        """The words of all three lists by signature, so that a rack costs the same however long they are."""
        if self._worked.anagrams is None:
            groups: dict[str, str] = {}
            allowed_or_denied = (word for word in self.allowed | self.denied if word not in self.listed)
            for word in chain(self.listed, allowed_or_denied):
                others = groups.get(key := signature(word))
                groups[key] = f"{others} {word}" if others else word
            self._worked.anagrams = groups
        return self._worked.anagrams

    @property
    def listed_by_length(self) -> dict[int, tuple[str, ...]]:
        """The listed words of each length that there is, in order. Denied ones are among them."""
        if self._worked.by_length is None:
            groups: defaultdict[int, list[str]] = defaultdict(list)
            for word in sorted_gently(self.listed):
                groups[len(word)].append(word)
            self._worked.by_length = {size: tuple(group) for size, group in groups.items()}
        return self._worked.by_length

    def listed_of(self, sizes: Iterable[int]) -> list[str]:
        """The listed words of these lengths."""
        return list(chain.from_iterable(self.listed_by_length.get(size, ()) for size in sizes))

    def ready_for(self, alphabet: Alphabet) -> "ServerWords":
        """These words as an alphabet spells them, without any that it can't, and with their indexes built."""
        if alphabet not in self._worked.respelled:
            parts = (self.allowed, self.denied, self.listed)
            fits = all(alphabet.is_plain(word) for part in parts for word in part)
            self._worked.respelled[alphabet] = (
                None if fits else ServerWords(*(_respelled(part, alphabet) for part in parts))
            )
        server_words = self._worked.respelled[alphabet] or self
        _ = server_words.anagrams, server_words.listed_by_length
        return server_words


def _respelled(words: Iterable[str], alphabet: Alphabet) -> frozenset[str]:
    return frozenset(folded for word in words if alphabet.is_plain(folded := alphabet.fold(word)))

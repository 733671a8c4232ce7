"""Which words count.

A board word is common: it has a blank and must be found. A bonus word is any other accepted word.
An everyday word is a board word that is fit to make a puzzle from: well known, and inoffensive.
A slur never scores. A rude word is a bonus word at most. Neither is ever shown or offered.
A remark is a word or a short phrase that people often send as chat, such as "nice" or "well done".
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from typing import Any

from engine.letters import A_TO_Z, Alphabet, selections, signature
from engine.server_words import ServerWords
from engine.spellings import Entry, Spellings

MIN_WORD_LENGTH, MAX_WORD_LENGTH = 3, 9
EVERYDAY_SIZES = range(5, 10)
MAX_WORDS = 100_000  # in one of a server's lists


def _look_up(anagrams: dict[str, str], signatures: Iterable[str]) -> set[str]:
    """The words that have any of the signatures, from a map of signatures to space-separated words."""
    return set(" ".join(filter(None, map(anagrams.get, signatures))).split())


NO_SERVER_WORDS = ServerWords()


@dataclass(frozen=True, slots=True)
class Words:
    """The words that a set of letters makes, in each tier, sorted by length and then alphabetically.

    A round stores this, so later changes to the word lists don't affect it.
    """

    board: tuple[str, ...]
    bonus: tuple[str, ...]
    denied: tuple[str, ...] = ()
    # Those of the words that the server spells or explains in its own way, by their tiles.
    entries: Mapping[str, Entry] = field(default_factory=dict, hash=False)

    @classmethod
    def unpacked(cls, parts: Sequence[Any]) -> "Words":
        board, bonus, denied = (tuple(tier.split()) for tier in parts[:3])
        entries = {word: Entry(*fields) for stored in parts[3:] for word, fields in stored.items()}
        return cls(board, bonus, denied, entries)

    def packed(self) -> list[object]:
        tiers = [" ".join(tier) for tier in (self.board, self.bonus, self.denied)]
        return [*tiers, self.entries] if self.entries else [*tiers]

    def containing(self, letter: str) -> "Words":
        board, bonus = (tuple(word for word in tier if letter in word) for tier in (self.board, self.bonus))
        return replace(self, board=board, bonus=bonus)


class _AnagramIndex:
    """Finds words by their signature, which is their letters in sorted order.

    The words under a key are joined into one string, because a list for each key would double the memory.

    Up to half of a language's words have the maximum length, and a puzzle looks up only one signature of that
    length. So those words share shorter keys, made of every other letter of the signature, and are filtered
    on lookup.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._shorter: dict[str, str] = {}
        self._longest: dict[str, str] = {}
        for word in words:
            key, groups = signature(word), self._shorter
            if len(word) == MAX_WORD_LENGTH:
                key, groups = key[::2], self._longest
            others = groups.get(key)
            groups[key] = f"{others} {word}" if others else word

    def get(self, key: str) -> list[str]:
        """The words that have a signature, in the order that they were given."""
        if len(key) == MAX_WORD_LENGTH:
            return [word for word in self._longest.get(key[::2], "").split() if signature(word) == key]
        return self._shorter.get(key, "").split()

    def get_all(self, keys: Collection[str]) -> set[str]:
        """The words that have any of the signatures."""
        return _look_up(self._shorter, keys).union(
            *[self.get(key) for key in keys if len(key) == MAX_WORD_LENGTH]
        )

    def of_length(self, length: int) -> Iterator[str]:
        if length == MAX_WORD_LENGTH:
            groups = list(self._longest.values())
        else:
            groups = [words for key, words in self._shorter.items() if len(key) == length]
        return (word for words in groups for word in words.split())


class Lexicon:
    """One language's words, in their tiers."""

    def __init__(
        self,
        board: Iterable[str],
        accepted: Iterable[str] = (),
        slurs: Iterable[str] = (),
        rude: Iterable[str] = (),
        everyday: Iterable[str] | None = None,
        *,
        remarks: Iterable[str] = (),
        spellings: Iterable[str] = (),
        language: str = "",
        alphabet: Alphabet = A_TO_Z,
    ) -> None:
        """Without an `everyday` list, every board word counts as everyday. `language` is a code."""
        self.language = language
        self.alphabet = alphabet
        self.spellings = Spellings(spellings)
        self.remarks = frozenset(remarks)
        self.slurs = frozenset(slurs)
        self.blocked = self.slurs | frozenset(rude)
        self.board = frozenset(board) - self.blocked
        self._everyday = self._by_length(
            self.board if everyday is None else self.board.intersection(everyday)
        )
        bonus = (word for word in accepted if word not in self.board and word not in self.slurs)
        self._index = _AnagramIndex(chain(sorted(self.board), bonus))

    def __contains__(self, word: str) -> bool:
        return word in self.anagrams(word)

    def anagrams(self, letters: str) -> list[str]:
        """The accepted words that use every one of the letters."""
        return self._index.get(signature(letters))

    def hides_blocked(self, text: str) -> bool:
        """Whether a blocked word can be read anywhere in a run of letters."""
        return any(
            text[start:end] in self.blocked
            for start in range(len(text))
            for end in range(start + MIN_WORD_LENGTH, len(text) + 1)
        )

    def words_from(self, letters: str, server_words: ServerWords = NO_SERVER_WORDS) -> Words:
        """Every word that the letters make, by tier, after applying the server's own and denied words."""
        signatures = selections(letters)
        own = {word for word in _look_up(server_words.anagrams, signatures) if len(word) >= MIN_WORD_LENGTH}
        denied = own & server_words.denied
        valid = (self._index.get_all(signatures) | own) - denied - self.slurs
        board = ((valid & self.board) | (valid & server_words.listed)) - self.blocked
        return self.in_tiers(board, valid - board, denied, server_words)

    def in_tiers(
        self, board: set[str], bonus: set[str], denied: set[str], server_words: ServerWords
    ) -> Words:
        """A puzzle's words in order. A server's entry is kept only if it differs from the lexicon's word."""
        own = (
            word
            for word in chain(board, bonus)
            if word in server_words.listed or (word in server_words.entries and word not in self)
        )
        entries = {
            word: self.with_accents(server_words.entries.get(word) or Entry(word)) for word in sorted(own)
        }
        return Words(
            tuple(self._in_board_order(board)),
            tuple(self._in_board_order(bonus)),
            tuple(self._in_board_order(denied)),
            {
                word: entry
                for word, entry in entries.items()
                if entry.article or entry.meaning or [entry.spelling] != self.spellings.of(word)
            },
        )

    def with_accents(self, entry: Entry, *, if_sure: bool = False) -> Entry:
        """A list's entry, with its accents put back if its author merely left them out.

        Where they could go in several ways, it takes the commonest, or with `if_sure` stays as it is.
        """
        spellings = self.spellings.of(word := self.alphabet.fold(entry.spelling))
        if entry.spelling.lower() == word and word not in spellings and not (if_sure and len(spellings) > 1):
            return entry._replace(spelling=spellings[0])
        return entry

    def everyday(self, size: int) -> tuple[str, ...]:
        """The everyday words of one length, in alphabetical order. Those shipped have 5 to 9 letters."""
        return self._everyday.get(size, ())

    def isograms(self, length: int) -> tuple[str, ...]:
        """Every word of this length that repeats no letter and is not blocked, in alphabetical order."""
        words = (word for word in self._index.of_length(length) if len(set(word)) == length)
        return tuple(self._in_board_order(word for word in words if word not in self.blocked))

    def _in_board_order(self, words: Iterable[str]) -> list[str]:
        # Two sorts on simple keys are quicker than one on pairs. That matters because a sort holds the GIL.
        return sorted(sorted(words, key=self.alphabet.sort_key), key=len)

    def _by_length(self, words: Iterable[str]) -> dict[int, tuple[str, ...]]:
        return {size: tuple(group) for size, group in groupby(self._in_board_order(words), len)}

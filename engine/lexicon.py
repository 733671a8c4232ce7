"""Which words count.

A board word is common: it has a blank and must be found. A bonus word is any other accepted word.
An everyday word is a board word that is fit to make a puzzle from: well known, and inoffensive.
A slur never scores. A rude word is a bonus word at most. Neither is ever shown or offered.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from engine.letters import board_order, selections, signature

SHORTEST, LONGEST = 3, 9
EVERYDAY_SIZES = range(5, 10)
JOTTO_LENGTH = 4
MAX_WORDS = 100_000  # in one of a server's lists


def _look_up(anagrams: dict[str, str], signatures: Iterable[str]) -> set[str]:
    """The words that have any of the signatures, from an index that joins anagrams with spaces."""
    return set(" ".join(filter(None, map(anagrams.get, signatures))).split())


@dataclass(frozen=True)
class HouseWords:
    """A server's changes to the lexicon, for one puzzle."""

    allowed: frozenset[str] = frozenset()
    denied: frozenset[str] = frozenset()
    listed: frozenset[str] = frozenset()  # the list that the puzzle is drawn from: all board words

    @cached_property
    def anagrams(self) -> dict[str, str]:
        """The words of all three lists by signature, so that a rack costs the same however long they are."""
        groups: defaultdict[str, list[str]] = defaultdict(list)
        for word in self.allowed | self.denied | self.listed:
            if len(word) >= SHORTEST:
                groups[signature(word)].append(word)
        return {key: " ".join(words) for key, words in groups.items()}


NO_HOUSE_WORDS = HouseWords()


@dataclass(frozen=True, slots=True)
class Words:
    """All that some letters make, in board order. A round stores this, so new lists can't change it."""

    board: tuple[str, ...]
    bonus: tuple[str, ...]
    denied: tuple[str, ...] = ()

    @classmethod
    def unpacked(cls, tiers: Iterable[str]) -> "Words":
        return cls(*(tuple(tier.split()) for tier in tiers))

    def packed(self) -> list[str]:
        return [" ".join(tier) for tier in (self.board, self.bonus, self.denied)]

    def containing(self, letter: str) -> "Words":
        board, bonus = (tuple(word for word in tier if letter in word) for tier in (self.board, self.bonus))
        return Words(board, bonus, self.denied)


def _by_length(words: Iterable[str]) -> dict[int, tuple[str, ...]]:
    return {size: tuple(group) for size, group in groupby(sorted(words, key=board_order), len)}


class Lexicon:
    def __init__(
        self,
        board: Iterable[str],
        accepted: Iterable[str] = (),
        slurs: Iterable[str] = (),
        rude: Iterable[str] = (),
        everyday: Iterable[str] | None = None,
    ) -> None:
        """Without an `everyday` list, every board word counts as everyday."""
        self.slurs = frozenset(slurs)
        self.blocked = self.slurs | frozenset(rude)
        self.board = frozenset(board) - self.blocked
        self._everyday = _by_length(self.board if everyday is None else self.board.intersection(everyday))
        # Anagrams share one string: a list for each signature would double the lexicon's memory.
        self._anagrams: dict[str, str] = {}
        for tier in (sorted(self.board), (word for word in accepted if word not in self.board)):
            for word in tier:
                if word not in self.slurs:
                    key = signature(word)
                    others = self._anagrams.get(key)
                    self._anagrams[key] = f"{others} {word}" if others else word

    def __contains__(self, word: str) -> bool:
        return word in self.anagrams(word)

    def anagrams(self, letters: str) -> list[str]:
        """The accepted words that use every one of the letters."""
        return self._anagrams.get(signature(letters), "").split()

    def hides_blocked(self, text: str) -> bool:
        """Whether a blocked word can be read anywhere in a run of letters."""
        return any(
            text[start:end] in self.blocked
            for start in range(len(text))
            for end in range(start + SHORTEST, len(text) + 1)
        )

    def words_from(self, letters: str, house: HouseWords = NO_HOUSE_WORDS) -> Words:
        """Every word that the letters make, in its tier, after a server's changes."""
        signatures = selections(letters)
        own = _look_up(house.anagrams, signatures)
        denied = own & house.denied
        valid = (_look_up(self._anagrams, signatures) | own) - denied - self.slurs
        board = ((valid & self.board) | (valid & house.listed)) - self.blocked
        return Words(*(tuple(sorted(tier, key=board_order)) for tier in (board, valid - board, denied)))

    def everyday(self, size: int) -> tuple[str, ...]:
        """The everyday words of one length, in alphabetical order. Those shipped have 5 to 9 letters."""
        return self._everyday.get(size, ())

    @cached_property
    def common_by_length(self) -> dict[int, tuple[str, ...]]:
        return _by_length(self.board)

    @cached_property
    def jotto_words(self) -> tuple[str, ...]:
        """Every word of four different letters that is not blocked, in alphabetical order."""
        return self.isograms(JOTTO_LENGTH)

    def isograms(self, length: int) -> tuple[str, ...]:
        """Every word of this length that repeats no letter and is not blocked, in alphabetical order."""
        groups = (words for key, words in self._anagrams.items() if len(key) == length == len(set(key)))
        return tuple(sorted(word for words in groups for word in words.split() if word not in self.blocked))

"""A quiz's questions, and how they are made from a list."""

import random
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from engine.game import Puzzle
from engine.letters import Alphabet, signature
from engine.lexicon import Lexicon
from engine.scrambles import well_scrambled
from engine.spellings import Entry


class Question(NamedTuple):
    entry: Entry
    letters: str  # its tiles, scrambled
    clue: str  # a meaning that doesn't give it away, if there is one
    # Other words with its letters: anagrams as their tiles, and as they are spelt, any listed words that
    # differ from it only in their accents.
    others: Sequence[str]
    spellings: Sequence[str]  # the right ones. There are several only if the list left the accents out


@dataclass(frozen=True, kw_only=True)
class QuizPuzzle(Puzzle):
    """It needs neither its list nor its list's lexicon, so a class can learn French on an English board."""

    title: str
    questions: tuple[Question, ...]
    alphabet: Alphabet
    channel: str = ""  # the name of the one that it was set in, which tells two classes apart
    needs_accents: bool = False
    closes_at: int = 0  # 0 for practice

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        questions = (
            Question(Entry(*entry), letters, clue, tuple(others), tuple(spellings))
            for entry, letters, clue, others, spellings in fields["questions"]
        )
        return {"questions": tuple(questions), "alphabet": Alphabet.unpacked(fields["alphabet"])}

    def in_own_order(self, rng: random.Random) -> Self:
        return replace(self, questions=tuple(rng.sample(self.questions, len(self.questions))))


def askable(entries: Iterable[Entry], lexicon: Lexicon, denied: Collection[str]) -> list[Entry]:
    """The entries that a language's letters can spell, and that are neither blocked nor `denied`."""
    return [
        entry
        for entry in entries
        if lexicon.alphabet.is_plain(tiles := lexicon.alphabet.fold(entry.spelling))
        and tiles not in lexicon.blocked
        and tiles not in denied
    ]


def draw_questions(
    entries: Sequence[Entry],
    count: int,
    lexicon: Lexicon,
    rng: random.Random,
    unfit_in: Callable[[str], Collection[str]],
    clue_for: Callable[[Entry], str],
) -> tuple[Question, ...]:
    """Questions for so many of the entries, or for all if there are no more, in the entries' order.

    `unfit_in` is given a word's tiles, and names the words that mustn't be readable in its scramble.
    """
    fold = lexicon.alphabet.fold
    chosen = [entries[place] for place in sorted(rng.sample(range(len(entries)), min(count, len(entries))))]
    same_letters: dict[str, list[str]] = {signature(fold(entry.spelling)): [] for entry in chosen}
    for entry in entries:
        if (key := signature(fold(entry.spelling))) in same_letters:
            same_letters[key].append(lexicon.with_accents(entry, if_sure=True).spelling.lower())

    def question(entry: Entry) -> Question:
        tiles = fold(entry.spelling)
        listed = same_letters[signature(tiles)]
        words = {*lexicon.anagrams(tiles), *map(fold, listed)}
        twins = {spelling for spelling in listed if fold(spelling) == tiles} - {entry.spelling.lower()}
        letters = well_scrambled(tiles, lexicon, rng, words, unfit_in(tiles)) or tiles  # as for "zzz"
        others = tuple(sorted((words - {tiles}) | twins))
        spellings = [entry.spelling] if entry == lexicon.with_accents(entry) else lexicon.spellings.of(tiles)
        return Question(entry, letters, clue_for(entry), others, tuple(spellings))

    return tuple(map(question, dict.fromkeys(lexicon.with_accents(entry, if_sure=True) for entry in chosen)))

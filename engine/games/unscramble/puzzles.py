"""Unscramble's options and puzzle, and how a run of words is chosen and scrambled."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.deal import Deal
from engine.errors import UnusableWordList
from engine.letters import can_make, signature
from engine.lexicon import NO_SERVER_WORDS, Lexicon, Words
from engine.messages import tr, translatable
from engine.options import Options, option
from engine.race.puzzle import MatchPuzzle, as_dealt
from engine.scrambles import scrambled_word
from engine.server_words import ServerWords
from engine.spellings import Entry

# the lengths of answers from the lexicon, and from a server's list
COMMON_SIZES, LIST_SIZES = range(5, 9), range(3, 16)
# A word's time is split into this many stages. Each after the first reveals one letter in its place.
STAGES = 3
# How many words are sampled for a run. That is enough even if every recently used word is among them.
CANDIDATES = 1000


@dataclass(frozen=True)
class UnscrambleOptions(Options):
    words: int = option(10, range(1, 51), translatable("How many words"))
    seconds: int = option(30, range(10, 121), translatable("The time for each word"))


@dataclass(frozen=True, slots=True)
class Jumble:
    """One scrambled word of a run."""

    answer: str
    letters: str  # scrambled
    reveals: Sequence[int]  # the positions in the answer whose letters are revealed, in order
    twin: Entry | None = None  # which word it is, if its list has several with these tiles

    def packed(self) -> list[object]:
        return [self.answer, self.letters, self.reveals, *(self.twin or ())]

    @classmethod
    def unpacked(cls, parts: Sequence[Any]) -> "Jumble":
        answer, letters, reveals, *twin = parts
        return cls(answer, letters, tuple(reveals), Entry(*twin) if twin else None)


@dataclass(frozen=True, kw_only=True)
class UnscramblePuzzle(MatchPuzzle):
    """A run of scrambled words.

    Its board words are the answers, and its bonus words are their anagrams. `seconds` is the time for each
    word, not for the whole run.
    """

    jumbles: tuple[Jumble, ...]

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return super().unpack(fields) | {"jumbles": tuple(map(Jumble.unpacked, fields["jumbles"]))}


def new_puzzle(
    options: UnscrambleOptions,
    lexicon: Lexicon,
    rng: random.Random,
    server_words: ServerWords = NO_SERVER_WORDS,
    recent: Sequence[str] = (),
) -> UnscramblePuzzle:
    """Deal a run. A short list makes a short one. Only words of a list may have the same letters."""
    jumbles: list[Jumble] = []
    accepted: set[str] = set()
    denied: set[str] = set()
    for answer in _candidates(lexicon, rng, server_words, recent):
        if len(jumbles) >= options.words:
            break
        key, tiles, is_listed = signature(answer), set(answer), answer in server_words.listed
        if answer in accepted and not is_listed:
            continue
        anagrams = (
            {*lexicon.anagrams(key), *server_words.anagrams.get(key, "").split()}
            - server_words.denied
            - lexicon.slurs
        )
        banned = tuple(word for word in server_words.denied if tiles.issuperset(word) and can_make(word, key))
        words = Words((answer,), tuple(anagrams), banned)
        twins: Sequence[Entry | None] = server_words.twins.get(answer, ())
        for twin in twins or [None]:
            # Every word of a list is dealt, even one such as "zzz" that has no other order fit to show.
            if letters := scrambled(answer, words, lexicon, rng) or (answer if is_listed else ""):
                reveals = tuple(rng.sample(range(len(answer)), STAGES - 1))
                jumbles.append(Jumble(answer, letters, reveals, twin))
                accepted |= anagrams
                denied.update(banned)
    if not jumbles:
        raise UnusableWordList(tr("No word there can be scrambled: each is denied or blocked."))
    run = tuple(rng.sample(jumbles, min(len(jumbles), options.words)))
    answers = {jumble.answer for jumble in run}
    words = lexicon.in_tiers(answers, accepted - answers, denied, server_words)
    return UnscramblePuzzle(letters=run[0].letters, words=words, seconds=options.seconds, jumbles=run)


def deal_puzzle(options: UnscrambleOptions, deal: Deal) -> UnscramblePuzzle:
    puzzle = new_puzzle(options, deal.lexicon, deal.rng, deal.server_words, deal.recent)
    for answer in puzzle.words.board:
        deal.remember(answer)
    return as_dealt(puzzle, deal)


def daily_puzzle(lexicon: Lexicon, rng: random.Random) -> UnscramblePuzzle:
    return replace(new_puzzle(UnscrambleOptions(), lexicon, rng), solo=True)


def practice_puzzle(words: Words, lexicon: Lexicon, rng: random.Random) -> UnscramblePuzzle:
    """A run of some board words for one player, such as those that they missed in another game."""
    own = ServerWords(denied=frozenset(words.denied), listed=frozenset(words.board), entries=words.entries)
    return replace(new_puzzle(UnscrambleOptions(), lexicon, rng, own), solo=True)


def _candidates(
    lexicon: Lexicon, rng: random.Random, server_words: ServerWords, recent: Sequence[str]
) -> list[str]:
    """Possible answers in a random order, but with `recent` ones last, and the most recent at the end."""
    source = server_words.listed_of(LIST_SIZES) or [
        word for size in COMMON_SIZES for word in lexicon.everyday(size)
    ]
    pool = [word for word in source if word not in server_words.denied and word not in lexicon.blocked]
    ages = {key: age for age, key in enumerate(recent)}
    drawn = rng.sample(pool, min(len(pool), CANDIDATES))
    return sorted(drawn, key=lambda word: -ages.get(signature(word), len(recent)))


def scrambled(letters: str, words: Words, lexicon: Lexicon, rng: random.Random, unlike: str = "") -> str:
    """An order that is none of the puzzle's words. Empty if none can be found."""
    return scrambled_word(letters, lexicon, rng, {*words.board, *words.bonus, unlike}, words.denied)

"""Chooses a word's senses: the most used of those that are fit to show, corrected by the glossary's files."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from dataclasses import dataclass, field, replace

from data.definitions import Sense
from data.files import read_lines
from data.scripts.glosses import is_offensive, is_sexual, plain_gloss
from data.scripts.ranking import SECONDARY_PENALTY, estimate_uses, is_secondary
from data.scripts.word_forms import Forms, Reading
from data.scripts.wordnet import SUFFIXES, Headword, Meaning, WordNet

MAX_SENSES = 3
# Multiplies a sense's weight for each one already chosen with the same lemma and part of speech, so that
# "duck" gives the bird and the verb before a second noun.
REPEAT_PENALTY = 0.3
PREFERRED = 1e9  # a weight above any count in the corpus
SHORT_LEMMAS = ("ad", "ax", "be", "do", "go", "ox", "up")  # too short to play, but their forms are not


class CorrectionError(ValueError):
    """A line of a glossary file is malformed, or matches nothing in WordNet."""


@dataclass(frozen=True, slots=True)
class Corrections:
    """The glossary's corrections. Senses in `written` replace WordNet's for that lemma and part of speech."""

    written: list[Sense] = field(default_factory=list)
    first: dict[str, str] = field(default_factory=dict)  # word -> how its first gloss starts
    hidden: list[tuple[str, str]] = field(default_factory=list)  # lemma or "*", and how the gloss starts
    added: list[Sense] = field(default_factory=list)  # like `written`, but WordNet's senses stay
    plain: list[tuple[str, str, str]] = field(default_factory=list)  # lemma, how a gloss starts, new gloss


def read_corrections() -> Corrections:
    return Corrections(
        [Sense(*row) for row in _rows("written", 3)],
        dict(_rows("first", 2)),
        [(lemma, start) for lemma, start in _rows("hidden", 2)],
        [Sense(*row) for row in _rows("added", 3)],
        [(lemma, start, gloss) for lemma, start, gloss in _rows("plain", 3)],
    )


def _rows(name: str, width: int) -> Iterator[list[str]]:
    for line in read_lines(f"glossary/{name}.txt"):
        words, *rest = (cell.strip() for cell in line.split("|"))
        if len(rest) != width - 1:
            raise CorrectionError(f"{name}.txt needs {width} fields separated by |, in: {line}")
        yield from ([word, *rest] for word in words.split())


def _rewordings(wordnet: WordNet, rows: Iterable[tuple[str, str, str]]) -> dict[Sense, Sense]:
    """The plain sense that stands in for each WordNet sense that `plain.txt` names."""
    rewordings: dict[Sense, Sense] = {}
    for lemma, start, gloss in rows:
        senses = (
            Sense(lemma, part, plain_gloss(meaning.gloss))
            for part in SUFFIXES
            for meaning in wordnet.meanings.get((lemma, part), [])
        )
        named = {sense for sense in senses if sense.gloss.startswith(start)}
        # A gloss that is quoted whole can also be the start of a longer one.
        named = {sense for sense in named if sense.gloss == start} or named
        if len(named) != 1:
            raise CorrectionError(f"plain.txt: {len(named)} senses of {lemma}, not 1, start with: {start}")
        sense = named.pop()
        if sense in rewordings:
            raise CorrectionError(f"plain.txt: two lines reword the sense of {lemma} that starts: {start}")
        rewordings[sense] = replace(sense, gloss=gloss)
    return rewordings


class Chooser:
    def __init__(
        self, wordnet: WordNet, corrections: Corrections, words: Collection[str], blocked: Set[str]
    ) -> None:
        self._first, self._blocked = corrections.first, blocked
        self._plain = _rewordings(wordnet, corrections.plain)
        self._hidden: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for lemma, start in corrections.hidden:
            self._hidden[lemma] += (start,)
        self._written: dict[Headword, list[Sense]] = defaultdict(list)
        own_senses = [*corrections.written, *corrections.added]
        for sense in own_senses:
            self._written[sense.lemma, sense.part].append(sense)
        self._written_order = {sense: place for place, sense in enumerate(own_senses)}
        replaced = {(sense.lemma, sense.part) for sense in corrections.written}
        self._meanings = {
            (lemma, part): self._showable(lemma, meanings)
            for (lemma, part), meanings in wordnet.meanings.items()
            if (lemma in words or lemma in SHORT_LEMMAS) and (lemma, part) not in replaced
        }
        headwords = dict.fromkeys([*self._meanings, *self._written])
        self._forms = Forms(headwords, wordnet.irregular, words)

    def senses(self, word: str) -> list[Sense]:
        """Up to MAX_SENSES senses of a word, the everyday one first."""
        # Rewording comes last, so a plain sense keeps its place, and the other files quote WordNet's gloss.
        return list(dict.fromkeys(self._plain.get(sense, sense) for sense in self._choose(word)))

    def _choose(self, word: str) -> list[Sense]:
        weights = self._weigh(word)
        if first := self._corrected_first(word, weights) or self._inherited_first(word, weights):
            weights[first] = 2 * PREFERRED
        chosen: list[Sense] = []
        repeats: Counter[Headword] = Counter()
        while weights and len(chosen) < MAX_SENSES:
            best = max(weights, key=lambda s: weights[s] * REPEAT_PENALTY ** repeats[s.lemma, s.part])
            chosen.append(best)
            repeats[best.lemma, best.part] += 1
            weights = {sense: weight for sense, weight in weights.items() if sense.gloss != best.gloss}
        return chosen

    def _corrected_first(self, word: str, senses: Collection[Sense]) -> Sense | None:
        if not (start := self._first.get(word)):
            return None
        for sense in senses:
            if sense.gloss.startswith(start):
                return sense
        raise CorrectionError(f"first.txt: no sense of {word} starts with: {start}")

    def _inherited_first(self, word: str, weights: dict[Sense, float]) -> Sense | None:
        """For a word ending in -s, its lemma's first sense, so that "runs" is defined first as "run" is."""
        if not weights or not word.endswith("s"):
            return None
        lemma = max(weights, key=weights.__getitem__).lemma
        if len(lemma) >= len(word):
            return None
        return next((sense for sense in self._choose(lemma)[:1] if sense in weights), None)

    def _weigh(self, word: str) -> dict[Sense, float]:
        """Every candidate sense of a word, with a weight for how likely it is to be the one meant."""
        return self._weigh_readings(word, self._forms.readings(word)) or self._weigh_readings(
            word, self._forms.roots(word)
        )

    def _weigh_readings(self, word: str, readings: list[Reading]) -> dict[Sense, float]:
        weights: dict[Sense, float] = {}
        inflected = any(reading.lemma != word for reading in readings)
        for reading in readings:
            if reading.lemma in self._blocked:
                continue
            headword = reading.lemma, reading.part
            for sense in self._written.get(headword, []):
                weights[sense] = (
                    PREFERRED * (1 if reading.lemma == word else 0.5) - self._written_order[sense]
                )
            meanings = self._meanings.get(headword, [])
            uses = estimate_uses(meanings)
            start = self._first.get(reading.lemma)
            for meaning, use in zip(meanings, uses, strict=True):
                sense = Sense(reading.lemma, reading.part, plain_gloss(meaning.gloss))
                if start and sense.gloss.startswith(start):
                    use += max(uses) + 1
                elif inflected and reading.lemma == word and is_secondary(meaning):
                    # So that "flashing" is defined as a form of "flash" before it is defined as a brief
                    # thrill.
                    use *= SECONDARY_PENALTY
                weights.setdefault(sense, use * reading.share)
        return weights

    def _showable(self, lemma: str, meanings: list[Meaning]) -> list[Meaning]:
        hidden = self._hidden["*"] + self._hidden[lemma]
        return [
            meaning
            for meaning in meanings
            # Skip names, abbreviations and symbols, which have capitals: they are not why a word is valid.
            if meaning.spelling.islower()
            and not is_offensive(meaning, self._blocked)
            and not is_sexual(meaning)
            and not plain_gloss(meaning.gloss).startswith(hidden)
            and plain_gloss(meaning.gloss)
        ]

"""Builds wheels.txt, the nine-letter words of the numbered wheels.

    python -m data.scripts.build_wheels [--language CODE] [--check] [--scowl FOLDER]

A number means the same word for good, so the list is one of its own inputs. A word gives up its number
only if it has left the board tier or is in unfair_wheels.txt, and no other word moves.
"""

import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from data.languages import read_settings
from data.lists import load_lexicon
from data.scripts.build_words import parse_options, read_sources
from data.scripts.building import LANGUAGES_FOLDER, header, read_labels, save
from data.scripts.errors import CannotBuild
from engine.games.wheel.puzzles import FAIR_WORD_COUNTS, SIZE
from engine.lexicon import Lexicon

SEED = "wordwheel"


def has_fair_centre(word: str, lexicon: Lexicon) -> bool:
    """Whether some letter of the word, as the centre, gives a fair number of board words."""
    words = lexicon.words_from(word)
    return any(len(words.containing(centre).board) in FAIR_WORD_COUNTS for centre in set(word))


def makes_a_wheel(word: str, lexicon: Lexicon) -> bool:
    """Whether a word has no other anagram, and has a fair centre."""
    return lexicon.anagrams(word) == [word] and has_fair_centre(word, lexicon)


def shuffled(words: Iterable[str]) -> list[str]:
    """A seeded order that, unlike random.shuffle, is the same in every version of Python."""
    return sorted(words, key=lambda word: hashlib.sha256(f"{SEED}:{word}".encode()).digest())


def next_spare(spares: Iterator[str], number: int) -> str:
    if word := next(spares, None):
        return word
    raise CannotBuild(f"No word is left for wheel {number:,}. Take some out of unfair_wheels.txt.")


def choose_wheels(current: Sequence[str], candidates: set[str], lexicon: Lexicon) -> list[str]:
    """The word for each wheel number, in order.

    A current word that is still usable keeps its number. Every other number gets an unused candidate.
    """
    usable = {word for word in lexicon.board if len(word) == SIZE} - read_labels(
        "unfair_wheels", lexicon.language
    )
    kept = {number: word for number, word in enumerate(current, start=1) if word in usable}
    puzzles = read_settings(lexicon.language)["build"]["wheels"]
    unused = (usable & candidates) - set(current)
    spares = (word for word in shuffled(unused) if makes_a_wheel(word, lexicon))
    return [kept.get(number) or next_spare(spares, number) for number in range(1, puzzles + 1)]


def render(wheels: Sequence[str], language: str) -> bytes:
    """The contents of wheels.txt.

    Line N is puzzle N, so the comments come last. They include a checksum, which lets --check notice that
    lines were reordered.
    """
    lines = "".join(f"{word}\n" for word in wheels)
    checksum = hashlib.sha256(lines.encode()).hexdigest()
    return f"{lines}# SHA-256 of the lines above: {checksum}\n{header('build_wheels', language)}".encode()


def main(arguments: Sequence[str] | None = None, folder: Path | None = None) -> int:
    """Exits with 0 when done, 1 when --check finds a difference, and 2 when it can't build."""
    options = parse_options("Build the list of numbered wheels, keeping their numbers.", arguments)
    path = (folder or LANGUAGES_FOLDER / options.language) / "wheels.txt"
    current = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    try:
        wheels = choose_wheels(
            current, read_sources(options).wheel_candidates, load_lexicon(options.language)
        )
    except CannotBuild as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if save(path, render(wheels, options.language), check=options.check) else 1


if __name__ == "__main__":
    sys.exit(main())

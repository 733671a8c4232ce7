"""The steps of building word lists that are the same in every language."""

import sys
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from data.languages import DEFAULT_LANGUAGE, load_alphabet, read_settings
from data.lists import optional_list
from engine.lexicon import EVERYDAY_SIZES

LANGUAGES_FOLDER = Path(__file__).parents[1] / "languages"

# Inflected words are not everyday words, except at this length: it is the usual size of a rack, and
# uninflected words alone would give too few racks.
INFLECTED_EVERYDAY_SIZE = 6


@dataclass(frozen=True, slots=True)
class Sources:
    """A language's words and frequencies from its sources, before the model-labelled lists correct them."""

    valid: set[str]
    common: set[str]
    zipf: Mapping[str, float]
    is_inflection: Callable[[str], bool]
    wheel_candidates: set[str]  # the words that are fit to be a new numbered wheel
    spellings: Mapping[str, Collection[str]] = field(default_factory=dict)  # the right ones, by their tiles


@dataclass(frozen=True, slots=True)
class EverydayZipf:
    """The lowest Zipf count that an everyday word may have, if it is uninflected and if it is inflected."""

    plain: float
    inflected: float


def read_labels(name: str, language: str = DEFAULT_LANGUAGE) -> set[str]:
    """The words of one of a language's lists, folded. A list that the language lacks is empty."""
    return set(map(load_alphabet(language).fold, optional_list(language, name)))


def is_everyday(word: str, sources: Sources, min_zipf: EverydayZipf) -> bool:
    """Whether a board word is used enough to be the word that a puzzle is made from."""
    zipf = sources.zipf.get(word, 0)
    if sources.is_inflection(word):
        return len(word) == INFLECTED_EVERYDAY_SIZE and zipf >= min_zipf.inflected
    return len(word) in EVERYDAY_SIZES and zipf >= min_zipf.plain


def build_tiers(
    sources: Sources, labels: Callable[[str], set[str]], min_zipf: EverydayZipf, attested: Container[str]
) -> dict[str, set[str]]:
    """The words of each built list, by its file name. Each list is a subset of the one before.

    A word that is not `attested` in real text is never a board word, whatever a source or a label says.
    """
    accepted = (sources.valid | labels("allow")) - labels("slurs") - labels("junk")
    wanted = ((sources.common | labels("promoted")) & accepted) - labels("rude") - labels("demoted")
    board = {word for word in wanted if word in attested}
    everyday = {word for word in board - labels("unfeatured") if is_everyday(word, sources, min_zipf)}
    return {"accepted.txt": accepted, "board.txt": board, "everyday.txt": everyday}


def header(script: str, language: str) -> str:
    """The comment in a built file: how it is made, and whom its words come from."""
    flag = "" if language == DEFAULT_LANGUAGE else f" --language {language}"
    lines = [
        f"Built by `python -m data.scripts.{script}{flag}`: edit its inputs, not this file.",
        *read_settings(language)["build"]["credit"].splitlines(),
    ]
    return "".join(f"# {line}\n" for line in lines)


def render(notice: str, lines: Iterable[str]) -> bytes:
    return (notice + "".join(f"{line}\n" for line in lines)).encode()


def save(path: Path, content: bytes, *, check: bool) -> bool:
    """Writes a built file, or with `check` only compares it. Returns whether it now holds the content."""
    if path.exists() and path.read_bytes() == content:
        print(f"{path.name} is up to date.")
    elif check:
        print(f"{path.name} differs from what its inputs build.", file=sys.stderr)
        return False
    else:
        path.write_bytes(content)
        print(f"{path.name} is written.")
    return True

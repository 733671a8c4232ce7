"""The English-only parts of the word-list build: reading SCOWL's lists, and recognising inflections."""

from collections.abc import Container
from pathlib import Path

from data.scripts.accents import by_tiles
from data.scripts.building import Sources
from data.scripts.counts import subtitle_zipf
from data.scripts.errors import CannotBuild
from engine.letters import A_TO_Z
from engine.lexicon import MAX_WORD_LENGTH, MIN_WORD_LENGTH

SCOWL_FOLDER = Path("/usr/share/dict/scowl")

# SCOWL's levels run from 10, the commonest words, to 95. Level 50 is already too obscure to require.
BOARD_LEVEL, ACCEPTED_LEVEL = 40, 80
# A wheel's word is too easy to spot up to the first level, and too rare to be fair past the second.
EASY_WHEEL_LEVEL, FAIR_WHEEL_LEVEL = 20, 40
# SCOWL's "english" files hold the spellings that all dialects share, so neither color nor colour is there.
SHARED_SPELLINGS, EVERY_DIALECT = "english", "*"

# Each inflected ending, with what replaces it to give the stem.
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"))


def read_scowl(folder: Path, dialect: str, top_level: int) -> dict[str, set[str]]:
    """A dialect's playable words up to a level, with their spellings. Names are in other files."""
    paths = [path for path in folder.glob(f"{dialect}-words.[0-9][0-9]") if int(path.suffix[1:]) <= top_level]
    if not paths:
        raise CannotBuild(
            f"No SCOWL word lists in {folder}. Run `apt install scowl`, or name their folder with --scowl."
        )
    entries = (entry for path in paths for entry in path.read_text(encoding="utf-8").split())
    words = by_tiles(entries, A_TO_Z)
    return {word: words[word] for word in words if MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH}


def is_s_or_ed_form(word: str, words: Container[str]) -> bool:
    """Whether a word is one of `words` with -s or -ed added, as cities and hopped are, and chess is not."""
    stems = [word.removesuffix(ending) + rest for ending, rest in _ENDINGS if word.endswith(ending)]
    if word.endswith("ed") and word[-3] == word[-4:-3]:
        stems.append(word[:-3])
    return not word.endswith("ss") and any(stem in words for stem in stems)


def looks_inflected(word: str) -> bool:
    """Whether a word ends like a plural, a verb form or a comparison. Wilderness and ambitious don't."""
    return word.endswith(("s", "men", "ed", "ing", "ier", "est")) and not word.endswith(("ss", "ous"))


def read_sources(scowl: Path) -> Sources:
    valid = read_scowl(scowl, EVERY_DIALECT, ACCEPTED_LEVEL)
    common = set(read_scowl(scowl, SHARED_SPELLINGS, BOARD_LEVEL))
    return Sources(
        set(valid),
        common,
        subtitle_zipf("en"),
        lambda word: is_s_or_ed_form(word, common),
        wheel_candidates(scowl),
        # English may always drop an accent, so both café and cafe are right.
        {word: {word, *spellings} for word, spellings in valid.items()},
    )


def wheel_candidates(scowl: Path) -> set[str]:
    """The words that are neither too easy, too rare nor too inflected to be a new numbered wheel."""
    fair, easy = (read_scowl(scowl, SHARED_SPELLINGS, top) for top in (FAIR_WHEEL_LEVEL, EASY_WHEEL_LEVEL))
    return {word for word in fair.keys() - easy if not looks_inflected(word)}

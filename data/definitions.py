"""What a word means, offline.

The build has already found each word's lemmas and chosen its senses, so a lookup only reads them.
The archive has a page for each pair of opening letters. It stays compressed in memory, and a lookup
inflates one page. A page has a line for each word: the word, then the lemma, part and gloss of each
sense, all separated by tabs.
"""

import re
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from textwrap import shorten
from zipfile import ZipFile

from data.files import read_bytes
from data.languages import DEFAULT_LANGUAGE
from data.lists import blocked_words
from engine.letters import A_TO_Z
from engine.meanings import without_answer
from engine.spellings import Entry

ARCHIVE = "glossary/senses.zip"
MAX_CLUE_LENGTH = 100
# replaces a word in a clue; Markdown would read plain underscores as emphasis
BLANK = "\N{FULLWIDTH LOW LINE}" * 2

_SUFFIX = re.compile(r"(?<=...)(ation|ion|ness|ment|ful|less|able|ity|ing|est|ers?|ors?|ed|es|ly|al|s)$")
# The last letter of a stem, where adding a suffix drops, changes or doubles it: bake, happy, runn.
_LAST_LETTER = re.compile(r"(?<=...)([eiy]|(?<=(.))\2)$")


@dataclass(frozen=True, slots=True)
class Sense:
    lemma: str  # the dictionary form: "goose" for "geese"
    part: str  # the part of speech, in full
    gloss: str


def has_definitions(language: str) -> bool:
    return language == DEFAULT_LANGUAGE


def define(word: str) -> tuple[Sense, ...]:
    """Up to three senses of a lower-case word, the everyday one first. Empty if it is unknown or blocked."""
    # Checked here as well as in the build, so that blocking a word hides its entry without a rebuild.
    blocked = blocked_words()
    if word in blocked or not word.isalpha():
        return ()
    try:
        page = _archive().read(page_name(word)).decode()
    except KeyError:
        return ()
    line = f"\n{page}".partition(f"\n{word}\t")[2].partition("\n")[0]
    fields = line.split("\t") if line else []
    senses = map(Sense, fields[0::3], fields[1::3], fields[2::3])
    return tuple(sense for sense in senses if sense.lemma not in blocked)


def clue(word: str) -> str:
    """A word's first meaning, cut short for a hint, with the word and its relatives blanked out.

    Empty if the word has no definition.
    """
    senses = define(word)
    if not senses:
        return ""
    answers = word, senses[0].lemma

    def blank_if_related(match: re.Match[str]) -> str:
        return BLANK if any(_related(match[0].lower(), answer) for answer in answers) else match[0]

    return _shortened(re.sub(r"[A-Za-z]+", blank_if_related, senses[0].gloss))


def own_clue(entry: Entry, longest: int = MAX_CLUE_LENGTH) -> str:
    """The meaning that a list gives a word, as a hint that doesn't spell the word out. It may be empty."""
    text = without_answer(entry.meaning, A_TO_Z.fold(entry.spelling), A_TO_Z, BLANK)
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def _related(one: str, other: str) -> bool:
    """Whether two words look as if they share a stem: "runs" and "runner", or "happy" and "unhappily"."""
    short, long = sorted((one, other), key=len)
    if short in ("the", "and", "for"):  # these begin many unrelated words: "theory", "forest"
        return short == long
    if len(short) >= 3 and (long.startswith(short) or long.endswith(short)):
        return True
    short_stem, long_stem = sorted((_stem(one), _stem(other)), key=len)
    if len(short_stem) < 4:
        return short_stem == long_stem
    return short_stem in long_stem or long_stem.startswith(short_stem[: max(4, len(short_stem) - 1)])


def _stem(word: str) -> str:
    return _LAST_LETTER.sub("", _SUFFIX.sub("", word))


def _shortened(text: str) -> str:
    """Fit a gloss into MAX_CLUE_LENGTH by dropping its last clauses, then its asides, then its last words."""
    while len(text) > MAX_CLUE_LENGTH and (clauses := re.match(r"(.+);(?![^(]*\))", text)):
        text = clauses[1]
    if len(text) > MAX_CLUE_LENGTH:
        text = re.sub(r"\s*\([^()]*\)", "", text)
    return shorten(text, MAX_CLUE_LENGTH, placeholder="…")


def page_name(word: str) -> str:
    """The name of the file in the archive that holds a word's line."""
    return f"{word[:2]}.tsv"


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(read_bytes(ARCHIVE)))

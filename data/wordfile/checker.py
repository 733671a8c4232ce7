"""Checks words against a language's alphabet, lexicon and blocklist."""

import re
import unicodedata
from collections.abc import Collection
from functools import cached_property, lru_cache

from data.languages import DEFAULT_LANGUAGE
from data.lists import load_lexicon
from data.wordfile.limits import MAX_LISTED_WORD_LENGTH
from engine.letters import A_TO_Z, Alphabet
from engine.lexicon import MAX_WORD_LENGTH, MIN_WORD_LENGTH, Lexicon
from engine.messages import tr, translatable

BLOCKED = translatable("a blocked word")
_LETTERS = re.compile(r"[^\W\d_]+")
_MAX_EXCERPT_LENGTH = 40
_MAX_LIGATURE_LENGTH = 3
# A blocked word of at least this length is looked for inside other text. A shorter one counts only as a
# whole word, because it occurs inside too many harmless ones.
_PREFIX_LENGTH = MIN_WORD_LENGTH + 1


def fold(text: str, alphabet: Alphabet) -> str:
    """As `Alphabet.fold`, but a character that expands to a whole phrase becomes U+FFFD instead."""
    if not text.isascii() and any(map(_is_phrase, text)):
        # U+FDFA expands to 18 characters, so a file full of it would take 18 times as long to read.
        text = "".join(["\ufffd" if _is_phrase(char) else char for char in text])
    return alphabet.fold(text)


@lru_cache(maxsize=4096)
def _is_phrase(char: str) -> bool:
    return len(unicodedata.normalize("NFKD", char)) > _MAX_LIGATURE_LENGTH


class Checker:
    """Checks words for one language and one blocklist. The words must already be folded."""

    def __init__(self, lexicon: Lexicon, blocked: Collection[str]) -> None:
        self.language, self.alphabet = lexicon.language, lexicon.alphabet
        self._lexicon = lexicon
        self._blocked = frozenset(blocked)
        self._prefixes = {word[:_PREFIX_LENGTH] for word in self._blocked if len(word) >= _PREFIX_LENGTH}

    @cached_property
    def english(self) -> "Checker | None":
        """A checker for the language that most lists give their translations in. None if this is it."""
        return None if self.language == DEFAULT_LANGUAGE else Checker(load_lexicon(), ())

    def in_language(self, language: str) -> "Checker":
        """A checker for another language. What is blocked here still is, unless it is a word there."""
        if language == self.language:
            return self
        lexicon = load_lexicon(language)
        foreign = {word for word in self._blocked if word not in lexicon}
        return Checker(lexicon, lexicon.blocked | foreign if self._blocked else ())

    def is_unknown(self, word: str, spelling: str) -> bool:
        """Whether the lexicon lacks a word, or its accents. A word with its accents left out is known."""
        is_known = self.knows(word)
        has_odd_accents = spelling.lower() not in (word, *self._lexicon.spellings.of(word))
        return is_known is not None and (not is_known or has_odd_accents)

    def has_blocked_word(self, text: str) -> bool:
        return not self._blocked.isdisjoint(_LETTERS.findall(fold(text, self.alphabet)))

    def knows(self, word: str) -> bool | None:
        """Whether the lexicon or the blocklist has a word.

        None if the lexicon couldn't tell, because it holds no words of that length, or with a hyphen or an
        apostrophe.
        """
        if not self.alphabet.is_plain(word.replace("-", "").replace("'", "").replace("’", "")):
            return False
        if word.isalpha() and MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH:
            return word in self._lexicon or word in self._blocked
        return None

    def reason_to_skip(self, word: str) -> str:
        """The reason that a word can't go in a list, or an empty string if it can."""
        if word in self._blocked:
            return tr(BLOCKED)
        if " " in word:
            return tr("more than one word")
        if not self.alphabet.is_plain(word):
            if self.alphabet.letters == A_TO_Z.letters:
                return tr("not just the letters a to z")
            return tr("not just the letters of the alphabet")
        if len(word) < MIN_WORD_LENGTH:
            return tr("shorter than {least} letters", least=MIN_WORD_LENGTH)
        if len(word) > MAX_LISTED_WORD_LENGTH:
            return tr("longer than {most} letters", most=MAX_LISTED_WORD_LENGTH)
        return ""

    def excerpt(self, text: str) -> str:
        """The start of some text, to quote in a report. Empty if that would show a blocked word."""
        head = " ".join(text[: 4 * _MAX_EXCERPT_LENGTH].split())
        excerpt = head[:_MAX_EXCERPT_LENGTH]
        if not excerpt.isprintable():
            excerpt = "".join(filter(str.isprintable, excerpt))
        if self._shows_blocked(excerpt):
            return ""
        is_cut = len(head) > _MAX_EXCERPT_LENGTH or len(text) > 4 * _MAX_EXCERPT_LENGTH
        return f"{excerpt}…" if is_cut else excerpt

    def _shows_blocked(self, text: str) -> bool:
        parts = _LETTERS.findall(fold(text, self.alphabet))
        letters = "".join(parts)
        return not self._blocked.isdisjoint([*parts, letters]) or any(
            letters[start : start + size] in self._blocked
            for start in range(len(letters) - _PREFIX_LENGTH + 1)
            if letters[start : start + _PREFIX_LENGTH] in self._prefixes
            for size in range(_PREFIX_LENGTH, MAX_LISTED_WORD_LENGTH + 1)
        )

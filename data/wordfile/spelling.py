"""The alphabet and the lexicon: how text is folded, and which words a list may keep."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from data.wordfile.limits import MAX_LISTED_WORD_LENGTH
from engine.letters import A_TO_Z, Alphabet
from engine.lexicon import MAX_WORD_LENGTH, MIN_WORD_LENGTH, Lexicon
from engine.messages import tr, translatable

BLOCKED = translatable("a blocked word")
_MAX_EXCERPT_LENGTH = 40
_MAX_LIGATURE_LENGTH = 3
_STEM = (
    MIN_WORD_LENGTH + 1
)  # shorter blocked words count only when whole: they are inside too many harmless ones


def fold(text: str, alphabet: Alphabet) -> str:
    """The alphabet's folding, except that a character which stands for a whole phrase is not spelt out."""
    if not text.isascii():
        # U+FDFA is 18 characters, which would multiply all later work.
        text = "".join(["\ufffd" if _is_phrase(char) else char for char in text])
    return alphabet.fold(text)


@lru_cache(maxsize=4096)
def _is_phrase(char: str) -> bool:
    return len(unicodedata.normalize("NFKD", char)) > _MAX_LIGATURE_LENGTH


class Spelling:
    """Judges folded words for one language and one blocklist."""

    def __init__(self, lexicon: Lexicon, blocked: Collection[str]) -> None:
        self.alphabet = lexicon.alphabet
        self._lexicon = lexicon
        self._blocked = frozenset(blocked)
        self._stems = {word[:_STEM] for word in self._blocked if len(word) >= _STEM}

    def knows(self, word: str) -> bool | None:
        """Whether a word is of this language, or None if the lexicon has no words of its length."""
        if not self.alphabet.is_plain(word.replace("-", "").replace("'", "").replace("’", "")):
            return False
        if word.isalpha() and MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH:
            return word in self._lexicon or word in self._blocked
        return None

    def fault(self, word: str) -> str:
        """Why a list can't keep the word, or nothing if it can."""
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
        """Enough of the text to find it in the file, or nothing if a blocked word can be read in it."""
        head = " ".join(text[: 4 * _MAX_EXCERPT_LENGTH].split())
        excerpt = head[:_MAX_EXCERPT_LENGTH]
        if not excerpt.isprintable():
            excerpt = "".join(filter(str.isprintable, excerpt))
        if self._shows_blocked(excerpt):
            return ""
        is_cut = len(head) > _MAX_EXCERPT_LENGTH or len(text) > 4 * _MAX_EXCERPT_LENGTH
        return f"{excerpt}…" if is_cut else excerpt

    def _shows_blocked(self, text: str) -> bool:
        parts = re.findall(r"[^\W\d_]+", fold(text, self.alphabet))
        letters = "".join(parts)
        return not self._blocked.isdisjoint([*parts, letters]) or any(
            letters[start : start + size] in self._blocked
            for start in range(len(letters) - _STEM + 1)
            if letters[start : start + _STEM] in self._stems
            for size in range(_STEM, MAX_LISTED_WORD_LENGTH + 1)
        )

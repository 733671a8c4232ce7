"""How words are spelt.

A word has tiles and a spelling. The rules work on its tiles (eleve), and whatever a person reads has its
spelling (élève). Some tiles have several spellings, such as cote, côte and côté.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_PAGE_LETTERS = 3  # the words that begin with the same letters share a page


class Entry(NamedTuple):
    """One word of a server's list, as its author wrote it."""

    spelling: str
    article: str = ""  # such as "la", "l'" or "to"
    meaning: str = ""

    def after_article(self, text: str) -> str:
        """A text, such as the word or a blank for it, with the article in front: la maison, l'école."""
        return (
            f"{self.article}{text}" if self.article.endswith(("'", "’")) else f"{self.article} {text}".strip()
        )


class Spellings:
    """A language's table of spellings.

    Lines are joined into pages that are searched as text, because an object for each of 70,000 words would
    take much more memory.
    """

    def __init__(self, lines: Iterable[str] = ()) -> None:
        """Each line has a word's tiles and then its spellings, the commonest first, with spaces between."""
        pages: defaultdict[str, str] = defaultdict(str)
        for line in lines:
            pages[line[:_PAGE_LETTERS]] += f"\n{line}"
        self._pages = dict(pages)

    def of(self, word: str) -> list[str]:
        """The right spellings of some tiles, the commonest first. Most words are spelt as their tiles."""
        _, found, rest = self._pages.get(word[:_PAGE_LETTERS], "").partition(f"\n{word} ")
        return rest.partition("\n")[0].split() if found else [word]

    def commonest(self, word: str) -> str:
        return self.of(word)[0]


def as_written(text: str) -> str:
    """Text with its case and accents, but in one form however it was typed, and with nothing invisible."""
    if text.isascii():
        return text
    composed = unicodedata.normalize("NFKC", text)
    return "".join([char for char in composed if unicodedata.category(char) not in ("Cf", "Mn")])

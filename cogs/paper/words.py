"""Makes a list's entries fit to print, and notes whatever that leaves out."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from cogs.paper.worksheet import Omission
from engine.letters import signature
from engine.lexicon import Lexicon
from engine.meanings import without_answer
from engine.messages import tr, translatable
from engine.server_words import ServerWords
from engine.spellings import Entry

MAX_LISTED = 10  # of the other answers that fit one puzzle
_NOT_IN_FONT = translatable(
    "My font lacks some letters or signs, so all or part of a meaning or a spelling is left off for: {words}"
)
_GIVES_ANSWER = translatable("The meaning gave the answer away, so I blanked that out for: {words}")


@dataclass(frozen=True, slots=True)
class Word:
    """One entry of a list, as it is printed."""

    tiles: str
    spelling: str
    article: str
    clue: str  # its meaning, as far as that can be shown

    @property
    def with_article(self) -> str:
        return Entry(self.spelling, self.article).after_article(self.spelling)


@dataclass(frozen=True, kw_only=True)
class PaperList:
    """All that a game makes its section of a worksheet from."""

    words: tuple[Word, ...]  # in alphabetical order, and none of them blocked or denied
    lexicon: Lexicon
    server_words: ServerWords  # those words as `listed`, and the denied ones, as tiles
    withheld: int = 0  # how many entries are blocked or denied
    omissions: tuple[Omission, ...] = ()

    def rivals(self, word: Word) -> list[Word]:
        """The list's other words that have the same letters, and that fit this one's article and clue too."""
        return [
            other
            for other in self.words
            if other.spelling != word.spelling
            and len(other.tiles) == len(word.tiles)
            and signature(other.tiles) == signature(word.tiles)
            and word.article.lower() in ("", other.article.lower())
            and word.clue.lower() in ("", other.clue.lower())
        ]

    def also_right(self, word: Word) -> str:
        """Names the other answers that a pupil could fairly give. Empty if there are none."""
        spellings = [rival.spelling for rival in self.rivals(word)]
        if not (word.clue or word.article):
            spellings += [
                self.lexicon.spellings.commonest(anagram)
                for anagram in self.lexicon.anagrams(word.tiles)
                if anagram in self.lexicon.board
                and anagram not in self.server_words.listed
                and anagram not in self.server_words.denied
            ]
        return tr("or {words}", words=first_few(spellings)) if spellings else ""


def paper_list(
    entries: Iterable[Entry], lexicon: Lexicon, denied: Iterable[str], in_font: Collection[str]
) -> PaperList:
    """`denied` has a server's denied words as they were written, and `in_font` the printable characters."""
    alphabet = lexicon.alphabet
    denied_tiles = frozenset(map(alphabet.fold, denied))
    words, withheld, not_in_font, blanked = [], 0, [], []
    for entry in entries:
        tiles = alphabet.fold(entry.spelling)
        if tiles in lexicon.blocked or tiles in denied_tiles:
            withheld += 1
            continue
        shown = Entry(*(printable_text(text, in_font) for text in lexicon.with_accents(entry, if_sure=True)))
        clue = without_answer(shown.meaning, tiles, alphabet)
        words.append(Word(tiles, shown.spelling or tiles, shown.article, clue))
        if not set(_with_stand_ins("".join(entry), in_font)).issubset(in_font):
            not_in_font.append(entry.spelling)
        if clue != shown.meaning:
            blanked.append(entry.spelling)
    return PaperList(
        words=tuple(words),
        lexicon=lexicon,
        server_words=ServerWords(denied=denied_tiles, listed=frozenset(word.tiles for word in words)),
        withheld=withheld,
        omissions=(Omission(_NOT_IN_FONT, tuple(not_in_font)), Omission(_GIVES_ANSWER, tuple(blanked))),
    )


def printable_text(text: str, in_font: Collection[str]) -> str:
    """The text without the signs that the font lacks, such as emoji.

    It is empty if the font lacks one of its letters or digits, because the rest could then mislead.
    """
    kept = _with_stand_ins(text, in_font)
    if any(char.isalnum() and char not in in_font for char in kept):
        return ""
    return "".join(char for char in kept if char in in_font).strip()


def first_few(items: Sequence[str]) -> str:
    """The items between commas, with an ellipsis in place of any that there is no room for."""
    return ", ".join([*items[:MAX_LISTED], "…"] if len(items) > MAX_LISTED else items)


def _with_stand_ins(text: str, in_font: Collection[str]) -> str:
    """Replace each character that the font lacks with its usual form, as a full-width comma with a comma."""
    usual = (char if char in in_font else unicodedata.normalize("NFKC", char) for char in text)
    return "".join(usual).replace("\N{HYPHEN}", "-")

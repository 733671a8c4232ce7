"""Which words Jotto refuses as a secret or a guess, and how it explains that."""

from collections.abc import Mapping
from enum import StrEnum, auto

from engine.game import Reason
from engine.lexicon import Lexicon
from engine.messages import tr


class DuelReason(StrEnum):
    WRONG_SIZE = "not_four_letters"  # stored moves hold this value, so it stays the same for every size
    REPEATED_LETTER = auto()
    ALREADY_TRIED = auto()
    REPORT_FIRST = auto()


def why_invalid(word: str, lexicon: Lexicon, size: int) -> StrEnum | None:
    """Why a word can't be a secret or a guess, or None if it can."""
    if word and not lexicon.alphabet.is_plain(word):
        return Reason.NOT_A_WORD
    if len(word) != size:
        return DuelReason.WRONG_SIZE
    if len(set(word)) != size:
        return DuelReason.REPEATED_LETTER
    if word not in lexicon or word in lexicon.blocked:
        return Reason.NOT_A_WORD
    return None


def duel_reasons(size: int) -> Mapping[StrEnum, str]:
    return {
        Reason.NOT_A_WORD: tr("not a word"),
        DuelReason.WRONG_SIZE: tr("a Jotto word has {size} letters", size=size),
        DuelReason.REPEATED_LETTER: tr("a Jotto word can't repeat a letter"),
        DuelReason.ALREADY_TRIED: tr("already tried"),
        DuelReason.REPORT_FIRST: tr("answer the computer's guess first"),
    }

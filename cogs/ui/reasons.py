"""Why something was refused, in a few words."""

import math

from cogs.ui.text import NameOf
from engine.game import SECOND, Game, Reason, Refused
from engine.messages import tr, translatable, trn

_FIXED = {
    Reason.TOO_SHORT: translatable("too short (3 letters or more)"),
    Reason.NO_SUCH_LETTER: translatable("uses a letter that isn't there"),
    Reason.LETTER_OVERUSED: translatable("uses a letter too often"),
    Reason.NOT_A_WORD: translatable("not a word"),
    Reason.TAKEN: translatable("already found"),
    Reason.NOT_YOUR_TURN: translatable("not your turn"),
    Reason.ALREADY_DONE: translatable("that is already done"),
    Reason.NO_MORE_HINTS: translatable("every letter is showing already"),
    Reason.TOO_MANY_MOVES: translatable("that's all the tries that one round allows: see you in the next"),
    Reason.NOT_IN_THIS_MODE: translatable("that isn't part of this way to play"),
    Reason.NOT_STARTED: translatable("play hasn't begun yet"),
    Reason.OVER: translatable("that game is over"),
}


def explain(refused: Refused, game: Game | None = None, name_of: NameOf | None = None) -> str:
    """The reason as a phrase in lower case, to follow the word or to pass to `sentence`."""
    wait = math.ceil(refused.wait / SECOND)
    if game and (own := game.own_reasons().get(refused.reason)):
        return own
    match refused.reason:
        case Reason.TAKEN if name_of and refused.finder:
            return tr("already found by {name}", name=name_of(refused.finder))
        case Reason.RESTING:
            return trn(
                "too many wrong words: rest for {count} second",
                "too many wrong words: rest for {count} seconds",
                wait,
            )
        case Reason.TOO_SOON:
            return trn(
                "too soon: try again in {count} second", "too soon: try again in {count} seconds", wait
            )
        case reason:
            return tr(_FIXED[Reason(reason)])


def mark(verdict: object) -> str:
    """A cross for a refused guess, and a tick for any other."""
    return "❌" if isinstance(verdict, Refused) else "✅"


def sentence(phrase: str) -> str:
    """A phrase as a sentence, with a capital and a full stop."""
    return f"{phrase[0].upper()}{phrase[1:]}."

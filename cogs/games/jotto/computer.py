"""Picks the computer player that suits a duel."""

from data.jotto import load_computer
from engine.games.jotto.duel import Duel
from engine.games.jotto.levels import Computer


def computer_for(duel: Duel) -> Computer:
    return load_computer(duel.puzzle.size, duel.lexicon.language)

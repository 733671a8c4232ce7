"""Games to test with. Each starts at START, and `by` says who acts how many seconds later."""

import random

from engine.game import SECOND, Act
from engine.games.jotto.duel import Duel
from engine.games.jotto.puzzles import DuelPuzzle
from engine.games.twist.game import Twist
from engine.games.twist.puzzles import TwistPuzzle
from engine.games.twist.racks import chosen_rack, scrambled
from engine.games.unscramble.game import Unscramble
from engine.games.unscramble.puzzles import UnscrambleOptions
from engine.games.unscramble.puzzles import new_puzzle as deal_run
from engine.games.wheel.game import Wheel
from engine.games.wheel.puzzles import WheelOptions, new_puzzle
from engine.lexicon import NO_SERVER_WORDS

START = 1_750_000_000_000
ANN, BOB, CAT = 11, 22, 33

DOCILE = (
    "cod col die doe ice led lid lie ode oil old "
    "ceil clod code coed coil cold dice dole idle idol lice lied loci dolce docile"
).split()
RECENT = "ere etc nee net ret tee ten cent rent teen tern tree enter erect recent".split()


def by(player, seconds=1, source=0):
    return Act(player, START + round(seconds * SECOND), source)


def new_twist(lexicon, letters="planet", server_words=NO_SERVER_WORDS, seconds=60, **fields):
    rack = chosen_rack(letters, lexicon, server_words)
    shown = scrambled(rack, lexicon, random.Random(0))
    return Twist(TwistPuzzle(letters=shown, words=rack.words, seconds=seconds, **fields), lexicon, START)


def new_wheel(lexicon, word="blueprint", centre="b", server_words=NO_SERVER_WORDS, **options):
    puzzle = new_puzzle(
        word, WheelOptions(**options), lexicon, random.Random(0), server_words=server_words, centre=centre
    )
    return Wheel(puzzle, lexicon, START)


def new_unscramble(lexicon, server_words=NO_SERVER_WORDS, seed=0, **options):
    puzzle = deal_run(UnscrambleOptions(**options), lexicon, random.Random(seed), server_words)
    return Unscramble(puzzle, lexicon, START)


def new_duel(lexicon, mode="computer", anns="fish", theirs="team", reused=False, **fields):
    """Ann against the computer or Bob, ready for her first guess. With no `theirs`, Bob has yet to accept."""
    duel = Duel(DuelPuzzle(mode=mode, secret="" if mode == "friend" else theirs, **fields), lexicon, START)
    duel.seat(by(ANN, 0))
    if mode != "hunt":
        duel.give_secret(by(ANN, 0), anns, reused=reused)
    if mode == "friend":
        duel.seat(by(BOB, 0))
        if theirs:
            duel.give_secret(by(BOB, 0), theirs)
    return duel


def play(race, player, words, seconds=1):
    return [race.guess(by(player, seconds), word) for word in words.split()]

"""Jotto: find their secret word before they find yours."""

import random

from cogs.games.jotto import aids, board, commands, terminal
from cogs.games.jotto.coach import DuelCoach
from cogs.games.jotto.driver import DuelDriver
from cogs.rounds.spec import Daily, GameSpec
from data.jotto import load_computer
from engine.games.jotto.clues import DEFAULT_SIZE, SIZES
from engine.games.jotto.duel import HUNT_GUESSES, Duel
from engine.games.jotto.puzzles import DuelPuzzle, JottoOptions
from engine.lexicon import Lexicon
from engine.messages import tr, translatable, trn


def how_to_play() -> str:
    return tr(
        "Pick a secret word with no letter twice, and take turns to guess each other's. "
        "The number beside a guess is how many letters it shares with the secret, in any position. "
        "Only the exact word wins, and the board marks it **JOTTO**."
    )


def daily_puzzle(lexicon: Lexicon, rng: random.Random) -> DuelPuzzle:
    return DuelPuzzle(mode="hunt", secret=rng.choice(load_computer(DEFAULT_SIZE, lexicon.language).common))


def daily_rules() -> str:
    return tr("Find the secret word of 4 different letters. You have {count} guesses.", count=HUNT_GUESSES)


def daily_summary(duel: Duel) -> tuple[str, str]:
    side = duel.sides[0]
    found = trn("found in {count} guess", "found in {count} guesses", len(side.guesses))
    trail = " ".join([*(str(clue.count) for clue in side.clues), "✅" if side.found else "❌"])
    return found if side.found else tr("not found"), trail


SPEC = GameSpec[Duel](
    title="Jotto",
    blurb=translatable("find a secret word before yours is found"),
    how_to_play=how_to_play,
    game=Duel,
    options=JottoOptions,
    draw=board.draw,
    driver=DuelDriver(),
    aids=aids.AIDS,
    daily=Daily(deal=daily_puzzle, rules=daily_rules, summary=daily_summary),
    coach=DuelCoach(),
    cog=commands.JottoCog,
    play=terminal.TerminalJotto,
    solve=terminal.SOLVE,
    start_action="jotto.play",
    load_data=lambda language: {
        "Jotto words": sum(len(load_computer(size, language).words) for size in SIZES)
    },
)

"""Unscramble: be the first to put each word's letters in order."""

from cogs.games.race.coach import RaceCoach
from cogs.games.race.driver import RaceDriver
from cogs.games.unscramble import aids, board, commands, paper, terminal
from cogs.rounds.spec import Daily, GameSpec
from cogs.ui.scene import Scene
from engine.games.unscramble.game import Unscramble
from engine.games.unscramble.puzzles import (
    LIST_SIZES,
    UnscrambleOptions,
    daily_puzzle,
    deal_puzzle,
    practice_puzzle,
)
from engine.messages import tr, translatable
from engine.reading import message_words

SIGNS_BY_STAGE, SIGN_OF_A_MISS = "🟩🟨🟧", "⬜"


class UnscrambleDriver(RaceDriver[Unscramble]):
    def typed_guesses(self, game: Unscramble, text: str, at: int) -> list[str]:
        return game.tries_in(message_words(text, game.lexicon.alphabet), at)

    def may_hear(self, game: Unscramble, text: str) -> bool:
        return bool(self.typed_guesses(game, text, game.turn.clock.opened_at))

    def status(self, scene: Scene[Unscramble]) -> str:
        return board.status(scene)


def how_to_play() -> str:
    return tr(
        "The board shows a scrambled word, and the first to guess it takes it. It scores a point for each "
        "letter. As time passes, letters are put in their places and it scores less."
    )


def daily_rules() -> str:
    usual = UnscrambleOptions()
    return tr(
        "Unscramble {words} words. You have {seconds} seconds for each, and a quick answer scores more.",
        words=usual.words,
        seconds=usual.seconds,
    )


def daily_summary(game: Unscramble) -> tuple[str, str]:
    signs = "".join(SIGNS_BY_STAGE[turn.stage] if turn.find else SIGN_OF_A_MISS for turn in game.turns)
    return board.progress(game), signs.ljust(len(game.puzzle.jumbles), SIGN_OF_A_MISS)


SPEC = GameSpec[Unscramble](
    title="Unscramble",
    blurb=translatable("be the first to put each word's letters in order"),
    how_to_play=how_to_play,
    game=Unscramble,
    options=UnscrambleOptions,
    draw=board.draw,
    driver=UnscrambleDriver(),
    aids=aids.AIDS,
    daily=Daily(deal=daily_puzzle, rules=daily_rules, summary=daily_summary),
    coach=RaceCoach(),
    cog=commands.UnscrambleCog,
    play=terminal.TerminalUnscramble,
    solve=terminal.SOLVE,
    deal=deal_puzzle,
    deal_practice=practice_puzzle,
    list_sizes=LIST_SIZES,
    word_count_option="words",
    paper=paper.PRINTABLE,
)

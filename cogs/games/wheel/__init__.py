"""Wordwheel: nine letters round a centre."""

from dataclasses import replace

from cogs.games.race.coach import RaceCoach
from cogs.games.race.driver import RaceDriver, daily_summary
from cogs.games.race.text import given_clues
from cogs.games.wheel import aids, board, commands, paper, terminal
from cogs.games.wheel.numbered import load_wheels
from cogs.games.wheel.text import hint_text, in_one_line
from cogs.rounds.pad import Keypad
from cogs.rounds.spec import Daily, GameSpec
from cogs.ui.names import escaped
from engine.games.wheel.game import Wheel
from engine.games.wheel.puzzles import GRID, SIZE, WheelOptions, daily_puzzle, deal_puzzle
from engine.messages import tr, translatable


class WheelDriver(RaceDriver[Wheel]):
    def form_label(self, game: Wheel) -> str:
        return in_one_line(game)

    def keypad(self, game: Wheel) -> Keypad:
        return replace(super().keypad(game), rows=GRID, highlighted=0)

    def hints(self, game: Wheel, player: int) -> list[str]:
        sheet = game.sheet_of(player)
        return [*([hint_text(sheet)] if sheet.hints else []), *given_clues(sheet, sheet.clues, escaped)]


def how_to_play() -> str:
    return tr(
        "Find the word that uses all nine letters, and the words of 3 letters or more that use the centre "
        "one. 3 letters score 1, 4 score 2, and so on. All nine score 20. "
        "Find 40% of the words for Good, 60% for Very good and 80% for Excellent."
    )


def daily_rules() -> str:
    return tr(
        "Find the words that use the centre letter. You have {minutes} minutes.",
        minutes=WheelOptions().minutes,
    )


SPEC = GameSpec[Wheel](
    title="Wordwheel",
    blurb=translatable("nine letters; every word uses the centre one"),
    how_to_play=how_to_play,
    game=Wheel,
    options=WheelOptions,
    draw=board.draw,
    driver=WheelDriver(),
    aids=aids.AIDS,
    daily=Daily(
        deal=lambda lexicon, rng: daily_puzzle(load_wheels(lexicon.language), lexicon, rng),
        rules=daily_rules,
        summary=daily_summary,
    ),
    coach=RaceCoach(),
    cog=commands.WheelCog,
    play=terminal.TerminalWheel,
    solve=terminal.SOLVE,
    deal=lambda options, deal: deal_puzzle(load_wheels(deal.lexicon.language), options, deal),
    list_sizes=(SIZE,),
    paper=paper.PRINTABLE,
    load_data=lambda language: {"wheels": len(load_wheels(language))},
)

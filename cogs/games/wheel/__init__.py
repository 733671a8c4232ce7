"""Wordwheel: nine letters round a centre."""

from cogs.games.race.driver import RaceDriver, daily_summary
from cogs.games.race.pad import PadLayout
from cogs.games.wheel import board, commands, terminal
from cogs.games.wheel.numbered import load_wheels
from cogs.games.wheel.text import in_one_line
from cogs.rounds.spec import Daily, GameSpec
from engine.games.wheel.game import Wheel
from engine.games.wheel.puzzles import GRID, SIZE, WheelOptions, daily_puzzle, deal_puzzle
from engine.messages import tr, translatable


class WheelDriver(RaceDriver[Wheel]):
    def form_label(self, game: Wheel) -> str:
        return in_one_line(game)

    def pad_layout(self, game: Wheel) -> PadLayout:
        return PadLayout(GRID, highlighted=0)


def how_to_play(hears_typing: bool) -> str:
    return tr(
        "`/wheel start` shows nine letters. Find the word that uses them all, and the words of 3 letters "
        "or more that use the centre one. A word scores its length less two, and the nine scores 20."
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
    daily=Daily(
        deal=lambda lexicon, rng: daily_puzzle(load_wheels(lexicon.language), lexicon, rng),
        rules=daily_rules,
        summary=daily_summary,
    ),
    cog=commands.WheelCog,
    play=terminal.TerminalWheel,
    solve=terminal.SOLVE,
    deal=lambda options, deal: deal_puzzle(load_wheels(deal.lexicon.language), options, deal),
    list_sizes=(SIZE,),
    load_data=lambda language: {"wheels": len(load_wheels(language))},
)

"""TextTwist: race to find the words in some letters."""

import random

from cogs.games.race.coach import RaceCoach
from cogs.games.race.driver import RaceDriver, daily_summary
from cogs.games.race.text import given_clues
from cogs.games.twist import aids, board, commands, terminal
from cogs.rounds.driver import Verdicts
from cogs.rounds.spec import Daily, GameSpec
from cogs.ui.names import escaped
from db.rounds import RoundRecord
from engine.game import Act
from engine.games.twist.game import Twist
from engine.games.twist.puzzles import TwistOptions, daily_puzzle, deal_puzzle
from engine.games.twist.racks import SIZES
from engine.messages import tr, translatable
from engine.reading import lone_word


class TwistDriver(RaceDriver[Twist]):
    def hear(self, game: Twist, record: RoundRecord, act: Act, text: str, rng: random.Random) -> Verdicts:
        if lone_word(text, game.lexicon.alphabet) == "t" and not game.hides_finds:
            game.shuffle(act, rng)
            return []
        return super().hear(game, record, act, text, rng)

    def may_hear(self, game: Twist, text: str) -> bool:
        return lone_word(text, game.lexicon.alphabet) == "t" or super().may_hear(game, text)

    def hints(self, game: Twist, player: int) -> list[str]:
        sheet = game.sheet_of(player)
        return given_clues(
            sheet, [move.text for move in sheet.moves if move.kind in ("hint", "clue")], escaped
        )


def how_to_play() -> str:
    return tr(
        "Make words of 3 letters or more from the six on the board, using each letter once. "
        "The first to find a word takes it. 3, 4, 5 and 6 letters score 1, 2, 4 and 8. You have a minute!"
    )


def daily_rules() -> str:
    return tr("Find the words in six letters. You have {seconds} seconds.", seconds=TwistOptions().seconds)


SPEC = GameSpec[Twist](
    title="TextTwist",
    blurb=translatable("race to find the words in six letters"),
    how_to_play=how_to_play,
    game=Twist,
    options=TwistOptions,
    draw=board.draw,
    driver=TwistDriver(),
    aids=aids.AIDS,
    daily=Daily(deal=daily_puzzle, rules=daily_rules, summary=daily_summary),
    coach=RaceCoach(),
    cog=commands.TwistCog,
    play=terminal.TerminalTwist,
    solve=terminal.SOLVE,
    deal=deal_puzzle,
    list_sizes=SIZES,
)

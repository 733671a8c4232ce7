"""What a board shows when its round can't be stored, or can't go on."""

from dataclasses import replace

from cogs.rounds.round import Round
from cogs.ui.screen import WARNING, Screen, lines
from engine.game import Game
from engine.messages import tr, translatable

STORAGE_WARNING = translatable(
    "⚠️ **I can't save right now.** Play on: new words will show once they are saved."
)
FAULT_NOTICE = translatable("Sorry, a fault on my side stopped that game. Start another.")


def fault_board() -> Screen:
    """What takes the place of the board of a round that has been set aside."""
    return Screen(tr(FAULT_NOTICE))


def stored_board(round: Round[Game], now: int) -> Screen | None:
    """The board of a game as far as it is on disk, with a warning. None if none of it is."""
    if not round.stored_record:
        return None
    stored = round.replayed(round.game.moves[: round.stored_moves])
    screen = round.spec.board(replace(round.scene(now), game=stored))
    return replace(screen, text=lines(tr(STORAGE_WARNING), screen.text), colour=WARNING)

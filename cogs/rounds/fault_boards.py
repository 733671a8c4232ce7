"""What a board shows when its round can't be stored, or can't go on."""

from dataclasses import replace

from cogs.ui.screen import WARNING, Screen, lines
from engine.messages import tr, translatable

STORAGE_WARNING = translatable(
    "⚠️ **I can't save right now.** Play on: new words will show once they are saved."
)
FAULT_NOTICE = translatable("Sorry, a fault on my side stopped that game. Start another.")


def fault_board() -> Screen:
    """What takes the place of the board of a round that has been set aside."""
    return Screen(tr(FAULT_NOTICE))


def with_storage_warning(board: Screen) -> Screen:
    return replace(board, text=lines(tr(STORAGE_WARNING), board.text), colour=WARNING)

"""Lists of names on one line, for boards and cards. Each has as many as fit, and counts the rest."""

from collections.abc import Mapping, Sequence

from cogs.ui.names import shown_name
from cogs.ui.screen import dotted
from engine.game import ranked
from engine.messages import number, tr

# A card names up to this many players in one list, in up to this many characters. A card has several lists,
# and all must fit one message.
MAX_NAMED, MAX_LIST_LENGTH = 30, 800


def best_first(scores: Mapping[int, int]) -> list[int]:
    """The players that a card may have room to name."""
    return [player for _, player, _ in ranked(scores)[:MAX_NAMED]]


def fitting(entries: Sequence[str], limit: int = MAX_LIST_LENGTH) -> list[str]:
    """As many of a list's first entries as fit on a card."""
    kept = list(entries[:MAX_NAMED])
    while len(dotted(*kept)) > limit:
        kept.pop()
    return kept


def roll_call(entries: Sequence[str], total: int, limit: int = MAX_LIST_LENGTH) -> str:
    """Names on one line, which keeps a message short on a phone. `total` is how many there are in all."""
    kept = fitting(entries, limit)
    return dotted(*kept, tr("{count} more", count=number(total - len(kept))) if total > len(kept) else "")


def scores_in_line(scores: Mapping[int, int], names: Mapping[int, str]) -> str:
    entries = [
        f"{shown_name(names.get(player))} **{number(scores[player])}**" for player in best_first(scores)
    ]
    return roll_call(entries, len(scores))

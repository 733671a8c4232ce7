"""How a finished try at a contest compares: with the other players, and with its player's earlier days."""

from dataclasses import dataclass

from cogs.ui.screen import lines
from cogs.ui.text import points
from db.contest_tables import Rank
from engine.messages import number, ordinal, tr, trn


@dataclass(frozen=True, slots=True)
class Placing:
    rank: Rank | None  # None if the try is in no table
    # Only a daily has the rest.
    streak: int = 0
    is_best: bool = False
    above_usual: int = 0  # how many points more than its player usually scores
    next_title: str = ""  # of a daily that they haven't played

    def text(self) -> str:
        return lines(
            self.rank_line(),
            self._progress_line(),
            streak_line(self.streak),
            tr("-# **Next** starts today's {title}.", title=self.next_title) if self.next_title else "",
        )

    def rank_line(self) -> str:
        if not self.rank:
            return ""
        if self.rank.players == 1:
            return tr("🏅 **{rank}**: you are the first to finish.", rank=rank_text(self.rank))
        return tr("🏅 **{rank}** so far", rank=rank_text(self.rank))

    def _progress_line(self) -> str:
        if self.is_best:
            return tr("⭐ A personal best!")
        if self.above_usual > 0:
            return tr("📈 {points} more than your usual score", points=points(self.above_usual))
        return ""


def rank_text(rank: Rank) -> str:
    return tr("{place} of {players}", place=ordinal(rank.place), players=number(rank.players))


def streak_line(streak: int) -> str:
    return trn("🔥 Streak: {count} day", "🔥 Streak: {count} days", streak) if streak else ""

"""How a finished try at a contest compares: with the other players, and with its player's earlier days."""

from dataclasses import dataclass

from cogs.ui.screen import lines
from cogs.ui.text import points
from db.contest_tables import Rank
from engine.messages import number, ordinal, tr, trn

MEDALS, NO_MEDAL = "🥇🥈🥉", "👥"


@dataclass(frozen=True, slots=True)
class Placing:
    rank: Rank | None  # None if the try is in no table
    has_scored: bool
    # Only a daily has the rest.
    streak: int = 0
    is_best: bool = False
    above_usual: int = 0  # how many points more than its player usually scores
    next_title: str = ""  # of a daily that they haven't played

    def text(self) -> str:
        """A player's own progress comes before their place, since most players aren't near the top."""
        if self.next_title:
            ahead = tr("**Next** starts today's {title}.", title=self.next_title)
        else:
            ahead = tr("That's all for today. There are new ones at midnight.") if self.streak else ""
        return lines(
            self._progress_line(), self.rank_line(), streak_line(self.streak), ahead and f"-# {ahead}"
        )

    def rank_line(self) -> str:
        if not self.rank:
            return ""
        if self.rank.players == 1:
            return tr("🚩 **{rank}**: you are the first to finish.", rank=rank_text(self.rank))
        sign = medal(self.rank) if self.has_scored else NO_MEDAL
        return tr("{medal} **{rank}** so far", medal=sign, rank=rank_text(self.rank))

    def _progress_line(self) -> str:
        if self.is_best:
            return tr("⭐ A personal best!")
        if self.above_usual > 0:
            return tr("📈 {points} more than your usual score", points=points(self.above_usual))
        return ""


def rank_text(rank: Rank) -> str:
    return tr("{place} of {players}", place=ordinal(rank.place), players=number(rank.players))


def medal(rank: Rank) -> str:
    """A medal beside last place would seem to mock it."""
    return MEDALS[rank.place - 1] if rank.place <= len(MEDALS) and rank.place < rank.players else NO_MEDAL


def streak_line(streak: int) -> str:
    return trn("🔥 Streak: {count} day", "🔥 Streak: {count} days", streak) if streak else ""

"""How a game helps a player to get better: the Review of a finished round, and their trend in /stats."""

from collections.abc import Sequence
from typing import Generic

from cogs.ui.scene import G, Scene
from cogs.ui.screen import Screen
from db.contest_tables import OthersFinds
from engine.lexicon import Words
from engine.messages import tr
from engine.trends import Gauge, is_improving, steps


class Coach(Generic[G]):
    """A game overrides whatever it has to offer."""

    more_is_better = True  # of the gauge in its results

    def review(self, scene: Scene[G], player: int, others: OthersFinds | None) -> Screen:
        """A private page about one player's round. In a contest it is given `others`. It runs in a thread."""
        return Screen(tr("You have no guess in that game to review."))

    def words_to_practise(self, game: G, player: int) -> Words | None:
        return None

    def describe_trend(self, means: Sequence[float]) -> str:
        """A line for the means of a player's gauges, oldest first."""
        return ""

    def trend(self, gauges: Sequence[Gauge]) -> str:
        if not gauges:
            return ""
        line = self.describe_trend(steps(gauges))
        if is_improving(gauges, more_is_better=self.more_is_better):
            return tr("{trend} 📈 getting better", trend=line)
        return line

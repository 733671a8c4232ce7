"""Skill ratings, in the Plackett-Luce model.

A contest counts as one game between each player and the average of the others, won in part: by the
share of them that the player beat. So a better place never gives a lower rating. The model's own update
for a whole field does not promise that, because it averages ties and grows surer of those who place low.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

# A rating is the model's cautious estimate of skill, scaled so that a newcomer stands at 1,000.
NEWCOMER, SCALE = 1000, 40

# The model's usual constants: the luck in one game, and how far skill may drift between two.
LUCK, DRIFT = 25 / 6, 25 / 300


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(NEWCOMER + SCALE * (self.mu - 3 * self.sigma))


def after_contest(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Each player's new skill, given the place that they finished in. There must be two or more."""
    rated = []
    for seat, (skill, place) in enumerate(zip(skills, places, strict=True)):
        others = [*skills[:seat], *skills[seat + 1 :]]
        field = Skill(fmean([mu for mu, _ in others]), math.sqrt(fmean([sigma**2 for _, sigma in others])))
        beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
        rated.append(_after_game(skill, field, beaten / len(others)))
    return rated


def _after_game(skill: Skill, opponent: Skill, share_won: float) -> Skill:
    """Weng and Lin's update for two players. A test holds it to openskill's, which is far slower."""
    variance = skill.sigma**2 + DRIFT**2
    spread = math.sqrt(variance + opponent.sigma**2 + DRIFT**2 + 2 * LUCK**2)
    chance = 1 / (1 + math.exp((opponent.mu - skill.mu) / spread))
    learned = (math.sqrt(variance) / spread) ** 3 * chance * (1 - chance)
    # Doubt never grows, or an easy win could cost a point.
    sigma = min(skill.sigma, math.sqrt(variance * (1 - learned)))
    return Skill(skill.mu + variance / spread * (share_won - chance), sigma)

"""Skill ratings, in the Plackett-Luce model.

A contest is rated as one game between each player and the average of the others. The player's result in that
game is the fraction of the others that they beat, with a tie as half. So a better place never gives a lower
rating. The model's own update for many players does not guarantee that, because it averages ties, and shrinks
the uncertainty more for those who place low.

Every game makes the model surer of a player, which by itself raises their rating. So that a draw can't raise
both players, a result that is no better than expected never raises a rating.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

# A rating is the model's cautious estimate of skill (mu - 3 sigma), scaled so that a newcomer has 1,000.
NEWCOMER, SCALE, CAUTION = 1000, 40, 3

# The model's usual beta and tau: the luck in one game, and how far skill may drift between games.
LUCK, DRIFT = 25 / 6, 25 / 300


class Skill(NamedTuple):
    """The model's estimate of a player's skill: its mean `mu`, and its uncertainty `sigma`."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(NEWCOMER + SCALE * (self.mu - CAUTION * self.sigma))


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
    """Weng and Lin's update for two players.

    A test checks it against the openskill library, which is far slower.
    """
    variance = skill.sigma**2 + DRIFT**2
    spread = math.sqrt(variance + opponent.sigma**2 + DRIFT**2 + 2 * LUCK**2)
    chance = 1 / (1 + math.exp((opponent.mu - skill.mu) / spread))
    learned = (math.sqrt(variance) / spread) ** 3 * chance * (1 - chance)
    gain = variance / spread * (share_won - chance)
    # Never let sigma grow. The rating subtracts it, so an easy win could otherwise lower the rating.
    sigma = min(skill.sigma, math.sqrt(variance * (1 - learned)))
    if gain <= 0:
        sigma = max(sigma, skill.sigma + gain / CAUTION)
    return Skill(skill.mu + gain, sigma)

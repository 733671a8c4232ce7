"""Skill ratings, in the Plackett-Luce model.

A contest counts as one game between each player and the average of the others, won in part: by the
share of them that the player beat. So a better place never gives a lower rating. The model's own update
for a whole field does not promise that, because it averages ties and grows surer of those who place low.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

# A rating is the model's cautious estimate of skill, scaled so that a newcomer stands at 1,000.
NEWCOMER, SCALE = 1000, 40

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(NEWCOMER + SCALE * _MODEL.rating(*self).ordinal())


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
    won, lost = (
        _MODEL.rate([[_MODEL.rating(*skill)], [_MODEL.rating(*opponent)]], ranks=ranks)[0][0]
        for ranks in ([1.0, 2.0], [2.0, 1.0])
    )
    # Doubt never grows, or an easy win could cost a point.
    return Skill(lost.mu + share_won * (won.mu - lost.mu), min(skill.sigma, won.sigma))

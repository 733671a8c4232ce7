"""Skill ratings, in the Plackett-Luce model."""

from collections.abc import Sequence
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
    """Each player's new skill, given the place that they finished in."""
    rated = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(map(float, places)))
    return [Skill(player.mu, player.sigma) for (player,) in rated]

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from engine.ratings import NEWCOMER, Skill, after_contest

skills = st.builds(Skill, st.floats(-10, 70), st.floats(0.5, Skill().sigma))
fields = st.lists(st.tuples(skills, st.integers(1, 4)), min_size=1, max_size=12)


@given(skills, fields)
def test_a_better_place_never_gives_a_lower_rating_and_an_outright_win_costs_nothing(own, field):
    others, places = zip(*field, strict=True)
    ratings = [after_contest([own, *others], [place, *places])[0].rating for place in range(6)]
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] >= own.rating


def test_between_newcomers_the_winner_rises_and_the_loser_falls():
    winner, loser = after_contest([Skill(), Skill()], [1, 2])
    assert winner.rating > NEWCOMER > loser.rating


@pytest.mark.parametrize("size", [2, 5, 12])
def test_ratings_find_the_players_true_order(size):
    rng, rated = random.Random(size), [Skill()] * size
    for _ in range(150):
        form = [rng.gauss(strength, 1) for strength in range(size)]
        rated = after_contest(rated, [sum(other > own for other in form) for own in form])
    assert rated == sorted(rated, key=lambda skill: skill.rating)


def test_a_game_of_two_is_rated_as_openskill_rates_it():
    model, rng = PlackettLuce(), random.Random(1)
    for _ in range(200):
        skills = [Skill(rng.uniform(5, 45), rng.uniform(0.5, 8.4)) for _ in range(2)]
        theirs = model.rate([[model.rating(*skill)] for skill in skills], ranks=[1.0, 2.0])
        for before, ours, (rated,) in zip(skills, after_contest(skills, [1, 2]), theirs, strict=True):
            assert ours == pytest.approx((rated.mu, min(before.sigma, rated.sigma)))
    assert Skill() == (model.mu, model.sigma)


@given(skills, skills)
def test_a_draw_never_raises_both_ratings(first, second):
    after = after_contest([first, second], [1, 1])
    assert after[0].rating <= first.rating or after[1].rating <= second.rating


def test_a_draw_leaves_equals_as_they_were_and_raises_only_the_weaker_of_others():
    assert [skill.rating for skill in after_contest([Skill(), Skill()], [1, 1])] == [NEWCOMER, NEWCOMER]
    before = after_contest([Skill(), Skill()], [1, 2])
    assert [skill.rating for skill in before] == [1138, 927]
    assert [skill.rating for skill in after_contest(before, [1, 1])] == [1138, 976]

import random
from collections import Counter

import pytest

from data.jotto import load_computer
from engine.games.jotto.clues import SIZES, Clue, shared
from engine.games.jotto.review import review


def words_left(guess, possible):
    """What a guess leaves, summed over every possible secret, worked out the slow way."""
    answers = Counter(shared(guess, secret) for secret in possible if secret != guess)
    return sum(size * size for size in answers.values())


def fits(word, clues):
    return all(word != clue.guess and shared(word, clue.guess) == clue.count for clue in clues)


@pytest.mark.parametrize(("size", "seed"), [(size, seed) for size in SIZES for seed in range(2)])
def test_its_counts_are_exact_and_no_word_beats_the_experts(size, seed):
    computer = load_computer(size)
    *words, secret = random.Random(seed).sample(computer.common, 8)
    clues = [Clue(word, shared(word, secret)) for word in (*words, secret)]
    for turn, row in enumerate(review(computer, clues, secret)):
        possible = [word for word in computer.words if fits(word, clues[:turn])]
        after = 1 if row.is_secret else sum(fits(word, [row.clue]) for word in possible)
        assert (row.before, row.after) == (len(possible), after)
        if turn and len(possible) < 40:
            best = min(words_left(word, possible) for word in computer.words)
            assert words_left(row.expert, possible) == best


def test_the_experts_own_game_is_reviewed_as_the_experts():
    computer = load_computer()
    guesses = computer.expert_play("lamp")
    rows = review(computer, [Clue(word, shared(word, "lamp")) for word in guesses], "lamp")
    assert [row.expert for row in rows] == guesses


def test_a_secret_that_has_left_the_list_still_fits():
    [row] = review(load_computer(), [Clue("lamp", 0)], "qzxj")
    assert row.before == len(load_computer().words) + 1 and row.after >= 1

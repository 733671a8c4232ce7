import inspect
import random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.jotto import greedy_entropy
from data.jotto import load_computer, load_tree, tree_file
from data.scripts import build_jotto_tree
from data.scripts.jotto_search import Search
from engine.games.jotto.clues import SIZES, Clue, fitting, shared
from engine.games.jotto.levels import Computer, Level
from engine.games.jotto.tree import Tree

COMPUTER = load_computer()
REBUILD = "the Jotto words have changed: run python -m data.scripts.build_jotto_tree"

secrets = st.sampled_from(COMPUTER.words)
seeds = st.integers(0, 999)
each_size = pytest.mark.parametrize("size", SIZES)


def game(computer, level, secret, seed=0):
    """Every guess with its count, the winning one last."""
    clues, rng = [], random.Random(seed)
    for _ in range(40):
        guess = computer.guess(level, tuple(clues), rng)
        clues.append(Clue(guess, shared(guess, secret)))
        if guess == secret:
            return clues
    pytest.fail(f"{level} did not find {secret}")


def route(tree, secret):
    """The answers that lead the tree to guess the secret, or None if it never does."""
    answers = ""
    while (guess := tree.guesses.get(answers)) not in (secret, None):
        answers += str(shared(guess, secret))
    return answers if guess else None


@each_size
def test_the_tree_and_the_word_list_agree(lexicon, size):
    tree, words = load_tree(size), lexicon.isograms(size)
    assert set(tree.guesses.values()) == set(words), REBUILD
    routes = [route(tree, secret) for secret in words]
    assert None not in routes, REBUILD
    assert {answers[:end] for answers in routes for end in range(len(answers) + 1)} == set(tree.guesses)


@pytest.mark.parametrize(("size", "worst"), [(4, 12), (5, 15)])
def test_over_every_secret_the_expert_beats_greedy_entropy_and_never_repeats_itself(size, worst):
    computer = load_computer(size)
    plays = [computer.expert_play(secret) for secret in computer.words]
    assert all(len(set(guesses)) == len(guesses) for guesses in plays)
    assert max(map(len, plays)) <= worst
    assert mean(map(len, plays)) <= mean(greedy_entropy(computer.words)) - 0.20


def test_greedy_entropy_on_a_list_small_enough_to_check():
    # DISH tells all four apart, and so does FISH; two anagrams can only be tried in turn.
    assert sorted(greedy_entropy(["dish", "fish", "mild", "team"])) == [1, 2, 2, 2]
    assert sorted(greedy_entropy(["mate", "meat", "team"])) == [1, 2, 3]
    # An answer of 5 is an anagram's, not a win; and Ñ is not N.
    assert sorted(greedy_entropy(["least", "stale", "steal"])) == [1, 2, 3]
    assert sorted(greedy_entropy(["cano", "caño", "leño"])) == [1, 2, 2]


@each_size
@pytest.mark.parametrize("level", Level)
@settings(max_examples=15)
@given(data=st.data(), seed=seeds)
def test_every_level_finishes_with_listed_words_and_no_repeat(size, level, data, seed):
    computer = load_computer(size)
    guesses = [clue.guess for clue in game(computer, level, data.draw(st.sampled_from(computer.words)), seed)]
    assert len(set(guesses)) == len(guesses)
    assert set(guesses) <= set(computer.words)


@each_size
@pytest.mark.parametrize("level", Level)
def test_every_level_plays_in_an_alphabet_of_27_letters(size, level):
    english = load_computer(size).words[::40]
    words = sorted({*english, *(word.replace("n", "ñ") for word in english)})
    tree = Tree.parse(Search(words, words, (3,), 20).tree().lines())
    computer = Computer(words, words, tree)
    for secret in (word for word in words if "ñ" in word):
        assert route(tree, secret) is not None
        assert game(computer, level, secret)[-1] == Clue(secret, size)


def test_each_size_has_one_computer_and_four_is_the_default():
    assert load_computer() is load_computer(4) is load_computer(size=4)
    assert [load_computer(size).size for size in SIZES] == [4, 5]


def test_a_strategy_is_given_nothing_but_its_clues():
    assert list(inspect.signature(COMPUTER.guess).parameters) == ["level", "clues", "rng"]
    assert Clue.__slots__ == ("guess", "count")


@settings(max_examples=20)
@given(secrets, seeds)
def test_normal_guesses_a_word_that_fits_and_a_common_one_if_it_can(secret, seed):
    clues = game(COMPUTER, Level.NORMAL, secret, seed)
    for turn, clue in enumerate(clues):
        assert clue.guess in (fitting(COMPUTER.common, clues[:turn]) or fitting(COMPUTER.words, clues[:turn]))


@pytest.mark.parametrize("count", range(5))
def test_easy_keeps_as_many_letters_as_were_right(count):
    guesses = {COMPUTER.guess(Level.EASY, [Clue("team", count)], random.Random(seed)) for seed in range(10)}
    assert {shared(guess, "team") for guess in guesses} == {count}


def test_easy_tries_new_letters_after_a_0():
    clues = [Clue("team", 1), Clue("fish", 0)]
    assert {
        shared(COMPUTER.guess(Level.EASY, clues, random.Random(seed)), "teamfish") for seed in range(10)
    } == {0}


@each_size
def test_the_computers_own_secrets_are_the_common_words_that_repeat_no_letter(lexicon, size):
    assert set(load_computer(size).common) == {w for w in lexicon.board if len(w) == len(set(w)) == size}


@settings(max_examples=15)
@given(secrets)
def test_the_expert_finishes_when_a_word_of_its_tree_has_been_blocked(secret):
    opening = load_tree(4).guesses[""]
    computer = Computer({*COMPUTER.words} - {opening} | {secret}, COMPUTER.common, Tree({"": opening}))
    guesses = [clue.guess for clue in game(computer, Level.EXPERT, secret)]
    assert len(set(guesses)) == len(guesses)
    assert opening not in guesses[:-1]


@pytest.mark.parametrize("level", Level)
def test_the_computer_still_moves_when_no_listed_word_fits(level):
    computer = Computer(["fish", "team"], [], Tree({}))
    assert computer.guess(level, [Clue("fish", 3)], random.Random(1)) == "team"


@pytest.mark.parametrize("secret", ["zxcv", "zxcvb"])
def test_the_experts_play_ends_even_on_a_secret_that_has_left_the_list(secret):
    assert load_computer(len(secret)).expert_play(secret)[-1] == secret


def test_a_tree_is_read_and_written_with_anagrams_on_one_line():
    lines = [":team meat mate", "0:fish", "03:dish"]
    tree = Tree.parse(lines)
    assert list(tree.lines()) == lines
    assert tree.next_guess([Clue("team", 4), Clue("meat", 4)]) == "mate"
    assert tree.next_guess([Clue("team", 0), Clue("fish", 3)]) == "dish"
    assert tree.next_guess([Clue("mate", 0)]) is None


def test_in_a_five_letter_tree_4_is_an_ordinary_answer():
    lines = [":steam meats", "4:stead"]
    tree = Tree.parse(lines)
    assert list(tree.lines()) == lines
    assert tree.next_guess([Clue("steam", 4)]) == "stead"
    assert tree.next_guess([Clue("steam", 5)]) == "meats"


def test_the_search_is_repeatable_and_improves_with_effort():
    words = COMPUTER.words[::25]
    quick, careful = (Search(words, COMPUTER.common, widths, 12).tree() for widths in ((), (5, 2)))
    assert careful == Search(words[::-1], COMPUTER.common, (5, 2), 12).tree()
    assert sum(len(route(careful, word)) for word in words) < sum(len(route(quick, word)) for word in words)


def test_the_build_writes_no_tree_that_needs_too_many_guesses(tmp_path, capsys):
    assert build_jotto_tree.main(["--most-guesses", "9", "--widths"], tmp_path) == 1
    assert "over 9" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_build_writes_the_tree_of_the_size_asked_for(tmp_path):
    path = tmp_path / tree_file(4)
    path.parent.mkdir(parents=True)
    assert build_jotto_tree.main(["--size", "4", "--most-guesses", "20", "--widths"], tmp_path) == 0
    assert list(path.parent.iterdir()) == [path]
    tree = Tree.parse(path.read_text(encoding="utf-8").splitlines()[1:])
    assert set(tree.guesses.values()) == set(COMPUTER.words)


@pytest.mark.parametrize("arguments", [["--widths", "0"], ["--most-guesses", "many"], ["--size", "6"]])
def test_the_build_names_a_bad_option(arguments, tmp_path, capsys):
    with pytest.raises(SystemExit):
        build_jotto_tree.main(arguments, tmp_path)
    assert f"argument {arguments[0]}" in capsys.readouterr().err

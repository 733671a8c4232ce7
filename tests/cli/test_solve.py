import json
from argparse import ArgumentParser

import pytest

import cli.solve
from bot import GAMES
from cogs.games.wheel.numbered import load_wheels
from engine.errors import InputError
from engine.games.jotto.clues import shared
from engine.letters import can_make


@pytest.fixture
def solve(capsys):
    def run(*words):
        parser = ArgumentParser()
        cli.solve.add_parser(parser.add_subparsers(), GAMES)
        args = parser.parse_args(["solve", *words])
        assert args.run(args) == 0
        out = capsys.readouterr().out
        return [json.loads(line) for line in out.splitlines()] if args.json else out

    return run


def test_a_rack_lists_its_words_in_board_order(solve):
    [rack] = solve("twist", "D O C I L E", "--json")
    assert list(rack) == ["letters", "board", "bonus", "spellings"]
    assert rack["letters"] == "docile"
    assert {"cod", "idol", "docile"} <= set(rack["board"])
    assert {"ceil", "dolce"} <= set(rack["bonus"]) - set(rack["board"])
    assert "lod" not in rack["board"] + rack["bonus"]
    assert rack["board"] == sorted(rack["board"], key=lambda word: (len(word), word))


@pytest.mark.parametrize("puzzle", [("twist", "thirst"), ("wheel", "thirstily", "--centre", "t")])
def test_the_text_has_the_same_words_and_neither_has_a_rude_one(solve, lexicon, puzzle):
    [answer] = solve(*puzzle, "--json")
    listed = [word for word in solve(*puzzle).partition("\n")[2].split() if word.islower()]
    assert listed == answer["board"] + answer["bonus"]
    assert "shit" in lexicon
    assert lexicon.blocked.isdisjoint(listed)


def test_every_numbered_wheel_is_printed_with_a_fair_centre(solve):
    wheels = solve("wheel", "--json")
    assert [(wheel["number"], wheel["word"]) for wheel in wheels] == list(enumerate(load_wheels(), 1))
    for wheel in wheels:
        assert list(wheel) == ["number", "word", "centre", "board", "bonus", "spellings"]
        assert 15 <= len(wheel["board"]) <= 60
        assert wheel["board"][-1] == wheel["word"]
        assert all(wheel["centre"] in word for word in wheel["board"] + wheel["bonus"])


def test_the_centre_is_the_first_fair_one(solve):
    for word in load_wheels()[:8]:
        counts = {
            centre: len(solve("wheel", word, "--centre", centre, "--json")[0]["board"]) for centre in word
        }
        assert solve("wheel", word, "--json")[0]["centre"] == next(c for c in word if 20 <= counts[c] <= 60)


def test_a_wheel_by_number_or_by_word(solve):
    assert solve("wheel", "7", "--json") == solve("wheel", load_wheels()[6].upper(), "--json")
    [own] = solve("wheel", "education", "--centre", "U", "--json")
    assert (own["number"], own["centre"]) == (None, "u")
    assert "auction" in own["board"]
    assert all("u" in word and can_make(word, "education") for word in own["board"] + own["bonus"])


def test_the_expert_finds_every_secret(solve, lexicon):
    plays = solve("jotto", "--json")
    assert tuple(play["secret"] for play in plays) == lexicon.isograms(4)
    for play in plays:
        assert list(play) == ["secret", "guesses", "spellings"]
        assert play["guesses"].index(play["secret"]) == len(play["guesses"]) - 1


def test_one_secret_is_shown_with_its_counts(solve):
    [play] = solve("jotto", "Team", "--json")
    clues = [f"{guess} {shared(guess, 'team')}" for guess in play["guesses"][:-1]]
    assert solve("jotto", "team") == f"TEAM in {len(clues) + 1}: {', '.join([*clues, 'team'])}\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("twist", "abc"), "6 to 8 letters"),
        (("twist", "doc1le"), "a to z"),
        (("twist", "qqqqqq"), "make no word"),
        (("wheel", "0"), "1 to 1,000"),
        (("wheel", "-1"), "1 to 1,000"),
        (("wheel", "1001"), "1 to 1,000"),
        (("wheel", "9" * 5000), "no digits"),
        (("wheel", ""), "9 letters"),
        (("wheel", "education", "--centre", "z"), "in the wheel's word"),
        (("wheel", "--centre", "e"), "needs a number or a word"),
        (("jotto", ""), "has 4 letters"),
        (("jotto", "noon"), "can't repeat a letter"),
        (("jotto", "qwxz"), "not a word"),
    ],
)
def test_bad_input_names_the_cause(solve, words, cause):
    with pytest.raises(InputError, match=cause):
        solve(*words)


def test_a_scramble_lists_the_words_that_use_every_letter(solve):
    [line] = solve("unscramble", "N E T S I L", "--json")
    assert list(line) == ["letters", "words", "spellings"] and line["letters"] == "netsil"
    assert {"listen", "silent"} <= set(line["words"]) and line["words"] == sorted(line["words"])
    assert solve("unscramble", "qzx") == "QZX: no word uses every letter\n"
    with pytest.raises(InputError, match="3 to 15 letters"):
        solve("unscramble", "ab")


def test_a_five_letter_secret_is_solved_with_five_letter_guesses(solve):
    [play] = solve("jotto", "Plant", "--json")
    assert play["guesses"][-1] == "plant" and {len(guess) for guess in play["guesses"]} == {5}


@pytest.mark.parametrize(
    ("words", "tiles", "spelling"),
    [
        (("twist", "garcon"), "garcon", "garçon"),
        (("wheel", "francaise"), "francaise", "française"),
        (("unscramble", "rueoc"), "coeur", "cœur"),
        (("jotto", "cafe"), "cafe", "café"),
    ],
)
def test_json_keeps_its_tiles_and_says_how_they_are_spelt(solve, words, tiles, spelling):
    (line,) = solve(*words, "--language", "fr", "--json")
    spellings = line.pop("spellings")
    listed = {word for value in line.values() if isinstance(value, list) for word in value}
    assert spellings[tiles] == spelling and spellings.keys() <= listed
    assert not [word for word in spellings if spellings[word] == word]
    assert spelling in solve(*words, "--language", "fr")

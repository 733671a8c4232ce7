"""The three games from a script of lines, on a clock that the script moves."""

import json
import random
import re
from argparse import ArgumentParser
from io import BytesIO, StringIO

import pytest

import cli.play
from bot import GAMES
from cogs.games.wheel.numbered import load_wheels
from cogs.ui.console import Console
from engine.errors import InputError
from engine.game import SECOND
from engine.games.jotto.clues import shared
from engine.games.wheel.puzzles import wheel_words

DOCILE = "twist --letters docile"
BOARDWALK = "wheel --word boardwalk --centre b"


class Script(BytesIO):
    """A player. A number lets seconds pass, and a function answers what has been printed so far."""

    def __init__(self, steps, out):
        self.steps, self.out, self.now = iter(steps), out, 0

    def readline(self, size):
        for step in self.steps:
            if isinstance(step, int):
                self.now += step * SECOND
            else:
                return f"{step(self.out.getvalue()) if callable(step) else step}\n".encode()
        return b""


class Terminal(StringIO):
    def isatty(self):
        return True


def play(command, *steps, screen=StringIO):
    parser = ArgumentParser()
    cli.play.add_parser(parser.add_subparsers(), GAMES)
    out = screen()
    script = Script(steps, out)
    args = parser.parse_args(["play", *command.split()])
    cli.play.play(args, Console(script, out, lambda: script.now), random.Random(1))
    return out.getvalue()


def prompts(text):
    return [(left, int(score)) for left, score in re.findall(r"(\d+:\d\d) left, score (\d+) >", text)]


def racks(text):
    return [letters.replace(" ", "").lower() for letters in re.findall(r"Letters: (.*)", text)]


def computer_guesses(text):
    return [guess.lower() for guess in re.findall(r"The computer guesses (\w+)", text)]


def honest(secret):
    return lambda text: shared(computer_guesses(text)[-1], secret)


@pytest.fixture(autouse=True)
def defaults_file(tmp_path, monkeypatch):
    monkeypatch.setattr("cli.play.defaults.data_folder", lambda: tmp_path / "twistbot")
    return tmp_path / "twistbot" / "defaults.json"


@pytest.fixture
def rival_secret():
    """The seed is fixed, so a resigned game tells the secret of the next."""
    return re.search(r"computer's secret was (\w+)", play("jotto", "team", "x"))[1].lower()


def test_the_reference_game():
    text = play(DOCILE, *"docile lied cod lod idol idle".split(), 20, "old", "s", "recent", "tee", "x")
    assert [score for _, score in prompts(text)] == [0, 8, 10, 11, 11, 13, 15, 16, 0, 1]
    assert prompts(text)[-3:-1] == [("0:40", 16), ("1:00", 0)]
    assert "lod: not a word" in text


def test_twist_opens_with_its_rules_and_keys():
    opening = play("twist").partition("Letters:")[0]
    assert re.findall(r"^  (\S)  ", opening, re.MULTILINE) == list("tshcx?")
    assert "score 1, 2, 4, 8" in opening


def test_a_twist_reorders_the_letters_as_often_as_asked(lexicon):
    orders = racks(play(DOCILE, "t", "T", " t "))
    assert len(set(orders)) == 4
    assert all(sorted(order) == sorted("docile") and order not in lexicon for order in orders)


def test_a_twist_hint_halves_its_word_and_needs_no_meaning(lexicon, monkeypatch):
    hints = ["h"] * len(lexicon.words_from("docile").board)
    text = play(DOCILE, *hints, "docile")
    assert "Hint: 6 letters, starts with D: " in text and "D_____" in text and "DOCILE +4" in text
    monkeypatch.setattr("cogs.games.race.text._cached_clue", lambda word: "")
    assert "Hint: 6 letters, starts with D\n" in play(DOCILE, *hints)


def test_a_cheat_shows_every_word_and_play_goes_on(lexicon):
    shown, _, after = play(DOCILE, "c", "docile").partition("> docile")
    words = lexicon.words_from("docile")
    assert {*words.board, *words.bonus} - lexicon.blocked <= set(shown.split())
    assert "Final score 8" in after


def test_a_rude_word_scores_but_is_never_offered():
    assert "shit" not in play("twist --letters thirst", "c").lower()
    assert "**** +2 bonus" in play("twist --letters thirst", "shit")


def test_bad_new_letters_leave_the_round_as_it_was():
    text = play(DOCILE, "cod", "s", "abc", "s 123456", 5, "", "s recent")
    assert "needs 6 to 8 letters" in text
    assert "only have the letters a to z" in text
    assert prompts(text)[-2:] == [("0:55", 1), ("1:00", 0)]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("do", "too short"),
        ("dog", "a letter that isn't there"),
        ("dodo", "a letter too often"),
        ("cod cod", "cod: already found"),
        ("\ufeffCÔD!\r", "COD +1"),
        ("cod, old", "OLD +1"),
        ("123", "Type a word, or ?"),
        ("lod " * 8 + "cod", "rest for 5 seconds"),
    ],
)
def test_every_line_gets_an_answer(line, answer):
    assert answer in play(DOCILE, line)


def test_a_late_guess_never_counts():
    text = play(DOCILE, 59, "cod", 1, "docile", "old")
    assert "Time is up" in text
    assert "Final score 1." in text
    assert re.search(r"3 COD die .* docile\n", text.partition("Time is up")[2], re.DOTALL)


def test_clearing_the_board_ends_the_round(lexicon):
    board = lexicon.words_from("docile").board
    text = play(DOCILE, " ".join([*board, "col"]), "never read")
    assert f"Found {len(board)} of {len(board)}." in text.partition("Solved!")[2]
    assert len(prompts(text)) == 1


def test_a_numbered_wheel_ends_with_its_solution():
    text = play("wheel --number 1000", "x")
    before, _, solution = text.partition("Stopped")
    assert "Puzzle 1000" in before
    assert load_wheels()[999] in solution
    assert load_wheels()[999] not in before.lower()


def test_a_wheel_scores_words_hints_and_the_nine():
    text = play(BOARDWALK, "board", "walk", "h", "h", 75, "boardwalk", "x")
    assert [score for _, score in prompts(text)] == [0, 3, 3, 3, 3, 19]
    assert "walk: needs the centre letter, B" in text
    rows = re.findall(r"^ +((?:[A-Z_] ){8}[A-Z_])$", text, re.MULTILINE)
    assert [row.count("_") for row in rows] == [8, 7, 0]
    assert "2 words, the nine-letter word. Time 1:15, with 2 hints." in text


def test_a_shuffle_keeps_the_centre_and_a_rescramble_moves_it():
    wheels = re.findall(r".*\n.*\[(\w)\].*\n.*", play(BOARDWALK, "t", "r"))
    assert wheels[0] == wheels[1] == "B" != wheels[2]


def test_the_nine_only_type_ends_with_the_nine():
    text = play(f"{BOARDWALK} --type nine", "board", "boardwalk", "never read")
    assert "board: this round is for the nine-letter word only" in text
    assert "Final score 20." in text.partition("Solved!")[2]


def test_shading_counts_down_to_a_blank(lexicon):
    threes = [word for word in wheel_words("boardwalk", lexicon).containing("b").board if len(word) == 3]
    text = play(BOARDWALK, "s", threes[0], " ".join(threes[1:]), "s")
    assert re.findall(r"Length +3:(\d*)", text) == [str(len(threes)), str(len(threes) - 1), ""]


@pytest.mark.parametrize(
    ("screen", "term", "no_color", "has_colour"),
    [
        (Terminal, "xterm", "", True),
        (Terminal, "xterm", "1", False),
        (Terminal, "dumb", "", False),
        (StringIO, "xterm", "", False),
    ],
)
def test_colour_only_where_it_is_wanted(monkeypatch, screen, term, no_color, has_colour):
    monkeypatch.setenv("TERM", term)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.delenv("WT_SESSION", raising=False)
    text = play(f"{BOARDWALK} --shading", "bad bar boa bow bra", screen=screen)
    assert ("\x1b" in text) == has_colour
    assert len(set(re.findall(r";5;(\d+)m 3:", text))) == 2 * has_colour  # it has faded


def test_saved_defaults_add_up_and_yield_to_options(defaults_file):
    play(f"{BOARDWALK} --minutes 3 --save")
    play("wheel --shading --save")
    play("twist --seconds 30 --size 8 --save")
    assert json.loads(defaults_file.read_text())["wheel"] == {"minutes": 3, "shading": True}
    assert "Starts with" not in play("wheel --no-shading --minutes 4")
    wheel, twist = play("wheel"), play("twist")
    assert "Starts with" in wheel
    assert prompts(wheel) + prompts(twist) == [("3:00", 0), ("0:30", 0)]
    assert len(racks(twist)[0]) == 8


@pytest.mark.parametrize(
    "content", [b"", b"\xff{", b"[]", b'{"twist": 3}', b'{"twist": {"seconds": 1, "size": 7.0, "x": []}}']
)
def test_damaged_defaults_warn_until_saved_over(defaults_file, capsys, content):
    defaults_file.parent.mkdir()
    defaults_file.write_bytes(content)
    assert prompts(play("twist --save")) == [("1:00", 0)]
    assert capsys.readouterr().err.count("Ignoring") == 1
    play("twist")
    assert capsys.readouterr().err == ""


def test_defaults_that_cannot_be_saved_say_so(defaults_file):
    defaults_file.parent.touch()
    with pytest.raises(InputError, match="Can't save"):
        play("jotto --save")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("twist --letters=", "6 to 8 letters"),
        ("twist --letters qqqqqq", "make no word"),
        ("twist --seconds 9", "10 to 600"),
        ("twist --size 9", "6 to 8"),
        ("wheel --number 0", "1 to 1,000"),
        ("wheel --word short", "9 letters"),
        ("wheel --word boardwalk --centre z", "in the wheel's word"),
        ("wheel --centre a", "needs --number or --word"),
        ("wheel --minutes 121", "1 to 120"),
    ],
)
def test_bad_options_name_the_cause_and_save_nothing(defaults_file, command, cause):
    with pytest.raises(InputError, match=cause):
        play(f"{command} --save")
    assert not defaults_file.exists()


def test_a_secret_is_checked_and_stays_hidden_until_the_end():
    text = play("jotto", "noon", "qwxz", "Zyme", "fish", honest("zyme"))
    before, _, summary = text.partition("You resigned")
    assert "can't repeat a letter" in before
    assert "Not a word" in before
    assert not {"noon", "qwxz", "zyme"} & set(re.findall(r"\w+", before.lower()))
    assert "yours was ZYME" in summary
    assert "Cheating" not in text


def test_a_picked_secret_is_told_to_the_player():
    text = play("jotto", "")
    assert re.search(r"Your secret is (\w{4})\..*yours was \1", text, re.DOTALL)


@pytest.mark.parametrize("steps", [(), ("x",)])
def test_leaving_before_the_secret(steps):
    assert play("jotto", *steps).endswith("No game was played.\n")


def test_a_false_report_is_called_out_and_the_labels_follow_the_truth():
    text = play("jotto", "zyme", "fish", "5", "dish", "4")
    guess = computer_guesses(text)[0]
    assert text.count("with a number from 0 to 4") == 2
    assert f"Cheating! {guess.upper()} scores {shared(guess, 'zyme')}, not 4." in text
    assert re.search(rf"(Possible|Out) +{' '.join(sorted(guess.upper()))}\n", text)
    assert "Confirmed" not in text
    assert "1 false report." in text


def test_a_refused_guess_keeps_the_turn():
    text = play("jotto --autoscore", "zyme", "fishy", "noon", "fish", "fish")
    assert re.findall(r"Your guess (\d)", text) == list("11122")
    assert not computer_guesses(text)


def test_notes_show_what_the_answers_prove(rival_secret, lexicon):
    miss = next(word for word in lexicon.isograms(4) if not shared(word, rival_secret))
    notes = play("jotto --autoscore", "zyme", miss, "n").partition("Your notes")[2]
    assert re.search(rf"Out +{' '.join(sorted(miss.upper()))}\n", notes)
    assert f"{sum(not shared(word, miss) for word in lexicon.isograms(4)):,} words still fit" in notes


@pytest.mark.parametrize(("level", "points"), [("easy", 20), ("normal", 40), ("expert", 60)])
def test_the_player_can_win(rival_secret, level, points):
    text = play(f"jotto --level {level}", "team", rival_secret)
    assert f"You win in 1 guess! That earns {points} points." in text
    assert re.search(rf"The expert needs \d+ guess(es)? for {rival_secret.upper()}", text)


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_the_computer_can_win(rival_secret, lexicon, level):
    misses = [word for word in lexicon.isograms(4) if word != rival_secret]
    text = play(f"jotto --level {level} --autoscore", "team", *misses)
    assert "TEAM JOTTO" in text
    assert "The computer wins" in text


def test_unscramble_tells_each_answer_once_and_scores_by_the_time_taken(lexicon):
    def answer(text):
        return next(word for word in lexicon.anagrams(racks(text)[-1]) if word in lexicon.board)

    text = play("unscramble --words 3", "zzz", answer, "s", 12, answer)
    first, _, third = dict.fromkeys(racks(text))
    assert "use every letter" in text and text.count("It was ") == 3
    assert f"Found 2 of 3. Final score {len(first) + len(third) * 2 // 3}." in text


def test_a_marathon_goes_on_while_each_round_is_earned(lexicon):
    def longest(text):
        return lexicon.words_from(racks(text)[-1]).board[-1]

    text = play("twist --mode marathon", "n", longest, "n", longest, 61, "", 61, "")
    assert "First find a word that uses every letter." in text
    assert re.findall(r"(earned|over)\. Its score is (\d+)", text) == [
        ("earned", "8"),
        ("earned", "16"),
        ("over", "16"),
    ]


@pytest.mark.parametrize("game", [DOCILE, BOARDWALK])
def test_a_relaxed_round_has_no_clock(game):
    text = play(f"{game} --mode relaxed", 7200, "cod" if game == DOCILE else "bad", "x")
    assert re.findall(r"Score (\d+) >", text) == ["0", "1"] and prompts(text) == []


def test_jotto_with_five_letters():
    text = play("jotto --size 5", "team", "nymph", "fjord", "6", "x")
    assert "has 5 letters" in text and "FJORD shares" in text and "a number from 0 to 5" in text
    assert re.search(r"computer's secret was [A-Z]{5}, and yours was NYMPH", text)

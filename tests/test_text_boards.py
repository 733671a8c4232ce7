import random

import pytest

from cogs.games.jotto.text import (
    MAX_TURNS_SHOWN,
    false_report_message,
    guess_lines,
    label_lines,
    why_no_points,
)
from cogs.games.race.text import Grid, blanks, bonus_finds, finds_within, progress, verdict, word_grid
from cogs.games.wheel.text import (
    grade,
    in_one_line,
    next_target,
    performance,
    shading_text,
    targets_line,
    wheel_lines,
)
from cogs.ui.reasons import explain, sentence
from cogs.ui.terminal import counted
from cogs.ui.text import clock, listing
from data.jotto import load_computer
from engine.game import Reason, Refused
from engine.games.jotto.clues import Clue
from engine.games.jotto.duel import FalseReport
from engine.lexicon import Lexicon
from tests.games import ANN, BOB, DOCILE, RECENT, by, new_duel, new_twist, new_wheel, play

SMALL = Lexicon(
    "bet bin rib tub blue blunt tribune blueprint".split(), ["bine", "brut", "nub"], rude=["brut"]
)
NAME_OF = {ANN: "Ann", BOB: "Bob"}.get


def widest(lines):
    return max(map(len, lines))


def take_turns(duel, words):
    for word in words:
        duel.guess(by(duel.to_move.player), word, load_computer(), random.Random(1))


def test_a_found_word_fills_its_own_blank_in_capitals():
    twist = new_twist(Lexicon(DOCILE), "docile")
    play(twist, ANN, "docile lied cod lod idol idle old")
    assert blanks(twist).lines == [
        "3 COD ___ ___ ___ ___ ___",
        "  ___ ___ ___ ___ OLD",
        "4 ____ ____ ____ ____ ____",
        "  ____ ____ ____ IDLE IDOL",
        "  ____ LIED ____",
        "5 _____",
        "6 DOCILE",
    ]
    assert progress(twist) == "6 of 26"


def test_the_final_board_has_missed_words_in_lower_case():
    twist = new_twist(Lexicon(RECENT), "recent")
    play(twist, ANN, "tee erect")
    assert word_grid(twist, RECENT[::-1]).lines == [
        "3 ere etc nee net ret TEE",
        "  ten",
        "4 cent rent teen tern tree",
        "5 enter ERECT",
        "6 recent",
    ]
    shortened = Grid(["3 ere etc +5", "4 cent rent +3", "5 enter ERECT", "6 recent"], is_whole=False)
    assert word_grid(twist, RECENT, limit=2) == shortened


@pytest.mark.parametrize(("size", "count"), [(60, 60), (61, 0)])
def test_above_60_words_there_are_no_blanks(lexicon, size, count):
    twist = new_twist(Lexicon(lexicon.words_from("painters").board[:size]), "painters")
    assert " ".join(blanks(twist).lines).count(" _") == count


def test_a_large_board_shows_a_count_and_the_latest_finds_for_each_length(lexicon):
    twist = new_twist(lexicon, "painters")
    play(twist, ANN, "pin ant sat")
    threes, fours = (sum(len(word) == size for word in twist.words.board) for size in (3, 4))
    assert blanks(twist).lines[:3] == [
        f"3 letters: 3 of {threes}",
        "  ANT PIN SAT",
        f"4 letters: 0 of {fours}",
    ]
    assert blanks(twist).is_whole
    shortened = blanks(twist, limit=2)
    assert (shortened.lines[:2], shortened.is_whole) == ([f"3 letters: 3 of {threes}", "  ANT SAT"], False)


def test_after_a_rescramble_the_counts_are_of_the_new_words(lexicon):
    wheel = new_wheel(lexicon, "relations", "e")
    play(wheel, ANN, " ".join(word for word in wheel.words.board if len(word) == 3))
    wheel.rescramble(by(ANN), random.Random(1))
    threes = [word for word in wheel.words.board if len(word) == 3]
    assert blanks(wheel).lines[0] == f"3 letters: {sum('e' in word for word in threes)} of {len(threes)}"


def test_bonus_words_are_listed_apart_and_a_rude_one_is_never_spelled_out():
    wheel = new_wheel(SMALL)
    assert bonus_finds(wheel).lines == []
    results = play(wheel, ANN, "bet bine brut nub brut")
    assert bonus_finds(wheel) == Grid(["Bonus BINE **** NUB"])
    assert bonus_finds(wheel, limit=1) == Grid(["Bonus NUB +2"], is_whole=False)
    assert progress(wheel) == "1 of 8"
    verdicts = [verdict(wheel, result) for result in results]
    assert verdicts == ["BET +1", "BINE +2 bonus", "**** +2 bonus", "NUB +1 bonus", "already found"]


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("be", "be: too short (3 letters or more)"),
        ("bad", "uses a letter that isn't there"),
        ("bib", "uses a letter too often"),
        ("blt", "blt: not a word"),
        ("pin", "pin: needs the centre letter, B"),
        ("bet", "bet: already found by Ann"),
    ],
)
def test_a_wrong_word_says_why(word, text):
    wheel = new_wheel(SMALL)
    play(wheel, ANN, "bet")
    assert verdict(wheel, wheel.guess(by(BOB), word), NAME_OF) == text


def test_every_reason_has_words_of_its_own():
    assert len({explain(Refused(reason)) for reason in Reason}) == len(Reason)


def test_a_wait_is_rounded_up():
    assert sentence(explain(Refused(Reason.TOO_SOON, wait=1))) == "Too soon: try again in 1 second."
    assert explain(Refused(Reason.RESTING, wait=4001)) == "too many wrong words: rest for 5 seconds"


def test_the_rim_runs_clockwise_from_the_top_and_hints_appear_below():
    wheel = new_wheel(SMALL)
    wheel.record(by(ANN), "shuffle", "btnirpeul")
    assert [line.split() for line in wheel_lines(wheel)] == [
        ["L", "T", "N"],
        ["U", "[B]", "I"],
        ["E", "P", "R"],
    ]
    top, middle, bottom = wheel_lines(wheel)
    assert top.index("T") == middle.index("B") == bottom.index("P")
    assert in_one_line(wheel) == "T N I R [B] P E U L"
    wheel.record(by(ANN), "hint", "2")
    assert wheel_lines(wheel)[-1].strip() == "_ _ U _ _ _ _ _ _"


def test_shading_counts_down_and_drops_what_is_done():
    assert shading_text(new_wheel(SMALL)) == ""
    wheel = new_wheel(SMALL, shading=True)
    play(wheel, ANN, "rib blue bine")
    assert shading_text(wheel) == (
        "Words left, by first letter: B **4**, T **2**. "
        "By length: 3 letters **3**, 5 letters **1**, 7 letters **1**, 9 letters **1**."
    )


def test_targets_grades_and_the_closing_summary():
    wheel = new_wheel(SMALL)
    assert targets_line(wheel) == "Good 4 · Very good 5 · Excellent 7"
    assert [grade(wheel, words) for words in (3, 4, 6, 7)] == ["", "Good", "Very good", "Excellent"]
    assert grade(new_wheel(SMALL, type="nine"), 1) == ""
    play(wheel, ANN, "bet bin rib blueprint")
    assert next_target(wheel) == "Find 1 more for Very good"
    play(wheel, BOB, "tub")
    assert (performance(wheel, ANN), performance(wheel, BOB)) == (
        "4 words, the nine-letter word, Good",
        "1 word",
    )


def test_a_duel_shows_both_sides_guesses_and_no_secret(lexicon):
    duel = new_duel(lexicon, "friend")
    assert guess_lines(duel, ("Ann", "Bob")) == ["    Ann         Bob", "  1 ____        ____"]
    take_turns(duel, ["meat", "dish", "team"])
    assert guess_lines(duel, ("Ann", "Bob"))[1:] == ["  1 MEAT 4      DISH 3", "  2 TEAM JOTTO"]


def test_the_count_that_the_player_must_report_is_hidden(lexicon):
    duel = new_duel(lexicon)
    take_turns(duel, ["meat"])
    reply = duel.sides[1].guesses[0]
    assert guess_lines(duel, ("You", "Computer"))[1].endswith(f"{reply.guess.upper()} ?")
    duel.report(by(ANN), 1, 4)
    assert guess_lines(duel, ("You", "Computer"))[1].endswith(f"{reply.guess.upper()} {reply.count}")


def test_letters_are_grouped_by_label(lexicon):
    assert label_lines(new_duel(lexicon), [Clue("fish", 0), Clue("dish", 1), Clue("team", 2)]) == [
        "Confirmed D",
        "Possible  A E M T",
        "Out       F H I S",
        "Untried   B C G J K L N O P",
        "          Q R U V W X Y Z",
    ]


def test_cheating_is_called_out_with_the_true_count(lexicon):
    assert (
        false_report_message(new_duel(lexicon), FalseReport("dish", said=1, truth=3))
        == "Cheating! DISH scores 3, not 1."
    )
    assert why_no_points(new_duel(lexicon)) == ""
    assert "in a recent duel" in why_no_points(new_duel(lexicon, reused=True))


@pytest.mark.parametrize("letters", ["planet", "tougher", "painters", "blueprint", "relations"])
def test_a_race_fits_28_columns_from_start_to_finish(lexicon, letters):
    is_wheel = len(letters) == 9
    race = new_wheel(lexicon, letters, "e", shading=True) if is_wheel else new_twist(lexicon, letters)
    every_word = race.words.bonus + race.words.board
    for words in ((), every_word[::2], every_word[1::2]):
        play(race, ANN, " ".join(words))
        for most in (None, 3):
            for grid in (blanks(race, most), bonus_finds(race, most), word_grid(race, every_word, most)):
                assert widest(["", *grid.lines]) <= 28
        if is_wheel:
            assert widest([*wheel_lines(race), in_one_line(race)]) <= 28
    assert race.is_cleared


def test_a_long_duel_between_long_names_fits_28_columns(lexicon):
    duel = new_duel(lexicon, "friend")
    take_turns(duel, [*load_computer().words[:210], "team", "fish"])
    lines = guess_lines(duel, ("A" * 32, "B" * 32))
    assert (len(lines), lines[-1]) == (1 + MAX_TURNS_SHOWN, "106 TEAM JOTTO  FISH JOTTO")
    assert widest([*lines, *label_lines(duel, []), *label_lines(duel, duel.sides[0].clues)]) <= 28


@pytest.mark.parametrize(("left", "text"), [(60_000, "1:00"), (59_001, "1:00"), (1, "0:01"), (-5, "0:00")])
def test_the_clock_shows_zero_only_when_time_is_up(left, text):
    assert clock(left) == text


def test_counts_and_lists_read_as_english():
    assert [counted(1, "word"), counted(1200, "word"), counted(0, "guess", "guesses")] == [
        "1 word",
        "1,200 words",
        "0 guesses",
    ]
    assert [listing("abcdef"[:size]) for size in (0, 1, 2, 4, 6)] == [
        "",
        "a",
        "a and b",
        "a, b, c and d",
        "a, b, c and 3 others",
    ]


def test_a_grade_counts_only_this_centres_board_words():
    wheel = new_wheel(SMALL)
    play(wheel, ANN, "bet bin bine nub")
    assert performance(wheel, ANN) == "4 words"
    play(wheel, ANN, "rib tub")
    assert performance(wheel, ANN) == "6 words, Good"
    wheel.record(by(ANN), "rescramble", "lbueprint")
    assert (performance(wheel, ANN), progress(wheel)) == ("6 words", "0 of 3")
    assert bonus_finds(wheel).lines == ["Earlier BET BIN RIB TUB", "Bonus BINE NUB"]


@pytest.mark.parametrize("max_lines", [1, 5])
def test_finds_keep_within_their_lines_and_the_newest_always_shows(lexicon, max_lines):
    wheel = new_wheel(lexicon, "relations", "e")
    for word in wheel.words.board[::3]:
        play(wheel, ANN, word)
        grid = finds_within(wheel, max_lines)
        shown = " ".join(grid.lines).lower().split()
        assert len(grid.lines) <= max_lines and word in shown
        assert grid.is_whole == (set(wheel.finds) <= set(shown))

import re
import shutil

import pytest

from data.files import read_lines
from data.scripts.build_words import SCOWL_FOLDER, WORDS_FOLDER, main, read_labels, read_scowl

BUILT = ["board", "accepted"]
LABELLED = ["slurs", "rude", "allow", "junk", "promoted", "demoted", "unfair_wheels"]
REFERENCE_BOARDS = {
    "docile": "cod col die doe ice led lid lie ode oil old ceil clod code coed coil cold dice dole idle "
    "idol lice lied loci dolce docile",
    "recent": "ere etc nee net ret tee ten cent rent teen tern tree enter erect recent",
}

needs_scowl = pytest.mark.skipif(not SCOWL_FOLDER.is_dir(), reason="needs Debian's scowl package")


@pytest.fixture(scope="module")
def lists():
    return {name: read_labels(name) for name in BUILT + LABELLED}


@pytest.mark.parametrize("name", BUILT + LABELLED)
def test_a_list_is_playable_words_in_order_once_each(name):
    words = list(read_lines(f"words/{name}.txt"))
    assert words
    assert [word for word in words if not re.fullmatch("[a-z]{3,9}", word)] == []
    assert words == sorted(set(words))


@pytest.mark.parametrize(
    ("part", "whole"),
    [("board", "accepted"), ("allow", "accepted"), ("demoted", "accepted"), ("promoted", "board")],
)
def test_a_list_lies_within_its_tier(lists, part, whole):
    assert lists[part] - lists[whole] == set()


@pytest.mark.parametrize(
    ("one", "other"),
    [("slurs", "accepted"), ("junk", "accepted"), ("rude", "board"), ("demoted", "board"), ("slurs", "rude")],
)
def test_lists_that_share_no_word(lists, one, other):
    assert lists[one] & lists[other] == set()


@pytest.mark.parametrize("rack", REFERENCE_BOARDS)
def test_every_word_of_a_reference_board_scores(lexicon, rack):
    words = lexicon.words_from(rack)
    assert set(REFERENCE_BOARDS[rack].split()) <= {*words.board, *words.bonus}


def test_common_words_are_board_words(lexicon):
    common = (
        "cod die doe ice led lid lie ode oil old clod code coil cold dice dole idle idol lice lied docile"
    )
    assert set(common.split()) <= lexicon.board


@pytest.mark.parametrize("word", ["tepal", "color", "colour"])
def test_rare_words_and_regional_spellings_are_bonus_words(lexicon, word):
    assert word in lexicon
    assert word not in lexicon.board


@pytest.mark.parametrize("word", ["lod", "lemme", "csch", "whiskys", "london"])
def test_junk_and_names_are_refused(lexicon, word):
    assert word not in lexicon


@pytest.mark.parametrize("word", ["beanbag", "kumquat", "welfare", "boy", "queen", "taco", "assess", "spicy"])
def test_innocent_words_are_not_blocked(lexicon, word):
    assert word in lexicon
    assert word not in lexicon.blocked


def test_the_plural_of_a_blocked_word_is_blocked(lexicon, lists):
    innocent = set("assess buttes crapes cripes hoses hoss japes less pomes sexes spices spikes".split())
    plurals = {word + ending for word in lexicon.blocked for ending in ("s", "es")}
    assert (plurals & lists["accepted"]) - lexicon.blocked == innocent


def test_no_compound_of_the_worst_words_is_left_unblocked(lexicon, lists):
    worst = re.compile("fuck|cunt|whore|bitch|slut|^nigger|faggot")
    assert set(filter(worst.search, lists["accepted"])) - lexicon.blocked == set()


@pytest.mark.parametrize(
    "name", ["words/board.txt", "words/accepted.txt", "words/wheels.txt", "licences/scowl.txt"]
)
def test_the_ukacd_notice_ships_with_the_words(name):
    text = (WORDS_FOLDER.parent / name).read_text(encoding="utf-8")
    assert "Copyright (c) J Ross Beresford 1993-1999. All Rights Reserved." in text


def test_reading_scowl_folds_accents_and_drops_what_cannot_be_played(tmp_path):
    (tmp_path / "english-words.10").write_text("café\nat\ncat's\nParis\nabsolutely\ncat\n", encoding="utf-8")
    (tmp_path / "english-words.50").write_text("tepal\n")
    (tmp_path / "english-abbreviations.10").write_text("mph\n")
    (tmp_path / "british-words.10").write_text("colour\n")
    assert read_scowl(tmp_path, "english", 40) == {"cafe", "cat"}
    assert read_scowl(tmp_path, "*", 80) == {"cafe", "cat", "colour", "tepal"}


def test_without_scowl_the_build_says_how_to_get_it(tmp_path, capsys):
    assert main(["--scowl", str(tmp_path)], tmp_path) == 2
    assert "apt install scowl" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@needs_scowl
def test_the_tiers_rebuild_byte_for_byte(tmp_path):
    assert main([], tmp_path) == 0
    for name in BUILT:
        assert (tmp_path / f"{name}.txt").read_bytes() == (WORDS_FOLDER / f"{name}.txt").read_bytes()


@needs_scowl
def test_check_fails_on_a_difference_and_writes_nothing(tmp_path, capsys):
    shutil.copy(WORDS_FOLDER / "accepted.txt", tmp_path)
    (tmp_path / "board.txt").write_text("lod\n")
    assert main(["--check"], tmp_path) == 1
    assert (tmp_path / "board.txt").read_text() == "lod\n"
    output = capsys.readouterr()
    assert "board.txt differs" in output.err
    assert "accepted.txt is up to date" in output.out

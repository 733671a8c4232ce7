import re
import shutil

import pytest

from data.files import read_lines
from data.languages import languages
from data.lists import commonest_first, read_list
from data.scripts.build_words import main
from data.scripts.building import LANGUAGES_FOLDER, EverydayZipf, Sources, build_tiers, read_labels
from data.scripts.english import SCOWL_FOLDER, is_s_or_ed_form, read_scowl
from engine.games.twist.racks import FAIR_WORD_COUNTS
from engine.letters import signature
from engine.lexicon import EVERYDAY_SIZES

WORDS_FOLDER = LANGUAGES_FOLDER / "en"
BUILT = ["board", "accepted", "everyday"]
LABELLED = ["slurs", "rude", "allow", "junk", "promoted", "demoted", "unfeatured", "unfair_wheels"]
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
    words = list(read_lines(f"languages/en/{name}.txt"))
    assert words
    assert [word for word in words if not re.fullmatch("[a-z]{3,9}", word)] == []
    assert words == sorted(set(words))


@pytest.mark.parametrize(
    ("part", "whole"),
    [
        ("board", "accepted"),
        ("allow", "accepted"),
        ("demoted", "accepted"),
        ("promoted", "board"),
        ("everyday", "board"),
        ("unfeatured", "board"),
    ],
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


def test_little_known_words_and_odd_forms_score_but_are_not_required(lexicon):
    words = "eke ilk roes rues awes muter tauter rifest vasts tiffed dourer acuter horded fating".split()
    assert [word for word in words if word not in lexicon or word in lexicon.board] == []


def test_words_that_everyone_knows_are_required_however_seldom_they_are_said(lexicon):
    assert set("oat elm eel acorn aardvark teapot hyphen plural nutshell xylophone".split()) <= lexicon.board


def test_newer_words_score(lexicon):
    newer = "barcode impactful lifecycle videogame probiotic repurpose motorhome collab dal nom keychain"
    assert [word for word in newer.split() if word not in lexicon] == []


def test_what_a_teacher_would_not_set_is_never_shown(lexicon):
    assert set("rimming fingering bondage oriental nude suck topless".split()) <= lexicon.blocked
    assert "les" in lexicon.slurs


@pytest.mark.parametrize("size", EVERYDAY_SIZES)
def test_everyday_words_are_plenty_and_mostly_plain(lexicon, size):
    words = lexicon.everyday(size)
    assert len(words) > 1500
    assert sum(is_s_or_ed_form(word, lexicon.board) for word in words) < len(words) / 4


def test_grim_and_rare_board_words_are_not_everyday_words(lexicon):
    assert {"murder", "corpse", "abacus"} <= lexicon.board - set(lexicon.everyday(6))
    assert {"docile", "recent", "planet"} <= set(lexicon.everyday(6))


@pytest.mark.parametrize(("size", "fewest"), [(6, 1500), (7, 1500), (8, 900)])
def test_enough_fair_racks_have_an_everyday_word(lexicon, size, fewest):
    racks = {signature(word) for word in lexicon.everyday(size)}
    assert sum(len(lexicon.words_from(rack).board) in FAIR_WORD_COUNTS for rack in racks) >= fewest


def test_s_and_ed_forms_are_told_from_words_that_only_end_so():
    stems = {"cat", "box", "city", "hop", "bake", "try", "ches"}
    forms = "cats boxes cities hopped baked tried".split()
    assert [word for word in [*forms, "chess", "sacred", "red"] if is_s_or_ed_form(word, stems)] == forms


def test_the_tiers_are_built_from_any_languages_sources():
    common = {"perro", "perros", "libros", "cuervo", "muerte", "culos", "zafio", "dolaban"}
    zipf = {"perro": 5, "perros": 4, "libros": 3, "cuervo": 2, "muerte": 5, "culos": 5, "zafio": 3}
    sources = Sources(common | {"raro", "xyz"}, common, zipf, lambda word: word.endswith("s"), set())
    labelled = {"junk": {"xyz"}, "rude": {"culos"}, "demoted": {"zafio"}, "unfeatured": {"muerte"}}
    assert build_tiers(sources, lambda name: labelled.get(name, set()), EverydayZipf(2.5, 3.1), zipf) == {
        "accepted.txt": common | {"raro"},
        "board.txt": common - {"culos", "zafio", "dolaban"},
        "everyday.txt": {"perro", "perros"},
    }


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
    "name", [*(f"languages/en/{name}.txt" for name in BUILT), "languages/en/wheels.txt", "licences/scowl.txt"]
)
def test_the_ukacd_notice_ships_with_the_words(name):
    text = (WORDS_FOLDER.parents[1] / name).read_text(encoding="utf-8")
    assert "Copyright (c) J Ross Beresford 1993-1999. All Rights Reserved." in text


def test_reading_scowl_folds_accents_and_drops_what_cannot_be_played(tmp_path):
    (tmp_path / "english-words.10").write_text("café\nat\ncat's\nParis\nabsolutely\ncat\n", encoding="utf-8")
    (tmp_path / "english-words.50").write_text("tepal\n")
    (tmp_path / "english-abbreviations.10").write_text("mph\n")
    (tmp_path / "british-words.10").write_text("colour\n")
    assert read_scowl(tmp_path, "english", 40) == {"cafe": {"café"}, "cat": {"cat"}}
    assert read_scowl(tmp_path, "*", 80).keys() == {"cafe", "cat", "colour", "tepal"}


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


@pytest.mark.parametrize("language", languages())
def test_the_order_of_use_has_exactly_the_board_words(language):
    assert sorted(read_list(language, "commonest")) == sorted(read_list(language, "board"))


def test_words_are_put_in_order_of_use_after_any_that_a_server_chose():
    assert commonest_first(["ape", "the", "zzyzx", "plan"], "en") == ["zzyzx", "the", "plan", "ape"]

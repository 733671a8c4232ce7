import hashlib

import pytest

from cogs.games.wheel.numbered import load_wheels
from data.scripts import build_wheels
from data.scripts.build_wheels import choose_wheels, main, makes_a_wheel
from data.scripts.building import LANGUAGES_FOLDER, read_labels
from data.scripts.english import SCOWL_FOLDER, looks_inflected
from data.scripts.errors import CannotBuild
from engine.games.wheel.puzzles import fair_centres, wheel_words
from engine.letters import signature
from engine.lexicon import Lexicon

# Players share puzzles by number. Change this only when a word has had to give up its number.
DIGEST = "b960c41355dcbe7ea2b8435beef9c8a8a9e7c7d0091a6268018c1496b9e1e131"
SHIPPED = (LANGUAGES_FOLDER / "en" / "wheels.txt").read_bytes()

needs_scowl = pytest.mark.skipif(not SCOWL_FOLDER.is_dir(), reason="needs Debian's scowl package")


@pytest.fixture(scope="module")
def wheels():
    return load_wheels()


def test_the_numbers_are_fixed_for_good(wheels):
    assert hashlib.sha256("".join(f"{word}\n" for word in wheels).encode()).hexdigest() == DIGEST


def test_there_are_a_thousand_different_nine_letter_words(wheels):
    assert len(wheels) == len(set(wheels)) == 1000
    assert {len(word) for word in wheels} == {9}


def test_every_wheel_is_a_fair_board_word(wheels, lexicon):
    assert set(wheels) <= lexicon.board - read_labels("unfair_wheels")
    assert list(filter(looks_inflected, wheels)) == []


def test_no_wheel_has_an_anagram_in_any_list(wheels, lexicon):
    blocked = {signature(word) for word in lexicon.blocked}
    assert [word for word in wheels if lexicon.anagrams(word) != [word] or signature(word) in blocked] == []


def test_every_centre_that_the_game_may_pick_gives_20_to_60_board_words_or_at_worst_15(wheels, lexicon):
    for word in wheels:
        words = wheel_words(word, lexicon)
        counts = {centre: len(words.containing(centre).board) for centre in word}
        fewest = 20 if max(counts.values()) >= 20 else 15
        assert all(fewest <= counts[centre] <= 60 for centre in fair_centres(word, words)), word


@pytest.mark.parametrize(
    "word", ["fishermen", "sleepiest", "healthier", "cartwheels", "surprised", "wondering"]
)
def test_inflections_are_recognised(word):
    assert looks_inflected(word)


@pytest.mark.parametrize("word", ["stillness", "rapturous", "butterfly"])
def test_plain_words_are_not_taken_for_inflections(word):
    assert not looks_inflected(word)


def test_without_scowl_the_build_says_how_to_get_it(tmp_path, capsys):
    assert main(["--scowl", str(tmp_path)], tmp_path) == 2
    assert "apt install scowl" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_running_out_of_words_names_the_empty_number(lexicon):
    with pytest.raises(CannotBuild, match="wheel 2"):
        choose_wheels([], {"butterfly"}, lexicon)


@needs_scowl
def test_the_list_rebuilds_byte_for_byte(tmp_path):
    (tmp_path / "wheels.txt").write_bytes(SHIPPED.partition(b"#")[0])
    assert main([], tmp_path) == 0
    assert (tmp_path / "wheels.txt").read_bytes() == SHIPPED
    assert main(["--check"], tmp_path) == 0


@needs_scowl
@pytest.mark.parametrize(
    "edit",
    [
        pytest.param(lambda lines: [lines[1], lines[0], *lines[2:]], id="swapped"),
        pytest.param(lambda lines: [b"abcdefghi\n", *lines[1:]], id="not a word"),
        pytest.param(lambda lines: lines[1:], id="deleted"),
    ],
)
def test_check_fails_on_a_difference_and_writes_nothing(tmp_path, edit):
    edited = b"".join(edit(SHIPPED.splitlines(keepends=True)))
    (tmp_path / "wheels.txt").write_bytes(edited)
    assert main(["--check"], tmp_path) == 1
    assert (tmp_path / "wheels.txt").read_bytes() == edited


@needs_scowl
def test_blocking_a_word_shifts_no_other_number(tmp_path, monkeypatch, wheels, lexicon):
    # Losing the short words too changes the word counts of many wheels, which must stay all the same.
    blocked = {wheels[6], "ate", "eat", "tea"}
    stricter = Lexicon(
        lexicon.board, read_labels("accepted"), lexicon.slurs | blocked, lexicon.blocked, language="en"
    )
    monkeypatch.setattr(build_wheels, "load_lexicon", lambda language: stricter)
    (tmp_path / "wheels.txt").write_bytes(SHIPPED)

    assert main([], tmp_path) == 0

    rebuilt = (tmp_path / "wheels.txt").read_text().splitlines()
    assert [number for number, word in enumerate(wheels, start=1) if rebuilt[number - 1] != word] == [7]
    assert rebuilt[6] not in wheels
    assert makes_a_wheel(rebuilt[6], stricter)

import argparse
import json
import os
import subprocess
import sys

import pytest

from cli import words
from data.wordfile import MAX_BYTES
from engine.errors import InputError


def preview(path, *options):
    parser = argparse.ArgumentParser()
    words.add_parser(parser.add_subparsers())
    args = parser.parse_args(["words", str(path), *options])
    return args.run(args)


def test_words_go_to_stdout_and_skips_to_stderr(tmp_path, capsys, lexicon):
    path = tmp_path / "week 3.csv"
    path.write_text(f"Word;Note\nRiver;wet\nox;big\n{min(lexicon.slurs)};\nCafé;warm\n", encoding="utf-16")
    assert preview(path) == 0
    out, err = capsys.readouterr()
    assert out == "cafe\nriver\n"
    assert err.splitlines() == [
        "Skipped line 1: Word, Note (a title or heading)",
        "Skipped line 2: Note: wet, big, warm (all of column 2 was left out)",
        "Skipped line 3: ox (shorter than 3 letters)",
        "Skipped line 4: a blocked word",
    ]


def test_ambiguous_columns_name_the_option_that_chooses_one(tmp_path, capsys):
    path = tmp_path / "topics.csv"
    path.write_text("Farm animals,Colours\ncat,red\ndog,blue\n")
    with pytest.raises(
        InputError, match="red, blue\nChoose with --column 'Farm animals', --column Colours or"
    ):
        preview(path)
    assert preview(path, "--column", "colours") == 0
    assert capsys.readouterr().out == "blue\nred\n"


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_an_unreadable_path_is_named(tmp_path, name):
    with pytest.raises(InputError, match=f"Can't read .*{tmp_path.name}"):
        preview(tmp_path / name)


def test_an_oversize_file_prints_no_words(tmp_path, capsys):
    path = tmp_path / "big.txt"
    path.write_bytes(b"cat\n" * MAX_BYTES)
    with pytest.raises(InputError, match="2 MiB"):
        preview(path)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("options", "word"), [((), "nino"), (("--language", "es"), "niño")])
def test_the_language_decides_which_letters_stay(tmp_path, capsys, options, word):
    path = tmp_path / "palabras.txt"
    path.write_text("Niño\ncamión\n", encoding="utf-8")
    assert preview(path, *options) == 0
    assert capsys.readouterr().out.split() == ["camion", word]


def test_json_has_a_line_for_each_entry_as_it_was_written(tmp_path, capsys):
    (path := tmp_path / "week.txt").write_text("el niño: boy\nárbol: tree\nperro\nzzyx: ?", encoding="utf-8")
    assert preview(path, "--json") == 0
    out, err = capsys.readouterr()
    assert [json.loads(line) for line in out.splitlines()][:3] == [
        {"word": "arbol", "spelling": "árbol", "meaning": "tree"},
        {"word": "niño", "spelling": "niño", "meaning": "boy"},
        {"word": "perro", "spelling": "perro", "meaning": None},
    ]
    assert "seem to be in Español" in err and "not in the dictionary: zzyx" in err


def test_a_terminal_that_cannot_print_a_letter_gets_its_code(tmp_path):
    (path := tmp_path / "week.txt").write_text("niño\nperro", encoding="utf-8")
    command = [sys.executable, "bot.py", "words", path, "--language", "es"]
    assert (
        subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
        == b"ni\\xf1o\nperro\n"
    )

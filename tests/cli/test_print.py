import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot import GAMES, build_bot
from cli.main import run
from tests.loopback.process import PROJECT
from tests.paper.pdfs import pages_of, paper_size

WORDS = "quiet\nquite\ntelescope\nzzz\nox\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Week_3.txt").write_text(WORDS)
    return tmp_path


def twistbot_print(arguments):
    try:
        return run(["print", *arguments.split()], build_bot, GAMES)
    except SystemExit as refusal:
        return refusal.code


def test_it_writes_a_worksheet_and_says_what_is_not_on_it(capsys):
    assert twistbot_print("Week_3.txt --out sheet.pdf") == 0
    out, err = capsys.readouterr()
    assert out == "Wrote sheet.pdf: 2 pages on A4 paper. The answers begin on page 2.\n"
    assert "Skipped line 5: ox" in err and "fit to print: zzz" in err
    assert "Week 3: answers" in pages_of(Path("sheet.pdf").read_bytes())[1]
    assert twistbot_print("Week_3.txt --out sheet.pdf --paper Letter --large") == 0
    assert paper_size(Path("sheet.pdf").read_bytes()) == (792, 612)


def test_it_takes_a_column_and_a_language(capsys):
    Path("topics.csv").write_text("Animals,Colours\ncat,red\ndog,blue\nhen,green\n")
    assert twistbot_print("topics.csv --out sheet.pdf") == 2
    assert "--column Colours" in capsys.readouterr().err
    assert twistbot_print("topics.csv --out sheet.pdf --column Colours --language nl") == 0
    answers = pages_of(Path("sheet.pdf").read_bytes())[1]
    assert "antwoorden" in answers and "green" in answers and "dog" not in answers


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_six_numbered_wheels_fill_a_page(paper):
    assert twistbot_print(f"--wheels 1-4,9,2,12 --out wheels.pdf --paper {paper}") == 0
    puzzles, answers = pages_of(Path("wheels.pdf").read_bytes())
    assert all(f"Wheel {number} Good" in puzzles for number in (1, 2, 3, 4, 9, 12))
    assert puzzles.count("Excellent") == 6 and "persevere" not in puzzles
    assert "Wheel 1 · persevere 28 words · Good 12 · Very good 17 · Excellent 23" in answers


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--out old.pdf", "one of the arguments FILE --wheels is required"),
        ("Week_3.txt --wheels 1 --out old.pdf", "not allowed with"),
        ("Week_3.txt", "required: --out"),
        ("missing.txt --out old.pdf", "Can't read missing.txt"),
        ("long.txt --out old.pdf", "up to 200 words, and that list has 201"),
        ("Week_3.txt --out nowhere/sheet.pdf", "there is no folder nowhere"),
        ("Week_3.txt --out .", "is a folder"),
        ("Week_3.txt --out ./Week_3.txt", "is the file of words"),
        ("Week_3.txt --out long.txt", "isn't a PDF"),
        (f"--wheels 1 --out {'x' * 300}.pdf", "Can't write"),
        ("--wheels 1 --column 2 --out old.pdf", "can't go with --wheels"),
        ("--wheels= --out old.pdf", "takes numbers such as"),
        ("--wheels 1-six --out old.pdf", "takes numbers such as"),
        ("--wheels 6-1 --out old.pdf", "as in 1-6"),
        ("--wheels 0-3 --out old.pdf", "There is no puzzle 0"),
        ("--wheels 366 --language fr --out old.pdf", "numbered from 1 to 365"),
        ("--wheels 1-999999999 --out old.pdf", "up to 200 puzzles"),
    ],
    ids=lambda text: text[:40],
)
def test_a_refusal_names_its_cause_and_changes_no_file(folder, capsys, lexicon, arguments, cause):
    Path("old.pdf").write_bytes(b"%PDF-old")
    Path("long.txt").write_text("\n".join(lexicon.everyday(6)[:201]))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert twistbot_print(arguments) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.slow
def test_another_process_makes_the_same_bytes_and_loads_reportlab_only_to_print():
    Path("again").mkdir()
    Path("again/week 3.csv").write_text("\r\n".join(reversed(WORDS.split())))
    program = "import bot, sys; assert 'reportlab' not in sys.modules; bot.main()"
    subprocess.run(
        [sys.executable, "-c", program, "print", "again/week 3.csv", "--out", "theirs.pdf"],
        env={**os.environ, "PYTHONPATH": str(PROJECT), "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"},
        check=True,
    )
    assert twistbot_print("Week_3.txt --out ours.pdf") == 0
    assert Path("ours.pdf").read_bytes() == Path("theirs.pdf").read_bytes()

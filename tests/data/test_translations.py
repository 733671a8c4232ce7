import ast
from datetime import date

import pytest
from babel.messages.catalog import Catalog

from data.scripts import build_translations
from data.scripts.build_translations import KEYWORDS, ROOT, SOURCES, extract, faults, main
from data.scripts.glossary import read_glossary
from data.translations import using_language
from engine.messages import full_date, number, trn

GLOSSARY = read_glossary(
    """
    [terms]
    board = { word = "tablero", unless = ["this board"] }
    daily = { word = "reto diario", stems = ["reto"] }
    rating = "Elo"
    shuffle = { word = "mezclar", stems = ["mezcl"], also = ["twist"] }
    skip = "saltar"

    [labels]
    More = "Más"
    """
)


def test_every_catalogue_is_whole_and_up_to_date(capsys):
    assert (main(["--check"]), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("", "no translation"),
        ("{nombre}: `/help`", "different placeholders"),
        ("{name: `/help`", "a stray brace"),
        ("{name}: `/ayuda`", "a changed command"),
    ],
)
def test_a_bad_translation_is_named(translation, fault):
    catalogue = Catalog("es")
    catalogue.add("{name}: `/help`", translation)
    assert list(faults(catalogue)) == [f"{fault}: '{{name}}: `/help`'"]


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("The board", "El panel", "no 'tablero' for 'board'"),
        ("Boards", "Paneles", "no 'tablero' for 'board'"),
        ("Dailies", "Desafíos", "no 'reto diario' for 'daily'"),
        ("Shuffling", "Girando", "no 'mezclar' for 'shuffle'"),
        ("Twist", "Girar", "no 'mezclar' for 'shuffle'"),
        ("Skipped", "Omitida", "no 'saltar' for 'skip'"),
        ("Skip the board", "Omite el panel", "no 'tablero' for 'board', no 'saltar' for 'skip'"),
        ("Not this board, but my board", "Esta no, la mía", "no 'tablero' for 'board'"),
        ("The board: {tablero}", "El panel: {tablero}", "no 'tablero' for 'board'"),
        ("More", "Más cosas", "no 'Más' for 'More'"),
        ("Press **More**", "Pulsa **Otros** para más", "no 'Más' for 'More'"),
        ("The board", "", "no translation"),
    ],
)
def test_a_translation_that_strays_from_the_glossary_is_named(source, translation, fault):
    catalogue = Catalog("es")
    catalogue.add(source, translation)
    assert list(faults(catalogue, GLOSSARY)) == [f"{fault}: {source!r}"]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Boards", "Tableros"),
        ("Shuffled", "Mezcladas"),
        ("Your rating", "Tu Elo"),
        ("Not on this board", "Fuera de esta clasificación"),
        ("TextTwist leaderboard", "Clasificación de TextTwist"),
        ("{rating}, `board`, /daily", "{rating}, `board`, /daily"),
        ("Press **More**", "Pulsa **Más**"),
        ("More help", "Otra ayuda"),
    ],
)
def test_the_glossary_allows_stems_exceptions_and_what_only_looks_like_a_term(source, translation):
    catalogue = Catalog("es")
    catalogue.add(source, translation)
    assert list(faults(catalogue, GLOSSARY)) == []


def test_every_plural_form_is_held_to_the_glossary():
    catalogue = Catalog("es")
    catalogue.add(("One board", "Many boards"), ("Un tablero", "Muchos tableros", "Muchos paneles"))
    assert list(faults(catalogue, GLOSSARY)) == ["no 'tablero' for 'board': 'One board'"]


def test_two_things_may_not_share_a_word():
    glossary = read_glossary('terms.undo = "annuler"\nlabels = { Undo = "Annuler", Cancel = "Annuler" }')
    assert list(faults(Catalog("fr"), glossary)) == [
        "the glossary has 'annuler' for both 'undo' and 'Cancel'",
        "the glossary has 'Annuler' for both 'Undo' and 'Cancel'",
    ]


def test_a_language_is_checked_only_once_it_has_a_glossary(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "data" / "languages" / "es"
    folder.mkdir(parents=True)
    (tmp_path / "cogs").mkdir()
    (tmp_path / "cogs" / "game.py").write_text('tr("The board")')
    (folder / "messages.po").write_text('msgid "The board"\nmsgstr "El panel"\n')
    monkeypatch.setattr(build_translations, "ROOT", tmp_path)
    assert main(["es"]) == 0
    (folder / "glossary.toml").write_text('terms.board = "tablero"')
    assert (main(["es"]), capsys.readouterr().err) == (1, "es: no 'tablero' for 'board': 'The board'\n")


@pytest.mark.parametrize(
    ("language", "big", "day", "none"),
    [
        ("en", "12,345", "2026-03-01", "0 points"),
        ("es", "12.345", "1 de marzo de 2026", "0 puntos"),
        ("fr", "12\u202f345", "1 mars 2026", "0 point"),
        ("nl", "12.345", "1 maart 2026", "0 punten"),
    ],
)
def test_numbers_dates_and_plurals_follow_the_language(language, big, day, none):
    with using_language(language):
        assert (number(12345), full_date(date(2026, 3, 1))) == (big, day)
        assert trn("{count} point", "{count} points", 0) == none


def test_no_marked_message_escapes_extraction():
    """Babel reads tokens, so it can miss a call that is inside an f-string or another call."""
    template, missed = extract(), []
    for path in (path for folder in SOURCES for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in KEYWORDS:
                text = node.args[0]
                if isinstance(text, ast.JoinedStr) or (
                    isinstance(text, ast.Constant) and text.value not in template
                ):
                    missed.append(f"{path.name}:{node.lineno}")
    assert missed == []

import ast
from datetime import date

import pytest
from babel.messages.catalog import Catalog

from data.scripts.build_translations import KEYWORDS, ROOT, SOURCES, extract, faults, main
from data.translations import using_language
from engine.messages import full_date, number, trn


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

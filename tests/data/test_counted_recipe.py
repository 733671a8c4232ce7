import hashlib
import math
from dataclasses import replace

import pytest

from data.files import read_bytes
from data.jotto import tree_file
from data.languages import languages, load_alphabet, read_settings
from data.scripts import build_commonest, build_jotto_tree, build_wheels, build_words, hunspell, packages
from data.scripts.accents import Endings, by_tiles, spelling_lines
from data.scripts.counts import fold_zipf
from data.scripts.errors import CannotBuild
from data.scripts.packages import WordPackage

COUNTED = [code for code in languages() if read_settings(code)["build"]["recipe"] == "counted"]


@pytest.fixture
def package(tmp_path):
    content = b"huis/Za\nhuys/ZaFw\nboom\n"
    (tmp_path / "words.dic").write_bytes(content)
    return WordPackage(
        "apt", "words", "1.0", str(tmp_path / "words.dic"), hashlib.sha256(content).hexdigest()
    )


def test_names_and_phrases_are_left_out_and_the_rest_are_folded():
    entries = ["camión", "año", "Madrid", "a priori", "ex-novio", "mp3"]
    assert by_tiles(entries, load_alphabet("es")) == {"camion": {"camión"}, "año": {"año"}}


def test_spellings_that_fold_alike_share_their_uses():
    zipf = fold_zipf({"esta": 3, "está": 3, "año": 5, "ano": 2}, load_alphabet("es"))
    assert zipf == {"esta": round(math.log10(2000), 3), "año": 5, "ano": 2}


def test_a_dictionary_gives_each_headword_with_its_forms():
    rules = "SET UTF-8\nPFX r Y 1\nPFX r 0 re .\nSFX S Y 2\nSFX S ón ones ón\nSFX S 0 s a\n"
    assert list(hunspell.families("2\nunión/rS\ncasa/S\n".encode(), rules.encode())) == [
        ("unión", {"unión", "uniones"}),
        ("reunión", {"reunión", "reuniones"}),
        ("casa", {"casa", "casas"}),
    ]


def test_a_word_that_no_source_spells_takes_the_accent_of_those_that_end_like_it():
    endings = Endings({"cantabamos": {"cantábamos"}, "camion": {"camión"}, "vamos": {"vamos"}})
    assert [endings.spell(word) for word in ("dolabamos", "papion", "xyz")] == ["dolábamos", "papión", "xyz"]


def test_only_words_with_accents_get_a_line_and_the_commonest_spelling_is_first():
    spellings = {"cote": {"cote", "côte", "côté"}, "chat": {"chat"}}
    assert spelling_lines(["chat", "cote"], spellings, {"côté": 5, "côte": 4}) == ["cote côté côte cote"]


def test_a_packages_entries_lose_their_flags_and_may_be_skipped_by_them(package):
    assert package.entries() == ["huis", "huys", "boom"]
    assert replace(package, skip="/(..)*Fw").entries() == ["huis", "boom"]


def test_another_version_of_a_package_is_refused(package):
    with pytest.raises(CannotBuild, match=r"not the one in words 1\.0"):
        replace(package, sha256="0" * 64).entries()


def test_a_missing_package_is_named_with_the_way_to_get_it(package, tmp_path, monkeypatch, capsys):
    with pytest.raises(CannotBuild, match="apt install words"):
        replace(package, file=str(tmp_path / "absent")).entries()
    monkeypatch.setattr(packages, "DOWNLOADS", tmp_path)
    assert build_words.main(["--language", "fr"], tmp_path) == 2
    assert "python -m data.scripts.packages" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("code", COUNTED)
def test_the_tiers_and_wheels_rebuild_byte_for_byte(code):
    for source in packages.word_packages(code) + packages.dictionary_packages(code):
        source.download()
    assert build_words.main(["--language", code, "--check"]) == 0
    assert build_wheels.main(["--language", code, "--check"]) == 0
    assert build_commonest.main(["--language", code, "--check"]) == 0


@pytest.mark.slow
@pytest.mark.parametrize("code", COUNTED)
def test_the_four_letter_tree_rebuilds_byte_for_byte(code, tmp_path):
    path = tmp_path / tree_file(4, code)
    path.parent.mkdir(parents=True)
    assert build_jotto_tree.main(["--language", code, "--size", "4", "--quick"], tmp_path) == 0
    assert path.read_bytes() == read_bytes(tree_file(4, code))

"""What every language must have, and what each of those shipped must know."""

import hashlib
import shutil
import subprocess
import sys
import unicodedata
from io import BytesIO
from statistics import mean

import pytest
from PIL import ImageFont

from bench.jotto import greedy_entropy
from data.files import read_bytes
from data.jotto import load_computer, load_tree
from data.languages import DEFAULT_LANGUAGE, languages, load_alphabet, read_settings
from data.lists import load_lexicon, read_list
from data.scripts.build_jotto_tree import max_guesses
from data.scripts.build_wheels import has_fair_centre
from data.scripts.building import LANGUAGES_FOLDER, read_labels
from data.scripts.counts import text_zipf
from engine.errors import InputError
from engine.games.jotto.clues import SIZES
from engine.games.twist.racks import FAIR_WORD_COUNTS
from engine.letters import signature
from engine.lexicon import EVERYDAY_SIZES

LISTS = "accepted board everyday slurs rude allow junk promoted demoted unfeatured unfair_wheels".split()
# Players share puzzles by number. Change one of these only when a word has had to give up its number.
WHEEL_DIGESTS = {"es": "34635b055d51ea95", "fr": "0fc13faa5f598223", "nl": "1325b5f39428ecab"}

# English has files of tests to itself.
each_language = pytest.mark.parametrize("code", [code for code in languages() if code != DEFAULT_LANGUAGE])


def folded(code, words):
    return set(load_alphabet(code).fold(words).split())


def test_the_languages_are_listed_by_their_own_names_with_english_first():
    shipped = {"en": "English", "es": "Español", "fr": "Français", "nl": "Nederlands"}
    assert shipped.items() <= languages().items()
    assert next(iter(languages())) == "en"


@pytest.mark.parametrize("load", [load_lexicon, load_alphabet])
@pytest.mark.parametrize("code", ["xx", "", "../languages/en"])
def test_an_unknown_language_is_refused_with_the_choices(load, code):
    with pytest.raises(InputError, match="Choose from en, "):
        load(code)


def test_english_is_the_default_and_is_loaded_once():
    assert load_lexicon() is load_lexicon("en") is load_lexicon(language="en")
    assert load_computer() is load_computer(4, "en")


def test_a_new_folder_is_a_new_language(tmp_path):
    folder = tmp_path / "data/languages/da"
    folder.mkdir(parents=True)
    for module in ("__init__.py", "files.py", "lists.py", "languages/__init__.py"):
        shutil.copy(LANGUAGES_FOLDER.parent / module, tmp_path / "data" / module)
    shutil.copytree(LANGUAGES_FOLDER.parents[1] / "engine", tmp_path / "engine")
    (folder / "language.toml").write_text('name = "Dansk"\nalphabet = "blræøå"', encoding="utf-8")
    for name in ("board", "accepted", "everyday"):
        (folder / f"{name}.txt").write_text("blå\nbær\n", encoding="utf-8")
    for name in ("slurs", "rude"):
        (folder / f"{name}.txt").touch()
    program = (
        "from data.languages import languages; from data.lists import load_lexicon;"
        "words = load_lexicon('da');"
        "print(*languages().values(), *words.words_from(words.alphabet.fold('BLÅBÆR')).board)"
    )
    command = [sys.executable, "-X", "utf8", "-c", program]
    assert subprocess.check_output(command, cwd=tmp_path, encoding="utf-8") == "Dansk blå bær\n"


@each_language
def test_each_list_is_playable_words_in_order_once_each(code):
    alphabet = load_alphabet(code)
    for name in LISTS:
        if (LANGUAGES_FOLDER / code / f"{name}.txt").exists():
            words = list(read_list(code, name))
            if name == "allow":  # it has accents, and may have a line for each spelling of a word
                words = list(dict.fromkeys(map(alphabet.fold, words)))
            assert [word for word in words if not (alphabet.is_plain(word) and 3 <= len(word) <= 9)] == []
            assert words == sorted(dict.fromkeys(words), key=alphabet.sort_key), name


@each_language
def test_the_tiers_follow_the_labelled_lists(code):
    lists = {name: read_labels(name, code) for name in LISTS}
    assert lists["board"] | lists["allow"] | lists["demoted"] <= lists["accepted"]
    assert lists["everyday"] | lists["promoted"] | lists["unfeatured"] <= lists["board"]
    assert not lists["accepted"] & (lists["slurs"] | lists["junk"])
    assert not lists["board"] & (lists["slurs"] | lists["rude"] | lists["demoted"])
    assert not lists["everyday"] & lists["unfeatured"]


@each_language
def test_there_are_everyday_words_of_each_size_and_500_fair_racks_of_each(code):
    lexicon = load_lexicon(code)
    assert (lexicon.language, lexicon.alphabet) == (code, load_alphabet(code))
    assert min(len(lexicon.everyday(size)) for size in EVERYDAY_SIZES) >= 500
    for size in (6, 7, 8):
        racks = {signature(word) for word in lexicon.everyday(size)}
        assert sum(len(lexicon.words_from(rack).board) in FAIR_WORD_COUNTS for rack in racks) >= 500


@each_language
def test_there_is_a_fair_wheel_for_each_day_of_a_year(code):
    lexicon, wheels = load_lexicon(code), list(read_list(code, "wheels"))
    assert len(set(wheels)) == len(wheels) >= 365
    assert set(wheels) <= lexicon.board - read_labels("unfair_wheels", code)
    assert [word for word in wheels if len(word) != 9 or not has_fair_centre(word, lexicon)] == []
    # A word keeps its number if an anagram of it is accepted later, but no board needs both.
    assert [word for word in wheels if lexicon.board.intersection(lexicon.anagrams(word)) != {word}] == []


@pytest.mark.parametrize(("code", "digest"), WHEEL_DIGESTS.items())
def test_the_wheels_numbers_are_fixed_for_good(code, digest):
    lines = "".join(f"{word}\n" for word in read_list(code, "wheels"))
    assert hashlib.sha256(lines.encode()).hexdigest().startswith(digest)


@each_language
@pytest.mark.parametrize("size", SIZES)
def test_the_expert_finds_every_secret_within_the_limit(code, size):
    computer = load_computer(size, code)
    assert set(load_tree(size, code).guesses.values()) == set(computer.words), "Rebuild the tree."
    assert max(len(computer.expert_play(secret)) for secret in computer.words) <= max_guesses(size, code)


@pytest.mark.slow
@each_language
@pytest.mark.parametrize("size", SIZES)
def test_the_expert_is_at_least_as_strong_as_greedy_entropy(code, size):
    computer = load_computer(size, code)
    expert, greedy = (
        [len(computer.expert_play(word)) for word in computer.words],
        greedy_entropy(computer.words),
    )
    assert mean(expert) <= mean(greedy)
    assert max(expert) <= max(greedy)


@each_language
def test_the_words_ship_with_their_credit_and_licence(code):
    credit = read_settings(code)["build"]["credit"].splitlines()[0]
    for name in ("accepted", "board", "everyday", "wheels"):
        assert credit in (LANGUAGES_FOLDER / code / f"{name}.txt").read_text(encoding="utf-8")
    assert "copyright" in (LANGUAGES_FOLDER / code / "LICENCE.txt").read_text(encoding="utf-8").lower()


@each_language
def test_the_font_draws_each_tile_as_a_letter_of_its_own(code):
    font = ImageFont.truetype(BytesIO(read_bytes("fonts/Manrope-Bold.ttf")), 40)
    tiles = [*load_alphabet(code).letters.upper(), "\N{SNOWMAN}"]  # the last is drawn as any missing glyph is
    assert len({bytes(font.getmask(tile)) for tile in tiles}) == len(tiles)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("es", "Camión", "camion"),
        ("es", "AÑO", "año"),
        ("es", "pingüino", "pinguino"),
        ("fr", "Sœur", "soeur"),
        ("fr", "ÉLÈVE", "eleve"),
        ("fr", "garçon", "garcon"),
        ("nl", "Ĳs", "ijs"),
        ("nl", "vrĳ", "vrij"),
        ("nl", "ideeën", "ideeen"),
    ],
)
def test_words_count_as_phones_type_them(code, typed, word, form):
    lexicon = load_lexicon(code)
    assert lexicon.alphabet.fold(unicodedata.normalize(form, typed)) == word
    assert word in lexicon


def test_enye_is_a_tile_of_its_own():
    spanish = load_lexicon("es")
    assert "año" in spanish.words_from("otoña").board
    assert "año" not in spanish.words_from("otona").board
    assert "ano" in spanish.blocked


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            "es",
            "soy eres fue tiene tengo hay hizo dijo puede quiere hablan comió vive voy está niñas años kilo",
        ),
        ("fr", "suis est sont fut avait ont fait vais vont peut veux dit mangent parlez pris yeux chats été"),
        ("nl", "ben bent was waren heeft had gaat ging loopt liep kwam zegt gezien huizen aan aarde ijs"),
    ],
)
def test_common_verb_forms_and_plurals_are_board_words(code, words):
    assert folded(code, words) - load_lexicon(code).board == set()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("es", "juan pedro carlos maría diego teresa rusia home single"),
        ("fr", "maria serge oscar jésus bob girl boys home golden"),
        ("nl", "chris henry mary rachel tommy mark the more crazy happy dvd"),
    ],
)
def test_names_and_english_words_are_not_board_words(code, words):
    assert folded(code, words) & load_lexicon(code).board == set()


@pytest.mark.parametrize(
    ("code", "slurs", "rude", "innocent"),
    [
        ("es", "maricón maricones sudacas", "puta putas jodido follaron coño", "cono disputa cálculo pollo"),
        ("fr", "nègre négresses pédés", "merde putes baisait emmerdeur", "salopette député chien violet"),
        ("nl", "neger nikkers flikkers", "kut hoeren geneukt klootzak", "hoera negeren strontium pijp"),
    ],
)
def test_the_blocklists_hold_inflections_and_spare_innocent_words(code, slurs, rude, innocent):
    lexicon = load_lexicon(code)
    assert folded(code, slurs) <= lexicon.slurs
    assert folded(code, rude) <= lexicon.blocked - lexicon.slurs
    assert [word for word in folded(code, innocent) if word in lexicon.blocked or word not in lexicon] == []


@pytest.mark.parametrize("code", languages())
def test_every_board_word_is_attested_in_real_text(code):
    lexicon = load_lexicon(code)
    assert lexicon.board - set(map(lexicon.alphabet.fold, text_zipf(code))) == set()


@pytest.mark.parametrize("code", languages())
def test_every_spelling_has_the_tiles_of_its_word(code):
    alphabet = load_alphabet(code)
    lines = (line.split() for line in read_list(code, "spellings"))
    assert [word for word, *spellings in lines if set(map(alphabet.fold, spellings)) != {word}] == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("es", "camión corazón pingüino también además árbol niño día reunión"),
        ("fr", "garçon été cœur frère côté même hôtel noël œuf"),
        ("nl", "café ideeën ruïne skiën een ijs"),
        ("en", "resume fiancée pate expose"),
    ],
)
def test_a_words_commonest_spelling_is_known(code, words):
    lexicon = load_lexicon(code)
    words = words.split()
    assert [lexicon.spellings.commonest(lexicon.alphabet.fold(word)) for word in words] == words


@pytest.mark.parametrize(
    ("code", "required", "accepted", "never_required"),
    [
        ("es", "mujeres siete", "gatito hacerlo dárselo", "dolaban futboles retardado retardados"),
        ("fr", "infos quiz", "courriel apéro", "traînée traînées"),
        ("nl", "café ideeën", "smoothie ere", "trut trutten ere racisten"),
        ("en", "people", "hella", "stupid nitwit nitwits somewhats"),
    ],
)
def test_everyday_words_score_and_no_board_needs_an_insult_or_an_odd_form(
    code, required, accepted, never_required
):
    lexicon = load_lexicon(code)
    assert folded(code, required) - lexicon.board == set()
    assert [word for word in folded(code, accepted) if word not in lexicon] == []
    assert folded(code, never_required) & lexicon.board == set()

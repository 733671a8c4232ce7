"""What is on a worksheet, as read back from its PDF."""

import random
import re

import pytest
from PIL import ImageOps

from bot import GAMES
from cogs.games.unscramble.paper import scrambles
from cogs.games.wheel.numbered import load_wheels
from cogs.games.wheel.paper import list_wheels, numbered_wheels
from cogs.games.wheel.text import targets_line
from cogs.paper.font import font_characters
from cogs.paper.formats import PageFormat, Paper
from cogs.paper.printout import MAX_PRINTED, print_list
from cogs.paper.words import paper_list
from data.languages import languages
from data.lists import blocked_words, load_lexicon
from db.stored_list import StoredList
from engine.deal import Deal
from engine.errors import InputError
from engine.games.wheel.game import Wheel
from engine.games.wheel.puzzles import WheelOptions, deal_puzzle
from engine.letters import A_TO_Z, signature
from engine.lexicon import Lexicon
from engine.meanings import without_answer
from engine.spellings import Entry
from tests.paper.pdfs import pages_of, paper_size, pictures_of, scrambles_in

PRINTABLES = [spec.paper for spec in GAMES.values() if spec.paper]
A4 = PageFormat()


def printed(*entries, language="en", name="week 3", page_format=A4, denied=()):
    stored = StoredList.of([Entry(each) if isinstance(each, str) else each for each in entries], language)
    return print_list(name, stored, PRINTABLES, page_format, denied)


def listed(words, lexicon, denied=()):
    return paper_list(map(Entry, words), lexicon, denied, font_characters())


@pytest.mark.parametrize(
    ("language", "entry", "tiles", "headings", "answer"),
    [
        ("en", Entry("Wednesday", "", "a day"), "wednesday", ("Name", "Wheel 1", "answers"), "Wednesday"),
        (
            "es",
            Entry("compañero", "el", "pal"),
            "compañero",
            ("Fecha", "Rueda 1", "respuestas"),
            "el compañero",
        ),
        (
            "fr",
            Entry("étudiante", "l'", "student"),
            "etudiante",
            ("Nom", "Roue 1", "réponses"),
            "l'étudiante",
        ),
        (
            "nl",
            Entry("schooltas", "de", "bag"),
            "schooltas",
            ("Naam", "Wiel 1", "antwoorden"),
            "de schooltas",
        ),
    ],
)
def test_a_sheet_is_in_its_lists_language_and_keeps_the_answers_apart(
    language, entry, tiles, headings, answer
):
    printout = printed(entry, language=language)
    puzzles, answers = pages_of(printout.pdf)
    [scramble] = scrambles_in(puzzles).values()
    assert signature(scramble) == signature(tiles) and scramble != tiles
    assert all(text in puzzles for text in ("Week 3", f"{entry.article} {entry.meaning}", *headings[:2]))
    assert entry.spelling not in puzzles
    assert f"1. {answer}" in answers and headings[2] in answers
    assert (printout.summary, printout.notes) == ("2 pages on A4 paper. The answers begin on page 2.", ())


def test_each_answer_has_its_scrambles_number_and_they_are_not_in_alphabetical_order():
    words = ["apple", "banana", "cherry", "damson", "elderberry", "fig", "grape", "huckleberry"]
    puzzles, answers = pages_of(printed(*words).pdf)
    key = {int(number): word for number, word in re.findall(r"(\d+)\. (\w+)", answers)}
    assert sorted(key.values()) == words != list(key.values())
    assert {n: signature(word) for n, word in key.items()} == {
        n: signature(letters) for n, letters in scrambles_in(puzzles).items()
    }


def test_words_that_nothing_tells_apart_point_to_each_other_and_either_is_right():
    puzzles, answers = pages_of(printed("quiet", "quite").pdf)
    assert "other word: see 2" in puzzles and "other word: see 1" in puzzles
    assert len({*scrambles_in(puzzles).values(), "quiet", "quite"}) == 4
    assert "quiet (or quite)" in answers and "quite (or quiet)" in answers
    assert "côte (ou côté)" in pages_of(printed("côte", "côté", language="fr").pdf)[1]


@pytest.mark.parametrize(
    "entries",
    [
        (Entry("côte", "la"), Entry("côté", "le")),
        (Entry("côte", "", "coast"), Entry("côté", "", "side")),
    ],
)
def test_an_article_or_a_meaning_tells_words_apart(entries):
    puzzles, answers = pages_of(printed(*entries, language="fr").pdf)
    assert len(scrambles_in(puzzles)) == 2 and "voir" not in puzzles
    assert "côte" in answers and "côté" in answers and "(ou" not in answers


def test_a_word_with_no_clue_accepts_its_common_anagrams_unless_they_are_denied():
    assert "listen (or enlist, inlets, silent)" in pages_of(printed("listen", denied=["tinsel"]).pdf)[1]


@pytest.mark.parametrize(
    ("answer", "meaning", "shown"),
    [
        ("orbit", "Orbits, as in: the moon's ORBIT.", "___, as in: the moon's ___."),
        ("cafe", "a small café", "a small ___"),
        ("planets", "more than one planet", "more than one ___"),
        ("weekend", "le week-end", "le ___-___"),
        ("art", "arts, at a party", "___, at a party"),
        ("animal", "Animal.", ""),
        ("familia", "family", "family"),
        ("dozen", "12", "12"),
    ],
)
def test_a_meaning_does_not_give_its_answer_away(answer, meaning, shown):
    assert without_answer(meaning, answer, A_TO_Z) == shown


def test_a_blanked_meaning_is_reported():
    printout = printed(Entry("orbit", "", "how a moon orbits"))
    assert "how a moon ___" in pages_of(printout.pdf)[0]
    assert printout.notes == ("The meaning gave the answer away, so I blanked that out for: orbit",)


def test_a_teachers_text_is_not_markup():
    meaning = '<b>big</b> &amp; <img src="none.png"/> {x}'
    assert meaning in pages_of(printed(Entry("rocket", "", meaning)).pdf)[0]


def test_what_the_font_lacks_is_left_off_and_reported():
    meanings = {"moon": "Луна", "star": "αστέρι", "sky": "up，above", "sun": "the 太陽", "earth": "أرض"}
    entries = [Entry(word, "", meaning) for word, meaning in meanings.items()]
    printout = printed(*entries, Entry("crater", "", "a hole 🌙"), "nǎi", name="宇宙")
    puzzles, answers = pages_of(printout.pdf)
    assert all(text in puzzles for text in ("Worksheet", "Луна", "αστέρι", "up,above", "a hole"))
    assert len(scrambles_in(puzzles)) == 7 and ". nai" in answers
    assert set(puzzles + answers) <= font_characters()
    assert printout.notes[0].endswith("left off for: crater, earth, nǎi and sun")
    assert "the list's name" in printout.notes[1]


def test_words_that_cannot_be_shown_or_scrambled_are_left_out_and_reported(lexicon):
    printout = printed("lamp", "zzz", "a" * 9, "Planet", min(lexicon.slurs), denied=["planet"])
    puzzles, _ = pages_of(printout.pdf)
    assert list(map(signature, scrambles_in(puzzles).values())) == ["almp"] and "Wheel" not in puzzles
    assert printout.notes == (
        "Left out 2 words that are blocked or denied.",
        "Left out, because no other order of the letters is fit to print: aaaaaaaaa and zzz",
        "No wheel, because no order of the letters is fit to print: aaaaaaaaa",
    )
    with pytest.raises(InputError, match=r"No word of that list.*\n.*zzz"):
        printed("zzz")


def test_no_scramble_is_an_answer_or_rude_in_any_language():
    rude = {word for language in languages() for word in blocked_words(language)} | {"krap", "sap"}
    words = ["hits", "this", "sas", "park", "spa", "tupa", "class", "scrap"]
    paper = listed(words, Lexicon(words), denied=["sap"])
    for seed in range(15):
        rows = scrambles(paper, random.Random(seed)).rows
        assert len(rows) == len(words)
        assert not [row for row in rows if row.letters in words or any(bad in row.letters for bad in rude)]


def test_a_wheel_spells_nothing_rude_or_denied_in_any_direction(lexicon):
    paper = listed(["assistant", "hostility"], lexicon, denied=["sat"])
    for seed in range(15):
        rings = list_wheels(paper, random.Random(seed)).rings
        assert len(rings) == 2
        for ring in rings:
            across = [ring.rim[place] + ring.centre + ring.rim[place + 4] for place in range(4)]
            for run in (ring.rim * 2, *across):
                assert not any(lexicon.hides_blocked(way) or "sat" in way for way in (run, run[::-1]))


@pytest.mark.parametrize("language", languages())
def test_a_numbered_wheel_has_the_games_centre_targets_and_words(language):
    lexicon = load_lexicon(language)
    puzzle = deal_puzzle(load_wheels(language), WheelOptions(), Deal(lexicon, random.Random(1)), number=7)
    game, section = Wheel(puzzle, lexicon, 0), numbered_wheels([7], lexicon)
    [ring], [answer] = section.rings, section.answers
    assert (ring.centre, signature(ring.rim)) == (game.centre, signature(game.letters[1:]))
    assert re.findall(r"\d+", ring.targets) == re.findall(r"\d+", targets_line(game))
    words = [word for line in answer.details[1:] for word in line.partition(": ")[2].split(", ")]
    assert words == [game.spelling(word) for word in game.words.board]
    assert numbered_wheels([6, 7], lexicon).rings[1] == ring


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_every_numbered_wheel_can_be_printed(language):
    count = len(load_wheels(language))
    assert len(numbered_wheels(range(1, count + 1), load_lexicon(language)).rings) == count


@pytest.mark.parametrize(
    ("page_format", "size"),
    [
        (PageFormat(Paper.A4), (595, 842)),
        (PageFormat(Paper.LETTER), (612, 792)),
        (PageFormat(Paper.A4, is_large=True), (842, 595)),
        (PageFormat(Paper.LETTER, is_large=True), (792, 612)),
    ],
)
def test_the_widest_text_stays_inside_the_margins_in_black_and_white(page_format, size):
    entries = Entry("wm" * 7 + "w", "de la", "W" * 200), "baignoire"
    content = printed(*entries, language="fr", name="w" * 30, page_format=page_format).pdf
    assert paper_size(content) == size
    for picture in pictures_of(content):
        left, top, right, bottom = ImageOps.invert(picture.convert("L")).getbbox()
        assert min(left, top, size[0] - right, size[1] - bottom) >= 28
        assert picture.getchannel("R").tobytes() == picture.getchannel("B").tobytes()
    [with_instructions] = [page for page in pages_of(content) if "neuf lettres" in page]
    assert "Roue 1" in with_instructions


def test_the_longest_list_is_printed_whole_and_a_longer_one_is_refused(lexicon):
    words = lexicon.everyday(6)[: MAX_PRINTED + 1]
    assert len(scrambles_in(" ".join(pages_of(printed(*words[1:]).pdf)))) == MAX_PRINTED
    with pytest.raises(InputError, match="up to 200 words, and that list has 201"):
        printed(*words)

import re

import pytest

from data import definitions
from data.definitions import BLANK, MAX_CLUE_LENGTH, Sense, clue, define
from data.lists import blocked_words
from data.scripts import build_definitions
from data.scripts.build_definitions import SHIPPED, first_glosses, read_pages, write_pages
from data.scripts.glosses import MAX_GLOSS_LENGTH, is_offensive, mentions, plain_gloss
from data.scripts.hard_words import Tally, hard_words, tally
from data.scripts.ranking import ANIMAL, FOOD, PERSON, PLANT
from data.scripts.senses import MAX_SENSES, Chooser, CorrectionError, Corrections, read_corrections
from data.scripts.wordnet import FILES, Meaning, WordNet, read_wordnet


@pytest.fixture(scope="module")
def shipped():
    rows = (line.split("\t") for page in read_pages(SHIPPED).values() for line in page.splitlines())
    return {word: list(map(Sense, cells[0::3], cells[1::3], cells[2::3])) for word, *cells in rows}


def meaning(gloss, count=0, spelling="kite", usages=(), **kind):
    return Meaning(spelling, "noun", gloss, frozenset(usages), count, **kind)


def glosses(word, meanings, **corrections):
    wordnet = WordNet({("kite", "noun"): meanings}, {})
    chooser = Chooser(wordnet, Corrections(**corrections), {"kite", "kites"}, {"grawlix"})
    return [sense.gloss for sense in chooser.senses(word)]


def test_nearly_every_board_word_is_defined(shipped, lexicon):
    assert len(lexicon.board & shipped.keys()) >= 0.95 * len(lexicon.board)


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        *(("are", "be"), ("was", "be"), ("has", "have"), ("does", "do"), ("went", "go")),
        *(("cats", "cat"), ("geese", "goose"), ("children", "child"), ("leaves", "leaf"), ("cities", "city")),
        *(("cared", "care"), ("hoping", "hope"), ("hopping", "hop"), ("singed", "singe"), ("oddest", "odd")),
    ],
)
def test_an_inflected_form_finds_its_lemma(word, lemma):
    assert define(word)[0].lemma == lemma


@pytest.mark.parametrize(
    ("word", "phrase"),
    [
        *(("his", "belonging to him"), ("the", "particular"), ("may", "permission"), ("can", "able")),
        *(("cans", "container"), ("van", "truck"), ("tuna", "fish"), ("kite", "plaything")),
        *(("kites", "plaything"), ("table", "furniture"), ("fig", "fruit"), ("mug", "cup")),
        *(("gamer", "video games"), ("online", "internet"), ("tigers", "feline"), ("runner", "athlete")),
        *(("feathers", "bird"), ("chess", "board game"), ("skied", "snow"), ("glasses", "optical")),
        *(("hands", "end of the arm"), ("salary", "pay"), ("salaries", "pay"), ("sloth", "animal")),
    ],
)
def test_the_everyday_sense_is_first(word, phrase):
    assert phrase in define(word)[0].gloss


@pytest.mark.parametrize(
    ("word", "phrase"),
    [("frog", "French"), ("cracker", "White"), ("tart", "woman"), ("pansy", "timid"), ("nuts", "mentally")],
)
def test_an_innocent_word_has_no_offensive_sense(word, phrase):
    assert define(word)
    assert not any(phrase in sense.gloss for sense in define(word))


def test_no_entry_shows_a_blocked_word(shipped):
    blocked = blocked_words()
    assert blocked.isdisjoint(shipped)
    texts = {f"{sense.lemma} {sense.gloss}" for senses in shipped.values() for sense in senses}
    assert [text for text in texts if mentions(text, blocked)] == []


def test_every_entry_fits_a_message(shipped):
    for senses in shipped.values():
        assert 1 <= len(senses) <= MAX_SENSES
        assert all(0 < len(sense.gloss) <= MAX_GLOSS_LENGTH + 1 for sense in senses)


def test_the_corrections_are_in_the_archive(shipped):
    corrections = read_corrections()
    plain = {(lemma, gloss): start for lemma, start, gloss in corrections.plain}
    for word, start in corrections.first.items():
        for sense in shipped.get(word, [])[:1]:
            # Two files that quote the same gloss can quote different lengths of it.
            quoted = plain.get((sense.lemma, sense.gloss))
            assert (quoted or sense.gloss).startswith(start) or (quoted and start.startswith(quoted))
    shown = {(sense.lemma, sense.gloss) for senses in shipped.values() for sense in senses}
    assert {(lemma, gloss) for lemma, gloss in plain if lemma in shipped} <= shown
    for sense in corrections.written + corrections.added:
        assert sense.lemma not in shipped or sense in shipped[sense.lemma]
    hidden = tuple(start for lemma, start in corrections.hidden if lemma == "*")
    assert not any(sense.gloss.startswith(hidden) for senses in shipped.values() for sense in senses)


def test_under_one_percent_of_short_common_words_open_with_a_hard_word(lexicon):
    first = first_glosses(read_pages(SHIPPED))
    found = tally(
        {word: first[word] for word in lexicon.board & first.keys()}, common_only=True, short_only=True
    )
    assert found.total > 5000
    assert found.share < 0.01, found.hard


def test_hard_words_are_counted_for_the_group_asked_for():
    assert hard_words("the (Prehensile) end of a person's well-known arm") == ["prehensile"]
    hard = "something that remunerates"
    first = {"wage": hard, "payment": hard, "emolument": hard, "yodel": hard, "cat": "a pet"}
    assert tally(first, common_only=True, short_only=True) == Tally(["wage"], 2)
    assert tally(first, common_only=False, short_only=True) == Tally(["wage", "yodel"], 3)
    assert tally(first, common_only=True, short_only=False) == Tally(["payment", "wage"], 3)


def test_a_plain_wording_is_short_and_easy_and_needs_no_blank(monkeypatch):
    monkeypatch.setattr(definitions, "define", lambda word: (Sense(word, "noun", gloss),))
    for lemma, _, gloss in read_corrections().plain:
        assert len(gloss) <= 70 and not hard_words(gloss), lemma
        assert clue(lemma) == gloss


def test_a_lookup_reads_its_whole_line_and_no_other(shipped):
    words = list(shipped)
    for word in [*words[::500], words[-1]]:
        assert list(define(word)) == shipped[word]


@pytest.mark.parametrize("text", ["", "c", "ca", "catz", "zzzz", "cat\tcat", "../cat", "кот"])
def test_anything_else_has_no_senses(text):
    assert define(text) == ()


@pytest.mark.parametrize(
    ("word", "lemma", "gloss", "expected"),
    [
        ("runners", "runner", "someone who runs, or is Running", "someone who _, or is _"),
        ("geese", "goose", "a goose or goose-like bird", "a _ or _-like bird"),
        ("unhappily", "unhappily", "in a way that is not happy", "in a way that is not _"),
        ("baker", "baker", "one whose trade is baking", "one whose trade is _"),
        ("teapot", "teapot", "a pot for tea", "a _ for _"),
        ("decision", "decision", "the act of deciding", "the act of _"),
        ("theory", "theory", "the idea behind a thing", "the idea behind a thing"),
        ("kite", "kite", "a toy; " + "long " * 30, "a toy"),
        ("kite", "kite", f"a toy ({'long; ' * 30}) on a string", "a toy on a string"),
        ("kite", "kite", "long " * 30, "long " * 19 + "long…"),
    ],
)
def test_a_clue_is_short_and_hides_the_words_relatives(monkeypatch, word, lemma, gloss, expected):
    monkeypatch.setattr(definitions, "define", lambda word: (Sense(lemma, "noun", gloss),))
    assert clue(word) == expected.replace("_", BLANK)


def test_no_clue_gives_its_word_away(shipped):
    for word in list(shipped)[::50]:
        assert 0 < len(clue(word)) <= MAX_CLUE_LENGTH
        assert {word, shipped[word][0].lemma}.isdisjoint(re.findall("[a-z]+", clue(word).lower()))


def test_an_undefined_word_has_no_clue():
    assert clue("zzzz") == ""


def test_a_newly_blocked_word_is_hidden_without_a_rebuild(monkeypatch):
    monkeypatch.setattr(definitions, "blocked_words", lambda: {"goose"})
    assert define("goose") == define("geese") == ()


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        ('a toy; "fly a kite"', "a toy"),
        ('a toy (as in "a box kite") on a string', "a toy on a string"),
        ("called `sail'--at sea", "called 'sail' - at sea"),
        ("a toy; " + "long " * 50, "a toy"),
    ],
)
def test_a_gloss_is_the_definition_alone(raw, plain):
    assert plain_gloss(raw) == plain


def test_offence_is_found_by_label_wording_or_blocked_word():
    assert is_offensive(meaning("a person", usages=["ethnic_slur"]), set())
    assert is_offensive(meaning("offensive term for a person"), set())
    assert is_offensive(meaning("a kind of Grawlix"), {"grawlix"})
    assert not is_offensive(meaning("an offensive move in a game"), {"grawlix"})


def test_senses_go_by_use_unless_corrected():
    meanings = [meaning("a cheque"), meaning("a hawk", 5), meaning("a name", 9, "Kite"), meaning("a grawlix")]
    assert glosses("kites", meanings) == ["a hawk", "a cheque"]
    assert glosses("kites", meanings, first={"kite": "a che"}) == ["a cheque", "a hawk"]
    assert glosses("kites", meanings, hidden=[("kite", "a hawk")]) == ["a cheque"]
    assert glosses("kites", meanings, written=[Sense("kite", "noun", "a toy")]) == ["a toy"]
    assert glosses("kites", meanings, added=[Sense("kite", "noun", "a toy")]) == [
        "a toy",
        "a hawk",
        "a cheque",
    ]


def test_a_plain_wording_takes_the_place_of_its_sense_in_every_form():
    meanings = [meaning("a raptor", 5), meaning("a plaything"), meaning("a raptor's call")]
    plain = [("kite", "a raptor", "a bird"), ("kite", "a play", "a toy")]
    for word in ("kite", "kites"):
        assert glosses(word, meanings, plain=plain) == ["a bird", "a toy", "a raptor's call"]
        assert glosses(word, meanings, plain=plain, first={"kite": "a plaything"})[:2] == ["a toy", "a bird"]


@pytest.mark.parametrize(
    ("starts", "message"),
    [(["a toy"], "0 senses of kite"), (["a h"], "2 senses of kite"), (["a ha", "a hawk"], "two lines")],
)
def test_a_plain_wording_must_name_one_sense_of_its_own(starts, message):
    plain = [("kite", start, "a bird") for start in starts]
    with pytest.raises(CorrectionError, match=message):
        glosses("kite", [meaning("a hawk"), meaning("a hoax")], plain=plain)


@pytest.mark.parametrize(
    ("top", "rival", "swapped"),
    [
        (meaning("a tree", category=PLANT), meaning("a fruit", category=FOOD), True),
        (meaning("a leaf", category=PLANT), meaning("a cut", category=FOOD, leading=False), False),
        (meaning("flesh of a bird", category=FOOD), meaning("a bird", category=ANIMAL), True),
        (meaning("a meal", category=FOOD), meaning("a dog", category=ANIMAL), False),
        (meaning("a cheat", category=PERSON, leading=False), meaning("a bird", category=ANIMAL), True),
        (meaning("a ruler", category=PERSON), meaning("a moth", category=ANIMAL), False),
    ],
)
def test_a_fruit_comes_before_its_plant_and_an_animal_before_its_meat_or_nickname(top, rival, swapped):
    assert glosses("kite", [top, rival])[0] == (rival if swapped else top).gloss


def first_gloss(word, meanings):
    return (
        Chooser(WordNet(meanings, {}), Corrections(), {"run", "runs", "running"}, set()).senses(word)[0].gloss
    )


def test_a_form_in_s_opens_as_its_lemma_does():
    meanings = {("run", "noun"): [meaning("a score", 10)], ("run", "verb"): [meaning("go fast", 30)]}
    assert first_gloss("runs", meanings) == first_gloss("run", meanings) == "go fast"


@pytest.mark.parametrize(("leading", "expected"), [(True, "a sport"), (False, "go fast")])
def test_a_form_is_read_as_its_verb_unless_it_has_a_sense_of_its_own(leading, expected):
    meanings = {
        ("running", "noun"): [meaning("a sport", leading=leading)],
        ("run", "verb"): [meaning("go fast")],
    }
    assert first_gloss("running", meanings) == expected


def test_a_correction_that_matches_nothing_is_an_error():
    with pytest.raises(CorrectionError, match="no sense of kite"):
        glosses("kite", [meaning("a hawk")], first={"kite": "a toy"})


@pytest.fixture
def tiny_wordnet(tmp_path):
    contents = {
        "data.noun": "  1 a licence\n00000001 05 n 01 goose 0 000 | a bird  \n",
        "index.noun": "goose n 1 0 1 1 00000001\n",
        "noun.exc": "geese goose\n",
        "cntlist.rev": "goose%1:05:00:: 1 7\n",
    }
    for name in FILES:
        (tmp_path / name).write_text(contents.get(name, ""))
    return tmp_path


def test_wordnet_is_read_with_its_counts_and_irregular_forms(tiny_wordnet):
    assert read_wordnet(tiny_wordnet) == WordNet(
        {("goose", "noun"): [meaning("a bird", 7, "goose", category=ANIMAL)]}, {("geese", "noun"): ["goose"]}
    )


def test_the_build_repeats_itself_and_check_sees_a_stale_archive(tiny_wordnet, monkeypatch):
    monkeypatch.setattr(build_definitions, "read_corrections", Corrections)
    monkeypatch.setattr(build_definitions, "read_list", lambda *_: ["goose", "geese", "gosling"])
    archive = tiny_wordnet / "senses.zip"
    options = ["--wordnet", str(tiny_wordnet), "--output", str(archive)]
    build_definitions.main(options)
    built = archive.read_bytes()
    assert read_pages(archive)["ge.tsv"] == "geese\tgoose\tnoun\ta bird\n"
    build_definitions.main(options)
    build_definitions.main([*options, "--check"])
    assert archive.read_bytes() == built

    write_pages(archive, {"ge.tsv": "stale"})
    with pytest.raises(SystemExit, match="out of date"):
        build_definitions.main([*options, "--check"])
    assert read_pages(archive) == {"ge.tsv": "stale"}


def test_a_missing_wordnet_is_named(tmp_path):
    with pytest.raises(SystemExit, match="apt install wordnet-base"):
        build_definitions.main(["--wordnet", str(tmp_path)])

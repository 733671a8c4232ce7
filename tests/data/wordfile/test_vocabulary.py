"""Vocabulary as teachers write it: with articles, endings and meanings, and in any of the languages."""

import pytest

from data.lists import load_lexicon
from data.wordfile import read_word_file
from data.wordfile.limits import MAX_COLUMNS, MAX_MEANING_LENGTH
from engine.errors import InputError
from engine.spellings import Entry
from tests.data.wordfile.files import document, workbook


def read(content, language="en", **options):
    lexicon = load_lexicon(language)
    content = content.encode() if isinstance(content, str) else content
    return read_word_file(content, lexicon.blocked, lexicon=lexicon, **options)


def written(file):
    """The entries as "el|perro=dog", with commas between them."""
    return ", ".join(
        f"{article and article + '|'}{spelling}{meaning and '=' + meaning}"
        for spelling, article, meaning in file.entries
    )


LISTS = [
    ("nl", "de trein\nhet plein", "de|trein, het|plein"),
    ("es", "el perro\nla casa\nárbol", "el|perro, la|casa, árbol"),
    ("es", "El perro\nLa casa", "El|perro, La|casa"),
    ("es", "Los animales\nel perro\nel gato", "el|perro, el|gato"),
    ("es", "el perro, el gato, la casa", "el|perro, el|gato, la|casa"),
    ("es", "1. el perro\n2. la niña.\n3. ¿dónde?", "el|perro, la|niña, dónde"),
    (
        "fr",
        "un lapin\nl’école\nse laver\nl'œuf\ns'asseoir",
        "un|lapin, l’|école, se|laver, l'|œuf, s'|asseoir",
    ),
    ("fr", "un(e) ami(e)\nheureux/euse\ncher/ère\nde l'eau", "un(e)|ami, heureux, cher, de l'|eau"),
    ("en", "to scream\nto whisper\na lamp", "to|scream, to|whisper, a|lamp"),
    ("es", "redondo/a", "redondo"),
    ("es", "el/la profesor/a\nbonito(a)\nalto/-a", "el/la|profesor, bonito, alto"),
    ("es", "palabra\nniño\nárbol", "niño, árbol"),
    ("fr", "mot\nélève\ngarçon", "élève, garçon"),
    ("nl", "woord\nideeën\nhuis", "ideeën, huis"),
    ("es", "Semana 1;Semana 2\nperro;gato\ncasa;mesa", "perro, gato, casa, mesa"),
    ("fr", "Semaine 1 : maison, lapin\nSemaine 2 : école, jardin", "maison, lapin, école, jardin"),
    ("es", "papa\npapá\nPAPA", "papa, papá"),
    ("en", "sun, run, fun | pen, hen, ten", "sun, run, fun, pen, hen, ten"),
    ("en", "sun, run | pen, hen\nbig, dig | cat, hat", "sun, run, pen, hen, big, dig, cat, hat"),
    (
        "en",
        "she I over down make\nsaid look little come A",
        "she, over, down, make, said, look, little, come",
    ),
    ("en", "she I over down make\n" * 3, "she, over, down, make"),
    (
        "en",
        "the and you that was\nfor are with his they\nthis have from one had",
        "the, and, you, that, was, for, are, with, his, they, this, have, from, one, had",
    ),
    ("nl", "de trein", "de|trein"),
    ("en", "Unnamed: 0,Unnamed: 1,Unnamed: 2\nWord,,\nlamp,,\nriver,,", "lamp, river"),
    ("en", "Spellings for May,Unnamed: 1,Unnamed: 2\n,,\nWord,,\nlamp,,\nriver,,", "lamp, river"),
    ("es", "el perro (dog)\nla casa (house)", "el|perro=dog, la|casa=house"),
    ("fr", "le garçon,boy\nle lapin,rabbit", "le|garçon=boy, le|lapin=rabbit"),
    ("es", "palabra,word\nperro,dog\ngato,cat", "palabra=word, perro=dog, gato=cat"),
    ("es", "perro,dog\npalabra,word\ngato,cat", "perro=dog, palabra=word, gato=cat"),
    (
        "nl",
        "de lente = spring\nde zomer = summer\nde winter = winter",
        "de|lente=spring, de|zomer=summer, de|winter=winter",
    ),
    ("fr", "le train,train\nle bus,bus\nla voiture,car", "le|train=train, le|bus=bus, la|voiture=car"),
    ("en", "to scream: shout\nto grin: smile", "to|scream=shout, to|grin=smile"),
    ("es", "naturaleza,nature\nárbol,tree", "naturaleza=nature, árbol=tree"),
    ("es", "la semana,week\nel mes,month", "la|semana=week, el|mes=month"),
    ("en", "novel,genre\npoem,verse", "novel=genre, poem=verse"),
    ("en", "The Tudors\nking\nqueen\n\nThe Vikings\nraid\nship", "king, queen, raid, ship"),
    (
        "fr",
        "le la les un une des\net est dans avec pour\nil elle nous vous",
        "les, une, des, est, dans, avec, pour, elle, nous, vous",
    ),
    ("es", "lunes: Monday\nmartes: Tuesday", "lunes=Monday, martes=Tuesday"),
    ("es", "casa / house\nperro / dog", "casa=house, perro=dog"),
    ("fr", "chien\nheureux, -euse\nmaison\nécole", "chien, heureux, maison, école"),
    ("es", "el perro el gato la casa", "perro, gato, casa"),
    ("es", "perro (m)\ncasa (f)", "perro, casa"),
    ("es", "perro (m) = dog\ncasa (f) = house, home", "perro=dog, casa=house, home"),
    ("es", "redondo/a - round\nalto/a - tall", "redondo=round, alto=tall"),
    ("en", "lamp [lamp] n. a light\nriver /riva/ n. a stream", "lamp=a light, river=a stream"),
    ("en", "a light,lamp\na stream,river", "lamp=a light, river=a stream"),
    (
        "en",
        "lamp,noun,a light\nwrite,verb,to mark\nriver,noun,a stream",
        "lamp=a light, write=to mark, river=a stream",
    ),
    ("en", "Word,Example,Level\nlamp,The lamp is on.,1\nriver,A river runs.,2", "lamp, river"),
    ("nl", "de,trein,train\nhet,plein,square", "de|trein=train, het|plein=square"),
    ("nl", "woord;lidwoord;betekenis\ntrein;de;rijdt op rails", "de|trein=rijdt op rails"),
    ("fr", '{"le chien": "dog", "l\'école": "school"}', "le|chien=dog, l'|école=school"),
    ("fr", '["le chien", "la maison"]', "le|chien, la|maison"),
    ("fr", workbook([["Mot", "Traduction"], ["la forêt", "forest"]]), "la|forêt=forest"),
]


@pytest.mark.parametrize(("language", "content", "entries"), LISTS, ids=[entries for *_, entries in LISTS])
def test_a_list_reads_the_same_whether_its_language_is_given_or_guessed(language, content, entries):
    assert written(read(content, language)) == entries
    for server in {"en", language}:
        guessed = read(content, server, guess_language=True)
        assert (written(guessed), guessed.language) == (entries, language)


@pytest.mark.parametrize("sign", [": ", " = ", " : ", " - ", "\t"])
@pytest.mark.parametrize("phrases", [1, 9])
@pytest.mark.parametrize("server", ["nl", "en"])
def test_meanings_are_kept_and_phrases_reported_however_many_there_are(sign, phrases, server):
    pairs = [("koken", "to cook"), ("de sleutel", "the key"), *[("op tijd zijn", "to be on time")] * phrases]
    file = read("\n".join(map(sign.join, pairs)), server, guess_language=True)
    assert file.entries == (Entry("koken", "", "to cook"), Entry("sleutel", "de", "the key"))
    assert [(skip.text, skip.reason) for skip in file.skipped] == [
        ("op tijd zijn", "more than one word")
    ] * phrases


def test_of_two_languages_the_lists_own_gives_the_words_and_the_other_their_meanings():
    text = "inglés,español\nbeach,playa\nbed,la cama"
    assert written(read(text, "es")) == "playa=beach, la|cama=bed"
    assert written(read(text, "en")) == "beach=playa, bed=la cama"
    assert read(text, "en", column="español", guess_language=True).language == "es"


@pytest.mark.parametrize(
    ("language", "text", "entries"),
    [
        ("es", "to eat\tcomer\nto drink\tbeber", "comer=to eat, beber=to drink"),
        ("es", "the cat\tel gato\nred\trojo\nbig\tgrande", "el|gato=the cat, rojo=red, grande=big"),
        ("fr", "house\tla maison\nbed\tle lit", "la|maison=house, le|lit=bed"),
        (
            "nl",
            "dog = de hond\nhouse = het huis\nbook = het boek",
            "de|hond=dog, het|huis=house, het|boek=book",
        ),
    ],
)
def test_english_beside_the_lists_language_is_its_meanings_even_if_it_comes_first(language, text, entries):
    assert written(read(text, language)) == entries


def test_sentences_with_no_full_stop_are_not_lists():
    with pytest.raises(InputError, match="no words"):
        read("I can see the big red dog\nWe like to run and jump")


def test_flashcards_and_word_tables_give_their_meanings():
    cards = "#separator:tab\nla forêt\tforest\nle lac\tlake"
    table = document([["Anglais", "Français"], ["forest", "la forêt"], ["lake", "le lac"]])
    assert {written(read(content, "fr")) for content in (cards, table)} == {"la|forêt=forest, le|lac=lake"}


def test_another_languages_article_makes_a_phrase():
    file = read("lamp\nriver\nel perro")
    assert (file.words, file.skipped[0].reason) == (("lamp", "river"), "more than one word")


@pytest.mark.parametrize(
    ("server", "text", "language"),
    [
        ("en", "niño\nmañana\nsueño", "es"),
        ("en", "cumpleaños\ncompañeros", "es"),
        ("en", "table\npain\nmain", "en"),
        ("fr", "table\npain\nmain", "fr"),
        ("en", "café\nnaïve\nlamp", "en"),
        ("en", "Zeus\nHera\nApollo\nAthena\nHermes", "en"),
        ("nl", "because\nfriend\npeople", "en"),
    ],
)
def test_the_servers_language_holds_unless_the_words_are_plainly_in_another(server, text, language):
    assert read(text, server, guess_language=True).language == language


def test_a_guessed_language_frees_its_own_words_but_not_the_servers_rude_ones():
    file = read("blanco\nnegro\nrojo\nverde\nfuck\nmierda\nazul\namarillo", guess_language=True)
    assert file.words == ("amarillo", "azul", "blanco", "negro", "rojo", "verde")


def test_typos_and_strange_encodings_are_named_as_unknown():
    assert read("élève\nèleve\neleves\nmaisonn\nmaison", "fr").unknown == ("èleve", "maisonn")
    assert read("lamp\ncafé\n".encode("mac-roman")).unknown == ("cafŽ",)
    assert len(read("собака\nкошка\n".encode("cp1251")).unknown) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    ("language", "text"), [("es", "niño\nperro"), ("fr", "cœur\r\nl’été"), ("nl", "huis\nskiën")]
)
def test_every_usual_encoding_keeps_the_accents(encoding, language, text):
    assert read(text.encode(encoding), language).entries == read(text, language).entries


def test_a_meaning_is_one_short_clean_line_with_no_blocked_word():
    file = read(f'word,meaning\nlamp,"a light\n\u202ethat stands"\nriver,{"long " * 60}\nstone,a shit rock')
    lamp, river, stone = (entry.meaning for entry in file.entries)
    assert (lamp, len(river), river[-1], stone) == ("a light; that stands", MAX_MEANING_LENGTH, "…", "")
    assert str(file.skipped[-1]) == "line 5: stone (taken without its meaning, which has a blocked word)"


def test_a_line_may_have_any_number_of_words_but_a_table_is_read_only_so_far_to_the_right(lexicon):
    words = lexicon.everyday(7)[: 3 * MAX_COLUMNS]
    assert read(",".join(words)).words == words
    file = read(f"word{',' * MAX_COLUMNS}extra\nlamp{',' * MAX_COLUMNS}river")
    assert (file.words, str(file.skipped[-1])) == (("lamp",), "line 2: river (too far to the right)")


@pytest.mark.parametrize("meaning", ["किताब", "หนังสือ", "کتاب\u200cها", "👩\u200d🏫 27 ㎡"])
def test_a_meaning_in_any_script_is_kept_as_it_is(meaning):
    assert read(f"word,meaning\nbook,{meaning}").entries[0].meaning == meaning

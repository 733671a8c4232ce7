"""Words are shown as they are spelt, and a server's lists keep what their authors wrote."""

import csv
import io

import pytest

from db import word_lists
from db.stored_list import StoredList
from tests.club import labels_of, text_of, told
from tests.cogs.classes import assign, start

VOCABULARY = 'la forêt,forest\nl’école,"=school; -ish"\nParis,\nmot,word\ncôte,coast\ncôté,side\n'


async def upload(manager, text, filename="week.csv", **options):
    content = text if isinstance(text, bytes) else text.encode()
    return (await manager.slash("words import", file=(filename, content), **options)).response


def stored(club, name="week"):
    return club.rows(f"SELECT words, details, language FROM word_lists WHERE name = '{name}'")[0]


async def test_found_and_missed_words_have_their_accents_and_tiles_have_none(club, ann):
    await ann.slash("twist start", letters="garçon", language="fr")
    assert "Ç" not in ann.sees.splitlines()[0]
    await ann.say("garcon", "garcon")
    assert "GARÇON +8" in ann.sees and "garçon" in ann.sees and "GARCON" not in ann.sees
    await ann.slash("twist stop")
    await ann.slash("twist start", letters="camion", language="es")
    await ann.slash("twist stop")
    assert "camión" in ann.sees and "camion" not in ann.sees


@pytest.mark.parametrize(("typed", "shown"), [("côte", "CÔTE"), ("COTE", "COTE"), ("cöte", "CÔTÉ")])
@pytest.mark.parametrize("mode", ["race", "everyone"])
async def test_of_several_spellings_the_players_is_shown_if_it_is_right(club, ann, typed, shown, mode):
    await ann.slash("twist start", letters="cotees", language="fr", mode=mode)
    await (ann.say(typed) if mode == "race" else ann.slash("guess", word=typed))
    await club.restart()
    await ann.slash("twist stop")
    assert any(shown in text_of(board).split() for board in ann.boards)


async def test_a_ligature_leaves_the_columns_straight(ann):
    await ann.slash("twist start", letters="coeurs", language="fr")
    blanks = ann.sees.split("```")[1]
    await ann.say("coeur", "soeur")
    grid = ann.sees.split("```")[1]
    assert "CŒUR " in grid and "SŒUR" in grid
    assert [line.rfind("•") for line in grid.splitlines() if line.endswith("•")] == [
        line.rfind("•")
        for line, now in zip(blanks.splitlines(), grid.splitlines(), strict=True)
        if now.endswith("•")
    ]


async def test_a_wheels_word_has_its_accents_even_if_no_dictionary_has_it(ann):
    await ann.slash("wheel start", word="francaise", language="fr")
    await ann.slash("wheel solution")
    assert "**française**" in ann.sees
    await ann.slash("wheel start", word="Andalucía", language="es")
    await ann.say("andalucia")
    await ann.slash("wheel solution")
    assert "**ANDALUCÍA**" in ann.sees


async def test_jottos_guesses_and_secrets_have_their_accents(ann):
    await ann.fill(await ann.slash("jotto start", language="fr", autoscore=True), "côte")
    assert "CAFÉ" in told(await ann.slash("guess", word="cafe")).upper()
    await ann.slash("jotto resign")
    assert "CAFÉ" in ann.sees and "**CÔTE**" in ann.sees


async def test_define_never_gives_the_english_look_alike_unasked(club, ann, manager):
    english = told(await ann.slash("define", word="pain"))
    await manager.slash("settings language", language="fr")
    french = (await ann.slash("define", word="pain")).response
    assert "**PAIN** is a valid word in Français" in text_of(french) and "noun" not in text_of(french)
    assert told(await ann.press("Define the English word", french)) == english
    boy = (await ann.slash("define", word="garcon")).response
    assert "**GARÇON**" in text_of(boy) and not labels_of(boy)
    assert "GEESE · English" in told(await ann.slash("define", word="geese"))


async def test_define_follows_the_channels_latest_round_for_an_hour(club, ann):
    await ann.slash("twist start", language="fr")
    assert "Français" in told(await ann.slash("define", word="pain"))
    await club.wait(120)
    assert "Français" in told(await ann.slash("define", word="pain"))
    await club.wait(3600)
    assert "noun" in told(await ann.slash("define", word="pain"))


async def test_an_open_assignment_does_not_choose_the_language_of_define(club, ann, bob, manager):
    await assign(manager, "garden")
    await start(bob)
    await ann.slash("twist start", language="fr")
    await club.wait(120)
    assert "Français" in told(await ann.slash("define", word="pain"))


async def test_a_spanish_list_in_an_english_server_is_played_in_spanish(club, ann, manager):
    report = text_of(await upload(manager, "niño\nmañana\nsueño"))
    assert "Language: **Español**" in report and "I guessed" in report and "dictionary" not in report
    await manager.slash("words deny", words="sueño mañana")
    await ann.slash("unscramble start", list="week")
    game = club.game(ann)
    assert (game.lexicon.language, game.words.board) == ("es", ("niño",))
    await ann.say("nino")
    assert not game.scores
    await ann.say("niño")
    assert game.scores[ann.id] == 4


async def test_a_chosen_language_beats_the_lists_and_its_words_keep_their_spelling(club, ann, manager):
    await upload(manager, "niño\nmañana")
    await ann.slash("twist start", list="week", language="en")
    await ann.say("manana")
    assert club.game(ann).lexicon.language == "en" and "MAÑANA" in ann.sees


async def test_a_lists_spelling_beats_the_commonest_unless_it_only_lacks_its_accents(club, ann, manager):
    await upload(manager, "côte\nfrere", language="fr")
    await ann.slash("unscramble start", list="week")
    await club.restart()
    for word in [jumble.answer for jumble in club.game(ann).puzzle.jumbles]:
        await ann.say(word)
    assert {"CÔTE", "FRÈRE"} <= set(ann.sees.split())


async def test_a_pasted_list_has_the_language_that_was_chosen_and_keeps_it(club, manager):
    await manager.fill(await manager.slash("words paste", list="week", language="fr"), "table, pain")
    await manager.fill(await manager.slash("words paste", list="week"), "le lac")
    assert stored(club) == ("lac pain table", "lac\tle\t", "fr")
    assert "Français" in told(await manager.slash("words list"))


async def test_an_import_names_the_words_that_the_dictionary_lacks(manager):
    report = text_of(await upload(manager, "recieve\nfriend\nbecuase\naccommodation"))
    assert "aren't in my dictionary: recieve, becuase" in report and "more than 9 letters" in report
    many = await upload(manager, "\n".join(f"zz{a}{b}" for a in "abcdefg" for b in "abcdefg"), "many.txt")
    assert len((await many.attachments[0].read()).split()) == 49


async def test_an_export_imports_back_as_the_same_list(club, manager):
    await upload(manager, VOCABULARY, language="fr")
    content = await (await manager.slash("words export")).response.attachments[0].read()
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [rows[2][name] for name in ("word", "spelling", "article")] == ["ecole", "école", "l’"]
    assert rows[2]["meaning"].startswith("'=")
    report = await upload(manager, content, list="copy")
    assert stored(club, "copy") == stored(club) and len(rows) == 6
    assert "left out" not in text_of(report)


async def test_an_older_list_gains_its_accents_from_a_new_import_and_undo_takes_them_back(club, ann, manager):
    old = StoredList("ecole garcon lapin")
    await club.env.bot.services.database.write(word_lists.put, club.guild.id, "week", old)
    await ann.slash("twist start", list="week", language="fr")
    await ann.slash("twist stop")
    assert "garçon" in ann.sees
    report = await upload(manager, "l'école,school\nle garçon,boy\nle lapin,rabbit\nle lac,lake")
    assert stored(club)[::2] == ("école garçon lac lapin", "fr")
    assert "took 1 word back" in told(await manager.press("Undo", report))
    assert stored(club) == old


async def test_a_word_is_removed_by_its_very_spelling_or_else_by_its_tiles(club, manager):
    await upload(manager, VOCABULARY, language="fr")
    await manager.slash("words remove", words="côté ecole paris")
    assert stored(club)[0] == "côte forêt mot"
    await manager.slash("words deny", words="café")
    assert "no longer denied" in told(await manager.slash("words allow", words="cafe"))


async def test_an_allowed_word_never_respells_one_of_the_dictionarys(ann, manager):
    await manager.slash("words allow", words="thé hérmo")
    await ann.slash("twist start", letters="mother")
    await ann.say("the", "hermo")
    assert "THE +1" in ann.sees and "HÉRMO +4" in ann.sees


async def test_a_secrets_spelling_is_its_keepers_alone(club, ann, bob):
    await ann.fill(await ann.slash("jotto start", language="fr", opponent=bob.member), "côte")
    await bob.fill(await bob.press("Accepter"), "côté")
    assert "||CÔTE||" in told(await ann.press("Carnet", (await ann.press("Plus")).response))
    await ann.slash("guess", word="coté")
    await bob.slash("jotto resign")
    assert "**CÔTE**" in ann.sees and "**CÔTÉ**" in ann.sees


async def test_a_few_words_of_another_language_are_read_in_it_and_leave_the_lists_alone(club, manager):
    await upload(manager, "lamp\nriver\nstone\ncloud")
    report = text_of(await upload(manager, "el niño\nla mañana"))
    assert "Language: **English**" in report and "these words are in Español" in report
    assert stored(club)[::2] == ("cloud lamp mañana niño river stone", "en")
    await upload(manager, "el sueño", language="es")
    assert stored(club)[2] == "es"


async def test_a_later_import_corrects_an_accent_but_keeps_another_word_of_the_same_tiles(club, manager):
    await upload(manager, "el arbol,tree\nla papa,potato\nla pena,sorrow")
    await upload(manager, "árbol\npeña")
    await upload(manager, "el papá,dad\nla casa,house")
    assert stored(club)[0] == "árbol casa papa papá pena peña"
    assert "árbol\tel\ttree" in stored(club)[1]


async def test_a_list_too_large_for_one_import_is_exported_in_parts(club, manager, monkeypatch):
    await upload(manager, VOCABULARY, language="fr")
    monkeypatch.setattr("cogs.words.export.MAX_BYTES", 120)
    before = len(manager.messages)
    await manager.slash("words export")
    files = [file for message in manager.messages[before:] for file in message.attachments]
    assert len(files) > 1 and files[0].filename == "week (1).csv"
    for file in files:
        await upload(manager, await file.read(), list="copy")
    assert stored(club, "copy") == stored(club)


async def test_a_match_from_a_list_and_the_longest_word_keep_the_lists_spelling(club, ann, manager):
    await upload(manager, "pêcher\npêcheur", language="fr")
    await ann.slash("twist start", list="week", rounds=2, size=6)
    await ann.say(club.game(ann).missing[0])
    await club.wait_past_deadline(club.game(ann), 15)
    assert club.game(ann).puzzle.number == 2
    await ann.say("pecher")
    assert "PÊCHER" in ann.sees
    await ann.slash("twist stop")
    assert "PÊCHER" in text_of((await ann.slash("stats")).response)

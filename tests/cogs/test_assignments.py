import asyncio
import json

import pytest
from simcord.backend import serializers

from cogs.contests.assignments import setting
from cogs.core import replies
from db import contests, word_lists
from engine.spellings import Entry
from tests.club import check_limits, labels_of, menus_of, open_club, posts, private_reply, text_of, told
from tests.cogs.classes import (
    FRENCH,
    answer,
    asked,
    assign,
    card_of,
    finish,
    give_list,
    marks,
    marks_in,
    start,
)
from tests.postgres import empty_database, needs_postgres

DAY = 24 * 3600


async def test_a_class_is_marked_in_private_and_reaches_no_leaderboard(club, manager, ann, bob):
    await assign(manager, "quiet quite listen")
    assert labels_of(card_of(ann)) == ["Start", "Marks"] and "3 words" in text_of(card_of(ann))
    await start(ann)
    await finish(ann, listen=["silent", "lissen", "listen"], quiet=["quite", "quiat", "qwiet"])
    assert "2 of 3" in ann.sees and "quiat, qwiet" in ann.sees and "lissen" in ann.sees
    await start(bob)
    first = asked(bob)
    await answer(bob, first)
    await club.wait(10)

    assert "1 pupil has finished" in text_of(card_of(bob))
    assert [m.id for m in manager.messages] == [card_of(manager).id]
    assert not any(word in text_of(m) for m in bob.messages for word in ("ann", "quiat"))
    assert "for teachers" in told(await bob.press("Marks", card_of(bob)))
    assert club.rows("SELECT * FROM results") == club.rows("SELECT * FROM totals") == []

    summary, rows = await marks(manager)
    assert rows["ann"] == {
        "Pupil": "ann",
        "Finished": "Yes",
        "Right": 2,
        "Right first time": 1,
        "Answered": 3,
        "Out of": 3,
        "listen": "(✓) silent / lissen / listen",
        "quiet": "✗ quite / quiat / qwiet",
        "quite": "✓ quite",
        "Player ID": str(ann.id),
    }
    assert (rows["bob"]["Finished"], rows["bob"]["Answered"], rows["bob"][first]) == ("No", 1, f"✓ {first}")
    hardest = summary.partition("hardest")[2]
    assert "**listen**" in hardest and "**quiet**" in hardest and "**quite**" not in hardest


async def test_each_pupil_has_every_word_in_an_order_of_their_own(club, manager, ann, bob):
    await assign(manager, "one two three four five six seven eight")
    for pupil in (ann, bob):
        await start(pupil)
    first, second = ([q.entry.spelling for q in game.puzzle.questions] for game in club.games(ann))
    assert first != second and sorted(first) == sorted(second) and len(first) == 8


async def test_a_french_list_is_asked_on_the_servers_board_with_article_and_meaning(club, manager, ann):
    await assign(manager, [Entry("maison", "la", "house, as in une maison")], "fr")
    board = await start(ann)
    assert "Word 1 of 1" in board and "la ______" in board and "house" in board and "maison" not in board
    assert "house" in (await ann.press("Guess")).modal["components"][0]["description"]
    await answer(ann, "La maison.")
    assert "No mistakes" in ann.sees


@pytest.mark.parametrize(("accents", "cell"), [(False, "✓ eleve"), (True, "(✓) eleve / élève")])
async def test_accents_count_only_if_the_teacher_says_so(manager, ann, accents, cell):
    await assign(manager, FRENCH[:1], "fr", accents=accents)
    await start(ann)
    await answer(ann, "eleve")
    if accents:
        assert "check the accents" in ann.sees
        await answer(ann, "élève")
    assert (await marks(manager))[1]["ann"]["élève"] == cell


async def test_the_pad_spells_accents_and_goes_on_to_the_next_word(club, manager, ann):
    await assign(manager, FRENCH[2:], "fr", accents=True)
    await start(ann)
    pad = (await ann.press("Spell")).response
    for _ in range(2):
        word = asked(ann)
        assert ("coast" if word == "côte" else "side") in text_of(pad)
        for key in ("C", "O", "Accent", "T", "E", *(["Accent"] if word == "côté" else []), "Enter"):
            await ann.press(key, pad)
        await club.wait(2)
    assert "2 of 2" in text_of(pad) and "No mistakes" in ann.sees


async def test_the_longest_word_fits_the_board_and_the_pad(manager, ann):
    await assign(manager, [Entry("procrastinación", "la", "_" * 200)], "es", accents=True)
    await start(ann)
    assert len((await ann.press("Guess")).modal["components"][0]["description"]) <= 100
    pad = (await ann.press("Spell")).response
    for key in [control.custom_id for row in pad.message.components[:-1] for control in row.children]:
        await ann.member.click(pad, custom_id=key)
    check_limits(pad)
    assert len(text_of(pad).split("```")[1].strip()) == 16


async def test_a_pupil_comes_back_after_days_a_restart_and_the_lists_removal(
    club, manager, ann, no_schedules
):
    await assign(manager, "garden planet")
    await start(ann)
    await answer(ann, asked(ann), "wrong")
    await manager.slash("words remove", list="week 3")
    await club.restart(away=3 * DAY)
    board = await start(ann)
    assert "Word 2 of 2" in board and "one more try" in board
    await finish(ann)
    assert (await marks(manager))[1]["ann"]["Right first time"] == 1
    assert "2 of 2" in await start(ann)  # there is no second try


async def test_two_assignments_a_race_and_a_duel_go_on_in_one_channel(club, manager, ann):
    await assign(manager, "accommodation")
    await start(ann)
    await assign(manager, "necessary")
    await start(ann)
    await ann.fill(await ann.slash("jotto start"), "lynx")
    await ann.slash("twist start", letters="docile")
    await ann.say("necessary")
    assert "COD +1" in told(await ann.slash("guess", word="cod"))
    await ann.slash("guess", word="acommodation")
    assert club.rows("SELECT text FROM moves JOIN rounds ON id = round_id WHERE game = 'quiz'") == []
    assert len(club.games(ann)) == 4


async def test_the_guess_command_points_a_pupil_to_their_board(manager, ann):
    await assign(manager, "garden")
    await start(ann)
    assert "on your own board" in told(await ann.slash("guess", word="garden"))


async def test_an_answer_to_one_word_is_never_marked_against_the_next(club, manager, ann):
    await assign(manager, "garden danger gander")
    await start(ann)
    form, pad = await ann.press("Guess"), (await ann.press("Spell")).response
    for key in "GAR":
        await ann.press(key, pad)
    await answer(ann, asked(ann))
    assert "earlier word" in told(await ann.fill(form, "gardin"))
    await ann.press("Enter", pad)
    assert "earlier word" in text_of(pad) and "Word 2 of 3" in text_of(pad) and "G A R" not in text_of(pad)
    assert club.rows("SELECT kind FROM moves") == [("right",)]


async def test_an_answer_on_an_old_board_gets_its_verdict_there(manager, ann):
    await assign(manager, "garden")
    await start(ann)
    old = ann.board
    await ann.club.restart(away=3600)
    await start(ann)
    assert "one more try" in told(await ann.fill(await ann.press("Guess", old), "gardin"))


async def test_skip_asks_first_and_practice_changes_no_mark(club, manager, ann):
    await assign(manager, "garden planet")
    await start(ann)
    skipped = asked(ann)
    question = private_reply(await ann.press("Skip"))
    assert "Word 1 of 2" in ann.sees
    await ann.press("Skip", question)
    await club.wait(2)
    assert f"It was **{skipped}**" in ann.sees and ann.messages[-1].id == ann.board.id
    await finish(ann)
    before = await marks(manager)
    await ann.press("Practise")
    assert "Word 1 of 1" in ann.sees and asked(ann) == skipped
    await finish(ann)
    assert "No mistakes" in ann.sees and await marks(manager) == before
    assert before[1]["ann"][skipped] == "✗ (skipped)"


async def test_what_a_pupil_types_stays_text(club, manager):
    sly = club.join("sly", nick="=1+1")
    await assign(manager, [Entry(f"word{letter}", "", "*" * 200) for letter in "abcdefg"])
    await start(sly)
    for number in range(7):
        await answer(sly, f"=SUM(A{number})\x00", f"x{number} @everyone {'*_' * 40}")
    assert "\\*\\_" in sly.sees and "@everyone" not in sly.sees and "Page 1 of 2" in sly.sees
    await sly.press("Next")
    assert "Page 2 of 2" in sly.sees
    assert (await marks(manager))[1]["=1+1"]["worda"].startswith("✗ =SUM(A")


async def test_it_closes_on_time_and_its_marks_last_thirty_days_more(club, manager, ann, bob, monkeypatch):
    monkeypatch.setattr("cogs.schedule.cog.BETWEEN_CHECKS", 10**10)
    await assign(manager, "garden planet", days=40)
    await start(ann)
    await answer(ann, asked(ann))
    await club.restart(away=40 * DAY + 60)
    await club.wait(60)
    assert "has closed" in text_of(card_of(ann)) and "finished" not in text_of(card_of(ann))
    assert "1 word to go" in await start(ann, "My answers")
    assert "has closed" in told(await bob.press("My answers", card_of(bob)))
    await club.restart(away=29 * DAY)
    await club.wait(600)
    assert (await marks(manager))[1]["ann"]["Right"] == 1
    await club.restart(away=2 * DAY)
    await club.wait(600)
    assert "no longer stored" in told(await manager.press("Marks", card_of(manager)))
    assert club.rows("SELECT * FROM moves") == club.rows("SELECT * FROM tries") == []


async def test_closing_early_stops_every_pupil(club, manager, ann):
    await assign(manager, "garden planet")
    await start(ann)
    reply = private_reply(await manager.press("Marks", card_of(manager)))
    await manager.press("Close it now", private_reply(await manager.press("Close it early", reply)))
    await club.wait(10)
    assert "2 words to go" in ann.sees and "has closed" in text_of(card_of(ann))


async def test_a_restart_in_the_middle_of_closing_still_stops_every_pupil(club, manager, ann, bob):
    await assign(manager, "garden planet")
    await start(ann)
    [(contest_id,)], services = club.rows("SELECT id FROM contests"), club.env.bot.services
    await assign(manager, "silver")
    await start(bob)
    contest = await services.database.read(contests.find, contest_id)
    await services.database.write(contests.close_early, contest, services.clock.now())
    await club.restart()
    await club.wait(10)
    assert [game.puzzle.questions[0].entry.spelling for game in club.games(ann)] == ["silver"]
    assert club.rows("SELECT text FROM moves") == [("time_up",)]


async def kick(club):
    backend = club.env.backend
    member = backend.get_guild(club.guild.id).members.pop(backend.bot_user.id)
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(60)
    return member


async def test_a_pupil_goes_on_after_the_bot_is_kicked_and_invited_again(club, manager, ann):
    await assign(manager, "garden planet")
    await start(ann)
    await answer(ann, asked(ann))
    member, backend = await kick(club), club.env.backend
    guild = backend.get_guild(club.guild.id)
    guild.members[member.user_id] = member
    backend.emit("GUILD_CREATE", {**serializers.guild_create_payload(backend, guild), "unavailable": None})
    await club.wait(5)
    assert "Word 2 of 2" in await start(ann)


async def test_an_unfinished_try_goes_with_a_server_that_never_invites_the_bot_again(
    club, manager, ann, monkeypatch
):
    monkeypatch.setattr("cogs.schedule.cog.KEPT", 600_000)
    await assign(manager, "garden planet", days=60)
    await start(ann)
    await answer(ann, asked(ann))
    await kick(club)
    await club.wait(3600)
    assert club.games(ann) == club.rows("SELECT * FROM rounds") == club.rows("SELECT * FROM moves") == []


async def test_a_deleted_card_comes_back_and_marks_outlast_their_channel(club, manager, ann):
    room = club.guild.create_text_channel("class")
    await assign(manager.at(room), "garden")
    await card_of(ann.at(room)).delete()
    await club.wait(10)
    await start(ann.at(room))
    await finish(ann.at(room))
    await club.env.bot.get_channel(room.id).delete()
    chooser = private_reply(await manager.slash("words marks"))
    [option] = menus_of(chooser)[0].options
    assert option.label == "week 3 · #class"
    assert (await marks_in(await manager.choose(option.value, chooser)))[1]["ann"]["Right"] == 1


async def test_neither_an_exclusion_nor_a_reset_touches_the_marks(club, manager, ann):
    await assign(manager, "garden")
    await manager.slash("scores exclude", player=ann.member)
    await start(ann)
    await finish(ann)
    await manager.press("Reset everyone", private_reply(await manager.slash("scores reset")))
    await club.wait(10)
    assert (await marks(manager))[1]["ann"]["Right"] == 1 and "1 pupil" in text_of(card_of(ann))


@pytest.mark.parametrize("words", ["garden", "garden planet"])
async def test_a_pupils_answers_are_exported_and_erased(club, manager, ann, words):
    await assign(manager, words)
    await start(ann)
    await answer(ann, "mysecret", asked(ann))
    [file] = private_reply(await ann.slash("privacy export")).attachments
    assert "mysecret" in [move["text"] for move in json.loads(await file.read())["moves"]]
    await ann.press("Delete", private_reply(await ann.slash("privacy delete")))
    await club.wait(30)
    assert (await marks(manager))[1] == {} and "Nobody has finished" in text_of(card_of(ann))
    assert club.rows("SELECT * FROM moves") == []


async def test_input_past_a_limit_is_refused(club, manager, ann, bob, monkeypatch):
    many = " ".join(f"word{a}{b}" for a in "abcdefgh" for b in "abcdefg")
    assert "56 words, and an assignment holds 50" in told(await assign(manager, many))
    assert "no word list" in told(await manager.slash("words assign", list="other"))
    assert posts(ann, "week 3") == []
    await manager.slash("words assign", list="week 3", words=50)
    monkeypatch.setattr(setting, "MAX_PUPILS", 1)
    assert "Word 1 of 50" in await start(ann)
    assert "all that it holds" in told(await bob.press("Start", card_of(bob)))
    monkeypatch.setattr(setting, "MAX_OPEN", 1)
    assert "the most that it can" in told(await assign(manager, "garden"))


async def test_a_denied_word_is_left_out_and_the_teacher_is_told(club, manager):
    await give_list(club, "garden", word_lists.DENIED)
    assert "left out 1 word" in told(await assign(manager, "garden planet"))
    assert "No word of that list" in told(await assign(manager, "garden"))


async def test_an_import_offers_to_assign_its_list(manager, ann):
    report = private_reply(await manager.fill(await manager.slash("words paste", list="week 3"), "cat, dog"))
    question = private_reply(await manager.press("Assign", report))
    await manager.press("Assign it", question)
    assert "posted already" in told(await manager.press("Assign it", question))
    assert "Word 1 of 2" in await start(ann)


@needs_postgres
async def test_a_class_is_marked_on_postgresql_too(tmp_path):
    async with empty_database("postgres", tmp_path) as url, open_club(None, url) as club:
        manager, ann = club.join("manager", manage_guild=True), club.join("ann")
        await assign(manager, "garden")
        await start(ann)
        await answer(ann, "gardin\x00", "garden")
        await manager.press("Reset everyone", private_reply(await manager.slash("scores reset")))
        await club.wait(10)
        chooser = private_reply(await manager.slash("words marks"))
        _, rows = await marks_in(await manager.choose(menus_of(chooser)[0].options[0].value, chooser))
        assert rows["ann"]["garden"] == "(✓) gardin / garden" and "1 pupil" in text_of(card_of(ann))


async def test_a_start_whose_answers_all_fail_never_deletes_the_card(club, manager, ann):
    await assign(manager, "garden")
    club.env.inject_error("POST", "/interactions/*", status=503, times=2)
    await ann.press("Start", card_of(ann))
    await club.wait(60)
    assert [request.path for request in club.env.http_requests if request.method == "DELETE"] == []


async def test_a_try_whose_first_board_may_have_arrived_is_kept(club, manager, ann):
    await assign(manager, "garden")
    club.env.inject_error("POST", "/webhooks/*", status=503)
    await ann.press("Start", card_of(ann))
    [quiz] = club.games(ann)
    await start(ann)
    await finish(ann)
    assert quiz.right == 1


async def test_a_card_that_is_deleted_before_its_post_is_answered_comes_back(club, manager, ann, monkeypatch):
    send = replies.send

    async def send_and_see_it_deleted(interaction, screen):
        monkeypatch.undo()
        sent = await send(interaction, screen)
        await club.env.bot.get_channel(ann.channel.id).get_partial_message(sent.message_id).delete()
        await asyncio.sleep(0.05)
        return sent

    monkeypatch.setattr(replies, "send", send_and_see_it_deleted)
    await assign(manager, "garden")
    await club.wait(10)
    assert len(posts(ann, "week 3")) == 1

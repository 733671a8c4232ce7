import asyncio
import multiprocessing

import pytest

from bot import GAMES, build_bot
from cli.main import run
from cogs.words.worker import Worker
from tests.club import check_limits, labels_of, private_reply, text_of, told
from tests.cogs.test_languages import set_locale
from tests.cogs.test_word_imports import upload
from tests.paper.pdfs import pages_of, paper_size

WORDS = "Palabra,Significado\nel niño,boy\nla montaña,mountain\nel compañero,classmate\nel sol,太陽\n"


@pytest.fixture
def no_process(monkeypatch):
    """Saves the second or two that the worker process takes to start."""
    monkeypatch.setattr(Worker, "run_in_process", lambda _, job: asyncio.to_thread(job))


async def pdf_in(result):
    reply = private_reply(result)
    check_limits(reply)
    [file] = reply.attachments
    assert file.filename.endswith(".pdf")
    return await file.read()


async def test_the_worker_process_makes_the_sheet_that_the_verb_makes(manager, tmp_path):
    await upload(manager, WORDS, "Semana 1.csv")
    result = await manager.slash("words print", list="Semana 1")
    assert multiprocessing.active_children()
    assert "**semana 1**\n2 pages on Letter paper. The answers begin on page 2." in told(result)
    assert "is left off for: sol" in told(result)
    words, out = tmp_path / "Semana 1.csv", tmp_path / "sheet.pdf"
    words.write_text(WORDS, encoding="utf-8")
    assert run(["print", str(words), "--out", str(out), "--paper", "letter"], build_bot, GAMES) == 0
    assert await pdf_in(result) == out.read_bytes()


async def test_print_leaves_the_report_and_its_buttons_change_the_format(club, manager, no_process):
    report = await upload(manager, WORDS)
    result = await manager.press("Print", report)
    assert "Palabras desordenadas" in pages_of(await pdf_in(result))[0]
    assert labels_of(private_reply(result)) == ["A4 paper", "Large type"]
    await club.restart()
    for label, size in (("Large type", (792, 612)), ("A4 paper", (842, 595)), ("Normal type", (595, 842))):
        result = await manager.press(label, private_reply(result))
        assert paper_size(await pdf_in(result)) == size
    assert "Undone" in told(await manager.press("Undo", report))
    assert "no word list" in told(await manager.press("Large type", private_reply(result)))


async def test_the_reply_follows_the_manager_and_an_old_list_the_server(club, manager, no_process):
    await upload(manager, "lamp\nplanet")
    club.rows("UPDATE word_lists SET language = ''")
    await manager.slash("settings language", language="nl")
    await manager.slash("words deny", words="planet")
    set_locale(club, "fr")
    result = await manager.slash("words print", list="topics")
    assert "au format A4" in told(result) and "1 mot bloqué ou interdit" in told(result)
    answers = pages_of(await pdf_in(result))[1]
    assert "antwoorden" in answers and "lamp" in answers and "planet" not in answers


async def test_lists_that_cannot_be_printed_have_no_button_and_are_refused(manager, lexicon):
    for name, words, cause in (
        ("denied", ["lamp"], "drawn from imported lists"),
        ("long", lexicon.everyday(6)[:201], "up to 200 words, and that list has 201"),
    ):
        assert "Print" not in labels_of(await upload(manager, "\n".join(words), list=name))
        assert cause in told(await manager.slash("words print", list=name))
    assert "no word list" in told(await manager.slash("words print", list="other"))


async def test_the_buttons_check_the_permission_again(club, manager, no_process):
    report = await upload(manager, "lamp")
    sheet = private_reply(await manager.press("Print", report))
    assert "Worksheet" in text_of(sheet)
    await club.change_role(club.guild.roles["manager"], manage_guild=False)
    for label, message in (("Print", report), ("Large type", sheet)):
        assert "Manage Server" in told(await manager.press(label, message))

"""Short ways to do what a teacher and a class do."""

from io import BytesIO

from openpyxl import load_workbook

from db import word_lists
from db.stored_list import StoredList
from engine.spellings import Entry
from tests.club import check_limits, posts, private_reply, text_of

FRENCH = (
    Entry("élève", "l'", "pupil"),
    Entry("maison", "la", "house"),
    Entry("côte", "la", "coast"),
    Entry("côté", "le", "side"),
)


async def give_list(club, words, name="week 3", language=""):
    """`words` is a text of words, or entries."""
    entries = map(Entry, set(words.split())) if isinstance(words, str) else words
    stored = StoredList.of(entries, language)
    await club.env.bot.services.database.write(word_lists.put, club.guild.id, name, stored)


async def assign(teacher, words, language="", **options):
    await give_list(teacher.club, words, language=language)
    return await teacher.slash("words assign", list="week 3", **options)


def card_of(player):
    card = posts(player, "week 3")[-1]
    check_limits(card)
    return card


async def start(pupil, label="Start"):
    await pupil.press(label, card_of(pupil))
    return pupil.sees


def asked(pupil):
    """The test's peek at the word that a pupil's board asks for."""
    round_id = int(pupil.board.components[0].children[0].custom_id.split(":")[1])
    return pupil.club.game_of_round(pupil.channel.id, round_id).current.question.entry.spelling


async def answer(pupil, *texts):
    for text in texts:
        result = await pupil.fill(await pupil.press("Guess"), text)
        await pupil.club.wait(2)
    return result


async def finish(pupil, **typed):
    """Answer each word that is left, rightly unless it is given a list of answers."""
    while "Guess" in [button.label for button in pupil.board.components[0].children]:
        await answer(pupil, *typed.get(asked(pupil), [asked(pupil)]))


async def marks_in(result):
    """The summary, and each pupil's row by their name."""
    reply = private_reply(result)
    check_limits(reply)
    if not reply.attachments:
        return text_of(reply), {}
    sheet = load_workbook(BytesIO(await reply.attachments[0].read())).active
    assert all(cell.data_type != "f" for row in sheet.iter_rows() for cell in row)
    headings, *rows = sheet.values
    return text_of(reply), {row[0]: dict(zip(headings, row, strict=True)) for row in rows}


async def marks(teacher):
    return await marks_in(await teacher.press("Marks", card_of(teacher)))

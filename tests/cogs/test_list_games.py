import csv

import pytest

from db import word_lists
from db.stored_list import StoredList
from tests.club import labels_of, told


async def give_list(club, words, name="week 3"):
    text = " ".join(sorted(set(words.split())))
    await club.env.bot.services.database.write(word_lists.put, club.guild.id, name, StoredList(text))


async def results(player, board=None):
    [file] = (await player.press("Results", board)).followups[0].attachments
    heading, *rows = csv.reader((await file.read()).decode("utf-8-sig").splitlines())
    assert (file.filename, heading) == ("week 3 results.csv", ["Round", "Word", "Player", "Result", "Points"])
    return rows


@pytest.mark.parametrize(
    ("words", "command", "options"),
    [
        ("cat accommodation", "twist start", {}),
        ("cat planet", "twist start", {"size": 8}),
        ("cat planet", "twist start", {"size": 8, "mode": "marathon"}),
        ("cat planet", "wheel start", {}),
        ("cat garden", "twist start", {}),
        ("cat blueprint", "wheel start", {}),
    ],
)
async def test_a_refusal_names_a_game_that_can_use_the_list(club, ann, words, command, options):
    await give_list(club, words)
    await give_list(club, "garden blueprint", word_lists.DENIED)
    assert "`/unscramble start list:week 3`" in told(await ann.slash(command, list="week 3", **options))
    await ann.slash("unscramble start", list="week 3")
    assert set(club.game(ann).words.board) == set(words.split()) - {"garden", "blueprint"}


@pytest.mark.parametrize(("words", "size"), [("planet garden jupiter", 7), ("planet garden", 6)])
async def test_the_servers_size_is_kept_to_if_the_list_allows(club, ann, manager, words, size):
    await give_list(club, words)
    await manager.slash("settings twist", size=7)
    await ann.slash("twist start", list="week 3", rounds=4)
    puzzle = club.game(ann).puzzle
    assert {len(rack.letters) for rack in (puzzle, *puzzle.upcoming)} == {size}


async def test_a_list_is_respelt_in_the_rounds_alphabet(club, ann):
    await give_list(club, "mañana кошка")
    await ann.slash("unscramble start", list="week 3")
    assert club.game(ann).words.board == ("manana",)
    await ann.say("mañana")
    assert (await results(ann))[0][:4] == ["1", "mañana", "ann", "Found"]
    await give_list(club, "кошка", "russian")
    assert "language" in told(await ann.slash("twist start", list="russian"))


async def test_the_starter_alone_downloads_who_got_which_word(club, ann, bob):
    sly = club.join("sly", nick="=1+1")
    await give_list(club, "planet")
    await ann.slash("twist start", list="week 3")
    board = club.game(ann).words.board
    await bob.say("planet")
    await sly.say("pet")
    await ann.use("Stop")
    await club.restart()
    assert "Only whoever started" in told(await bob.press("Results"))
    rows = await results(ann)
    assert rows[:2] == [["1", "pet", "'=1+1", "Found", "1"], ["1", "planet", "bob", "Found", "8"]]
    assert rows[2:] == [["1", w, "", "Nobody got it", "0"] for w in board if w not in ("pet", "planet")]


async def test_a_game_from_no_list_has_no_results(ann):
    await ann.slash("twist start")
    await ann.use("Stop")
    assert "Results" not in labels_of(ann.board)


@pytest.mark.parametrize(("game", "word"), [("twist", "planet"), ("wheel", "blueprint")])
async def test_results_have_each_pupil_where_everyone_scores(club, ann, bob, game, word):
    await give_list(club, word)
    await ann.slash(f"{game} start", list="week 3", mode="everyone")
    for player in (ann, bob):
        await player.slash("guess", word=word)
    await club.wait(3600)
    assert [row[1:3] for row in await results(ann, ann.boards[0]) if row[2]] == [[word, "ann"], [word, "bob"]]


@pytest.mark.parametrize("options", [{"rounds": 3}, {"mode": "marathon"}])
async def test_results_cover_each_round_that_was_shown_and_no_earlier_game(club, ann, bob, options):
    await give_list(club, "planet")
    await ann.slash("twist start", list="week 3")
    await ann.say("pet")
    await ann.use("Stop")
    await ann.slash("twist start", list="week 3", seconds=20, **options)
    await bob.say("planet")
    await club.wait(30)
    await ann.say("planet")
    while club.game(ann).puzzle.number == 2:
        await club.wait(1)
    await ann.slash("twist stop")
    rows = await results(ann)
    assert [row[:3] for row in rows if row[2]] == [["1", "planet", "bob"], ["2", "planet", "ann"]]
    assert {row[0] for row in rows} == {"1", "2"}


async def test_a_marathon_goes_on_when_denials_leave_no_fair_rack(club, ann, lexicon):
    await ann.slash("twist start", mode="marathon")
    short = [word for word in lexicon.board if len(word) <= 5]
    await give_list(
        club, " ".join(sorted(short, key=len)[: word_lists.MAX_ALLOWED_OR_DENIED]), word_lists.DENIED
    )
    await club.restart()  # which reads the server's words again
    for number in (2, 3):
        await ann.say(club.game(ann).words.board[-1])
        await club.wait(66)
        assert club.game(ann).puzzle.number == number and len(club.game(ann).words.board) < 12

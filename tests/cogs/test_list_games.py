import csv

import pytest

from db import word_lists
from engine.spellings import Entry
from tests.club import labels_of, told
from tests.cogs.classes import FRENCH, give_list


async def results(player, board=None):
    [file] = (await player.press("Results", board)).followups[0].attachments
    heading, *rows = csv.reader((await file.read()).decode("utf-8-sig").splitlines())
    assert file.filename == "week 3 results.csv"
    assert heading == ["Round", "Word", "Player", "Result", "Points", "Answer"]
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


async def test_the_starter_or_a_manager_downloads_who_got_which_word(club, ann, bob, manager):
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
    assert rows[:2] == [
        ["1", "pet", "'=1+1", "Found", "1", "pet"],
        ["1", "planet", "bob", "Found", "8", "planet"],
    ]
    assert await results(manager) == rows
    assert rows[2:] == [["1", w, "", "Nobody got it", "0", ""] for w in board if w not in ("pet", "planet")]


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


async def test_the_command_that_an_import_suggests_plays_every_word(club, ann, manager):
    words = "quiet quite angel angle listen cat dog fish bird horse Paris garden".split()
    report = told(await manager.fill(await manager.slash("words paste", list="week 3"), "\n".join(words)))
    assert "`/unscramble start list:week 3 words:12` That plays them all." in report
    await ann.slash("unscramble start", list="week 3", words=12)
    game = club.game(ann)
    while not game.ending:
        await ann.say({"listen": "silent"}.get(game.turn.jumble.answer, game.turn.jumble.answer))
    await club.wait(5)
    assert "12 of 12" in ann.sees
    expected = {word: "silent" if word == "listen" else word for word in words}
    assert {row[1]: row[5] for row in await results(manager)} == expected


async def test_words_that_differ_only_in_their_accents_are_both_dealt(club, ann):
    await give_list(club, FRENCH[2:], language="fr")
    await ann.slash("unscramble start", list="week 3")
    await ann.say("cote")
    await club.restart()
    await club.wait(35)
    assert "côte" in ann.sees.lower() and "côté" in ann.sees.lower()
    board = ann.board
    review = told(await ann.press("Révision"))
    assert "1 of 2" in review and "CÔTE" in review and "CÔTÉ" in review and "coast" in review
    assert "ann" not in review  # she took one of the two, so nobody got there before her
    [file] = (await ann.press("Résultats", board)).followups[0].attachments
    assert sorted(row.split(",")[1] for row in (await file.read()).decode().splitlines()[1:]) == [
        "côte",
        "côté",
    ]


async def test_review_names_who_took_a_listed_word_with_an_anagram(club, ann, bob):
    await give_list(club, "listen")
    await ann.slash("unscramble start", list="week 3")
    await bob.say("silent")
    await club.wait(5)
    assert "**LISTEN** · bob got there first" in told(await ann.press("Review"))


async def test_results_name_the_words_that_a_stopped_run_never_reached(club, ann):
    await give_list(club, "cat dog fish")
    await ann.slash("unscramble start", list="week 3")
    await ann.slash("unscramble stop")
    assert [row[3] for row in await results(ann)] == ["Nobody got it", "Not reached", "Not reached"]


async def test_a_lists_own_meaning_is_in_hints_and_answers(club, ann):
    await give_list(club, [Entry("zephyr", "", "what zephyrs do: *blow*")])
    await ann.slash("unscramble start", list="week 3")
    assert "blow" not in ann.sees
    await club.wait(12)
    assert "do\\: \\*blow" in ann.sees and "zephyr" not in ann.sees
    await ann.slash("unscramble stop")
    assert "what zephyrs do" in told(await ann.choose("zephyr"))

    await give_list(club, [Entry("planet", "", "Mars, for one")])
    await ann.slash("twist start", list="week 3")
    await ann.say(*club.game(ann).words.board[:-1])
    await ann.press("Hint")
    await club.wait(2)
    assert "starts with P: Mars, for one" in ann.sees

import json
import re

import pytest

from bot import GAMES, build_bot
from cli.main import run
from cogs.games.wheel.numbered import load_wheels
from tests.club import check_limits, controls_of, labels_of, text_of, told


def picture_of(player):
    [attachment] = player.board.attachments
    return attachment.id


async def start(player, **options):
    await player.slash("wheel start", **{"word": "education", "centre": "a"} | options)


async def test_a_random_wheel_has_its_number_its_text_and_its_picture(club, ann):
    await ann.slash("wheel start")
    wheel = club.game(ann)
    number = int(re.fullmatch(r"Wordwheel #(\d+)", ann.board.embeds[0].title)[1])
    assert load_wheels()[number - 1] == wheel.puzzle.word
    assert ann.sees.count(f"[{wheel.centre.upper()}]") == 1 and "```" not in ann.sees
    assert f"{len(wheel.words.board)} words to find" in ann.sees and "words for Good" in ann.sees
    assert ann.sees.endswith("10:00 left") and "Practice" not in ann.sees
    assert (await ann.board.attachments[0].read()).startswith(b"\x89PNG")
    assert wheel.puzzle.word not in ann.sees.lower()
    await club.wait(5)
    assert ann.sees.endswith("9:55 left")


async def test_points_reach_the_leaderboard_and_the_summary_grades_each_player(club, ann, bob):
    await ann.slash("wheel start", minutes=1)
    wheel = club.game(ann)
    short = wheel.missing[: wheel.targets[0]]
    await ann.say(wheel.puzzle.word)
    await bob.say(*short)
    await club.wait(62)
    assert "(1 word, the nine-letter word)" in ann.sees and f"({len(short)} words, Good)" in ann.sees
    assert all(word in ann.sees for word in wheel.missing) and not ann.board.attachments
    points = {name: value for _, name, value in await ann.leaderboard(game="wheel")}
    assert points == {"ann": 20, "bob": sum(len(word) - 2 for word in short)}
    await bob.press("Play again")
    assert "1:00 left" in ann.sees


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"number": 0}, "1 to 1,000"),
        ({"number": 1001}, "1 to 1,000"),
        ({"word": "educate"}, "9 letters"),
        ({"word": "education", "centre": "z"}, "centre"),
        ({"word": "xxshitxxx"}, "can't be shown"),
        ({"centre": "ab"}, "centre"),
        ({"word": "education", "number": 1}, "not both"),
        ({"list": "missing"}, "no word list"),
    ],
)
async def test_bad_input_is_named_privately(ann, options, cause):
    assert cause in told(await ann.slash("wheel start", **options))
    assert not ann.boards


@pytest.mark.parametrize("options", [{"number": 7}, {"word": "Education"}, {"centre": "e"}])
async def test_any_choice_makes_a_practice_round(club, ann, options):
    await ann.slash("wheel start", **options)
    await ann.say(club.game(ann).puzzle.word)
    await ann.slash("wheel solution")
    assert "Practice" in ann.sees and await ann.leaderboard() == []


async def test_a_word_without_the_centre_says_so(ann):
    await start(ann)
    await ann.say("note")
    assert "note: needs the centre letter, A" in ann.sees


async def test_hints_fill_boxes_cost_points_and_are_paced_once_two_have_scored(club, ann, bob):
    await start(ann)
    before = picture_of(ann)
    await ann.press("Hint")
    await ann.slash("wheel hint")
    row = re.search(r"(?:[A-Z_] ){8}[A-Z_]", ann.sees)[0].replace(" ", "")
    assert row.count("_") == 7 and all(
        box in ("_", letter) for box, letter in zip(row, "EDUCATION", strict=True)
    )
    assert picture_of(ann) != before
    await ann.say("cat")
    await bob.say("date")
    assert "30 seconds" in told(await bob.press("Hint"))
    await club.wait(30)
    await bob.press("Hint")
    await bob.say("education")
    assert "bob asked" in ann.sees and "EDUCATION +14" in ann.sees and "E D U C A T I O N" in ann.sees


async def test_shuffle_keeps_the_centre_and_the_words(club, ann, bob):
    await start(ann)
    wheel = club.game(ann)
    for shuffle in (lambda: bob.press("Shuffle"), lambda: bob.slash("wheel shuffle")):
        foot, words = ann.sees.splitlines()[-1].split(" · ")[0], wheel.words
        await shuffle()
        assert foot not in ann.sees and "[A]" in ann.sees and wheel.words == words
        await club.wait(5)


async def test_rescramble_moves_the_centre_and_no_word_pays_twice(club, ann, bob):
    await ann.slash("wheel start")
    wheel = club.game(ann)
    await ann.say(wheel.puzzle.word)
    for attempt in (bob.slash("wheel rescramble"), bob.slash("wheel solution")):
        assert "Only whoever started" in told(await attempt)
    for rescramble in (lambda: ann.use("Rescramble"), lambda: ann.slash("wheel rescramble")):
        centre = wheel.centre
        await rescramble()
        assert f"[{centre.upper()}]" not in ann.sees and "Practice" in ann.sees
    await bob.say(wheel.puzzle.word)
    assert "already found by ann" in ann.sees
    await ann.say(wheel.missing[0])
    await ann.use("Solution")
    assert await ann.leaderboard() == [(1, "ann", 20)]


@pytest.mark.parametrize("number", [1, 305])
async def test_a_numbered_wheel_has_the_centre_that_solve_gives_unless_one_is_named(
    club, ann, number, capsys
):
    assert run(["solve", "wheel", str(number), "--json"], build_bot, GAMES) == 0
    solved = json.loads(capsys.readouterr().out)
    for _ in range(4):
        await ann.slash("wheel start", number=number)
        assert club.game(ann).centre == solved["centre"]
        await ann.use("Solution")
    other = min(set(load_wheels()[number - 1]) - {solved["centre"]})
    await ann.slash("wheel start", number=number, centre=other)
    assert club.game(ann).centre == other


async def test_the_picture_is_uploaded_only_when_it_changes_and_shading_waits_five_seconds(club, ann):
    await start(ann)
    plain = picture_of(ann)
    await ann.say("cat")
    await club.wait(10)
    assert picture_of(ann) == plain
    await ann.use("Shading")
    shaded = picture_of(ann)
    await ann.say("act", "date")
    assert plain != shaded == picture_of(ann) and "DATE" in ann.sees
    await club.wait(5)
    assert picture_of(ann) != shaded
    assert "off" in told(await ann.slash("wheel shading"))


async def test_without_attach_files_the_text_board_has_the_shading(club, ann):
    ann = ann.at(club.channel_without("attach_files"))
    await start(ann, shading=True)
    before = int(re.search(r"C \*\*(\d+)", ann.sees)[1])
    await ann.say("cat")
    assert not ann.board.attachments and f"C **{before - 1}**" in ann.sees


async def test_each_player_spells_on_a_private_pad(ann, bob):
    await start(ann)
    pads = {player: (await player.press("Spell")).response for player in (ann, bob)}
    assert pads[ann].ephemeral and sorted(labels_of(pads[ann])[:9]) == sorted("EDUCATION")
    for player, key in [(ann, "C"), (bob, "D"), (ann, "A"), (ann, "N"), (ann, "Undo"), (ann, "T")]:
        await player.press(key, pads[player])
    assert "C A T _" in text_of(pads[ann]) and "D _" in text_of(pads[bob])
    assert {key.label for key in controls_of(pads[ann]) if key.style.name == "success"} == {*"CAT", "Enter"}
    await ann.press("Enter", pads[ann])
    assert "CAT +1" in text_of(pads[ann]) and "ann **1**" in bob.sees


async def test_the_nine_letter_type_ends_with_that_word(ann):
    await start(ann, type="nine")
    await ann.say("cat")
    assert "nine-letter word only" in ann.sees and "Shading" not in labels_of(await ann.more())
    await ann.say("education")
    assert "**EDUCATION**, found by ann" in ann.sees


async def test_saved_defaults_come_before_the_servers(club, ann, bob, manager):
    await manager.slash("settings wheel", minutes=3, text="small")
    assert "Saved" in told(await ann.slash("wheel start", minutes=2, shading=True, save=True))
    await ann.use("Solution")
    await club.restart()
    for player, expected in ((ann, (120, True, "small")), (bob, (180, False, "small"))):
        await player.slash("wheel start")
        puzzle = club.game(player).puzzle
        assert (puzzle.seconds, puzzle.shading, puzzle.text) == expected
        await player.use("Solution")


async def test_the_largest_wheel_with_a_hundred_players_fits_and_can_be_read(club):
    players = [club.join(f"p{n}", nick=f"{n:02}{'_' * 30}") for n in range(100)]
    await start(players[0], word="particles", centre="a", shading=True)
    wheel = club.game(players[0])
    assert len(wheel.words.board) > 220
    words = [*wheel.missing[1:], *wheel.words.bonus[:100]]
    for number, player in enumerate(players):
        await player.say(" ".join(words[number::100]))
    assert "All words" in labels_of(await players[0].more())
    await players[0].use("Solution")
    page, seen = (await players[0].press("All words")).response, ""
    while "Scores" not in text_of(page):
        check_limits(page)
        seen += text_of(page).lower()
        await players[0].press("Next", page)
    assert set(wheel.words.board) <= set(seen.split())

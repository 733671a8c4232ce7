import re

import pytest

from data.definitions import define
from db import word_lists
from db.stored_list import StoredList
from tests.club import labels_of, text_of, told


def answers(club, player):
    return [jumble.answer for jumble in club.game(player).puzzle.jumbles]


def letters_on(player):
    return player.board.embeds[0].title.replace(" ", "").lower()


def placed(player):
    return re.findall(r"[A-Z]", re.findall(r"`(.+)`", player.sees)[-1])


async def test_a_run_is_played_to_its_end_and_gives_points_a_win_and_ratings(club, ann, bob):
    await ann.slash("unscramble start", words=3)
    first, second, third = answers(club, ann)
    assert re.fullmatch(r"[A-Z]( [A-Z]){4,7}", ann.board.embeds[0].title)
    assert sorted(letters_on(ann)) == sorted(first) and first.upper() not in ann.sees
    await ann.say(first.title() + "!")
    assert "Word 2 of 3" in ann.sees and define(first)[0].gloss.split()[0] in ann.sees
    await ann.fill(await ann.press("Guess"), second)
    assert f"+{len(third)}" in told(await bob.slash("guess", word=third))
    assert "3 of 3 words" in ann.sees and "🏆" in ann.sees
    scores = [(1, "ann", len(first + second)), (2, "bob", len(third))]
    assert await ann.leaderboard(game="unscramble") == scores
    assert await ann.leaderboard(game="unscramble", by="wins") == [(1, "ann", 1)]
    assert [name for _, name, _ in await ann.leaderboard(game="unscramble", by="rating")] == ["ann", "bob"]
    await bob.press("Play again")
    assert "Word 1 of 3" in ann.sees and not {first, second, third} & set(answers(club, bob))


async def test_letters_are_placed_on_time_and_the_run_stops_when_nobody_tries(club, ann):
    await ann.slash("unscramble start")
    first = answers(club, ann)[0]
    await club.wait(9.5)
    assert not placed(ann)
    await club.wait(1)
    assert len(placed(ann)) == 1
    await club.wait(10)
    assert len(placed(ann)) == 2
    await club.wait(12)
    assert f"Nobody got **{first.upper()}**" in ann.sees and not placed(ann)
    await club.wait(60)
    assert "3 words that nobody tried" in ann.sees and "Play again" in labels_of(ann.board)


async def test_chat_is_neither_stored_nor_punished(club, ann):
    await ann.slash("unscramble start")
    await ann.say(*["lol", "good morning", "no idea what that could be"] * 4)
    assert not club.rows("SELECT * FROM moves") and "❌" not in ann.sees
    await ann.say(letters_on(ann))
    assert "not a word" in ann.sees
    await ann.say(answers(club, ann)[0])
    assert "Word 2 of 10" in ann.sees


async def test_skip_and_stop_belong_to_the_starter_and_moderators(club, ann, bob, manager):
    await ann.slash("unscramble start")
    first = answers(club, ann)[0]
    for command in ("unscramble skip", "unscramble stop"):
        assert "Only whoever started" in told(await bob.slash(command))
    await ann.use("Skip")
    assert f"ann skipped **{first.upper()}**" in ann.sees
    await manager.slash("unscramble skip")
    assert "Word 3 of 10" in ann.sees
    await manager.slash("unscramble stop")
    assert "Stopped by manager" in ann.sees


async def test_settings_and_saved_defaults(club, ann, bob, manager):
    await manager.slash("settings unscramble", words=4, seconds=20)
    await ann.slash("unscramble start", words=2, save=True)
    for player, words in ((ann, 2), (bob, 4)):
        await manager.slash("unscramble stop")
        await player.slash("unscramble start")
        assert f"Word 1 of {words}" in player.sees and "0:20 left" in player.sees
    assert "/unscramble start" in told(await ann.slash("help"))


@pytest.mark.parametrize("word", ["cat", "procrastination"])
async def test_a_listed_word_of_any_length_fits_a_phone(club, ann, word):
    await club.env.bot.services.database.write(word_lists.put, club.guild.id, "week 3", StoredList(word))
    await ann.slash("unscramble start", list="Week 3")
    assert max(map(len, re.findall(r"`(.+)`", ann.sees))) <= 28
    await ann.say(word)
    assert "1 of 1 word" in ann.sees
    assert await ann.leaderboard(game="unscramble") == [(1, "ann", len(word))]


async def test_words_typed_during_a_restart_land_on_the_word_that_was_open(club, ann, bob):
    await ann.slash("unscramble start")
    first, second, *_ = answers(club, ann)
    await club.env.bot.close()
    await club.wait(15)
    await ann.say(first)
    await club.wait(31)
    await bob.say(second)
    await club.restart()
    await club.wait(5)
    assert "Word 3 of 10" in ann.sees and f"Nobody got **{second.upper()}**" in ann.sees
    await ann.use("Stop")
    assert await ann.leaderboard() == [(1, "ann", len(first) * 2 // 3)]


async def test_the_daily_is_the_same_for_all_and_shares_no_word(club, ann, bob):
    for player in (ann, bob):
        await player.slash("daily", game="unscramble")
        await player.dm.press("Start", player.dm.messages[-1])
    words = answers(club, ann.dm)
    assert words == answers(club, bob.dm)
    question = await ann.dm.more()
    await ann.dm.press("Skip", question)
    assert "only one try" in text_of(question) and len(club.game(ann.dm).turns) == 1
    await ann.dm.press("Skip", question)
    await club.wait(11)
    await ann.dm.say(*words[1:])
    await ann.dm.press("Share")
    shared = text_of(ann.messages[-1])
    assert "9 of 10 words" in shared and "⬜🟨" + "🟩" * 8 in shared
    assert not any(word in shared.lower().split() for word in set(words) - {"words", "points", "daily"})
    points = len(words[1]) * 2 // 3 + len("".join(words[2:]))
    assert await ann.leaderboard(by="daily", game="unscramble") == [(1, "ann", points)]


async def test_blanks_are_dots_as_on_other_boards(club, ann):
    await ann.slash("unscramble start")
    assert f"`{' '.join('•' * len(answers(club, ann)[0]))}`" in ann.sees

"""Which game a word reaches, when a player has several in one channel."""

from tests.club import text_of


async def game_reached(player, word):
    return text_of((await player.slash("guess", word=word)).response).rpartition("-# ")[2]


async def open_daily_jotto(club, player):
    club.close_dms()
    await player.slash("daily", game="jotto")
    return club.game(player)


async def test_a_guess_goes_to_the_game_most_plainly_meant_and_names_it(club, ann, bob):
    daily = await open_daily_jotto(club, ann)
    assert await game_reached(ann, "lamp") == "Daily Jotto"
    await club.wait(3 * 3600)
    await bob.slash("twist start", letters="docile")
    moves = len(daily.moves)

    assert await game_reached(ann, "idol") == "TextTwist"
    assert await game_reached(ann, "idle") == "TextTwist"
    assert await game_reached(ann, "coal") == "TextTwist"  # a slip, in the game she is busy with
    assert "IDOL" in bob.sees and len(daily.moves) == moves

    await bob.slash("twist stop")
    assert await game_reached(ann, "fish") == "Daily Jotto"


async def test_a_word_that_a_race_cannot_make_goes_to_the_duel_that_its_player_is_busy_with(club, ann, bob):
    await bob.slash("twist start", letters="docile")
    await club.wait(1)
    await ann.fill(await ann.slash("jotto start", autoscore=True), "jinx")
    assert await game_reached(ann, "lamp") == "Jotto"
    assert await game_reached(ann, "idol") == "TextTwist"


async def test_an_open_daily_jotto_blocks_neither_a_new_duel_nor_accepting_one(club, ann, bob):
    dailies = [await open_daily_jotto(club, player) for player in (ann, bob)]
    await club.wait(1)
    await ann.fill(await ann.slash("jotto start", opponent=bob.member), "jinx")
    await bob.fill(await bob.press("Accept"), "whiz")
    assert await game_reached(ann, "lamp") == "Jotto"
    assert "LAMP" in bob.sees
    assert not any(daily.ending for daily in dailies)

import pytest

from tests.club import check_limits, labels_of, posts, private_reply, text_of, told

DAY = 24 * 3600


def card(reader):
    latest = posts(reader, "challenge")[-1]
    check_limits(latest)
    return latest


async def begin(player):
    assert "DM" in told(await player.press("Play", card(player)))
    await player.dm.press("Start", player.dm.messages[-1])
    return player.club.game(player.dm)


async def play(player, words):
    race = await begin(player)
    await player.dm.say(*race.missing[:words])
    await player.dm.give_up("Stop" if race.name == "twist" else "Solution")
    await player.club.wait(11)
    return race


@pytest.mark.parametrize("game", ["twist", "wheel"])
async def test_all_play_one_puzzle_apart_and_the_card_ranks_them_without_a_letter(club, ann, bob, game):
    await ann.slash(f"{game} start", mode="challenge")
    first = await play(ann, 1)
    await club.restart(away=3600)
    second = await play(bob, 2)
    assert (
        first.puzzle == second.puzzle
        and "**1st of 2**" in bob.dm.sees
        and "#" not in bob.dm.board.embeds[0].title
    )
    assert labels_of(bob.dm.board)[:2] == ["Places", "Review"]
    text = text_of(card(ann))
    assert (
        "**1.** bob — 2\n**2.** ann — 1" in text
        and "```" not in text
        and " ".join(first.letters[1:4]).upper() not in text
    )
    assert "have played" in told(await ann.press("Play", card(ann)))
    assert await ann.leaderboard() == [(1, "bob", 2), (2, "ann", 1)]
    assert [await ann.leaderboard(by=by) for by in ("wins", "rating", "daily")] == [[], [], []]
    stats = text_of((await ann.slash("stats", player=bob.member)).response)
    assert "longest" not in stats and "streak: 0" in stats


async def test_it_closes_after_a_day_and_shows_its_words_once_the_last_try_is_over(club, ann, bob, manager):
    await ann.slash("wheel start", mode="challenge")
    await manager.press("Play", card(manager))
    await club.restart(away=DAY - 60)
    wheel = await begin(bob)
    await club.wait(70)
    assert "1 more player" in text_of(card(ann)) and labels_of(card(ann)) == ["Places"]
    assert wheel.puzzle.word not in text_of(card(ann))
    assert "has closed" in told(await manager.dm.press("Start", manager.dm.messages[-1]))
    await bob.dm.say(*wheel.missing)
    await club.wait(11)
    assert wheel.puzzle.word in text_of(card(ann)) and "**1.** bob" in text_of(card(ann))
    assert "Excellent" in told(await bob.press("Review", card(bob)))
    assert "didn't play" in told(await ann.press("Review", card(ann)))
    await ann.press("New challenge", card(ann))
    assert len(posts(ann, "challenge")) == 2


async def test_it_is_on_the_play_menu_holds_no_channel_and_a_channel_has_three(club, ann, bob, manager):
    menu = (await ann.choose("challenge", (await ann.slash("play")).response)).response
    assert labels_of(menu)[:3] == ["TextTwist", "Wordwheel", "Today's dailies"]
    await ann.press("TextTwist", menu)
    await bob.slash("twist start")
    for _ in range(2):
        await ann.slash("twist start", mode="challenge")
    assert "3 challenges open" in told(await bob.slash("wheel start", mode="challenge"))
    assert len({puzzle for (puzzle,) in club.rows("SELECT puzzle FROM contests")}) == 3
    assert "Close it now" not in labels_of(private_reply(await bob.press("Places", card(bob))))
    await manager.press("Close it now", private_reply(await manager.press("Places", card(bob))))
    await bob.slash("wheel start", mode="challenge")
    await club.wait(11)
    assert ["has closed" in text_of(each) for each in posts(bob, "challenge")] == [False, False, True, False]


async def test_with_dms_closed_it_is_a_private_board_that_play_brings_back(club, ann, bob):
    await ann.slash("twist start", mode="challenge")
    club.close_dms()
    await bob.press("Play", card(bob))
    await bob.press("Play", card(bob))
    [race] = club.games(bob)
    assert bob.board.flags.ephemeral and "Cheat" not in labels_of(await bob.more())
    await bob.slash("guess", word=race.missing[-1])
    await club.wait(70)
    assert [len(ann.messages), "**1.** bob — 8" in text_of(card(ann))] == [1, True]


async def test_a_deleted_card_comes_back_even_if_the_bot_was_away(club, ann):
    await ann.slash("twist start", mode="challenge")
    await play(ann, 1)
    gone = card(ann).id
    await club.restart(away=60, meanwhile=lambda: club.env.backend.delete_message(club.channel.id, gone))
    await club.wait(11)
    assert len(posts(ann, "challenge")) == 1 and "**1.** ann — 1" in text_of(card(ann))


async def test_a_card_that_keeps_being_deleted_stays_away_for_a_while(club, ann):
    await ann.slash("twist start", mode="challenge")
    for _ in range(6):
        club.env.backend.delete_message(club.channel.id, card(ann).id)
        await club.wait(11)
    await club.wait(1800)
    assert not posts(ann, "challenge")
    await club.wait(1800)
    assert len(posts(ann, "challenge")) == 1


async def test_a_card_whose_id_was_never_stored_is_found_even_after_it_has_closed(club, ann):
    await ann.slash("twist start", mode="challenge")
    club.rows("UPDATE contest_cards SET message_id = 0, tried_at = closes_at - ?", DAY * 1000)
    await club.restart(away=DAY + 60)
    await club.wait(11)
    assert len(posts(ann, "challenge")) == 1 and "has closed" in text_of(card(ann))


async def test_a_card_whose_answer_failed_is_posted_in_the_channel(club, ann):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await ann.slash("twist start", mode="challenge")
    await club.wait(2)
    assert len(posts(ann, "challenge")) == 1 and await begin(ann)


async def test_exclusion_erasure_and_a_reset_take_a_player_off_it(club, ann, bob, manager):
    cat = club.join("cat")
    await ann.slash("twist start", mode="challenge")
    for player in (ann, bob):
        await play(player, 1)
    export = private_reply(await ann.slash("privacy export")).attachments[0]
    assert b'"kind": "challenge"' in await export.read()
    for player in (bob, cat):
        await manager.slash("scores exclude", player=player.member)
    assert "sitting out" in told(await cat.press("Play", card(cat)))
    await ann.press("Delete", (await ann.slash("privacy delete")).response)
    await club.wait(11)
    assert "A former player" in text_of(card(cat)) and "Nobody has finished" in text_of(card(cat))
    await manager.slash("scores include", player=bob.member)
    await club.wait(11)
    assert "**1.** bob" in text_of(card(cat))
    asked = (await manager.slash("scores reset")).response
    await manager.press(labels_of(asked)[0], asked)
    await club.wait(11)
    assert "bob" not in text_of(card(cat)) and "have played" in told(await bob.press("Play", card(bob)))


async def test_it_is_forgotten_thirty_days_after_closing_and_its_points_stay(club, ann):
    await ann.slash("twist start", mode="challenge")
    await play(ann, 1)
    await club.restart(away=32 * DAY)
    await club.wait(2)
    assert [club.rows(f"SELECT * FROM {table}") for table in ("contests", "tries", "contest_cards")] == [
        []
    ] * 3
    assert await ann.leaderboard() == [(1, "ann", 1)]
    assert "no longer stored" in told(await ann.press("Places", card(ann)))


async def test_it_refuses_a_chosen_puzzle_or_a_match_but_yields_to_them_as_a_default(club, ann, manager):
    assert "its own puzzle" in told(await ann.slash("twist start", mode="challenge", letters="planet"))
    assert "its own puzzle" in told(await ann.slash("wheel start", mode="challenge", number=3))
    assert "one round" in told(await ann.slash("twist start", mode="challenge", rounds=2))
    await manager.slash("settings twist", mode="challenge", rounds=3)
    await ann.slash("twist start")
    assert (await begin(ann)).puzzle.rounds == 1
    await ann.slash("twist start", letters="planet")
    assert club.game(ann).puzzle.mode == "race"
    await manager.dm.slash("twist start", mode="challenge")
    assert club.game(manager.dm).puzzle.mode == "race"


async def test_someone_who_has_left_the_server_cannot_start_it(club, ann, bob):
    await ann.slash("twist start", mode="challenge")
    await bob.press("Play", card(bob))
    club.guild.remove_member(bob.member)
    assert "you have left" in told(await bob.dm.press("Start", bob.dm.messages[-1]))

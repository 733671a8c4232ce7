"""The dailies as a server plays them together: placings, the day's card, and earlier days."""

import pytest

from bot import GAMES
from tests.club import labels_of, posts, private_reply, text_of, told
from tests.cogs.dailies import begin, card_text, go_to_day, score


@pytest.fixture
async def card_on(club, manager):
    await manager.slash("settings daily", hour=9)
    await go_to_day(club, 1)


async def test_a_final_board_gives_the_place_so_far_in_the_players_own_server(club, ann, bob, manager):
    await score(club.join("far", guild=club.env.create_guild("Elsewhere")), 3)
    await score(ann, 2)
    assert "**1st of 1**" in ann.dm.sees and "Streak: 1 day" in ann.dm.sees and "**1.**" not in ann.dm.sees
    await score(bob, 2)
    await score(manager, 0)
    assert "**1st of 2** so far" in bob.dm.sees and "**3rd of 3** so far" in manager.dm.sees


async def test_a_daily_for_no_server_has_no_place(ann):
    await ann.dm.slash("daily", game="twist")
    await ann.dm.give_up()
    assert "Streak: 1 day" in ann.dm.sees and " of 1" not in ann.dm.sees


async def test_a_personal_best_beats_every_earlier_day_and_the_first_day_is_none(club, ann):
    said = []
    for day, points in enumerate((0, 2, 2, 0), 1):
        await go_to_day(club, day)
        await score(ann, points)
        said.append(("personal best" in ann.dm.sees, "1 point more than your usual" in ann.dm.sees))
    assert said == [(False, False), (True, False), (False, True), (False, False)]


async def test_next_goes_through_the_other_dailies_and_daily_ticks_them_off(club, ann):
    await score(ann, 1)
    menu = private_reply(await ann.slash("daily"))
    assert "✅ TextTwist · **1 point** · 1st of 1" in text_of(menu) and "⬜ Jotto" in text_of(menu)
    for game, way_out in (("wheel", "Solution"), ("jotto", "Resign"), ("unscramble", "Stop")):
        assert labels_of(ann.dm.board)[:3] == ["Next", "Share", "Review"] and GAMES[game].title in ann.dm.sees
        await ann.dm.press("Next")
        assert club.game(ann.dm).name == game and f"⏳ {GAMES[game].title}" in told(await ann.slash("daily"))
        await ann.dm.give_up(way_out)
    assert "Next" not in labels_of(ann.dm.board) and "all for today" in told(await ann.slash("daily"))
    assert club.rows("SELECT DISTINCT guild_id, origin_id FROM tries") == [(club.guild.id, club.channel.id)]


async def test_a_daily_can_be_started_in_the_channel_instead_and_next_stays_there(club, ann, bob):
    await ann.press("Start here instead", private_reply(await ann.slash("daily", game="twist")))
    assert ann.board.flags.ephemeral and not bob.messages
    assert "playing that one now" in told(await ann.dm.press("Start", ann.dm.messages[0]))
    await ann.give_up()
    await ann.press("Next")
    assert club.game(ann).name == "wheel" and not bob.messages


async def test_the_card_names_everyone_as_they_finish_and_spoils_nothing(club, ann, bob, card_on):
    assert "can start the server's streak" in card_text(bob)
    twist = await score(ann, 2)
    await score(bob, 0)
    await club.wait(6)
    assert "2 have played\nann **2** · bob **0**" in card_text(bob) and "streak: **1 day**" in card_text(bob)
    assert not {word.upper() for word in twist.words.board} & set(card_text(bob).split())
    assert len(posts(bob, "Dailies")) == 1


async def test_any_one_member_keeps_the_servers_streak_going_even_if_they_erase_their_data(
    club, ann, bob, card_on
):
    await score(ann, 1)
    await go_to_day(club, 2)
    assert "**Yesterday** · 1 played\nann **1**" in card_text(bob) and "keep it going" in card_text(bob)
    await score(bob, 1)
    await ann.press("Delete", (await ann.slash("privacy delete")).response)
    await club.wait(6)
    assert "streak: **2 days**" in card_text(bob)
    assert not any("ann" in text_of(card) for card in posts(bob, "Dailies"))
    await go_to_day(club, 4)
    assert "can start the server's streak" in card_text(bob)


async def test_a_start_button_from_before_an_erasure_plays_under_the_players_name(club, ann, card_on):
    await ann.slash("daily", game="twist")
    await ann.press("Delete", (await ann.slash("privacy delete")).response)
    await ann.dm.press("Start", ann.dm.messages[0])
    await ann.dm.give_up()
    assert "ann **0**" in card_text(ann)


async def test_an_exclusion_and_a_new_language_show_on_the_card(club, ann, bob, manager, card_on):
    await score(ann, 2)
    await score(bob, 1)
    await manager.slash("scores exclude", player=ann.member)
    await club.wait(11)
    assert "ann" not in card_text(bob) and "1st of 1" in told(await bob.slash("daily"))
    await manager.slash("settings language", language="nl")
    await club.wait(6)
    assert "bob **1**" in text_of(bob.messages[0]) and "Today" not in text_of(bob.messages[0])


async def test_a_deleted_card_comes_back_whole_even_if_the_bot_was_away(club, ann, bob, manager, card_on):
    await score(ann, 2)
    club.env.backend.delete_message(club.channel.id, posts(bob, "Dailies")[0].id)
    await club.wait(11)
    [card] = posts(bob, "Dailies")
    assert "ann **2**" in text_of(card)
    await club.restart(away=60, meanwhile=lambda: club.env.backend.delete_message(club.channel.id, card.id))
    await score(bob, 1)
    await club.wait(11)
    assert len(posts(bob, "Dailies")) == 1 and "ann **2** · bob **1**" in card_text(bob)


async def test_an_edit_that_failed_is_made_after_a_restart(club, ann, card_on):
    club.env.inject_error("PATCH", f"/channels/{club.channel.id}/messages/*", status=503)
    await score(ann, 2)
    assert "ann" not in card_text(ann)
    await club.restart(away=61)
    await club.wait(2)
    assert "ann **2**" in card_text(ann)


async def test_a_long_list_is_behind_places_which_opens_at_the_readers_own(club, ann, card_on):
    for number in range(60):
        player, name = 10**17 + number, f"{number}{'_' * 30}"
        club.rows("INSERT INTO names VALUES (?, ?, ?)", player, club.guild.id, name)
        for day in ("2025-12-31", "2026-01-01"):
            sql = "INSERT INTO tries VALUES (?, ?, 'en', ?, 'twist', ?, 0, ?, 9, 0, 1)"
            club.rows(sql, player, f"{day}/twist", day, club.guild.id, player + 100 * int(day[-2:]))
    await score(ann, 1)
    assert "61 have played" in card_text(ann) and " more" in card_text(ann) and "61st of 61" in ann.dm.sees
    page = private_reply(await ann.press("Places", posts(ann, "Dailies")[0]))
    assert "**61.** ann — 1 ← you" in text_of(page) and "Page 3 of 3" in text_of(page)
    assert "2025-12-31" in text_of((await ann.press("The day before", page)).response)


async def test_monday_names_everyone_who_played_all_seven_days_and_champions_can_be_by_daily(
    club, ann, bob, manager
):
    await manager.slash("settings daily", hour=9)
    for day in range(5, 12):
        await go_to_day(club, day, "08:00")
        await score(ann, 0)
    await score(bob, 1)
    await manager.slash("twist start")
    await manager.say(*club.game(manager).missing)
    await go_to_day(club, 12, "08:00")
    await club.wait(3600)
    assert "all seven days last week**\nann\n" in card_text(bob)
    club.rows("UPDATE tries SET day = date(day, '+7 days'), contest_id = 'x' || contest_id")
    club.rows("UPDATE totals SET period = 'w2026-01-12' WHERE period = 'w2026-01-05'")
    assert "from the dailies" in told(await manager.slash("settings champions", by="daily"))
    await go_to_day(club, 19)
    champions = text_of(posts(bob, "Champions")[0])
    assert "**1.** bob — 1" in champions and "manager" not in champions and "last week**\nann" in champions
    assert "seven days" not in card_text(bob)


@pytest.mark.parametrize("game", GAMES)
async def test_an_earlier_day_is_the_same_puzzle_and_counts_for_nothing(club, ann, bob, game):
    played = await begin(ann, game)
    await club.restart(away=25 * 3600)
    await bob.slash("daily", game=game, date="yesterday")
    await bob.dm.press("Start", bob.dm.messages[-1])
    again = club.game(bob.dm)
    assert vars(again.puzzle) == vars(played.puzzle) | {"practice": True}
    assert "2026-01-01" in bob.dm.sees and "no leaderboard points" in bob.dm.sees
    await bob.dm.say(again.puzzle.secret if game == "jotto" else again.missing[0])
    if not again.ending:
        await bob.dm.use("Solution" if game == "wheel" else "Stop")
    assert labels_of(bob.dm.board)[:2] == ["Today's dailies", "Review"]
    assert [club.rows(f"SELECT * FROM {t} WHERE player_id = ?", bob.id) for t in ("tries", "results")] == [
        [],
        [],
    ]


async def test_a_day_that_nobody_played_is_the_same_for_all_and_today_is_ranked(club, ann, bob):
    await ann.dm.press("Play TextTwist", (await ann.dm.slash("daily", date="5 March")).response)
    await bob.dm.slash("daily", game="twist", date="2025-03-05")
    assert club.game(ann.dm).puzzle == club.game(bob.dm).puzzle and not club.rows("SELECT * FROM contests")
    await bob.dm.slash("daily", game="jotto", date="today")
    assert club.rows("SELECT contest_id FROM tries") == [("2026-01-01/jotto",)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("tomorrow", "2026-01-02 is in the future"),
        ("3/5", "could be 2025-03-05 or 2025-05-03"),
        ("@everyone", "can't read that"),
        ("1926-03-05", "only to 2000-01-01"),
    ],
)
async def test_a_date_is_refused_with_its_cause(ann, typed, cause):
    assert cause in told(await ann.slash("daily", game="twist", date=typed)) and not ann.dm.messages


async def test_a_second_press_of_next_uses_up_no_other_daily(club, ann, bob):
    await score(ann, 1)
    final = ann.dm.board
    await ann.dm.press("Next", final)
    assert "playing that one now" in told(await ann.dm.press("Next", final))
    await bob.press("Start here instead", private_reply(await bob.slash("daily", game="twist")))
    await bob.give_up()
    final = bob.board
    for _ in range(3):
        await bob.press("Next", final)
    assert club.rows("SELECT game FROM tries WHERE points IS NULL") == [("wheel",)] * 2


async def test_no_points_earn_no_medal(ann, bob):
    await score(ann, 0)
    await score(bob, 0)
    assert "👥 **1st of 2**" in bob.dm.sees


async def test_practice_never_shows_the_answer_to_a_try_that_counts(club, ann, bob, manager):
    await go_to_day(club, 1, "23:50")
    await begin(ann, "jotto")
    await club.wait(900)
    offer = private_reply(await ann.slash("daily", game="jotto", date="yesterday"))
    assert "playing that one now" in told(await ann.press("Start here instead", offer))
    await manager.slash("settings timezone", zone="UTC-8")
    await bob.dm.slash("daily", game="twist", date="yesterday")
    practised = club.game(bob.dm)
    await bob.slash("daily", game="twist")
    assert "as practice" in told(await bob.dm.press("Start", bob.dm.messages[-1]))
    assert (await begin(manager)).letters == practised.letters


async def test_practice_comes_back_if_asked_for_again_and_gives_way_to_todays(club, ann, bob):
    offer = private_reply(await ann.slash("daily", game="jotto", date="5 March"))
    await ann.press("Start here instead", offer)
    await ann.slash("guess", word="lynx")
    await ann.press("Start here instead", offer)
    assert "LYNX" in ann.sees and len(club.games(ann)) == 1
    await ann.press("Start here instead", private_reply(await ann.slash("daily", game="jotto")))
    assert not club.game(ann).puzzle.practice
    await bob.dm.slash("daily", game="wheel", date="5 March")
    assert (await begin(bob)).name == "twist"


async def test_next_stays_in_its_server_after_a_reset(club, ann, manager):
    await score(ann, 1)
    asked = (await manager.slash("scores reset")).response
    await manager.press(labels_of(asked)[0], asked)
    await ann.dm.press("Next")
    assert club.rows("SELECT guild_id FROM tries WHERE game = 'wheel'") == [(club.guild.id,)]


async def test_a_long_list_of_those_who_played_all_week_is_behind_a_button(club, ann, manager):
    for number in range(60):
        player = 10**17 + number
        club.rows("INSERT INTO names VALUES (?, ?, ?)", player, club.guild.id, f"p{number:02}")
        for day in range(5, 12):
            sql = "INSERT INTO tries VALUES (?, ?, 'en', ?, 'twist', ?, 0, ?, 1, 0, 0)"
            when = f"2026-01-{day:02}"
            club.rows(sql, player, f"{when}/twist", when, club.guild.id, player + 100 * day)
    await go_to_day(club, 12, "08:00")
    await manager.slash("settings champions", channel=club.channel)
    await club.wait(3600)
    [post] = posts(ann, "Champions")
    assert "p29 · 30 more" in text_of(post)
    page = private_reply(await ann.press("All seven days", post))
    assert "p49" in text_of(page) and "p50" not in text_of(page) and "Page 1 of 2" in text_of(page)
    assert "p50 · p51" in text_of((await ann.press("Next", page)).response)

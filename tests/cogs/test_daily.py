from tests.club import labels_of, text_of, told
from tests.cogs.dailies import begin


async def play(player):
    twist = await begin(player)
    await player.dm.say(twist.missing[-1])
    await player.dm.give_up()


async def streak_of(player):
    return text_of((await player.slash("stats")).response).split("streak: ")[1].split()[0]


def posts(player):
    return [
        message
        for message in player.messages
        if "Dailies" in text_of(message) and not message.flags.ephemeral
    ]


async def test_everyone_gets_the_same_puzzle_and_the_clock_waits_for_start(club, ann):
    far = club.join("far", guild=club.env.create_guild("Elsewhere"))
    await ann.slash("daily", game="twist")
    assert not ann.boards and not ann.dm.boards and not club.rows("SELECT * FROM contests")
    await club.wait(120)
    await ann.dm.press("Start", ann.dm.messages[-1])
    assert "1:00 left" in ann.dm.sees and "Cheat" not in labels_of(await ann.dm.more())
    await club.restart()
    await begin(far)
    assert far.dm.board.embeds[0].title == ann.dm.board.embeds[0].title


async def test_it_counts_for_the_asking_server_and_there_is_one_try_across_all(club, ann):
    away = club.join("ann", guild=club.env.create_guild("Elsewhere"), user=ann.user)
    twist = await begin(ann)
    assert "playing that one now" in told(await away.slash("daily", game="twist"))
    for command, options in (("twist cheat", {}), ("twist set", {"letters": "docile"})):
        assert "same puzzle for everyone" in told(await ann.dm.slash(command, **options))
    await ann.dm.say(twist.missing[-1])
    await club.wait(62)
    assert await ann.leaderboard(by="daily") == await ann.leaderboard() == [(1, "ann", 8)]
    assert await away.leaderboard(by="daily") == await ann.leaderboard(by="wins") == []
    assert "have played" in told(await away.slash("daily", game="twist"))
    assert "have played" in told(await ann.dm.press("Start", ann.dm.messages[0]))


async def test_sharing_posts_once_in_the_server_and_spoils_nothing(club, ann, bob):
    twist = await begin(ann)
    await ann.dm.say(*twist.missing)
    final = ann.dm.board
    await ann.dm.press("Share", final)
    shared = text_of(bob.messages[-1])
    assert "**ann**" in shared and "🟩" * 10 in shared and "1 day" in shared
    assert not set(twist.words.board) & set(shared.lower().split()) - {"points", "words", "day"}
    assert "already" in told(await ann.dm.press("Share", final)) and len(bob.messages) == 1


async def test_with_dms_closed_it_is_a_private_board_that_daily_brings_back(club, ann, bob):
    club.close_dms()
    await ann.slash("daily", game="wheel")
    wheel = club.game(ann)
    assert ann.board.flags.ephemeral and not bob.messages and ann.board.embeds[0].title == "Wordwheel"
    await ann.say(wheel.missing[0])
    assert not wheel.finds
    await ann.fill(await ann.press("Guess"), wheel.puzzle.word)
    await club.restart(away=30)
    await ann.slash("daily", game="wheel")
    assert "ann **20**" in ann.sees and "9:30 left" in ann.sees
    await ann.give_up("Solution")
    await ann.press("Share")
    assert "20 points" in text_of(bob.messages[-1])
    assert await bob.leaderboard(by="daily", game="wheel") == [(1, "ann", 20)]


async def test_a_board_that_could_not_be_shown_gives_the_try_back(club, ann):
    await ann.slash("daily", game="twist")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await ann.dm.press("Start", ann.dm.messages[0])
    await ann.dm.press("Start", ann.dm.messages[0])
    assert "1:00 left" in ann.dm.sees


async def test_the_daily_jotto_is_a_hunt_for_one_secret(ann, bob):
    first, second = await begin(ann, "jotto"), await begin(bob, "jotto")
    assert first.puzzle.secret == second.puzzle.secret and "20 guesses left" in ann.dm.sees
    await ann.dm.say("lynx", first.puzzle.secret)
    await ann.dm.press("Share")
    shared = text_of(bob.messages[-1])
    assert (
        "found in 2 guesses" in shared and "LYNX" not in shared and first.puzzle.secret not in shared.lower()
    )
    assert await ann.leaderboard(by="daily", game="jotto") == [(1, "ann", 38)]


async def test_a_daily_won_after_midnight_counts_for_the_day_it_began(club, ann, manager):
    await manager.slash("settings timezone", zone="new york")
    await club.restart(until="2026-01-01T23:59:00-05:00")
    wheel = await begin(ann, "wheel")
    await club.wait(120)
    await ann.dm.say(*wheel.missing)
    assert club.rows("SELECT day FROM results") == [("2026-01-01",)]
    assert await ann.leaderboard(by="daily") == await ann.leaderboard(period="day") == []
    assert (await begin(ann, "wheel")).puzzle != wheel.puzzle and "2026-01-02" in ann.dm.sees


async def test_a_streak_follows_the_servers_days_across_daylight_saving(club, ann, manager):
    await manager.slash("settings timezone", zone="America/New_York")
    for days, moment in enumerate(
        ("03-07T23:30:00-05:00", "03-08T23:30:00-04:00", "03-09T00:10:00-04:00"), 1
    ):
        await club.restart(until=f"2026-{moment}")
        await play(ann)
        assert await streak_of(ann) == str(days)
    await club.restart(until="2026-03-10T23:50:00-04:00")
    assert await streak_of(ann) == "3"
    await club.wait(20 * 60)
    assert await streak_of(ann) == "0"


async def test_the_daily_post_comes_once_at_its_hour_restarts_or_not(club, ann, manager):
    await club.restart(until="2026-03-07T10:00:00-05:00")
    await manager.slash("settings timezone", zone="America/New_York")
    await manager.slash("settings daily", hour=9)
    await play(ann)
    await club.restart(until="2026-03-08T08:50:00-04:00")
    await club.wait(9 * 60)
    assert not posts(ann)
    await club.wait(60)
    assert "TextTwist, 8 points: ann" in text_of(posts(ann)[0])
    await club.restart(away=60)
    await club.wait(1800)
    assert len(posts(ann)) == 1
    await club.restart(until="2026-03-09T13:00:00-04:00")
    assert len(posts(ann)) == 2
    assert "DM" in told(await ann.press("Play Jotto", posts(ann)[0]))
    await manager.slash("settings daily")
    await club.restart(away=24 * 3600)
    assert len(posts(ann)) == 2


async def test_a_post_is_retried_if_it_failed_but_not_if_only_its_record_was_lost(club, ann, manager):
    await manager.slash("settings daily", hour=1)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.wait(3600)
    assert not posts(ann)
    await club.wait(900)
    assert len(posts(ann)) == 1
    club.rows("UPDATE schedules SET step = 'tried'")
    await club.restart(away=3600)
    assert len(posts(ann)) == 1 and club.rows("SELECT day, step FROM schedules") == [("2026-01-01", "done")]


async def test_with_no_game_named_it_offers_all_three(ann):
    menu = (await ann.dm.slash("daily")).response
    await ann.dm.press("Play Wordwheel", menu)
    assert "Daily, 2026-01-01" in ann.dm.sees


async def test_stats_do_not_give_away_the_daily(ann, bob):
    wheel = await begin(ann, "wheel")
    await ann.dm.say(*wheel.missing)
    stats = text_of((await bob.slash("stats", player=ann.member)).response)
    assert "1 game" in stats and "longest" not in stats


async def test_a_guess_goes_to_a_private_daily_before_any_public_game(club, ann, bob):
    await bob.slash("twist start")
    race = club.game(bob)
    club.close_dms()
    await ann.slash("daily", game="twist")
    assert "+8" in told(await ann.slash("guess", word=club.game(ann).missing[-1]))
    assert not race.moves


async def test_yesterdays_start_button_is_refused(club, ann):
    await ann.slash("daily", game="twist")
    await club.restart(away=24 * 3600)
    assert "earlier day" in told(await ann.dm.press("Start", ann.dm.messages[0]))


async def test_a_share_has_the_name_from_the_server_even_if_nothing_was_typed(club, bob):
    player = club.join("account", nick="Nick")
    await begin(player)
    await club.wait(62)
    await player.dm.press("Share")
    assert "**Nick** · 0 points" in text_of(bob.messages[-1])


async def test_asking_again_points_to_the_invitation_already_sent(ann):
    replies = {told(await ann.slash("daily", game="twist")) for _ in range(20)}
    [invitation] = ann.dm.messages
    assert len(replies) == 1 and str(invitation.id) in replies.pop()


async def test_invitations_are_limited_to_twelve_an_hour(club, ann):
    selves = [club.join("ann", guild=club.env.create_guild(f"G{n}"), user=ann.user) for n in range(4)]
    for player in selves:
        for game in ("twist", "wheel", "jotto"):
            await player.slash("daily", game=game)
    assert (
        "a lot of invitations" in told(await ann.slash("daily", game="twist")) and len(ann.dm.messages) == 12
    )
    await club.wait(3601)
    assert "waiting in our DM" in told(await ann.slash("daily", game="twist"))


async def test_in_the_dm_a_daily_counts_for_the_last_server_while_the_player_is_in_it(club, ann, manager):
    assert "no leaderboard" in told(await ann.dm.slash("daily"))
    await manager.slash("settings timezone", zone="UTC-5")
    await ann.slash("twist start")
    assert "**Word games**" in told(await ann.dm.slash("daily", game="twist")) and "2025-12-31" in ann.dm.sees
    await ann.dm.say(club.game(ann.dm).missing[-1])
    await ann.dm.give_up()
    assert await ann.leaderboard(by="daily") == [(1, "ann", 8)]
    club.guild.remove_member(ann.member)
    assert "no leaderboard" in told(await ann.dm.slash("daily", game="wheel"))


async def test_moving_the_zone_west_keeps_todays_streak(ann, manager):
    await play(ann)
    await manager.slash("settings timezone", zone="Los Angeles")
    assert await streak_of(ann) == "1"

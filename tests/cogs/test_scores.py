from tests.club import check_limits, controls_of, menus_of, text_of, told


async def race(club, *players, **options):
    """Each player finds a shorter word than the one before."""
    await players[0].slash("twist start", **options)
    twist = club.game(players[0])
    for player, length in zip(players, (6, 4, 3), strict=False):
        await player.say(next(word for word in twist.missing if len(word) == length))
    await club.wait(twist.puzzle.seconds + 2)
    return twist


async def test_playing_alone_earns_points_but_no_wins_or_rating(club, ann):
    for _ in range(3):
        await race(club, ann, seconds=10)
    assert await ann.leaderboard() == [(1, "ann", 24)]
    assert await ann.leaderboard(by="wins") == await ann.leaderboard(by="rating") == []


async def test_best_rounds_count_only_at_the_standard_size_and_time(club, ann, bob):
    await race(club, ann, seconds=10)
    await race(club, bob)
    assert await ann.leaderboard(by="best", game="twist") == [(1, "bob", 8)]


async def test_periods_are_the_servers_calendar_and_scores_are_its_own(club, ann):
    far = club.join("far", guild=club.env.create_guild("Elsewhere"))
    for day in ("01-31", "02-01", "02-02", "02-03"):
        await club.restart(until=f"2026-{day}T12:00:00+00:00")
        await race(club, ann, seconds=10)
    for period, points in {"day": 8, "week": 16, "month": 24, "all": 32}.items():
        assert await ann.leaderboard(period=period) == [(1, "ann", points)]
    assert await far.leaderboard() == await ann.leaderboard(game="wheel") == []
    assert "servers" in told(await ann.dm.slash("leaderboard"))


async def test_pages_keep_the_askers_rank_in_view_and_fetch_no_user(club, ann, bob):
    await race(club, ann, seconds=10)
    crowd = [f"({club.guild.id}, 'all', 'all', {n}, {2000 - n}, 1, 0, 1, 0, '')" for n in range(1, 1001)]
    club.rows(f"INSERT INTO totals VALUES {', '.join(crowd)}")
    requests = len(club.env.http_requests)
    page = (await ann.slash("leaderboard")).response
    assert (
        "**1001.** ann — 8" in text_of(page)
        and "Page 1 of 101" in text_of(page)
        and controls_of(page)[-2].disabled
    )
    await ann.press("Next", page)
    assert "**11.** A former player — 1,989" in text_of(page) and "**1001.** ann" in text_of(page)
    assert "Page 3" in told(await bob.press("Next", page)) and "Page 2" in text_of(page)
    assert len(club.env.http_requests) == requests + 3


async def test_menus_change_the_measure_game_and_period_in_place_and_privately_for_others(club, ann, bob):
    await race(club, ann, seconds=10)
    page = (await ann.slash("leaderboard")).response
    for choice in ("best", "twist", "week"):
        await ann.choose(choice, page)
        check_limits(page)
    assert text_of(page).startswith("Best round · TextTwist · This week")
    chosen = [option.value for menu in menus_of(page) for option in menu.options if option.default]
    assert chosen == ["best", "twist", "week"]
    assert "ann — 8" in told(await bob.choose("points", page)) and "Best round" in text_of(page)
    await club.restart()
    await ann.choose("rating", page)
    assert text_of(page).startswith("Rating · TextTwist") and len(menus_of(page)) == 2


async def test_someone_who_left_keeps_their_last_name(club, ann):
    gone = club.join("gone", nick="_Champ_")
    await race(club, gone, ann, seconds=10)
    club.guild.remove_member(gone.member)
    await club.restart()
    assert (await ann.leaderboard())[0] == (1, r"\_Champ\_", 8)


async def test_stats_show_a_players_record_and_a_chart(club, ann, bob):
    assert "No points here yet" in text_of((await ann.slash("stats")).response)
    twist = await race(club, ann, bob)
    [(_, _, rating), _] = await ann.leaderboard(by="rating", game="twist")
    stats = (await bob.slash("stats", player=ann.member)).response
    longest = twist.finds_by(ann.id)[0].word.upper()
    for part in (
        f"rating {rating:,}",
        "1 game · 1 win · 8 points",
        f"1 word · best round 8 · longest {longest}",
    ):
        assert part in text_of(stats)
    assert (await stats.attachments[0].read()).startswith(b"\x89PNG")


async def test_an_empty_leaderboard_says_how_to_play(ann):
    assert "/play" in text_of((await ann.slash("leaderboard", game="wheel")).response)


async def test_a_players_own_row_has_their_current_name_and_then_others_see_it(club, ann, bob):
    await race(club, ann, seconds=10)
    club.env.backend.get_member(club.guild.id, ann.id).nick = "Annie"
    assert await ann.leaderboard() == await bob.leaderboard() == [(1, "Annie", 8)]

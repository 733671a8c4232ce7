"""The clock begins on Thursday 1 January 2026, at midnight UTC."""

import re

import pytest

from tests.club import labels_of, posts, private_reply, text_of, told


def hosted(club):
    return club.rows("SELECT COUNT(*) FROM rounds WHERE starter_id = 0")[0][0]


async def set_night(club, manager, **options):
    """For 01:00 today, and go to just before its announcement."""
    reply = await manager.slash("settings night", weekday="thursday", hour=1, **options)
    await club.restart(until="2026-01-01T00:49:00Z")
    return told(reply)


async def test_a_night_is_announced_to_its_role_and_played_once(club, ann, manager):
    role = club.guild.create_role("Players", mentionable=True)
    await manager.slash("settings twist", seconds=30, mode="marathon")
    assert "on Thursdays at 01:00" in await set_night(club, manager, role=role)
    assert not posts(ann, "Game night")
    await club.wait(61)
    [sent] = [r.json for r in club.env.http_requests if r.json and "Game night, " in str(r.json)]
    assert sent["content"] == role.mention
    assert sent["allowed_mentions"] == {"parse": [], "roles": [str(role.id)]}
    await club.restart(away=300)
    assert not ann.boards
    await club.wait(300)
    for number in range(1, 6):
        assert f"Round {number} of 5" in ann.sees and club.game(ann).puzzle.seconds == 30
        await ann.say(club.game(ann).missing[-1])
        await club.wait_past_deadline(club.game(ann), seconds=20)
    club.rows("UPDATE schedules SET set_at = 0, day = '2026-01-01', step = 'posted'")  # as 1.1.0 left it
    await club.restart(away=60)
    assert (len(posts(ann, "Game night")), hosted(club)) == (1, 5)
    await club.restart(until="2026-01-08T01:20:00Z")
    await club.wait(2)
    assert "began at" in text_of(posts(ann, "Game night")[1]) and "Round 1 of 5" in ann.sees


async def test_a_match_that_was_shown_and_abandoned_unplayed_is_not_begun_again(club, manager):
    await set_night(club, manager)
    await club.wait(11 * 60 + 5)
    club.abandon_rounds(manager.channel.id)
    await club.wait(5)
    # As if the bot had stopped before it could store that the night was over.
    await club.restart(meanwhile=lambda: club.rows("UPDATE schedules SET set_at = 0"))
    await club.wait(10)
    assert hosted(club) == 1


async def test_a_night_missed_by_much_is_skipped(club, ann, manager):
    await set_night(club, manager)
    await club.restart(until="2026-01-01T01:31:00Z")
    assert not posts(ann, "Game night") and not hosted(club)


async def test_a_night_in_the_hour_that_the_clocks_repeat_happens_once(club, ann, manager):
    await manager.slash("settings timezone", zone="New York")
    await manager.slash("settings night", weekday="sunday", hour=1)
    await club.restart(until="2026-11-01T00:49:00-04:00")
    await club.wait(2 * 3600)
    assert (len(posts(ann, "Game night")), hosted(club)) == (1, 1)


async def test_a_night_at_midnight_is_announced_the_day_before(club, ann, manager):
    await manager.slash("settings twist", mode="everyone")
    await manager.slash("settings night", weekday="friday", hour=0)
    await club.restart(until="2026-01-01T23:51:00Z")
    assert "2026-01-02" in text_of(posts(ann, "Game night")[0])
    await club.wait(9 * 60 + 1)
    assert club.game(ann).puzzle.mode == "everyone"


@pytest.mark.parametrize(("change", "announced", "played"), [({}, 1, 0), ({"hour": 2}, 2, 1)])
async def test_an_announced_night_can_be_stopped_or_moved(club, ann, manager, change, announced, played):
    await set_night(club, manager)
    await club.wait(120)
    await manager.slash("settings night", **change)
    await club.wait(30 * 60)
    assert not hosted(club)
    await club.wait(40 * 60)
    assert (len(posts(ann, "Game night")), hosted(club)) == (announced, played)


async def test_a_nonstop_round_gives_way_and_comes_back(club, ann, manager):
    await manager.slash("settings nonstop", game="wheel")
    await set_night(club, manager)
    await club.wait(11 * 60 + 10)
    assert "Round 1 of 5" in ann.sees
    await club.wait(120)
    assert club.game(ann).puzzle.mode == "nonstop"


@pytest.mark.parametrize("is_stopped", [True, False])
async def test_a_night_waits_for_the_players_own_round_within_reason(club, ann, manager, is_stopped):
    await set_night(club, manager)
    await ann.slash("wheel start", mode="relaxed")
    await club.restart(until="2026-01-01T01:27:00Z")
    assert not hosted(club)
    if is_stopped:
        await ann.use("Solution")
    await club.wait(200)
    assert hosted(club) == is_stopped
    assert ("off this week" in text_of(ann.messages[-1])) != is_stopped
    assert ("kept the channel" in told(await manager.slash("settings show"))) != is_stopped


async def test_what_a_night_lacks_is_said(club, manager):
    assert "Give both" in told(await manager.slash("settings night", hour=0))
    assert "never ping everyone" in await set_night(club, manager, role=club.guild.default_role)
    quiet = club.channel_without("mention_everyone")
    assert "won't notify" in await set_night(club, manager, role=club.guild.create_role("A"), channel=quiet)


ONE_AM = 1767229200  # that Thursday's, in seconds since 1970


def announcements(player):
    return [text_of(message) for message in posts(player, "Game night")]


async def test_a_night_that_was_played_happens_again_if_it_is_moved_to_later_that_day(club, ann, manager):
    await set_night(club, manager, rounds=1)
    await club.wait(20 * 60)
    assert f"Next: <t:{ONE_AM + 7 * 86400}:F>" in told(await manager.slash("settings show"))
    assert f"Next: <t:{ONE_AM + 3600}:F>" in told(await manager.slash("settings night", hour=2))
    await club.wait(3600)
    assert announcements(ann) == [
        f"Game night, 2026-01-01\nGame night began at <t:{at}:t>." for at in (ONE_AM, ONE_AM + 3600)
    ]
    assert hosted(club) == 2


async def test_a_new_zone_moves_an_announced_night_and_the_announcement_follows(club, ann, manager):
    await set_night(club, manager)
    await club.wait(120)
    assert f"<t:{ONE_AM + 7200}:F>" in told(await manager.slash("settings timezone", zone="UTC-2"))
    assert f"has moved. It starts on <t:{ONE_AM + 7200}:F>" in announcements(ann)[0]
    await club.wait(2 * 3600)
    assert not hosted(club) and "starts here" in announcements(ann)[1]
    await club.wait(9 * 60 + 5)
    assert "Round 1 of 5" in ann.sees and all("began at" in each for each in announcements(ann))


async def test_an_announced_night_that_is_turned_off_says_so_until_that_is_undone(club, ann, manager):
    await set_night(club, manager)
    await club.wait(120)
    reply = private_reply(await manager.slash("settings night"))
    assert "is off" in announcements(ann)[0]
    await club.restart(away=60)
    await manager.press("Undo", reply)
    assert f"starts here at <t:{ONE_AM}:t>" in announcements(ann)[0]
    await club.wait(8 * 60 + 2)
    [announcement] = announcements(ann)
    assert "began" in announcement and "Round 1 of 5" in ann.sees
    assert not club.rows("SELECT * FROM announcements")


@pytest.mark.parametrize("change", ["hour = 2", "channel_id = 0"])
async def test_a_match_that_was_dealt_before_its_night_changed_is_said_to_have_begun(
    club, ann, manager, change
):
    await manager.slash("settings nonstop", game="wheel")
    await set_night(club, manager)
    await club.wait(11 * 60 + 0.5)
    assert hosted(club) == 2 and "began" not in announcements(ann)[0]
    # As if a manager's change were stored after a restart, and before the night's first check.
    await club.restart(meanwhile=lambda: club.rows(f"UPDATE schedules SET {change}"))
    await club.wait(10)
    assert "Round 1 of 5" in ann.sees and "began at" in announcements(ann)[0]


async def test_a_zone_in_which_the_hour_has_passed_calls_the_night_off(club, ann, manager):
    await set_night(club, manager)
    await club.wait(120)
    await manager.slash("settings timezone", zone="UTC+0:30")
    await club.wait(3600)
    assert f"off.\nThe next is on <t:{ONE_AM + 7 * 86400 - 1800}:F>" in announcements(ann)[0]
    assert not hosted(club)


async def test_a_night_moved_to_another_channel_is_announced_in_both(club, ann, manager):
    other = club.guild.create_text_channel("other")
    await set_night(club, manager)
    await club.wait(120)
    await manager.slash("settings night", channel=other)
    assert other.mention in announcements(ann)[0] and "starts here" in announcements(ann.at(other))[0]
    await club.wait(9 * 60 + 5)
    assert ann.at(other).boards and not ann.boards
    assert all("began" in announcements(player)[0] for player in (ann, ann.at(other)))


async def test_a_refused_announcement_is_tried_again_and_cancels_nothing(club, ann, manager):
    await set_night(club, manager)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await club.wait(120)
    assert not announcements(ann) and "failed" in told(await manager.slash("settings show"))
    await club.wait(5 * 60)
    assert len(announcements(ann)) == 1 and "failed" not in told(await manager.slash("settings show"))
    await club.wait(4 * 60 + 5)
    assert "Round 1 of 5" in ann.sees


async def test_a_night_begins_once_the_bot_may_write_again(club, ann, manager):
    await set_night(club, manager)
    await club.wait(10 * 60 + 55)
    await club.deny(club.channel, club.env.bot.user, "send_messages")
    await club.wait(15)
    assert not hosted(club)
    await club.deny(club.channel, club.env.bot.user)
    await club.wait(2)
    assert "Round 1 of 5" in ann.sees and "1:00 left" in ann.sees


async def test_a_deleted_announcement_is_not_made_again(club, ann, manager):
    await set_night(club, manager)
    await club.wait(120)
    club.env.backend.delete_message(club.channel.id, posts(ann, "Game night")[0].id)
    await manager.slash("settings night", rounds=2)
    await club.wait(9 * 60 + 5)
    assert not announcements(ann) and "Round 1 of 2" in ann.sees


@pytest.mark.parametrize("is_down", [False, True])
async def test_a_deleted_role_is_forgotten(club, ann, manager, is_down):
    role = club.guild.create_role("Players", mentionable=True)
    await set_night(club, manager, role=role)

    def delete():
        club.env.backend.delete_role(club.guild.id, role.id)

    await club.restart(meanwhile=delete) if is_down else delete()
    await club.wait(120)
    assert posts(ann, "Game night")[0].content == ""
    assert club.rows("SELECT role_id FROM schedules") == [(0,)]


async def test_a_manager_cannot_have_the_bot_ping_a_role_that_they_cannot(club, manager):
    staff = club.guild.create_role("Staff")
    await club.change_role(club.guild.me.top_role, mention_everyone=True)
    assert "You can't ping" in await set_night(club, manager, role=staff)
    crier = club.join("crier", manage_guild=True, mention_everyone=True)
    assert staff.mention in told(await crier.slash("settings night", weekday="friday", hour=1, role=staff))
    assert "You can't ping" in told(await manager.slash("settings night", hour=2))
    assert "Saved" in told(await manager.slash("settings night", rounds=2))


@pytest.mark.parametrize(
    ("game", "mode"),
    [("twist", "everyone"), ("wheel", "race"), ("wheel", "everyone"), ("unscramble", "race")],
)
async def test_a_night_is_a_match_of_any_race_and_goes_on_through_a_restart(
    club, ann, bob, manager, game, mode
):
    await manager.slash("settings wheel", minutes=1)
    await manager.slash("settings unscramble", words=2, seconds=10)
    reply = await set_night(club, manager, game=game, mode=mode, rounds=3)
    assert ("For a crowd" in reply) == (mode == "race")
    await club.wait(11 * 60 + 1)
    puzzles, totals = set(), {ann: 0, bob: 0}
    for number in (1, 2, 3):
        race = club.game(ann)
        assert (race.name, race.puzzle.mode) == (game, mode) and f"Round {number} of 3" in ann.sees
        puzzles.add(race.words.board)
        scorer = bob if number == 2 else ann
        await scorer.slash("guess", word=race.missing[0])
        totals[scorer] += race.scores[scorer.id]
        await club.wait_past_deadline(race, seconds=4)
        assert ("Play again" in labels_of(ann.board)) == (number == 3)
        await club.restart(away=6)
    places = re.findall(r"\*\* (\w+) — (\d+)", ann.sees.partition("The whole match")[2])
    assert dict(places) == {player.user.name: str(total) for player, total in totals.items()}
    assert len(puzzles) == hosted(club) == 3


@pytest.mark.parametrize("game", ["wheel", "unscramble"])
async def test_a_match_that_is_stopped_between_rounds_keeps_the_next_letters_secret(club, ann, manager, game):
    await manager.slash("settings wheel", minutes=1)
    await set_night(club, manager, game=game)
    await club.wait(11 * 60 + 1)
    while not (race := club.games(ann)[0]).ending and race.series.number == 1:
        await ann.say(race.missing[0])
    await manager.slash("wheel solution" if game == "wheel" else "unscramble stop")
    assert "before round 2" in ann.sees and "```" not in ann.sees


async def test_a_mode_that_the_game_lacks_is_refused_or_dropped(club, manager):
    assert "has no **Everyone scores** mode" in await set_night(
        club, manager, game="unscramble", mode="everyone"
    )
    await manager.slash("settings night", weekday="friday", hour=1, mode="everyone")
    assert "Unscramble, 5 rounds · Race" in told(await manager.slash("settings night", game="unscramble"))


async def test_each_of_a_crowd_can_find_their_place_in_the_match(club, manager):
    crowd = [club.join(f"p{number:02}") for number in range(30)]
    await set_night(club, manager, mode="everyone", rounds=2)
    await club.wait(11 * 60 + 1)
    for players in (crowd, crowd[:27]):
        word = club.game(manager).missing[0]
        for player in players:
            await player.slash("guess", word=word)
        await club.wait(71)
    assert "and 20 more, under **Match places**" in manager.sees
    page = private_reply(await crowd[-1].press("Match places"))
    assert "**28.** p29 — 1 ← you" in text_of(page) and "Page 2 of 2" in text_of(page)
    await crowd[-1].press("Previous", page)
    assert len(re.findall(r"\*\*1\.\*\* p\d+ — 2", text_of(page))) == 25


async def test_a_zone_with_the_same_offset_leaves_a_waiting_night_alone(club, ann, manager):
    await set_night(club, manager)
    await ann.slash("wheel start", mode="relaxed")
    await club.wait(15 * 60)
    await manager.slash("settings timezone", zone="London")
    await ann.use("Solution", ann.board)
    await club.wait(2)
    assert hosted(club) == 1


async def test_an_announcement_in_a_channel_that_is_hidden_costs_no_request(club, manager):
    await set_night(club, manager)
    await club.wait(120)
    await club.deny(club.channel, club.env.bot.user, "view_channel")
    requests = len(club.env.http_requests)
    await club.wait(3600)
    assert len(club.env.http_requests) == requests

"""The simulation begins on Thursday 1 January 2026, at midnight UTC."""

import asyncio

import discord
import pytest

from tests.club import text_of, told


def posts(player, title):
    return [m for m in player.messages if m.embeds and title in m.embeds[0].title and not m.flags.ephemeral]


def hosted(club):
    return club.rows("SELECT COUNT(*) FROM rounds WHERE starter_id = 0")[0][0]


async def set_night(club, manager, **options):
    """For 01:00 today, and go to just before its announcement."""
    reply = await manager.slash("settings night", weekday="thursday", hour=1, **options)
    await club.restart(until="2026-01-01T00:49:00Z")
    return told(reply)


async def score(player, words=1):
    await player.slash("twist start")
    await player.say(*player.club.game(player).missing[-words:])
    await player.use("Stop")


async def let_bot_manage_roles(club, is_allowed):
    own = club.guild.me.top_role
    permissions = discord.Permissions(own.permissions.value)
    permissions.manage_roles = is_allowed
    club.env.backend.edit_role(club.guild.id, own.id, {"permissions": permissions.value})
    await club.env.settle()


async def wearers(club, role, *players):
    guild = club.env.bot.get_guild(club.guild.id)
    return [p.user.name for p in players if (await guild.fetch_member(p.id)).get_role(role.id)]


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
        await club.wait(club.game(ann).deadline / 1000 - club.env.now().timestamp() + 20)
    club.rows("UPDATE schedules SET step = 'tried'")  # as if no step after the first had been stored
    await club.restart(away=60)
    assert (len(posts(ann, "Game night")), hosted(club)) == (1, 5)
    await club.restart(until="2026-01-08T01:20:00Z")
    assert "about to start" in text_of(posts(ann, "Game night")[1]) and "Round 1 of 5" in ann.sees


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


async def test_what_a_night_lacks_is_said(club, manager):
    assert "Give both" in told(await manager.slash("settings night", hour=0))
    assert "never ping everyone" in await set_night(club, manager, role=club.guild.default_role)
    quiet = club.channel_without("mention_everyone")
    assert "won't notify" in await set_night(club, manager, role=club.guild.create_role("A"), channel=quiet)


async def test_champions_are_posted_each_monday_and_the_role_moves(club, ann, bob, manager):
    role = club.guild.create_role("Champion")
    await club.env.settle()
    await let_bot_manage_roles(club, False)
    assert "**Manage Roles**" in told(await manager.slash("settings champions", role=role))
    await let_bot_manage_roles(club, True)
    assert "Mondays at 09:00" in told(await manager.slash("settings champions", role=role))
    await score(ann, 3)
    await score(bob)
    await club.restart(until="2026-01-05T08:59:00Z")
    assert not posts(ann, "Champions")
    await club.wait(61)
    assert "**1.** ann" in text_of(posts(ann, "Champions")[0]) and "**2.** bob" in text_of(ann.messages[-1])
    assert await wearers(club, role, ann, bob) == ["ann"]
    assert [name for _, name, _ in await bob.leaderboard(period="last_week")] == ["ann", "bob"]

    await score(bob)
    club.env.inject_error("DELETE", "/guilds/*/roles/*", status=503)
    await club.restart(until="2026-01-14T12:00:00Z")
    await club.wait(301)
    assert await wearers(club, role, ann, bob) == ["bob"]
    await club.restart(until="2026-01-19T12:00:00Z")  # after a week with no play
    assert await wearers(club, role, ann, bob) == ["bob"] and len(posts(ann, "Champions")) == 2


async def test_a_role_that_must_not_be_a_prize_is_refused(club, manager):
    admin = club.guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
    high = club.guild.create_role("High", position=99)
    for role, reason in ((admin, "that you don't"), (high, "above it"), (club.guild.default_role, "Nobody")):
        assert reason in told(await manager.slash("settings champions", role=role))
    assert "Champions:** off" in told(await manager.slash("settings show"))


async def test_a_daily_post_keeps_what_is_not_changed_and_is_not_repeated(club, ann, manager):
    other = club.guild.create_text_channel("other")
    await manager.slash("settings daily", hour=0, channel=other)
    assert f"{other.mention} at 01:00" in told(await manager.slash("settings daily", hour=1))
    await ann.slash("daily", game="twist")
    await ann.dm.press("Start", ann.dm.messages[-1])
    await club.wait(3601)
    assert f"{other.mention} at 02:00" in told(await manager.slash("settings daily", hour=2))
    await club.restart(away=3600)
    assert len(posts(ann.at(other), "Dailies")) == 1
    assert f"{club.channel.mention} at 02:00" in told(
        await manager.slash("settings daily", channel=club.channel)
    )
    await club.restart(away=24 * 3600)
    assert "best" not in text_of(posts(ann, "Dailies")[0])  # Ann scored nothing


async def test_servers_that_hang_or_fail_hold_up_no_other(club, monkeypatch):
    managers = [club.join("m", guild=club.env.create_guild(f"G{n}"), manage_guild=True) for n in range(8)]
    for manager in managers:
        await manager.slash("settings daily", hour=1)
    *hanging, refused, healthy = managers
    club.env.inject_error("POST", f"/channels/{refused.channel.id}/messages", status=403, times=None)
    send = discord.PartialMessageable.send

    async def slow_send(channel, **message):
        if channel.id in [manager.channel.id for manager in hanging]:
            await club.env.external_wait(asyncio.sleep(700), reason="a hung request")
        return await send(channel, **message)

    monkeypatch.setattr(discord.PartialMessageable, "send", slow_send)
    await club.wait(3601)
    assert [manager for manager in managers if posts(manager, "Dailies")] == [healthy]
    await club.wait(1500)
    assert [len(posts(manager, "Dailies")) for manager in hanging] == [1] * 6

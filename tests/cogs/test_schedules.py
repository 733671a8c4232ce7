"""The clock begins on Thursday 1 January 2026, at midnight UTC."""

import asyncio

import discord
import pytest

from cogs.schedule.daily_post import DailyPost
from tests.club import posts, text_of, told

TWO_AM = 1767232800  # that Thursday's, in seconds since 1970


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


def slow_down(club, monkeypatch, owner, name):
    method = getattr(owner, name)

    async def slowly(*arguments, **options):
        await club.env.external_wait(asyncio.sleep(20), reason="slow work")
        return await method(*arguments, **options)

    monkeypatch.setattr(owner, name, slowly)


@pytest.mark.parametrize(("change", "later"), [({"hour": 2}, 1), ({}, 0)])
async def test_a_post_that_is_being_built_follows_a_change(club, ann, manager, monkeypatch, change, later):
    await manager.slash("settings daily", hour=1)
    slow_down(club, monkeypatch, DailyPost, "build_post")
    await club.wait(3605)
    await manager.slash("settings daily", **change)
    await club.wait(60)
    assert not posts(ann, "Dailies")
    await club.wait(3600)
    assert len(posts(ann, "Dailies")) == later


async def test_a_day_whose_post_is_on_its_way_is_not_promised_another(club, ann, manager, monkeypatch):
    await manager.slash("settings daily", hour=1)
    slow_down(club, monkeypatch, discord.PartialMessageable, "send")
    await club.wait(3605)
    assert f"Next: <t:{TWO_AM + 86400}:F>" in told(await manager.slash("settings daily", hour=2))
    await club.wait(3700)
    assert len(posts(ann, "Dailies")) == 1


async def test_a_post_that_failed_is_made_at_its_new_hour(club, ann, manager):
    await manager.slash("settings daily", hour=1)
    club.env.inject_error("POST", "/channels/*/messages", status=403)
    await club.wait(3605)
    assert f"Next: <t:{TWO_AM}:F>" in told(await manager.slash("settings daily", hour=2))
    await club.wait(3600)
    assert len(posts(ann, "Dailies")) == 1


async def test_a_day_whose_post_failed_and_is_on_its_way_again_is_not_promised_another(
    club, ann, manager, monkeypatch
):
    await manager.slash("settings daily", hour=1)
    club.env.inject_error("POST", "/channels/*/messages", status=403)
    await club.wait(3605)
    slow_down(club, monkeypatch, discord.PartialMessageable, "send")
    await club.wait(300)
    assert f"Next: <t:{TWO_AM + 86400}:F>" in told(await manager.slash("settings daily", hour=2))
    await club.wait(3700)
    assert len(posts(ann, "Dailies")) == 1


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


async def test_a_post_that_cannot_be_sent_waits_for_the_permission_and_wastes_no_request(club, ann, manager):
    await manager.slash("settings daily", hour=1)
    await club.deny(club.channel, club.env.bot.user, "send_messages")
    requests = len(club.env.http_requests)
    await club.wait(2 * 3600)
    assert len(club.env.http_requests) == requests
    panel = told(await manager.slash("settings show"))
    assert all(
        part in panel for part in ("**Send Messages**", "for 2026-01-01, failed", "due now", "try again")
    )
    await club.deny(club.channel, club.env.bot.user)
    assert len(posts(ann, "Dailies")) == 1 and "⚠️" not in told(await manager.slash("settings show"))


async def test_a_post_that_is_failing_goes_to_its_new_channel(club, ann, manager):
    other = club.guild.create_text_channel("other")
    await manager.slash("settings daily", hour=1)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, times=None)
    await club.wait(2 * 3600)
    await manager.slash("settings daily", channel=other)
    assert len(posts(ann.at(other), "Dailies")) == 1


@pytest.mark.parametrize(
    ("kind", "options", "due"),
    [
        ("daily", {"hour": 1}, "2026-01-01T01:00"),
        ("night", {"weekday": "thursday", "hour": 1}, "2026-01-01T00:50"),
        ("champions", {}, "2026-01-05T09:00"),
    ],
)
async def test_a_post_whose_answer_was_lost_is_found_in_any_language(
    club, ann, manager, monkeypatch, kind, options, due
):
    await ann.slash("twist start")
    await ann.say(*club.game(ann).missing)
    await manager.slash(f"settings {kind}", channel=club.channel, **options)
    send, sent = discord.PartialMessageable.send, []

    async def lose_the_answer(channel, nonce, **message):
        sent.append(await send(channel, **message))
        raise TimeoutError

    monkeypatch.setattr(discord.PartialMessageable, "send", lose_the_answer)
    await club.restart(until=f"{due}:01Z")
    await club.wait(1)
    await manager.slash("settings language", language="fr")
    await club.wait(6 * 60)
    assert len(sent) == 1 and "⚠️" not in told(await manager.slash("settings show"))


@pytest.mark.parametrize("is_restarted", [False, True])
@pytest.mark.parametrize("is_moved", [False, True])
async def test_a_card_whose_answer_was_lost_is_kept_up_after_its_post_is_turned_off_or_moved(
    club, ann, manager, monkeypatch, is_moved, is_restarted
):
    other, send = club.guild.create_text_channel("other"), discord.PartialMessageable.send

    async def lose_the_answer(channel, **message):
        await send(channel, **message)
        raise TimeoutError

    await manager.slash("settings daily", hour=1)
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", lose_the_answer)
        await club.wait(3605)
    if is_restarted:
        club.rows("UPDATE schedules SET channel_id = ?", other.id if is_moved else 0)
        await club.restart()
    else:
        await manager.slash("settings daily", **({"channel": other} if is_moved else {}))
    await ann.slash("daily", game="twist")
    await ann.dm.press("Start", ann.dm.messages[-1])
    await ann.dm.say(*club.game(ann.dm).missing)
    await club.wait(15)
    [card] = posts(ann, "Dailies")
    assert "ann **" in text_of(card) and not posts(ann.at(other), "Dailies")


async def test_a_channel_deleted_while_the_bot_is_down_leaves_every_setting(club, ann, manager):
    doomed = club.guild.create_text_channel("doomed")
    await manager.slash("settings channels", add=doomed)
    await manager.slash("settings daily", hour=9, channel=doomed)
    await manager.slash("settings nonstop", channel=doomed)
    await club.restart(meanwhile=lambda: club.env.backend.delete_channel(doomed.id))
    await ann.slash("twist start")
    panel = told(await manager.slash("settings show"))
    assert ann.boards and doomed.mention not in panel and "its channel was deleted" in panel


async def test_a_thread_that_the_gateway_does_not_list_is_asked_about_once_and_kept(club, manager):
    thread = await club.env.bot.get_channel(club.channel.id).create_thread(
        name="Dailies", type=discord.ChannelType.public_thread
    )
    await club.env.settle()
    await manager.at(club.channel.threads[0]).slash("settings daily", hour=9)
    await thread.edit(archived=True)
    await club.wait(3600)
    assert club.rows("SELECT channel_id FROM schedules") == [(thread.id,)]
    assert [r.method for r in club.env.http_requests if r.path == f"/channels/{thread.id}"].count("GET") == 1

"""The loopback Discord's delays, limits and faults, and what it makes of follow-ups and late presses."""

import asyncio
import io
import json
import time

import aiohttp
import discord
import pytest
from discord import ui

from tests.loopback import LONE_SURROGATE, PROXY_MARK, Bot, Jitter, User, serve, until
from tests.loopback.limits import RATES, SHARED
from tests.loopback.payloads import APP_ID, BOT_TOKEN
from tests.wire.probe import connected, error_of

PATIENT_BOT = """
import asyncio, os, aiohttp, discord
async def main():
    while True:
        try:
            async with discord.Client(intents=discord.Intents.default()) as client:
                await client.start(os.environ["DISCORD_TOKEN"])
        except aiohttp.ClientConnectorError:
            print("refused")
            await asyncio.sleep(0.1)
asyncio.run(main())
"""
CLOCKS = """
import datetime, time
print(time.time(), datetime.datetime.now(datetime.UTC).timestamp(), time.monotonic())
"""


async def ask(world, method, path, body=None):
    """The status, headers and text of one request, which discord.py would retry."""
    url, headers = f"{world.url}/api/v10{path}", {"Authorization": f"Bot {BOT_TOKEN}"}
    async with aiohttp.request(method, url, json=body, headers=headers) as reply:
        return reply.status, reply.headers, await reply.text()


async def answered(probe, user=None):
    asked = (user or probe.ann).slash("go")
    await (await probe.receive(asked)).response.send_message("board")
    return asked


def edit_by_token(world, asked):
    return ask(world, "PATCH", f"/webhooks/{APP_ID}/{asked.token}/messages/@original", {"content": "new"})


async def test_jitter_is_on_by_default_and_delays_events_in_order(monkeypatch):
    async with serve() as world:
        assert world.gateway.jitter
    async with connected(monkeypatch, jitter=True) as probe:
        began, words = time.monotonic(), [str(number) for number in range(30)]
        for word in words:
            probe.ann.say(word)
        await probe.wait_for("message")
        assert time.monotonic() - began >= 0.02
        assert await probe.texts(30) == words


async def test_jitter_is_seeded_and_spans_20_to_200_ms(monkeypatch):
    def delays(seed):
        due, jitter = [], Jitter(seed=seed, reorders=True)
        with monkeypatch.context() as patch:
            patch.setattr(asyncio.get_running_loop(), "time", lambda: 0)
            patch.setattr(asyncio.get_running_loop(), "call_at", lambda when, _: due.append(when))
            for _ in range(500):
                jitter.delay("server", print)
        return due

    assert sorted(delays(1)) != delays(1) == delays(1) != delays(2)
    assert 0.02 <= min(delays(1)) < 0.025 and 0.195 < max(delays(1)) <= 0.2


@pytest.mark.parametrize("how", ["grow_old", "skip"])
async def test_an_old_message_takes_three_edits_and_then_a_429_with_code_30046(probe, how):
    await probe.room.send("board")
    [board], path = probe.channel.from_bot, f"/channels/{probe.channel.id}/messages"
    await ask(probe.world, "PATCH", f"{path}/{board.id}", {"content": "young"})
    board.grow_old() if how == "grow_old" else probe.world.skip(3601)
    replies = [await ask(probe.world, "PATCH", f"{path}/{board.id}", {"content": "old"}) for _ in range(4)]
    assert [status for status, _, _ in replies] == [200, 200, 200, 429]
    assert json.loads(replies[-1][2])["code"] == 30046


async def test_the_tokens_of_a_channel_can_share_a_limit(probe, monkeypatch):
    assert RATES[SHARED] == (30, 60)
    monkeypatch.setitem(RATES, SHARED, (2, 60))
    here = [await answered(probe) for _ in range(3)]
    elsewhere = await answered(probe, User(probe.channel.sibling(), "ann"))
    assert [(await edit_by_token(probe.world, asked))[0] for asked in here] == [200, 200, 200]
    probe.world.shares_token_limit = True
    replies = [await edit_by_token(probe.world, asked) for asked in (elsewhere, *here)]
    assert [status for status, _, _ in replies] == [200, 200, 200, 429]
    assert replies[-1][1]["X-RateLimit-Scope"] == "shared" and int(replies[-1][1]["Retry-After"]) > 30
    assert (await answered(probe)).message.text == "board"


async def test_a_follow_up_is_a_reply_and_is_orphaned_when_the_original_goes(probe):
    asked = probe.ann.slash("go")
    interaction = await probe.receive(asked)
    await interaction.response.send_message("board")
    follow_up = await interaction.followup.send("moved down", wait=True)
    assert str(follow_up.reference.message_id) == asked.message.id and not probe.world.orphans
    await interaction.delete_original_response()
    assert probe.world.orphans == probe.channel.orphans == [asked.reply]


@pytest.mark.parametrize("is_private", [False, True])
async def test_the_first_follow_up_fills_the_placeholder_and_keeps_its_privacy(probe, is_private):
    asked = probe.ann.slash("go")
    interaction = await probe.receive(asked)
    await interaction.response.defer(ephemeral=is_private)
    placeholder = asked.message
    assert placeholder.loading and bool(probe.channel.from_bot) != is_private
    await interaction.followup.send("first", ephemeral=not is_private)
    assert (placeholder.text, placeholder.ephemeral, placeholder.loading) == ("first", is_private, False)
    await interaction.followup.send("second")
    assert [message.text for message in probe.channel.messages] == ["first", "second"]
    assert asked.reply.is_orphan == is_private


async def test_a_slow_upload_loses_a_first_answer_but_not_a_deferred_one(probe):
    probe.world.upload_seconds = 0.2
    hasty, careful = probe.ann.slash("go"), probe.ann.slash("go")
    first, second = await probe.receive(hasty), await probe.receive(careful)
    await second.response.defer()
    hasty.sent_at = time.monotonic() - 2.85
    files = [discord.File(io.BytesIO(b"1"), "a.png") for _ in range(2)]
    assert await error_of(first.response.send_message(file=files[0])) == (404, 10062)
    await second.edit_original_response(attachments=files[1:])
    assert careful.message.files == {"a.png": b"1"}


async def test_a_request_hangs_and_can_take_effect_after_it_was_given_up(probe):
    hang = probe.world.faults.hang("send")
    sending = asyncio.create_task(probe.room.send("late"))
    await until(lambda: hang.hits)
    await probe.room_of(probe.channel.sibling()).send("others pass")
    assert not sending.done() and not probe.channel.screen
    sending.cancel()
    hang.release()
    assert await until(lambda: probe.channel.screen) == "late"


async def test_the_proxy_answers_with_web_pages(probe):
    probe.world.faults.proxy_502("me")
    status, headers, text = await ask(probe.world, "GET", "/users/@me")
    assert status == 502 and headers["Content-Type"].startswith("text/html") and PROXY_MARK in text
    ban = probe.world.faults.proxy_429("*", 30)
    with pytest.raises(discord.HTTPException, match=PROXY_MARK) as caught:
        await probe.room.send("hi")
    assert (caught.value.status, caught.value.response.headers["Retry-After"] in ("30", "31")) == (429, True)
    assert (await ask(probe.world, "GET", "/users/@me"))[0] == 429 and ban.hits == 2


async def test_a_global_429_spares_tokens_and_ends_when_it_says(probe):
    limit = probe.world.faults.global_429(0.5)
    await answered(probe)
    assert not limit.hits
    status, headers, text = await ask(probe.world, "GET", "/users/@me")
    assert (status, headers["X-RateLimit-Global"], json.loads(text)["global"]) == (429, "true", True)
    await probe.room.send("waited")
    assert limit.hits <= 2 and probe.channel.screen == "board\n\nwaited"


async def test_a_lone_surrogate_reaches_the_bot(probe, monkeypatch):
    monkeypatch.setattr(discord.utils, "_from_json", json.loads)
    User(probe.channel, f"ann{LONE_SURROGATE}").say(f"cod {LONE_SURROGATE}")
    assert await probe.texts(1) == [f"cod {LONE_SURROGATE}"]
    assert (await anext(probe.room.history())).author.display_name == f"ann{LONE_SURROGATE}"


async def test_a_press_on_a_stale_copy_has_the_old_id_or_is_lost(probe):
    def pad(custom_id):
        return ui.View().add_item(ui.Button(label="A", custom_id=custom_id))

    sent = await probe.room.send("old", view=pad("one"))
    [board] = probe.channel.from_bot
    stale = board.copy()
    await sent.edit(content="new", view=pad("two"))
    pressed = await probe.receive(probe.ann.click(stale, "A"))
    assert (pressed.data["custom_id"], pressed.message.content) == ("one", "new")
    probe.world.drops_stale_presses = True
    probe.ann.click(stale, "A")
    await probe.receive(probe.ann.click(board, "A"))
    assert [each.data["custom_id"] for each in probe.heard("interaction")] == ["one", "two"]


async def test_the_api_can_be_unreachable_as_a_bot_boots(tmp_path):
    script = tmp_path / "patient.py"
    script.write_text(PATIENT_BOT)
    async with serve() as world:
        world.commands, bot = [{"name": "go"}], Bot(world, tmp_path, script)
        await bot.start(offline_for=0.5)
        await bot.kill()
        assert "refused" in bot.log and world.requests["me"] == world.gateway.identifies == 1


async def test_a_bots_wall_clock_can_be_skewed_while_its_monotonic_clock_is_not(tmp_path):
    script = tmp_path / "clocks.py"
    script.write_text(CLOCKS)
    async with serve() as world:
        before = [time.time() + 86400, time.time() + 86400, time.monotonic()]
        _, output = await Bot(world, tmp_path, script, clock_skew=86400).verb()
        assert [float(reading) for reading in output.split()] == pytest.approx(before, abs=120, rel=0)


async def test_requests_are_recorded_as_they_were_sent(probe, tmp_path, monkeypatch):
    monkeypatch.setenv("RECORD_REQUESTS", str(tmp_path))
    await (await probe.room.send("hi", file=discord.File(io.BytesIO(b"1"), "a.png"))).delete()
    [recording] = tmp_path.iterdir()
    (method, path, body), deletion = map(json.loads, recording.read_text().splitlines())
    assert (method, path, body["content"]) == ("POST", f"/channels/{probe.channel.id}/messages", "hi")
    assert body["attachments"] == [{"id": 0, "filename": "a.png"}] and deletion[::2] == ["DELETE", None]

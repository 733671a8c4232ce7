"""The demo without a browser: its process, its server, its commands and its rival."""

import random
import socket
import subprocess
from base64 import b64encode

import pytest
from aiohttp import ClientSession, WSServerHandshakeError

from cli.demo.commands import parse
from cli.demo.files import MAX_FILE_BYTES
from cli.demo.markdown import to_html
from cli.demo.rival import Rack, Rival, rack_in, text_on
from cli.demo.suggestions import suggest
from cli.demo.views import server_view
from cli.demo.web import serving
from cli.simulated import running
from data.lists import load_lexicon
from engine.errors import InputError
from engine.letters import can_make
from tests.cli.demo_table import Table
from tests.cli.demos import BOT, demo_process, environment


@pytest.fixture
async def table(tmp_path):
    table = Table(tmp_path / "demo.db")
    async with running(table.world.env):
        yield table


async def replies_to(demo, *lines):
    """All that Ann's tab is sent while it types the lines."""
    heard = ""
    async with ClientSession() as http, http.ws_connect(f"{demo.url}socket") as tab:
        await tab.send_json({"kind": "watch", "member": "Ann", "channel": "games"})
        for line in lines:
            await tab.send_json({"id": line, "kind": "line", "text": line})
            while (news := await tab.receive_json(timeout=60))["kind"] != "done":
                heard += str(news["changed"])
            assert "error" not in news
    return heard


@pytest.mark.slow
async def test_a_first_run_keeps_its_own_data_until_fresh_and_a_second_demo_leaves_it_alone(tmp_path):
    real = {"DATABASE_URL": f"sqlite:///{tmp_path}/real.db"}
    async with demo_process(tmp_path, program=(*BOT, "--or-demo"), **real) as demo:
        assert "Reset Token" in demo.said and demo.url.startswith("http://127.0.0.1:")
        await replies_to(demo, "/settings timezone Asia/Tokyo")
        async with demo_process(tmp_path, "--fresh") as second:
            assert "Another demo is running" in second.said
            assert "Asia/Tokyo" not in await replies_to(second, "/settings show")
    async with demo_process(tmp_path) as demo:
        assert "Asia/Tokyo" in await replies_to(demo, "/settings show")
    async with demo_process(tmp_path, "--fresh") as demo:
        assert "Asia/Tokyo" not in await replies_to(demo, "/settings show")
    assert [path.name for path in tmp_path.rglob("*.db")] == ["demo.db"]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [*BOT, "demo", "--port", port]
        result = subprocess.run(
            command, env=environment(tmp_path), capture_output=True, text=True, timeout=60
        )
    assert result.returncode == 2 and f"can't use port {port}" in result.stderr


async def test_points_belong_to_the_same_member_in_the_next_run(tmp_path):
    first = Table(tmp_path / "demo.db")
    async with running(first.world.env):
        await first.send("/twist start seconds:10")
        rack = rack_in(text_on(first.world.messages(first.seat)[-1]))
        await first.send(load_lexicon().words_from(rack.letters).board[0], member="Bob")
        await first.wait(15)
    second = Table(tmp_path / "demo.db")
    async with running(second.world.env):
        await second.wait(30)
        await second.send("/leaderboard")
        assert "Bob" in str(second.seen_by()[-1]["embeds"])


def test_the_ids_that_stored_scores_belong_to_never_change(tmp_path):
    world = Table(tmp_path / "demo.db").world
    members = [*world.players, world.rival]
    assert [part.id % 2**22 for part in (*members, world.manager.guild)] == [2, 3, 4, 5, 6]
    assert {part.id >> 22 for part in members} == {347_155_200_000}


async def test_it_answers_only_its_own_page(table):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with serving(table.world, listener), ClientSession() as http:

            async def status(path="/", **headers):
                async with http.get(url + path, headers=headers) as response:
                    return response.status

            assert await status() == await status("/app.js", Origin=url) == 200
            assert await status(Host="example.com") == await status(Origin="http://example.com") == 403
            assert (
                await status("/web.py") == await status("/..%2Fweb.py") == await status("/files/1/2/3") == 404
            )
            for origin in ("http://example.com", "http://127.0.0.1:1", "null"):
                with pytest.raises(WSServerHandshakeError, match="403"):
                    await http.ws_connect(f"{url}/socket", origin=origin)


async def test_a_request_that_arrives_twice_is_done_once(table):
    for _ in range(2):
        await table.actions.perform("same", {"kind": "line", "text": "hello"})
    assert [message["text"] for message in table.seen_by()] == ["hello"]


async def test_a_private_reply_is_its_owners_alone(table):
    await table.send("/settings show")
    assert [message["is_private"] for message in table.seen_by("Ann")] == [True]
    assert table.seen_by("Bob") == []


async def test_every_starter_starts_something(table):
    starters = server_view(table.world, table.seat)["starters"]
    assert {"/twist start", "/wheel start", "/jotto start"} <= {starter["line"] for starter in starters}
    assert (
        [starter["line"] for starter in starters if starter["is_main"]] == [starters[0]["line"]] == ["/play"]
    )
    for starter in starters:
        assert starter["description"] and "error" not in await table.send(starter["line"])


async def test_a_form_counts_though_its_board_has_moved(table):
    await table.send("/twist start letters:docile")
    board = table.seen_by()[-1]["id"]
    button = table.button("Guess")[1]["id"]
    [box] = (await table.press("Guess"))["form"]["fields"]
    for _ in range(15):
        await table.send("this is only some chat", member="Bob")
        await table.wait(2)
    await table.send("cod", member="Bob")
    [left_behind] = [message for message in table.seen_by() if message["id"] == board]
    assert "moved down" in str(left_behind)
    assert await table.ask("submit", form="1", button=button, values={box["id"]: "idol"}) == {}
    assert "IDOL" in str(table.seen_by("Bob"))


async def test_commands_are_read_as_people_type_them(table):
    world = table.world
    for line, values in {
        "/twist start seconds:30": {"seconds": 30},
        " /Twist  START  Seconds: 30  save:yes ": {"seconds": 30, "save": True},
        "/twist start docile seconds:30": {"letters": "docile", "seconds": 30},
        "/wheel start 305": {"number": 305},
        "/wheel start 5 mode:relaxed": {"number": 5, "mode": "relaxed"},
        "/twist start relaxed letters:docile": {"mode": "relaxed", "letters": "docile"},
        "/unscramble start 5": {"words": 5},
        "/twist start list:Week 3 rounds:2": {"list": "Week 3", "rounds": 2},
        '/twist start list:"unit one: size:7"': {"list": "unit one: size:7"},
        "/define cod": {"word": "cod"},
        "/jotto start opponent:@bob level:Expert": {"opponent": world.players[1], "level": "expert"},
    }.items():
        assert parse(line, [], world, table.seat)[1] == values
    assert parse("/words import file:", [("a.txt", b"x")], world, table.seat)[1] == {"file": ("a.txt", b"x")}


async def test_a_mistake_is_explained(table):
    for line, explanation in {
        "/": "after the slash",
        "/twist": "one of these: start",
        "/twsit start": "Did you mean /twist start",
        "/zzzzzz": "no command /zzzzzz",
        "/twist start second:30": "no option second",
        "/twist start seconds:soon": "whole number from 10 to 600",
        "/twist start seconds:9": "whole number from 10 to 600",
        "/twist start seconds:": "Type a value",
        "/twist start seconds:30 seconds:40": "twice",
        "/twist stop now": "belongs to no option",
        "/jotto start opponent:Zed": "Ann, Bob, Cleo",
        "/define": "needs the option word",
        "/words import": "needs a file",
    }.items():
        with pytest.raises(InputError, match=explanation):
            parse(line, [], table.world, table.seat)
    large = [{"name": "big.txt", "base64": b64encode(bytes(MAX_FILE_BYTES + 1)).decode()}]
    assert "10 MB" in (await table.send("/words import", files=large))["error"]
    assert "for managers" in (await table.send("/settings show", member="Bob"))["error"]
    assert "2,000 characters" in (await table.send("a" * 2001))["error"]
    assert "no longer" in (await table.ask("press", message="1", button="gone"))["error"]
    assert table.seen_by() == []


async def test_commands_options_and_values_are_offered(table):
    for typed, completed in {
        "/": "/play ",
        "/tw": "/twist start ",
        "/resign": "/jotto resign ",
        "/define": "/define word:",
        "/twist start se": "/twist start seconds:",
        "/twist start seconds:30 ro": "/twist start seconds:30 rounds:",
        "/jotto start level:ex": "/jotto start level:expert ",
        "/jotto start opponent:@b": "/jotto start opponent:Bob ",
    }.items():
        assert (await suggest(typed, table.world, table.seat)).items[0].line == completed
    [zone] = (await suggest("/settings timezone tokyo", table.world, table.seat)).items
    assert zone.line.endswith(":Asia/Tokyo ")


def test_discords_markdown(tmp_path):
    world = Table(tmp_path / "demo.db").world
    dm = world.seat("Ann", "dm").channel
    for text, html in {
        "**a** __b__ ~~c~~ \\_d\\_\ne": "<strong>a</strong> <u>b</u> <s>c</s> _d_<br>\ne",
        "a```\n  <b>\n```b": "<p>a</p>\n<pre>  &lt;b&gt;</pre><p>b</p>",
        "<img src=x onerror=y>": "&lt;img src=x onerror=y&gt;",
        "[a](javascript:b)": "[a](javascript:b)",
        "![a](https://example.com/a.png)": "!<a",
        "see https://example.com/a.": '<a href="https://example.com/a">',
        "`a https://example.com`": "<code>a https://example.com</code>",
        f"in https://discord.com/channels/@me/{dm.id}/5": '"dm"><span class="mention">@twistbot</span>',
        "Use </twist start:12>.": '<button data-command="/twist start">',
        "-# **</play:12>**": '<small><strong><button data-command="/play">',
        "`</play:12>`": "<code>&lt;/play:12&gt;</code>",
        '</a"b:12>': "&lt;/a&quot;b:12&gt;",
        f"{world.manager.mention} {world.roles[0].mention}": '@Ann</span> <span class="mention">@Managers',
        "<t:60:R>": '<time data-seconds="60" data-style="R">',
        "a\n-# *b*": "<small><em>b</em></small>",
        "> a\nb": "</blockquote>\n<p>b</p>",
    }.items():
        assert html in to_html(text, world)
    assert 'a | b, so <span class="spoiler" tabindex="0">&lt;i&gt;</span>' in to_html(
        "a | b, so ||<i>||", world
    )


@pytest.mark.parametrize(
    ("text", "rack"),
    [
        ("**D O C I L E** · 0:44 left", Rack("cdeilo", "")),
        ("A wheel with T and M I N I A U R E around it.\nM I N I [T] A U R E", Rack("aeiimnrtu", "t")),
        ("A B C D E F G H I J K L M N O P", None),
        ("I found A COD", None),
        ("Possible A F P E\nOut I K R S T O", None),
    ],
)
def test_the_rival_reads_the_letters(text, rack):
    assert rack_in(text) == rack


@pytest.mark.parametrize(
    ("start", "letters", "required"),
    [
        ("/twist start letters:docile", "docile", ""),
        ("/wheel start word:miniature centre:t", "miniature", "t"),
    ],
)
async def test_the_rival_races_at_a_casual_pace_while_it_is_on(table, start, letters, required):
    def typed():
        return [message for message in table.seen_by() if message["is_simulated"]]

    rival = Rival(table.world, load_lexicon(), random.Random(3))
    await table.send(start)
    await table.wait(11, rival)
    assert not typed()
    await table.ask("rival", on=True)
    await table.wait(45, rival)
    words = [message["text"] for message in typed()]
    assert 4 <= len(words) <= 11
    assert all(can_make(word, letters) and required in word for word in words)
    assert any(message["reactions"] for message in typed())
    await table.send("/twist stop" if not required else "/wheel solution")
    await table.wait(11, rival)
    assert len(typed()) == len(words)


async def test_the_rival_sometimes_misses(table):
    rival = Rival(table.world, load_lexicon(), random.Random(3))
    await table.send("/twist start letters:rapidest seconds:600")
    await table.ask("rival", on=True)
    await table.wait(200, rival)
    words = [message["text"] for message in table.seen_by() if message["is_simulated"]]
    assert 0 < sum(word not in load_lexicon() for word in words) < len(words) / 2


async def test_the_rival_keeps_its_words_secret_when_everyone_scores(table):
    rival = Rival(table.world, load_lexicon(), random.Random(3))
    await table.send("/twist start docile mode:everyone seconds:600")
    await table.ask("rival", on=True)
    await table.wait(45, rival)
    [board] = table.seen_by()
    assert "Rival" in str(board) and "good word" not in str(board)


async def test_the_rival_stays_out_of_a_duel(table):
    rival = Rival(table.world, load_lexicon(), random.Random(3))
    [box] = (await table.send("/jotto start level:easy autoscore:true"))["form"]["fields"]
    await table.ask("submit", form="0", values={box["id"]: "team"})
    await table.ask("rival", on=True)
    for word in ("fish", "bold", "crux"):
        await table.send(word)
        await table.wait(11, rival)
    assert "CRUX" in str(table.seen_by()) or "TEAM" in str(table.seen_by())
    assert not any(message["is_simulated"] for message in table.seen_by())

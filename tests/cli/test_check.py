from contextlib import aclosing

import pytest

from db import schema
from db.shards import Shards
from db.urls import database_at
from tests.cli.verbs import verb
from tests.loopback import APP_ID, Bot, serve
from tests.postgres import BOTH_KINDS, as_superuser, empty_database, needs_postgres, url_of_no_server


async def verdict(subject, folder, url="sqlite:///new/twist.db", **settings):
    code, out, err = await verb(folder, url, "check", **settings)
    assert (code, err) == (1, "")  # at least for want of a token
    assert "hush" not in out
    [line] = [line for line in out.splitlines() if line[5:].startswith(f"{subject}:")]
    return line


async def test_a_fresh_install_lacks_only_a_token_and_is_left_as_it_was(tmp_path):
    _, out, _ = await verb(tmp_path, "", "check")
    heads = [line.partition(":")[0] for line in out.splitlines()[:4]]
    assert heads == ["ok   word data", "ok   settings", "ok   database", "FAIL token"]
    assert "will be created" in out
    assert "Reset Token" in out
    assert list(tmp_path.iterdir()) == []


async def test_a_bad_setting_is_named(tmp_path):
    assert "FAIL settings: SHARD_COUNT must be" in await verdict("settings", tmp_path, SHARD_COUNT="two")


@pytest.mark.parametrize(
    "loader", ["cli.check.load_lexicon", "cogs.games.wheel.load_wheels", "cogs.games.jotto.load_computer"]
)
async def test_missing_word_data_is_named(tmp_path, monkeypatch, loader):
    monkeypatch.setattr(loader, lambda *_, **__: (tmp_path / "gone.txt").read_text())
    line = await verdict("word data", tmp_path)
    assert line.startswith("FAIL")
    assert line.endswith("gone.txt'. Install twistbot again.")


@pytest.mark.parametrize("kind", BOTH_KINDS)
async def test_a_database_in_use_passes_and_a_newer_one_fails(tmp_path, kind):
    async with empty_database(kind, tmp_path) as url, aclosing(database_at(url)) as database:
        await schema.check_writable(database)
        assert "will run at the next start" in await verdict("database", tmp_path, url)
        assert await database.try_claim(Shards())
        await schema.migrate(database)
        assert await verdict("database", tmp_path, url) == f"ok   database: {database.name} can be written"
        await database.write(lambda connection: connection.insert("schema_version", [(999,)]))
        assert "newer twistbot" in await verdict("database", tmp_path, url)


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("sqlite:///notes.txt", "not a database. Check the path"),
        ("sqlite:///notes.txt/twist.db", "a writable folder"),
        ("sqlite:///.", "It must be a file"),
        (f"sqlite:///{'a' * 300}", "too long"),
        ("twist.db", "must look like"),
    ],
)
async def test_a_bad_file_is_named(tmp_path, url, advice):
    (tmp_path / "notes.txt").write_text("Remember the milk. " * 50)
    line = await verdict("database", tmp_path, url)
    assert line.startswith("FAIL")
    assert advice in line


async def test_a_server_that_is_down_is_named(tmp_path):
    with url_of_no_server() as url:
        assert "Check that the server is running" in await verdict("database", tmp_path, url)


@needs_postgres
async def test_a_postgres_database_that_cannot_serve_is_named(tmp_path):
    async with empty_database("postgres", tmp_path, "ENCODING LATIN1 LOCALE 'C' TEMPLATE template0") as url:
        assert "Use a database created as UTF8" in await verdict("database", tmp_path, url)
    assert "does not exist. Create it" in await verdict("database", tmp_path, url)
    async with empty_database("postgres", tmp_path) as url:
        await as_superuser(f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on")
        assert "read-only" in await verdict("database", tmp_path, url)


@pytest.mark.parametrize(("has_intent", "line"), [(True, "ok   intent"), (False, "warn intent")])
async def test_a_good_token_passes_and_the_intent_is_reported(tmp_path, has_intent, line):
    async with serve(message_content=has_intent) as world:
        code, out = await Bot(world, tmp_path).verb("check")
    assert code == 0
    assert line in out
    assert f"client_id={APP_ID}" in out


async def test_a_refused_token_is_named_but_not_shown(tmp_path):
    async with serve() as world:
        code, out = await Bot(world, tmp_path, DISCORD_TOKEN="hush.hush").verb("check")
    assert code == 1
    assert "FAIL token: Discord refused DISCORD_TOKEN" in out
    assert "hush" not in out

import csv
from io import StringIO

from tests.club import labels_of, text_of, told
from tests.cogs.test_scores import race


async def sheet_in(result):
    [file] = [file for m in (result.response, *result.followups) if m for file in m.attachments]
    return list(csv.DictReader(StringIO((await file.read()).decode("utf-8-sig"))))


async def reset(manager, **options):
    asked = (await manager.slash("scores reset", **options)).response
    return asked, await manager.press(labels_of(asked)[0], asked)


async def test_exclusion_holds_at_once_in_later_rounds_and_after_a_restart(club, ann, bob, manager):
    await race(club, bob, ann, seconds=10)
    await ann.slash("twist start", seconds=30, rounds=2)
    assert f"**Excluded:** <@{bob.id}>" in told(await manager.slash("scores exclude", player=bob.member))
    assert await ann.leaderboard() == [(1, "ann", 2)]
    for step in (club.wait(0), club.wait(45), club.restart()):
        await step
        word = club.game(ann).missing[0]
        await bob.say(word)
        for attempt in (bob.slash("guess", word=word), bob.press("Hint"), bob.press("Spell")):
            assert "sitting out" in told(await attempt)
        await ann.say(word)
        assert club.game(ann).finds[word].player == ann.id
        assert bob.id not in {move.player for move in club.game(ann).moves}
    assert club.game(ann).puzzle.number == 2
    assert "can play again" in told(await manager.slash("scores include", player=bob.member))
    await bob.say(club.game(ann).missing[0])
    assert bob.id in club.game(ann).scores and (await ann.leaderboard())[0] == (1, "bob", 8)


async def test_a_nonstop_channel_ignores_an_excluded_players_typing_without_a_query(
    club, bob, manager, monkeypatch
):
    await manager.slash("settings nonstop", game="twist")
    await manager.slash("scores exclude", player=bob.member)
    with monkeypatch.context() as patch:
        patch.setattr(club.env.bot.services.database, "read", None)
        await bob.say(club.game(bob).missing[0], "hello all")
    assert not club.game(bob).finds


async def test_an_excluded_player_cannot_hold_a_channel_but_plays_elsewhere(club, bob, manager):
    await manager.slash("scores exclude", player=bob.member)
    assert "sitting out" in told(await bob.slash("twist start"))
    far = club.join("bob", user=bob.user, guild=club.env.create_guild("Elsewhere"))
    await race(club, far, seconds=10)
    assert await far.leaderboard() == [(1, "bob", 8)]


async def test_a_reset_asks_first_and_hands_back_what_it_removed(club, ann, bob, manager):
    await race(club, ann, bob, seconds=10)
    asked = (await manager.slash("scores reset")).response
    await manager.press("Cancel", asked)
    assert "Nothing was removed" in text_of(asked) and len(await ann.leaderboard()) == 2
    asked, pressed = await reset(manager, player=ann.member)
    rows = await sheet_in(pressed)
    assert {(row["name"], row["player_id"]) for row in rows} == {("ann", f"'{ann.id}")}
    assert [row["points"] for row in rows if row["kind"] == "result"] == ["8"]
    assert "are removed" in text_of(asked) and await ann.leaderboard() == [(1, "bob", 2)]
    await reset(manager)
    assert await ann.leaderboard() == await ann.leaderboard(by="rating") == []
    assert "no scores" in text_of((await reset(manager))[0])


async def test_a_reset_checks_the_permission_again_at_the_press(club, ann, manager):
    await race(club, ann, seconds=10)
    asked = (await manager.slash("scores reset")).response
    club.env.backend.remove_member_role(club.guild.id, manager.id, club.guild.roles["manager"].id)
    assert "Manage Server" in told(await manager.press("Reset everyone", asked))
    assert await ann.leaderboard() == [(1, "ann", 8)]


async def test_a_reset_removes_nothing_if_its_copy_cannot_be_sent(club, ann, manager):
    await race(club, ann, seconds=10)
    club.env.inject_error("POST", "/webhooks/*", status=413, code=40005)
    asked, _ = await reset(manager)
    assert "nothing was removed" in text_of(asked) and await ann.leaderboard() == [(1, "ann", 8)]


async def test_an_export_keeps_to_its_game_and_period_and_names_stay_text(club, ann, manager):
    await club.restart(until="2026-02-01T12:00:00+00:00")
    await race(club, club.join("sly", nick="=1+1"), seconds=10)
    await club.restart(until="2026-02-03T12:00:00+00:00")
    await race(club, ann, seconds=10)
    for period, names in {"all": ["'=1+1", "ann"], "week": ["ann"], "last_week": ["'=1+1"]}.items():
        rows = await sheet_in(await manager.slash("scores export", period=period))
        assert [(row["name"], row["points"]) for row in rows] == [(name, "8") for name in names]
    assert rows[0]["day"] == "2026-02-01"
    assert "no results" in told(await manager.slash("scores export", game="wheel"))


async def test_cheat_can_be_turned_off_even_in_mid_round(club, ann, manager):
    await ann.slash("twist start")
    assert "**Cheat:** off" in told(await manager.slash("settings cheat", on=False))
    for step in (club.wait(5), club.restart()):
        await step
        assert "Cheat" not in labels_of(await ann.more())
        assert "turned Cheat off" in told(await ann.slash("twist cheat"))
    await manager.slash("settings cheat", on=True)
    await club.wait(5)
    await ann.use("Cheat")
    assert club.game(ann).practice

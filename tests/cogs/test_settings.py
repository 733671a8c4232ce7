import pytest
import simcord

from tests.club import told


@pytest.mark.parametrize("command", ["settings show", "words list", "scores reset", "scores export"])
async def test_managing_needs_manage_server_even_if_a_server_unhides_the_command(club, ann, command):
    with pytest.raises(simcord.SetupError):
        await ann.slash(command)
    [group] = [c for c in await club.env.bot.tree.fetch_commands() if command.startswith(c.name)]
    club.guild.set_command_permissions(group, {club.guild.default_role: True})
    assert "Manage Server" in told(await ann.slash(command))


async def test_games_keep_to_the_chosen_channels(club, ann, manager):
    other = club.guild.create_text_channel("other")
    await manager.slash("settings channels", add=other)
    for game in ("twist", "wheel", "jotto"):
        assert other.mention in told(await ann.slash(f"{game} start"))
    await ann.at(other).slash("twist start")
    assert "isn't on the list" in told(await manager.slash("settings channels", remove=club.channel))
    await manager.slash("settings channels", everywhere=True)
    await ann.slash("twist start")
    assert ann.boards and ann.at(other).boards


async def test_deleting_the_only_game_channel_frees_the_rest(club, ann, manager):
    other = club.guild.create_text_channel("other")
    await manager.slash("settings channels", add=other)
    await club.env.bot.get_channel(other.id).delete()
    await club.env.settle()
    await ann.slash("twist start")
    assert ann.boards


async def test_time_zones_are_offered_and_checked(manager):
    assert await manager.offered("settings timezone", "zone", "new y") == ["America/New_York"]
    assert "Asia/Kolkata" in told(await manager.slash("settings timezone", zone="kolkata"))
    assert "don't know" in told(await manager.slash("settings timezone", zone="../../etc/passwd"))
    assert "Asia/Kolkata" in told(await manager.slash("settings show"))


async def test_defaults_apply_in_order_server_player_command(club, ann, bob, manager):
    await manager.slash("settings twist", seconds=90, size=7)
    assert "level easy" in told(await manager.slash("settings jotto", level="easy"))

    async def started(player, **options):
        await player.slash("twist start", **options)
        puzzle = club.game(player).puzzle
        await player.use("Stop")
        return puzzle.seconds, len(puzzle.letters)

    assert await started(ann, size=8, save=True) == await started(ann) == (90, 8)
    assert await started(bob) == (90, 7)
    assert await started(ann, size=6, seconds=20) == (20, 6)
    await ann.slash("jotto start", level="expert", save=True)
    for player, level in ((ann, "expert"), (bob, "easy")):
        await player.fill(await player.slash("jotto start"), "lynx")
        assert club.game(player).puzzle.level == level


async def test_a_daily_post_that_could_not_be_sent_is_refused_when_it_is_set(club, manager):
    channel = club.channel_without("embed_links")
    assert "**Embed Links**" in told(await manager.slash("settings daily", hour=9, channel=channel))
    assert "Daily post:** off" in told(await manager.slash("settings show"))


async def test_an_offset_has_its_everyday_sign(manager):
    assert await manager.offered("settings timezone", "zone", "+2") == ["UTC+2"]
    for typed, local in (("GMT+2", "02:00 (UTC+0200)"), ("utc-5", "19:00 (UTC-0500)")):
        assert local in told(await manager.slash("settings timezone", zone=typed))


async def test_a_zone_is_shown_as_people_write_it_and_a_slip_gets_a_suggestion(club, manager):
    assert "`UTC+5:30`, where it is 05:30" in told(await manager.slash("settings timezone", zone="+05:30"))
    assert "Mumbai (Asia/Kolkata)" in told(await manager.slash("settings timezone", zone="Mumbay"))
    club.rows("UPDATE servers SET zone = 'Etc/GMT-2'")
    assert "`UTC+2`, where it is 02:00" in told(await manager.slash("settings show"))


async def test_a_round_counts_for_the_day_at_the_servers_offset(club, ann, manager):
    await manager.slash("settings timezone", zone="UTC-3:30")
    await ann.slash("twist start")
    await ann.say(*club.game(ann).missing)
    assert club.rows("SELECT day FROM results") == [("2025-12-31",)]


@pytest.mark.parametrize("kind", ["voice", "stage", "forum"])
async def test_games_run_in_a_chosen_forums_posts_and_in_voice_and_stage_chat(club, ann, manager, kind):
    place = getattr(club.guild, f"create_{kind}_channel")(kind)
    await club.env.settle()
    await manager.slash("settings channels", add=place)
    assert place.mention in told(await ann.slash("twist start"))
    if kind == "forum":
        await club.env.bot.get_channel(place.id).create_thread(name="Games", content="Play here")
        await club.env.settle()
        [place] = place.threads
    await ann.at(place).slash("twist start")
    await ann.at(place).say(club.game(ann.at(place)).missing[-1])
    assert "ann **8**" in ann.at(place).sees


async def test_a_change_is_answered_with_that_setting_alone(manager):
    answer = told(await manager.slash("settings cheat", on=False))
    assert "**Cheat:** off" in answer and "Time zone" not in answer and "TextTwist" not in answer
    everything = told(await manager.slash("settings show"))
    assert "**Cheat:** off" in everything and "Time zone" in everything and "TextTwist" in everything


@pytest.mark.parametrize("game", ["twist", "wheel"])
async def test_mode_comes_first_and_its_choices_say_what_they_mean(club, game):
    tree = club.env.bot.tree
    start = await tree.get_command(game).get_command("start").get_translated_payload(tree, tree.translator)
    mode = start["options"][0]
    relaxed = mode["choices"][-2]
    assert (mode["name"], relaxed["value"], relaxed["name"]) == ("mode", "relaxed", "relaxed (no clock)")
    assert relaxed["name_localizations"]["fr"] == "relaxed (sans chrono)"

"""The loopback Discord's kinds of channel, its ways to install an app, and its roles and commands."""

import discord
import pytest
from discord import ChannelType, ui
from discord.http import Route

from tests.loopback import APP_ID, User, until, user_id
from tests.loopback.limits import RATES
from tests.wire.probe import error_of


async def reconnect(probe):
    probe.events.clear()
    probe.world.gateway.invalidate()
    await until(lambda: probe.heard("shard_ready"), 20)


@pytest.mark.parametrize("way_in", ["membership", "mention", "overwrite", "role"])
async def test_a_private_thread_is_heard_only_by_a_member_or_a_manager_of_threads(probe, way_in):
    thread = probe.channel.thread(private=True)
    ann, room = User(thread, "ann"), probe.room_of(thread)
    ann.say("unheard")
    interaction = await probe.receive(ann.slash("go"))
    assert interaction.channel.is_private() and interaction.app_permissions.view_channel
    await interaction.response.send_message("commands work")
    assert probe.get_channel(int(thread.id)) is None and not thread.server.payload()["threads"]
    assert await error_of(room.send("hi")) == await error_of(interaction.channel.join()) == (403, 50001)
    {
        "membership": thread.add_bot,
        "mention": lambda: ann.say(probe.user.mention),
        "overwrite": lambda: probe.channel.allow("manage_threads"),
        "role": lambda: thread.server.grant("manage_threads"),
    }[way_in]()
    ann.say("heard")
    expected = [probe.user.mention, "heard"] if way_in == "mention" else ["heard"]
    assert await probe.texts(len(expected)) == expected
    known = probe.get_channel(int(thread.id))
    assert bool(known.me) != known.permissions_for(known.guild.me).manage_threads


async def test_a_forum_takes_messages_only_in_its_posts(probe):
    forum = probe.channel.sibling("forum")
    post = forum.thread()
    User(post, "ann").say("cod")
    assert await probe.texts(1) == ["cod"]
    assert probe.heard("message")[0].channel.parent.type is ChannelType.forum
    assert await error_of(probe.room_of(forum).send("hi")) == (400, 40058)
    forum.deny("send_messages_in_threads")
    assert await error_of(probe.room_of(post).send("hi")) == (403, 50013)
    with pytest.raises(LookupError, match="does not offer a forum"):
        probe.ann.slash("go", room=forum)


@pytest.mark.parametrize("kind", ["voice", "stage_voice"])
async def test_voice_and_stage_have_chat_whose_history_takes_connect(probe, kind):
    channel = probe.channel.sibling(kind)
    said = User(channel, "ann").say("cod")
    await probe.texts(1)
    room = probe.heard("message")[0].channel
    assert room.type is ChannelType[kind] and (await room.fetch_message(int(said.id))).content == "cod"
    channel.deny("connect")
    assert await error_of(anext(room.history())) == (403, 50001)


async def test_a_server_without_the_bot_gives_interactions_and_nothing_else(probe):
    channel = probe.world.botless_server()
    await reconnect(probe)
    assert [str(guild.id) for guild in probe.guilds] == [probe.channel.guild]
    ann = User(channel, "ann")
    ann.say("unheard")
    interaction = await probe.receive(ann.slash("go"))
    assert interaction.is_guild_integration() and not interaction.is_user_integration()
    await interaction.response.send_message("board")
    assert await error_of(probe.room_of(channel).send("hi")) == (403, 50001)
    channel.server.add_bot()
    ann.say("heard")
    assert await probe.texts(1) == ["heard"] and channel.screen == "board"


@pytest.mark.parametrize("place", ["server", "group", "dm"])
async def test_a_user_install_works_anywhere_by_token_alone_with_five_follow_ups(probe, place, monkeypatch):
    monkeypatch.setitem(RATES, "token", (10, 1))  # so that seven requests needn't wait
    world = probe.world
    places = {
        "server": world.foreign_server(),
        "group": world.group_dm("ann", "bob"),
        "dm": world.dm("ann", "bob"),
    }
    ann = User(places[place], "ann")
    with pytest.raises(LookupError, match="not offered"):
        ann.slash("go")
    ann.install().say("unheard")
    asked = ann.slash("go")
    interaction = await probe.receive(asked)
    assert asked.owners == {"1": str(user_id("ann"))} and interaction.is_user_integration()
    assert (interaction.context.guild, interaction.context.private_channel) == (
        place == "server",
        place != "server",
    )
    await interaction.response.send_message("board", view=ui.View().add_item(ui.Button(label="Guess")))
    for number in "12345":
        await interaction.followup.send(number)
    assert await error_of(interaction.followup.send("sixth")) == (400, 40094)
    assert await error_of(probe.room_of(ann.channel).send("hi")) == (403, 50001)
    pressed = await probe.receive(User(ann.channel, "bob").click(asked.message, "Guess"))
    assert pressed.user.id == user_id("bob") and not pressed.is_guild_integration()
    assert not probe.heard("message") and ann.channel.screen.split() == ["board", *"12345"]


async def test_without_use_external_apps_only_a_user_installs_replies_turn_private(probe):
    foreign = probe.world.foreign_server()
    for channel, is_private in ((foreign, True), (probe.channel, False)):
        channel.server.external_apps = False
        asked = User(channel, "ann").install().slash("go")
        interaction = await probe.receive(asked)
        answer = await interaction.response.send_message("board")
        await interaction.followup.send("more")
        assert answer.is_ephemeral() == asked.reply.ephemeral == is_private
        assert interaction.is_user_integration() and not interaction.permissions.use_external_apps


async def test_an_interaction_has_the_users_locale_and_the_servers(probe):
    probe.channel.server.locale = "de"
    interaction = await probe.receive(User(probe.channel, "ann", locale="pt-BR").slash("go"))
    assert (interaction.locale.value, interaction.guild_locale.value) == ("pt-BR", "de")
    assert (await probe.receive(User(probe.world.dm("ann"), "ann").slash("go"))).guild_locale is None


async def test_giving_a_role_takes_manage_roles_and_a_higher_role(probe):
    server, ann = probe.channel.server, user_id("ann")
    champion, admin = server.role("Champion"), server.role("Admin", above_bot=True)
    assert await error_of(probe.http.add_role(server.id, ann, champion.id)) == (403, 50013)
    server.grant("manage_roles")
    assert await error_of(probe.http.add_role(server.id, ann, admin.id)) == (403, 50013)
    await probe.http.add_role(server.id, ann, champion.id)
    interaction = await probe.receive(probe.ann.slash("go", role=champion))
    guild, role = interaction.guild, interaction.guild.get_role(int(champion.id))
    assert interaction.data["resolved"]["roles"][champion.id]["name"] == "Champion"
    assert champion.holders == {"ann"} and role in interaction.user.roles
    assert [each.name for each in await guild.fetch_roles() if each.is_assignable()] == ["Champion"]
    await (await guild.fetch_member(ann)).remove_roles(role)
    assert not champion.holders
    server.departed.add("ann")
    assert await error_of(probe.http.add_role(server.id, ann, champion.id)) == (404, 10007)
    champion.delete()
    assert await error_of(probe.http.add_role(server.id, ann, champion.id)) == (404, 10011)


async def test_a_role_is_pinged_if_it_is_allowed_and_can_be_mentioned(probe):
    players, quiet = (
        probe.channel.server.role("Players", mentionable=True),
        probe.channel.server.role("Quiet"),
    )
    text = f"<@&{players.id}> <@&{quiet.id}> <@{user_id('ann')}>"
    await probe.room.send(text)
    await probe.room.send(text, allowed_mentions=discord.AllowedMentions.none())
    await (await probe.receive(probe.ann.slash("go"))).response.send_message(text)
    probe.channel.allow("mention_everyone")
    only_quiet = discord.AllowedMentions(users=False, roles=[discord.Object(quiet.id)])
    await probe.room.send(text, allowed_mentions=only_quiet)
    pings = [(message.pinged_roles, message.pinged_users) for message in probe.channel.from_bot]
    assert pings == [([players], ["ann"]), ([], []), ([], ["ann"]), ([quiet], [])]
    assert probe.channel.role_pings == [players, quiet]


async def test_commands_come_back_with_defaults_and_with_localisations_only_on_request(probe):
    word = {"type": 3, "name": "word", "description": "A word", "name_localizations": {"de": "wort"}}
    sent = {"name": "go", "description": "Go", "options": [{**word, "required": False, "choices": []}]}
    [stored] = await probe.http.bulk_upsert_global_commands(APP_ID, [sent])
    defaults = {"id": "1", "type": 1, "contexts": None, "integration_types": [0, 1], "dm_permission": True}
    assert stored.items() >= defaults.items() and stored["options"] == [word]
    [listed] = await probe.http.get_global_commands(APP_ID)
    assert listed["options"][0].keys() == {"type", "name", "description"}
    route = Route("GET", f"/applications/{APP_ID}/commands")
    assert await probe.http.request(route, params={"with_localizations": "true"}) == [stored]
    with pytest.raises(LookupError, match="not offered"):
        User(probe.world.group_dm("ann", "bob"), "ann").install().slash("go")
    shouted = {**sent, "name_localizations": {"de": "Los"}}
    assert await error_of(probe.http.bulk_upsert_global_commands(APP_ID, [shouted])) == (400, 50035)

"""/play and the hello: all that a newcomer needs."""

import discord
import pytest

from bot import GAMES
from engine.race.modes import PARTS
from tests.club import check_limits, labels_of, menus_of, private_reply, text_of, told

TITLES = [spec.title for spec in GAMES.values()]


async def play_card(player):
    card = private_reply(await player.slash("play"))
    check_limits(card)
    return card


async def test_play_is_one_private_card_with_every_game_the_dailies_and_the_modes(ann, bob):
    card = await play_card(ann)
    assert labels_of(card) == [*TITLES, "Today's dailies", "Help"] and not bob.messages
    [menu] = menus_of(card)
    assert [option.value for option in menu.options] == [
        "race",
        "everyone",
        "marathon",
        "relaxed",
        "challenge",
    ]
    assert all(option.description for option in menu.options)


@pytest.mark.parametrize("name", GAMES)
async def test_a_games_button_starts_it_for_all_to_see(club, ann, bob, name):
    pressed = await ann.press(GAMES[name].title, await play_card(ann))
    if pressed.modal:
        await ann.fill(pressed, "")
    assert club.game(ann).name == name and "Guess" in labels_of(bob.board)


async def test_a_button_uses_the_servers_and_the_players_defaults(club, ann, manager):
    await manager.slash("settings twist", seconds=90)
    await ann.slash("twist start", size=8, mode="everyone", save=True)
    await ann.slash("twist stop")
    await ann.press("TextTwist", await play_card(ann))
    game = club.game(ann)
    assert (game.puzzle.seconds, len(game.letters), game.puzzle.mode) == (90, 8, "everyone")


@pytest.mark.parametrize("mode", ["everyone", "marathon", "relaxed", "challenge"])
async def test_a_mode_leaves_only_the_games_that_have_it_and_survives_a_restart(club, ann, mode):
    card = await play_card(ann)
    await ann.choose(mode, card)
    able = [spec.title for spec in GAMES.values() if mode in spec.modes]
    assert labels_of(card)[:-2] == able and PARTS[mode].meaning in text_of(card)
    await club.restart()
    await ann.press(able[-1], card)
    if mode == "challenge":
        club.close_dms()
        await ann.press("Play", ann.messages[-1])
    assert club.game(ann).puzzle.mode == mode


async def test_the_card_leads_to_the_dailies_and_to_help(ann):
    card = await play_card(ann)
    assert told(await ann.press("Today's dailies", card)) == told(await ann.slash("daily"))
    assert told(await ann.press("Help", card)) == told(await ann.slash("help"))


async def test_a_button_is_refused_wherever_the_command_is(club, ann, bob, manager):
    await manager.slash("scores exclude", player=bob.member)
    for player in (bob, ann):
        pressed = await player.press("TextTwist", await play_card(player))
        assert told(pressed) == told(await player.slash("twist start")) and not player.boards
        await manager.slash("settings channels", add=club.guild.create_text_channel(f"for-{player.id}"))
        await manager.slash("scores include", player=bob.member)


def hellos(club, guild):
    posts = (message for channel in guild.channels.values() for message in channel.history())
    return [post for post in posts if "Set up" in labels_of(post)]


async def test_the_bot_says_hello_once_with_buttons_to_play_and_to_set_up(club):
    guild = await club.invite_bot("New")
    ann, owner = club.join("ann", guild=guild), club.join("owner", guild=guild, manage_guild=True)
    await club.restart()
    await club.wait(60)
    [hello] = hellos(club, guild)
    assert labels_of(private_reply(await ann.press("Play", hello)))[: len(TITLES)] == TITLES
    assert told(await owner.press("Set up", hello)) == told(await owner.slash("settings show"))
    assert "Manage Server" in told(await ann.press("Set up", hello))
    assert not hellos(club, club.guild)


async def test_the_hello_goes_where_the_bot_and_everyone_may_write_or_nowhere(club):
    def channels(guild):
        mute = discord.PermissionOverwrite(send_messages=False)
        guild.create_text_channel("rules", overwrites={guild.default_role: mute})
        guild.create_text_channel("quiet", overwrites={club.env.bot.user: mute})
        guild.create_text_channel("lounge")

    guild = await club.invite_bot("Strict", channels)
    assert [hello.channel.name for hello in hellos(club, guild)] == ["lounge"]
    assert not hellos(club, await club.invite_bot("Empty", lambda guild: None))

"""Play where the bot has no member, and in every kind of channel."""

import asyncio

import pytest

from tests.loopback import User, until
from tests.wire.sittings import SECRETS, Jotto, Twist, Wheel, words_on
from tests.wire.stage import staged, together

BY_CHANNEL = "send history read edit delete react channel"
DAY = 24 * 3600


def watch_channel_requests(world, channels):
    return [world.faults.stall(BY_CHANNEL, 0, times=None, channel=channel) for channel in channels]


async def play_without_typing(sitting):
    assert "/guess" in sitting.board.text, sitting
    for guess in (sitting.guess_by_command, sitting.guess_by_button):
        await guess()
        await sitting.in_step()


async def test_a_user_install_plays_every_game_anywhere_and_counts_for_no_server(tmp_path):
    async def play(game, channel):
        sitting = await stage.start(game, channel)
        await play_without_typing(sitting)
        await sitting.press_stop()
        await sitting.expect(lambda: sitting.is_over and sitting.is_in_step(), "the final board")
        await stage.retired(sitting)

    async with staged(tmp_path) as stage:
        world = stage.world
        for name in ("ann", "bob"):
            User(world.channels[0], name).install()
        places = (world.foreign_server, lambda: world.group_dm("ann", "bob", "cy"))
        cases = [(game, place()) for game in stage.every_game for place in places]
        between_two = world.dm("ann", "bob")
        watches = watch_channel_requests(world, [between_two, *(channel for _, channel in cases)])

        async def play_each_in_one_dm():
            for game in stage.every_game:
                await play(game, between_two)

        await together([*(play(*case) for case in cases), play_each_in_one_dm()])
        assert not any(watch.hits for watch in watches)
        assert not world.orphans and not world.refusals
        assert stage.query("SELECT DISTINCT home_id FROM rounds") == [(0,)]
        assert stage.query("SELECT * FROM totals WHERE guild_id <> 0") == []


async def test_a_match_by_user_install_outlasts_five_follow_ups(tmp_path):
    async with staged(tmp_path) as stage:
        channel = stage.world.foreign_server()
        race = Twist(channel)
        race.ann.install()
        await race.start(rounds=3)
        for number in range(2):
            if number:  # as if rounds before had spent them
                first = next(asked for asked in stage.world.interactions if asked.follow_ups)
                first.follow_ups *= 5
            words, last = race.unplayed, race.round
            for start in range(0, len(words), 8):
                await race.ann.slash("guess", word=" ".join(words[start : start + 8]))
            await race.expect(
                lambda last=last: race.is_over and race.round == last, "the round to be cleared"
            )
            await race.join()
        await race.guess_by_command()
        await race.in_step()
        assert stage.world.refusals == {"400 follow-ups used up": 1}


async def test_where_replies_are_forced_private_each_player_has_a_game_of_their_own(tmp_path):
    async def play(game):
        channel = stage.world.foreign_server()
        channel.server.external_apps = False
        for race in (game(channel), game(channel)):
            player = race.ann = User(channel, f"player{len(channel.messages)}").install()
            board = (await (await race.ask_to_start())).message
            race.sit_at(board)
            await player.slash("guess", word=race.unplayed[0])
            await race.expect(lambda b=board, r=race: words_on(b) == r.unplayed[:1], "the find")
        assert not channel.from_bot

    async def duel():
        channel = stage.world.foreign_server()
        channel.server.external_apps = False
        ann = User(channel, "ann").install()
        refusal = await ann.slash("jotto start", opponent="bob")
        assert "only to you" in refusal.reply.text
        board = (await ann.submit(await ann.slash("jotto start", autoscore=True), SECRETS["ann"])).message
        await ann.slash("guess", word="lamp")
        await until(lambda: "LAMP" in board.text)

    async with staged(tmp_path) as stage:
        await together([*(play(game) for game in stage.every_game if game is not Jotto), duel()])
        assert not stage.world.refusals


async def test_a_daily_by_user_install_is_shown_to_nobody_there_until_it_is_shared(tmp_path):
    async with staged(tmp_path) as stage:
        world = stage.world
        places = {
            "ann": world.foreign_server(),
            "bob": world.group_dm("bob", "cy"),
            "cy": world.dm("cy", "di"),
        }
        watches = watch_channel_requests(world, places.values())
        world.closed_dms.update(places)  # the bot can't write to someone who shares no server with it
        for name, channel in places.items():
            player = User(channel, name).install()
            asked = await player.slash("daily", game="twist")
            board = await until(lambda asked=asked: "Guess" in asked.reply.buttons and asked.reply)
            word = Twist(channel).words_for(board)[0]
            await player.slash("guess", word=word)
            await until(lambda board=board, word=word: words_on(board) == [word])
            await player.slash("twist stop")
            await until(lambda board=board: "Share" in board.buttons)
            assert not channel.from_bot
            assert (await player.click(board, "Share")).message in channel.from_bot
        assert not any(watch.hits for watch in watches)
        assert stage.query("SELECT DISTINCT home_id FROM rounds") == [(0,)]


async def test_a_server_without_the_bot_user_keeps_its_rounds_and_its_data_while_it_plays(tmp_path):
    def servers_with_scores():
        return {str(guild_id) for (guild_id,) in stage.query("SELECT guild_id FROM totals")}

    async with staged(tmp_path) as stage:
        world = stage.world
        sittings = [await stage.start(game, world.botless_server()) for game in stage.every_game]
        watches = watch_channel_requests(world, [sitting.channel for sitting in sittings])
        await together(map(play_without_typing, sittings))
        await stage.bot.restart()
        for sitting in sittings[:2]:
            board = sitting.board
            await sitting.ann.submit(await sitting.ann.click(board, "Guess"), sitting.non_word())
            await sitting.expect(lambda board=board: "❌" in board.text, "a verdict on the same board")
        await together(sitting.guess_by_button() for sitting in sittings)
        await together(sitting.finish() for sitting in sittings)
        assert not any(watch.hits for watch in watches)
        assert not world.orphans

        used, *unused = (sitting.channel for sitting in sittings)
        world.skip(29 * DAY)
        await User(used, "ann").slash("leaderboard")
        await asyncio.sleep(0.5)
        await stage.bot.restart()
        await asyncio.sleep(1)
        assert len(servers_with_scores()) == len(sittings)
        world.skip(2 * DAY)
        await stage.bot.restart()
        await until(lambda: stage.bot.log.count("Erased server") == len(unused))
        assert servers_with_scores() == {used.guild}


async def test_a_board_asks_for_typing_only_where_it_is_heard(tmp_path):
    async def heard(channel):
        sitting = await stage.start(Twist, channel)
        assert "/guess" not in sitting.board.text, sitting
        await sitting.play(2)
        return sitting

    async with staged(tmp_path) as stage:
        hidden = await stage.start(Wheel, stage.channel().thread(private=True))
        [watch] = watch_channel_requests(stage.world, [hidden.channel])
        await play_without_typing(hidden)

        joined, managed = (stage.channel().thread(private=True) for _ in range(2))
        joined.add_bot()
        managed.parent.allow("manage_threads")
        chosen = [stage.channel().sibling(kind) for kind in ("forum", "voice", "stage_voice")]
        for channel in chosen:
            manager = User(channel.server.channels[0], "manager", admin=True)
            await manager.slash("settings channels", add=channel)
            assert f"<#{channel.id}>" in (await manager.slash("twist start")).reply.text
        sittings = await together(map(heard, [joined, managed, chosen[0].thread(), *chosen[1:]]))

        await stage.bot.kill()
        for sitting in sittings:
            sitting.type()
        await stage.bot.start()
        await hidden.guess_by_button()
        await together(sitting.finish() for sitting in (hidden, *sittings))
        assert not watch.hits


async def test_commands_are_offered_where_they_work_and_sent_again_only_when_they_differ(tmp_path):
    def nulls(part):
        if isinstance(part, list):
            return [key for item in part for key in nulls(item)]
        if isinstance(part, dict):
            return [key for key, value in part.items() if value is None] + nulls(list(part.values()))
        return []

    def reach():
        return {c["name"]: (c["integration_types"], c["contexts"]) for c in world.commands_as_sent}

    async with staged(tmp_path) as stage:
        world, bot = stage.world, stage.bot
        assert set(nulls(world.commands_as_sent)) <= {"default_member_permissions"}
        assert reach()["settings"] == reach()["words"] == ([0], [0])
        assert all(reach()[name] == ([0, 1], [0, 1, 2]) for name in ("twist", "guess", "daily", "privacy"))
        with pytest.raises(LookupError, match="not offered"):
            User(world.foreign_server(), "ann", admin=True).install().slash("settings show")

        registered = world.commands
        await bot.restart()
        assert world.commands is registered
        place = next(place for place, command in enumerate(registered) if command["name"] == "guess")
        for change in (
            {"integration_types": [0]},
            {"contexts": None},
            {"name_localizations": {"fi": "arvaa"}},
        ):
            world.commands = [*registered[:place], registered[place] | change, *registered[place + 1 :]]
            await bot.restart()
            assert world.commands == registered, change

        world.install_types, world.commands = [0], []
        await bot.restart()
        assert reach()["twist"] == ([0], [0, 1])
        assert "User Install is off" in bot.log
        assert not world.refusals

"""What moderators, other players and time do to a round's channel."""

import asyncio

from tests.loopback import APP_ID, User
from tests.wire.sittings import GAMES, RACES, Jotto, Wheel
from tests.wire.stage import staged, together

WRITES = "token_edit follow_up edit send"


async def board_deleted(stage, sitting):
    for _ in range(2):
        sitting.board.delete()
        await sitting.in_step()
        stage.world.expire_tokens(sitting.channel)


async def board_deleted_in_mid_edit(stage, sitting):
    stage.world.faults.stall("token_edit", 1, after=True, channel=sitting.channel)
    await sitting.play()
    sitting.board.delete()


async def token_expired(stage, sitting):
    board = sitting.board
    stage.world.expire_tokens(sitting.channel)
    await sitting.play()
    assert sitting.board is board


async def board_scrolls_away(stage, sitting):
    await sitting.bury_board()
    await sitting.play()
    await sitting.expect(lambda: sitting.channel.messages[-1] in sitting.boards, "the board to come down")


async def board_scrolls_away_with_no_token(stage, sitting):
    await token_expired(stage, sitting)
    await board_scrolls_away(stage, sitting)


async def may_not_post(stage, sitting):
    """The board that is there must go on being edited, although it can't move down."""
    stage.world.expire_tokens(sitting.channel)
    sitting.channel.deny("send_messages")
    await sitting.play()
    sends = stage.world.faults.stall("send", 0, times=None, channel=sitting.channel)
    await sitting.bury_board()
    for _ in range(2):
        await sitting.play()
    assert sends.hits <= 1, "each refusal counts toward a ban, and holds the board back"


async def may_not_embed_attach_or_react(stage, sitting):
    stage.world.expire_tokens(sitting.channel)
    sitting.channel.deny("embed_links", "attach_files", "add_reactions", "read_message_history")
    await sitting.play()
    sitting.board.delete()
    await sitting.play()


async def may_not_see_the_channel(stage, sitting):
    stage.world.expire_tokens(sitting.channel)
    sitting.channel.deny("view_channel")
    await sitting.guess_by_button()
    await sitting.in_step()


async def refusals_stop(stage, sitting):
    stage.world.expire_tokens(sitting.channel)
    refused = stage.world.faults.fail("send", 403, 50013, times=None, channel=sitting.channel)
    sitting.board.delete()
    sitting.type()
    await sitting.expect(lambda: refused.hits, "a refusal")
    refused.times = refused.hits


async def permissions_come_back(stage, sitting):
    stage.world.expire_tokens(sitting.channel)
    sitting.channel.deny("send_messages")
    sitting.board.delete()
    sitting.type()
    await asyncio.sleep(3)
    assert not sitting.boards
    sitting.channel.allow("send_messages")


MISHAPS = [
    board_deleted,
    board_deleted_in_mid_edit,
    token_expired,
    board_scrolls_away,
    board_scrolls_away_with_no_token,
    may_not_post,
    may_not_embed_attach_or_react,
    may_not_see_the_channel,
    refusals_stop,
    permissions_come_back,
]


async def test_a_round_is_played_to_its_end_after_a_mishap(tmp_path):
    async def play(mishap, sitting):
        try:
            await mishap(stage, sitting)
            await sitting.finish()
        except Exception as error:
            error.add_note(mishap.__name__)
            raise

    async with staged(tmp_path, len(MISHAPS) * len(GAMES)) as stage:
        casts = [(mishap, await stage.start_all()) for mishap in MISHAPS]
        await together(play(mishap, sitting) for mishap, cast in casts for sitting in cast)


async def test_a_long_game_outlives_its_token(tmp_path):
    async with staged(tmp_path) as stage:
        wheel, duel = await stage.start(Wheel, minutes=60), await stage.start(Jotto)
        await together([wheel.play(2), duel.play(2)])
        stage.world.skip(20 * 60)
        await wheel.play()
        assert 39 * 60 <= wheel.seconds_left() <= 40 * 60
        duel.ann.say(duel.unplayed.pop())  # chat by now
        await duel.guess_by_command()
        await together([wheel.finish(), duel.finish()])
        assert "401 token expired" not in stage.world.refusals


async def test_a_refused_last_board_keeps_the_points_and_frees_the_channel(tmp_path):
    async def play(sitting):
        card = await sitting.more()
        refused = stage.world.faults.fail(WRITES, 403, 50013, times=None, channel=sitting.channel)
        await sitting.ann.click(card, sitting.stop_label)
        await sitting.expect(lambda: refused.hits, "a refusal")
        sitting.totals += sitting.winnings
        await sitting.check_leaderboard()
        await (await sitting.ask_to_start())
        await sitting.expect(lambda: len(sitting.channel.from_bot) == 3, "a new board under the leaderboard")
        refused.times = refused.hits
        await sitting.expect(lambda: sitting.is_over, "the final board")
        await sitting.join()
        await sitting.play(2)
        await sitting.finish()

    async with staged(tmp_path) as stage:
        await together(map(play, await stage.start_all()))


async def test_a_round_whose_place_is_gone_is_settled_once_and_left_alone(tmp_path):
    async with staged(tmp_path) as stage:
        threads = [await stage.start(game, stage.channel().thread()) for game in GAMES * 2]
        await together(sitting.play(2) for sitting in threads)
        deleted, kicked = await stage.start_all(), await stage.start_all()
        for sitting in threads[:3] + deleted:
            sitting.channel.delete()
        for sitting in threads[3:]:
            sitting.channel.parent.delete()
        for sitting in kicked:
            sitting.channel.kick_bot()

        sittings = threads + deleted + kicked
        await together(stage.retired(sitting) for sitting in sittings)
        watches = [stage.world.faults.stall(WRITES, 0, times=None, channel=s.channel) for s in sittings]
        await stage.bot.restart()
        await asyncio.sleep(1)
        assert not any(watch.hits for watch in watches)
        assert not stage.world.requests["history"]
        for sitting in sittings:
            won = sitting.winnings if isinstance(sitting, RACES) else {}
            assert stage.results(sitting) == {name: (1, points) for name, points in won.items()}


async def test_a_thread_is_apart_from_its_parent_and_survives_being_archived(tmp_path):
    async def play(game):
        parent = await stage.start(game)
        thread = await stage.start(game, parent.channel.thread())
        await together([parent.play(3), thread.play(2)])
        stage.world.expire_tokens(thread.channel)
        thread.channel.archive()
        await thread.play()
        await parent.finish()
        thread.totals = parent.totals
        await thread.finish()

    async with staged(tmp_path) as stage:
        await together(map(play, GAMES))


async def test_of_two_starts_or_two_finds_or_two_stops_at_once_one_counts(tmp_path):
    async def play(game):
        race = game(stage.channel())
        moderator = User(race.channel, "mod", admin=True)
        starts = await together([await race.ask_to_start(), race.bob.slash(f"{race.name} start")])
        await race.join()
        [refusal] = [asked.message for asked in starts if "already" in asked.message.text]
        assert refusal.ephemeral
        assert f"{race.channel.id}/{race.board.id}" in refusal.text

        word = race.type().text
        race.bob.say(word)
        await race.expect(lambda: "already found by ann" in race.board.text, "Bob to be told")
        await race.play()
        card = await race.more(moderator)
        await together([moderator.click(card, race.stop_label) for _ in range(2)])
        await race.ended()
        assert [games for games, _ in stage.results(race).values()] == [1, 1]

    async def duel_twice():
        duel = Jotto(stage.channel())
        forms = await together(duel.ann.slash("jotto start", opponent="bob") for _ in range(2))
        await together(duel.ann.submit(form, "jinx") for form in forms)
        await duel.join()
        assert stage.states(duel) == ["open"]

    async with staged(tmp_path) as stage:
        stage.world.latency = 0.05
        await together([*map(play, RACES), duel_twice()])


async def test_without_message_content_commands_buttons_and_mentions_play(tmp_path):
    async def play(game):
        sitting = await stage.start(game)
        assert "/guess" in sitting.board.text
        sitting.ann.say(sitting.unplayed.pop())
        await sitting.guess_by_command()
        await sitting.guess_by_button()
        player, word = sitting.take_word()
        player.say(f"<@{APP_ID}> {word}")
        await sitting.finish()

    async with staged(tmp_path, message_content=False) as stage:
        await together(map(play, GAMES))
        assert stage.bot.log.count("Message Content Intent is off") == 1

"""Boards arrive whole and in time, under the limits that Discord has or may have."""

import asyncio
from statistics import median

from tests.loopback import until
from tests.wire.sittings import GAMES, Jotto, Twist, Wheel
from tests.wire.stage import staged, together
from tests.wire.stopwatch import find_words, guess_wrongly, seconds_to_show

MAX_STALE = 3
POSTPONED = "SELECT text FROM moves WHERE round_id = ? AND kind = 'postpone'"


async def test_jitter_is_not_taken_for_load_so_verdicts_are_not_held_back(tmp_path):
    async with staged(tmp_path) as stage:
        waits = await guess_wrongly(await stage.start(Twist), 5)
        assert median(waits) < 2  # the gap is one second, and four when the process is busy


async def test_a_slow_upload_loses_no_wheel(tmp_path):
    async with staged(tmp_path) as stage:
        stage.world.answer_within, stage.world.upload_seconds = 3, 4
        wheel = await stage.start(Wheel)
        assert not wheel.board.files
        wheel.type()
        await wheel.expect(lambda: wheel.board.files, "the picture")
        await wheel.finish()
        assert not stage.world.refusals


async def test_a_slow_start_fills_its_placeholder_and_gets_its_time_back(tmp_path):
    async with staged(tmp_path) as stage:
        [old] = await stage.start_all([Twist])
        await stage.bot.kill()
        slow = stage.world.faults.hang("history")
        stage.world.skip(600)
        await stage.bot.start()
        race = Twist(old.channel)
        asked = await race.ask_to_start()  # it waits for the round in its way to catch up and end
        await until(lambda: asked.message and asked.message.loading)
        await asyncio.sleep(1)
        slow.release()
        await old.expect(lambda: old.is_over, "the old round's end")
        await race.join()
        assert (
            [m for m in race.channel.messages if m.by_bot]
            == [old.board, asked.message]
            == [old.board, race.board]
        )
        [(given_back,)] = await until(lambda: stage.query(POSTPONED, race.round))
        assert int(given_back) > 2500


async def test_a_board_that_moves_down_orphans_no_reply(tmp_path):
    async def play(sitting):
        await sitting.move_board_down()
        await sitting.guess_by_button()
        await sitting.move_board_down()
        await restart.wait()
        await restart.wait()
        await sitting.play()
        await sitting.move_board_down()
        await sitting.finish()

    async def restart_midway():
        await restart.wait()
        await stage.bot.restart()
        await restart.wait()

    restart = asyncio.Barrier(len(GAMES) + 1)
    async with staged(tmp_path) as stage:
        sittings = await stage.start_all()
        await asyncio.wait_for(together([*map(play, sittings), restart_midway()]), 120)
        assert not stage.world.orphans


async def test_an_old_board_is_posted_anew_rather_than_left_to_lag(tmp_path):
    async with staged(tmp_path) as stage:
        duel = await stage.start(Jotto)
        old = duel.board
        old.grow_old()
        stage.world.expire_tokens()
        for _ in range(6):
            duel.type()
            assert await seconds_to_show(duel, duel.is_in_step) < MAX_STALE
        assert old.deleted
        assert stage.world.refusals["429 old message"] == 1


async def test_a_limit_that_a_channel_s_tokens_share_leaves_no_board_stale(tmp_path):
    async with staged(tmp_path) as stage:
        stage.world.shares_token_limit = True
        race = await stage.start(Twist, letters="painters")
        waits = await find_words(race, 45)
        assert stage.world.refusals["429 shared"] == 1
        assert max(waits) < MAX_STALE

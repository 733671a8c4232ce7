"""Every request that a round makes is refused in every way, before and after it has taken effect."""

import asyncio
from itertools import cycle, product
from pathlib import Path

from tests.loopback import CUT, User, until
from tests.wire.sittings import GAMES, Jotto
from tests.wire.stage import AT_ONCE, staged, together

TIRELESS = Path(__file__).with_name("tireless_bot.py")
FAULTS = list(product((403, 404, 429, 500, 503, CUT), (False, True)))


async def play_under(scene, sitting, status, after):
    """In `scene(sitting, fail)`, `fail(route)` orders the fault. It must strike, and do no harm."""
    faults = []

    def fail(route, **when):
        faults.append(sitting.world.faults.fail(route, status, after=after, channel=sitting.channel, **when))
        return faults[-1]

    try:
        await scene(sitting, fail)
        await sitting.expect(lambda: all(fault.hits for fault in faults), "the fault to strike")
        await (sitting.ended() if sitting.is_over else sitting.finish())
    except Exception as error:
        error.add_note(f"{scene.__name__}: status {status}, {'after' if after else 'before'} taking effect")
        raise


async def token_edit(sitting, fail):
    fail("token_edit")
    await sitting.play()


async def follow_up(sitting, fail):
    fail("follow_up")
    await sitting.bury_board()
    await sitting.play()


async def signpost(sitting, fail):
    await sitting.bury_board()
    fail("token_edit")
    await sitting.play()


async def token_delete(sitting, fail):
    """The first board stays as a signpost, so it is the second that is deleted."""
    await sitting.move_board_down()
    fail("token_delete")
    await sitting.move_board_down()


async def edit(sitting, fail):
    sitting.world.expire_tokens(sitting.channel)
    fail("edit")
    await sitting.play()


async def send(sitting, fail):
    sitting.world.expire_tokens(sitting.channel)
    fail("send")
    sitting.board.delete()
    await sitting.play()


async def delete(sitting, fail):
    sitting.world.expire_tokens(sitting.channel)
    await sitting.play()
    old, fault = sitting.board, fail("delete")
    await sitting.bury_board()
    sitting.type()
    await sitting.expect(lambda: fault.hits, "the board to move down")
    if fault.status in (403, 404) and not old.deleted:
        old.delete()  # the bot was told that it may not, or need not, so it rightly never asks again


async def answer_to_stop(sitting, fail):
    card = await sitting.more()
    fail("callback")
    sitting.ann.click(card, sitting.stop_label)
    await sitting.expect(lambda: sitting.is_over, "the final board")


async def final_board(sitting, fail):
    fail("token_edit")
    await sitting.press_stop()
    await sitting.expect(lambda: sitting.is_over, "the final board")


SCENES = [token_delete, signpost, delete, token_edit, follow_up, edit, send, answer_to_stop, final_board]


async def test_a_round_comes_through_any_failed_request(tmp_path):
    async def play(scene, fault, game):
        sitting = await stage.start(game)
        await sitting.play(2)
        await play_under(scene, sitting, *fault)

    cases = list(product(SCENES, FAULTS))
    async with staged(tmp_path, len(cases), script=TIRELESS) as stage:
        await together(play(*case, game) for case, game in zip(cases, cycle(GAMES)))


async def test_a_failed_first_board_leaves_a_round_that_works_or_a_free_channel(tmp_path):
    async def scene(sitting, fail):
        def verdict():
            sql = "SELECT state FROM rounds WHERE channel_id = ? AND (message_id OR state = 'announced')"
            return stage.query(sql, int(sitting.channel.id))

        async with turn:
            fault = fail("callback", skip=int(isinstance(sitting, Jotto)))
            await sitting.ask_to_start()
            await until(lambda: fault.hits)
        if await sitting.expect(verdict, "the start to succeed or fail") == [("announced",)]:
            await sitting.expect(lambda: not sitting.channel.from_bot, "the dead board to go")
            async with turn:
                await (await sitting.ask_to_start())
        await sitting.join()
        await sitting.play(2)

    turn = asyncio.Semaphore(AT_ONCE)
    cases = list(product(GAMES, FAULTS))
    async with staged(tmp_path, len(cases), script=TIRELESS) as stage:
        await together(play_under(scene, game(stage.channel()), *fault) for game, fault in cases)


async def test_history_is_asked_for_again_after_a_fault_and_done_without_after_a_refusal(tmp_path):
    async def scene(sitting, fail):
        if fail("history").status not in (403, 404):
            sitting.type()
        await restarted
        await sitting.play()

    async with staged(tmp_path, len(FAULTS)) as stage:
        sittings = await stage.start_all(game for _, game in zip(FAULTS, cycle(GAMES)))
        await stage.bot.kill()
        restarted = asyncio.create_task(stage.bot.start())
        await together(play_under(scene, s, *fault) for s, fault in zip(sittings, FAULTS, strict=True))


async def test_a_word_counts_whatever_becomes_of_its_tick(tmp_path):
    async def scene(race, status, code, after):
        fault = stage.world.faults.fail("react", status, code, after=after, channel=race.channel)
        await race.play()
        await race.expect(lambda: fault.hits, "a reaction")
        second = race.type()
        if (status, code) != (403, 0):  # which means that no reaction is allowed
            await race.expect(lambda: second.reactions, "the next word's tick")
        await race.finish()

    blocked = (403, 90001, False)
    cases = [blocked, *((status, 0, after) for status, after in FAULTS)]
    async with staged(tmp_path, len(cases)) as stage:
        races = [await stage.start(GAMES[number % 2]) for number in range(len(cases))]
        await together(scene(race, *case) for race, case in zip(races, cases, strict=True))


async def test_a_daily_is_played_in_the_server_if_no_dm_can_be_opened(tmp_path):
    async with staged(tmp_path) as stage:
        for status in (403, 404, 503):
            fault = stage.world.faults.fail("open_dm", status)
            asked = await User(stage.channel(), f"player{status}").slash("daily", game="twist")
            assert fault.hits
            assert asked.message.ephemeral
            assert "Guess" in asked.message.buttons


async def test_boards_catch_up_after_discord_has_been_down(tmp_path):
    async with staged(tmp_path) as stage:
        sittings = await stage.start_all()
        outages = [stage.world.faults.fail("*", CUT, times=None, channel=s.channel) for s in sittings]
        for sitting in sittings * 3:
            sitting.type()
        await until(lambda: all(outage.hits >= 2 for outage in outages), 30)
        stage.world.faults.clear()
        await together(sitting.finish() for sitting in sittings)

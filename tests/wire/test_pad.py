"""Fast fingers on the Spell pad, against a Discord that is slow to take the edits."""

import asyncio

from tests.wire.sittings import Twist
from tests.wire.stage import staged


async def test_six_taps_in_a_second_spell_six_letters(tmp_path):
    async with staged(tmp_path, servers=1) as stage:
        twist = await stage.start(Twist, letters="docile")
        pad = (await twist.ann.click(twist.board, "Spell")).reply
        stage.world.faults.stall("callback", 1.5)
        stage.world.faults.fail("token_edit", 429, times=2)
        taps = []
        for key in (*"DOCILE", "Enter", "C", "O"):
            taps.append(twist.ann.click(pad, key))
            await asyncio.sleep(0.1)
        await twist.expect(lambda: "DOCILE +8" in pad.text and "C O _" in pad.text, "the pad to catch up")
        await twist.expect(lambda: "ann **8**" in twist.board.text, "the word to score")
        await twist.expect(lambda: all(tap.answered_at for tap in taps), "every tap to be answered")

"""Each mode in a real process, through a kill."""

from tests.loopback import User, until
from tests.wire.sittings import PATIENCE, Twist, Wheel, leaderboard
from tests.wire.stage import staged, together


async def test_every_mode_survives_a_kill(tmp_path):
    async with staged(tmp_path) as stage:
        relaxed = [await stage.start(game, mode="relaxed") for game in (Twist, Wheel)]
        marathon, everyone = [await stage.start(Twist, mode=mode) for mode in ("marathon", "everyone")]
        nonstop = Twist(stage.channel())
        await User(nonstop.channel, "boss", may=["manage_guild"]).slash("settings nonstop", game="twist")
        await nonstop.join()
        typed = [*relaxed, marathon, nonstop]
        await together(sitting.play(2) for sitting in typed)
        longest = max(everyone.unplayed, key=len)
        await everyone.ann.slash("guess", word=longest)
        await everyone.expect(lambda: "ann — 8" in everyone.live_boards[0].text, "her score")

        await stage.bot.kill()
        marathon.unplayed.sort(key=len, reverse=True)
        for sitting in typed:
            sitting.type()
        await stage.bot.start()
        await together(sitting.in_step() for sitting in typed)
        await together(sitting.finish() for sitting in relaxed)

        await marathon.ann.click(await marathon.more(), "Next")
        run = f"Run: **{marathon.winnings.total()}**"
        await until(
            lambda: [b for b in marathon.live_boards if "Round 2" in b.text and run in b.text], PATIENCE
        )

        for player in (everyone.ann, everyone.bob):
            await player.slash("guess", word=longest)
        await everyone.ann.slash("twist stop")
        await stage.retired(everyone)
        assert await leaderboard(everyone.ann) == {"ann": 8, "bob": 8}
        assert len(nonstop.live_boards) == 1

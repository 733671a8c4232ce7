"""Events that are repeated, late or out of order, and sessions that are lost."""

import asyncio

from tests.loopback import until
from tests.wire.sittings import GAMES, RACES, Jotto, Twist
from tests.wire.stage import staged, together


async def test_repeated_and_reordered_events_count_once(tmp_path):
    async with staged(tmp_path) as stage:
        gateway = stage.world.gateway
        races = [game(stage.channel()) for game in RACES]
        with gateway.hold() as events:
            starts = [await race.ask_to_start() for race in races]
            events *= 2
        await together(starts)
        await together(race.join() for race in races)
        duel = await stage.start(Jotto)
        sittings = [*races, duel]

        with gateway.hold() as events:
            duel.type()
            duel.bob.say(duel.unplayed.pop())  # it overtakes Ann's word, and so is out of turn
            events.reverse()
        await duel.in_step()

        with gateway.hold() as events:
            for sitting in sittings * 2:
                sitting.type()
            commands = [
                player.slash("guess", word=word) for player, word in (s.take_word() for s in sittings)
            ]
            heard = list(events)
            events += heard
        await together(commands)
        await together(sitting.in_step() for sitting in sittings)

        with gateway.hold() as events:
            for race in races * 3:
                race.type()
            events.reverse()
            events += heard
        await together(sitting.play() for sitting in sittings)
        await together(sitting.finish() for sitting in sittings)
        for sitting in sittings:
            assert not any("already" in version.text for version in sitting.channel.versions), sitting
            assert len(stage.states(sitting)) == 1
        assert "400 interaction answered twice" not in stage.world.refusals


async def test_the_deadline_is_judged_by_when_a_word_was_typed_and_ends_a_round_once(tmp_path):
    async with staged(tmp_path) as stage:
        late, cleared, stopped = [await stage.start(Twist, seconds=60) for _ in range(3)]
        await together([late.play(2), cleared.play(len(cleared.unplayed) - 1), stopped.play(2)])
        card = await stopped.more()
        with stage.world.gateway.hold():
            for race in (late, cleared):
                race.type()
            stage.world.skip(60)
            late.bob.say(late.unplayed.pop())
            stopped.ann.click(card, "Stop")
        # The bot's timers are asleep, and know nothing of the skip, so a restart calls time.
        await together(race.in_step() for race in (late, cleared))
        await stage.bot.restart()
        await together(race.ended() for race in (late, cleared, stopped))
        assert "Cleared" in cleared.board.text
        assert all("Time's up" in race.board.text for race in (late, stopped))


async def test_words_in_flight_at_the_deadline_count_and_there_is_one_summary(tmp_path):
    """One shard hears them just after the deadline. The other is cut off until well after it."""
    async with staged(tmp_path, shards=2) as stage:
        races = await together(stage.start(Twist, seconds=10) for _ in range(4))
        cleared, unfinished = races[:2], races[2:]
        await together(race.play(len(race.unplayed) - 1 if race in cleared else 2) for race in races)
        with stage.world.gateway.outage(shard=1):
            with stage.world.gateway.hold():
                for race in races:
                    race.type()
                await asyncio.sleep(10 - max(race.age for race in races))
            await together(race.ended() for race in races if race.channel.shard(2) == 0)
        await together(race.ended() for race in races if race.channel.shard(2) == 1)
        for race in races:
            await stage.retired(race)
            [summary] = [version for version in race.channel.versions if "Play again" in version.buttons]
            assert ("Time's up" if race in unfinished else "Cleared") in summary.text
            assert [games for games, _ in stage.results(race).values()] == [1, 1]


async def test_a_resumed_session_misses_nothing_and_reads_no_history(tmp_path):
    async with staged(tmp_path, shards=2) as stage:
        sittings, gateway = await stage.start_all(), stage.world.gateway
        gateway.drop()
        await together(sitting.play(3) for sitting in sittings)
        await together(sitting.finish() for sitting in sittings)
        assert (gateway.identifies, gateway.resumes, stage.world.requests["history"]) == (2, 2, 0)


async def test_a_new_session_makes_up_for_what_it_missed(tmp_path):
    async with staged(tmp_path, shards=2) as stage:
        sittings, gateway = await stage.start_all(GAMES * 2), stage.world.gateway
        gateway.invalidate()
        for sitting in sittings * 2:
            sitting.type()
        await until(lambda: gateway.identifies == 4, 30)
        await together(sitting.in_step() for sitting in sittings)

        # The boards go unheard, while the replies to their last edits are still on the way.
        stage.world.faults.stall("token_edit", 2, after=True, times=len(sittings))
        await together(sitting.play() for sitting in sittings)
        gateway.invalidate(shard=0)
        for sitting in sittings:
            sitting.board.delete()
        await until(lambda: gateway.identifies == 5, 30)
        await together(sitting.finish() for sitting in sittings)

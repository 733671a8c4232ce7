"""A short run of the soak."""

from bench.soak import soak


async def test_kills_stalls_and_erasures_lose_nothing_and_count_nothing_twice(tmp_path):
    tally = await soak(tmp_path, kills=4, tables=6, seed=1)
    assert not tally.faults, "\n\n".join(tally.faults)
    assert tally.rounds >= 6
    assert tally.words_while_dead and tally.visitors

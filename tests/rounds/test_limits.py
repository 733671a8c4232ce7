"""The rate limiter, allowances, and refusing starts under load."""

import asyncio
import time
from itertools import pairwise
from types import SimpleNamespace

import discord
import pytest
from pytest import approx

from cogs.core.load import MAX_CONCURRENT_STARTS, PROBE_SECONDS, Load
from cogs.core.metrics import Metrics
from cogs.core.quota import Quota
from cogs.core.rate_limiter import MAX_YIELD_SECONDS, RateLimiter
from engine.errors import InputError


async def times_of(wait, count):
    async def one():
        await wait()
        return time.monotonic() - began

    began = time.monotonic()
    return await asyncio.gather(*(one() for _ in range(count)))


async def test_no_second_has_more_turns_than_the_rate_and_one_slice():
    turns = await times_of(RateLimiter(40).wait_turn, 200)
    assert max(sum(start <= turn < start + 1 for turn in turns) for start in turns) <= 44
    assert turns[-1] == approx(4.9, abs=0.01)


async def test_spare_turns_are_evenly_spaced_at_half_the_rate():
    turns = await times_of(RateLimiter(40).wait_background_turn, 10)
    assert [later - earlier for earlier, later in pairwise(turns)] == approx([0.05] * 9, abs=0.001)


async def test_spare_turns_give_way_to_boards_but_still_trickle_out():
    async def board():
        while True:
            await limiter.wait_turn()

    limiter = RateLimiter(40)
    boards = [asyncio.create_task(board()) for _ in range(4)]
    await asyncio.sleep(0.01)
    turns = await times_of(limiter.wait_background_turn, 3)
    for task in boards:
        task.cancel()
    assert all(MAX_YIELD_SECONDS <= later - earlier < 1.5 for earlier, later in pairwise([0, *turns]))


async def test_a_pause_holds_every_turn_and_a_shorter_one_does_not_cut_it():
    limiter = RateLimiter(40)
    limiter.pause(30)
    limiter.pause(1)
    assert await times_of(limiter.wait_turn, 2) == approx([30, 30], abs=0.01)


def test_a_quota_is_for_each_key_in_a_sliding_window():
    quota = Quota(2, 1000)
    assert [quota.take("ann", now) for now in (0, 400, 500, 999, 1000, 1100)] == [0, 0, 500, 1, 0, 300]
    assert quota.take("bob", 1100) == 0


def test_a_quota_forgets_those_who_have_gone():
    quota = Quota(1, 1000)
    for now in range(0, 100_000, 100):
        quota.take(now, now)
    assert len(quota._used) == 10


@pytest.mark.parametrize(("pauses", "is_refused"), [(1, False), (6, True)])
async def test_starts_are_refused_while_the_loop_lags_but_not_for_one_pause(monkeypatch, pauses, is_refused):
    async def late_sleep(seconds, sleep=asyncio.sleep):
        await sleep(seconds + next(lags, 0))

    metrics, lags, sleep = Metrics(), iter([0.5] * pauses), asyncio.sleep
    load = Load(metrics)
    monkeypatch.setattr(asyncio, "sleep", late_sleep)
    probe = asyncio.create_task(load.measure_forever())
    await sleep(pauses * (PROBE_SECONDS + 0.5) + 0.01)
    assert load.is_busy == is_refused
    if is_refused:
        with pytest.raises(InputError, match="Try again in a minute"):
            load.admit_new_round()
        await sleep(1)
    load.admit_new_round()
    probe.cancel()
    assert metrics.registry.get_sample_value("twistbot_starts_refused_total") == is_refused


async def test_only_so_many_rounds_may_be_starting_at_once():
    async def start():
        load.admit_new_round()
        await asyncio.sleep(1)

    load = Load(metrics := Metrics())
    results = await asyncio.gather(
        *(start() for _ in range(MAX_CONCURRENT_STARTS + 3)), return_exceptions=True
    )
    assert [isinstance(result, InputError) for result in results] == [False] * MAX_CONCURRENT_STARTS + [
        True
    ] * 3
    assert metrics.registry.get_sample_value("twistbot_starts_refused_total") == 3
    await start()


async def test_an_interaction_can_wait_for_its_user_s_earlier_ones_and_for_no_others(table):
    async def handle(name, interaction, seconds):
        await gate.admit(interaction)
        await asyncio.sleep(seconds)
        await gate.wait_for_earlier(interaction)
        finished.append(name)

    gate, finished = table.services.gate, []
    another_s, slow, quick, later = (table.command() for _ in range(4))
    another_s.user = SimpleNamespace(id=2)
    for interaction in (another_s, slow, quick, later):
        interaction.type = discord.InteractionType.autocomplete  # which is never deferred
    await asyncio.gather(
        handle("another's", another_s, 90),
        handle("slow", slow, 30),
        handle("quick", quick, 1),
        handle("later", later, 60),
    )
    assert finished == ["slow", "quick", "later", "another's"]

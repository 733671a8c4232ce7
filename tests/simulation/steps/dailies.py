"""Asking for the dailies, today's and earlier ones, and what a daily's final board offers."""

import asyncio
from datetime import timedelta

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.simulation import users
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import cards_in_view, may_play, someone
from tests.simulation.steps.tries import attempt, can_be_invited, may_attempt, take_up_invitation
from tests.simulation.timeline import Condition

# The daily wheel is rare because its ten minutes of board edits cost as much as several other rounds.
GAMES = ["twist", "jotto", "unscramble"] * 3 + ["wheel"]


@step(4, then=["play_a_try", "play_a_try", "faults"])
async def ask_for_a_daily(world):
    """By command, or on a card. An earlier day's card gives today's puzzle too."""
    person = someone(world)
    need(can_be_invited(world, person.home))
    cards = [
        sight for card, sight in cards_in_view(world) if card.server is person.home and not card.is_challenge
    ]
    player, game = person.home.members[person], world.rng.choice(GAMES)
    if cards and world.rng.random() < 0.5:
        asked = await users.press(world, player.member, cards[-1], f"daily.play:{game}")
    else:
        asked = await users.command(world, player, "daily", game=game)
    await take_up_invitation(world, person, asked)


@step(1, then=["play_a_try", "faults"])
async def ask_for_an_earlier_daily(world):
    person = someone(world)
    need(can_be_invited(world, person.home))
    today = world.day_in(person.home, world.now)
    played = [(r.game, r.attempt.day) for r in world.tally.tries() if r.is_daily and r.attempt.day < today]
    unplayed = world.rng.choice(GAMES), today - timedelta(days=world.rng.choice([1, 2, 400]))
    game, day = world.rng.choice([*played[-3:], unplayed])
    options = {"game": game, "date": str(day)}
    await take_up_invitation(
        world, person, await users.command(world, person.home.members[person], "daily", **options)
    )


@step(2.5, then=["play_a_try", "give_up_a_try"])
async def go_on_to_the_next_daily(world):
    dailies = [r for r in world.tally.tries() if r.is_over and r.final_board.control("daily.next")]
    daily = world.rng.choice(need(dailies)[-3:])
    person, server, now, timeline = daily.attempt.person, daily.server, world.now, world.timeline
    # The button names no day or server, so it is pressed only when its player can tell which it will give.
    need(
        may_attempt(world, person)
        and not timeline.during([Condition.ERASING], daily.attempt.at, now, person.id)
    )
    need(not timeline.during([Condition.KICKED, Condition.CHANGING_ZONE], now, now, server.id))
    need((day := world.day_in(server, now - 1)) == world.day_in(server, now + 120))
    pressed = await attempt(world, person, daily.final_board, "daily.next", "daily", server, day=day)
    await users.answer_to(world, pressed)


@step(1.5)
async def share_a_daily(world):
    """Half of the time, its player can't write in the channel where they asked for it."""
    dailies = [round for round in world.tally.rounds.values() if round.is_daily and round.is_over]
    daily = world.rng.choice(need(dailies))
    person = daily.attempt.person
    need(may_play(world, person) and world.is_reachable and daily.final_board.control("daily.share"))
    channel, backend = person.home.members[person].channel, world.backend
    if is_muted := world.rng.random() < 0.5:
        world.tell(f"{person} is muted in #{channel.name}")
        denied = discord.Permissions(send_messages=True).value
        backend.set_overwrite(channel.id, Overwrite(person.id, OverwriteType.MEMBER, deny=denied))
        period = world.timeline.begin(Condition.MUTED, (channel.id, person.id))
        await asyncio.sleep(1)
    try:
        await users.answer_to(world, await users.press(world, person.user, daily.final_board, "daily.share"))
    finally:
        if is_muted:
            backend.delete_overwrite(channel.id, person.id)
            period.end = world.now

"""Starting and playing the rounds that a player has in their DM: tries at contests, and practice."""

import asyncio
from datetime import date

from tests.simulation import users
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import may_play, someone, turn_to, unguessed_words
from tests.simulation.steps.duels import move_in_duel
from tests.simulation.steps.races import until_answered
from tests.simulation.tally import Attempt
from tests.simulation.timeline import Condition

STARTS = {"daily.start": "daily", "daily.start_earlier": "earlier", "challenge.start": "challenge"}


@step(2.5, then=["play_a_try", "faults", "close_a_challenge"])
async def press_an_old_start(world):
    """It may have been used, or be for a day that is over or a challenge that has closed."""
    person = someone(world)
    invitations = [s for s in world.messages_in(person.user.dm_channel.id) if _start_of(s)]
    need(invitations and may_attempt(world, person))
    await press_start(world, person, world.rng.choice(invitations[-3:]))


@step(9, then=["play_a_try", "give_up_a_try"])
async def play_a_try(world):
    round = _round_in_play(world)
    if round.is_duel:
        await move_in_duel(world, round)
        return
    person, words = round.attempt.person, need(unguessed_words(world, round))
    if world.is_reachable and world.rng.random() < 0.3:
        await users.press(world, person.user, need(world.boards_of(round))[-1], "more.open")
        await asyncio.sleep(1.5)
    users.type_words(world, person, round, [world.rng.choice(words)])


@step(3, then=["go_on_to_the_next_daily", "review", "faults", "moderation", "reset_scores", "delete_a_card"])
async def give_up_a_try(world):
    round = _round_in_play(world)
    need(world.is_reachable and round.is_try)
    user, board = round.attempt.person.user, need(world.boards_of(round))[-1]
    turn_to(world, round.attempt.person, round.server)
    stop, confirm = ("jotto.resign", "jotto.give_up") if round.is_duel else ("race.stop", "race.give_up")
    for action, following in (("more.open", stop), (stop, confirm)):
        pressed = await users.press(world, user, board, action)
        board = await users.answer_to(world, pressed)
        if not (board and board.control(following) and world.is_reachable):
            return
    until_answered(
        world, Condition.STOPPING, await users.press(world, user, board, confirm), round.channel_id
    )


def can_be_invited(world, server):
    """If its DM failed, a try would be played on a private board, which isn't simulated."""
    timeline = world.timeline
    return timeline.is_healthy(world.now - 1, world.now) and not timeline.holds(Condition.KICKED, server.id)


def may_attempt(world, person):
    """A player waits until their last attempt has been dealt with, so it is clear which a round answers."""
    pending = (
        each
        for each in world.tally.attempts
        if each.person is person and not each.round and world.now < each.at + 120
    )
    is_clear = all(
        each.at + 2 < world.now and world.timeline.is_healthy(each.at - 30, each.at + 2) for each in pending
    )
    is_hasty = any(each.person is person and world.now < each.at + 1.2 for each in world.tally.attempts)
    return world.is_reachable and may_play(world, person) and is_clear and not is_hasty


async def attempt(world, person, sight, action, kind, server, **what):
    """Press a button that asks for a round in the DM."""
    world.tally.attempts.append(Attempt(person, world.now, kind, server, **what))
    return await users.press(world, person.user, sight, action)


async def take_up_invitation(world, person, asked, chance=0.85):
    """Wait for the answer that says an invitation was sent, and mostly press its Start at once."""
    answer = await users.answer_to(world, asked)
    if answer and (action := _start_of(answer)) and world.rng.random() < chance:
        await asyncio.sleep(1)
        invitations = [s for s in world.messages_in(person.user.dm_channel.id) if s.control(action)]
        wanted = [s for s in invitations if s.arguments(action)[:2] == answer.arguments(action)[:2]]
        if wanted and may_attempt(world, person):
            await press_start(world, person, wanted[-1])


async def press_start(world, person, invitation):
    action = _start_of(invitation)
    arguments = invitation.arguments(action)
    if action == "challenge.start":
        card = next(card for card in world.tally.challenges() if card.subject == arguments[0])
        server, what = card.server, {"challenge": card}
    else:
        server, what = person.home, {"game": arguments[0], "day": date.fromisoformat(arguments[1])}
    await attempt(world, person, invitation, action, STARTS[action], server, **what)


def _start_of(sight):
    return next(filter(sight.control, STARTS), None)


def _round_in_play(world):
    rounds = [r for r in world.tally.rounds.values() if r.is_solo and r.live_boards and not r.is_over]
    round = world.rng.choice(need(rounds)[-3:])
    need(may_play(world, round.attempt.person))
    return round

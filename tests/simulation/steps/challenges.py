"""Starting a challenge, pressing Play on its card, and closing it."""

import asyncio

from tests.simulation import users
from tests.simulation.rules import RETRY_GAP
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import (
    can_command,
    cards_in_view,
    may_play,
    member_here,
    someone,
    turn_to,
)
from tests.simulation.steps.races import LANGUAGES
from tests.simulation.steps.tries import can_be_invited, may_attempt, press_start, take_up_invitation
from tests.simulation.tables import MAX_OPEN_CHALLENGES
from tests.simulation.timeline import CANNOT_POST, FAULTS, Condition

WAYS_TO_PLAY = (("twist", {"seconds": 20}), ("twist", {"seconds": 40, "size": 7}), ("wheel", {"minutes": 1}))


@step(
    3,
    then=[
        "accept_a_challenge",
        "accept_a_challenge",
        "start_a_challenge",
        "close_a_challenge",
        "delete_a_card",
        "faults",
    ],
)
async def start_a_challenge(world):
    need(can_command(world))
    person, (game, options) = someone(world), world.rng.choice(WAYS_TO_PLAY)
    player = member_here(world, person)
    if world.rng.random() < 0.2:
        await _start_from_the_play_card(world, player)
        return
    if world.rng.random() < 0.15:
        options = options | {"language": world.rng.choice(LANGUAGES)}
    must_open = _is_nothing_in_the_way(world, person)
    asked = await users.command(world, player, f"{game} start", mode="challenge", **options)
    if must_open and not ((answer := await users.answer_to(world, asked)) and answer.card_subject):
        world.complain("a_challenge_opens", f"{person} gets no card, but {answer and answer.text!r}")


@step(
    5,
    then=[
        "play_a_try",
        "play_a_try",
        "accept_a_challenge",
        "close_a_challenge",
        "slow_down",
        "faults",
        "exclude",
    ],
)
async def accept_a_challenge(world):
    card, sight = _open_challenge(world)
    need(can_be_invited(world, card.server))
    person = someone(world)
    turn_to(world, person, card.server)
    asked = await users.press(world, card.server.members[person].member, sight, "challenge.play")
    await take_up_invitation(world, person, asked, chance=0.6)


@step(3, then=["press_an_old_start", "play_a_try", "faults"])
async def close_a_challenge(world):
    """Its starter, a moderator or anyone else looks for the button under Places."""
    card, sight = _open_challenge(world)
    server = card.server
    need(world.is_reachable and not world.timeline.holds(Condition.KICKED, server.id))
    starters = [player for player in server.members.values() if player.id == card.starter]
    player = world.rng.choice([server.manager, *starters * 2, server.members[world.person]])
    places = await users.answer_to(world, await users.press(world, player.member, sight, "challenge.places"))
    if not (places and places.title):
        return
    is_offered = bool(places.control("challenge.close"))
    is_entitled = player is server.manager or player.id == card.starter
    may_be_forgotten = world.timeline.during([Condition.ERASING], card.posted_at - 60, world.now, player.id)
    if is_offered != is_entitled and (is_offered or not (may_be_forgotten or card.may_close_at < world.now)):
        verb = "can" if is_offered else "can't"
        world.complain("who_closes_a_challenge", f"{player.user.name} {verb} close {card}")
    if not is_offered:
        return
    if can_be_invited(world, server) and may_play(world, latecomer := world.rng.choice(world.people)):
        asked = await users.press(world, server.members[latecomer].member, sight, "challenge.play")
        await users.answer_to(world, asked)
    is_just_in_time = world.rng.random() < 0.5
    if is_just_in_time:
        await _start_late(world, card)
    if world.is_reachable:
        card.may_close_at = min(card.may_close_at, world.now)
        await users.press(world, player.member, places, "challenge.close")
        world.in_background(_note_when_closed(world, card, places))
    if not is_just_in_time:
        await asyncio.sleep(world.rng.choice([0, 2, 2]))
        await _start_late(world, card)


async def _start_late(world, card):
    """Someone who has left their invitation unused presses its Start."""
    begun = {attempt.person for attempt in world.tally.attempts if attempt.challenge is card}
    for person in (person for person in world.people if person not in begun and may_attempt(world, person)):
        for sight in world.messages_in(person.user.dm_channel.id):
            if sight.control(f"challenge.start:{card.subject}"):
                await press_start(world, person, sight)
                return


async def _note_when_closed(world, card, places):
    if await users.until_changed(world, places):
        card.closed_at = min(card.closed_at, world.now)


async def _start_from_the_play_card(world, player):
    menu = await users.answer_to(world, await users.command(world, player, "play"))
    if menu and can_command(world):
        await users.choose(world, player.member, menu, "play.mode", "challenge")
        if (menu := await users.until_changed(world, menu)) and can_command(world):
            await users.press(world, player.member, menu, "play.start:twist:challenge")
            await asyncio.sleep(1)


def _open_challenge(world):
    cards = [(card, sight) for card, sight in cards_in_view(world) if sight.control("challenge.play")]
    return world.rng.choice(need(cards)[-2:])


def _is_nothing_in_the_way(world, person):
    """A race in the channel is no obstacle. After a fault, a challenge may be open whose card is late."""
    now, server, timeline = world.now, world.server, world.timeline
    obstacles = (*FAULTS, *CANNOT_POST, Condition.CHANGING_CHANNELS, Condition.MAYBE_EXCLUDED)
    places = (world.channel.id, server.id, (server.id, person.id))
    others = [c for c in world.tally.challenges() if c.channel_id == world.channel.id and now < c.closed_at]
    # One more may have been asked for a moment ago.
    return len(others) + 1 < MAX_OPEN_CHALLENGES and not timeline.during(
        obstacles, now - 2 * RETRY_GAP, now, *places
    )

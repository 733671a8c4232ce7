"""Discord changing under the bot. None of these needs the bot, so each also happens while it is down."""

import asyncio

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import cards_in_view
from tests.simulation.steps.schedules import end_schedules
from tests.simulation.timeline import Condition

PERMISSIONS = {
    "view_channel": Condition.CANNOT_VIEW,
    "send_messages": Condition.CANNOT_SEND,
    "read_message_history": Condition.CANNOT_READ_HISTORY,
    "embed_links": Condition.CANNOT_DECORATE,
    "attach_files": Condition.CANNOT_DECORATE,
    "add_reactions": Condition.CANNOT_DECORATE,
}


@step(1.5, then=["guess", "restart"])
async def deny_a_permission(world):
    channel, backend = world.channel, world.backend
    need(not backend.get_channel(channel.id).overwrites)
    name, seconds = world.rng.choice(list(PERMISSIONS)), world.rng.choice([15, 60, 200])
    world.tell(f"The bot loses {name} in #{channel.name} for {seconds} s")
    world.timeline.begin(PERMISSIONS[name], channel.id, seconds)
    denied = discord.Permissions(**{name: True}).value
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied))

    async def restore():
        await asyncio.sleep(seconds)
        backend.delete_overwrite(channel.id, backend.bot_user.id)

    world.in_background(restore())


@step(1.5)
async def delete_a_board(world):
    boards = [
        sight
        for sight in world.messages_in(world.channel.id)
        if sight.round_id in world.tally.rounds and sight.is_live
    ]
    need(boards)
    board = world.rng.choice(boards)
    round = world.tally.rounds[board.round_id]
    world.tell(f"A moderator deletes the board of {round}")
    round.board_deleted_at = world.now
    world.backend.delete_message(board.channel_id, board.id)


@step(2, then=["play_a_try", "give_up_a_try", "restart"])
async def delete_a_card(world):
    card, sight = world.rng.choice(need(cards_in_view(world)))
    world.tell(f"A moderator deletes {card}")
    card.deleted_at[sight.id] = world.now
    world.backend.delete_message(sight.channel_id, sight.id)
    if world.timeline.is_healthy(world.now, world.now):
        await asyncio.sleep(world.rng.choice([0, 15, 15]))  # mostly long enough to see it come back


@step(0.5)
async def delete_the_channel(world):
    server, channel = world.server, world.channel
    need(not server.changing)
    world.tell(f"#{channel.name} is deleted")
    world.timeline.begin(Condition.DELETED, channel.id)
    world.backend.delete_channel(channel.id)
    end_schedules(world, [schedule for schedule in server.current_schedules if schedule.channel is channel])
    if server.nonstop_channel is channel:
        server.nonstop_channel = None
    server.channels.remove(channel)
    world.new_channel(server)
    world.channel = server.channels[-1]


@step(0.5)
async def delete_a_role(world):
    need(world.server.roles)
    role = world.server.roles.pop()
    world.tell(f"The role {role.name} of {world.server} is deleted")
    world.backend.delete_role(world.server.id, role.id)


@step(1, then=["wait_for_a_schedule"])
async def make_a_role_a_moderators_for_a_while(world):
    server, role = world.server, world.rng.choice(need(world.server.roles))
    need(not world.timeline.holds(Condition.MODERATING, role.id))
    world.tell(f"The role {role.name} of {server} is given Administrator")
    world.backend.edit_role(
        server.id, role.id, {"permissions": discord.Permissions(administrator=True).value}
    )
    period = world.timeline.begin(Condition.MODERATING, role.id)

    async def take_back():
        await asyncio.sleep(world.rng.choice([60, 900]))
        period.end = world.now
        world.backend.edit_role(server.id, role.id, {"permissions": 0})

    world.in_background(take_back())


@step(3)
async def leave_across_the_champions_hour(world):
    server, person = world.server, world.person
    weekly = [schedule for schedule in server.current_schedules if schedule.kind == "champions"]
    hours = [
        at for each in weekly for at in each.hours(world.epoch, world.now + 86400) if at > world.now + 60
    ]
    await asyncio.sleep(need(hours)[0] - world.now - 30)
    world.tell(f"{person} leaves {server} for a few minutes")
    world.timeline.begin(Condition.AWAY, (server.id, person.id), 120)
    server.guild.remove_member(person.user)
    await asyncio.sleep(120)
    server.guild.add_member(person.user)


@step(0.8)
async def kick_and_invite_again(world):
    server, backend = world.server, world.backend
    need(not world.timeline.holds(Condition.KICKED, server.id))
    guild, seconds = backend.get_guild(server.id), world.rng.choice([5, 40, 300])
    world.tell(f"{server} kicks the bot")
    period = world.timeline.begin(Condition.KICKED, server.id)
    member = guild.members.pop(backend.bot_user.id)
    backend.emit("GUILD_DELETE", {"id": str(server.id)})

    async def invite():
        await asyncio.sleep(seconds)
        world.tell(f"{server} invites the bot again")
        guild.members[member.user_id], period.end = member, world.now
        # Only a server that the bot was in already is marked as available.
        backend.emit(
            "GUILD_CREATE", {**serializers.guild_create_payload(backend, guild), "unavailable": None}
        )

    world.in_background(invite())

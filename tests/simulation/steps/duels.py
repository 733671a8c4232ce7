"""Playing Jotto, against the computer or a friend."""

import re

from data.jotto import load_computer
from data.lists import load_lexicon
from tests.simulation import users
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import can_command, may_play, member_here, someone
from tests.simulation.timeline import Condition


@step(2.5, then=["take_a_turn", "faults"])
async def start_a_duel(world):
    need(can_command(world))
    person = someone(world)
    options = {"level": world.rng.choice(["easy", "normal", "expert"]), "autoscore": True}
    if world.rng.random() < 0.4 and (friend := someone(world)) is not person:
        options = {"opponent": world.server.members[friend].member}
    player = member_here(world, person)
    asked = await users.command(world, player, "jotto start", size=world.rng.choice([4, 4, 5]), **options)
    await users.fill_form(world, player.member, asked, "")


@step(7, then=["take_a_turn"])
async def take_a_turn(world):
    duels = [
        round for round in world.tally.rounds_in(world.channel.id) if round.is_duel and not round.is_over
    ]
    need(duels and not world.timeline.holds(Condition.KICKED, world.server.id))
    await move_in_duel(world, world.rng.choice(duels))


async def move_in_duel(world, duel):
    """Accept the challenge or make a guess, as whoever the board is waiting for."""
    boards = need([board for board in world.boards_of(duel) if board.is_live])
    named = (world.person_named(name) for name in re.findall(r"\*\*(\w+)\*\*", boards[-1].text))
    person = [None, *filter(None, named)][-1]
    need(person and may_play(world, person))
    if boards[-1].control("jotto.accept"):
        need(world.is_reachable)
        actor = users.actor_in(world, person, duel.channel_id)
        form = await users.press(world, actor, boards[-1], "jotto.accept")
        await users.fill_form(world, actor, form, _friends_secret(world, duel))
    else:
        await _guess(world, person, duel, boards[-1])


def _friends_secret(world, duel):
    """Half the time a remark, which the bot never picks. Otherwise nothing, so that the bot picks one."""
    remarks = load_lexicon(duel.language).remarks
    common = load_computer(duel.puzzle.size, duel.language).common
    return world.rng.choice([word for word in common if word in remarks]) if world.rng.random() < 0.5 else ""


async def _guess(world, person, duel, board):
    [secret] = (word for keeper, word in duel.secrets.items() if keeper != person.id)
    need(secret)  # the tally may not have had a look at it yet
    common = load_computer(len(secret), duel.language).common
    word = secret if world.rng.random() < 0.3 else world.rng.choice(common)
    is_chat = word != secret and word in load_lexicon(duel.language).remarks
    if not is_chat and (not world.is_reachable or world.rng.random() < 0.5):
        users.type_words(world, person, duel, [word])
    elif world.is_reachable:
        await users.guess_by_form(world, person, duel, board, [word])

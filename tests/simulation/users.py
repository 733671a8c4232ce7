"""How simulated users work the bot: typing, pressing, and waiting for answers."""

import asyncio
import re

from simcord.results import ResponseMessage

from data.lists import load_lexicon
from tests.simulation.sights import Sight
from tests.simulation.tally import Guess
from tests.simulation.timeline import Condition
from tests.simulation.world import GONE

PATIENCE = 45  # seconds, for one answer
MAX_TRIES = 60
SAVED = "Saved|Nothing has changed"  # the second is the answer if only the first try's answer was lost
FAILURE = "can't use my database|couldn't save|wouldn't take my answer"


def actor_in(world, person, channel_id):
    """SimCord's actor for a person, in a server's channel or in their DM."""
    guild_id = world.backend.get_channel(channel_id).guild_id
    server = next((server for server in world.servers if server.id == guild_id), None)
    return server.members[person].member if server else person.user


def type_text(world, person, channel_id, text):
    world.tell(f"{person} types {text!r} in {world.where(channel_id)}")
    return world.backend.create_message(channel_id, person.id, text)


def type_words(world, person, round, words):
    spellings = load_lexicon(round.language).spellings
    typed = [world.rng.choice([word, *spellings.of(word)]) for word in words]  # with accents, or without
    message = type_text(world, person, round.channel_id, " ".join(typed))
    note_guesses(world, person, round, words, message.id)


def note_guesses(world, person, round, words, message_id=None):
    world.tally.guesses[round.channel_id] += [
        Guess(person.id, word, world.now, round.id, message_id) for word in words
    ]


async def command(world, player, name, /, **options):
    shown = "".join(f" {option}:{_described(value)}" for option, value in options.items())
    world.tell(f"{player.user.name} uses /{name}{shown} in {world.where(player.channel.id)}")
    return _note_asker(world, player, await player.slash(name, **options))


async def press(world, actor, sight, action):
    world.tell(f"{actor.name} presses {action} in {world.where(sight.channel_id)}")
    world.tally.presses.append((world.now, sight.round_id))
    message = ResponseMessage(world.env, world.backend.get_message(sight.channel_id, sight.id))
    return _note_asker(world, actor, await actor.click(message, custom_id=sight.control(action)))


def _note_asker(world, user, result):
    world.tally.askers[result._interaction.id] = user.id
    return result


async def choose(world, actor, sight, action, value):
    world.tell(f"{actor.name} chooses {value} from {action} in {world.where(sight.channel_id)}")
    message = ResponseMessage(world.env, world.backend.get_message(sight.channel_id, sight.id))
    return await actor.select(message, [value], custom_id=sight.control(action))


async def until_changed(world, sight):
    """Wait for a message to change, and return it as it is then. None if that takes too long."""

    def changed():
        now = Sight.of(world.backend.get_message(sight.channel_id, sight.id), world.now)
        return now if (now.controls, now.text) != (sight.controls, sight.text) else None

    return await _wait_for(changed, PATIENCE)


async def form_of(world, asked):
    """Wait for the form that an interaction opens. Returns whether it can be sent."""
    return await _wait_for(lambda: asked.acknowledged, 3) and asked.modal and world.is_reachable


async def fill_form(world, actor, asked, text):
    """Wait for the form that an interaction opens, and send it. Returns whether that was possible."""
    if not await form_of(world, asked):
        return False
    await actor.submit_modal(asked, {asked.modal["components"][0]["component"]["custom_id"]: text})
    world.tell(f"{actor.name} sends {text!r} in the form")
    return True


async def guess_by_form(world, person, round, board, words):
    actor = actor_in(world, person, round.channel_id)
    if await fill_form(world, actor, await press(world, actor, board, "guess.ask"), " ".join(words)):
        note_guesses(world, person, round, words)


async def answer_to(world, result, pattern=r"\S"):
    """Wait for an answer to an interaction that matches a pattern. None if it fails or takes too long."""

    def answer():
        replies = (reply for reply in (result.response, *result.followups) if reply)
        sights = (Sight.of(reply._message, world.now) for reply in replies)
        # SimCord gives a pressed board or card as the response to a press that was only acknowledged.
        answers = (
            sight
            for sight in sights
            if sight.id > result._interaction.id
            or not (sight.round_id or sight.card_subject or sight.assignment_id or sight.quiz_id)
        )
        return next((sight for sight in answers if re.search(f"{pattern}|{FAILURE}", sight.text)), None)

    found = await _wait_for(answer, PATIENCE)
    return found if found and not re.search(FAILURE, found.text) else None


async def insist(world, server, attempt):
    """Repeat `attempt()` until it returns something true, as a user does who must know that it worked."""
    for _ in range(MAX_TRIES):
        while not world.is_reachable or world.timeline.holds(Condition.KICKED, server.id):
            await asyncio.sleep(5)
        try:
            if done := await attempt():
                return done
        except GONE:
            pass
        await asyncio.sleep(10)
    world.complain("commands_work", f"a command in {server} failed {MAX_TRIES} times")
    return None


async def manage(world, server, name, success=SAVED, **options):
    """Have the manager repeat a command until its answer matches `success`."""

    async def attempt():
        return await answer_to(world, await command(world, server.manager, name, **options), success)

    return await insist(world, server, attempt)


async def use_panel(world, server, setting, values):
    """Have the manager fill in a setting's form on the panel, until it is saved."""
    manager = server.manager

    async def attempt():
        if not (panel := await answer_to(world, await command(world, manager, "settings show"))):
            return None
        world.tell(f"{manager.user.name} opens {setting} on the panel, and sends {values}")
        message = ResponseMessage(world.env, world.backend.get_message(panel.channel_id, panel.id))
        await manager.member.select(message, [setting], custom_id="settings.open")
        if not (page := await _wait_for(lambda: _page_of(world, panel, "settings.ask"), PATIENCE)):
            return None
        asked = await press(world, manager.member, page, "settings.ask")
        if not await form_of(world, asked):
            return None
        return await answer_to(world, await manager.member.submit_modal(asked, values), SAVED)

    return await insist(world, server, attempt)


def _page_of(world, panel, action):
    page = Sight.of(world.backend.get_message(panel.channel_id, panel.id), world.now)
    return page if page.control(action) and world.is_reachable else None


async def confirm(world, player, name, action, success, /, **options):
    """Use a command that asks first, and press its button. Returns the answer if it matches `success`."""
    question = await answer_to(world, await command(world, player, name, **options))
    if question and question.control(action) and world.is_reachable:
        return await answer_to(world, await press(world, player.member, question, action), success)
    return None


async def download(world, player, name, **options):
    """The file that a command answers with, or None if it answers without one."""
    await asyncio.sleep(1)  # the bot refuses an export while it is still finishing the last
    answer = await answer_to(world, await player.slash(name, **options))
    attachments = world.backend.get_message(answer.channel_id, answer.id).attachments
    return world.backend.cdn.get(attachments[0]["url"]) if attachments else None


async def _wait_for(look, seconds):
    pause = 0.1
    while not (found := look()) and seconds > 0:
        await asyncio.sleep(pause)
        seconds, pause = seconds - pause, min(1, pause * 1.5)
    return found


def _described(value):
    return value[0] if isinstance(value, tuple) else getattr(value, "name", value)

"""Playing TextTwist, Wordwheel and Unscramble, and chatting beside them."""

import asyncio

from tests.simulation import users
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import (
    can_command,
    live_race,
    member_here,
    race_with_aids,
    someone,
    unguessed_words,
)
from tests.simulation.timeline import Condition

LANGUAGES = ("en", "es", "fr", "nl")
CHAT = (
    "just woke up, anybody playing?",
    "wow, you folks have quick thumbs",
    "brb 🙂",
    "https://example.org/cat",
)
WAYS_TO_PLAY = (
    ("twist", {}),
    ("twist", {"seconds": 30, "size": 7}),
    ("twist", {"seconds": 20, "rounds": 3}),
    ("twist", {"seconds": 30, "rounds": 2, "mode": "everyone"}),
    ("twist", {"seconds": 30, "mode": "marathon"}),
    ("twist", {"mode": "marathon"}),
    ("twist", {"seconds": 120, "mode": "marathon"}),
    ("twist", {"mode": "everyone"}),
    ("twist", {"mode": "relaxed"}),
    ("twist", {"letters": "planet"}),
    ("wheel", {"minutes": 1}),
    ("wheel", {"minutes": 2, "type": "nine"}),
    ("wheel", {"minutes": 1, "mode": "everyone"}),
    ("wheel", {"mode": "relaxed"}),
    ("unscramble", {"words": 3}),
    ("unscramble", {"words": 6, "seconds": 15}),
)


@step(18, then=["guess", "guess_the_longest", "faults"])
async def start_a_race(world):
    need(can_command(world) and (not live_race(world) or world.rng.random() < 0.1))
    person = someone(world)
    game, options = world.rng.choice(WAYS_TO_PLAY)
    if world.rng.random() < 0.15:
        options = options | {"language": world.rng.choice(LANGUAGES)}
    elif world.server.word_lists and "letters" not in options and world.rng.random() < 0.3:
        options = options | {"list": world.rng.choice(world.server.word_lists)}
    await users.command(world, member_here(world, person), f"{game} start", **options)


@step(12, then=["guess", "guess_a_lookalike"])
async def unscramble_a_list(world):
    need(can_command(world) and not live_race(world) and "pairs" in world.server.word_lists)
    await users.command(world, member_here(world, someone(world)), "unscramble start", list="pairs")


@step(30, then=["guess", "guess_a_lookalike"])
async def guess_a_lookalike(world):
    """In an Unscramble run that has words with the same letters, guess any of them."""
    race = need(live_race(world))
    need(race.game == "unscramble")
    places = race.places_with(race.jumble_on(race.live_boards[-1]))
    await _play(world, race, places[1:] and [race.puzzle.jumbles[world.rng.choice(places)].answer])


@step(3, then=["guess", "faults"])
async def start_from_the_play_card(world):
    need(can_command(world) and not live_race(world))
    player = member_here(world, someone(world))
    card = await users.answer_to(world, await users.command(world, player, "play"))
    if card and can_command(world):
        await users.press(world, player.member, card, "play.start")


@step(40, then=["guess"])
async def guess(world):
    race = need(live_race(world))
    words = unguessed_words(world, race)
    if race.bonus_words and race.game == "twist" and world.rng.random() < 0.15:
        words = race.bonus_words
    await _play(world, race, words and [world.rng.choice(words)])


@step(10, then=["move_on", "wait_for_the_deadline", "restart"])
async def guess_the_longest(world):
    """In a marathon this earns the next round."""
    race = need(live_race(world))
    await _play(world, race, sorted(unguessed_words(world, race), key=len)[-1:])


@step(3)
async def repeat_a_word(world):
    """Guess a word that someone has guessed before. After its round has ended, it is late as well."""
    race = need(world.tally.latest_race(world.channel.id))
    tried = [guess.word for guess in world.tally.guesses[race.channel_id] if guess.round_id == race.id]
    await _play(world, race, tried and [world.rng.choice(tried)])


@step(2)
async def guess_late(world):
    race = world.tally.latest_race(world.channel.id)
    need(race and race.is_over)
    await _play(world, race, unguessed_words(world, race)[:1])


@step(2)
async def guess_wrongly(world):
    race = need(live_race(world))
    await _play(world, race, [word[::-1] for word in unguessed_words(world, race)[-1:]])


@step(3, then=["faults", "faults", "change_nonstop"])
async def clear_the_board(world):
    race = need(live_race(world))
    words = unguessed_words(world, race)
    need(race.game != "unscramble" and 0 < len(words) <= 60)
    for start in range(0, len(words), 8):
        await asyncio.sleep(0.7)
        await _play(world, race, words[start : start + 8])


@step(4)
async def chat(world):
    users.type_text(world, world.rng.choice(world.people), world.channel.id, world.rng.choice(CHAT))


@step(2)
async def ask_for_a_hint(world):
    race, person = race_with_aids(world), someone(world)
    race.hints_asked.append(world.now)
    await users.command(world, member_here(world, person), f"{race.game} hint")


@step(1)
async def shuffle(world):
    race, person = race_with_aids(world), someone(world)
    await users.command(world, member_here(world, person), f"{race.game} shuffle")


@step(0.7, then=["guess"])
async def cheat(world):
    race = race_with_aids(world)
    # A command that a fault holds up might reach the next round instead.
    need(race.game == "twist" and world.timeline.is_healthy(world.now - 5, world.now))
    race.cheat_asked_at = min(race.cheat_asked_at, world.now)
    await users.answer_to(
        world, await users.command(world, world.server.manager.at(world.channel), "twist cheat")
    )


@step(4, then=["faults"])
async def move_on(world):
    """Press a marathon's Next."""
    boards = need([board for board in world.boards_of(race_with_aids(world)) if "🔓" in board.text])
    await _use_from_more(
        world, member_here(world, someone(world)), boards[-1], "twist.next", Condition.MOVING_ON
    )


@step(1, then=["faults"])
async def stop_from_more(world):
    race = need(can_command(world) and live_race(world))
    boards = need([board for board in world.boards_of(race) if board.is_live])
    player = world.rng.choice([world.server.manager, member_here(world, someone(world))])
    await _use_from_more(world, player, boards[-1], "race.stop", Condition.STOPPING)


async def _use_from_more(world, player, board, action, condition):
    card = await users.answer_to(world, await users.press(world, player.member, board, "more.open"))
    if card and card.control(action) and can_command(world):
        until_answered(
            world, condition, await users.press(world, player.member, card, action), world.channel.id
        )


@step(1.5, then=["faults", "change_nonstop"])
async def stop_the_race(world):
    race = need(can_command(world) and world.tally.latest_race(world.channel.id))
    name = "wheel solution" if race.game == "wheel" else f"{race.game} stop"
    result = await users.command(world, world.server.manager.at(world.channel), name)
    until_answered(world, Condition.STOPPING, result, world.channel.id)


def until_answered(world, condition, result, channel_id):
    """Note that a command may take effect in a channel, until it is answered or the faults are over."""
    period = world.timeline.begin(condition, channel_id)

    async def wait():
        await asyncio.sleep(1)
        while not (
            (result.acknowledged and not result.deferred)
            or world.timeline.is_healthy(world.now - 60, world.now)
        ):
            await asyncio.sleep(5)
        period.end = world.now

    world.in_background(wait())


async def _play(world, race, words):
    """Have someone send words: mostly by typing, and otherwise by /guess or the board's form."""
    need(words)
    person = someone(world)
    typing_share = 0.15 if race.puzzle.mode == "everyone" else 0.75
    if not can_command(world) or world.rng.random() < typing_share:
        users.type_words(world, person, race, words)
    elif world.rng.random() < 0.5 or not (
        boards := [board for board in world.boards_of(race) if board.is_live]
    ):
        users.note_guesses(world, person, race, words)
        await users.command(world, member_here(world, person), "guess", word=" ".join(words))
    else:
        await users.guess_by_form(world, person, race, boards[-1], words)

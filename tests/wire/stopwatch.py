"""How long a board takes to show what was typed."""

import re
import time

from tests.loopback import User


async def seconds_to_show(sitting, holds):
    began = time.monotonic()
    await sitting.expect(holds, "the board")
    return time.monotonic() - began


async def find_words(race, count):
    """Type each word as soon as the one before is shown, and return the waits."""
    waits = []
    for _ in range(count):
        word = race.type().text.upper()
        waits.append(
            await seconds_to_show(race, lambda word=word: re.search(rf"\b{word}\b", race.board.text))
        )
    return waits


async def guess_wrongly(race, count):
    """The same for wrong words, each from a new player so that nobody is rested."""
    waits = []
    for number in range(count):
        name = f"guesser{number}"
        User(race.channel, name).say(race.non_word())
        waits.append(await seconds_to_show(race, lambda name=name: name in race.board.text))
    return waits

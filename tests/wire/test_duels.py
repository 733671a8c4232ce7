"""Jotto in a real process: five letters through a kill, and where only a player has the app."""

import re

import pytest

from engine.games.jotto.clues import shared
from tests.loopback import User, until
from tests.wire.sittings import PATIENCE
from tests.wire.stage import staged


async def board_with(channel, text):
    return await until(lambda: next((m for m in channel.from_bot if text in m.text), None), PATIENCE, text)


async def test_a_five_letter_duel_survives_a_kill(tmp_path):
    async with staged(tmp_path) as stage:
        channel = stage.channel()
        ann = User(channel, "ann")
        await ann.submit(await ann.slash("jotto start", size=5), "nymph")
        await board_with(channel, "5 different letters")
        ann.say("fjord")
        before = (await board_with(channel, "the computer guesses")).text
        await stage.bot.kill()
        await stage.bot.start()

        board = await board_with(channel, "the computer guesses")
        assert board.text == before
        guess = re.search(r"guesses \*\*([A-Z]{5})", before)[1]
        count = shared(guess.lower(), "nymph")
        await ann.click(board, str(count))
        await board_with(channel, f"{guess} {count}")
        [(secret,)] = stage.query("SELECT json_extract(puzzle, '$.secret') FROM rounds")
        await ann.slash("guess", word=secret)
        await board_with(channel, "**ann** wins in 2 guesses")


@pytest.mark.parametrize("place", ["server", "group"])
async def test_a_user_install_can_challenge_a_friend(tmp_path, place):
    async with staged(tmp_path) as stage:
        world = stage.world
        channel = world.foreign_server() if place == "server" else world.group_dm("ann", "bob")
        ann, bob = User(channel, "ann").install(), User(channel, "bob")
        await ann.submit(await ann.slash("jotto start", opponent="bob"), "jinx")
        await bob.submit(await bob.click(await board_with(channel, "challenges **bob**"), "Accept"), "whiz")
        await ann.submit(await ann.click(await board_with(channel, "**ann**, your turn"), "Guess"), "lamp")
        await bob.submit(await bob.click(await board_with(channel, "**bob**, your turn"), "Guess"), "jinx")
        await board_with(channel, "**bob** wins")

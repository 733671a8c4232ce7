"""Makes up for the time that the demo was down: its boards are gone, and a word may have come too late.

Neither happens on Discord, which keeps a channel's messages and takes new ones while the bot is away. This
is the only part of the demo that looks at the bot's rounds.
"""

from dataclasses import replace
from itertools import takewhile

from cli.demo.world import Seat, World
from cogs.core.client import TwistBot
from cogs.rounds.driver import Driver, TurnDriver
from cogs.rounds.rounds import Rounds
from db.rounds import RoundRecord, StoredRound, latest_in_channel
from engine.game import SECOND, Game

MIN_DELAY_SECONDS = 2  # a request that arrives sooner than this was not held up
ROUNDS_CHECKED = 10  # a channel has one race at a time, and a few games of turns beside it
ROUND_ENDED = "Sent too late: the demo was down, and the round ended before this arrived."
MOVED_ON = "Sent too late: the demo was down, and the game moved on before this arrived."
NOT_LISTENING = "Sent too late: the demo was down, and the game stopped reading the chat. Press Guess."


async def restore_boards(world: World) -> None:
    """Tell the bot that the boards of an earlier run have been deleted, so that it posts them again.

    After a restart the bot spends no request on an idle round, so it would never find that out by itself.
    """
    bot, backend = world.env.bot, world.env.backend
    if not (isinstance(bot, TwistBot) and isinstance(rounds := bot.rounds, Rounds)):
        return
    async with world.turn():
        for round in rounds.registry:
            channel_id, board_id = round.record.channel_id, round.board.message.id
            if board_id and board_id not in backend.messages.get(channel_id, {}):
                backend.emit("MESSAGE_DELETE", {"id": str(board_id), "channel_id": str(channel_id)})
        await world.env.settle()


async def why_too_late(world: World, seat: Seat, delay: float, text: str | None = None) -> str | None:
    """What to tell a player whose move was in time when they made it, `delay` seconds ago, but isn't now.

    `text` is for a typed message, which is late only if it looks like a guess. Call this inside `World.turn`.
    """
    bot = world.env.bot
    if delay < MIN_DELAY_SECONDS or not (
        isinstance(bot, TwistBot) and isinstance(rounds := bot.rounds, Rounds)
    ):
        return None
    now, made_at = round(world.now * SECOND), round((world.now - delay) * SECOND)
    latest = await bot.services.database.read(latest_in_channel, seat.channel.id, made_at, ROUNDS_CHECKED)
    for stored in reversed(latest):
        driver = rounds.specs[stored.record.game].driver
        earlier_moves = list(takewhile(lambda move: move.at <= made_at, stored.moves))
        then = await _game_at(rounds, replace(stored, moves=earlier_moves), made_at)
        if not _would_take(driver, then, stored.record, seat.member.id, text, made_at):
            continue
        game = await _game_at(rounds, stored, now)
        if game.ending:
            return ROUND_ENDED
        if not _would_take(driver, game, stored.record, seat.member.id, text, now):
            return NOT_LISTENING if isinstance(driver, TurnDriver) else MOVED_ON
    return None


async def _game_at(rounds: Rounds, stored: StoredRound, moment: int) -> Game:
    """A copy of a round's game, with all that its clock would have done by a moment."""
    game = await rounds.restore_game(stored)
    while not game.ending and game.wakes_at <= moment:
        game.pass_time()
    return game


def _would_take(
    driver: Driver[Game], game: Game, record: RoundRecord, player: int, text: str | None, moment: int
) -> bool:
    """Whether a game is open to a player's typed message or, with no `text`, to their press or form."""
    if game.ending or (text is not None and not driver.may_hear(game, text)):
        return False
    if not isinstance(driver, TurnDriver):
        return True
    return driver.is_playing(game, player) and (text is None or moment < driver.listens_until(game, record))

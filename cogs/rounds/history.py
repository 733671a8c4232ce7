"""Reads what was typed in a channel while the bot was not listening."""

import logging
from collections.abc import AsyncIterator, Sequence

import discord

from cogs.core.clock import snowflake_at, time_of
from cogs.core.discord_internals import messages_after
from cogs.core.heard import Heard
from cogs.core.http_errors import REQUEST_ERRORS, UNKNOWN_CHANNEL, wait_asked_by, without_long_waits
from cogs.core.services import Services
from cogs.rounds.live_round import LiveRound
from engine.game import MINUTE, SECOND, Game

log = logging.getLogger(__name__)

PAGE = 100
OVERLAP = 5 * SECOND  # events can arrive out of order, so the last one stored may not be the last one sent
RETRY_WAITS = (1, 2, 4, 8, 15, 30)
# A round with no clock may have days of chat since its last move, nearly all of it heard at the time.
OLD_PAGES, RECENT = 5, 120 * MINUTE


class ChannelGone(Exception):
    pass


async def missed_messages(
    services: Services, rounds: Sequence[LiveRound[Game]], back_at: int
) -> AsyncIterator[Heard]:
    """The messages that some rounds of one channel may have missed, oldest first."""
    after, pages = min(map(_last_heard, rounds)), 0
    while True:
        page = await _page(services, rounds[0].board.message.channel, after)
        for message in page:
            yield message
        if len(page) < PAGE or time_of(page[-1].id) > max(map(_last_wanted, rounds)):
            return
        after, pages = page[-1].id, pages + 1
        if pages >= OLD_PAGES and not any(round.driver.ticks(round.game) for round in rounds):
            after = max(after, snowflake_at(back_at - RECENT))


async def _page(services: Services, channel: discord.PartialMessageable, after: int) -> list[Heard]:
    """The next messages, or none if they can't be had."""
    for wait in RETRY_WAITS:
        await services.limiter.wait_turn()
        try:
            with without_long_waits():
                return list(map(Heard.read, await messages_after(services.client, channel.id, after, PAGE)))
        except (discord.Forbidden, discord.NotFound) as error:
            if error.code == UNKNOWN_CHANNEL:
                raise ChannelGone from error
            break
        except REQUEST_ERRORS as error:
            services.metrics.count_refusal(error)
            await services.clock.sleep(max(wait, wait_asked_by(error)))
    log.warning("Channel %d has no readable history, so guesses typed while away are missed", channel.id)
    return []


def _last_heard(round: LiveRound[Game]) -> int:
    """A message id before any missed guess, and before any copy of the board."""
    game = round.game
    last_move = max((move.at for move in game.moves if move.source), default=game.starts_at)
    board = round.record.message_id or snowflake_at(round.record.starts_at)
    return min(snowflake_at(last_move - OVERLAP), board)


def _last_wanted(round: LiveRound[Game]) -> int:
    return max(round.listens_until, round.last_move_at()) + MINUTE

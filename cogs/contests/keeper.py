"""Keeps each contest's public card showing its results.

`_converge` draws a card from the database, compares that with what its message shows, and edits or posts it.
So changes that come close together share an edit, and nothing is lost by a restart or a deleted message.
Its requests use the token of a recent press if there is one, and otherwise wait behind those of live boards.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from cogs.boards import requests
from cogs.boards.channel import BoardChannel
from cogs.boards.tokens import Token
from cogs.core import replies
from cogs.core.http_errors import (
    REQUEST_ERRORS,
    THREAD_ARCHIVED,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    code_of,
    describe,
)
from cogs.core.own_posts import find_own_post, nonce_for
from cogs.core.permissions import known_guild
from cogs.core.places import Place
from cogs.core.quota import Quota
from cogs.core.retry import may_pass, until_database_is_back
from cogs.core.services import Services
from cogs.core.tasks import MergedRuns
from cogs.ui.screen import Screen
from db import contest_cards
from db.connection import StorageError
from db.contest_cards import CardKey, ContestCard
from db.shards import Shards
from engine.game import MINUTE, NEVER

log = logging.getLogger(__name__)

BETWEEN_EDITS = 5  # seconds. Discord allows about three edits in six seconds to a message over an hour old
AFTER_FAULT, AFTER_REFUSAL = MINUTE, 30 * MINUTE  # until a failed request is tried again
MAX_CONCURRENT_CARDS = 2  # so that players never wait behind cards for the database
MAX_TOKENS = 10_000
DELETIONS_REMEMBERED = 500
REPOSTS_PER_HOUR = 5  # so that the bot doesn't fight another that deletes its messages


class CardDrawing(NamedTuple):
    screen: Screen
    may_post: bool  # whether it is posted again if its message is gone
    due_at: int = NEVER  # when it will look different, even if no result changes


class CardKind(NamedTuple):
    draw: Callable[[ContestCard], Awaitable[CardDrawing]]
    mark: str  # the action of a button that the card always has, by which it is found in its channel


def hash_of(screen: Screen) -> str:
    return blake2b(repr(screen).encode(), digest_size=16).hexdigest()


class CardKeeper:
    def __init__(self, services: Services) -> None:
        self._client, self._database, self._clock = services.client, services.database, services.clock
        self._limiter, self._tasks = services.limiter, services.tasks
        self.kinds: dict[str, CardKind] = {}  # each kind of contest adds itself
        self._runs, self._slots = MergedRuns(services.tasks), asyncio.Semaphore(MAX_CONCURRENT_CARDS)
        self._locks: WeakValueDictionary[CardKey, asyncio.Lock] = WeakValueDictionary()
        self._tokens: LRUCache[CardKey, Token] = LRUCache(MAX_TOKENS)
        self._reposts = Quota(REPOSTS_PER_HOUR, 60 * MINUTE)
        self._by_message: dict[int, CardKey] = {}
        # A deletion may be heard of before the answer to its message's post has come.
        self._lately_deleted: deque[int] = deque(maxlen=DELETIONS_REMEMBERED)
        self._timed: set[CardKey] = set()

    def refresh(self, *keys: CardKey) -> None:
        """Have these cards brought up to date soon. A key that is no card's is ignored."""
        for key in keys:
            self._runs.ask(key, partial(self._run, key), f"card {key}")

    def follow(self, card: ContestCard) -> None:
        """Take up a card that something else has posted."""
        self._by_message[card.message_id] = card.key
        self.refresh(card.key)

    async def check(self, shards: Shards, until: int) -> None:
        """Refresh the cards that are behind, and set a timer for each that is due by a time."""
        known = set(self._by_message)
        cards = await self._database.read(contest_cards.reachable_in, shards)
        for message_id in known - {card.message_id for card in cards}:
            self._by_message.pop(message_id, None)
        for card in cards:
            self._by_message[card.message_id] = card.key
            if card.is_behind:
                self.refresh(card.key)
            elif card.due_at <= until:
                self._refresh_at(card.key, card.due_at)

    async def note_deleted(self, message_ids: Collection[int]) -> None:
        self._lately_deleted += message_ids
        for message_id in self._by_message.keys() & message_ids:
            key = self._by_message.pop(message_id)
            self._tokens.pop(key, None)
            write = partial(self._database.write, contest_cards.note_deleted, key, message_id)
            async with self._lock(key):  # or an edit that is under way would store the message's id again
                await until_database_is_back(write, self._clock.sleep)
            self.refresh(key)

    async def answer_with(
        self, interaction: discord.Interaction, card: ContestCard, store: Callable[[], Awaitable[object]]
    ) -> None:
        """Call `store`, which stores a new card, and post the card as an interaction's answer.

        If the answer fails, the card is looked for in its channel, and posted there if it isn't found.
        """
        try:
            async with self._lock(card.key):
                await store()
                drawing = await self.kinds[card.kind].draw(card)
                sent = await replies.send(interaction, drawing.screen)
                self._tokens[card.key] = Token.of_reply(interaction, sent)
                with suppress(StorageError):
                    await self._note_shown(replace(card, message_id=sent.message_id), drawing)
        finally:
            self.refresh(card.key)

    async def note_press(self, interaction: discord.Interaction, key: CardKey) -> None:
        """Acknowledge a press on a card, so that its token can edit the card. Call this before any reply."""
        if (pressed := interaction.message) and not pressed.flags.ephemeral:
            await replies.acknowledge(interaction)
            if interaction.response.is_done():  # or its token would edit the reply that comes next
                self._tokens[key] = Token(interaction, pressed.id, pressed.id)
            self.refresh(key)

    def _lock(self, key: CardKey) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def _refresh_at(self, key: CardKey, moment: int) -> None:
        async def wait() -> None:
            await self._clock.sleep_until(moment)
            self._timed.discard(key)
            self.refresh(key)

        if key not in self._timed:
            self._timed.add(key)
            self._tasks.start(wait(), f"card timer {key}")

    async def _run(self, key: CardKey) -> None:
        await self._clock.is_known.wait()
        async with self._lock(key):
            has_written = await until_database_is_back(partial(self._converge, key), self._clock.sleep)
        if has_written:
            await self._clock.sleep(BETWEEN_EDITS)

    async def _converge(self, key: CardKey) -> bool:
        """Make a card's message show what it should. Returns whether that took a request."""
        async with self._slots:
            if not (card := await self._database.read(contest_cards.find, key)):
                return False
            token, channel = self._token_for(card), self._channel_of(card)
            if not (token or channel):
                return False
            drawing = await self.kinds[card.kind].draw(card)
        if token and not card.message_id:  # it was pressed, so it was posted after all
            card = replace(card, message_id=token.message_id, shows="")
        if card.message_id:
            is_outdated = card.shows != hash_of(drawing.screen)
        elif card.tried_at or not drawing.may_post:
            is_outdated = bool(card.tried_at)  # that post may have worked, so it is looked for
        elif wait := self._reposts.take(key, self._clock.now()):
            await self._database.write(contest_cards.note_failed, card, self._clock.now() + wait)
            return False
        else:
            is_outdated = True
        try:
            if is_outdated:
                card = await self._write(card, drawing, token, channel)
        except REQUEST_ERRORS as error:
            note = partial(self._note_failure, card, error, token)
        else:
            note = partial(self._note_shown, card, drawing)
        # Only this is retried, or the request would be repeated for as long as the database refuses writes.
        await until_database_is_back(note, self._clock.sleep)
        return is_outdated

    async def _write(
        self, card: ContestCard, drawing: CardDrawing, token: Token | None, channel: BoardChannel | None
    ) -> ContestCard:
        """Edit or post a card, and return it with the id of its message."""
        screen = drawing.screen
        if token:
            await requests.edit(token, screen.body() | {"view": screen.view()})
            return card
        assert channel
        can_embed = channel.permissions.embed_links
        if not card.message_id and card.tried_at:
            await self._limiter.wait_background_turn()
            mark = [self.kinds[card.kind].mark, card.subject]
            found = await find_own_post(self._client, card.channel_id, card.tried_at, lambda id: id == mark)
            card = replace(card, message_id=found)
        if not (card.message_id or drawing.may_post):
            return card
        await self._limiter.wait_background_turn()
        if card.message_id:
            message = channel.messages.get_partial_message(card.message_id)
            await message.edit(**screen.body(can_embed=can_embed), view=screen.view())
            return card
        card = replace(card, tried_at=card.tried_at or self._clock.now())
        await self._database.write(contest_cards.note_tried, card.key, card.tried_at)
        nonce = nonce_for(f"{card.key} {card.tried_at}")
        posted = await channel.messages.send(**replies.new_message(screen, can_embed=can_embed), nonce=nonce)
        return replace(card, message_id=posted.id)

    async def _note_shown(self, card: ContestCard, drawing: CardDrawing) -> None:
        shows = hash_of(drawing.screen)
        self._by_message[card.message_id] = card.key
        if card.is_behind or card.tried_at or (card.shows, card.due_at) != (shows, drawing.due_at):
            await self._database.write(contest_cards.note_shown, card, shows, drawing.due_at)
        if card.message_id in self._lately_deleted:
            self._tasks.start(self.note_deleted({card.message_id}), f"deleted card {card.key}")

    async def _note_failure(self, card: ContestCard, error: Exception, token: Token | None) -> None:
        if code_of(error) == UNKNOWN_CHANNEL:
            await self._database.write(contest_cards.remove, card.key)
        elif code_of(error) == UNKNOWN_MESSAGE:
            self._tokens.pop(card.key, None)
            await self._database.write(contest_cards.note_deleted, card.key, card.message_id)
            self.refresh(card.key)
        elif token and not card.is_guest:
            self._tokens.pop(card.key, None)
            self.refresh(card.key)
        else:
            log.warning("A card in channel %d could not be written: %s", card.channel_id, describe(error))
            is_fault = may_pass(error) and code_of(error) != THREAD_ARCHIVED
            again_at = self._clock.now() + (AFTER_FAULT if is_fault else AFTER_REFUSAL)
            await self._database.write(contest_cards.note_failed, card, again_at)
            if is_fault:
                self._refresh_at(card.key, again_at)

    def _token_for(self, card: ContestCard) -> Token | None:
        token = self._tokens.get(card.key)
        is_usable = token and token.is_fresh(self._clock.now()) and card.message_id in (0, token.message_id)
        return token if is_usable else None

    def _channel_of(self, card: ContestCard) -> BoardChannel | None:
        """A card's channel, if this process has its server and may write the card there without a token."""
        if card.is_guest or not known_guild(self._client, card.guild_id):
            return None
        channel = BoardChannel(self._client, Place(card.guild_id, card.channel_id, card.home_id))
        channel.refresh_permissions()
        return channel if channel.access.can_write(has_message=bool(card.message_id)) else None

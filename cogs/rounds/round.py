"""A round in play: its game, where and by whom it is played, and how much of that is stored."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Generic

import discord

from cogs.core.clock import time_of
from cogs.rounds.spec import GameSpec
from cogs.ui.names import name_to_store
from cogs.ui.scene import G_co, Scene
from db.players import Name, Recent
from db.rounds import RoundRecord
from engine.deal import Deal
from engine.game import ERASED, NOBODY, Act, Move


class Round(Generic[G_co]):
    def __init__(self, spec: GameSpec[Any], record: RoundRecord, game: G_co, *, reads_messages: bool) -> None:
        self.spec, self.driver = spec, spec.driver
        self.record = record
        self.game = game
        self.deal: Deal | None = None  # kept if its sequel will need it
        self.last_message_id = 0  # in its channel
        self.names: dict[int, str] = {}
        self.permissions = discord.Permissions.all()  # the bot's, in the round's channel
        self.allows_cheat = True
        self._reads_messages = reads_messages or not record.guild_id  # DMs need no intent
        # Clear while guesses may have been missed. New ones wait, and so does the ending.
        self.caught_up = asyncio.Event()
        self.caught_up.set()

        # What the journal has stored, and what it has yet to.
        self.stored_record: RoundRecord | None = None
        self.stored_moves = 0
        self.unstored_names: list[Name] = []
        self.unstored_recent: list[Recent] = []
        self.is_void = False
        self.is_settled = False
        self.is_announced = False
        self.is_set_aside = False

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def is_shared(self) -> bool:
        """Whether it is the channel's one round, which anyone may play."""
        return self.driver.holds_channel and not self.record.is_private

    @property
    def can_use_channel(self) -> bool:
        """Whether its board and its players can be reached without an interaction's token."""
        return not (self.record.is_private or self.record.is_guest)

    @property
    def hears_typing(self) -> bool:
        return self._reads_messages and self.permissions.view_channel and self.can_use_channel

    @property
    def listens_until(self) -> int:
        return self.driver.listens_until(self.game, self.record)

    def last_move_at(self, player: int | None = None) -> int:
        """When a player, or anyone, last moved. Failing that, when the round began."""
        times = (move.at for move in reversed(self.game.moves) if player in (None, move.player))
        return next(times, self.game.starts_at)

    def scene(self, now: int) -> Scene[G_co]:
        can_attach = self.permissions.attach_files and self.permissions.embed_links
        return Scene(
            self.game, self.record, self.names, now, self.hears_typing, can_attach, self.allows_cheat
        )

    def act(self, user: discord.abc.User, source: int) -> Act:
        """The act that a user made with the message or interaction `source`. Their name is noted."""
        self.note_name(user.id, name_to_store(user.display_name, user.name))
        return Act(user.id, time_of(source), source)

    def note_name(self, player: int, name: str) -> None:
        if self.names.get(player) != name:
            self.names[player] = name
            self.unstored_names.append(Name(player, self.record.guild_id, name))

    def replayed(self, moves: Iterable[Move]) -> G_co:
        return self.game.restore(self.record.puzzle, self.game.lexicon, self.record.starts_at, moves)

    def mentions(self, player: int) -> bool:
        """Whether the round holds a player's id, name or words, stored or not."""
        return (
            player in self.names
            or player == self.record.starter_id
            or any(move.player == player for move in self.game.moves)
            or any(recent.owner_id == player for recent in self.unstored_recent)
        )

    def forget(self, player: int, alias: int) -> None:
        """Give a player's moves to the alias that has them in the database, and drop all else of theirs."""
        self.game = self.replayed(
            replace(m, player=alias) if m.player == player else m for m in self.game.moves
        )
        self.names.pop(player, None)
        self.unstored_names = [name for name in self.unstored_names if name.player_id != player]
        self.unstored_recent = [recent for recent in self.unstored_recent if recent.owner_id != player]
        if self.record.starter_id == player:
            self.record = replace(self.record, starter_id=ERASED)

    @property
    def erased_opponent(self) -> int | None:
        """The alias of an erased player without whom the round can't go on, if there is one."""
        record = self.record
        if self.game.ending:
            return None
        if not self.driver.holds_channel:
            return next((move.player for move in self.game.moves if move.player < NOBODY), None)
        is_solo = record.daily or not (record.guild_id or record.is_guest)
        return ERASED if is_solo and record.starter_id == ERASED else None

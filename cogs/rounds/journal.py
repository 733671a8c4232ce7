"""Puts what happens in every round on disk, many rounds to a commit, and keeps trying through an outage.

A round that can't be stored, for a bug or a locked row, is kept apart so that it holds up no other.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager

from cogs.core.services import Services
from cogs.rounds.round import Round
from db import batch
from db.connection import RowLocked, StorageError
from db.settlement import Settlement
from engine.game import Game

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
LOCKED_RETRY_SECONDS = 3
STALL_SECONDS = 5
ROUNDS_PER_COMMIT = 1000


class Journal:
    def __init__(self, services: Services, on_bug: Callable[[Round[Game], Exception], None]) -> None:
        """`on_bug` is told of a round that will never be stored whole."""
        self._services, self._on_bug = services, on_bug
        self.fault: StorageError | None = None
        self._changed: dict[int, Round[Game]] = {}
        self._locked_out: set[int] = set()  # until their next try
        self._behind: set[int] = set()  # from being locked out until they are stored
        self._waiting: dict[int, list[asyncio.Future[bool]]] = {}
        self._is_draining = False
        self._turn = asyncio.Lock()
        self._writing_since: float | None = None

    @property
    def is_storing(self) -> bool:
        """Whether every round's moves are reaching the disk in good time."""
        is_stalled = (
            self._writing_since is not None and time.monotonic() > self._writing_since + STALL_SECONDS
        )
        return not (self.fault or self._behind or is_stalled)

    def note(self, round: Round[Game]) -> None:
        """Have a round that has changed stored soon."""
        if not self._may_try(round):
            return
        self._changed[round.id] = round
        if not self._is_draining:
            self._is_draining = True
            self._services.tasks.start(self._drain(), "journal")

    async def stored(self, round: Round[Game]) -> bool:
        """Wait until the round as it is now is on disk. Returns False if that failed; it will be retried."""
        is_settled = round.is_settled or not round.game.ending
        if round.stored_record and round.stored_moves == len(round.game.moves) and is_settled:
            return True
        self.note(round)
        if self.fault or round.id not in self._changed:
            return False
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(round.id, []).append(done)
        return await done

    async def require(self, round: Round[Game]) -> None:
        if not await self.stored(round):
            raise StorageError(str(self.fault or f"Round {round.id} could not be stored."))

    def paused(self) -> AbstractAsyncContextManager[None]:
        """Store nothing meanwhile, so that rounds can be changed on disk and in memory as one step."""
        return self._turn

    async def flush(self) -> None:
        """Try once to store every changed round."""
        rounds, self._changed = [round for round in self._changed.values() if self._may_try(round)], {}
        waiting, self._waiting = self._waiting, {}
        stored: set[int] = set()
        self._writing_since = time.monotonic()
        try:
            for start in range(0, len(rounds), ROUNDS_PER_COMMIT):
                stored |= await self._store_or_split(rounds[start : start + ROUNDS_PER_COMMIT])
        except (StorageError, asyncio.CancelledError) as error:
            self._changed = {round.id: round for round in rounds} | self._changed
            if not isinstance(error, StorageError):
                raise
            self._services.metrics.storage_faults.inc()
            if not self.fault:
                log.error("%s Rounds go on, and their moves will be stored when it is back.", error)
            self.fault = error
        else:
            if self.fault:
                log.warning("The database is back, and every move is stored.")
            self.fault = None
        finally:
            self._writing_since = None
            self._behind -= stored
            for round_id, futures in waiting.items():
                for future in futures:
                    if not future.done():
                        future.set_result(round_id in stored)

    def _may_try(self, round: Round[Game]) -> bool:
        return not (round.is_set_aside or round.id in self._locked_out)

    async def _drain(self) -> None:
        try:
            while self._changed:
                await self.flush()
                if self.fault:
                    await self._services.clock.sleep(RETRY_SECONDS)
                elif gap := self._services.pace.commit_gap:
                    await self._services.clock.sleep(gap)
        finally:
            self._is_draining = False

    async def _store_or_split(self, rounds: Sequence[Round[Game]]) -> set[int]:
        """Store rounds and return their ids. If one of them prevents that, find it by halves."""
        try:
            await self._store(rounds)
        except Exception as error:
            if isinstance(error, StorageError) and not isinstance(error, RowLocked):
                raise
            if half := len(rounds) // 2:
                return await self._store_or_split(rounds[:half]) | await self._store_or_split(rounds[half:])
            await self._keep_apart(rounds[0], error)
            return set()
        return {round.id for round in rounds}

    async def _keep_apart(self, round: Round[Game], error: Exception) -> None:
        self._services.metrics.storage_faults.inc()
        if isinstance(error, RowLocked):
            if round.id not in self._behind:
                log.warning("Round %d is waiting for a row that another program has locked", round.id)
            self._behind.add(round.id)
            self._locked_out.add(round.id)
            self._services.tasks.start(self._retry_later(round), f"locked round {round.id}")
            return
        try:
            await self._store([round], settle=False)  # so that whoever mends the bug has all its moves
        except StorageError:
            raise
        except Exception:
            log.error("The latest moves of round %d can't be stored", round.id)
        self._behind.discard(round.id)
        self._on_bug(round, error)

    async def _retry_later(self, round: Round[Game]) -> None:
        await self._services.clock.sleep(LOCKED_RETRY_SECONDS)
        self._locked_out.discard(round.id)
        if round.is_set_aside:
            self._behind.discard(round.id)
        self.note(round)

    async def _store(self, rounds: Sequence[Round[Game]], *, settle: bool = True) -> None:
        async with self._turn:
            await self._commit(rounds, settle=settle)

    async def _commit(self, rounds: Sequence[Round[Game]], *, settle: bool) -> None:
        changes = batch.Batch()
        marks = []
        for round in rounds:
            record, game = round.record, round.game
            if record != round.stored_record:
                changes.records.append(record)
            new = enumerate(game.moves[round.stored_moves :], round.stored_moves)
            changes.moves += [(round.id, number, move) for number, move in new]
            changes.names += round.unstored_names
            changes.recent += round.unstored_recent
            if settle and game.ending and not round.is_settled:
                changes.settlements.append(Settlement(record, game.outcome(), game.ended_at, round.is_void))
            if round.is_announced:
                changes.announced.append(round.id)
            counts = len(game.moves), len(round.unstored_names), len(round.unstored_recent)
            marks.append((round, record, settle and bool(game.ending), counts))
        await self._services.database.write(batch.store, changes)
        # Play went on during the write, so only what was in it is marked as stored.
        for round, record, has_ended, (moves, names, recent) in marks:
            round.stored_record, round.stored_moves, round.is_settled = record, moves, has_ended
            del round.unstored_names[:names], round.unstored_recent[:recent]

"""Puts what happens in every round on disk, many rounds to a commit, and keeps trying through an outage."""

import asyncio
import logging
from collections.abc import Sequence

from cogs.core.services import Services
from cogs.rounds.round import Round
from db import batch
from db.connection import StorageError
from db.settlement import Settlement
from engine.game import Game

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
ROUNDS_PER_COMMIT = 1000


class Journal:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.fault: StorageError | None = None
        self._changed: dict[int, Round[Game]] = {}
        self._waiting: dict[int, list[asyncio.Future[bool]]] = {}
        self._is_draining = False

    def note(self, round: Round[Game]) -> None:
        """Have a round that has changed stored soon."""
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
        if self.fault:
            return False
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(round.id, []).append(done)
        return await done

    async def require(self, round: Round[Game]) -> None:
        if not await self.stored(round):
            raise StorageError(str(self.fault or f"Round {round.id} could not be stored."))

    async def flush(self) -> None:
        """Try once to store every changed round."""
        rounds, self._changed = list(self._changed.values()), {}
        waiting, self._waiting = self._waiting, {}
        stored: set[int] = set()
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
            for round_id, futures in waiting.items():
                for future in futures:
                    if not future.done():
                        future.set_result(round_id in stored)

    async def _drain(self) -> None:
        try:
            while self._changed:
                await self.flush()
                if self.fault:
                    await self._services.clock.sleep(RETRY_SECONDS)
        finally:
            self._is_draining = False

    async def _store_or_split(self, rounds: Sequence[Round[Game]]) -> set[int]:
        """Store rounds and return their ids. If a bug stops that, store each alone, to spare the others."""
        try:
            await self._store(rounds)
        except StorageError:
            raise
        except Exception as error:
            if len(rounds) > 1:
                return {stored for round in rounds for stored in await self._store_or_split([round])}
            # The error's own text is left out: a database quotes the row, which may hold a secret word.
            log.error("Round %d can't be stored: %s", rounds[0].id, type(error).__name__)
            return set()
        return {round.id for round in rounds}

    async def _store(self, rounds: Sequence[Round[Game]]) -> None:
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
            if game.ending and not round.is_settled:
                changes.settlements.append(Settlement(record, game.outcome(), game.ended_at, round.is_void))
            if round.is_announced:
                changes.announced.append(round.id)
            counts = len(game.moves), len(round.unstored_names), len(round.unstored_recent)
            marks.append((round, record, bool(game.ending), counts))
        await self._services.database.write(batch.store, changes)
        # Play went on during the write, so only what was in it is marked as stored.
        for round, record, has_ended, (moves, names, recent) in marks:
            round.stored_record, round.stored_moves, round.is_settled = record, moves, has_ended
            del round.unstored_names[:names], round.unstored_recent[:recent]

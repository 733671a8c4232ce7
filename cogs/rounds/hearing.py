"""Which round hears a typed message.

In a server that is the channel's race, or else the player's own game of turns. In a DM it is the round that
the player last started or pressed. Words that come just after a race has ended, or in the pause before its
next round, were meant for that race, so no other game hears them.

A round's `listens_from` is stored, so a restart that reads the channel's history makes the same choices.
"""

import discord

from cogs.core.clock import time_of
from cogs.rounds.phases import Phase, Wait
from cogs.rounds.registry import Registry
from cogs.rounds.round import Round
from engine.game import SECOND, Game

LATE_WORDS = 5 * SECOND


class Hearing:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def round_for(self, channel_id: int, player: int, text: str, at: int) -> Round[Game] | None:
        if attended := self._attended(channel_id, at):
            return attended if attended.turn_driver or _is_open(attended, at) else None
        race = self._registry.shared(channel_id)
        if race and race.phase is Phase.LIVE and _could_be_meant(race, at):
            return race if _is_open(race, at) else None
        visible = (r for r in self._registry.turn_games(channel_id, player) if not r.record.is_private)
        return next((r for r in visible if r.driver.may_hear(r.game, text)), None)

    def note_attention(self, round: Round[Game], interaction: discord.Interaction) -> None:
        """In a DM, make a round that its player has turned to the one that hears what they type."""
        # One that has yet to read its history would then skip the words that it missed.
        if not round.is_solo or round.has_ended or round.waits & {Wait.ASLEEP, Wait.CATCHING_UP}:
            return
        at = time_of(interaction.id)
        if self._attended(round.record.channel_id, at) is not round or at < round.record.listens_from:
            round.listen_from(at)

    def note_end(self, ended: Round[Game]) -> None:
        """Keep what was typed for a round from every other, now and when history is read after a restart."""
        channel_id, ended_at = ended.record.channel_id, ended.game.ended_at
        was_hearing = (
            self._attended(channel_id, ended_at, ended) is ended if ended.is_solo else ended.is_shared
        )
        if not was_hearing:
            return
        for other in self._registry.in_channel(channel_id):
            is_next_to_hear = not other.has_ended and (other.turn_driver or not ended.is_shared)
            if is_next_to_hear and other.listens_until > ended.starts_at:
                other.ignore_history_before(self._late_words_until(ended))

    def _late_words_until(self, ended: Round[Game]) -> int:
        if not ended.is_shared:
            return ended.game.ended_at
        sequel = self._registry.shared(ended.record.channel_id)
        return max(ended.game.ended_at + LATE_WORDS, sequel.starts_at if sequel else 0)

    def _attended(self, channel_id: int, at: int, ending: Round[Game] | None = None) -> Round[Game] | None:
        """In a DM, the round that its player had last started or pressed at some time. Elsewhere, None.

        Rounds that have ended don't count, apart from `ending`.
        """
        rounds = (
            r
            for r in self._registry.in_channel(channel_id)
            if r.is_solo and (r is ending or not r.has_ended) and _could_be_meant(r, at)
        )
        return max(rounds, key=lambda r: (_attended_since(r, at), r.last_move_at(), r.id), default=None)


def _attended_since(round: Round[Game], at: int) -> int:
    """When the player had last started or pressed a round, as of some time."""
    return max(round.starts_at, round.record.listens_from if round.record.listens_from <= at else 0)


def _could_be_meant(round: Round[Game], at: int) -> bool:
    return round.starts_at <= at < round.game.deadline + LATE_WORDS


def _is_open(race: Round[Game], at: int) -> bool:
    return race.phase is Phase.LIVE and at < race.game.deadline

"""Loads the settings, defaults, server words and recent puzzles that a new round needs, all together."""

from collections.abc import Mapping
from dataclasses import dataclass

from db import players, servers, word_lists
from db.connection import Connection
from db.servers import Server
from engine.options import Value
from engine.server_words import ServerWords


@dataclass(frozen=True, slots=True)
class Setup:
    server: Server
    defaults: list[dict[str, Value]]  # the server's, then the player's
    server_words: ServerWords
    recent: list[str]
    list_language: str = ""  # that of the list which the round is drawn from, if it has one

    def language(self, chosen: Mapping[str, Value]) -> str:
        """A new round's language: as chosen, else its list's, else a saved default, else the server's."""
        saved = (layer["language"] for layer in reversed(self.defaults) if "language" in layer)
        return str(chosen.get("language") or self.list_language or next(saved, self.server.language))


async def load(
    connection: Connection, game: str, guild_id: int, player: int, recent_owner: int, word_list: str
) -> Setup:
    return Setup(
        await servers.load(connection, guild_id),
        await players.defaults_of(connection, game, guild_id, player),
        await word_lists.server_words(connection, guild_id, word_list),
        await players.recent_words(connection, recent_owner, game),
        await word_lists.language_of(connection, guild_id, word_list) if word_list else "",
    )

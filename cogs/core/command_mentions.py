"""Turns the commands that a text names into mentions, which a player can tap instead of typing."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import AppCommandOptionType

# A command in backticks, such as `/words show`, with any options after it.
_COMMAND = re.compile(r"`/(?P<name>[a-z]+(?: [a-z]+(?=[ `]))?)(?: (?P<options>[^`]+))?`")


class CommandMentions:
    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def learn(self, registered: Iterable[Mapping[str, Any]]) -> None:
        """Note the ids of the commands, from Discord's JSON for them. A subcommand has its group's id."""
        self._ids = {name: command["id"] for command in registered for name in _full_names(command)}

    def tappable(self, text: str) -> str:
        """The text with a mention for each command. One whose id isn't known is left as it was."""
        return _COMMAND.sub(self._mention, text)

    def _mention(self, found: re.Match[str]) -> str:
        name, options = found["name"], found["options"]
        if name not in self._ids:
            return found[0]
        mention = f"</{name}:{self._ids[name]}>"
        return f"{mention} `{options}`" if options else mention


def _full_names(command: Mapping[str, Any]) -> list[str]:
    options = command.get("options") or ()
    subcommands = [each["name"] for each in options if each["type"] == AppCommandOptionType.subcommand.value]
    return [f"{command['name']} {name}" for name in subcommands] or [command["name"]]

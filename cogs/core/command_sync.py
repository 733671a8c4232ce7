"""Registers the slash commands with Discord, but only if they differ from those already registered."""

import logging
from collections.abc import Mapping
from typing import Any

from discord import app_commands

from cogs.core.discord_internals import registered_commands
from cogs.core.http_errors import REQUEST_ERRORS, describe

log = logging.getLogger(__name__)

# The fields to compare. Discord adds ids and defaults of its own, which must not count as changes.
_COMPARED_FIELDS = (
    "name description type options choices value required autocomplete channel_types "
    "min_value max_value min_length max_length default_member_permissions contexts integration_types"
).split()
_TRANSLATIONS = ("name_localizations", "description_localizations")


async def sync_if_changed(
    tree: app_commands.CommandTree[Any], application_id: int
) -> list[Mapping[str, Any]]:
    """Returns Discord's JSON for the commands that it now has, as far as that is known."""
    wanted = {
        command.name: _comparable(
            await command.get_translated_payload(tree, tree.translator)
            if tree.translator
            else command.to_dict(tree)
        )
        for command in tree.get_commands()
    }
    known: list[Mapping[str, Any]] = []
    try:
        known = await registered_commands(tree.client, application_id)
        if wanted != {command["name"]: _comparable(command) for command in known}:
            known = [command.to_dict() for command in await tree.sync()]
            log.info("Registered %d slash commands", len(wanted))
    except REQUEST_ERRORS as error:
        log.error(
            "The slash commands could not be registered, so Discord keeps those it had: %s", describe(error)
        )
    return known


def _comparable(part: object) -> object:
    """A command's JSON, or a part of it, reduced to the compared fields that have a value."""
    if isinstance(part, Mapping):
        translations = {key: part[key] for key in _TRANSLATIONS if part.get(key)}
        return {key: _comparable(part[key]) for key in _COMPARED_FIELDS if part.get(key)} | translations
    return [_comparable(item) for item in part] if isinstance(part, list) else str(part)

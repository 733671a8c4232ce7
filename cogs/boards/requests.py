"""The requests that a token can make about its message."""

from contextlib import suppress
from typing import Any

from cogs.boards.tokens import Token
from cogs.core import replies
from cogs.core.discord_internals import write_json
from cogs.core.http_errors import REQUEST_ERRORS, without_long_waits
from cogs.core.incoming import EPHEMERAL
from cogs.ui.screen import Screen


async def edit(token: Token, changes: dict[str, Any]) -> None:
    await _acknowledge(token)
    if token.edits_original:
        await token.interaction.edit_original_response(**changes)
    else:
        await token.interaction.followup.edit_message(token.message_id, **changes)


async def try_to_show(token: Token, screen: Screen) -> bool:
    """Try once to put a screen in a token's message, and return whether that worked."""
    with suppress(*REQUEST_ERRORS), without_long_waits():
        await edit(token, screen.body() | {"view": screen.view()})
        return True
    return False


async def edit_json(token: Token, payload: dict[str, Any]) -> None:
    """As `edit`, but without building discord.py's objects. It can't change a picture."""
    await _acknowledge(token)
    await write_json(token.interaction, _address(token), payload)


async def follow_up_json(token: Token, payload: dict[str, Any]) -> replies.Sent:
    sent = await write_json(token.interaction, None, payload)
    return replies.Sent(int(sent["id"]), False, bool(sent.get("flags", 0) & EPHEMERAL))


async def delete(token: Token) -> None:
    await write_json(token.interaction, _address(token), None)


async def _acknowledge(token: Token) -> None:
    """A press must be answered before its token can edit the message that was pressed."""
    if token.edits_original and not token.interaction.response.is_done():
        await replies.acknowledge(token.interaction)


def _address(token: Token) -> int | str:
    return "@original" if token.edits_original else token.message_id

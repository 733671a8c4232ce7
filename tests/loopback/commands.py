"""Slash commands as Discord stores and returns them, which is not quite as they were sent."""

from typing import Any

from discord import Locale

from tests.loopback.limits import Refused
from tests.loopback.payloads import APP_ID, Json, snowflake

SERVER_INSTALL, USER_INSTALL = 0, 1  # integration types
IN_SERVER, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2  # contexts
LOCALES = {locale.value for locale in Locale}
MAX_TEXT_LENGTHS = {"name_localizations": 32, "description_localizations": 100}
MAX_CHOICE_LENGTH = 100


def stored(sent: Json, old_id: str | None, install_types: list[int]) -> Json:
    """The command with its ids and defaults. Without `integration_types` it gets all that the app has."""
    if not set(sent.get("integration_types") or ()) <= set(install_types):
        raise Refused(400, 50035, "integration type not enabled")
    needs = sent.get("default_member_permissions")
    return {
        "type": 1,
        "dm_permission": True,
        "nsfw": False,
        "name_localizations": None,
        "description_localizations": None,
        **_tidied(sent),
        "id": old_id or snowflake(),
        "application_id": APP_ID,
        "version": "1",
        "default_member_permissions": None if needs is None else str(needs),
        "contexts": sent.get("contexts"),
        "integration_types": sent.get("integration_types") or list(install_types),
    }


def without_localizations(part: Any) -> Any:
    """Drop the localizations, as Discord's list of commands does unless asked for `with_localizations`."""
    if isinstance(part, dict):
        return {
            key: without_localizations(value) for key, value in part.items() if key not in MAX_TEXT_LENGTHS
        }
    return [without_localizations(item) for item in part] if isinstance(part, list) else part


def installs_offering(command: Json, context: int) -> list[int]:
    """The integration types through which a command can be used in a context."""
    contexts = command.get("contexts") or [IN_SERVER, IN_BOT_DM]
    return command.get("integration_types", [SERVER_INSTALL]) if context in contexts else []


def _tidied(part: Json) -> Json:
    """A command, option or choice, less the empty and false fields that Discord drops."""
    _check_localizations(part)
    kept = {
        key: value
        for key, value in part.items()
        if value not in (None, [], {}) and (value or key not in ("required", "autocomplete"))
    }
    return kept | {
        key: [_tidied(item) for item in kept[key]] for key in ("options", "choices") if key in kept
    }


def _check_localizations(part: Json) -> None:
    is_choice = "value" in part
    for key, longest in MAX_TEXT_LENGTHS.items():
        for locale, text in (part.get(key) or {}).items():
            if locale not in LOCALES:
                raise Refused(400, 50035, "unknown locale")
            if not 1 <= len(text) <= (MAX_CHOICE_LENGTH if is_choice else longest):
                raise Refused(400, 50035, "localized text of a wrong length")
            if key == "name_localizations" and not is_choice and (text != text.lower() or " " in text):
                raise Refused(400, 50035, "localized name with a capital or a space")

"""Turns a game's declared options into a slash command's."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any, Literal

from discord import app_commands

from engine.options import YES_OR_NO, Option, Options

Callback = Callable[..., Coroutine[Any, Any, None]]
Command = Any  # its signature is made as the bot runs


def with_options(options: type[Options]) -> Callable[[Callback], Command]:
    """Offer the declared options in a command. Its `**` parameter gets them, with None for any left out."""

    def decorate(callback: Callback) -> Command:
        signature, declared = inspect.signature(callback), options.declared()
        own = signature.parameters.values()
        added = (
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_type_of(option))
            for name, option in declared.items()
        )
        first = (parameter for parameter in own if parameter.kind is parameter.POSITIONAL_OR_KEYWORD)
        last = (parameter for parameter in own if parameter.kind is parameter.KEYWORD_ONLY)
        callback.__dict__["__signature__"] = signature.replace(parameters=[*first, *added, *last])
        return app_commands.describe(**{name: _describe(each) for name, each in declared.items()})(callback)

    return decorate


def offer_choices(command: app_commands.Command[Any, Any, Any], option: str, *values: str) -> None:
    """Give an option choices that aren't known until the bot is built."""
    choices = [app_commands.Choice(name=value, value=value) for value in values]
    app_commands.choices(**{option: choices})(command)


def _type_of(option: Option) -> object:
    if isinstance(option.allowed, range):
        return app_commands.Range[int, option.allowed[0], option.allowed[-1]]
    return bool if option.allowed is YES_OR_NO else Literal[tuple(option.allowed)]


def _describe(option: Option) -> str:
    if option.allowed is YES_OR_NO:
        return option.description
    return f"{option.description} ({option.default} unless chosen)"

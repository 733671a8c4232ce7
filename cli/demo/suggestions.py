"""What to offer while a command is being typed: commands, then options, then values."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from discord import AppCommandOptionType as Type

from cli.demo.commands import Argument, Command, choices_of, commands_for, first_unnamed, split, type_of
from cli.demo.world import Seat, World


@dataclass(frozen=True, slots=True)
class Suggestion:
    label: str
    detail: str
    line: str  # what the whole line becomes if this suggestion is chosen
    wants_file: bool = False


@dataclass(frozen=True, slots=True)
class Suggestions:
    heading: str
    items: list[Suggestion] = field(default_factory=list)
    is_unfinished: bool = False  # the line names no command yet, so Enter should take the first item


async def suggest(line: str, world: World, seat: Seat) -> Suggestions:
    """The suggestions for a partly typed command.

    Call this inside `World.turn`, because autocomplete sends an interaction to the bot.
    """
    commands = commands_for(world, seat)
    if not (found := split(line, commands)):
        return Suggestions("Commands", _commands_like(line, commands), is_unfinished=True)
    command, arguments = found
    last = arguments[-1]
    typed = last.text.lstrip()
    options = _options_like(line, command, arguments)
    name = last.option or (first_unnamed(command, arguments) if typed else None)
    if name not in command.options or typed.endswith(" "):
        return Suggestions(command.description, options)
    head = line[: last.start] if last.option else f"{line[: last.start]} {name}:"
    values = [
        Suggestion(label, "", f"{head}{_quoted(text)} ")
        for label, text in await _values_like(typed, command, name, world, seat)
    ]
    return Suggestions(f"{name}: {command.options[name]['description']}", options + values)


def _commands_like(line: str, commands: Sequence[Command]) -> list[Suggestion]:
    typed = " ".join(line.strip().removeprefix("/").lower().split())
    matches = [command for command in commands if typed in command.name]
    matches.sort(key=lambda command: not command.name.startswith(typed))
    return [Suggestion(f"/{command.name}", command.description, f"/{command.name} ") for command in matches]


def _options_like(line: str, command: Command, arguments: Sequence[Argument]) -> list[Suggestion]:
    """The unused options whose names begin with the line's last word."""
    before, space, word = arguments[-1].text.rpartition(" ")
    if arguments[-1].option and not before.strip():
        return []  # the last word is that option's value
    head = line[: len(line) - len(word)] if space else f"{line} "
    used = {argument.option for argument in arguments}
    return [
        Suggestion(f"{name}:", spec["description"], head, wants_file=True)
        if type_of(spec) is Type.attachment
        else Suggestion(f"{name}:", spec["description"], f"{head}{name}:")
        for name, spec in command.options.items()
        if name not in used and name.startswith(word.lower())
    ]


async def _values_like(
    typed: str, command: Command, name: str, world: World, seat: Seat
) -> list[tuple[str, str]]:
    """The option's values that match what is typed, each as its label and the text to put in the line."""
    option = command.options[name]
    if not option.get("autocomplete"):
        wanted = typed.casefold().lstrip("@#")
        choices = choices_of(option, world, seat) or {}
        return [
            (label, value if isinstance(value, str) else label)
            for label, value in choices.items()
            if wanted in label.casefold()
        ]
    if seat.is_dm:
        offered = await seat.member.user.autocomplete(command.name, name, typed)
    else:
        offered = await seat.member.autocomplete(seat.channel, command.name, name, typed)
    return [(choice["name"], str(choice["value"])) for choice in offered]


def _quoted(text: str) -> str:
    return f'"{text}"' if ":" in text else text

"""Parses a typed slash command, `/name option:value`, using the definitions that the bot registered."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from discord import AppCommandOptionType as Type

from cli.demo.files import File
from cli.demo.world import CHANNELS, Json, Seat, World
from engine.errors import InputError

FIRST_COMMAND = "play"  # the one that a newcomer needs, so it is offered before the others
# These options choose a puzzle. A command lists them late, but they take a value that is typed with no name.
_PUZZLE_OPTIONS = ("letters", "number")
_ENTITIES = (Type.user, Type.role, Type.mentionable, Type.channel)
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTE_OR_OPTION = re.compile(r'"[^"]*"|(?<!\S)([^\W\d][\w-]*):')


class FileNeeded(InputError):
    """The command is valid, except that a file must be attached to it."""


@dataclass(frozen=True, slots=True)
class Command:
    name: str  # includes the group's name, as in "words import"
    description: str
    options: dict[str, Json]
    group_description: str

    @property
    def usage(self) -> str:
        options = (name if spec.get("required") else f"[{name}]" for name, spec in self.options.items())
        return " ".join((f"/{self.name}", *options))


@dataclass(frozen=True, slots=True)
class Argument:
    option: str | None  # None for text that comes before any option's name
    text: str
    start: int  # where the text begins in the line


def commands_for(world: World, seat: Seat) -> list[Command]:
    """The commands that Discord would offer the member here: /play, then the rest in the bot's order."""
    roots = world.env.backend.visible_commands(user_id=seat.member.id, channel_id=seat.channel.id)
    in_order = sorted(roots, key=lambda root: (root["name"] != FIRST_COMMAND, int(root["id"])))
    return [command for root in in_order for command in _leaves(root)]


def _leaves(node: Json, groups: tuple[Json, ...] = ()) -> Iterator[Command]:
    """Every command that can be run at or below `node`, with groups flattened into their subcommands."""
    options = node.get("options") or []
    if options and type_of(options[0]) in (Type.subcommand, Type.subcommand_group):
        for child in options:
            yield from _leaves(child, (*groups, node))
    else:
        name = " ".join(part["name"] for part in (*groups, node))
        about_group = groups[-1]["description"] if groups else ""
        yield Command(name, node["description"], {spec["name"]: spec for spec in options}, about_group)


def type_of(option: Json) -> Type:
    return Type(option["type"])


def split(line: str, commands: Sequence[Command]) -> tuple[Command, list[Argument]] | None:
    """Split a line into the command that it names and its unchecked arguments, or None if it names none.

    The first argument is always the text before any option's name, even if that is empty.
    """
    for command in commands:
        pattern = r"\s+".join(map(re.escape, command.name.split()))
        if head := re.match(rf"\s*/{pattern}(?!\S)", line, re.IGNORECASE):
            names = [match for match in _QUOTE_OR_OPTION.finditer(line, head.end()) if match[1]]
            options = [None, *(name[1].lower() for name in names)]
            starts = [head.end(), *(name.end() for name in names)]
            ends = [*(name.start() for name in names), len(line)]
            parts = zip(options, starts, ends, strict=True)
            return command, [Argument(option, line[start:end], start) for option, start, end in parts]
    return None


def first_unnamed(command: Command, arguments: Sequence[Argument]) -> str | None:
    """The option that receives text typed without an option's name, as in `/define cod`."""
    named = {argument.option for argument in arguments}
    typable = (name for name, spec in command.options.items() if type_of(spec) is not Type.attachment)
    free = [name for name in typable if name not in named]
    return min(free, key=lambda name: name not in _PUZZLE_OPTIONS, default=None)


def choices_of(option: Json, world: World, seat: Seat) -> dict[str, object] | None:
    """All the values that an option allows, by label, or None if they aren't a fixed list."""
    kind = type_of(option)
    if kind in _ENTITIES:
        return {str(entity.name): entity for entity in world.entities(kind.name, seat)}
    if kind is Type.boolean:
        return {"true": True, "false": False}
    return {choice["name"]: choice["value"] for choice in option.get("choices") or ()} or None


def parse(line: str, files: Sequence[File], world: World, seat: Seat) -> tuple[Command, dict[str, object]]:
    """The command and its options' values. Raises InputError with a sentence that explains any mistake."""
    commands = commands_for(world, seat)
    if not (found := split(line, commands)):
        raise InputError(_why_unknown(line, commands, world))
    command, arguments = found
    values: dict[str, object] = {}
    for name, text in _option_texts(command, arguments).items():
        if type_of(command.options[name]) is not Type.attachment:
            values[name] = _value(command.options[name], text, world, seat)
    slots = [name for name, spec in command.options.items() if type_of(spec) is Type.attachment]
    if len(files) > len(slots):
        raise InputError(f"/{command.name} has no use for {files[-1][0]}. Remove it, and send again.")
    values.update(zip(slots, files, strict=False))
    for name, spec in command.options.items():
        if spec.get("required") and name not in values:
            if name in slots:
                raise FileNeeded(f"/{command.name} needs a file. Attach one, and send again.")
            raise InputError(f"/{command.name} needs the option {name}. {spec['description']}")
    return command, values


def _option_texts(command: Command, arguments: Sequence[Argument]) -> dict[str, str]:
    """The text given for each option, by the option's name and without surrounding quotes."""
    texts: dict[str, str] = {}
    for argument in arguments:
        text = argument.text.strip()
        if not (argument.option or text):
            continue
        name = argument.option or first_unnamed(command, arguments)
        if name is None:
            raise InputError(f"“{text}” belongs to no option. The command is {command.usage}.")
        if name not in command.options:
            raise InputError(f"There is no option {name}. The command is {command.usage}.")
        if name in texts:
            raise InputError(f"The option {name} is given twice.")
        texts[name] = text[1:-1] if re.fullmatch(r'"[^"]*"', text) else text
    return texts


def _value(option: Json, text: str, world: World, seat: Seat) -> object:
    name, kind = option["name"], type_of(option)
    if not text:
        raise InputError(f"Type a value after {name}:, or leave that option out.")
    if kind is Type.boolean and text.lower() in _BOOLEANS:
        return _BOOLEANS[text.lower()]
    if (choices := choices_of(option, world, seat)) is not None:
        wanted = text.casefold().lstrip("@#") if kind in _ENTITIES else text.casefold()
        for label, value in choices.items():
            if wanted in (label.casefold(), str(value).casefold()):
                return value
        raise InputError(f"The option {name} must be one of these: {', '.join(choices)}.")
    if kind in (Type.integer, Type.number):
        return _number(option, text)
    if len(text) < option.get("min_length", 0):
        raise InputError(f"The option {name} needs at least {option['min_length']} characters.")
    if len(text) > (longest := option.get("max_length", 6000)):
        raise InputError(f"The option {name} holds at most {longest} characters.")
    return text


def _number(option: Json, text: str) -> float:
    name, is_whole = option["name"], type_of(option) is Type.integer
    try:
        number = int(text) if is_whole else float(text)
    except ValueError:
        number = math.nan
    minimum, maximum = option.get("min_value", -(2**53) + 1), option.get("max_value", 2**53 - 1)
    if minimum <= number <= maximum:
        return number
    noun = "a whole number" if is_whole else "a number"
    if "min_value" in option or "max_value" in option:
        raise InputError(f"The option {name} must be {noun} from {minimum:,} to {maximum:,}.")
    raise InputError(f"The option {name} must be {noun}.")


def _why_unknown(line: str, commands: Sequence[Command], world: World) -> str:
    """The error message for a line that names no command which this member can use here."""
    words = line.strip().removeprefix("/").lower().split()
    if not words:
        return "Type a command's name after the slash."
    channel = world.channels[CHANNELS[0]]
    if hidden := split(line, commands_for(world, Seat(world.rival, channel))):
        return f"/{hidden[0].name} works only in the server's channels."
    if hidden := split(line, commands_for(world, Seat(world.manager, channel))):
        return f"/{hidden[0].name} is for managers. Play as {world.manager.name}, in a channel."
    names = [command.name for command in commands]
    if endings := [name.partition(" ")[2] for name in names if name.startswith(f"{words[0]} ")]:
        return f"After /{words[0]} comes one of these: {', '.join(endings)}."
    if close := get_close_matches(" ".join(words[:2]), names, 1) or get_close_matches(words[0], names, 1):
        return f"There is no command /{words[0]}. Did you mean /{close[0]}?"
    return f"There is no command /{words[0]}. Type / to see them all."

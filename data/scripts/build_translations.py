"""Brings each language's catalogue into line with the source, and compiles it.

    python -m data.scripts.build_translations [--check]

New messages are added to `messages.po` untranslated, and those that are no longer used are dropped.
It exits with 1, naming each, while a translation is missing, has different placeholders or strays from
the language's `glossary.toml`. With `--check` it writes nothing, and a stale file is a fault too.
"""

import argparse
import ast
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from datetime import UTC, datetime
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from data.languages import DEFAULT_LANGUAGE, languages
from data.scripts.glossary import Glossary, read_glossary, shared_words
from data.translations import CATALOGUE

ROOT = Path(__file__).parents[2]
SOURCES = ("cogs", "data", "db", "engine")
KEYWORDS = {"tr": None, "trn": (1, 2), "translatable": None}
DATE = datetime(2026, 1, 1, tzinfo=UTC)  # fixed, so that the same messages give the same bytes

_COMMAND = re.compile(r"`(/[a-z{][^`]*)`")


def extract() -> Catalog:
    """Every message in the source, with the files that it is in."""
    template = Catalog()
    for path in sorted(path for folder in SOURCES for path in (ROOT / folder).rglob("*.py")):
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        # Silence Babel, which warns about every f-string among a call's arguments, although only the message
        # itself is translated.
        with redirect_stderr(StringIO()):
            extracted = extract_from_file("python", path, KEYWORDS)
        for _, text, *_ in extracted:
            template.add(text, locations=place)
        for text in _descriptions(ast.parse(path.read_bytes())):
            template.add(
                text, locations=place, auto_comments=["A command's description: 100 characters at most."]
            )
    return template


def _descriptions(module: ast.Module) -> Iterator[str]:
    """The descriptions of slash commands and their options, which discord.py wants as plain strings."""
    for call in (node for node in ast.walk(module) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        if name == "describe":
            values = [keyword.value for keyword in call.keywords]
        elif name == "command" or name.endswith("Group"):
            values = [*call.args[1:], *(each.value for each in call.keywords if each.arg == "description")]
        else:
            continue
        yield from (
            value.value
            for value in values
            if isinstance(value, ast.Constant) and isinstance(value.value, str)
        )


def updated(language: str, old: bytes, template: Catalog) -> Catalog:
    """A catalogue of the template's messages, with the translations in `old` that still apply."""
    known = read_po(BytesIO(old), language)
    catalogue = Catalog(
        language,
        header_comment="# Model-written. Corrections are welcome: see docs/words.md.",
        project="twistbot",
        version="1",
        msgid_bugs_address="the project's issue tracker",
        creation_date=DATE,
        revision_date=DATE,
        last_translator="a language model",
        language_team="none",
        fuzzy=False,
    )
    for message in template:
        if message.id:
            earlier = known.get(message.id)
            text = (
                earlier.string
                if earlier and _forms(earlier.id) == _forms(message.id) and not earlier.fuzzy
                else None
            )
            catalogue.add(message.id, text, sorted(message.locations), auto_comments=message.auto_comments)
    return catalogue


def faults(catalogue: Catalog, glossary: Glossary = ()) -> Iterator[str]:
    """A line for each translation that is missing, or doesn't match its message or the glossary."""
    yield from shared_words(glossary)
    for message in catalogue:
        if message.id and (fault := _why_invalid(message) or _missing_words(message, glossary)):
            yield f"{fault}: {_forms(message.id)[0]!r}"


def _why_invalid(message: Message) -> str:
    if not all(_forms(message.string or "")):
        return "no translation"
    # `{count}` is optional in a message with plural forms, since a singular may not need the number.
    optional = {"count"} if message.pluralizable else set()
    for source, text in _pairs(message):
        try:
            if _placeholders(text) - optional != _placeholders(source) - optional:
                return "different placeholders"
        except ValueError:
            return "a stray brace"
        if sorted(_COMMAND.findall(text)) != sorted(_COMMAND.findall(source)):
            return "a changed command"
    return ""


def _missing_words(message: Message, glossary: Glossary) -> str:
    return ", ".join(
        f"no {entry.word!r} for {entry.english!r}"
        for entry in glossary
        if any(entry.is_missing(source, text) for source, text in _pairs(message))
    )


def _pairs(message: Message) -> Iterator[tuple[str, str]]:
    """Each form of a translation, after the English that it stands for."""
    sources, texts = _forms(message.id), _forms(message.string or "")
    return zip((sources[0], *[sources[-1]] * len(texts)), texts, strict=False)


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def rendered(catalogue: Catalog) -> dict[str, bytes]:
    """The contents of the catalogue's .po and .mo files, by file name."""
    source, compiled = BytesIO(), BytesIO()
    write_po(source, catalogue, width=0, include_lineno=False)
    write_mo(compiled, catalogue)
    return {"messages.po": source.getvalue(), CATALOGUE: compiled.getvalue()}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description="Update and compile the translations.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    parser.add_argument("language", nargs="*", help="default: all")
    args, template, found = parser.parse_args(argv), extract(), []
    for language in args.language or sorted(set(languages()) - {DEFAULT_LANGUAGE}):
        folder = ROOT / "data" / "languages" / language
        catalogue = updated(language, _read(folder / "messages.po"), template)
        glossary = read_glossary(_read(folder / "glossary.toml").decode())
        found += [f"{language}: {fault}" for fault in faults(catalogue, glossary)]
        for name, content in rendered(catalogue).items():
            if not args.check:
                (folder / name).write_bytes(content)
            elif _comparable_entries(_read(folder / name)) != _comparable_entries(content):
                found.append(f"{language}: {name} is stale. Run: make translations")
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


def _comparable_entries(content: bytes) -> list[bytes]:
    """A file's entries, sorted and without their source locations, for comparing.

    Order and locations change whenever code moves, which shouldn't make a catalogue stale.
    """
    return sorted(entry.strip() for entry in re.sub(rb"(?m)^#: .*\n", b"", content).split(b"\n\n"))


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""The `print` verb: a PDF worksheet from a file of words, or from a game's numbered puzzles."""

import re
import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from contextlib import suppress
from pathlib import Path

from cli.word_file import FILE_HELP, add_reading_flags, read_named_file, report_reading
from cogs.paper.formats import PageFormat, Paper
from cogs.paper.printable import NumberedPuzzles, Printable
from cogs.paper.printout import MAX_PRINTED, Printout, check_list_size, print_list, print_numbered
from cogs.rounds.spec import Games
from data.languages import DEFAULT_LANGUAGE
from db.stored_list import StoredList
from db.word_lists import tidy_name
from engine.errors import InputError

_SPAN = re.compile(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?")
_PDF_SIGNATURE = b"%PDF-"


def add_parser(verbs: "_SubParsersAction[ArgumentParser]", games: Games) -> None:
    parser = verbs.add_parser(
        "print",
        help="make a worksheet, as a PDF",
        description=f"Make a PDF of puzzles and their answers, from up to {MAX_PRINTED} words or numbers.",
    )
    printables = [spec.paper for spec in games.values() if spec.paper]
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", metavar="FILE", type=Path, nargs="?", help=FILE_HELP)
    for numbered in _numbered(printables):
        about = f"{numbered.help}, in place of a file: 7, 1-6 or 1,4,10-12"
        source.add_argument(f"--{numbered.flag}", dest=numbered.flag, metavar="NUMBERS", help=about)
    parser.add_argument("--out", metavar="PDF", type=Path, required=True, help="the file to write")
    parser.add_argument(
        "--paper", type=str.lower, choices=[paper.value for paper in Paper], default="a4", help="default: a4"
    )
    parser.add_argument("--large", action="store_true", help="large type, for a projector")
    add_reading_flags(parser)
    parser.set_defaults(run=run, printables=printables)


def run(args: Namespace) -> int:
    page_format = PageFormat(Paper(args.paper), args.large)
    try:
        _check_out(args.out, args.file)
        printout = _from_file(args, page_format) if args.file else _from_numbers(args, page_format)
        _write(args.out, printout.pdf)
    except OSError as error:
        raise InputError(f"Can't write {args.out}: {error.strerror}.") from None
    for note in printout.notes:
        print(note, file=sys.stderr)
    print(f"Wrote {args.out}: {printout.summary}")
    return 0


def _numbered(printables: list[Printable]) -> list[NumberedPuzzles]:
    return [printable.numbered for printable in printables if printable.numbered]


def _from_file(args: Namespace, page_format: PageFormat) -> Printout:
    file = read_named_file(args)
    check_list_size(len(file.entries))  # before the report, which can be long for a long file
    report_reading(file, args)
    stored = StoredList.of(file.entries, file.language)
    return print_list(tidy_name(args.file.stem), stored, args.printables, page_format)


def _from_numbers(args: Namespace, page_format: PageFormat) -> Printout:
    [puzzles] = [each for each in _numbered(args.printables) if getattr(args, each.flag) is not None]
    if args.column is not None:
        raise InputError(f"--column chooses a column of a FILE, so it can't go with --{puzzles.flag}.")
    numbers = _read_numbers(getattr(args, puzzles.flag), f"--{puzzles.flag}")
    return print_numbered(puzzles, numbers, args.language or DEFAULT_LANGUAGE, page_format)


def _read_numbers(text: str, flag: str) -> list[int]:
    """The numbers that text such as "1,4,10-12" names, each once."""
    numbers: dict[int, None] = {}
    for part in text.split(","):
        if not (span := _SPAN.fullmatch(part)):
            raise InputError(f"{flag} takes numbers such as 7, 1-6 or 1,4,10-12.")
        first, last = int(span[1]), int(span[2] or span[1])
        if first > last:
            raise InputError(f"{flag} takes the lower number first, as in {last}-{first}.")
        numbers |= dict.fromkeys(range(first, last + 1)[: MAX_PRINTED + 1])
        if len(numbers) > MAX_PRINTED:
            raise InputError(f"One PDF holds up to {MAX_PRINTED} puzzles. Give {flag} fewer numbers.")
    return list(numbers)


def _check_out(out: Path, source: Path | None) -> None:
    """Refuse a place that can't take the PDF, or where it would replace anything but another PDF."""
    if out.is_dir():
        raise InputError(f"{out} is a folder. Give --out a file's name, such as {out / 'sheet.pdf'}.")
    if not out.parent.is_dir():
        raise InputError(f"Can't write {out}: there is no folder {out.parent}.")
    if not out.exists():
        return
    if source and source.exists() and out.samefile(source):
        raise InputError(f"{out} is the file of words. Give --out another name.")
    if not (out.is_file() and _is_pdf_or_empty(out)):
        raise InputError(f"{out} is there already, and isn't a PDF. Give --out another name.")


def _is_pdf_or_empty(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_PDF_SIGNATURE)) in (_PDF_SIGNATURE, b"")


def _write(out: Path, content: bytes) -> None:
    """Write under another name first, so that a full disk can't spoil a PDF that is there already."""
    target = out.resolve()
    unfinished = target.with_name(f".{target.name}.unfinished")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(target)
    finally:
        with suppress(OSError):
            unfinished.unlink()

"""Opens an xlsx or docx file. Each is a zip archive, so its unpacked size is checked before it is parsed."""

import io
import zipfile

from data.wordfile.limits import MAX_UNPACKED_BYTES, ReadLimits
from data.wordfile.tables import Table
from engine.errors import InputError
from engine.messages import tr, translatable

SIGNATURE = b"PK\x03\x04"

_PIECE = 64 * 1024
_MAX_PARTS = 1000
# Parsing costs time and memory for each XML tag. Sheets may have more tags, because they are streamed,
# while other parts are held in memory whole.
_MAX_STREAMED_TAGS, _MAX_OTHER_TAGS = 1_500_000, 300_000
_STREAMED = ("xl/worksheets/", "xl/sharedStrings")
_TOO_MUCH_FORMATTING = translatable("The file has too much formatting. Copy the words into a new file.")


def read(content: bytes, limits: ReadLimits) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = archive.namelist()
            # The libraries are slow to import, and most bots never need them.
            if any(name.startswith("xl/workbook") and name.endswith(".xml") for name in names):
                from data.wordfile.formats import workbook

                return workbook.read(_unpacked(archive), limits)
            if any(name.startswith("word/document") for name in names):
                from data.wordfile.formats import document

                return document.read(_unpacked(archive), limits)
    except (InputError, ImportError):
        raise
    except Exception as error:  # the libraries raise almost anything on a damaged file
        raise _refusal(tr("The file is a damaged Excel workbook, Word document or zip archive.")) from error
    if "mimetype" in names:
        raise _refusal(tr("The file is an OpenDocument file (ods or odt)."))
    raise _refusal(tr("The file is a zip archive, but not an Excel workbook or a Word document."))


def _refusal(cause: str) -> InputError:
    return InputError(" ".join([cause, tr("Save the words as xlsx, docx, CSV or plain text.")]))


def _unpacked(archive: zipfile.ZipFile) -> io.BytesIO:
    """Copy the archive without compression, and raise InputError if it is too large or complex.

    The parsers are given this copy. They read a part in one go, and a compressed part that lies about its
    size could then fill the memory.
    """
    parts = {part.filename: part for part in archive.infolist()}.values()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise InputError(
            tr(
                "The file is too large once unpacked: the limit is {most} MiB. Save the words as CSV.",
                most=MAX_UNPACKED_BYTES // 1024**2,
            )
        )
    if len(parts) > _MAX_PARTS:
        raise InputError(tr(_TOO_MUCH_FORMATTING))
    copy = io.BytesIO()
    streamed = other = 0
    with zipfile.ZipFile(copy, "w") as target:
        for part in parts:
            tags = _copy_part(archive, part, target)
            if part.filename.startswith(_STREAMED):
                streamed += tags
            else:
                other += tags
            if streamed > _MAX_STREAMED_TAGS or other > _MAX_OTHER_TAGS:
                raise InputError(tr(_TOO_MUCH_FORMATTING))
    return copy


def _copy_part(archive: zipfile.ZipFile, part: zipfile.ZipInfo, target: zipfile.ZipFile) -> int:
    """Copy one file of the archive in small pieces, and return its number of XML tags."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("Office uses no other compression, and the others can't be read in pieces")
    tags, tail = 0, b""
    with archive.open(part) as source, target.open(part.filename, "w") as sink:
        while piece := source.read(_PIECE):
            if b"<!ENTITY" in (tail + piece).replace(b"\0", b"") and not part.filename.endswith(".svg"):
                raise zipfile.BadZipFile("Office declares no entities, which can expand without bound")
            tags, tail = tags + piece.count(b"<"), piece[-32:]
            sink.write(piece)
    return tags

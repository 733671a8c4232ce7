"""Decodes an uploaded file as text. A file that isn't text is refused with a message that names its kind."""

import re

import chardet

from data.wordfile.limits import MAX_BYTES
from engine.errors import InputError
from engine.messages import tr, translatable

# With more to choose from, such as Mac Roman, short files in Windows-1252 are often misread.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_BINARY_FORMATS = {
    translatable("The file is a zip archive or an office document (xlsx, docx), not text."): rb"PK\x03\x04",
    translatable("The file is an old or locked Excel or Word file (xls or doc)."): rb"\xd0\xcf\x11\xe0",
    translatable("The file is a PDF, not text."): rb"%PDF-",
    translatable("The file is an image, not text."): (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|"
        rb"RIFF....WEBP|II\*\x00|MM\x00\*|\x00...ftyp(heic|avif)"
    ),
    translatable("The file is a compressed archive, not text."): rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
}
_MARKUP_FORMATS = {
    translatable("The file is rich text (RTF), not plain text."): r"\{\\rtf",
    translatable("The file is HTML or XML, not plain text."): r"<(\?xml|!doctype|html|table|svg)",
}
_END_OF_FILE = b"\x1a"  # what old programs end a file with
_LINE_ENDINGS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def decode(content: bytes) -> str:
    """The file's text, with every kind of line ending as \\n."""
    for message, signature in _BINARY_FORMATS.items():
        if re.match(signature, content, re.DOTALL):
            raise _refusal(tr(message))
    content = content.rstrip(_END_OF_FILE)
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if not encoding:
        raise _refusal(tr("The file is not text: it has binary data."))
    # Files that were joined have a byte-order mark each.
    text = content.decode(encoding, "replace").replace("\ufeff", "")
    for ending in _LINE_ENDINGS:
        text = text.replace(ending, "\n")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise _refusal(tr("The file is not text: line {line} has binary data or a control code.", line=line))
    if not text.strip():
        raise InputError(tr("The file is empty."))
    for message, opening in _MARKUP_FORMATS.items():
        if re.match(opening, text.lstrip(), re.IGNORECASE):
            raise _refusal(tr(message))
    return text


def _refusal(cause: str) -> InputError:
    return InputError(" ".join([cause, tr("Save the words as plain text or CSV, in UTF-8.")]))

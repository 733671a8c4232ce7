"""Decodes an uploaded file as text. A file that isn't text is refused with a message that names its kind."""

import codecs
import re

from engine.errors import InputError
from engine.messages import tr, translatable

# UTF-32's little-endian byte-order mark starts with UTF-16's, so it is tried first.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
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
_PADDING = "\x1a\x00"  # what old programs end a file with
_LINE_ENDINGS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Signs that text read as Windows-1252 is really in another code page. Such a file is refused, because it
# would give wrong words: a Mac's "café" would become "cafz", and Russian or Greek would be runs of vowels.
_OTHER_CODE_PAGE = re.compile(r"[a-z][ŠŽŸˆƒ]|\bŽ[a-z]|[À-ÿ]{4}|\b[À-ÿ]{3}\b|\ufffd")


def decode(content: bytes) -> str:
    """The file's text, with every kind of line ending as \\n."""
    for message, signature in _BINARY_FORMATS.items():
        if re.match(signature, content, re.DOTALL):
            raise _refusal(tr(message))
    # Files that were joined have a byte-order mark each.
    text = _characters(content).replace("\ufeff", "").rstrip(_PADDING)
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


def _characters(content: bytes) -> str:
    """Decode as UTF-16 or UTF-32 if the bytes look like it, else as UTF-8, else as Windows-1252."""
    if encoding := _wide_encoding(content):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            raise _refusal(
                tr("The file is damaged {encoding}, or not text.", encoding=encoding.upper())
            ) from None
    try:
        return content.decode()
    except UnicodeDecodeError:
        raw = content.decode("latin-1")
    if _CONTROL.search(raw.rstrip(_PADDING)):
        return raw  # `decode` will refuse it as binary, which is more helpful than blaming its encoding
    # Line by line, because a list that was pasted together can have both encodings.
    lines = raw.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(_decode_line(line.encode("latin-1"), number) for number, line in enumerate(lines, 1))


def _wide_encoding(content: bytes) -> str | None:
    """The name of the file's encoding if it is UTF-16 or UTF-32, and otherwise None."""
    for encoding, marks in _MARKS.items():
        if content.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte beside each Latin letter.
    for encoding, high_bytes in (("utf-16-le", content[1::2]), ("utf-16-be", content[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2 and any(content):
            return encoding
    return None


def _decode_line(line: bytes, number: int) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        text = line.decode("cp1252", "replace")
    if _OTHER_CODE_PAGE.search(text):
        raise _refusal(tr("The encoding of line {line} is not UTF-8, UTF-16 or Windows-1252.", line=number))
    return text

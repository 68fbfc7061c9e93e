"""What a format module is given, how it refuses a document, and the one place where bytes become text."""

from collections.abc import Mapping
from typing import NamedTuple

MAX_UNPACKED = 512 * 1024 * 1024  # bytes that one document may unpack to
MAX_NESTING = 8  # layers of compression around one document
HUGE_BODY = 16 * 1024 * 1024  # past this, a body is read only if text can be had from it
SNIFF_SIZE = 8192  # bytes that tell a document's type

# w3lib follows the browsers, which take the first for UTF-16's.
UTF32_MARKS = {b"\xff\xfe\0\0": "utf-32-le", b"\0\0\xfe\xff": "utf-32-be"}


class Source(NamedTuple):
    data: bytes
    charset: str = ""  # from the HTTP header
    path: str = ""  # of a local file, for troff's .so alone
    pdfreader: str = "pdfium"
    truncated: bool = False  # cut by -maxsize, so a compressed stream may end early
    structured: bool = False  # also give `Extracted.blocks`, which a crawl has no use for
    default_charset: str = ""  # for text that declares none, in place of detection
    ocr: str = ""  # Tesseract's languages, such as "deu+eng", if pictures are to be read
    recognised: Mapping[int, str] = {}  # by page from 0, the text that OCR gave for these very bytes before
    url: str = ""  # its suffix tells one kind of text from another


class Unreadable(Exception):
    """The message is the cause, worded for the user: encrypted, damaged, past a limit, needs a package."""


def decode(source: Source, *, markup: bool = False) -> tuple[str, str]:
    """The charset and the text. Only `markup` declares its charset: elsewhere a <meta> tag is just an example."""
    from w3lib.encoding import html_body_declared_encoding, html_encoding, resolve_encoding, to_unicode

    if charset := UTF32_MARKS.get(source.data[:4]):
        return charset, source.data[4:].decode(charset, "replace")
    # The ">" closes a tag that was cut short, on which w3lib panics.
    data = source.data + b" >" if markup else source.data.replace(b"<", b" ")
    label = source.charset
    if source.default_charset and not (resolve_encoding(label) or html_body_declared_encoding(data)):
        label = source.default_charset
    charset = html_encoding(f"text/html; charset={label}" if label else None, data)
    return charset, to_unicode(source.data, charset).removeprefix("\ufeff")

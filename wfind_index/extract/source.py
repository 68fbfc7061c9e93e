"""What a format module is given, how it refuses a document, and the one place where bytes become text."""

from typing import NamedTuple

MAX_UNPACKED = 512 * 1024 * 1024  # bytes that one document may unpack to
MAX_NESTING = 8  # layers of compression around one document
HUGE_BODY = 16 * 1024 * 1024  # past this, a body is read only if text can be had from it
SNIFF_SIZE = 8192  # bytes that tell a document's type


class Source(NamedTuple):
    data: bytes
    charset: str = ""  # from the HTTP header
    path: str = ""  # of a local file, for troff's .so alone
    pdfreader: str = "pdfium"
    truncated: bool = False  # cut by -maxsize, so a compressed stream may end early
    structured: bool = False  # also give `Extracted.blocks`, which a crawl has no use for


class Unreadable(Exception):
    """The message is the cause, worded for the user: encrypted, damaged, past a limit, needs a package."""


def decode(source: Source, *, markup: bool = False) -> tuple[str, str]:
    """The charset and the text. Only `markup` declares its charset: elsewhere a <meta> tag is just an example."""
    from w3lib.encoding import html_encoding, to_unicode

    header = f"text/html; charset={source.charset}" if source.charset else None
    # The ">" closes a tag that was cut short, on which w3lib panics.
    charset = html_encoding(header, source.data + b" >" if markup else source.data.replace(b"<", b" "))
    return charset, to_unicode(source.data, charset).removeprefix("\ufeff")

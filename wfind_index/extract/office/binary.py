"""What office-oxide leaves out of doc and ppt files, taken from their streams."""

import re
import struct
from collections.abc import Iterator

from wfind_index.extract.container import check_depth
from wfind_index.extract.model import Link
from wfind_index.extract.office.fields import hyperlink_target

# A field is 0x13, its instruction, 0x14, what it shows, 0x15.
_LINK_FIELD = re.compile(r"\x13( *HYPERLINK [^\x00\x13-\x15]{1,4096})\x14([^\x00\x13-\x15]{0,4096})\x15")

_RECORD_HEADER = struct.Struct("<HHI")
_NOTES, _NOTES_ATOM, _HEADERS_FOOTERS, _TAG_DATA, _COMMENT = 1008, 1009, 4057, 5003, 12000
_MASTER, _SHAPE = 1016, 0xF004
# A PlaceholderAtom for anything but a date, a page number, a footer or a header.
_PROMPT = re.compile(rb"\x00\x00\xc3\x0b\x08\x00\x00\x00....[^\x07-\x0a]", re.DOTALL)
_TEXT_CHARS, _TEXT_BYTES, _STRING = 4000, 4008, 4026
_MASTER_IDS = (b"\0\0\0\0", b"\0\0\0\x80")


def word_links(stream: bytes) -> Iterator[Link]:
    """The links of every story, headers and notes included. Word stores each stretch of text in one of two forms."""
    for text in (stream.decode("cp1252", "replace"), stream.decode("utf-16-le", "replace")):
        for instruction, shown in _LINK_FIELD.findall(text):
            if href := hyperlink_target(instruction.replace("\x01", "")):
                yield Link(href, "a.href", " ".join(shown.replace("\x01", "").split()))


def slide_margins(stream: bytes) -> Iterator[str]:
    """The paragraphs of notes pages, headers, footers and comments, and the fixed text of masters."""
    for text in _margin_texts(memoryview(stream), 0, 0, 0):
        yield from (line for line in re.split("[\r\v]", text) if line.strip(" *"))  # "*" stands for a page number


def _page_of(kind: int, page: int) -> int:
    return kind if kind in (_NOTES, _MASTER) or (kind, page) == (_SHAPE, _MASTER) else page


def _margin_texts(data: memoryview, parent: int, page: int, depth: int) -> Iterator[str]:
    """`page` is the kind of record that holds these, if it is a notes page, a master or a master's shape."""
    check_depth(depth)
    offset = 0
    while offset + _RECORD_HEADER.size <= len(data):
        flags, kind, size = _RECORD_HEADER.unpack_from(data, offset)
        offset += _RECORD_HEADER.size + size
        body = data[offset - size : offset]
        if kind == _NOTES_ATOM and body[:4] in _MASTER_IDS:
            page = _MASTER
        elif kind == _SHAPE and page == _MASTER and _PROMPT.search(body):
            continue
        elif flags & 15 == 15 or kind == _TAG_DATA:
            yield from _margin_texts(body, kind, _page_of(kind, page), depth + 1)
        elif kind == _TEXT_BYTES and page in (_NOTES, _SHAPE):
            yield str(body, "latin-1")
        elif (kind == _TEXT_CHARS and page in (_NOTES, _SHAPE)) or (
            kind == _STRING and parent in (_HEADERS_FOOTERS, _COMMENT)
        ):
            yield str(body, "utf-16-le", "replace")

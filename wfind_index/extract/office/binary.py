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
_TEXT_CHARS, _TEXT_BYTES, _STRING = 4000, 4008, 4026
_MASTER_IDS = (b"\0\0\0\0", b"\0\0\0\x80")


def word_links(stream: bytes) -> Iterator[Link]:
    """The links of every story, headers and notes included. Word stores each stretch of text in one of two forms."""
    for text in (stream.decode("cp1252", "replace"), stream.decode("utf-16-le", "replace")):
        for instruction, shown in _LINK_FIELD.findall(text):
            if href := hyperlink_target(instruction.replace("\x01", "")):
                yield Link(href, "a.href", " ".join(shown.replace("\x01", "").split()))


def slide_margins(stream: bytes) -> Iterator[str]:
    """The paragraphs of notes pages, headers, footers and comments."""
    for text in _margin_texts(memoryview(stream), 0, False, 0):
        yield from (line for line in re.split("[\r\v]", text) if line.strip(" *"))  # "*" stands for a page number


def _margin_texts(data: memoryview, parent: int, in_notes: bool, depth: int) -> Iterator[str]:
    check_depth(depth)
    offset = 0
    while offset + _RECORD_HEADER.size <= len(data):
        flags, kind, size = _RECORD_HEADER.unpack_from(data, offset)
        offset += _RECORD_HEADER.size + size
        body = data[offset - size : offset]
        if kind == _NOTES_ATOM and body[:4] in _MASTER_IDS:
            return
        if flags & 15 == 15 or kind == _TAG_DATA:
            yield from _margin_texts(body, kind, in_notes or kind == _NOTES, depth + 1)
        elif kind == _TEXT_BYTES and in_notes:
            yield str(body, "latin-1")
        elif (kind == _TEXT_CHARS and in_notes) or (kind == _STRING and parent in (_HEADERS_FOOTERS, _COMMENT)):
            yield str(body, "utf-16-le", "replace")

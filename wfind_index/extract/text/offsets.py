"""Parsers written in C or Rust count bytes, and a document's offsets count characters."""

import re
from bisect import bisect_left
from collections.abc import Callable

_CONTINUATION_BYTE = re.compile(rb"[\x80-\xbf]")


def character_offsets(utf8: bytes) -> Callable[[int], int]:
    extra = [] if utf8.isascii() else [byte.start() for byte in _CONTINUATION_BYTE.finditer(utf8)]
    return (lambda offset: offset - bisect_left(extra, offset)) if extra else int

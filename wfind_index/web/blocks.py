"""Dividing a document's text into the blocks that the reader shows. Only offsets are handled here."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from wfind_index.extract.model import Details

Kind = Literal["heading", "paragraph", "term", "lines", "code", "row", "source", "page"]

PART_SIZE = 400_000  # characters that a browser lays out without a pause
_SOURCE_TYPES = ("text/plain", "text/markdown")
_BLOCK = re.compile(r"[^\n]+(?:\n[^\n]+)*")
_ROW = re.compile(r"\S[^\n\t]*\t")
_CODE = re.compile(r"^[ \t]|  |[=;{}()<>$]", re.MULTILINE)
_PROMPTS = (">>> ", "$ ", " ", "\t")
PERMALINK = "¶"


class Block(NamedTuple):
    kind: Kind
    start: int
    end: int
    number: int = 0  # a heading's level, or a page's number
    menu: bool = False


def parts(text: str) -> list[tuple[int, int]]:
    """A long text is read in parts, which end with a line where they can."""
    cuts = [0]
    while len(text) - cuts[-1] > PART_SIZE:
        limit = cuts[-1] + PART_SIZE
        cuts.append(text.rfind("\n", limit - PART_SIZE // 2, limit) + 1 or limit)
    return list(pairwise([*cuts, len(text)]))


def blocks(text: str, mime: str, details: Details, start: int, end: int) -> list[Block]:
    """All that is not white space between `start` and `end` is in exactly one block."""
    source = mime in _SOURCE_TYPES
    headings = sorted((*_heading_span(text, first, last, source), level) for level, first, last in details.headings)
    menus = details.navigation
    pages: dict[int, int] = {}
    if details.paged:
        pages = {offset: page for page, offset in enumerate([0, *(gap.end() for gap in re.finditer("\f", text))], 1)}
    edges = {*pages, *(edge for span in (*headings, *menus) for edge in span[:2])}
    menu_starts, menu_ends = (sorted(span[side] for span in menus) for side in (0, 1))
    found: list[Block] = []
    for first, last in pairwise([start, *sorted(edge for edge in edges if start < edge < end), end]):
        if first in pages:
            found.append(Block("page", first, first, pages[first]))
        menu = bisect_right(menu_starts, first) > bisect_right(menu_ends, first)
        before = bisect_right(headings, first, key=lambda heading: heading[0])
        level = headings[before - 1][2] if before and first < headings[before - 1][1] else 0
        if level or source:
            pieces = _whole(text, first, last, "heading" if level else "source")
        else:
            pieces = _prose(text, first, last, details.paged)
        for block in pieces:
            block = block._replace(number=level, menu=menu)
            if found and block.kind == found[-1].kind == "code" and found[-1].menu == menu:
                block = block._replace(start=found.pop().start)  # code has blank lines of its own
            found.append(block)
    return found


def _heading_span(text: str, start: int, end: int, source: bool) -> tuple[int, int]:
    """In Markdown, the signs before a heading stay with it."""
    return text.rfind("\n", 0, start) + 1 if source else start, end


def _whole(text: str, start: int, end: int, kind: Kind) -> Iterator[Block]:
    piece = text[start:end]
    if piece.strip():
        yield Block(kind, end - len(piece.lstrip("\n")), start + len(piece.rstrip()))


def _prose(text: str, start: int, end: int, paged: bool) -> Iterator[Block]:
    """The store keeps lines and tabs but not the tags they came from, so code and tables are told by their look."""
    for found in _BLOCK.finditer(text, start, end):
        piece, first = found[0].rstrip(), found.start()
        if not piece:
            continue
        lines = piece.split("\n")
        if all(map(_ROW.match, lines)):
            for line in lines:
                yield Block("row", first, first + len(line))
                first += len(line) + 1
            continue
        kind: Kind
        if paged:
            kind = "lines"
        elif len(lines) > 1:
            kind = "code" if _CODE.search(piece) else "lines"
        else:
            kind = "term" if piece.endswith(PERMALINK) else "code" if piece.startswith(_PROMPTS) else "paragraph"
        yield Block(kind, first, first + len(piece))

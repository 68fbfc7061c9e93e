"""A tree for a document whose reader gave none: its stored headings, and paragraphs between blank lines and pages."""

import re
from collections.abc import Iterator

from wfind_index.structure.nodes import Heading, Lines, Node, Paragraph
from wfind_index.structure.sections import Outlined

_BLOCK = re.compile(r"[^\n\f]+(?:\n[^\n\f]+)*")
_ALIGNED = re.compile(r"\t|^  ", re.MULTILINE)


def fallback_blocks(
    text: str, details: Outlined, own_lines: bool = False, start: int = 0, end: int | None = None
) -> list[Node]:
    """The blocks between two offsets. With `own_lines`, as for a text file, no text is taken for paragraphs."""
    end = len(text) if end is None else end
    between = _lines if own_lines else _paragraphs
    blocks: list[Node] = []
    done = start
    for level, first, last in sorted(details.headings, key=lambda heading: heading[1]):
        if done <= first < end:
            blocks += between(text, done, first)
            done = min(last, end)
            blocks.append(Heading(first, done, level=level))
    return [*blocks, *between(text, done, end)]


def _lines(text: str, start: int, end: int) -> Iterator[Node]:
    piece = text[start:end]
    if piece and not piece.isspace():
        yield Lines(end - len(piece.lstrip("\n")), start + len(piece.rstrip()))


def _paragraphs(text: str, start: int, end: int) -> Iterator[Node]:
    for block in _BLOCK.finditer(text, start, end):
        if not block[0].isspace():
            yield (Lines if _ALIGNED.search(block[0]) else Paragraph)(*block.span())

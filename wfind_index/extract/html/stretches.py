"""The tree of one stretch of a page that was read before, at the cost of that stretch alone."""

import re

from wfind_index.extract.html.reader import read
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source
from wfind_index.structure.nodes import Node

_HEADING_TAG = re.compile(rb"<[hH][1-6][\s>]")


def blocks_between(markup: bytes, page: Extracted, start: int, end: int) -> list[Node] | None:
    """Each offset is a heading's or an end of the text. None unless the markup between gives that very text."""
    tags = [tag.start() for tag in _HEADING_TAG.finditer(markup)]
    places = dict(zip(sorted(at for _, at, _ in page.headings), tags, strict=False))
    places |= {0: 0, len(page.text): len(markup)}
    if start not in places or end not in places:
        return None
    found = read(Source(markup[places[start] : places[end]], page.charset, structured=True))
    if found.text.rstrip() != page.text[start:end].rstrip():
        return None
    waiting = list(found.blocks)
    while waiting:
        node = waiting.pop()
        node.start, node.end = node.start + start, node.end + start
        waiting += node.children
    return list(found.blocks)

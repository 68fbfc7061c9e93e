"""A long document is read in parts."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from wfind_index.structure.nodes import Description, Heading, Inline, Node, Row
from wfind_index.structure.sections import Span

PART_SIZE = 400_000  # characters that a browser lays out without a pause


def parts(text: str, blocks: Sequence[Node]) -> list[Span]:
    """Each ends before a heading if it can, else between blocks, else with a line."""
    cuts = [0]
    while len(text) - cuts[-1] > PART_SIZE:
        limit = cuts[-1] + PART_SIZE
        earliest = limit - PART_SIZE // 2
        cuts.append(_block_start(blocks, earliest, limit) or text.rfind("\n", earliest, limit) + 1 or limit)
    return list(pairwise([*cuts, len(text)]))


def _block_start(blocks: Sequence[Node], earliest: int, limit: int) -> int | None:
    first, last = (bisect_right(blocks, offset, key=lambda node: node.start) for offset in (earliest, limit))
    candidates = [node for node in blocks[first:last] if not isinstance(node, Inline | Description)]
    if candidates:
        return ([node for node in candidates if isinstance(node, Heading)] or candidates)[-1].start
    if not last or isinstance(blocks[last - 1], Row):
        return None
    return _block_start(blocks[last - 1].children, earliest, limit)

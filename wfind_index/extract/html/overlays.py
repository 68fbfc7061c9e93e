"""Adding to a finished tree what lies across its nodes: a line through text, a direction, a sign."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node
from wfind_index.structure.notation import STRUCK

_LINES = (nodes.Paragraph, nodes.Heading, nodes.Term, nodes.Title, nodes.Inline)
_WHOLE = (nodes.CodeBlock, nodes.Formula, nodes.Tick, nodes.Sign)
_DEEPEST = 60


def overlay(parent: Node, inline: Node, text: str, depth: int = 0) -> None:
    """Put a copy of `inline` around its text in each line that it reaches."""
    start, end = max(inline.start, parent.start), min(inline.end, parent.end)
    if start >= end or isinstance(parent, _WHOLE) or depth > _DEEPEST:
        return
    first, last = _touching(parent, start, end)
    touched = parent.children[first:last]
    if not isinstance(parent, _LINES) or any(child.start < start or child.end > end for child in touched):
        for child in touched:
            overlay(child, inline, text, depth + 1)
        return
    copy = replace(inline, start=start, end=end, children=touched)
    parent.children[first:last] = [copy]
    if isinstance(copy, nodes.Struck) and end - start > len(STRUCK):
        for at in (start, end - len(STRUCK)):
            if text.startswith(STRUCK, at):
                hide(copy, at, at + len(STRUCK))


def hide(parent: Node, start: int, end: int) -> None:
    """Make a Sign of the text between two offsets, in the innermost node that holds it."""
    first, last = _touching(parent, start, end)
    if first == last and isinstance(parent, _LINES) and not isinstance(parent, nodes.Sign):
        parent.children.insert(first, nodes.Sign(start, min(end, parent.end)))
    elif last == first + 1 and parent.children[first].start <= start:
        hide(parent.children[first], start, end)


def _touching(parent: Node, start: int, end: int) -> tuple[int, int]:
    first = bisect_right(parent.children, start, key=lambda child: child.end)
    return first, max(bisect_left(parent.children, end, key=lambda child: child.start), first)

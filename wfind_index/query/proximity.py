"""Whether the matches of a group's operands fit in one window."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wfind_index.language.tree import Expression, Group, Phrase, Regex
from wfind_index.query.matching import Span, spans
from wfind_index.text.reading import Reading

_FAR = 1 << 62


class Window(NamedTuple):
    start: int
    end: int
    last_word: int


EVERYWHERE = Window(0, _FAR, _FAR)


class Proximity:
    """One group over one text. `whole` answers for the tests that speak of the whole document."""

    def __init__(self, reading: Reading, whole: Callable[[Expression], bool], root: Expression) -> None:
        self._reading, self._whole = reading, whole
        self._in_flat = _counts_characters(root)
        self._spans: dict[int, list[Span]] = {}

    def holds(self, node: Expression, window: Window = EVERYWHERE) -> bool:
        if isinstance(node, Phrase | Regex):
            return next(self._inside(node, window), None) is not None
        if isinstance(node, Group):
            return next(self._qualifying(node, window), None) is not None
        return self._whole(node)

    def places(self, node: Expression) -> Iterator[tuple[int, int]]:
        """The matches that lie in a qualifying window, in order, as spans of the text's bytes."""
        found = sorted({(span.start, span.end) for span in self._matches(node)})
        return self._reading.to_encoded(found) if self._in_flat else iter(found)

    def _matches(self, node: Expression, window: Window = EVERYWHERE) -> Iterator[Span]:
        """A match in several windows comes several times."""
        if isinstance(node, Phrase | Regex):
            yield from self._inside(node, window)
        elif isinstance(node, Group):
            for inner in self._qualifying(node, window):
                for operand in node.operands:
                    yield from self._matches(operand, inner)

    def _qualifying(self, group: Group, window: Window) -> Iterator[Window]:
        if not self._enough(group, window):
            return
        if not group.near:
            yield window
            return
        # A window that qualifies can be moved right until it starts at a match, so only those are tried.
        furthest = (-1, -1)
        for start, first_word in sorted(set(self._starts(group, window))):
            inner = self._narrowed(group, window, start, first_word)
            if inner[1:] != furthest and self._enough(group, inner):
                yield inner
            furthest = inner[1:]  # a later start with the same reach adds nothing
        if self._enough(group, nowhere := Window(_FAR, 0, 0)):
            yield nowhere

    def _enough(self, group: Group, window: Window) -> bool:
        missing, spare = group.need, len(group.operands) - group.need
        for operand in group.operands:
            if missing <= 0 or spare < 0:
                break
            if self.holds(operand, window):
                missing -= 1
            else:
                spare -= 1
        return missing <= 0

    def _narrowed(self, group: Group, window: Window, start: int, first_word: int) -> Window:
        _, end, last_word = window
        if group.wordnear is not None:
            last_word = min(last_word, first_word + group.wordnear)
        if group.charnear is not None:
            end = min(end, start + group.charnear + 1)
        if group.paragraph:
            end = min(end, self._reading.block_end(start))
        return Window(start, end, last_word)

    def _starts(self, node: Expression, window: Window) -> Iterator[tuple[int, int]]:
        if isinstance(node, Phrase | Regex):
            yield from ((span.start, span.first_word) for span in self._inside(node, window))
        elif isinstance(node, Group):
            for operand in node.operands:
                yield from self._starts(operand, window)

    def _inside(self, pattern: Phrase | Regex, window: Window) -> Iterator[Span]:
        if id(pattern) not in self._spans:
            self._spans[id(pattern)] = spans(pattern, self._reading, self._in_flat)
        found = self._spans[id(pattern)]
        for place in range(bisect_left(found, (window.start,)), len(found)):
            span = found[place]
            if span.start >= window.end or span.first_word > window.last_word:
                return
            if span.end <= window.end and span.last_word <= window.last_word:
                yield span


def _counts_characters(node: Expression) -> bool:
    """Whether matches must be placed in the flat text, which costs far more than numbering their words."""
    if isinstance(node, Group):
        return node.charnear is not None or node.paragraph or any(map(_counts_characters, node.operands))
    return isinstance(node, Regex)

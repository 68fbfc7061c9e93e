"""A page's main content as passages: a section each, or a part of a long one."""

from bisect import bisect_right
from typing import NamedTuple

from wfind_index.structure.sections import DEEPEST_HEADING, Outlined, main_spans

LENGTH = 900  # characters, about; a passage ends with its paragraph
_SHORTEST_REST = 250
_GAP = len("\n\n")


class Heading(NamedTuple):
    """Or the term of a definition."""

    start: int
    end: int
    is_term: bool


class Span(NamedTuple):
    start: int
    end: int
    under: tuple[Heading, ...]  # outermost first


class Passages:
    """In order. A heading with nothing under it goes with what follows, and the title is no passage by itself.

    A question reads many pages, so this makes one light pass where `sections` would work out ends and anchors too.
    """

    def __init__(self, text: str, details: Outlined, title: str) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.heading_ends: list[int] = []  # of the heading that each begins with; else its start
        self._under: list[tuple[tuple[int, int, int, int], ...]] = []
        self._text, self._title_end = text, len(title) + _GAP if title and text.startswith(title + "\n\n") else 0
        openings = {
            start: (start, stop, DEEPEST_HEADING + depth, end) for depth, start, stop, end in details.definitions
        }
        for level, start, stop in details.headings:
            openings[start] = start, stop, level, openings[start][3] if start in openings else 0
        self._cut(sorted(openings.values()), main_spans(details, len(text)))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, number: int) -> Span:
        under = tuple(Heading(start, end, bool(term_end)) for start, end, _, term_end in self._under[number])
        return Span(self.starts[number], self.ends[number], under)

    def at(self, offset: int) -> int:
        """The number of the passage that holds an offset, or else of the next, or else of the last."""
        return min(bisect_right(self.ends, offset), len(self) - 1)

    def _cut(self, openings: list[tuple[int, int, int, int]], main: list[tuple[int, int]]) -> None:
        """An opening has its start and end, its level, and for a term the end of its description."""
        under: tuple[tuple[int, int, int, int], ...] = ()
        waiting = openings[::-1]
        for first, last in main:
            start = heading_end = max(first, self._title_end)
            while waiting and waiting[-1][0] < last:
                opening = waiting.pop()
                if opening[0] < first:
                    continue
                if opening[0] - heading_end > _GAP:
                    self._add(start, opening[0], heading_end, under)
                    start = opening[0]
                start, heading_end = min(start, opening[0]), opening[1]
                while under and (under[-1][3] <= opening[0] if under[-1][3] else under[-1][2] >= opening[2]):
                    under = under[:-1]
                under += (opening,)
            if last - start > _GAP:
                self._add(start, last, heading_end, under)

    def _add(self, start: int, end: int, heading_end: int, under: tuple[tuple[int, int, int, int], ...]) -> None:
        while start < end:
            cut = end if end - start <= LENGTH + _SHORTEST_REST else self._cut_after(start, end)
            self.starts.append(start)
            self.ends.append(cut)
            self.heading_ends.append(max(heading_end, start))
            self._under.append(under)
            start = cut

    def _cut_after(self, start: int, end: int) -> int:
        earliest, latest = start + LENGTH * 2 // 3, min(start + 2 * LENGTH, end - _SHORTEST_REST)
        for gap in ("\n\n",) if end - start < 2 * LENGTH else ("\n\n", "\f", "\n", ". ", " ", ""):
            if (cut := self._text.find(gap, earliest, latest)) >= 0:
                return cut + len(gap)
        return end

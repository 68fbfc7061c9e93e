"""Cutting chosen lines out of a text, for -lines and grep.

A common word is on a hundred thousand lines, so they are handled by the thousand, a column at a time, in loops that
run in C. A line is known by the offset of its first byte.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from typing import NamedTuple

from wfind_index.text.folding import LINE_HYPHEN

Span = tuple[int, int]

# The matches in a line, as spans of its characters, given its start and its text as it is stored.
Marker = Callable[[int, str], list[Span]]
# The starts of some lines, in order and after those of the batch before.
Batch = tuple[list[int], Marker]

NEWLINE = b"\n"


class Line(NamedTuple):
    number: int  # from 1, as `show` prints the text
    page: int | None
    text: str
    marks: list[Span]  # the matches in `text`
    context: bool = False  # it is there only because it is near a chosen line


class Lines:
    """Some lines of one document, by column. Iterating gives each as a Line, and only then are its marks found."""

    __slots__ = ("_marker", "_starts", "_stored", "chosen", "numbers", "pages")

    def __init__(
        self, starts: list[int], numbers: list[int], pages: list[int] | None, stored: str, marker: Marker
    ) -> None:
        self._starts, self._marker = starts, marker
        self.numbers, self.pages = numbers, pages
        self._stored = stored
        self.chosen: set[int] | None = None  # the starts of those that are not context; None for all

    @property
    def text(self) -> str:
        """With a line feed between any two."""
        return self._stored.replace(LINE_HYPHEN, "-")

    def __iter__(self) -> Iterator[Line]:
        pages: Iterable[int | None] = self.pages or repeat(None)
        stored_lines = self._stored.split("\n")
        for start, number, page, stored in zip(self._starts, self.numbers, pages, stored_lines, strict=False):
            text = stored.replace(LINE_HYPHEN, "-")
            if self.chosen is None or start in self.chosen:
                yield Line(number, page, text, self._marker(start, stored))
            else:
                yield Line(number, page, text, [], context=True)


class Cutter:
    """Goes once through a text in UTF-8. `data` is the text with page breaks as line breaks."""

    def __init__(self, encoded: bytes, paged: bool) -> None:
        self._encoded, self._paged = encoded, paged
        self.data = encoded.replace(b"\f", NEWLINE) if paged else encoded
        self._offset, self._number, self._page = 0, 1, 1

    def lines(
        self, batches: Iterable[Batch], before: int = 0, after: int = 0, within: Sequence[Span] | None = None
    ) -> Iterator[Lines]:
        """The chosen lines with their context, which keeps `within` these spans of whole lines."""
        if before or after:
            return self._with_context(batches, before, after, [(0, len(self.data))] if within is None else within)
        return (self._cut(starts, marker) for starts, marker in batches if starts)

    def _cut(self, starts: list[int], marker: Marker) -> Lines:
        previous = [self._offset, *starts]
        self._offset = starts[-1]
        numbers = list(accumulate(map(self.data.count, repeat(NEWLINE), previous, starts), initial=self._number))[1:]
        self._number = numbers[-1]
        pages = None
        if self._paged:
            pages = list(accumulate(map(self._encoded.count, repeat(b"\f"), previous, starts), initial=self._page))[1:]
            self._page = pages[-1]
        return Lines(starts, numbers, pages, joined_lines(self.data, starts).decode(), marker)

    def _with_context(
        self, batches: Iterable[Batch], before: int, after: int, within: Sequence[Span]
    ) -> Iterator[Lines]:
        done = high = 0  # the first line not yet taken, and the end of the span that the last chosen one is in
        for starts, marker in batches:
            wanted: list[int] = []
            for start in starts:
                if following := self._following(done, min(start, high), after):
                    wanted += following
                    done = line_end(self.data, following[-1]) + 1
                low, high = within[bisect_right(within, start, key=lambda span: span[0]) - 1]
                wanted += self._preceding(start, max(done, low), before)
                wanted.append(start)
                done = line_end(self.data, start) + 1
            if wanted:
                lines = self._cut(wanted, marker)
                lines.chosen = set(starts)
                yield lines
        if following := self._following(done, high, after):
            lines = self._cut(following, marker)
            lines.chosen = set()
            yield lines

    def _following(self, start: int, limit: int, most: int) -> list[int]:
        starts: list[int] = []
        while start < limit and len(starts) < most:
            starts.append(start)
            start = line_end(self.data, start) + 1
        return starts

    def _preceding(self, start: int, limit: int, most: int) -> list[int]:
        starts: list[int] = []
        while start > limit and len(starts) < most:
            start = line_start(self.data, start - 1)
            starts.append(start)
        return starts[::-1]


def line_start(data: bytes, offset: int) -> int:
    return data.rfind(NEWLINE, 0, offset) + 1


def line_end(data: bytes, offset: int) -> int:
    end = data.find(NEWLINE, offset)
    return len(data) if end < 0 else end


def joined_lines(data: bytes, starts: Sequence[int]) -> bytes:
    """The lines that start there, with a line feed between any two."""
    ends = list(map(data.find, repeat(NEWLINE), starts))
    if ends[-1] < 0:
        ends[-1] = len(data)
    return NEWLINE.join([data[start:end] for start, end in zip(starts, ends, strict=True)])

"""Lines and runs of words that know their place in the text, for markup that is parsed line by line."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple


class Line(NamedTuple):
    indent: int  # columns
    start: int  # the offset of `text`
    text: str  # with no space around it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def part(self, first: int, last: int | None = None) -> "Line":
        piece = self.text[first:last]
        skipped = first + len(piece) - len(piece.lstrip())
        return Line(self.indent + skipped, self.start + skipped, piece.strip())


def lines_of(text: str, start: int = 0) -> list[Line]:
    found = []
    for line in text.split("\n"):
        blanks = len(line) - len(line.lstrip())
        found.append(Line(len(line[:blanks].expandtabs()), start + blanks, line.strip()))
        start += len(line) + 1
    return found


def trimmed(lines: Sequence[Line]) -> Sequence[Line]:
    """Without the blank lines around them."""
    first, last = 0, len(lines)
    while first < last and not lines[first].text:
        first += 1
    while first < last and not lines[last - 1].text:
        last -= 1
    return lines[first:last]


def paragraph_end(lines: Sequence[Line], at: int) -> int:
    while at < len(lines) and lines[at].text:
        at += 1
    return at


class Words:
    """Lines joined by line feeds, so that a pattern can reach across them. Its own places count in `text`."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.text = "\n".join([line.text for line in lines])
        self._lines = lines
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)][: len(lines)]

    def offset(self, place: int) -> int:
        number = bisect_right(self._starts, place) - 1
        return self._lines[number].start + place - self._starts[number]

    def pieces(self, first: int, last: int) -> Iterator[tuple[str, int]]:
        """The part of each line between two places, with its offset."""
        for piece in self.text[first:last].split("\n"):
            yield piece, self.offset(first)
            first += len(piece) + 1

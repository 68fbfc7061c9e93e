"""Finding places in a text: its words by number, and its characters from those of a simplified form.

Both take a loop over every word or line. A long text has few matches, so only the chunks that hold one get that loop.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate, pairwise

from wfind_index.text.words import spaced, word_spans

CHUNK = 1000  # characters, and then on to the next start of a word

_Piece = tuple[int, int, int, int]  # start and end in the text, then in the simple form


def _chunks(text: str) -> list[tuple[int, int]]:
    cuts, gap = [0], re.compile(r"[ \n]\S")
    while found := gap.search(text, cuts[-1] + CHUNK):
        cuts.append(found.end() - 1)
    return list(pairwise([*cuts, len(text)]))


class WordMap:
    """The words of a folded text, numbered from 0."""

    def __init__(self, folded: str) -> None:
        self._text, self._chunks = folded, _chunks(folded)
        self._firsts = [0, *accumulate(len(spaced(folded[start:end]).split()) for start, end in self._chunks)]
        self._spans: dict[int, list[tuple[int, int]]] = {}

    def span(self, number: int) -> tuple[int, int]:
        chunk = bisect_right(self._firsts, number) - 1
        return self._spans_in(chunk)[number - self._firsts[chunk]]

    def touched(self, start: int, end: int) -> tuple[int, int]:
        """The first and last word of a span. If it begins outside a word, the first is the next one."""
        first_chunk, last_chunk = (bisect_left(self._chunks, (offset + 1,)) - 1 for offset in (start, end))
        first = self._firsts[first_chunk] + bisect_right(self._spans_in(first_chunk), start, key=lambda span: span[1])
        return first, max(first, self._firsts[last_chunk] + bisect_left(self._spans_in(last_chunk), (end,)) - 1)

    def _spans_in(self, chunk: int) -> list[tuple[int, int]]:
        if chunk not in self._spans:
            start, end = self._chunks[chunk]
            self._spans[chunk] = [(start + first, start + last) for first, last in word_spans(self._text[start:end])]
        return self._spans[chunk]


class OffsetMap:
    """Offsets in a text against offsets in a simplified form of it, in which one space parts any two pieces."""

    # A piece is a stretch of plain ASCII with single spaces, which maps one to one, or else one run of non-spaces.
    _PIECE = r"[!-~]++(?!\S)(?: [!-~]++(?!\S))*+|\S+"

    def __init__(self, text: str, simplify: Callable[[str], str]) -> None:
        self._text, self._simplify = text, simplify
        self._chunks = self._measured(_chunks(text), 0)
        self._pieces: dict[_Piece, list[_Piece]] = {}

    def _measured(self, spans: list[tuple[int, int]], offset: int) -> list[_Piece]:
        pieces = []
        for start, end in spans:
            if length := len(self._simplify(self._text[start:end])):
                pieces.append((start, end, offset, offset + length))
                offset += length + 1
        return pieces

    def _piece_at(self, offset: int, side: int) -> _Piece:
        """The last piece to start by this offset, or else the first. `side` is 0 in the text, 2 in the simple form."""

        def among(pieces: list[_Piece]) -> _Piece:
            return pieces[max(bisect_right(pieces, offset, key=lambda piece: piece[side]) - 1, 0)]

        chunk = among(self._chunks)
        if chunk not in self._pieces:
            spans = [found.span() for found in re.compile(self._PIECE).finditer(self._text, *chunk[:2])]
            self._pieces[chunk] = self._measured(spans, chunk[2])
        return among(self._pieces[chunk])

    def to_text(self, start: int, end: int) -> tuple[int, int]:
        if not self._chunks:
            return 0, 0
        first, after = self._source_of(start)
        return first, first if end <= start else after if end == start + 1 else self._source_of(end - 1)[1]

    def _source_of(self, offset: int) -> tuple[int, int]:
        """The characters of the text that one simple character comes from."""
        start, end, simple_start, simple_end = self._piece_at(offset, 2)
        inside = offset - simple_start
        if offset >= simple_end:
            return end, min(end + 1, len(self._text))
        if self._is_one_to_one(start, end, simple_end - simple_start):
            return start + inside, start + inside + 1

        def length_up_to(stop: int) -> int:
            return len(self._simplify(self._text[start:stop]))

        stops = range(start, end + 1)
        first = start + bisect_right(stops, inside, key=length_up_to) - 1
        return first, start + bisect_right(stops, length_up_to(first + 1), key=length_up_to) - 1

    def _is_one_to_one(self, start: int, end: int, simple_length: int) -> bool:
        """Equal lengths are not enough: one character may be dropped where another is doubled."""
        if end - start != simple_length:
            return False
        piece = self._text[start:end]
        return piece.isascii() or all(map(self._simplify, set(piece)))

    def from_text(self, start: int, end: int) -> tuple[int, int]:
        return (self._simple_offset(start), self._simple_offset(end)) if self._chunks else (0, 0)

    def _simple_offset(self, offset: int) -> int:
        start, end, simple_start, simple_end = self._piece_at(offset, 0)
        if offset < start:
            return simple_start
        if offset >= end:
            return simple_end + (offset > end)
        if self._is_one_to_one(start, end, simple_end - simple_start):
            return simple_start + offset - start
        return simple_start + len(self._simplify(self._text[start:offset]))

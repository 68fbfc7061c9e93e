"""A text as tests see it, and the way back from a match to the place where it stands."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from wfind_index.text.folding import LINE_HYPHEN, collapse, flatten, lower
from wfind_index.text.words import spaced, word_spans


class Reading:
    """Views of one text, each worked out when first needed. Offsets count characters of `flat`."""

    def __init__(self, load_text: Callable[[], str], load_flat: Callable[[], str] | None = None) -> None:
        self._load_text = load_text
        self._load_flat = load_flat

    @classmethod
    def of(cls, text: str) -> "Reading":
        return cls(lambda: text)

    def with_hyphens(self) -> "Reading":
        """The other way to read hyphens at line ends: as part of the text, as in "well-known"."""
        return Reading(lambda: self.text.replace(LINE_HYPHEN, "-"))

    @cached_property
    def text(self) -> str:
        return self._load_text()

    @cached_property
    def flat(self) -> str:
        return self._load_flat() if self._load_flat else flatten(self.text)

    @cached_property
    def unfolded(self) -> str:
        return _unfolded(self.text)

    @cached_property
    def words(self) -> list[str]:
        return spaced(lower(self.flat)).split()

    @cached_property
    def cased_words(self) -> list[str]:
        return spaced(self.flat).split()

    @cached_property
    def word_spans(self) -> list[tuple[int, int]]:
        return word_spans(self.flat)

    def word_at(self, offset: int) -> int:
        """The position of the word that holds this character, or else of the next word."""
        return bisect_right(self.word_spans, offset, key=lambda span: span[1])

    def words_touched(self, start: int, end: int) -> tuple[int, int]:
        first = self.word_at(start)
        return first, max(first, bisect_left(self.word_spans, end, key=lambda span: span[0]) - 1)

    def block_end(self, offset: int) -> int:
        """Where the block that holds this character ends."""
        return self._block_ends[min(bisect_left(self._block_ends, offset + 1), len(self._block_ends) - 1)]

    @cached_property
    def _block_ends(self) -> list[int]:
        lengths = (len(flatten(block)) for block in re.split(r"\n\s*\n|\f", self.text))
        return [end - 1 for end in accumulate(length + 1 for length in lengths if length)] or [0]

    def to_text(self, start: int, end: int) -> tuple[int, int]:
        """A span of `flat` as a span of `text`."""
        return self._flat_map.to_text(start, end)

    def from_unfolded(self, start: int, end: int) -> tuple[int, int]:
        """A span of `unfolded` as a span of `flat`."""
        if self.flat == self.unfolded:
            return start, end
        return self._flat_map.from_text(*self._unfolded_map.to_text(start, end))

    @cached_property
    def _flat_map(self) -> "_OffsetMap":
        return _OffsetMap(self.text, flatten)

    @cached_property
    def _unfolded_map(self) -> "_OffsetMap":
        return _OffsetMap(self.text, _unfolded)


def _unfolded(text: str) -> str:
    return collapse(text.replace(LINE_HYPHEN, ""))


class _OffsetMap:
    """Offsets in a text against offsets in a simplified form of it, in which one space parts any two pieces."""

    # A piece is a stretch of plain ASCII with single spaces, which maps one to one, or else one run of non-spaces.
    _PIECE = r"[!-~]++(?!\S)(?: [!-~]++(?!\S))*+|\S+"

    def __init__(self, text: str, simplify: Callable[[str], str]) -> None:
        self._text, self._simplify = text, simplify
        self._pieces: list[tuple[int, int, int, int]] = []  # start and end in the text, then in the simple form
        offset = 0
        for piece in re.finditer(self._PIECE, text):
            length = len(piece[0]) if piece[0].isascii() else len(simplify(piece[0]))
            if length:
                self._pieces.append((*piece.span(), offset, offset + length))
                offset += length + 1

    def to_text(self, start: int, end: int) -> tuple[int, int]:
        if not self._pieces:
            return 0, 0
        first, after = self._source_of(start)
        return first, first if end <= start else after if end == start + 1 else self._source_of(end - 1)[1]

    def _source_of(self, offset: int) -> tuple[int, int]:
        """The characters of the text that one simple character comes from."""
        start, end, simple_start, simple_end = self._pieces[bisect_right(self._pieces, offset, key=lambda p: p[2]) - 1]
        inside = offset - simple_start
        if offset >= simple_end:
            return end, min(end + 1, len(self._text))
        if end - start == simple_end - simple_start:
            return start + inside, start + inside + 1

        def length_up_to(stop: int) -> int:
            return len(self._simplify(self._text[start:stop]))

        stops = range(start, end + 1)
        first = start + bisect_right(stops, inside, key=length_up_to) - 1
        return first, start + bisect_right(stops, length_up_to(first + 1), key=length_up_to) - 1

    def from_text(self, start: int, end: int) -> tuple[int, int]:
        return self._simple_offset(start), self._simple_offset(end)

    def _simple_offset(self, offset: int) -> int:
        index = bisect_right(self._pieces, offset, key=lambda piece: piece[0]) - 1
        if index < 0:
            return 0
        start, end, simple_start, simple_end = self._pieces[index]
        if offset >= end:
            return simple_end + (offset > end)
        if end - start == simple_end - simple_start:
            return simple_start + offset - start
        return simple_start + len(self._simplify(self._text[start:offset]))

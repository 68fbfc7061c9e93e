"""A text as tests see it, and the way back from a match to the place where it stands."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Protocol

from wfind_index.text.folding import LINE_HYPHEN, collapse, flatten
from wfind_index.text.offsets import OffsetMap, WordMap
from wfind_index.text.word_view import Span, WordView

_SLICE = 8000  # bytes, and then on to the next start of a word


class Forms(Protocol):
    """A text as it is, in UTF-8 and flattened. A stored one has each at hand."""

    @property
    def text(self) -> str: ...
    @property
    def encoded(self) -> bytes: ...
    @property
    def flat(self) -> str: ...


class _Given:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def encoded(self) -> bytes:
        return self.text.encode(errors="surrogatepass")

    @cached_property
    def flat(self) -> str:
        return flatten(self.text)


class _Hyphenated:
    """The other way to read hyphens at line ends: as part of the text, as in "well-known". Every offset is kept."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms

    @cached_property
    def text(self) -> str:
        return self._forms.text.replace(LINE_HYPHEN, "-")

    @cached_property
    def encoded(self) -> bytes:
        hyphen = LINE_HYPHEN.encode()
        return self._forms.encoded.replace(hyphen, b"-" * len(hyphen))

    @cached_property
    def flat(self) -> str:
        return flatten(self.text)


class Reading:
    """Views of one text, each worked out when first needed. `start` is its place in the document's bytes."""

    def __init__(
        self, forms: Forms, start: int = 0, poll: Callable[[], None] | None = None, hyphens: bool = False
    ) -> None:
        """`poll` raises if the search is cancelled."""
        self.start, self.poll, self._written = start, poll, forms
        self._forms = _Hyphenated(forms) if hyphens else forms
        self._views: dict[tuple[bool, bool], WordView] = {}

    @classmethod
    def of(cls, text: str, start: int = 0, poll: Callable[[], None] | None = None) -> "Reading":
        return cls(_Given(text), start, poll)

    def with_hyphens(self) -> "Reading":
        return Reading(self._written, self.start, self.poll, hyphens=True)

    @property
    def text(self) -> str:
        return self._forms.text

    @property
    def encoded(self) -> bytes:
        return self._forms.encoded

    @property
    def flat(self) -> str:
        return self._forms.flat

    def word_view(self, cased: bool, foreign: bool) -> WordView:
        if (cased, foreign) not in self._views:
            self._views[cased, foreign] = WordView(self.encoded, cased, foreign)
        return self._views[cased, foreign]

    @cached_property
    def unfolded(self) -> str:
        return _unfolded(self.text)

    @cached_property
    def word_map(self) -> WordMap:
        return WordMap(self.flat)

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

    def to_encoded(self, spans: Iterable[Span]) -> Iterator[Span]:
        """Spans of `flat`, none of them empty, as spans of `encoded`."""
        slices = _Slices(self._written.encoded, hyphens=self._forms is not self._written)
        return ((slices.source_of(start)[0], slices.source_of(end - 1)[1]) for start, end in spans)

    def from_unfolded(self, start: int, end: int) -> tuple[int, int]:
        """A span of `unfolded` as a span of `flat`."""
        if self.flat == self.unfolded:
            return start, end
        return self._flat_map.from_text(*self._unfolded_map.to_text(start, end))

    @cached_property
    def _flat_map(self) -> OffsetMap:
        return OffsetMap(self.text, flatten)

    @cached_property
    def _unfolded_map(self) -> OffsetMap:
        return OffsetMap(self.text, _unfolded)


class _Slices:
    """A text in slices of whole words, decoded and measured only as far as they are asked for."""

    def __init__(self, encoded: bytes, hyphens: bool) -> None:
        self._encoded, self._hyphens = encoded, hyphens
        self._flat_starts: list[int] = []
        self._spans: list[Span] = []
        self._next_start = self._next_flat_start = 0
        self._mapped: tuple[int, str, OffsetMap] | None = None  # the slice that was last asked for

    def source_of(self, offset: int) -> Span:
        """The bytes that one character of the flat text comes from."""
        while self._next_flat_start <= offset and self._next_start < len(self._encoded):
            self._measure_next()
        if not self._spans:
            return 0, 0
        number = bisect_right(self._flat_starts, offset) - 1
        start, end = self._spans[number]
        if self._mapped is None or self._mapped[0] != number:
            text = self._encoded[start:end].decode()
            self._mapped = number, text, OffsetMap(self._as_read(text), flatten)
        _, text, offsets = self._mapped
        offset -= self._flat_starts[number]
        [(first, last)] = encoded_spans(text, [offsets.to_text(offset, offset + 1)])
        return start + first, start + last

    def _measure_next(self) -> None:
        start, gap = self._next_start, re.compile(rb"[ \n](?=\S)").search(self._encoded, self._next_start + _SLICE)
        self._next_start = gap.end() if gap else len(self._encoded)
        if length := len(flatten(self._as_read(self._encoded[start : self._next_start].decode()))):
            self._flat_starts.append(self._next_flat_start)
            self._spans.append((start, self._next_start))
            self._next_flat_start += length + 1

    def _as_read(self, text: str) -> str:
        return text.replace(LINE_HYPHEN, "-") if self._hyphens else text


def encoded_spans(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """Spans of characters, in order of their starts, as spans of the text's bytes."""
    characters = size = 0
    for start, end in spans:
        size += len(text[characters:start].encode())
        characters = start
        yield size, size + len(text[start:end].encode())


def character_spans(encoded: bytes, spans: Iterable[Span]) -> Iterator[Span]:
    """The way back."""
    characters = size = 0
    for start, end in spans:
        characters += len(encoded[size:start].decode())
        size = start
        yield characters, characters + len(encoded[start:end].decode())


def _unfolded(text: str) -> str:
    return collapse(text.replace(LINE_HYPHEN, ""))

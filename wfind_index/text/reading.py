"""A text as tests see it, and the way back from a match to the place where it stands."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from wfind_index.text.folding import LINE_HYPHEN, collapse, flatten, lower
from wfind_index.text.offsets import OffsetMap, WordMap
from wfind_index.text.words import spaced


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


def _unfolded(text: str) -> str:
    return collapse(text.replace(LINE_HYPHEN, ""))

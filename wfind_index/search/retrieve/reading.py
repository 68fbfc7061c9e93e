"""A page as one search reads it: its passages, and where in them each word of the search stands."""

from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property
from itertools import repeat
from math import log

from wfind_index.search.retrieve.concepts import Concept
from wfind_index.search.retrieve.marks import Finder, Folded
from wfind_index.search.retrieve.passages import Passages
from wfind_index.store.content.profiles import title_parts
from wfind_index.store.records.documents import Document
from wfind_index.urls.addresses import address_of

_MOST_PLACES = 3000  # of one word in one page
_CHOSE_THE_PAGE = 0.15  # what is left of the weight of a word of the title

Places = list[tuple[int, int]]  # in order


class Reading:
    """Its lists go by the concepts."""

    def __init__(self, document: Document, content_id: int, concepts: list[Concept], finders: list[Finder]) -> None:
        self.document, self.text, self.concepts, self._finders = document, document.text, concepts, finders
        self.content_id = content_id
        self.passages = Passages(self.text, document.details, document.record.title)
        self.folded = Folded(self.text)
        self.places = [
            finder.spans(self.folded, _MOST_PLACES) if content_id in concept.holders else []
            for concept, finder in zip(concepts, finders, strict=True)
        ]

    @cached_property
    def counts(self) -> list[Counter[int]]:
        """By passage. What stands in a menu is in none."""
        bounds = [offset for pair in zip(self.passages.starts, self.passages.ends, strict=True) for offset in pair]
        slots = (Counter(map(bisect_right, repeat(bounds), next(zip(*some, strict=True), ()))) for some in self.places)
        return [Counter({slot // 2: count for slot, count in some.items() if slot % 2}) for some in slots]

    @cached_property
    def titled(self) -> list[bool]:
        """Whether the title or the end of the address has it."""
        address = address_of(self.document.url)
        label = Folded(" ".join([*title_parts(self.document.record.title), *address.folders[-1:], address.name]))
        return [bool(finder.spans(label, 1)) for finder in self._finders]

    @cached_property
    def weights(self) -> list[float]:
        return [concept.weight for concept in self.concepts]

    @cached_property
    def local_weights(self) -> list[float]:
        """For choosing among its passages: by a word's rarity here, and hardly by those that chose the page."""
        total = len(self.passages) + 1
        rarities = [
            concept.trust * log(1 + total / (len(counts) + 0.5)) * (_CHOSE_THE_PAGE if titled else 1)
            for concept, counts, titled in zip(self.concepts, self.counts, self.titled, strict=True)
        ]
        whole = sum(rarities) or 1.0
        return [rarity / whole for rarity in rarities]

    @cached_property
    def spellings(self) -> dict[str, int]:
        """The number of the concept for each of its forms, and for each of their beginnings."""
        found: dict[str, int] = {}
        for number, concept in sorted(enumerate(self.concepts), key=lambda one: one[1].weight):
            for word in map("".join, concept.forms):
                found |= {word[:size]: number for size in range(min(3, len(word)), len(word) + 1)}
        return found

    def between(self, start: int, end: int) -> list[Places]:
        return [some[bisect_left(some, (start,)) : bisect_left(some, (end,))] for some in self.places]

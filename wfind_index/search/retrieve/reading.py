"""A page as one search reads it: its passages, and where in them each word of the search stands."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property
from itertools import chain, repeat
from math import log

from wfind_index.search.retrieve.marks import Folded
from wfind_index.search.retrieve.matches import Matches
from wfind_index.search.retrieve.passages import Passages
from wfind_index.store.content.profiles import title_parts
from wfind_index.store.signals import Entry
from wfind_index.urls.addresses import address_of

_MOST_PLACES, _MOST_INSIDE = 3000, 12  # of one word in a page, and in a passage
_CHOSE_THE_PAGE = 0.15  # what is left of the weight of a word of the title
_LONGEST_HEADING = 200
_NOT_THE_NAME = re.compile(r"(?<=\S)\(.*|=\S*|<\w[^>]*>|\w+\.(?=\w)|^[\d.]+ |[¶#]", re.DOTALL)

Places = list[tuple[int, int]]  # in order


class Reading:
    """Its lists go by the concepts."""

    def __init__(self, matches: Matches, entry: Entry) -> None:
        self.request, self._concepts, self._wordings = matches.request, matches.concepts, matches.wordings
        self.document = document = matches.catalog.document(entry)
        self.text, self.passages = document.text, Passages(document.text, document.details, document.record.title)
        self.weights, self.typed = [concept.weight for concept in self._concepts], self._wordings.typed
        folded = matches.folded(document)
        self._places = [
            finder.spans(folded, _MOST_PLACES) if entry.content_id in concept.holders else []
            for concept, finder in zip(self._concepts, self._wordings.finders, strict=True)
        ]

    @cached_property
    def counts(self) -> list[dict[int, int]]:
        """By passage. What stands in a menu is in none."""
        bounds = list(chain.from_iterable(zip(self.passages.starts, self.passages.ends, strict=True)))
        slots = (Counter(map(bisect_right, repeat(bounds), [start for start, _ in some])) for some in self._places)
        return [{slot // 2: count for slot, count in some.items() if slot % 2} for some in slots]

    @cached_property
    def titled(self) -> list[bool]:
        """Whether the title or the end of the address has it."""
        address = address_of(self.document.url)
        label = Folded(" ".join([*title_parts(self.document.record.title), *address.folders[-1:], address.name]))
        return [bool(finder.spans(label, 1)) for finder in self._wordings.finders]

    @cached_property
    def local_weights(self) -> list[float]:
        """For choosing among its passages: by a word's rarity here, and hardly by those that chose the page."""
        total = len(self.passages) + 1
        rarities = [
            concept.trust * log(1 + total / (len(counts) + 0.5)) * (_CHOSE_THE_PAGE if titled else 1)
            for concept, counts, titled in zip(self._concepts, self.counts, self.titled, strict=True)
        ]
        whole = sum(rarities) or 1.0
        return [rarity / whole for rarity in rarities]

    @cached_property
    def mixed_weights(self) -> list[float]:
        return [(everywhere + here) / 2 for everywhere, here in zip(self.weights, self.local_weights, strict=True)]

    def between(self, start: int, end: int) -> list[Places]:
        first, last = (start,), (end,)
        return [some[bisect_left(some, first) : bisect_left(some, last)][:_MOST_INSIDE] for some in self._places]

    def spelt(self, name: str) -> tuple[float, float]:
        """How much of a name the words spell, and the weight of those that do."""
        share, numbers = self._wordings.within(name)
        return share, sum([self.mixed_weights[number] for number in numbers])


class ReadPassage:
    """One passage of a page that has been read."""

    def __init__(self, reading: Reading, number: int) -> None:
        self.reading, self.number = reading, number
        self.span = span = reading.passages[number]
        self.inside = reading.between(span.start, span.end)
        heading_end = reading.passages.heading_ends[number]
        self.begins_term = heading_end > span.start and bool(span.under) and span.under[-1].is_term
        heading = next(
            (reading.text[start : min(end, start + _LONGEST_HEADING)] for start, end, _ in span.under[-1:]), ""
        )
        # What its section is called: -f and --force, or listdir for os.listdir(path).
        self.names = [name for one in re.split(", |\n", _NOT_THE_NAME.sub("", heading)) if (name := one.strip())]

"""The last stages of ranking: the passages of the best pages, by their words and then by their meaning."""

from collections.abc import Iterable, Mapping, Sequence, Set
from heapq import nlargest
from typing import NamedTuple, Protocol

from wfind_index.search.rank import passage_features
from wfind_index.search.rank.weights import Row, Values, used, weighted_sum
from wfind_index.search.retrieve.matches import Matches
from wfind_index.search.retrieve.passages import Span
from wfind_index.search.retrieve.reading import Reading, ReadPassage
from wfind_index.store.signals import Entry

_LARGEST = 2_000_000  # words; a larger page is not read
_EMBEDDED = 24  # passages
_MOST_ALIKE = 2  # passages of a page that its stored vectors add
_OF_A_LATE_PAGE = 3  # passages


class Meaning(Protocol):
    """Cosines between one question and passages."""

    def best(self, among: Set[int] | None, count: int) -> dict[int, float]:
        """The contents whose stored vectors come nearest."""

    def stored(self, content_id: int) -> Mapping[int, float]:
        """By the start of each passage that has a vector."""

    def cosines(self, passages: Sequence[tuple[Entry, Span]]) -> list[float]: ...


class Scored(NamedTuple):
    score: float  # what it adds to its page's
    span: Span
    values: Values


class _Skimmed(NamedTuple):
    """A page whose passages all have the rough features."""

    reading: Reading
    scores: dict[int, float]  # by passage, as are the values
    values: dict[str, Mapping[int, float]]

    def best(self, count: int) -> list[int]:
        return nlargest(count, sorted(self.scores), key=self.scores.__getitem__)


class PassageRanking:
    def __init__(self, matches: Matches, row: Row) -> None:
        self._matches, self._row = matches, row
        self._page_scores: Mapping[Entry, float] = {}
        self._scored: dict[Entry, list[Scored]] = {}

    @staticmethod
    def can_read(entry: Entry) -> bool:
        return 0 < entry.words <= _LARGEST

    def read(self, page_scores: Mapping[Entry, float], count: int, meaning: Meaning | None) -> None:
        """The best `count` passages of all, and the best of each page, get every feature."""
        self._page_scores = page_scores
        pages = {entry: self._skim(entry) for entry in page_scores}
        chosen = {entry: set(page.best(1)) for entry, page in pages.items()}
        every = [(entry, number) for entry, page in pages.items() for number in page.best(count)]
        for entry, number in nlargest(count, every, key=lambda one: page_scores[one[0]] + pages[one[0]].scores[one[1]]):
            chosen[entry].add(number)
        for entry, page in pages.items():
            stored = meaning.stored(entry.content_id) if meaning and page.scores else {}
            alike = map(page.reading.passages.at, nlargest(_MOST_ALIKE, stored, key=stored.__getitem__))
            self._scored[entry] = self._closely(page, sorted(chosen[entry].union(alike)))

    def weigh_meaning(self, meaning: Meaning, row: Row) -> None:
        """A passage that the model is not asked about counts as the least similar of those that it is."""
        every = [(entry, one) for entry, some in self._scored.items() for one in some]
        every.sort(key=lambda pair: -self._page_scores[pair[0]] - pair[1].score)
        stored = {entry: meaning.stored(entry.content_id) for entry in self._scored}
        passages = [(entry, one.span) for entry, one in every]
        cosines = {(entry, span): stored[entry][span.start] for entry, span in passages if span.start in stored[entry]}
        asked = [one for one in passages[:_EMBEDDED] if one not in cosines]
        cosines |= zip(asked, meaning.cosines(asked), strict=True)
        least = min((cosines[one] for one in passages[:_EMBEDDED]), default=0.0)
        for entry, one in every:
            one.values["meaning"] = max(cosines.get((entry, one.span), least), 0.0)
        self._scored = {entry: _in_order(some, row) for entry, some in self._scored.items()}

    def of(self, entry: Entry) -> list[Scored]:
        """A page that was not read for its rank is read now, which does not change its score."""
        if entry in self._scored or not self.can_read(entry):
            return self._scored.get(entry, [])
        page = self._skim(entry)
        return self._closely(page, page.best(_OF_A_LATE_PAGE))

    def best_values(self, entry: Entry) -> Values:
        return next((one.values for one in self._scored.get(entry, ())), {})

    def _skim(self, entry: Entry) -> _Skimmed:
        reading = Reading(self._matches, entry)
        page = _Skimmed(reading, {}, {})
        for feature, weight in used(passage_features.ROUGH, self._row) if reading.passages else ():
            page.values[feature.__name__] = values = feature(reading)
            for number, value in values.items():
                page.scores[number] = page.scores.get(number, 0.0) + weight * value
        return page

    def _closely(self, page: _Skimmed, numbers: Iterable[int]) -> list[Scored]:
        features, scored = used(passage_features.CLOSE, self._row), []
        for number in numbers:
            passage = ReadPassage(page.reading, number)
            values = {name: some.get(number, 0.0) for name, some in page.values.items()}
            scored.append(Scored(0.0, passage.span, values | {one.__name__: one(passage) for one, _ in features}))
        return _in_order(scored, self._row)


def _in_order(passages: list[Scored], row: Row) -> list[Scored]:
    scored = [Scored(weighted_sum(values, row), span, values) for _, span, values in passages]
    return sorted(scored, key=lambda one: -one.score)

"""From matches to hits in order. Each stage adds its features to the best of the stage before.

No feature or weight is negative, so a closer look only raises a page, and a score is always the sum of its parts.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple, Protocol, TypeVar

from wfind_index.search.present.copies import Group, fold_addresses, in_order
from wfind_index.search.rank import index_features, page_features, passage_features, weights
from wfind_index.search.rank.passage_features import Place
from wfind_index.search.rank.weights import Row
from wfind_index.search.retrieve.marks import Finder
from wfind_index.search.retrieve.matches import Matches
from wfind_index.search.retrieve.passages import Span
from wfind_index.search.retrieve.reading import Reading
from wfind_index.store.signals import Entry

# How many reach each stage: the same for every page of results, so that paging is consistent.
_LISTED = 1000  # contents whose address and size are looked up
_COUNTED = 150  # pages whose words are counted
_READ = 16  # pages
_PASSAGES = 60
_EMBEDDED = 24  # passages

_ALWAYS_READ = 4
_MOST_WORDS_READ = 250_000
_LARGEST_READ = 2_000_000  # words
_INCOMPLETE = 100  # pages that lack a word of the question, at most, among its hits
_ALIKE = 8  # pages that stored vectors add to those read, and passages of each
_SIMILAR_ENOUGH = 0.33  # for a page that has no telling word
_STANDS_IN = 0.8  # of the words that the best copy has, for a preferred copy to be shown in its place

Values = dict[str, float]  # by the name of the feature
Feature = TypeVar("Feature", bound=Callable[..., object])


class Meaning(Protocol):
    """Cosines between one question and passages."""

    def best(self, among: Set[int] | None, count: int) -> dict[int, float]:
        """The contents whose stored vectors come nearest."""

    def stored(self, content_id: int) -> Mapping[int, float]:
        """By the start of each passage that has a vector."""

    def cosines(self, passages: Sequence[tuple[Entry, Span]]) -> list[float]: ...


class Scored(NamedTuple):
    score: float  # with its page's part
    span: Span
    values: Values  # of the passage's own features


class Ranking:
    """`depth` is how many hits will be looked at. `row` stands in for the weights of the request's kind."""

    def __init__(
        self, matches: Matches, each_copy: bool, meaning: Meaning | None, depth: int = 0, row: Row | None = None
    ) -> None:
        self._depth = depth
        self._matches, self._catalog, self._each_copy, self._meaning = matches, matches.catalog, each_copy, meaning
        self._row = row or (weights.QUESTION if matches.request.question else weights.WORDS)
        self._final_row = row or (weights.WITH_MEANING if meaning else self._row)
        self._of_contents: dict[str, Mapping[int, float]] = {}
        self._of_entries: dict[str, Mapping[Entry, float]] = {}
        self._passages: dict[Entry, list[Scored]] = {}
        self._readings: dict[str, Reading] = {}
        self._finders = [Finder(concept.forms) for concept in matches.concepts]

    def _used(self, features: Iterable[Feature]) -> list[Feature]:
        return [one for one in features if one.__name__ in self._row or one.__name__ in self._final_row]

    @cached_property
    def _shortlist(self) -> set[int]:
        scores = self._index_scores
        best = scores if len(scores) <= _LISTED else nlargest(_LISTED, scores, key=scores.__getitem__)
        return {*best, *self._alike}

    @cached_property
    def _listed(self) -> list[Group]:
        groups = self._groups(self._shortlist)
        entries = [group.entry for group in groups]
        for feature in self._used(page_features.LISTED):
            values = self._of_entries[feature.__name__] = dict(
                zip(entries, feature(self._matches, entries), strict=True)
            )
            weight = self._row.get(feature.__name__, 0.0)
            groups = [Group(score + weight * values[entry], entry, []) for score, entry, _ in groups]
        return self._folded(in_order(groups))

    @cached_property
    def hits(self) -> list[Group]:
        """The best. `further_hits` follow them."""
        counted = self._and_alike(self._listed, _COUNTED)
        self._add(page_features.COUNTED, counted)
        counted = self._rescored(counted, self._row)
        self._read(self._worth_reading(counted))
        if self._meaning:
            self._embed(self._meaning)
        complete, done = self._matches.complete, {group.entry for group in counted}
        counted = self._rescored(counted, self._final_row)
        rest = [one for one in self._listed if one.entry.content_id in complete and one.entry not in done]
        rest = self._rescored(rest, self._final_row) if self._meaning else rest
        return [
            one for place, one in enumerate(counted) if place < _INCOMPLETE or one.entry.content_id in complete
        ] + rest

    def further_hits(self) -> list[Group]:
        """Those that only the index has scored."""
        if not (further := self._matches.complete - self._shortlist):
            return []
        groups = self._folded(self._groups(self._shortlist) + self._rescored(self._groups(further), self._final_row))
        return [one for one in groups if all(entry.content_id in further for entry in (one.entry, *one.copies))]

    def further_estimate(self) -> int:
        """About how many those are, if they have copies as often as the best do."""
        further = len(self._matches.complete) - len(self._matches.complete & self._shortlist)
        return further and round(further * len(self._listed) / len(self._shortlist))

    def _groups(self, content_ids: Set[int]) -> list[Group]:
        scores = self._index_scores
        return [Group(scores.get(entry.content_id, 0.0), entry, []) for entry in self._matches.entries(content_ids)]

    def _folded(self, groups: list[Group]) -> list[Group]:
        return groups if self._each_copy else fold_addresses(self._catalog, groups, self._stands_in, self._depth)

    @cached_property
    def _index_scores(self) -> dict[int, float]:
        scores = dict.fromkeys(sorted(self._matches.contents), 0.0)
        for feature in self._used(index_features.FEATURES):
            values = self._of_contents[feature.__name__] = feature(self._matches)
            weight = self._row.get(feature.__name__, 0.0)
            for content_id in values.keys() & scores.keys():
                scores[content_id] += weight * values[content_id]
        return scores

    @cached_property
    def _alike(self) -> dict[int, float]:
        """Contents that stored vectors speak for, even without a word of the question."""
        matches = self._matches
        if not self._meaning:
            return {}
        found = self._meaning.best(matches.complete if matches.every else None, _ALIKE)
        return {one: cosine for one, cosine in found.items() if one in matches.contents or cosine >= _SIMILAR_ENOUGH}

    def _stands_in(self, entry: Entry, best: Entry) -> float:
        named, concepts = self._matches.named, self._matches.concepts
        own, most = (sum(one.weight for one in concepts if page.content_id in one.holders) for page in (entry, best))
        return 2 * named.has_version(entry) + (own >= _STANDS_IN * most)

    def _and_alike(self, groups: list[Group], count: int) -> list[Group]:
        return groups[:count] + [group for group in groups[count:] if group.entry.content_id in self._alike]

    def _add(self, features: Iterable[page_features.Feature], groups: list[Group]) -> None:
        entries = [group.entry for group in groups]
        for feature in self._used(features):
            self._of_entries[feature.__name__] = dict(zip(entries, feature(self._matches, entries), strict=True))

    def _rescored(self, groups: list[Group], row: Row) -> list[Group]:
        return in_order([Group(_sum(self.values(entry), row), entry, copies) for _, entry, copies in groups])

    def _worth_reading(self, groups: list[Group]) -> list[Group]:
        chosen, words = [], 0
        for place, group in enumerate(self._and_alike(groups, _READ)):
            size = group.entry.words
            is_due = place < _ALWAYS_READ or group.entry.content_id in self._alike
            if 0 < size <= _LARGEST_READ and (is_due or words + size <= _MOST_WORDS_READ):
                chosen.append(group)
                words += min(size, _MOST_WORDS_READ // (2 * _ALWAYS_READ))
        return chosen

    def _read(self, groups: list[Group]) -> None:
        """Every passage gets the rough features. The best of all, and the best of each page, get the rest."""
        self._add(page_features.READ, groups)
        rough = {group.entry: self._rough(group.entry) for group in groups}
        chosen = {(entry, some[0][1]) for entry, some in rough.items() if some}
        ranked = ((score, entry, number) for entry, some in rough.items() for score, number, _ in some)
        chosen.update((entry, number) for _, entry, number in nlargest(_PASSAGES, ranked, key=lambda one: one[0]))
        for entry, some in rough.items():
            alike = self._alike_passages(entry)
            kept = [(number, values) for _, number, values in some if (entry, number) in chosen or number in alike]
            self._passages[entry] = self._closely(entry, kept)

    def _reading(self, entry: Entry) -> Reading:
        if entry.url not in self._readings:
            document = self._catalog.document(entry)
            self._readings[entry.url] = Reading(document, entry.content_id, self._matches.concepts, self._finders)
        return self._readings[entry.url]

    def _alike_passages(self, entry: Entry) -> set[int]:
        stored = self._meaning.stored(entry.content_id) if self._meaning else {}
        count = _ALIKE // 4 if entry.content_id in self._alike else 0
        return {self._reading(entry).passages.at(start) for start in nlargest(count, stored, key=stored.__getitem__)}

    def _rough(self, entry: Entry) -> list[tuple[float, int, Values]]:
        """The score, number and values of its best passages, best first."""
        reading = self._reading(entry)
        if not reading.passages:
            return []
        found = {one.__name__: one(self._matches, reading) for one in self._used(passage_features.ROUGH)}
        alike = self._alike_passages(entry)
        scores = dict.fromkeys([0, *alike], _sum(self._page_values(entry), self._row))
        base = scores[0]
        for name, values in found.items():
            weight = self._row.get(name, 0.0)
            for number, value in values.items():
                scores[number] = scores.get(number, base) + weight * value
        best = dict.fromkeys([*nlargest(_PASSAGES, sorted(scores), key=scores.__getitem__), *alike])
        return [(scores[one], one, {name: values.get(one, 0.0) for name, values in found.items()}) for one in best]

    def _closely(self, entry: Entry, passages: list[tuple[int, Values]]) -> list[Scored]:
        features, scored = self._used(passage_features.CLOSE), []
        for number, values in passages:
            place = Place(self._matches.request, self._reading(entry), number)
            scored.append(Scored(0.0, place.span, values | {one.__name__: one(place) for one in features}))
        return self._in_order(entry, scored, self._row)

    def _in_order(self, entry: Entry, passages: list[Scored], row: Row) -> list[Scored]:
        page = _sum(self._page_values(entry), row)
        return sorted(
            (one._replace(score=page + _sum(one.values, row)) for one in passages), key=lambda one: -one.score
        )

    def _embed(self, meaning: Meaning) -> None:
        """A passage that the model is not asked about counts as the least similar of those that it is."""
        every = [(entry, one) for entry, some in self._passages.items() for one in some]
        cosines = [meaning.stored(entry.content_id).get(one.span.start) for entry, one in every]
        unknown = (place for place, cosine in enumerate(cosines) if cosine is None)
        asked = nlargest(_EMBEDDED, unknown, key=lambda place: every[place][1].score)
        texts = [(every[place][0], every[place][1].span) for place in asked]
        for place, cosine in zip(asked, meaning.cosines(texts), strict=True):
            cosines[place] = cosine
        least = min((cosine for cosine in cosines if cosine is not None), default=0.0)
        for (_, one), found in zip(every, cosines, strict=True):
            one.values["meaning"] = max(least if found is None else found, 0.0)
        for entry, some in self._passages.items():
            self._passages[entry] = self._in_order(entry, some, self._final_row)

    def _page_values(self, entry: Entry) -> Values:
        own = {name: values.get(entry.content_id, 0.0) for name, values in self._of_contents.items()}
        return own | {name: values[entry] for name, values in self._of_entries.items() if entry in values}

    def values(self, entry: Entry) -> Values:
        """Of the page and of its best passage."""
        best = self._passages.get(entry)
        return self._page_values(entry) | (best[0].values if best else {})

    def explanation(self, group: Group) -> Values:
        """The parts of its score, the largest first. It may owe that to one of its copies."""
        members = map(self.values, (group.entry, *group.copies))
        values = min(members, key=lambda one: abs(_sum(one, self._final_row) - group.score))
        parts = {name: value * self._final_row.get(name, 0.0) for name, value in values.items()}
        return {name: part for name, part in sorted(parts.items(), key=lambda item: -item[1]) if part}

    def passages(self, entry: Entry) -> list[Scored]:
        """Best first. A page that was not read for its rank is read now, which does not change its score."""
        if entry in self._passages:
            return self._passages[entry]
        if not 0 < entry.words <= _LARGEST_READ:
            return []
        return self._closely(entry, [(number, values) for _, number, values in self._rough(entry)[:_ALWAYS_READ]])


def _sum(values: Values, row: Row) -> float:
    return sum([value * row.get(name, 0.0) for name, value in values.items()])

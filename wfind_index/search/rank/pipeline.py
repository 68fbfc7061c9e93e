"""From matches to hits in order. Each stage adds its features to the best of the stage before.

No feature or weight is negative, so a closer look only raises a page, and a score is always the sum of its parts.
"""

from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from wfind_index.search.present.copies import Group, fold_addresses, in_order
from wfind_index.search.rank import index_features, page_features, weights
from wfind_index.search.rank.passage_ranking import Meaning, PassageRanking, Scored
from wfind_index.search.rank.weights import Row, Values, used, weighted_sum
from wfind_index.search.retrieve.matches import Matches
from wfind_index.store.signals import Entry


class Reach(NamedTuple):
    """How many reach each stage: the same for every page of results, so that paging is consistent."""

    listed: int  # contents, whose addresses and sizes are looked up
    counted: int  # pages, whose words are counted
    read: int  # pages
    passages: int  # besides the best of each page


_OF_WORDS, _OF_A_QUESTION = Reach(400, 80, 14, 16), Reach(800, 100, 16, 48)
_ALWAYS_READ = 4  # pages, whatever their size
_MOST_WORDS_READ = 250_000
_MOST_ALIKE = 8  # pages that stored vectors add to those read
_SIMILAR_ENOUGH = 0.33  # for a page that has no telling word
_STANDS_IN = 0.8  # of the words that the best copy has, for a preferred copy to be shown in its place


class Ranking:
    """`depth` is how many hits will be looked at. `row` stands in for the weights of the request's kind."""

    def __init__(
        self, matches: Matches, each_copy: bool, meaning: Meaning | None, depth: int = 0, row: Row | None = None
    ) -> None:
        self._matches, self._each_copy, self._meaning, self._depth = matches, each_copy, meaning, depth
        own, self._reach = (
            (weights.QUESTION, _OF_A_QUESTION) if matches.request.question else (weights.WORDS, _OF_WORDS)
        )
        self._row = row or own
        self._final_row = row or (weights.WITH_MEANING if meaning else own)
        self._of_contents: dict[str, Mapping[int, float]] = {}
        self._of_entries: dict[str, Mapping[Entry, float]] = {}
        self._passages = PassageRanking(matches, self._row)

    @cached_property
    def hits(self) -> list[Group]:
        """The best. Only those that lack no word go on past the pages whose words were counted."""
        counted, rest = self._cut(self._listed, self._reach.counted)
        # A group has had the score of its best copy, and is now judged by the one that it shows.
        counted = [self._rescored(one, self._row) if one.copies else one for one in counted]
        read, unread = self._worth_reading(self._raised(counted, page_features.COUNTED))
        scores = {group.entry: group.score for group in self._raised(read, page_features.READ)}
        self._passages.read(scores, self._reach.passages, self._meaning)
        others = unread + [one for one in rest if one.entry.content_id in self._matches.complete]
        if self._meaning:
            self._passages.weigh_meaning(self._meaning, self._final_row)
            others = [self._rescored(one, self._final_row) for one in others]
        return in_order([self._rescored(one, self._final_row) for one in read] + others)

    def further_hits(self) -> list[Group]:
        """Those that follow `hits`, which only the index has scored."""
        if not (further := self._matches.complete - self._shortlist):
            return []
        groups = self._groups(further)
        groups = [self._rescored(one, self._final_row) for one in groups] if self._meaning else groups
        groups = self._folded(self._groups(self._shortlist) + in_order(groups))
        return [one for one in groups if all(entry.content_id in further for entry in (one.entry, *one.copies))]

    def further_estimate(self) -> int:
        """About how many those are, if they have copies as often as the best do."""
        further = len(self._matches.complete) - len(self._matches.complete & self._shortlist)
        return further and round(further * len(self._listed) / len(self._shortlist))

    def passages(self, entry: Entry) -> list[Scored]:
        """Best first."""
        return self._passages.of(entry)

    def values(self, entry: Entry) -> Values:
        """Of the page and of its best passage, as far as they count in its score."""
        found = {name: values.get(entry.content_id, 0.0) for name, values in self._of_contents.items()}
        found |= {name: values[entry] for name, values in self._of_entries.items() if entry in values}
        return found | self._passages.best_values(entry)

    def explanation(self, group: Group) -> Values:
        """The parts of its score, the largest first. It may owe that to one of its copies."""
        members = map(self.values, (group.entry, *group.copies))
        values = min(members, key=lambda one: abs(weighted_sum(one, self._final_row) - group.score))
        parts = {name: value * self._final_row.get(name, 0.0) for name, value in values.items()}
        return {name: part for name, part in sorted(parts.items(), key=lambda item: -item[1]) if part}

    @cached_property
    def _index_scores(self) -> dict[int, float]:
        scores = dict.fromkeys(sorted(self._matches.contents), 0.0)
        for feature, weight in used(index_features.FEATURES, self._row):
            values = self._of_contents[feature.__name__] = feature(self._matches)
            for content_id in values.keys() & scores.keys():
                scores[content_id] += weight * values[content_id]
        return scores

    @cached_property
    def _alike(self) -> set[int]:
        """Contents that stored vectors speak for, even without a word of the question."""
        matches = self._matches
        found = self._meaning.best(matches.complete if matches.every else None, _MOST_ALIKE) if self._meaning else {}
        return {one for one, cosine in found.items() if one in matches.contents or cosine >= _SIMILAR_ENOUGH}

    @cached_property
    def _shortlist(self) -> set[int]:
        return self._alike.union(nlargest(self._reach.listed, self._index_scores, key=self._index_scores.__getitem__))

    @cached_property
    def _listed(self) -> list[Group]:
        return self._folded(self._raised(self._groups(self._shortlist), page_features.LISTED))

    def _groups(self, content_ids: Set[int]) -> list[Group]:
        scores = self._index_scores
        return [Group(scores.get(entry.content_id, 0.0), entry, []) for entry in self._matches.entries(content_ids)]

    def _raised(self, groups: list[Group], features: Iterable[page_features.Feature]) -> list[Group]:
        scores, entries = [group.score for group in groups], [group.entry for group in groups]
        for feature, weight in used(features, self._row):
            values = feature(self._matches, entries)
            self._of_entries[feature.__name__] = dict(zip(entries, values, strict=True))
            scores = [score + weight * value for score, value in zip(scores, values, strict=True)]
        return in_order(list(map(Group, scores, entries, (group.copies for group in groups))))

    def _rescored(self, group: Group, row: Row) -> Group:
        return Group(weighted_sum(self.values(group.entry), row), group.entry, group.copies)

    def _folded(self, groups: list[Group]) -> list[Group]:
        return (
            groups if self._each_copy else fold_addresses(self._matches.catalog, groups, self._stands_in, self._depth)
        )

    def _stands_in(self, entry: Entry, best: Entry) -> float:
        named, concepts = self._matches.named, self._matches.concepts
        own, most = (sum(one.weight for one in concepts if page.content_id in one.holders) for page in (entry, best))
        return 2 * named.has_version(entry) + (own >= _STANDS_IN * most)

    def _cut(self, groups: list[Group], count: int) -> tuple[list[Group], list[Group]]:
        """The first, with any that stored vectors speak for; and the rest."""
        alike = [one for one in groups[count:] if one.entry.content_id in self._alike]
        return groups[:count] + alike, [one for one in groups[count:] if one.entry.content_id not in self._alike]

    def _worth_reading(self, groups: list[Group]) -> tuple[list[Group], list[Group]]:
        best, unread = self._cut(groups, self._reach.read)
        read, words = [], 0
        for place, group in enumerate(best):
            is_due = place < _ALWAYS_READ or group.entry.content_id in self._alike
            if self._passages.can_read(group.entry) and (is_due or words + group.entry.words <= _MOST_WORDS_READ):
                read.append(group)
                words += min(group.entry.words, _MOST_WORDS_READ // (2 * _ALWAYS_READ))
            else:
                unread.append(group)
        return read, unread

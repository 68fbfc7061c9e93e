"""Ranking for a question: pages by the index, then the best of those by their best passage."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import nlargest
from typing import NamedTuple, Protocol

from wfind_index.search.present.copies import Group, fold_addresses, in_order
from wfind_index.search.rank.passage_scores import PassageScorer, Scored
from wfind_index.search.rank.prose import not_a_list, not_code
from wfind_index.search.rank.ranking import citations
from wfind_index.search.rank.scoring import whole_labels
from wfind_index.search.request import Asked, Request, Sought, phrase_from
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.concepts import Concept, concept_of, shared_out
from wfind_index.store.signals import Entry

PAGE = 1.1  # for the page as a whole
SECOND_PASSAGE = 0.5
COVERAGE = 0.1  # for having the words at all
TITLE_WORDS = 0.55
FILE_NAME = 0.35  # for a word that the title lacks
WHOLE_LABEL = 1.8
VERBATIM = 0.5
CITED = 0.4
SIZE_EFFECT = 0.07  # among many passages, one is likelier to match by chance
PAGE_SATURATION = 5.0  # high, since a long page has every common word many times
PAGE_LENGTH_EFFECT = 0.88
RARITY_FLOOR = 0.3  # a word that most pages have still tells one passage from another

_MOST_CONCEPTS = 14
_MOST_ENTRIES = 1500
_SCORED = 250
_PROMISE_LENGTH_EFFECT = 0.15
_LISTED = 100  # besides all those that have every word
_ALWAYS_READ, _FEWEST_READ, _READ = 3, 12, 20
_READ_FOR_COVERAGE = 8
_MOST_WORDS_READ = 250_000
_LARGE = _MOST_WORDS_READ // 4  # one page takes no more of them from the others
_LARGEST_READ = 2_000_000  # words
_READ_FOR_MEANING = 12
_STANDS_IN = 0.8  # of the words that the best copy has, for a preferred copy to be shown in its place
_SIMILAR_ENOUGH = 0.33  # for a passage that has no telling word
_RELATED_COUNT = 0.5  # for a word that a page has only within a name


class Similarities(Protocol):
    """Of a question to the passages that have vectors."""

    def best(self, count: int | None) -> dict[int, float]:
        """The contents with the most similar passages."""

    def of(self, content_id: int) -> Mapping[int, float]:
        """By the start of each passage."""


class Weighed(NamedTuple):
    concepts: list[Concept]  # in the order asked
    holders: dict[Asked, set[int]]
    telling: set[int]  # the contents that have a word which could be the subject


def weigh(catalog: Catalog, request: Request) -> Weighed:
    assert request.question
    found = {one: concept_of(catalog, Sought(phrase_from(one.words), loose=True)) for one in request.question.asked}
    weights = {one: (concept.weight + RARITY_FLOOR) * one.weight for one, concept in found.items() if concept}
    kept = set(nlargest(_MOST_CONCEPTS, weights, key=weights.__getitem__))
    concepts = {one: concept._replace(weight=weights[one]) for one, concept in found.items() if concept and one in kept}
    telling = [concept for one, concept in concepts.items() if one.telling]
    if not any(one.telling for one in found):
        telling = list(concepts.values())
    elif catalog.content_count > 10 and any(one.telling and not concept for one, concept in found.items()):
        # What it is about may be the word that no page has, so one that most pages have is not enough.
        telling = telling if any(not concept.common for concept in telling) or len(telling) > 2 else []
    holders = {one: concept.holders if concept else set() for one, concept in found.items()}
    return Weighed(shared_out(list(concepts.values())), holders, set().union(*(one.holders for one in telling)))


class Answerer:
    def __init__(self, catalog: Catalog, request: Request, similar: Similarities | None = None) -> None:
        self._catalog, self._request, self._similar = catalog, request, similar
        self.concepts, self._holders, self._telling = weigh(catalog, request)
        self._scorer = PassageScorer(self.concepts)
        self._passages: dict[str, list[Scored]] = {}
        self._coverage: dict[int, float] = defaultdict(float)
        for concept in self.concepts:
            for content_id in concept.holders:
                self._coverage[content_id] += concept.weight

    def missing(self, entry: Entry) -> list[str]:
        return [one.text for one, holders in self._holders.items() if one.required and entry.content_id not in holders]

    def rank(self, every: bool, copies: bool) -> list[Group]:
        catalog = self._catalog
        required = [holders for one, holders in self._holders.items() if one.required]
        complete = self._telling.intersection(*required) if required else set()
        wanted = complete if every else self._telling
        if not catalog.filtered:
            wanted = complete.union(nlargest(_MOST_ENTRIES, sorted(wanted), key=self._coverage.__getitem__))
        similar = self._similar.best(None if catalog.filtered else _LISTED) if self._similar else {}
        similar = {
            one: score
            for one, score in similar.items()
            if (one in complete if every else one in self._telling or score >= _SIMILAR_ENOUGH)
        }
        entries = catalog.entries(wanted | similar.keys())
        similar = {one.content_id: similar[one.content_id] for one in entries if one.content_id in similar}
        similar = dict(nlargest(_LISTED, similar.items(), key=lambda item: item[1]))
        pages, labels = self._page_scores(entries)
        groups = in_order([Group(pages[one.url] + labels.get(one.content_id, 0.0), one, []) for one in entries])
        groups = [
            group
            for place, group in enumerate(groups)
            if place < _SCORED or group.entry.content_id in complete or group.entry.content_id in similar
        ]
        if not copies:
            groups = fold_addresses(catalog, groups, self._stands_in)
        read = self._worth_reading(groups, similar)
        cited = citations(catalog, [group.entry for group in groups[:_LISTED]], read)
        scores = {one.url: self._score(one, pages[one.url], labels, cited.get(one.url, 0.0)) for one in read}
        floor = min(scores.values(), default=0.0)
        top = max((group.score for group in groups), default=0.0) or 1.0
        return in_order(
            [
                group._replace(score=scores.get(group.entry.url, 0.99 * floor * group.score / top))
                for place, group in enumerate(groups)
                if place < _LISTED or group.entry.url in scores or group.entry.content_id in complete
            ]
        )

    def _stands_in(self, entry: Entry, best: Entry) -> bool:
        return self._coverage[entry.content_id] >= _STANDS_IN * self._coverage[best.content_id]

    def _page_scores(self, entries: list[Entry]) -> tuple[dict[str, float], dict[int, float]]:
        """By URL, what its words say of each page; by content, what its title and headings say."""
        catalog, average = self._catalog, self._catalog.average_words
        labels: dict[int, float] = defaultdict(float)
        for concept in self.concepts:
            titled = catalog.labelled("title", list(concept.forms))
            for content_id in titled:
                labels[content_id] += TITLE_WORDS * concept.weight
            for content_id in catalog.named(list(concept.forms)) - titled:
                labels[content_id] += FILE_NAME * concept.weight
        for content_id, score in self._verbatim().items():
            labels[content_id] += score

        def promise(entry: Entry) -> float:
            length: float = (1 + entry.words / average) ** _PROMISE_LENGTH_EFFECT
            covered = self._coverage[entry.content_id] * not_a_list(entry) / length
            return covered + labels.get(entry.content_id, 0.0)

        lengths = {entry.content_id: entry.words for entry in nlargest(_SCORED, sorted(entries), key=promise)}
        texts: dict[int, float] = defaultdict(float)
        for concept in self.concepts:
            counts: Counter[int] = Counter()
            for form in list(concept.forms)[:4]:
                counts.update(catalog.counts(form, lengths))
            for content_id in concept.holders & lengths.keys():
                count = counts[content_id] or _RELATED_COUNT
                norm = 1 - PAGE_LENGTH_EFFECT + PAGE_LENGTH_EFFECT * lengths[content_id] / average
                texts[content_id] += concept.weight * count / (count + PAGE_SATURATION * norm)
        pages = {
            entry.url: PAGE * texts.get(entry.content_id, 0.01 * self._coverage[entry.content_id]) * not_a_list(entry)
            for entry in entries
        }
        return pages, labels

    def _verbatim(self) -> dict[int, float]:
        """A long text may be a title, a heading, or a message that the manual quotes."""
        request = self._request
        scores = {one: WHOLE_LABEL * score for one, score in whole_labels(self._catalog, request.text).items()}
        if request.exact:
            holders = self._catalog.occurrences(request.exact)
            for content_id in holders:
                scores[content_id] = scores.get(content_id, 0.0) + VERBATIM
        return scores

    def _worth_reading(self, groups: list[Group], similar: dict[int, float]) -> list[Entry]:
        chosen: list[Entry] = []
        words = 0
        best, others = [group.entry for group in groups[:_READ]], [group.entry for group in groups[_READ:_LISTED]]
        # A long page that answers in one passage scores little as a whole, but it has the words.
        fullest = nlargest(_READ_FOR_COVERAGE, others, key=lambda one: self._coverage[one.content_id] * not_a_list(one))
        for place, entry in enumerate([*best[:_FEWEST_READ], *fullest, *best[_FEWEST_READ:]]):
            is_due = place < _ALWAYS_READ or (place < _FEWEST_READ and entry.words < _LARGE)
            if is_due or words + entry.words < _MOST_WORDS_READ:
                chosen.append(entry)
                words += min(entry.words, _LARGE)
        alike = [group.entry for group in groups if group.entry.content_id in similar]
        chosen += nlargest(_READ_FOR_MEANING, alike, key=lambda entry: similar[entry.content_id])
        return list(dict.fromkeys(chosen))

    def _score(self, entry: Entry, page: float, labels: Mapping[int, float], cited: float) -> float:
        best, second, *_ = [*(one.score for one in self.passages(entry)[:2]), 0.0, 0.0]
        if entry.words > _LARGEST_READ:
            best = self._coverage[entry.content_id] / 2
        score = (best + SECOND_PASSAGE * second) * not_a_list(entry) + page + labels.get(entry.content_id, 0.0)
        score += COVERAGE * self._coverage[entry.content_id] * not_a_list(entry)
        size: float = (1 + entry.words / self._catalog.average_words) ** SIZE_EFFECT
        return score * not_code(self._catalog.document(entry)) * (1 + CITED * cited) / size

    def passages(self, entry: Entry) -> list[Scored]:
        """Best first."""
        if entry.url not in self._passages:
            document = self._catalog.document(entry)
            similar = self._similar.of(entry.content_id) if self._similar else None
            readable = document.record.readable and entry.words <= _LARGEST_READ
            self._passages[entry.url] = self._scorer.best(document, entry.content_id, similar) if readable else []
        return self._passages[entry.url]

"""The contents that a request may be answered from, and what it is about. Only sets of ids: no page is looked at."""

from collections.abc import Iterable, Set
from functools import cached_property
from heapq import nlargest

from wfind_index.search.request import Asked, Request, Sought, phrase_from
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.concepts import Concept, concept_of, concepts_of, shared_out
from wfind_index.search.retrieve.marks import Folded
from wfind_index.search.retrieve.named import Named
from wfind_index.search.retrieve.wordings import Wordings
from wfind_index.store.records.documents import Document
from wfind_index.store.signals import Entry

_RARITY_FLOOR = 0.3  # a word that most pages have still tells one passage from another
_MOST_CONCEPTS = 14
_MOST_KEPT = 24  # folded texts
_SOURCE_WORD = 0.2  # of its weight: a word that chose the source says little about the page


class Matches:
    """Of a request with an expression, which every hit satisfies."""

    every = True  # a hit must have every word

    def __init__(self, catalog: Catalog, request: Request) -> None:
        self.catalog, self.request = catalog, request
        self.named = Named(catalog, request)
        self._folded: dict[str, Folded] = {}

    @cached_property
    def concepts(self) -> list[Concept]:
        """In the order typed, with weights that add up to 1."""
        return shared_out([self._weighed(one) for one in concepts_of(self.catalog, self.request.sought)])

    @cached_property
    def wordings(self) -> Wordings:
        return Wordings(self.concepts, self.request.symbol)

    def folded(self, document: Document) -> Folded:
        """Its rank and its snippet both need it. Only so many are kept as are read for their rank."""
        if document.url in self._folded:
            return self._folded[document.url]
        folded = Folded(document.text)
        return self._folded.setdefault(document.url, folded) if len(self._folded) < _MOST_KEPT else folded

    def _weighed(self, concept: Concept, trust: float = 1.0) -> Concept:
        trust *= _SOURCE_WORD if self.named.words.intersection(concept.forms) else 1
        return concept._replace(weight=concept.weight * trust, trust=trust)

    @cached_property
    def _matched(self) -> tuple[Set[int], Set[str]]:
        request = self.request
        if request.only_exact and request.exact and not self.catalog.occurrences(request.exact):
            return set(), set()
        return self.catalog.matches(request)

    @property
    def contents(self) -> Set[int]:
        return self._matched[0]

    @property
    def complete(self) -> Set[int]:
        """Those that lack no word."""
        return self.contents

    def entries(self, content_ids: Set[int]) -> list[Entry]:
        """A test of the URL may refuse one of two documents with the same content."""
        refused = self._matched[1]
        return [entry for entry in self.catalog.entries(content_ids) if entry.url not in refused]

    def missing(self, entry: Entry) -> list[str]:
        return []


class GivenMatches(Matches):
    """The results of a query, which only want putting in order."""

    def __init__(self, catalog: Catalog, request: Request, contents: Set[int]) -> None:
        super().__init__(catalog, request)
        self._matched = contents, set()


class QuestionMatches(Matches):
    """A page needs only one word that could be the subject, or with `every` all that are required."""

    def __init__(self, catalog: Catalog, request: Request, every: bool) -> None:
        super().__init__(catalog, request)
        assert request.question
        self.every, self._asked = every, request.question.asked

    @cached_property
    def _found(self) -> dict[Asked, Concept | None]:
        return {one: concept_of(self.catalog, Sought(phrase_from(one.words), loose=True)) for one in self._asked}

    @cached_property
    def _kept(self) -> dict[Asked, Concept]:
        weighed = {
            one: self._weighed(concept._replace(weight=concept.weight + _RARITY_FLOOR), one.weight)
            for one, concept in self._found.items()
            if concept
        }
        kept = set(nlargest(_MOST_CONCEPTS, weighed, key=lambda one: weighed[one].weight))
        return {one: concept for one, concept in weighed.items() if one in kept}

    @cached_property
    def concepts(self) -> list[Concept]:
        return shared_out(list(self._kept.values()))

    @cached_property
    def _on_the_subject(self) -> Set[int]:
        subjects = {one: it for one, it in self._found.items() if one.telling and one.words not in self.named.words}
        telling = [concept for one, concept in self._kept.items() if one in subjects]
        if not subjects:
            telling = list(self._kept.values())
        elif self.catalog.content_count > 10 and not all(subjects.values()):
            # What it is about may be the word that no page has, so one that most pages have is not enough.
            telling = telling if any(not concept.common for concept in telling) or len(telling) > 2 else []
        return self.catalog.current(set().union(*(concept.holders for concept in telling)))

    @cached_property
    def _required(self) -> dict[str, Set[int]]:
        return {one.text: found.holders if found else set() for one, found in self._found.items() if one.required}

    @cached_property
    def complete(self) -> Set[int]:
        smallest_first = sorted([self._on_the_subject, *self._required.values()], key=len)
        return set(smallest_first[0]).intersection(*smallest_first[1:]) if self._required else set()

    @cached_property
    def _matched(self) -> tuple[Set[int], Set[str]]:
        return self.complete if self.every else self._on_the_subject, set()

    def missing(self, entry: Entry) -> list[str]:
        return [text for text, holders in self._required.items() if entry.content_id not in holders]


def first_matching(catalog: Catalog, readings: Iterable[Request], every: bool) -> Matches:
    """Of the readings of a text, the first that finds something, or else the last."""
    for request in readings:
        matches = QuestionMatches(catalog, request, every) if request.question else Matches(catalog, request)
        if matches.contents:
            break
    return matches

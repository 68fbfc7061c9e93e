"""The first pass of ranking: a score for every match, from the index alone."""

from collections.abc import Set
from itertools import islice, product
from math import sqrt

from wfind_index.search.request import Request
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.concepts import Concept
from wfind_index.search.retrieve.definitions import owner_and_member
from wfind_index.store.content.profiles import EDGE, unnumbered
from wfind_index.store.content.tokens import Words
from wfind_index.store.signals import Entry
from wfind_index.text.words import words

# BM25 of the text is scaled to at most 1. The rest is added to that.
PHRASE = 0.35
NEAR = 0.2
TITLE_WORDS = 0.55
HEADING_WORDS = 0.3
HEADING_PHRASE = 0.15
WHOLE_TITLE = 0.9
WHOLE_HEADING = 0.75
WHOLE_ANCHOR = 0.35
ANCHOR_END = 0.45
MEMBER = 1.5
NAME = 0.7
AS_TYPED = 0.6
SYMBOL = 0.2
FILE_NAME_WORDS = 0.15
RELATED_DENSITY = 0.2  # of a word that a page has only within a name

_NEAR_GAP = 6
_MOST_COMBINATIONS = 16
_NEGLIGIBLE = 0.06  # of the weight of the rarest word


class Scorer:
    def __init__(self, catalog: Catalog, request: Request, concepts: list[Concept], entries: list[Entry]) -> None:
        self._lengths = {entry.content_id: entry.words for entry in entries}
        self._catalog, self._request, self._among = catalog, request, set(self._lengths)
        rarest = max((concept.weight for concept in concepts), default=0)
        self._concepts = [concept for concept in concepts if concept.weight >= _NEGLIGIBLE * rarest]
        self.text_scores = dict.fromkeys(self._among, 0.0)  # for what is in the text, which may be only navigation
        self.label_scores: dict[int, float] = {}
        self.titled: set[int] = set()  # the search is the whole of the title, or of one of its parts
        self.headed: set[int] = set()  # or of a heading
        self.members: set[int] = set()  # may be titled by the owner in the search, and define its member: HashMap.put
        # In __all__ or --force, the word alone says little.
        self._trust = SYMBOL if len(words(request.name)) == 1 and not request.name.isalnum() and request.names else 1
        self._score_text()
        self._score_labels()
        self._score_spelling()

    def _densities(self, form: Words) -> dict[int, float]:
        lengths, average = self._lengths, self._catalog.average_words
        counts = self._catalog.counts(form, lengths)
        return {one: count / (0.3 + 0.9 * lengths[one] / average) for one, count in counts.items()}

    def _add_saturated(self, densities: dict[int, float], weight: float) -> None:
        scores = self.text_scores
        for content_id, density in densities.items():
            if content_id in scores:
                scores[content_id] += weight * density / (1 + density)

    def _score_text(self) -> None:
        request = self._request
        for concept in self._concepts:
            summed: dict[int, float] = {}
            for form, value in concept.forms.items():
                for content_id, density in self._densities(form).items():
                    summed[content_id] = summed.get(content_id, 0.0) + value * density
            summed |= dict.fromkeys((concept.holders & self._among) - summed.keys(), RELATED_DENSITY)
            self._add_saturated(summed, concept.weight * self._trust)
        if len(request.sought) > 1 and len(run := tuple(words(request.text))) > 1:
            self._add_saturated(self._densities(run), PHRASE)
        if len(self._concepts) > 1:
            near = self._catalog.near(self._combinations(4), _NEAR_GAP + len(self._concepts))
            self._add_saturated(dict.fromkeys(near, 1.0), 2 * NEAR)
        for needle in request.names:
            counts = self._catalog.occurrences(needle, self._among)
            self._add_saturated({one: count / 2 for one, count in counts.items()}, NAME / len(request.names))

    def _score_spelling(self) -> None:
        """Stems join what has little to do with each other, as GUID and guide, so the word as typed counts for more."""
        for concept in self._concepts:
            typed = [form for form, value in concept.forms.items() if value == 1]
            if len(typed) < len(concept.forms):
                for content_id in self._among & set().union(*map(self._catalog.holders, typed)):
                    self.text_scores[content_id] += AS_TYPED * concept.weight * self._trust

    def _combinations(self, most: int) -> list[tuple[Words, ...]]:
        """One form of each concept, the likeliest first."""
        ranked = [list(enumerate(concept.forms))[:3] for concept in self._concepts]
        choices = sorted(islice(product(*ranked), 256), key=lambda choice: sum(rank for rank, _ in choice))
        return [tuple(form for _, form in choice) for choice in choices[:most]]

    def _add(self, content_ids: set[int], weight: float) -> None:
        for content_id in content_ids & self._among:
            self.label_scores[content_id] = self.label_scores.get(content_id, 0.0) + weight * self._trust

    def _add_label(self, column: str, runs: list[Words], weight: float, but: Set[int] = frozenset()) -> set[int]:
        found = self._catalog.labelled(column, list(dict.fromkeys(runs)))
        self._add(found - but, _diluted(weight, found))
        return found

    def _score_labels(self) -> None:
        catalog, concepts = self._catalog, self._concepts
        for concept in concepts:
            self._add(catalog.labelled("title", list(concept.forms)), TITLE_WORDS * concept.weight)
            if not any(word.endswith("*") for form in concept.forms for word in form):
                self._add(catalog.named(list(concept.forms)), FILE_NAME_WORDS * concept.weight)
        if len(concepts) > 1:
            found = catalog.labelled_near("headings", self._combinations(_MOST_COMBINATIONS), len(concepts) + 1)
            self._add(found, HEADING_WORDS)
        elif concepts:
            self._add(catalog.labelled("headings", list(concepts[0].forms)), HEADING_WORDS)
        name = self._request.name
        if not (run := tuple(words(unnumbered(self._request.text)))):
            return
        wholes = [(EDGE, *run, EDGE)]
        if len(run) > 1:
            self._add_label("headings", [run], HEADING_PHRASE)
        if 0 < len(concepts) == len(run):
            others = [(EDGE, *sum(forms, ()), EDGE) for forms in self._combinations(_MOST_COMBINATIONS)]
            self._add_label("title", wholes + others, WHOLE_TITLE / 2)
            self._add_label("headings", wholes + others, WHOLE_HEADING / 2)
        share = 0.5 if len(concepts) == len(run) else 1
        self.titled = self._add_label("title", wholes, WHOLE_TITLE * share)
        self.headed = self._add_label("headings", wholes, WHOLE_HEADING * share)
        run = tuple(words(name)) or run
        self._add_label("anchors", [(EDGE, *run, EDGE)], WHOLE_ANCHOR, but=self.headed)  # the id repeats it
        self._add_label("anchors", [(*run, EDGE)], ANCHOR_END)
        owners, member = owner_and_member(name)
        if owners and (owner := tuple(words(owners[-1]))) and (last := tuple(words(member))):
            defining = catalog.labelled("anchors", [(*last, EDGE)]) | catalog.labelled("headings", [last])
            self.members = catalog.labelled("title", [owner]) & defining
            self._add(self.members, MEMBER / 2)
            self._add(self.members & catalog.labelled("title", [(EDGE, *owner)]), MEMBER / 4)
            self._add(self.members & catalog.labelled("title", [(*owner, EDGE)]), MEMBER / 4)


def whole_labels(catalog: Catalog, text: str) -> dict[int, float]:
    """What the contents gain whose title, or one of whose headings, is the text."""
    if not (run := words(unnumbered(text))):
        return {}
    scores: dict[int, float] = {}
    for column, weight in ("title", WHOLE_TITLE), ("headings", WHOLE_HEADING):
        found = catalog.labelled(column, [(EDGE, *run, EDGE)])
        scores |= {one: scores.get(one, 0.0) + _diluted(weight, found) for one in found}
    return scores


def _diluted(weight: float, holders: set[int]) -> float:
    """A label that many pages have, such as a site's name or "See also", says little of any."""
    return weight / sqrt(1 + len(holders) / 20)

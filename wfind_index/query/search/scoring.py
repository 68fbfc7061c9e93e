"""The first pass of ranking: a score for every match, from the index alone."""

from collections.abc import Iterable, Set
from itertools import islice, product
from math import log, sqrt
from typing import NamedTuple

from wfind_index.query.search.lookup import Lookup
from wfind_index.query.search.request import Request, Sought
from wfind_index.store import signals
from wfind_index.store.engine import Words
from wfind_index.store.profiles import EDGE, unnumbered
from wfind_index.text.words import words

# BM25 of the text is scaled to at most 1. The rest is added to that.
PHRASE = 0.35
NEAR = 0.2
TITLE_WORDS = 0.55
HEADING_WORDS = 0.3
HEADING_PHRASE = 0.15
WHOLE_TITLE = 0.9
WHOLE_HEADING = 0.6
WHOLE_ANCHOR = 0.35
ANCHOR_END = 0.45
MEMBER = 1.5
NAME = 0.7
SYMBOL = 0.2
OTHER_FORM = 0.4  # what an occurrence of another form of a word counts for

_NEAR_GAP = 6
_MOST_FORMS = 12
_MOST_NESTING = 4  # Map.Entry.getKey is on a page titled Map.Entry, or Entry
_MOST_COMBINATIONS = 16
_NEGLIGIBLE = 0.06  # of the weight of the rarest word


class Concept(NamedTuple):
    forms: dict[Words, float]  # with what each counts for; those that count most, and the commonest, come first
    weight: float  # its share of the search
    common: bool  # most documents have it


def concepts_of(lookup: Lookup, sought: Iterable[Sought]) -> list[Concept]:
    """Weighed by how rare each is in any of its forms. Those that the index lacks are left out."""
    total = lookup.content_count
    concepts = []
    for phrases in dict.fromkeys(sought):
        typed = lookup.spellings(phrases[0])
        values = {form: OTHER_FORM for phrase in phrases[1:] for form in lookup.spellings(phrase)}
        values |= dict.fromkeys(typed, 1.0)
        holders = {form: found for form in islice(values, 20 * _MOST_FORMS) if (found := lookup.engine.phrases([form]))}
        if best := sorted(holders, key=lambda form: (-values[form], -len(holders[form])))[:_MOST_FORMS]:
            count = len(set().union(*holders.values()))
            rarity = log(1 + (total - count + 0.5) / (count + 0.5))
            concepts.append(Concept({form: values[form] for form in best}, rarity, 2 * count > total))
    whole = sum(concept.weight for concept in concepts)
    return [concept._replace(weight=concept.weight / whole) for concept in concepts]


class Scorer:
    def __init__(self, lookup: Lookup, request: Request, concepts: list[Concept], among: set[int]) -> None:
        self._lookup, self._store, self._request, self._among = lookup, lookup.store, request, among
        rarest = max((concept.weight for concept in concepts), default=0)
        self._concepts = [concept for concept in concepts if concept.weight >= _NEGLIGIBLE * rarest]
        self.text_scores = dict.fromkeys(among, 0.0)  # for what is in the text, which may be only navigation
        self.label_scores: dict[int, float] = {}
        self.titled: set[int] = set()  # the search is the whole of the title, or of one of its parts
        self.members: set[int] = set()  # titled by the owner in the search, with an id for its member: HashMap.put
        # In __all__ or --force, the word alone says little.
        self._trust = SYMBOL if len(words(request.name)) == 1 and not request.name.isalnum() and request.names else 1
        self._score_text()
        self._score_labels()

    def _densities(self, form: Words) -> dict[int, float]:
        holders = self._lookup.engine.phrases([form])
        among = holders & self._among
        return signals.densities(self._store, form, among, len(holders), self._lookup.content_count) if among else {}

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
            self._add_saturated(summed, concept.weight * self._trust)
        if len(request.sought) > 1 and len(run := tuple(words(request.text))) > 1:
            self._add_saturated(self._densities(run), PHRASE)
        if len(self._concepts) > 1:
            near = self._lookup.engine.near(self._combinations(4), _NEAR_GAP + len(self._concepts))
            self._add_saturated(dict.fromkeys(near, 1.0), 2 * NEAR)
        for needle in request.names:
            counts = self._lookup.occurrences(needle, self._among)
            self._add_saturated({one: count / 2 for one, count in counts.items()}, NAME / len(request.names))

    def _combinations(self, most: int) -> list[tuple[Words, ...]]:
        """One form of each concept, the likeliest first."""
        ranked = [list(enumerate(concept.forms))[:3] for concept in self._concepts]
        choices = sorted(islice(product(*ranked), 256), key=lambda choice: sum(rank for rank, _ in choice))
        return [tuple(form for _, form in choice) for choice in choices[:most]]

    def _add(self, content_ids: set[int], weight: float) -> None:
        for content_id in content_ids & self._among:
            self.label_scores[content_id] = self.label_scores.get(content_id, 0.0) + weight * self._trust

    def _add_label(self, column: str, runs: list[Words], weight: float, but: Set[int] = frozenset()) -> set[int]:
        """A label that many pages have, such as a site's name or "See also", says little of any."""
        found = signals.labelled(self._store, column, runs)
        self._add(found - but, weight / sqrt(1 + len(found) / 20))
        return found

    def _score_labels(self) -> None:
        store, concepts = self._store, self._concepts
        for concept in concepts:
            self._add(signals.labelled(store, "title", list(concept.forms)), TITLE_WORDS * concept.weight)
        if len(concepts) > 1:
            found = signals.labelled_near(store, "headings", self._combinations(_MOST_COMBINATIONS), len(concepts) + 1)
            self._add(found, HEADING_WORDS)
        elif concepts:
            self._add(signals.labelled(store, "headings", list(concepts[0].forms)), HEADING_WORDS)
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
        headed = self._add_label("headings", wholes, WHOLE_HEADING * share)
        run = tuple(words(name)) or run
        self._add_label("anchors", [(EDGE, *run, EDGE)], WHOLE_ANCHOR, but=headed)  # the id repeats the heading
        self._add_label("anchors", [(*run, EDGE)], ANCHOR_END)
        owner, dot, member = name.replace("::", ".").replace("#", ".").rpartition(".")
        parts = owner.split(".")[-_MOST_NESTING:]
        titles = [(EDGE, *run, EDGE) for first in range(len(parts)) if (run := tuple(words(" ".join(parts[first:]))))]
        if dot and titles and (last := words(member)):
            self.members = signals.labelled(store, "title", titles)
            self.members &= signals.labelled(store, "anchors", [(EDGE, *last, EDGE)])
            self._add(self.members, MEMBER)

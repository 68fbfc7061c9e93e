"""How well each passage of a page answers, with the page's title, headings and path as its context."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from wfind_index.query.search.concepts import Concept
from wfind_index.query.search.marks import Finder, Folded
from wfind_index.query.search.passages import LENGTH, Span, passages_of
from wfind_index.store.documents import Document
from wfind_index.store.file_names import name_words
from wfind_index.store.profiles import title_parts
from wfind_index.structure.sections import Section
from wfind_index.urls.addresses import address_of

# What a word counts for in each place, as a number of occurrences in the passage.
OWN_HEADING = 1.0
OUTER_HEADING = 0.6
TITLE = 0.8
PATH = 0.5
FORM = 0.7  # another form of the word
SATURATION = 0.9
LENGTH_EFFECT = 0.5
IN_A_ROW = 0.25  # for two words that follow each other as in the question
NEARBY = 0.1
SUBJECT = 0.15  # for a heading that is about the question and little else

_ROW_GAP, _NEARBY_GAP = 8, 50  # characters
_MOST_PLACES = 3000  # of one word in one page
_CLOSELY = 8  # passages whose order of words is looked at
_LONGEST_HEADING = 200


class Scored(NamedTuple):
    score: float
    span: Span


class PassageScorer:
    """The concepts are in the order of the question."""

    def __init__(self, concepts: list[Concept]) -> None:
        self._concepts = concepts
        self._finders = [Finder(concept.forms) for concept in concepts]
        self._typed = [{"".join(form) for form, value in one.forms.items() if value == 1} for one in concepts]

    def scores(self, document: Document, content_id: int) -> list[Scored]:
        """Of every passage, best first."""
        text = document.text
        spans = passages_of(text, document.details, document.record.title)
        if not spans:
            return []
        folded, starts = Folded(text), [span.start for span in spans]
        context = self._context(document)
        scores = [0.0] * len(spans)
        places: list[list[tuple[int, int]]] = []
        for number, concept in enumerate(self._concepts):
            found = list(self._finders[number].spans(folded, _MOST_PLACES)) if content_id in concept.holders else []
            places.append(found)
            counts: dict[int, float] = defaultdict(float)
            for start, end in found:
                at = bisect_right(starts, start) - 1
                if at >= 0 and start < spans[at].end:
                    norm = 1 - LENGTH_EFFECT + LENGTH_EFFECT * (spans[at].end - spans[at].start) / (0.7 * LENGTH)
                    counts[at] += (1 if text[start:end].lower() in self._typed[number] else FORM) / norm
            for at, count in _in_headings(spans, found).items():
                counts[at] += count
            everywhere = _saturated(context[number])
            for at, count in counts.items():
                scores[at] += concept.weight * (_saturated(count + context[number]) - everywhere)
        base = sum(concept.weight * _saturated(count) for concept, count in zip(self._concepts, context, strict=True))
        for at in sorted(range(len(spans)), key=scores.__getitem__, reverse=True)[:_CLOSELY]:
            scores[at] += self._closeness(spans[at], places) + self._subject(text, spans[at], places)
        scored = [Scored(base + score, span) for score, span in zip(scores, spans, strict=True)]
        return sorted(scored, key=lambda one: -one.score)

    def _context(self, document: Document) -> list[float]:
        address = address_of(document.url)
        title = Folded(" ".join(title_parts(document.record.title)))
        path = Folded(" ".join(name_words(" ".join([*address.folders[-2:], address.name]))))
        return [TITLE * any(finder.spans(title, 1)) + PATH * any(finder.spans(path, 1)) for finder in self._finders]

    def _closeness(self, span: Span, places: list[list[tuple[int, int]]]) -> float:
        inside = [
            (one.weight, _between(found, span.start, span.end))
            for one, found in zip(self._concepts, places, strict=True)
        ]
        score = 0.0
        for (weight, firsts), (next_weight, seconds) in pairwise(inside):
            gaps = [second - end for _, end in firsts[:20] for second, _ in seconds[:20]]
            share = IN_A_ROW * any(0 <= gap <= _ROW_GAP for gap in gaps) + NEARBY * any(
                abs(gap) <= _NEARBY_GAP for gap in gaps
            )
            score += share * 2 * min(weight, next_weight)
        return score

    def _subject(self, text: str, span: Span, places: list[list[tuple[int, int]]]) -> float:
        if not span.within:
            return 0.0
        start, end = _name_of(text, span.within[-1])
        found = [(one.weight, _between(some, start, end)) for one, some in zip(self._concepts, places, strict=True)]
        covered = sum(weight for weight, inside in found if inside)
        matched = sum(last - first + 1 for _, inside in found for first, last in inside[:1])
        return SUBJECT * 2 * covered * min(matched / max(end - start, 1), 1)


def _name_of(text: str, section: Section) -> tuple[int, int]:
    """Its heading, less any parameters."""
    end = min(section.heading_end, section.start + _LONGEST_HEADING)
    parenthesis = text.find("(", section.start + 1, end)
    return section.start, parenthesis if parenthesis > 0 and section.definition else end


def _between(found: list[tuple[int, int]], start: int, end: int) -> list[tuple[int, int]]:
    return found[bisect_left(found, (start,)) : bisect_left(found, (end,))]


def _in_headings(spans: list[Span], found: list[tuple[int, int]]) -> dict[int, float]:
    """What a word counts for in each passage by standing in the headings above it."""
    if not found:
        return {}
    holding: dict[Section, bool] = {}
    counts = {}
    for at, span in enumerate(spans):
        for depth, section in enumerate(reversed(span.within)):
            if section not in holding:
                holding[section] = bool(
                    _between(found, section.start, min(section.heading_end, section.start + _LONGEST_HEADING))
                )
            if holding[section]:
                counts[at] = OUTER_HEADING if depth else OWN_HEADING
                break
    return counts


def _saturated(count: float) -> float:
    return count / (count + SATURATION)

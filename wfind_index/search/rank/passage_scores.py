"""How well each passage of a page answers, with the page's title, headings and path as its context."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from wfind_index.search.retrieve.concepts import Concept
from wfind_index.search.retrieve.marks import Finder, Folded
from wfind_index.search.retrieve.passages import LENGTH, Heading, Passages, Span
from wfind_index.store.content.profiles import title_parts
from wfind_index.store.records.documents import Document
from wfind_index.urls.addresses import address_of

# What a word counts for in each place, as a number of occurrences in the passage.
OWN_HEADING = 1.0
OUTER_HEADING = 0.6
TITLE = 0.8
PATH = 0.5
OPENING = 0.3  # the first lines of a page say what all of it is about
FORM = 0.7  # another form of the word
SATURATION = 0.9
LENGTH_EFFECT = 0.5
IN_A_ROW = 0.5  # for two words that follow each other as in the question
NEARBY = 0.2
SUBJECT = 0.3  # for a heading that is about the question and little else
WORDS = 1.2
MEANING = 1.5
UNKNOWN_MEANING = 0.8  # of its score by words: how similar a passage with no vector yet is taken to be

_ROW_GAP, _NEARBY_GAP = 8, 50  # characters
_MOST_PLACES = 3000  # of one word in one page
_CLOSELY = 6  # passages whose outer headings and order of words are looked at
_LONGEST_HEADING = 200
_OPENING_LENGTH = 250

Places = list[tuple[int, int]]  # where a word stands, in order


class Scored(NamedTuple):
    score: float
    span: Span


class PassageScorer:
    """The concepts are in the order of the question."""

    def __init__(self, concepts: list[Concept]) -> None:
        self._concepts, self._weights = concepts, [concept.weight for concept in concepts]
        self._finders = [Finder(concept.forms) for concept in concepts]
        self._typed = [{"".join(form) for form, value in one.forms.items() if value == 1} for one in concepts]

    def best(self, document: Document, content_id: int, similar: Mapping[int, float] | None = None) -> list[Scored]:
        """A few, best first. `similar` has the cosine of each passage by its start, if meaning counts."""
        text = document.text
        passages = Passages(text, document.details, document.record.title)
        if not passages:
            return []
        folded, context = Folded(text), self._context(document)
        places = [
            finder.spans(folded, _MOST_PLACES) if content_id in concept.holders else []
            for concept, finder in zip(self._concepts, self._finders, strict=True)
        ]
        opening = passages.starts[0], passages.starts[0] + _OPENING_LENGTH
        context = [
            count + OPENING * bool(_between(found, *opening)) for count, found in zip(context, places, strict=True)
        ]
        counts = [_counts(text, passages, found, typed) for found, typed in zip(places, self._typed, strict=True)]
        rough: dict[int, float] = defaultdict(float, {0: 0.0})
        for weight, some, everywhere in zip(self._weights, counts, context, strict=True):
            base = _saturated(everywhere)
            for at, count in some.items():
                rough[at] += weight * ((count + everywhere) / (count + everywhere + SATURATION) - base)
        for start, cosine in similar.items() if similar else ():
            rough[passages.at(start)] += MEANING * cosine
        scored = []
        for at in nlargest(_CLOSELY, sorted(rough), key=rough.__getitem__):
            span = passages[at]
            score = self._closeness(span, places) + self._subject(text, span, places)
            for weight, some, everywhere, found in zip(self._weights, counts, context, places, strict=True):
                score += weight * _saturated(some.get(at, 0.0) + everywhere + _in_headings(span, found))
            cosine = 0.0 if similar is None else similar.get(span.start, UNKNOWN_MEANING * score)
            # Squared, so that a passage which answers outright beats a page that is only on the subject.
            scored.append(Scored(WORDS * score**2 + MEANING * cosine, span))
        return sorted(scored, key=lambda one: -one.score)

    def _context(self, document: Document) -> list[float]:
        address = address_of(document.url)
        title = " ".join(title_parts(document.record.title))
        folded = Folded(" ".join([title, *address.folders[-2:], address.name]))
        places = (finder.spans(folded, None) for finder in self._finders)
        return [TITLE * (one[0][0] < len(title)) + PATH * (one[-1][0] >= len(title)) if one else 0.0 for one in places]

    def _closeness(self, span: Span, places: list[Places]) -> float:
        inside = [_between(found, span.start, span.end)[:12] for found in places]
        score = 0.0
        for (weight, firsts), (next_weight, seconds) in pairwise(zip(self._weights, inside, strict=True)):
            if firsts and seconds:
                gaps = [second - end for _, end in firsts for second, _ in seconds]
                in_a_row, nearby = any(0 <= gap <= _ROW_GAP for gap in gaps), min(map(abs, gaps)) <= _NEARBY_GAP
                score += (IN_A_ROW * in_a_row + NEARBY * nearby) * min(weight, next_weight)
        return score

    def _subject(self, text: str, span: Span, places: list[Places]) -> float:
        if not span.under:
            return 0.0
        start, end = _name_of(text, span.under[-1])
        found = [
            (weight, inside[0])
            for weight, some in zip(self._weights, places, strict=True)
            if (inside := _between(some, start, end))
        ]
        covered, matched = sum(weight for weight, _ in found), sum(last - first + 1 for _, (first, last) in found)
        return SUBJECT * covered * min(matched / max(end - start, 1), 1)


def _counts(text: str, passages: Passages, found: Places, typed: set[str]) -> dict[int, float]:
    """By passage, how much of a word it has for its length."""
    starts, ends, heading_ends = passages.starts, passages.ends, passages.heading_ends
    counts: dict[int, float] = defaultdict(float)
    headed = set()
    for start, end in found:
        at = bisect_right(starts, start) - 1
        if at >= 0 and start < ends[at]:
            counts[at] += 1 if text[start:end].lower() in typed else FORM
            if start < heading_ends[at]:
                headed.add(at)
    fixed, slope = 1 - LENGTH_EFFECT, LENGTH_EFFECT / (0.7 * LENGTH)
    return {
        at: count / (fixed + slope * (ends[at] - starts[at])) + OWN_HEADING * (at in headed)
        for at, count in counts.items()
    }


def _in_headings(span: Span, found: Places) -> float:
    """What a word counts for by standing in a heading that comes before the passage."""
    for depth, (start, end) in enumerate(reversed(span.under if found else ())):
        if start < span.start and _between(found, start, min(end, start + _LONGEST_HEADING)):
            return OUTER_HEADING if depth else OWN_HEADING
    return 0.0


def _name_of(text: str, heading: Heading) -> tuple[int, int]:
    """Less the parameters of a function."""
    end = min(heading.end, heading.start + _LONGEST_HEADING)
    parenthesis = text.find("(", heading.start + 1, end)
    return heading.start, parenthesis if parenthesis > 0 and text[parenthesis - 1] != " " else end


def _between(found: Places, start: int, end: int) -> Places:
    return found[bisect_left(found, (start,)) : bisect_left(found, (end,))]


def _saturated(count: float) -> float:
    return count / (count + SATURATION)

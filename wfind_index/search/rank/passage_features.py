"""Features of passages, from 0 to 1. The rough ones are worked out for a whole page at once, by passage."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from math import log

from wfind_index.search.request import Request
from wfind_index.search.retrieve import definitions
from wfind_index.search.retrieve.matches import Matches
from wfind_index.search.retrieve.passages import LENGTH
from wfind_index.search.retrieve.reading import Places, Reading
from wfind_index.store.content.profiles import unnumbered
from wfind_index.text.camelcase import split_parts
from wfind_index.text.words import words

_SATURATION, _LENGTH_EFFECT = 0.9, 0.5  # of BM25
_IN_TITLE = 1.0  # occurrences, in every passage
_ROW_GAP, _SENTENCE, _LEAD = 8, 100, 150  # characters
_LONGEST_HEADING = 200
_MOST_PLACES = 12  # of a word in a passage


def _bm25(reading: Reading, weights: list[float], in_title: float) -> dict[int, float]:
    starts, ends = reading.passages.starts, reading.passages.ends
    fixed, slope = 1 - _LENGTH_EFFECT, _LENGTH_EFFECT / (0.7 * LENGTH)
    scores: dict[int, float] = defaultdict(float)
    everywhere = 0.0
    for weight, counts, titled in zip(weights, reading.counts, reading.titled, strict=True):
        given = in_title * titled
        base = given / (given + _SATURATION)
        everywhere += weight * base
        for number, count in counts.items():
            density = given + count / (fixed + slope * (ends[number] - starts[number]))
            scores[number] += weight * (density / (density + _SATURATION) - base)
    scores[0] += 0
    return {number: score + everywhere for number, score in scores.items()}


def passage_words(matches: Matches, reading: Reading) -> dict[int, float]:
    """BM25 of the passage, with the page's title as a part of it."""
    return _bm25(reading, reading.weights, _IN_TITLE)


def place_words(matches: Matches, reading: Reading) -> dict[int, float]:
    """BM25 by the words that did not already choose the page, each as rare as it is in that page."""
    return _bm25(reading, reading.local_weights, 0.0)


def definition(matches: Matches, reading: Reading) -> dict[int, float]:
    """It defines the name that was typed."""
    name = matches.request.name
    if (offset := matches.request.definitions.get(reading.content_id)) is not None:
        return {reading.passages.at(offset): 1.0}
    places = definitions.places_of(reading.document, name) if name else []
    if name and not places and (offset := definitions.block_defining(reading.text, name)) >= 0:
        return {reading.passages.at(offset): 1.0}
    return {reading.passages.at(min(places).offset): 1.0} if places else {}


class Place:
    """One passage of a page that has been read."""

    def __init__(self, request: Request, reading: Reading, number: int) -> None:
        self.request, self.reading, self.number = request, reading, number
        self.span = reading.passages[number]
        self.text = reading.text[self.span.start : self.span.end]
        self.inside = [some[:_MOST_PLACES] for some in reading.between(self.span.start, self.span.end)]
        self.body = reading.passages.heading_ends[number]  # where its headings end

    @cached_property
    def mixed(self) -> list[float]:
        return [(a + b) / 2 for a, b in zip(self.reading.weights, self.reading.local_weights, strict=True)]

    @cached_property
    def heading(self) -> tuple[int, int]:
        """Of its own section, with any terms that share their description with that."""
        if not self.span.under:
            return 0, 0
        start, end = self.span.under[-1][:2]
        return start, min(end, start + _LONGEST_HEADING)

    @cached_property
    def name(self) -> str:
        """Its heading, less the parameters of a function."""
        return re.sub(r"(?<=\S)\(.*|=\S*|<\w[^>]*>", " ", self.reading.text[slice(*self.heading)], flags=re.S)

    def share(self, places: list[Places], weights: list[float] | None = None) -> float:
        return sum([weight for weight, some in zip(weights or self.mixed, places, strict=True) if some])


def own_heading(place: Place) -> float:
    return place.share(place.reading.between(*place.heading))


def outer_headings(place: Place) -> float:
    """The words that the passage lacks are in the headings above it."""
    found = [place.reading.between(one.start, min(one.end, one.start + _LONGEST_HEADING)) for one in place.span.under]
    above = [
        [] if own else [one for some in others for one in some]
        for own, *others in zip(place.inside, *found, strict=False)
    ]
    return place.share(above)


def covered(place: Place) -> float:
    found = [place.reading.between(one.start, min(one.end, one.start + _LONGEST_HEADING)) for one in place.span.under]
    there = zip(place.reading.weights, place.reading.titled, place.inside, *found, strict=False)
    return sum(weight for weight, *some in there if any(some)) ** 2


def typed_forms(place: Place) -> float:
    text = place.reading.text
    there = zip(place.mixed, place.reading.concepts, place.inside, strict=False)
    return sum(w for w, c, some in there if any((text[a:b].lower(),) in c.typed for a, b in some))


def _spelled(place: Place) -> tuple[float, float]:
    """Of the name that the search's words or their beginnings spell best: how much of it, and their weight."""
    best = 0.0, 0.0
    spellings = place.reading.spellings
    for label in re.split(r", |\n", place.name):
        label = label.rstrip("¶# ").rpartition(".")[2] if " " not in label.strip("¶# ") else label
        parts = [
            part for part in words(split_parts(unnumbered(label) if label[:1].isdigit() else label)) if len(part) > 1
        ]
        used: set[int] = set()
        letters = 0
        for part in parts:
            at = 0
            while at < len(part) - 1:
                size = next((n for n in range(min(len(part) - at, 14), 1, -1) if part[at : at + n] in spellings), 0)
                if size and (size > 3 or at == 0 or at + size >= len(part) - 1):
                    used.add(spellings[part[at : at + size]])
                    letters += size
                    at += size
                else:
                    at += 1
        if letters:
            best = max(
                best, (letters / sum(map(len, parts)), sum(place.mixed[one] for one in used)), key=lambda p: p[0] * p[1]
            )
    place.__dict__["spelled"] = best
    return best


def subject(place: Place) -> float:
    """Its heading is made of the search's words, or of their beginnings: listdir, --max-depth."""
    share, weight = _spelled(place)
    return share * weight


def subject_share(place: Place) -> float:
    share, weight = place.__dict__.get("spelled") or _spelled(place)
    return share**2 * min(weight * len(place.mixed), 1)


def in_a_row(place: Place) -> float:
    """Words follow each other as they were typed."""
    score = 0.0
    for (weight, firsts), (next_weight, seconds) in pairwise(zip(place.reading.weights, place.inside, strict=True)):
        if any(0 <= second - end <= _ROW_GAP for _, end in firsts for second, _ in seconds):
            score += min(weight, next_weight)
    return score


def together(place: Place) -> float:
    """The most of the words that stand within the length of a sentence."""
    marks = sorted((start, number) for number, some in enumerate(place.inside) for start, _ in some)
    best, weights = 0.0, place.mixed
    for first, (start, _) in enumerate(marks):
        near = {number for at, number in marks[first : first + 8] if at - start <= _SENTENCE}
        best = max(best, sum([weights[number] for number in near]))
    return best


def summary(place: Place) -> float:
    """The words are in the first lines of a section, which say what it is about."""
    return place.share(place.reading.between(place.span.start, min(place.body + _LEAD, place.span.end))) * opens(place)


def page_summary(place: Place) -> float:
    start = place.reading.passages.starts[0]
    return place.share(place.reading.between(start, start + 250), place.reading.weights)


def opens(place: Place) -> float:
    """It begins its section."""
    return float(place.body > place.span.start or not place.number)


def term(place: Place) -> float:
    """It begins the definition of a term, such as an option or a function."""
    return float(place.body > place.span.start and bool(place.span.under) and place.span.under[-1].is_term)


def wordy(place: Place) -> float:
    """It is sentences, not a synopsis or a listing."""
    body = place.text[place.body - place.span.start :].encode()
    marks = len(body) - len(body.translate(None, b"[]|<>{}\t"))
    return 1 - min(marks / (len(body) + 1) / 0.05, 1)


def sentences(place: Place) -> float:
    body = place.text[place.body - place.span.start :]
    return min(len(body) / (body.count("\n") + 1) / 50, 1)


def brief(place: Place) -> float:
    return 1 / (1 + len(place.text) / 500)


def lengthy(place: Place) -> float:
    return min(len(place.text) / 600, 1)


def early(place: Place) -> float:
    return 1 - place.number / len(place.reading.passages)


def first(place: Place) -> float:
    return 1 / (1 + place.number)


def mentioned(place: Place) -> float:
    """The rest of the page often refers to what it defines."""
    if not term(place) or not (names := place.name.replace(",", " ").split()):
        return 0.0
    name = max(names, key=len) if names[0].startswith("-") else names[-1].rpartition(".")[2] + "("
    return min(log(max(place.reading.text.count(name), 1)) / log(20), 1) if len(name) > 2 else 0.0


def example(place: Place) -> float:
    return float(bool(re.search(r">>>|\n\$ |;\n|\)\n", place.text[place.body - place.span.start :])))


ROUGH = (passage_words, place_words, definition)
CLOSE = (
    own_heading,
    outer_headings,
    covered,
    typed_forms,
    subject,
    subject_share,
    in_a_row,
    together,
    summary,
    page_summary,
    opens,
    term,
    wordy,
    sentences,
    brief,
    lengthy,
    early,
    first,
    mentioned,
    example,
)

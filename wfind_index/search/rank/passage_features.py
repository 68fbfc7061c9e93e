"""Features of passages, from 0 to 1. The rough ones are worked out for a whole page at once, by passage."""

from collections import defaultdict
from itertools import pairwise
from math import log

from wfind_index.search.retrieve import definitions
from wfind_index.search.retrieve.passages import LENGTH
from wfind_index.search.retrieve.reading import Reading, ReadPassage

_SATURATION, _LENGTH_EFFECT = 0.9, 0.5  # of BM25
_ROW_GAP = 8  # characters
_WHOLE_NAME = 0.3  # of `subject`, for a heading that they spell in full, whatever else was asked
_OFTEN = 20  # mentions


def place_words(reading: Reading) -> dict[int, float]:
    """BM25 by the words that did not already choose the page, each as rare as it is in that page."""
    starts, ends = reading.passages.starts, reading.passages.ends
    fixed, slope = _SATURATION * (1 - _LENGTH_EFFECT), _SATURATION * _LENGTH_EFFECT / (0.7 * LENGTH)
    # A word of the title that no passage has is as good as in all of them.
    each = list(zip(reading.local_weights, reading.counts, reading.titled, strict=True))
    given = sum(weight / 2 for weight, counts, titled in each if titled and not counts)
    scores: dict[int, float] = defaultdict(lambda: given)
    for weight, counts, _ in each:
        for number, count in counts.items():
            scores[number] += weight * count / (count + fixed + slope * (ends[number] - starts[number]))
    return scores or {0: given}


def definition(reading: Reading) -> dict[int, float]:
    """It defines the name that was typed."""
    if not (name := reading.request.name):
        return {}
    places = definitions.places_of(reading.document, name)
    offset = min(places).offset if places else definitions.block_defining(reading.text, name)
    return {reading.passages.at(offset): 1.0} if offset >= 0 else {}


def typed_forms(passage: ReadPassage) -> float:
    """It has the words in the form that was typed."""
    text, there = (
        passage.reading.text,
        zip(passage.reading.mixed_weights, passage.reading.typed, passage.inside, strict=True),
    )
    return sum(
        [weight for weight, typed, some in there if any(text[start:end].lower() in typed for start, end in some)]
    )


def in_a_row(passage: ReadPassage) -> float:
    """Words follow each other as they were typed."""
    score = 0.0
    for (weight, firsts), (next_weight, seconds) in pairwise(zip(passage.reading.weights, passage.inside, strict=True)):
        if any(0 <= second - end <= _ROW_GAP for _, end in firsts for second, _ in seconds):
            score += min(weight, next_weight)
    return score


def subject(passage: ReadPassage) -> float:
    """Its heading is made of the words, or of their beginnings, as listdir and --max-depth are."""

    def merit(share: float, weight: float) -> float:
        is_telling = min(weight * len(passage.inside), 1)  # as much as the average word
        return share * ((1 - _WHOLE_NAME) * weight + _WHOLE_NAME * share * is_telling)

    return max((merit(*passage.reading.spelt(name)) for name in passage.names), default=0.0)


def term(passage: ReadPassage) -> float:
    """It begins the definition of a term, such as an option or a function."""
    return float(passage.begins_term)


def mentioned(passage: ReadPassage) -> float:
    """The rest of the page often refers to the option or function that it defines."""
    if not passage.begins_term or not passage.names:
        return 0.0
    name = max(passage.names, key=len)
    name = name if name.startswith("-") else name.rpartition(" ")[2] + "("
    return min(log(max(passage.reading.text.count(name), 1), _OFTEN), 1) if len(name) > 2 else 0.0


def early(passage: ReadPassage) -> float:
    """A page begins with what matters most."""
    return 1 - passage.number / len(passage.reading.passages)


ROUGH = (place_words, definition)
CLOSE = (typed_forms, in_a_row, subject, term, mentioned, early)

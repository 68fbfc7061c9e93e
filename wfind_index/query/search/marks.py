"""Where the words of a search stand in a text. Quicker than the evaluator, which lists every word of a page."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from wfind_index.query.search.request import Request
from wfind_index.query.search.scoring import Concept
from wfind_index.store.engine import Words
from wfind_index.text.folding import fold, lower
from wfind_index.text.words import shape


class Mark(NamedTuple):
    start: int
    end: int
    what: int  # marks of the same word have the same number
    weight: float


class Marker:
    def __init__(self, request: Request, concepts: list[Concept]) -> None:
        self._patterns = [(_any_of(concept.forms), concept.weight) for concept in concepts]
        if len(concepts) > 1:  # the words in a row
            self._patterns.append((_any_of([sum((next(iter(concept.forms)) for concept in concepts), ())]), 0.5))
        for needle in dict.fromkeys([*request.names, *filter(None, [request.exact])]):
            if len(needle.text) > 1 or not concepts:
                self._patterns.append((re.compile(r"\s+".join(map(re.escape, lower(needle.text).split()))), 1.0))

    def marks(self, text: str, most: int | None = None) -> list[Mark]:
        """In order. `most` limits those of each word."""
        folded = _Folded(text)
        return sorted(
            Mark(folded.source(start, False), folded.source(end, True), what, weight)
            for what, (pattern, weight) in enumerate(self._patterns)
            for start, end in islice(_whole_words(pattern, folded.text), most)
        )


def _any_of(forms: Iterable[Words]) -> re.Pattern[str]:
    spelled = (r"[\W_]*".join(word.replace("*", r"[^\W_]*") for word in form) for form in forms)
    return re.compile(f"(?:{'|'.join(sorted(spelled, key=len, reverse=True))})(?![a-z0-9](?<=[a-z0-9]{{2}}))")


def _whole_words(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    for found in pattern.finditer(text):
        start, end = found.span()
        if not any(
            edge and shape(text[edge - 1 : edge + 1]) in ("aa", "am", "ma", "mm", "hm") for edge in (start, end)
        ):
            yield start, end


class _Folded:
    """A text folded and in lower case, with the way back from its offsets."""

    def __init__(self, text: str) -> None:
        self._changes = [(0, 0, 0, 0)]  # runs that changed length: start and end when folded, then in the text
        # Finding the question marks that stand for other characters is far quicker than finding those characters.
        plain = text.encode("ascii", "replace").lower().decode()
        pieces: list[str] = []
        done = shift = 0
        for run in re.finditer(r"\?\?*", plain):
            start, end = run.span()
            folded = lower(fold(text[start:end]))
            pieces += plain[done:start], folded
            if len(folded) != end - start:
                self._changes.append((start + shift, start + shift + len(folded), start, end))
            done, shift = end, shift + len(folded) - (end - start)
        self.text = "".join(pieces) + plain[done:]

    def source(self, offset: int, is_end: bool) -> int:
        start, end, source_start, source_end = self._changes[bisect_right(self._changes, (offset + 1,)) - 1]
        if offset >= end:
            return offset - end + source_end
        inside = offset - start
        return min(source_start + inside, source_end) if inside or not is_end else source_start

"""Where the words of a search stand in a text. Quicker than the evaluator, which lists every word of a page."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from wfind_index.search.request import Request
from wfind_index.search.retrieve.concepts import Concept
from wfind_index.store.engines.engine import Words
from wfind_index.text.camelcase import begins_part
from wfind_index.text.folding import fold, fold_run, lower
from wfind_index.text.words import shape, words

_MOST_QUALIFIERS = 6
_SHORT = 2  # letters, which are in too many words to be looked at there
_APART = frozenset(["", *" \n\t.,:;()-_"])
_FILLER_WEIGHT = 0.3  # of that of the rarest word


class Mark(NamedTuple):
    start: int
    end: int
    what: int  # marks of the same word have the same number
    weight: float


class Marker:
    def __init__(self, request: Request, concepts: list[Concept]) -> None:
        row = sum((next(iter(concept.forms)) for concept in concepts), ())
        rarest = max((concept.weight for concept in concepts), default=0.0)
        several, concepts = len(concepts) > 1, [concept for concept in concepts if not _is_filler(concept, rarest)]
        self._patterns = [(_any_of(concept.forms), concept.weight) for concept in concepts]
        if several:
            self._patterns.append((_any_of([row]), 0.5))
        for needle in dict.fromkeys([*request.names, *filter(None, [request.exact])]):
            if len(needle.text) > 1 or not concepts:
                self._patterns.append((_exactly(needle.text), 1.0))
        rest = request.text
        for name in request.names:
            rest = rest.replace(name.text, " ")
        self._names = [_name(name.text, concepts, set(words(rest))) for name in request.names]

    def marks(self, folded: "Folded", most: int | None = None) -> list[Mark]:
        """In order. `most` limits those of each word."""
        patterns = dict(enumerate(self._patterns))
        for number, name in enumerate(self._names, len(patterns)):
            if whole := next((one for one in name.spellings if any(_whole_words(one, folded))), None):
                patterns[number] = whole, sum(patterns.pop(part)[1] for part in name.parts if part in patterns)
        return sorted(
            Mark(start, end, what, weight)
            for what, (pattern, weight) in patterns.items()
            for start, end in islice(_whole_words(pattern, folded), most)
        )


class Finder:
    """Finds the forms of one concept, or only an exact text in their place."""

    def __init__(self, forms: Iterable[Words], exact: str = "") -> None:
        self._pattern = _exactly(exact) if exact else _any_of(forms)

    def spans(self, folded: "Folded", most: int | None) -> list[tuple[int, int]]:
        return list(islice(_whole_words(self._pattern, folded), most))


def _is_filler(concept: Concept, rarest: float) -> bool:
    """Marking each "a" and "of" would hide the words that matter, so they are marked only in a row with the rest."""
    return concept.common and concept.weight < _FILLER_WEIGHT * rarest and len("".join(next(iter(concept.forms)))) <= 3


class _Name(NamedTuple):
    """In a text that has os.path.join, the word "path" by itself is not what was asked for."""

    spellings: list[re.Pattern[str]]  # the fullest first: os.path.join, path.join, join
    parts: list[int]  # the concepts that were typed only as parts of it


def _name(text: str, concepts: list[Concept], typed_alone: set[str]) -> _Name:
    own = words(text)
    parts = [
        number
        for number, concept in enumerate(concepts)
        if any(set(own).issuperset(form) and not typed_alone.issuperset(form) for form in concept.forms)
    ]
    if len(own) < 2:
        return _Name([_exactly(text)] if own else [], parts)
    qualified = re.split(r"\.|::|#", text)
    runs = (tuple(words(" ".join(qualified[first:]))) for first in range(min(len(qualified), _MOST_QUALIFIERS)))
    return _Name([_any_of([run]) for run in runs if run], parts)


def _exactly(text: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, lower(text).split())))


def _any_of(forms: Iterable[Words]) -> re.Pattern[str]:
    """The checks on both sides come last, so that `re` can still skip to the letters that the forms begin with."""
    spelled = [r"[\W_]*".join(word.replace("*", r"[^\W_]*") for word in form) for form in forms]
    pattern = f"(?:{'|'.join(sorted(spelled, key=len, reverse=True))})"
    if len(spelled) == 1 and len(word := spelled[0]) <= _SHORT and word.isascii():
        pattern += f"(?<![a-z0-9]{word})(?![a-z0-9])"
    return re.compile(pattern)


def _whole_words(pattern: re.Pattern[str], folded: "Folded") -> Iterator[tuple[int, int]]:
    """In the original text. A part of a camelCase name is a word too."""
    text, original, shifted = folded.text, folded.original, folded.shifted
    for found in pattern.finditer(text):
        start, end = first, last = found.span()
        if shifted:
            start, end = folded.source(first, False), folded.source(last, True)
        before, after = text[first - 1 : first], text[last : last + 1]
        if (before in _APART or not _is_within_word(before + text[first]) or begins_part(original, start)) and (
            after in _APART or not _is_within_word(text[last - 1] + after) or begins_part(original, end)
        ):
            yield start, end


@lru_cache(maxsize=4096)
def _is_within_word(pair: str) -> bool:
    return shape(pair) in ("aa", "am", "ma", "mm", "hm")


class Folded:
    """A text folded and in lower case, with the way back from its offsets."""

    def __init__(self, text: str) -> None:
        self.original = text
        self._changes = [(0, 0, 0, 0)]  # runs that changed length: start and end when folded, then in the text
        # Finding the question marks that stand for other characters is far quicker than finding those characters.
        plain = text.encode("ascii", "replace").lower().decode()
        pieces: list[str] = []
        done = shift = 0
        for run in re.finditer(r"\?\?*", plain):
            start, end = run.span()
            signs = text[start:end]
            folded = lower(fold(signs) if "?" in signs else fold_run(signs))
            pieces += plain[done:start], folded
            if len(folded) != end - start:
                self._changes.append((start + shift, start + shift + len(folded), start, end))
            done, shift = end, shift + len(folded) - (end - start)
        self.text = "".join(pieces) + plain[done:]
        self.shifted = len(self._changes) > 1

    def source(self, offset: int, is_end: bool) -> int:
        start, end, source_start, source_end = self._changes[bisect_right(self._changes, (offset + 1,)) - 1]
        if offset >= end:
            return offset - end + source_end
        inside = offset - start
        return min(source_start + inside, source_end) if inside or not is_end else source_start

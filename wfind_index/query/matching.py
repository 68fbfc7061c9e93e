"""Where a phrase or a regular expression matches a text."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.errors import LimitError
from wfind_index.language.tree import Pattern, Phrase, Regex
from wfind_index.query.terms import word_test
from wfind_index.text.reading import Reading

if TYPE_CHECKING:
    import regex

REGEX_SECONDS = 3.0  # for one document, and one more for each million characters
_SIEVED_LENGTH = 1000


class Span(NamedTuple):
    start: int  # characters of the flat text
    end: int
    first_word: int
    last_word: int


def matches(pattern: Pattern, reading: Reading) -> bool:
    found = _phrase_starts(pattern, reading) if isinstance(pattern, Phrase) else _regex_spans(pattern, reading)
    return next(found, None) is not None


def matches_text(pattern: Pattern, text: str) -> bool:
    return matches(pattern, Reading.of(text))


def spans(pattern: Pattern, reading: Reading) -> list[Span]:
    """Every match, in order. An empty one counts as the character after it."""
    if isinstance(pattern, Phrase):
        extra = len(pattern.terms) - 1
        return [
            Span(reading.word_map.span(first)[0], reading.word_map.span(first + extra)[1], first, first + extra)
            for first in _phrase_starts(pattern, reading)
        ]
    found = _regex_spans(pattern, reading)
    if not pattern.folded:
        found = (reading.from_unfolded(*span) for span in found)
    return [Span(start, max(end, start + 1), *reading.word_map.touched(start, end)) for start, end in found]


def _phrase_starts(phrase: Phrase, reading: Reading) -> Iterator[int]:
    if phrase.cased and not all(term.text in reading.flat for term in phrase.terms if term.kind == "word"):
        return
    words = reading.cased_words if phrase.cased else reading.words
    distinct = set(words)
    accepted = []
    for term in phrase.terms:
        accepted.append(distinct & {term.text} if term.kind == "word" else set(filter(word_test(term), distinct)))
        if not accepted[-1]:
            return
    first, *rest = accepted
    for position in compress(range(len(words) - len(rest)), map(first.__contains__, words)):
        if all(words[position + offset] in some for offset, some in enumerate(rest, 1)):
            yield position


@lru_cache(maxsize=256)
def _compiled(pattern: str, cased: bool) -> "regex.Pattern[str]":
    import regex

    return regex.compile(pattern, regex.DOTALL | (0 if cased else regex.IGNORECASE))


def _regex_spans(test: Regex, reading: Reading) -> Iterator[tuple[int, int]]:
    text = reading.flat if test.folded else reading.unfolded
    if len(text) > _SIEVED_LENGTH:
        from wfind_index.query.regex_sieve import sieve

        if (quick := sieve(test)) and not quick.search(text):
            return
    seconds = REGEX_SECONDS + len(text) / 1_000_000
    try:
        for found in _compiled(test.pattern, test.cased).finditer(text, timeout=seconds):
            yield found.span()
    except (TimeoutError, MemoryError) as error:
        raise LimitError(
            f"the regular expression {test.source or test.pattern} ran away (the limit is {seconds:.0f} s); "
            "avoid a repeat inside a repeat, and use two tests in place of .*"
        ) from error

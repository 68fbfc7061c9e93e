"""Where a phrase or a regular expression matches a text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.errors import LimitError
from wfind_index.language.tree import Pattern, Phrase, Regex, Term
from wfind_index.query.time_limit import Patience
from wfind_index.text.reading import Reading
from wfind_index.text.word_view import WordView

if TYPE_CHECKING:
    import regex

REGEX_SECONDS = 3.0  # for one document, and one more for each million characters
_SIEVED_LENGTH = 1000
_BATCH = 10_000  # matches
_ANY_WORD = rb"[^ ]++"


class Span(NamedTuple):
    start: int  # characters of the flat text, or bytes of the text if only words are measured
    end: int
    first_word: int
    last_word: int


def matches(pattern: Pattern, reading: Reading) -> bool:
    if isinstance(pattern, Regex):
        return any(_regex_spans(pattern, reading))
    return any(_phrase_spans(pattern, _view(pattern, reading)))


def matches_text(pattern: Pattern, text: str) -> bool:
    return matches(pattern, Reading.of(text))


def places(pattern: Pattern, reading: Reading) -> Iterator[tuple[int, int]]:
    """Every match, in order, as a span of the text's bytes."""
    if isinstance(pattern, Regex):
        return reading.to_encoded((start, max(end, start + 1)) for start, end in _flat_spans(pattern, reading))
    view = _view(pattern, reading)
    return view.in_text(_phrase_spans(pattern, view))


def spans(pattern: Pattern, reading: Reading, in_flat: bool) -> list[Span]:
    """Every match, in order, with the numbers of its words. An empty one counts as the character after it."""
    if isinstance(pattern, Regex):
        touched = reading.word_map.touched
        return [Span(start, max(end, start + 1), *touched(start, end)) for start, end in _flat_spans(pattern, reading)]
    view, extra = _view(pattern, reading), len(pattern.terms) - 1
    found = list(_phrase_spans(pattern, view))
    firsts = view.numbers(start for start, _ in found)
    if in_flat:
        return [
            Span(reading.word_map.span(first)[0], reading.word_map.span(first + extra)[1], first, first + extra)
            for first in firsts
        ]
    return [Span(*span, first, first + extra) for span, first in zip(view.in_text(iter(found)), firsts, strict=True)]


def _view(phrase: Phrase, reading: Reading) -> WordView:
    return reading.word_view(phrase.cased, foreign=_needs_foreign_letters(phrase))


@lru_cache(maxsize=4096)
def _needs_foreign_letters(phrase: Phrase) -> bool:
    """A lone * does, since it may match a Han character, whose stand-in does not fill its bytes."""
    return not all(term.kind != "any" and _is_plain(term) and term.text.isascii() for term in phrase.terms)


def _phrase_spans(phrase: Phrase, view: WordView) -> Iterator[tuple[int, int]]:
    """Spans of the view's words. Those of a phrase may overlap."""
    terms, tested = [], {}
    for number, term in enumerate(phrase.terms):
        if not _is_plain(term):
            accepted = _accepted_words(term, view)
            if not accepted:
                return iter(())
            term = Term("word", next(iter(accepted)).decode()) if len(accepted) == 1 else Term("any")
            if term.kind == "any":
                tested[number] = accepted
        terms.append(term)
    found: Iterator[re.Match[bytes]] = _phrase_regex(tuple(terms)).finditer(view.words)
    if len(terms) == 1:
        return map(re.Match.span, (word for word in found if word[0] in tested[0]) if tested else found)
    if tested:
        found = (run for run in found if all(run[number] in some for number, some in tested.items()))
    return ((run.start(), run.end(len(terms) - 1)) for run in found)


def _is_plain(term: Term) -> bool:
    """Whether a regular expression can stand for it: a word, any word, or a word's beginning."""
    if term.kind == "glob":
        prefix = term.text.rstrip("*")
        return bool(prefix) and "*" not in prefix and "?" not in prefix
    return term.kind in ("word", "any")


def _accepted_words(term: Term, view: WordView) -> set[bytes]:
    from wfind_index.query.terms import word_test

    if term.kind == "glob" and max(re.split(r"[*?]", term.text), key=len).encode() not in view.words:
        return set()
    test = word_test(term)
    return {word.encode() for some in view.distinct_words() for word in filter(test, some)}


@lru_cache(maxsize=1024)
def _phrase_regex(terms: tuple[Term, ...]) -> re.Pattern[bytes]:
    """The match is the first word, and group n the nth word after it."""
    first, *rest = (re.escape(term.text.rstrip("*").encode()) for term in terms)
    end, *ends = (rb"(?![^ ])" if term.kind == "word" else rb"[^ ]*+" for term in terms)
    # The test of a word's start comes after its letters, since `re` is quick only if a pattern begins with them.
    head = first + rb"(?<![^ ]%s)" % first + end if first else rb"(?<![^ ])" + _ANY_WORD
    tail = b"".join(rb" ++(%s)" % (word + end if word else _ANY_WORD) for word, end in zip(rest, ends, strict=True))
    return re.compile(head + (rb"(?=%s)" % tail if tail else b""))


def _flat_spans(test: Regex, reading: Reading) -> Iterator[tuple[int, int]]:
    found = _regex_spans(test, reading)
    return found if test.folded else (reading.from_unfolded(*span) for span in found)


@lru_cache(maxsize=256)
def _compiled(pattern: str, cased: bool) -> "regex.Pattern[str]":
    import regex

    from wfind_index.perl.word_lists import factored

    return regex.compile(factored(pattern), regex.DOTALL | (0 if cased else regex.IGNORECASE))


def _regex_spans(test: Regex, reading: Reading) -> Iterator[tuple[int, int]]:
    text = reading.flat if test.folded else reading.unfolded
    if len(text) > _SIEVED_LENGTH:
        from wfind_index.query.regex_sieve import sieve

        if (quick := sieve(test)) and not quick.search(text):
            return
    seconds = REGEX_SECONDS + len(text) / 1_000_000
    compiled, patience = _compiled(test.pattern, test.cased), Patience(seconds, reading.poll)
    last, most = (-1, 0), 1  # often the first is all that is wanted

    def more(timeout: float) -> list[tuple[int, int]]:
        found = (match.span() for match in compiled.finditer(text, last[1], timeout=timeout))
        return list(islice(filter(last.__ne__, found), most))  # an empty match would come again

    try:
        while batch := patience.run(more):
            yield from batch
            if len(batch) < most:
                return
            last, most = batch[-1], _BATCH
    except (TimeoutError, MemoryError) as error:
        raise LimitError(
            f"the regular expression {test.source or test.pattern} ran away (the limit is {seconds:.0f} s); "
            "avoid a repeat inside a repeat, and use two tests in place of .*"
        ) from error

"""Ranked search, for the command, the Index and the search page."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from wfind_index.api.arguments import split_arguments
from wfind_index.api.hits import describe
from wfind_index.arguments.option import Settings
from wfind_index.errors import UsageError
from wfind_index.language.parser import parse_expression
from wfind_index.language.tree import Expression, Group, Phrase, Regex
from wfind_index.query.search.lookup import Lookup
from wfind_index.query.search.marks import Mark, Marker
from wfind_index.query.search.ranking import rank
from wfind_index.query.search.request import Request, request_for
from wfind_index.query.search.scoring import concepts_of
from wfind_index.query.search.snippets import Passage, passage
from wfind_index.query.search.stems import forms
from wfind_index.query.search.syntax import checked, literal_request, parse_search
from wfind_index.query.subject import Subject
from wfind_index.store import documents, signals
from wfind_index.store.database import Store
from wfind_index.store.documents import Document

Syntax = Literal["search", "literal", "wfind"]

_MOST_MARKS = 400  # of each word, among which a snippet is chosen


class SearchHit(NamedTuple):
    """The fields of a Hit, then the best passage."""

    url: str
    title: str
    type: str | None
    size: int | None
    modified: str | None
    fetched: str | None
    undecided: bool
    stale: bool
    truncated: bool
    link: str  # the URL, with the #anchor or #page=N of the passage
    snippet: str  # plain text, on one line
    marks: list[tuple[int, int]]  # the matches in the snippet
    line: int  # as `show` counts
    page: int | None
    score: float  # comparable only within one search


class SearchResults(Iterator[SearchHit]):
    """An iterator over `hits`."""

    def __init__(self, text: str, syntax: Syntax, hits: list[SearchHit], total: int, suggestion: str = "") -> None:
        self.text, self.syntax, self.hits = text, syntax, hits
        self.total = total  # of all the matches, whatever `max`
        self.suggestion = suggestion  # when nothing matches, the search with its spelling corrected; else empty
        self._unread = iter(hits)

    def __next__(self) -> SearchHit:
        return next(self._unread)


def search(
    stores: Sequence[Store],
    text: str,
    *,
    syntax: Syntax = "search",
    most: int = 10,
    offset: int = 0,
    prefixes: Sequence[str] = (),
    types: Sequence[str] = (),
) -> SearchResults:
    """Of a URL that several indexes have, the first one's copy is searched. Each thread needs Stores of its own."""
    if most < 0 or offset < 0:
        raise UsageError("the number of results and their offset cannot be negative")
    lookups = [Lookup(store, prefixes, types) for store in stores]
    request = _request(lookups, text, syntax)
    order, markers, total = [], [], 0
    for number, lookup in enumerate(lookups):
        entries = lookup.matches(request)
        if number:
            entries = [
                one for one in entries if not _held(stores[:number], signals.document(lookup.store, one.url_id).url)
            ]
        ranking = rank(lookup, request, entries)
        markers.append(Marker(request, ranking.concepts))
        order += [(-score, number, url_id) for score, url_id in ranking.order[: offset + most]]
        total += len(entries)
    hits = []
    for cost, number, url_id in sorted(order)[offset : offset + most]:
        document = signals.document(stores[number], url_id)
        hit = describe(Subject(document.url, document=document))._replace(undecided=url_id in lookups[number].undecided)
        found = Passage(document.url, "", [], 1, None)
        if document.record.readable:
            found = passage(document, request, _marks(document, request, markers[number], syntax, _MOST_MARKS))
        hits.append(SearchHit(**hit._asdict(), **found._asdict(), score=round(-cost, 4)))
    if total:
        return SearchResults(text, syntax, hits, total)
    from wfind_index.query.search.spelling import suggestion

    return SearchResults(text, syntax, [], 0, suggestion(lookups, request, text))


def text_matches(store: Store, document: Document, text: str, syntax: Syntax) -> list[tuple[int, int]]:
    """Where a search matches in `document.text`: in order, and not overlapping."""
    from wfind_index.query.lines import merged

    lookup = Lookup(store)
    request = _request([lookup], text, syntax)
    marker = Marker(request, concepts_of(lookup, request.sought))
    return merged((mark.start, mark.end) for mark in _marks(document, request, marker, syntax, None))


def _held(stores: Sequence[Store], url: str) -> bool:
    return any(documents.find(store, url) for store in stores)


def _request(lookups: Sequence[Lookup], text: str, syntax: Syntax) -> Request:
    if syntax == "wfind":
        checked(text)
        return request_for(parse_expression(split_arguments(text)))
    if syntax == "literal":
        return literal_request(text)
    request = parse_search(text, partial(forms, [lookup.store for lookup in lookups]))
    other = request.if_exact
    return other if other and other.exact and any(lookup.occurrences(other.exact) for lookup in lookups) else request


def _marks(document: Document, request: Request, marker: Marker, syntax: Syntax, most: int | None) -> list[Mark]:
    if syntax == "search" or (syntax == "wfind" and _only_words(request.expression)):
        return marker.marks(document.text, most)
    from wfind_index.query.evaluate import Evaluator
    from wfind_index.query.lines import match_spans

    spans = match_spans(Evaluator(request.expression, Settings()), Subject(document.url, document=document))
    return [Mark(start, end, hash(document.text[start:end].lower()), 1.0) for start, end in spans[:most]]


def _only_words(node: Expression) -> bool:
    """If so, every occurrence is a match, and the evaluator is not needed to tell which are."""
    if isinstance(node, Group):
        return not node.near and node.need == len(node.operands) and all(map(_only_words, node.operands))
    if isinstance(node, Phrase):
        return not node.cased and all(term.kind == "word" for term in node.terms)
    return not isinstance(node, Regex)

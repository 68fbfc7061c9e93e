"""Where an editor finds the matches of a query or a search."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfind_index.api.querying import Hits
from wfind_index.api.searching import SearchResults, text_matches
from wfind_index.api.session import Sessions
from wfind_index.language import options
from wfind_index.query.evaluate import Evaluator
from wfind_index.query.lines import Line, lines_around, match_spans, shown
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document
from wfind_index.store.upkeep.text_files import text_file


class Location(NamedTuple):
    url: str
    path: str | None  # the document's own file, or a copy of its text; None if it has no text
    lines: list[Line]


def locate(sessions: Sessions, results: Hits | SearchResults) -> Iterator[Location]:
    if isinstance(results, Hits):
        sessions = sessions.as_of(results.invocation.settings[options.ASOF], None)
    with sessions.reading() as stores:
        yield from _of_query(stores, results) if isinstance(results, Hits) else _of_search(stores, results)


def _of_query(stores: Sequence[Store], hits: Hits) -> Iterator[Location]:
    """Every match."""
    evaluator = Evaluator(*hits.invocation.sections[-1])
    for result in hits.results:
        document, readings = result.subject.document, result.subject.readings(evaluator.asplain)
        if document is None or not readings:
            yield Location(result.url, None, [])
            continue
        text, paged = readings[0].text, document.details.paged
        lines = lines_around(text, paged, match_spans(evaluator, result.subject) or [(0, 0)], 0)
        store, _ = _holder(stores, document.url)
        yield Location(result.url, text_file(store.folder, document.record, shown(text, paged)), lines)


def _of_search(stores: Sequence[Store], results: SearchResults) -> Iterator[Location]:
    """The first match on the line of each hit."""
    for hit in results:
        store, document = _holder(stores, hit.url)
        paged = document.details.paged
        text = shown(document.text, paged)
        lines = lines_around(document.text, paged, text_matches(store, document, results.text, results.syntax), 0)
        marks = next((line.marks[:1] for line in lines if line.number == hit.line), [(0, 0)])
        line = Line(hit.line, hit.page, text.split("\n")[hit.line - 1], marks)
        yield Location(hit.url, text_file(store.folder, document.record, text), [line])


def _holder(stores: Sequence[Store], url: str) -> tuple[Store, Document]:
    return next((store, document) for store in stores if (document := documents.find(store, url)))

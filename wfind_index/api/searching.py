"""Ranked search, for the command, the Index and the search page."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wfind_index.api.hits import hit_of
from wfind_index.api.index import split_arguments
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.option import Settings
from wfind_index.language.parser import Section, parse_expression
from wfind_index.language.patterns import literal
from wfind_index.language.tree import Expression
from wfind_index.query.evaluate import Evaluator
from wfind_index.query.lines import match_spans
from wfind_index.query.results import Account
from wfind_index.query.stored import run_query
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.documents import Document

Syntax = Literal["search", "literal", "wfind"]


class SearchHit(NamedTuple):
    url: str
    title: str
    type: str | None
    size: int | None
    modified: str | None
    fetched: str | None
    undecided: bool
    stale: bool
    truncated: bool
    link: str
    snippet: str
    marks: list[tuple[int, int]]
    line: int
    page: int | None
    score: float


class SearchPage(NamedTuple):
    hits: list[SearchHit]
    total: int
    suggestion: str


def _expression(text: str, syntax: Syntax) -> Expression:
    if not text.strip():
        raise UsageError("give some words to search for")
    return literal(text) if syntax == "literal" else parse_expression(split_arguments(text))


def search(
    stores: Sequence[Store], text: str, *, syntax: Syntax = "search", most: int = 10, offset: int = 0,
    prefixes: Sequence[str] = (), types: Sequence[str] = (),
) -> SearchPage:  # fmt: skip
    section = Section(_expression(text, syntax), Settings().replace(options.IN, tuple(prefixes)))
    results = [one for one in run_query(stores, [section], Account()) if not types or hit_of(one).type in types]
    hits = []
    for result in results[offset : offset + most]:
        document = result.subject.document
        assert document
        spans = text_matches(stores[0], document, text, syntax)
        start = max(spans[0][0] - 60, 0) if spans else 0
        marks = [(a - start, b - start) for a, b in spans if b <= start + 200]
        snippet, line = document.text[start : start + 200], document.text.count("\n", 0, start) + 1
        hits.append(SearchHit(*hit_of(result), result.url, snippet, marks, line, None, 0.0))
    return SearchPage(hits, len(results), "")


def text_matches(store: Store, document: Document, text: str, syntax: Syntax) -> list[tuple[int, int]]:
    return match_spans(Evaluator(_expression(text, syntax), Settings()), Subject(document.url, document=document))

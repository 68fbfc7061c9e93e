"""The index of a request, and the search that the page and /api/search share."""

import time
from collections.abc import Sequence
from typing import NamedTuple, cast

from flask import current_app, g, request

from wfind_index import Hit, Index, LimitError, SearchHit, SearchResults, UsageError
from wfind_index.web.parameters import Search

_MOST_COMPLETED = 3  # words; so few are a question only because no page has them all


class Answer(NamedTuple):
    hits: Sequence[SearchHit] | Sequence[Hit]
    total: int
    seconds: float
    suggestion: str | None = None
    completed: str | None = None  # what was searched for instead, when the last word was taken as unfinished
    question: bool = False
    notes: Sequence[str] = ()


def served_index() -> Index:
    """One for each request. Its work stops when the client hangs up."""
    if "index" not in g:
        g.index = Index(current_app.config["INDEX"], cancelled=request.environ.get("waitress.client_disconnected"))
    return cast(Index, g.index)


def completion(text: str) -> str:
    return text + "*"


def answer(search: Search) -> Answer:
    began = time.perf_counter()
    found, completed = _results(search, search.text), None
    # Half a word would otherwise empty the page, or be passed over, at every other key.
    lacks_a_word = not found.total or (found.question and len(search.text.split()) <= _MOST_COMPLETED)
    if lacks_a_word and search.syntax == "search" and search.text[-1:].isalpha():
        longer = _completed_results(search)
        if longer and longer.total:
            found, completed = longer, longer.text
    seconds = time.perf_counter() - began
    return Answer(found.hits, found.total, seconds, found.suggestion or None, completed, found.question, found.notes)


def listed(search: Search) -> Answer:
    """The documents that pass the filters of a search without text."""
    began = time.perf_counter()
    found = served_index().documents(
        in_=search.prefixes, source=search.sources, types=search.types, max=search.page_size, offset=search.offset
    )
    return Answer(found.hits, found.total, time.perf_counter() - began)


def _results(search: Search, text: str) -> SearchResults:
    return served_index().search(
        text,
        syntax=search.syntax,
        max=search.page_size,
        offset=search.offset,
        in_=search.prefixes,
        source=search.sources,
        types=search.types,
        every=search.every,
        copies=search.copies,
    )


def _completed_results(search: Search) -> SearchResults | None:
    try:
        return _results(search, completion(search.text))
    except (UsageError, LimitError):
        return None  # the star is ours, so its faults are not the user's

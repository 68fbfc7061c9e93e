"""A search as a URL asks for it. The page and /api share this, so they cannot differ."""

import time
from collections.abc import Sequence
from typing import NamedTuple, cast, get_args
from urllib.parse import urlencode

from flask import current_app, request

from wfind_index.api.index import Index, Reading
from wfind_index.api.searching import SearchHit, Syntax, search, text_matches
from wfind_index.arguments import values
from wfind_index.errors import LimitError, MissingDocumentError, StoreError, UsageError, WfindError
from wfind_index.query.stored import as_stored
from wfind_index.store import documents
from wfind_index.store.database import Store
from wfind_index.store.documents import Document

PAGE_SIZE = 10
MAX_PAGE_SIZE = 100
MAX_PAGE = 1_000_000
MAX_FILTERS = 50


class Question(NamedTuple):
    text: str = ""
    syntax: Syntax = "search"
    prefixes: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    page: int = 1
    most: int = PAGE_SIZE

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.most

    def parameters(self) -> list[tuple[str, str]]:
        """Defaults are left out."""
        pairs = [("q", self.text), ("syntax", self.syntax)]
        pairs += [("in", prefix) for prefix in self.prefixes] + [("type", name) for name in self.types]
        pairs += [("max", str(self.most)), ("page", str(self.page))]
        defaults = {("q", ""), ("syntax", "search"), ("max", str(PAGE_SIZE)), ("page", "1")}
        return [pair for pair in pairs if pair not in defaults]

    def address(self, path: str = "/", **more: object) -> str:
        pairs = [(name, value) for name, value in more.items() if value is not None]
        query = urlencode(pairs + self.parameters(), safe="/:")
        return f"{path}?{query}" if query else path


class Answer(NamedTuple):
    hits: Sequence[SearchHit]
    total: int
    suggestion: str | None
    completed: str | None  # what was searched for instead, when the last word was taken as unfinished
    seconds: float


def reading() -> Reading:
    return Index(current_app.config["INDEX"]).reading()


def status_of(error: WfindError) -> int:
    return 404 if isinstance(error, MissingDocumentError) else 503 if isinstance(error, StoreError) else 400


def number(name: str, default: int, limit: int | None = None) -> int:
    if not request.args.get(name):
        return default
    try:
        value = values.positive(request.args[name])
    except UsageError as error:
        raise UsageError(f"{name}: {error}") from error
    if limit and value > limit:
        raise LimitError(f"{name}: {value:,} is past the limit of {limit:,}")
    return value


def document_url() -> str:
    if not (url := request.args.get("url", "")):
        raise UsageError("url: give the URL or path of a document")
    return url


def asked() -> Question:
    try:
        syntax = cast(Syntax, values.choice(*get_args(Syntax))(request.args.get("syntax") or "search"))
    except UsageError as error:
        raise UsageError(f"syntax: {error}") from error
    return Question(
        request.args.get("q", ""), syntax, tuple(map(as_stored, _filters("in"))), _filters("type"),
        number("page", 1, MAX_PAGE), number("max", PAGE_SIZE, MAX_PAGE_SIZE),
    )  # fmt: skip


def _filters(name: str) -> tuple[str, ...]:
    given = tuple(dict.fromkeys(filter(None, request.args.getlist(name))))
    if len(given) > MAX_FILTERS:
        raise LimitError(f"{name}: {len(given):,} values are past the limit of {MAX_FILTERS}")
    return given


def answer(stores: Sequence[Store], question: Question) -> Answer:
    began = time.perf_counter()

    def find(text: str) -> Answer:
        found = search(
            stores, text, syntax=question.syntax, most=question.most, offset=question.offset,
            prefixes=question.prefixes, types=question.types,
        )  # fmt: skip
        completed = None if text == question.text else text
        return Answer(found.hits, found.total, found.suggestion or None, completed, time.perf_counter() - began)

    exact = find(question.text)
    if exact.total or question.syntax != "search" or not question.text[-1:].isalpha():
        return exact
    # Half a word would otherwise empty the page at every other key.
    try:
        completed = find(question.text + "*")
    except (UsageError, LimitError):
        return exact  # the star is ours, so its faults are not the user's
    return completed._replace(suggestion=exact.suggestion) if completed.total else exact


def matches_in(stores: Sequence[Store], document: Document, question: Question) -> list[tuple[int, int]]:
    if not question.text.strip():
        return []
    store = next(store for store in stores if documents.find(store, document.url))
    return text_matches(store, document, question.text, question.syntax)

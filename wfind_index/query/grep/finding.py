"""A grep over indexes: the planner picks the documents, and each is read as its turn comes."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from wfind_index.errors import LimitError
from wfind_index.query.bounds import ALL
from wfind_index.query.cutting import Cutter, Lines, Span
from wfind_index.query.grep.choosing import Chooser
from wfind_index.query.plan import Planner
from wfind_index.query.results import Account
from wfind_index.query.stored import across, candidates
from wfind_index.query.subject import main_lines
from wfind_index.store import documents
from wfind_index.store.database import Store
from wfind_index.store.documents import Document, Listed
from wfind_index.store.engine import Fts5Engine
from wfind_index.store.outdated import warn_if_outdated
from wfind_index.urls.files import display

if TYPE_CHECKING:
    from wfind_index.query.grep.helpers import Helpers

TRIAL_SECONDS = 0.03  # of reading alone, from which the rest is estimated
WORTH_HELP = 0.25  # seconds of reading left


class Found:
    """A document with at least one chosen line. Ask for its lines or their count, once."""

    def __init__(self, document: Document, chooser: Chooser, batches: Iterator[list[int]]) -> None:
        self.url, self.document = document.url, document
        self._chooser, self._batches = chooser, batches

    def count(self) -> int:
        return sum(map(len, self._batches))

    def lines(self, before: int, after: int) -> Iterator[Lines]:
        document = self.document
        within = main_lines(document) if self._chooser.request.main and (before or after) else None
        batches = ((starts, self._marks) for starts in self._batches)
        return Cutter(document.encoded, document.paged).lines(batches, before, after, within)

    def _marks(self, _start: int, text: str) -> list[Span]:
        return [] if self._chooser.request.invert else self._chooser.pattern.marks(text, self.document.poll)


def run_grep(
    stores: Sequence[Store], chooser: Chooser, prefixes: Sequence[str], account: Account, scan: bool = False
) -> Iterator[Found]:
    """In order of URL."""

    def found_in(store: Store, earlier: Sequence[Store]) -> Iterator[Found]:
        store.begin()
        account.truncated += documents.count_truncated(store)
        if chooser.request.main:
            warn_if_outdated(store)
        narrows = not (scan or chooser.request.invert)
        possible = Planner(store, Fts5Engine(store)).plan(chooser.pattern.regex).possible if narrows else ALL
        rows = [row for row in candidates(store, possible, prefixes, earlier) if row.readable]
        return _read(store, rows, chooser)

    return across(stores, found_in)


def _read(store: Store, rows: Sequence[Listed], chooser: Chooser) -> Iterator[Found]:
    helpers, spent = None, 0.0
    try:
        for done, row in enumerate(rows, 1):
            if helpers and (reported := helpers.chosen.get(row.content_id)) is not None:
                helpers.stop()  # they have been met
                if reported:
                    yield Found(Document(store, row), chooser, iter(reported))
                continue
            began, document = time.thread_time(), Document(store, row)
            batches = _line_starts(chooser, document)
            first = next(batches, None)
            if done > 1:  # the first also pays for imports
                spent += time.thread_time() - began
            if first:
                yield Found(document, chooser, chain([first], batches))
            if helpers is None and spent > TRIAL_SECONDS and spent / done * (len(rows) - done) > WORTH_HELP:
                helpers = _call_helpers(store, chooser, rows, done)
    finally:
        if helpers:
            helpers.stop()


def _line_starts(chooser: Chooser, document: Document) -> Iterator[list[int]]:
    try:
        yield from chooser.line_starts(document)
    except LimitError as error:
        raise LimitError(f"in {display(document.url)}, {error}") from error


def _call_helpers(store: Store, chooser: Chooser, rows: Sequence[Listed], done: int) -> "Helpers":
    from wfind_index.query.grep.helpers import Helpers, spare_cores

    # A content that several URLs share takes the place of the first, or its report would seem to be the meeting.
    read = {row.content_id for row in rows[:done]}
    unread = dict.fromkeys(row.content_id for row in rows[done:] if row.content_id not in read)
    return Helpers(store.folder, chooser.request, list(unread), spare_cores())

"""A grep over indexes: the planner picks the documents, and each is read as its turn comes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from wfind_index.errors import LimitError
from wfind_index.query.bounds import ALL
from wfind_index.query.cutting import Cutter, Lines, Span
from wfind_index.query.grep.choosing import Chooser, line_chooser
from wfind_index.query.plan import Planner
from wfind_index.query.results import Account
from wfind_index.query.sharing import shared
from wfind_index.query.stored import across, candidates
from wfind_index.query.subject import main_lines
from wfind_index.store.database import Store
from wfind_index.store.engines.engine import Fts5Engine
from wfind_index.store.formats.outdated import warn_if_outdated
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.urls.files import display


class Found:
    """A document that grep lists. Ask for its chosen lines or their count, once."""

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
        if self._chooser.request.invert:
            return []
        return self._chooser.pattern.marks(text.replace(LINE_HYPHEN, "-"), self.document.poll)


def run_grep(
    stores: Sequence[Store],
    chooser: Chooser,
    prefixes: Sequence[str],
    account: Account,
    scan: bool = False,
    wanted: Callable[[str], bool] | None = None,
    on_match: Callable[[], None] = lambda: None,
) -> Iterator[Found]:
    """In order of URL. Only the `wanted` URLs are read, and `on_match` hears of each that has a chosen line."""
    request = chooser.request

    def found_in(store: Store, earlier: Sequence[Store]) -> Iterator[Found]:
        store.begin()
        account.truncated += documents.count_truncated(store)
        if request.main:
            warn_if_outdated(store)
        narrows = not (scan or request.invert)
        possible = Planner(store, Fts5Engine(store)).plan(chooser.pattern.regex).possible if narrows else ALL
        listed = candidates(store, ALL if request.without_match else possible, prefixes, earlier)
        rows = [row for row in listed if row.readable and (not wanted or wanted(row.url))]
        work = [row for row in rows if row.content_id in possible]
        for row, report in shared(store, rows, work, partial(line_chooser, request)):
            document = Document(store, row)
            batches = report or _line_starts(chooser, document)
            if first := row.content_id in possible and next(batches, None):
                on_match()
                if not request.without_match:
                    yield Found(document, chooser, chain([first], batches))
            elif request.without_match:
                yield Found(document, chooser, iter(()))

    return across(stores, found_in)


def _line_starts(chooser: Chooser, document: Document) -> Iterator[list[int]]:
    try:
        yield from chooser.line_starts(document)
    except LimitError as error:
        raise LimitError(f"in {display(document.url)}, {error}") from error

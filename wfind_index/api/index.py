"""The Index: crawl into it, then query, search and read it. The commands are thin layers over this."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Self

from wfind_index.api.hits import Hit, StoredDocument, hit_of
from wfind_index.arguments.option import Settings
from wfind_index.config.indexes import locate
from wfind_index.errors import MissingIndexError, UsageError
from wfind_index.language import options
from wfind_index.language.commands.query import QUERY
from wfind_index.language.parser import Section, parse
from wfind_index.query.results import Account, Result
from wfind_index.query.stored import as_stored, run_query
from wfind_index.store.database import Store

if TYPE_CHECKING:
    from wfind_index.api.searching import SearchHit
    from wfind_index.crawl.summary import CrawlSummary, Progress

Place = str | os.PathLike[str]  # a URL, or the path of a file or folder


class Index:
    """An index by name or by path; several, with commas between them, can be read as one.

    Nothing is opened until it is needed, and each call sees the index as it is at that moment. Leaving the `with`
    block, or `close`, ends any query that has not been read to its end.
    """

    def __init__(self, name_or_path: str | os.PathLike[str] | None = None) -> None:
        if isinstance(name_or_path, os.PathLike):
            name_or_path = os.path.abspath(name_or_path)
        self.name = name_or_path or os.environ.get("WFIND_INDEX") or "default"
        names = [self.name] if "/" in self.name and os.path.isdir(self.name) else self.name.split(",")
        self.folders = list(dict.fromkeys(map(locate, names)))
        self._open: list[Store] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._open:
            self._open.pop().close()

    @property
    def folder(self) -> str:
        if len(self.folders) > 1:
            raise UsageError(f"only searches take several indexes; name one, not {self.name}")
        return self.folders[0]

    def crawl(self, *starts: Place, **settings: object) -> CrawlSummary:
        """Options are those of the command: `depth=2`, `exclude=["/old/"]`, `robots=False`, `while_="-url docs"`.

        Raises FetchError if no start could be read.
        """
        from wfind_index.api.crawling import crawl_settings, require_a_start

        if not starts:
            raise UsageError("give at least one URL, file or folder to crawl")
        return require_a_start(self.run_crawl([os.fspath(start) for start in starts], crawl_settings(settings)))

    def query(self, arguments: str | Sequence[str], /) -> Iterator[Hit]:
        """The arguments of `wfind-index query`, as a list or as one string that is split as a shell would."""
        invocation = parse(QUERY, split_arguments(arguments))
        if invocation.help or invocation.settings.given(options.INDEX):
            raise UsageError("-help and -index are for the command line; name the index in Index(...)")
        return map(hit_of, self.results(invocation.sections, Account()))

    def search(
        self, text: str, /, *, max: int | None = 10, literal: bool = False, in_: Place | Sequence[Place] = ()
    ) -> Iterator[SearchHit]:
        """The best pages first, as `wfind-index search` gives them. With `max=None`, all.

        `in_` keeps to URLs or paths with that prefix, or with any of several.
        """
        from wfind_index.api.searching import search

        most = sys.maxsize if max is None else max
        prefixes = [_prefix(place) for place in ([in_] if isinstance(in_, str | os.PathLike) else in_)]
        with self.reading() as stores:
            page = search(stores, text, syntax="literal" if literal else "search", most=most, prefixes=prefixes)
        return iter(page.hits)

    def get(self, url_or_path: Place, /) -> StoredDocument:
        """Raises MissingDocumentError if it is not stored. Stored redirects are followed."""
        from wfind_index.api.reading import find_document, stored_document

        with self.reading() as stores:
            return stored_document(find_document(stores, os.fspath(url_or_path)))

    # What follows is not public. It serves the commands, which have parsed their arguments already.

    def run_crawl(
        self, starts: Sequence[str], settings: Settings, watch: Callable[[Progress], None] | None = None
    ) -> CrawlSummary:
        from wfind_index.api.crawling import crawl

        return crawl(self.folder, starts, settings, watch)

    def results(self, sections: Sequence[Section], account: Account) -> Iterator[Result]:
        """A result's text can be read until the iterator ends."""
        run = run_query
        if sections[0].settings[options.RANK]:
            from wfind_index.query.search.ordering import run_ranked

            run = run_ranked
        reading = self.reading()

        def generate() -> Iterator[Result]:
            if reading.closed:
                return
            with reading as stores:
                for result in run(stores, sections, account):
                    yield result
                    if reading.closed:
                        return

        return generate()

    def reading(self) -> Reading:
        """A context manager that gives one snapshot of each index."""
        try:
            stores = [Store(folder) for folder in self.folders]
        except MissingIndexError as error:
            raise MissingIndexError(f"{error}{self.others()}") from None
        self._open += stores
        return Reading(stores, self._open)

    def others(self) -> str:
        """The end of a message, naming the other indexes that are here."""
        from wfind_index.config.indexes import list_indexes

        names = [name for name, folder in list_indexes() if folder not in self.folders]
        return f"\nother indexes, for -index: {', '.join(names)}" if names else ""


class Reading:
    def __init__(self, stores: list[Store], register: list[Store]) -> None:
        self._stores, self._register = stores, register

    @property
    def closed(self) -> bool:
        return self._stores[0] not in self._register

    def __enter__(self) -> list[Store]:
        for store in self._stores:
            store.begin()
        return self._stores

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        for store in self._stores:
            store.close()
            if store in self._register:
                self._register.remove(store)
        self._stores[0].reraise(error, " or ".join(store.folder for store in self._stores))


def _prefix(place: Place) -> str:
    """A Path cannot end in a slash, so it stands for a whole folder rather than the beginning of a name."""
    return as_stored(place if isinstance(place, str) else os.fspath(place) + "/" * os.path.isdir(place))


def split_arguments(arguments: str | Sequence[str]) -> list[str]:
    if not isinstance(arguments, str):
        return list(arguments)
    import shlex

    lexer = shlex.shlex(arguments, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""  # a backslash belongs to its regex
    try:
        return list(lexer)
    except ValueError as error:
        raise UsageError(f"a quotation mark is not closed in: {arguments}") from error

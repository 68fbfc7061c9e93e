"""The Index: the one door for programs, the commands and the search page.

Each method imports its module only when called, since imports are most of a quick query's time. Keywords named
`options` are those of the command: `depth=2`, `exclude=["/old/"]`, `robots=False`, `while_="-url docs"`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import IO, TYPE_CHECKING, Self

from wfind_index.api.arguments import Arguments, Names, Place, Places, invocation_of, prefixes_of, settings_of
from wfind_index.api.session import Sessions

if TYPE_CHECKING:
    from wfind_index.api.catalog import Catalog, Listing
    from wfind_index.api.changes import Change, Run, Version
    from wfind_index.api.deps import DepsSummary
    from wfind_index.api.exporting import Exported
    from wfind_index.api.feeds import Polled
    from wfind_index.api.grep import GrepHits
    from wfind_index.api.hits import StoredDocument
    from wfind_index.api.importing import Imported
    from wfind_index.api.inspecting import Failure, NamedIndex, Source, Stats
    from wfind_index.api.link_changes import LinkChange
    from wfind_index.api.locations import Location
    from wfind_index.api.meaning import EmbedSummary
    from wfind_index.api.mirroring import Ask, Mirrored
    from wfind_index.api.originals import Original
    from wfind_index.api.passages import Passages
    from wfind_index.api.past import Moment
    from wfind_index.api.querying import Hits
    from wfind_index.api.refreshing import Refreshed, RefreshSummary
    from wfind_index.api.removing import Removal
    from wfind_index.api.reporting import Report
    from wfind_index.api.searching import SearchResults, Syntax
    from wfind_index.api.seeking import Sought
    from wfind_index.api.showing import Shown
    from wfind_index.api.sources import NamedSource
    from wfind_index.api.upkeep import MergeSummary
    from wfind_index.api.viewing import Matches, View
    from wfind_index.crawl.summary import CrawlSummary, Watch
    from wfind_index.crawl.why import Explanation
    from wfind_index.query.grep.request import Dialect
    from wfind_index.tools.check.checker import Checked


class Index:
    """An index by name or by path; several, by a pattern or with commas between them, can be read as one.

    Nothing is opened until it is needed, and each call sees the index as it is at that moment. Leaving the `with`
    block, or `close`, ends any query that has not been read to its end.
    """

    def __init__(self, name_or_path: Place | None = None, *, cancelled: Callable[[], bool] | None = None) -> None:
        """Reading asks `cancelled` now and then, and raises CancelledError once it returns true."""
        self.name = _name(name_or_path or os.environ.get("WFIND_INDEX") or "default")
        self.sessions = Sessions(self.name, cancelled)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.sessions.close()

    # Several indexes.

    @property
    def several(self) -> bool:
        """Whether the name is a list or a pattern."""
        return self.sessions.several

    @property
    def skipped(self) -> dict[str, str]:
        """The indexes that were passed over so far, each with the cause."""
        return self.sessions.skipped

    def each(self) -> Iterator[Index]:
        """An Index for each of these that can be opened."""
        from copy import copy

        def opened(sessions: Sessions) -> list[Index]:
            with sessions.reading():
                single = copy(self)
                single.name, single.sessions = sessions.name, sessions
                return [single]

        return self.sessions.in_turn(opened)

    # Finding and reading.

    def query(self, arguments: Arguments, /) -> Hits:
        """The arguments of `wfind-index query`, as a list or as one string that is split as a shell would."""
        from wfind_index.api.querying import query
        from wfind_index.language.commands.query import QUERY

        invocation = self.sessions.narrow(invocation_of(QUERY, arguments))
        return query(self.sessions.as_given(invocation.settings), invocation)

    def grep(
        self,
        pattern: str | Sequence[str],
        /,
        *,
        in_: Places = (),
        source: Names = (),
        fixed: bool = False,
        ignore_case: bool = False,
        word: bool = False,
        line: bool = False,
        invert: bool = False,
        max_count: int | None = None,
        before: int = 0,
        after: int = 0,
        main: bool = False,
        asof: Moment | None = None,
        scan: bool = False,
        dialect: Dialect = "perl",
        smart_case: bool = False,
        without_match: bool = False,
        globs: Sequence[str] = (),
        names: Sequence[str] = (),
    ) -> GrepHits:
        """Each document with the lines that match a pattern, or any of several. The keywords are grep's flags."""
        from wfind_index.api.grep import GrepHits
        from wfind_index.query.grep.request import Request

        request = Request(
            patterns=(pattern,) if isinstance(pattern, str) else tuple(pattern),
            fixed=fixed,
            ignore_case=ignore_case,
            whole_words=word,
            whole_lines=line,
            invert=invert,
            most=max_count,
            main=main,
            dialect=dialect,
            smart_case=smart_case,
            without_match=without_match,
        )
        prefixes = self.sessions.within(in_, source)
        return GrepHits(self.sessions.as_of(asof, prefixes), request, prefixes, before, after, scan, globs, names)

    def explain(self, arguments: Arguments, /) -> dict[str, str]:
        """The plan of a query, by the folder of each index."""
        from wfind_index.api.querying import explain
        from wfind_index.language.commands.query import QUERY

        return explain(self.sessions, invocation_of(QUERY, arguments))

    def search(
        self,
        text: str,
        /,
        *,
        max: int | None = 10,
        literal: bool = False,
        in_: Places = (),
        source: Names = (),
        offset: int = 0,
        types: Sequence[str] = (),
        syntax: Syntax = "search",
        every: bool = False,
        copies: bool = False,
        meaning: bool = True,
        explain: bool = False,
        asof: Moment | None = None,
    ) -> SearchResults:
        """The best pages first. With `max=None`, all. `in_` keeps to URLs or paths with such a prefix."""
        from wfind_index.api.searching import Search, search

        prefixes = self.sessions.within(in_, source)
        asked = Search(text, "literal" if literal else syntax, prefixes, types, every, copies, meaning, explain)
        with self.sessions.as_of(asof, asked.prefixes).reading() as stores:
            return search(stores, asked, sys.maxsize if max is None else max, offset)

    def passages(
        self,
        text: str,
        /,
        budget: int = 6000,
        *,
        literal: bool = False,
        in_: Places = (),
        source: Names = (),
        every: bool = False,
        meaning: bool = True,
        asof: Moment | None = None,
    ) -> Passages:
        """The best passages whole, as Markdown, with at most `budget` characters of text in all."""
        from wfind_index.api.passages import passages
        from wfind_index.api.searching import Search

        asked = Search(
            text, "literal" if literal else "search", self.sessions.within(in_, source), every=every, meaning=meaning
        )
        with self.sessions.as_of(asof, asked.prefixes).reading() as stores:
            return passages(stores, asked, budget)

    def locate(self, results: Hits | SearchResults, /, *, asof: Moment | None = None) -> Iterator[Location]:
        """For each result, a file that an editor can open and the lines to go to. `asof` is that of the search."""
        from wfind_index.api.locations import locate

        return locate(self.sessions.as_of(asof, None), results)

    def get(self, url_or_path: Place, /, *, asof: Moment | None = None) -> StoredDocument:
        """Raises MissingDocumentError if it is not stored. Stored redirects are followed."""
        from wfind_index.api.documents import find_document, stored_document

        with self.sessions.as_of(asof, None).reading() as stores:
            return stored_document(find_document(stores, os.fspath(url_or_path)))

    def show(
        self,
        url_or_path: Place,
        /,
        *,
        line: int | None = None,
        context: int | None = None,
        page: int | None = None,
        earlier: int = 0,
        raw: bool = False,
        asof: Moment | None = None,
        markdown: bool = False,
        section: bool = False,
        outline: bool = False,
        width: int | None = None,
        color: bool = False,
    ) -> Shown:
        """The text from a line or an #anchor on, or of one page or section. `earlier` counts versions back."""
        from wfind_index.api.showing import Form, Part, show

        part, form = Part(line, context, page, section), Form(raw, markdown, outline, width, color)
        return show(self.sessions.as_of(asof, None), os.fspath(url_or_path), part, form, earlier)

    def view(
        self,
        url_or_path: Place,
        /,
        *,
        search: str = "",
        syntax: Syntax = "search",
        find: str = "",
        line: int = 0,
        version: int | None = None,
        lazy: bool = False,
    ) -> View:
        """The document as a tree, with the matches of `find`, which may be part of a word, or else of `search`."""
        from wfind_index.api.viewing import view

        return view(self.sessions, os.fspath(url_or_path), version, search, syntax, find, line, lazy)

    def first_page(self, source: str, /) -> str | None:
        """The URL at which to begin reading the source of this name; None if it has no page with text."""
        from wfind_index.api.browsing.folders import first_page

        with self.sessions.reading() as stores:
            return first_page(stores, source)

    def matches(self, url_or_path: Place, search: str, /, *, syntax: Syntax = "search") -> Matches:
        """The stored text, and where a search matches in it."""
        from wfind_index.api.viewing import matches

        return matches(self.sessions, os.fspath(url_or_path), search, syntax)

    def original(self, url_or_path: Place, /, *, version: int | None = None) -> Original:
        """The bytes as they were fetched, with a name to save them under."""
        from wfind_index.api.originals import original

        return original(self.sessions, os.fspath(url_or_path), version)

    # Filling.

    def crawl(self, *starts: Place, progress: Watch = None, **options: object) -> CrawlSummary:
        """Raises FetchError if no start could be read."""
        from wfind_index.api.crawling import crawl
        from wfind_index.language.commands.crawl import CRAWL

        return crawl(self.sessions, [os.fspath(one) for one in starts], settings_of(CRAWL, options), progress)

    def refresh(
        self, *, progress: Watch = None, on_crawl: Callable[[Refreshed], None] | None = None, **options: object
    ) -> RefreshSummary:
        """Repeats the saved crawls and feeds, and calls `on_crawl` after each. Raises FetchError if all fail."""
        from wfind_index.api.refreshing import refresh
        from wfind_index.language.commands.refresh import REFRESH

        return refresh(self.sessions, settings_of(REFRESH, options), progress, on_crawl)

    def watch(self, *, on_crawl: Callable[[Refreshed], None] | None = None, **options: object) -> None:
        """Refreshes, and then keeps the folders up to date until `cancelled` says to stop."""
        from wfind_index.api.watching import keep_current
        from wfind_index.language.commands.refresh import REFRESH

        keep_current(self.sessions, settings_of(REFRESH, options), on_crawl or (lambda _: None))

    @staticmethod
    def deps(folder: Place = ".", *, progress: Watch = None, **options: object) -> DepsSummary:
        """Indexes the packages of the project at or above `folder`, into that project's own index, @deps."""
        from wfind_index.api.deps import deps
        from wfind_index.language.commands.deps import DEPS

        return deps(os.fspath(folder), settings_of(DEPS, options), progress)

    def merge(self, *sources: Place, progress: Watch = None, **options: object) -> MergeSummary:
        """Copies other indexes, by name or by path, into this one."""
        from wfind_index.api.upkeep import merge
        from wfind_index.language.commands.merge import MERGE

        return merge(
            self.sessions,
            Sessions(",".join(map(_name, sources)), with_deps=False),
            settings_of(MERGE, options),
            progress,
        )

    def import_(self, *files: Place | IO[bytes], progress: Watch = None, **options: object) -> Imported:
        """Adds the documents of WARC archives."""
        from wfind_index.api.importing import import_archives
        from wfind_index.language.commands.importing import IMPORT

        return import_archives(self.sessions, list(map(_file, files)), settings_of(IMPORT, options), progress)

    # Tools for sites.

    def wfind(self, arguments: Arguments, /, *, on_message: Callable[[str], None] | None = None) -> Hits:
        """The `wfind` command, with this index as its cache. `on_message` hears of downloads and evictions."""
        from wfind_index.api.walking import wfind
        from wfind_index.language.commands.wfind import WFIND

        return wfind(self.sessions, invocation_of(WFIND, arguments), on_message or (lambda _: None))

    def check(self, *starts: Place, progress: Watch = None, **options: object) -> Checked:
        """Finds the broken links of a site or a folder."""
        from wfind_index.api.checking import check
        from wfind_index.tools.check.command import CHECK

        return check(self.sessions, [os.fspath(one) for one in starts], settings_of(CHECK, options), progress)

    def report(
        self, kind: str, /, *, in_: Places = (), relations: Sequence[str] = (), max: int | None = None
    ) -> Report:
        from wfind_index.api.reporting import report

        return report(self.sessions, kind, prefixes_of(in_), relations, max)

    def report_page(
        self, kind: str | None = None, /, *, in_: Places = (), relations: Sequence[str] = (), max: int | None = None
    ) -> str:
        """One self-contained HTML page: of a report, or without `kind` an overview with charts."""
        from wfind_index.api.reporting import page

        return page(self.sessions, kind, prefixes_of(in_), relations, max)

    def mirror(self, *starts: str, to: Place, progress: Watch = None, ask: Ask = None, **options: object) -> Mirrored:
        """Writes a copy that browses offline. `ask(url, source)` decides on each link that leaves the scope."""
        from wfind_index.api.mirroring import mirror
        from wfind_index.tools.mirror.command import MIRROR

        return mirror(self.sessions, starts, os.fspath(to), settings_of(MIRROR, options), progress, ask)

    def feed(self, arguments: Arguments, /, *, progress: Watch = None) -> Polled:
        """Polls feeds and indexes their entries. Raises FetchError if a source cannot be read."""
        from wfind_index.api.feeds import feed
        from wfind_index.tools.feeds.command import FEED

        return feed(self.sessions, invocation_of(FEED, arguments), progress)

    def seek(self, arguments: Arguments, /, *, progress: Watch = None) -> Sought:
        """Asks search engines, and indexes the pages that they find. Raises FetchError if none answers."""
        from wfind_index.api.seeking import seek
        from wfind_index.tools.seek.command import SEEK

        return seek(self.sessions, invocation_of(SEEK, arguments), progress)

    def export(self, file: Place | IO[bytes], arguments: Arguments = (), /, *, progress: Watch = None) -> Exported:
        """Writes the documents that pass the tests. The file's name tells the format, or else -format does."""
        from wfind_index.api.exporting import export
        from wfind_index.language.commands.export import EXPORT

        invocation = invocation_of(EXPORT._replace(min_operands=0, max_operands=0), arguments)
        return export(self.sessions, _file(file), self.sessions.narrow(invocation), progress)

    # Inspecting.

    def changes(
        self,
        *,
        in_: Places = (),
        source: Names = (),
        diff: bool = False,
        context: int = 2,
        since: Moment | None = None,
        main: bool = False,
    ) -> Iterator[Change]:
        """What the last run added, changed and removed; or all the runs `since`, taken as one."""
        from wfind_index.api.changes import changes

        return changes(self.sessions, self.sessions.within(in_, source), context if diff else None, since, main)

    def last_run(self) -> Run | None:
        from wfind_index.api.changes import last_run

        return last_run(self.sessions)

    def runs(self, *, max: int = 20, max_changes: int = 100) -> list[Run]:
        """Newest first, each with its first changes."""
        from wfind_index.api.changes import recent_runs

        return recent_runs(self.sessions, max, max_changes)

    def versions(self, url_or_path: Place, /) -> list[Version]:
        """Those that are kept, newest first, even if the document has been removed from its site."""
        from wfind_index.api.changes import versions_of

        return versions_of(self.sessions, os.fspath(url_or_path))

    def diff(self, url_or_path: Place, before: int, after: int, /, *, context: int = 2) -> str:
        """How the text of two versions differs, as a unified diff without its two header lines."""
        from wfind_index.api.changes import diff

        return diff(self.sessions, os.fspath(url_or_path), before, after, context)

    def changed_links(self, url_or_path: Place, before: int, after: int, /) -> list[LinkChange]:
        """How the links of two versions differ, where `diff` does not show it."""
        from wfind_index.api.changes import changed_links

        return changed_links(self.sessions, os.fspath(url_or_path), before, after)

    def sources(self, *names: str) -> list[NamedSource]:
        """The sites, folders, feeds and packages of each index: all, or those that these names stand for."""
        from wfind_index.api.sources import described

        with self.sessions.reading() as stores:
            return described(stores, names)

    def catalog(self) -> Catalog:
        """The sites, their largest folders and the types, each with its number of documents."""
        from wfind_index.api.catalog import catalog

        return catalog(self.sessions)

    def documents(
        self,
        *,
        in_: Places = (),
        source: Names = (),
        types: Sequence[str] = (),
        max: int | None = None,
        offset: int = 0,
    ) -> Listing:
        """In order of URL."""
        from wfind_index.api.catalog import listing

        return listing(self.sessions, self.sessions.within(in_, source), types, max, offset)

    def why(self, url_or_path: Place, /) -> Explanation:
        """How a document was reached, or why it is missing."""
        from wfind_index.api.explaining import why

        return why(self.sessions, os.fspath(url_or_path))

    def count(self) -> int:
        """The number of documents."""
        from wfind_index.api.inspecting import count

        return count(self.sessions)

    def stats(self) -> Stats:
        from wfind_index.api.inspecting import stats

        return stats(self.sessions)

    def failures(self, *, max: int | None = None) -> list[Failure]:
        """Each document that could not be fetched or read, or is stale."""
        from wfind_index.api.inspecting import failures

        return failures(self.sessions, max)

    def verify(self, *, progress: Watch = None) -> Iterator[str]:
        """Each problem of the index, with its remedy."""
        from wfind_index.api.upkeep import verify

        return verify(self.sessions, progress)

    # Upkeep.

    def remove(self, arguments: Arguments, /) -> Removal:
        """Removes the documents that pass these tests, with their earlier versions. -dryrun only lists them."""
        from wfind_index.api.removing import remove
        from wfind_index.language.commands.remove import REMOVE

        return remove(self.sessions, invocation_of(REMOVE, arguments))

    def forget(self, start: Place, /, *, dryrun: bool = False) -> list[Source]:
        """Stops refreshing the crawls and feeds with this start. Their documents stay."""
        from wfind_index.api.removing import forget

        return forget(self.sessions, os.fspath(start), dryrun)

    def delete(self, *, dryrun: bool = False) -> str:
        """Deletes the whole index, and gives its folder."""
        from wfind_index.api.removing import delete

        return delete(self.sessions, dryrun)

    def prune(self, *, keep: int | None = None) -> int:
        """Drops the earlier versions, and says how many went. `keep` spares so many of each, now and from now on."""
        from wfind_index.api.upkeep import prune

        return prune(self.sessions, keep)

    def reindex(self, *, progress: Watch = None, **options: object) -> int:
        """Reads every stored original again, earlier versions included, and says how many there were."""
        from wfind_index.api.upkeep import reindex
        from wfind_index.language.commands.reindex import REINDEX

        return reindex(self.sessions, settings_of(REINDEX, options), progress)

    def embed(self, model: Place | None = None, *, progress: Watch = None) -> EmbedSummary:
        """Gives a vector to each passage that has none. `model` is a name on Hugging Face, or a folder."""
        from wfind_index.api.meaning import embed

        with self.sessions.writing("embed") as session:
            return embed(session.store, None if model is None else _name(model), progress)

    @staticmethod
    def download_model(model: Place | None = None) -> str:
        """Fetches the default model, which questions in every index then use, or another. Gives its name."""
        from wfind_index.api.meaning import download

        return download(None if model is None else _name(model))[0]

    def drop_vectors(self) -> None:
        """Undoes `embed`."""
        from wfind_index.api.meaning import drop_vectors

        with self.sessions.writing("embed") as session:
            drop_vectors(session.store)

    # Where indexes live.

    @staticmethod
    def named() -> list[NamedIndex]:
        """The indexes that a name reaches from the current folder."""
        from wfind_index.api.inspecting import named

        return named()

    @staticmethod
    def init(folder: Place = ".") -> str:
        """Makes `folder`/indexes the home of the named indexes for programs run in or below it, and gives its path."""
        from wfind_index.config.indexes import init_folder

        return init_folder(os.fspath(folder))


def _name(name_or_path: Place) -> str:
    """A Path is always a path."""
    return name_or_path if isinstance(name_or_path, str) else os.path.abspath(name_or_path)


def _file(file: Place | IO[bytes]) -> str | IO[bytes]:
    return os.fspath(file) if isinstance(file, os.PathLike) else file

"""What an index holds, and what it lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.api.hits import optional_time
from wfind_index.api.session import Sessions
from wfind_index.api.sources import NamedSource, listed
from wfind_index.config.indexes import list_indexes
from wfind_index.errors import StoreError
from wfind_index.store.figures import statistics
from wfind_index.store.records import documents
from wfind_index.store.records.frontier import SavedCrawl, saved_crawls


class Source(NamedTuple):
    """A saved crawl or feed."""

    command: str
    starts: list[str]
    options: list[str]
    finished: bool


class Stats(NamedTuple):
    path: str
    documents: int
    words: int
    original_bytes: int
    disk_bytes: int
    unreadable: int  # damaged, encrypted or past a limit; not images and the like
    stale: int
    truncated: int
    failed: int  # URLs whose latest fetch failed
    earlier_versions: int
    format: int
    updated: str | None
    types: dict[str, int]  # the commonest first
    sites: dict[str, int]
    crawls: list[Source]
    model: str = ""  # that `embed` made its vectors with
    sources: Sequence[NamedSource] = ()


class Failure(NamedTuple):
    url: str
    cause: str


class NamedIndex(NamedTuple):
    name: str
    path: str
    documents: int
    disk_bytes: int
    updated: str | None
    problem: str  # why it cannot be read; else empty
    sources: Sequence[NamedSource] = ()


def source_of(crawl: SavedCrawl) -> Source:
    return Source(crawl.command, crawl.starts, crawl.arguments, crawl.finished_in is not None)


def stats(sessions: Sessions) -> Stats:
    with sessions.reading_one() as store:
        figures = statistics.statistics(store)
        fields = figures._asdict()
        fields["updated"] = optional_time(figures.updated)
        crawls = [source_of(crawl) for crawl in saved_crawls(store)]
        return Stats(path=store.folder, crawls=crawls, model=store.meta("model") or "", sources=listed(store), **fields)


def count(sessions: Sessions) -> int:
    with sessions.reading() as stores:
        return sum(map(documents.count, stores))


def failures(sessions: Sessions, most: int | None) -> list[Failure]:
    with sessions.reading() as stores:
        rows = [row for store in stores for row in statistics.troubles(store, -1 if most is None else most)]
    return [Failure(*row) for row in sorted(rows)[:most]]


def named() -> list[NamedIndex]:
    return [_named(name, folder) for name, folder in list_indexes()]


def _named(name: str, folder: str) -> NamedIndex:
    size = statistics.disk_bytes(folder)
    try:
        with Sessions(folder).reading_one() as store:
            store.name, updated = name, optional_time(statistics.last_update(store))
            return NamedIndex(name, folder, documents.count(store), size, updated, "", listed(store))
    except StoreError as error:
        return NamedIndex(name, folder, 0, size, None, str(error))

"""The sources, sites, folders and types of an index, and the documents of each."""

import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from wfind_index.api.hits import Hit, describe
from wfind_index.api.session import Sessions
from wfind_index.api.sources import NamedSource, described
from wfind_index.errors import UsageError
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.figures import activity
from wfind_index.store.records import documents, frontier
from wfind_index.store.records.prefixes import settled
from wfind_index.store.records.sources import roots_of
from wfind_index.urls.normalize import origin
from wfind_index.urls.prefixes import holds

MOST_FOLDERS = 12


class Folder(NamedTuple):
    prefix: str
    documents: int
    folders: "tuple[Folder, ...]" = ()  # the largest ones directly inside


class Catalog(NamedTuple):
    documents: int
    sites: list[Folder]  # the largest first
    types: dict[str, int]
    sources: Sequence[NamedSource] = ()
    roots: Mapping[str, Folder] = {}  # by each of the sources' prefixes that holds something
    unnamed: Sequence[Folder] = ()  # the sites of the documents that belong to no source


class Listing(NamedTuple):
    hits: list[Hit]
    total: int  # whatever `max`


# The latest catalog of each set of indexes. Counting takes longer than a search does.
_cache: dict[tuple[str, ...], tuple[object, Catalog]] = {}


def catalog(sessions: Sessions) -> Catalog:
    with sessions.reading() as stores:
        folders = tuple(store.folder for store in stores)
        revision = [(activity.revision(store), roots_of(store)) for store in stores]
        cached = _cache.get(folders)
        if cached is None or cached[0] != revision:
            cached = _cache[folders] = revision, _counted(stores)
    return cached[1]


def _counted(stores: Sequence[Store]) -> Catalog:
    types, sources = _types_by_url(stores), described(stores, ())
    urls = sorted(types)
    starts = [start for store in stores for crawl in frontier.saved_crawls(store) for start in crawl.starts]
    roots = _folders(urls, {prefix for source in sources for prefix in source.prefixes})
    named = {url for root in roots for url in _under(urls, root.prefix)}
    return Catalog(
        documents=len(urls),
        sites=sites(urls, starts),
        types=dict(Counter(types.values()).most_common()),
        sources=sources,
        roots={root.prefix: root for root in roots},
        unnamed=sites(types.keys() - named, starts),
    )


def listing(
    sessions: Sessions, prefixes: Sequence[str], types: Sequence[str], most: int | None, offset: int
) -> Listing:
    if offset < 0 or (most or 0) < 0:
        raise UsageError("the number of documents and their offset cannot be negative")
    with sessions.reading() as stores:
        prefixes = settled(stores, prefixes)
        urls = sorted(
            url for url, mime in _types_by_url(stores).items() if holds(prefixes, url) and (mime in types or not types)
        )
        shown = (next(filter(None, (documents.find(store, url) for store in stores))) for url in urls[offset:][:most])
        return Listing([describe(Subject(document.url, document=document)) for document in shown], len(urls))


def _types_by_url(stores: Sequence[Store]) -> dict[str, str]:
    """Of a URL that several indexes have, the first one's copy counts."""
    return dict(row for store in reversed(stores) for row in activity.urls_and_types(store))


def sites(urls: Iterable[str], starts: Iterable[str]) -> list[Folder]:
    """One for each folder that a crawl started in, and one for whatever else each origin holds."""
    ordered = sorted(urls)
    prefixes = set(map(_folder_of, starts))
    covered = {url for prefix in prefixes for url in _under(ordered, prefix)}
    strays: dict[str, list[str]] = {}
    for url in set(ordered) - covered:
        strays.setdefault(origin(url), []).append(url)
    return _folders(ordered, prefixes | {_folder_of(os.path.commonprefix(group)) for group in strays.values()})


def _folders(ordered: list[str], prefixes: Iterable[str]) -> list[Folder]:
    """Those that hold something, the largest first."""
    found = [
        Folder(prefix, len(held), _subfolders(prefix, held)) for prefix in prefixes if (held := _under(ordered, prefix))
    ]
    return sorted(found, key=lambda site: (-site.documents, site.prefix))


def _folder_of(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[0] + "/"


def _under(ordered: list[str], prefix: str) -> list[str]:
    return ordered[bisect_left(ordered, prefix) : bisect_left(ordered, prefix + "\U0010ffff")]


def _subfolders(prefix: str, ordered: list[str]) -> tuple[Folder, ...]:
    """Where the documents first part ways: a folder that holds them all would filter nothing."""
    fork = max(prefix, _folder_of(os.path.commonprefix([ordered[0], ordered[-1]])), key=len)
    paths = (url[len(fork) :].partition("?")[0] for url in ordered)
    names = Counter(path.partition("/")[0] for path in paths if "/" in path)
    return tuple(Folder(f"{fork}{name}/", count) for name, count in names.most_common(MOST_FOLDERS))

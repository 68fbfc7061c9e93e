"""The sites, folders and types of an index: what the filters offer and the charts show."""

import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wfind_index.store import activity, frontier
from wfind_index.store.database import Store
from wfind_index.urls.normalize import origin

MOST_FOLDERS = 12


class Place(NamedTuple):
    prefix: str
    documents: int
    folders: "tuple[Place, ...]" = ()  # the largest ones directly inside


class Holdings(NamedTuple):
    documents: int
    sites: list[Place]  # the largest first
    types: dict[str, int]


# The latest answer for each set of indexes. Counting takes longer than a search does.
_known: dict[tuple[str, ...], tuple[object, Holdings]] = {}


def holdings(stores: Sequence[Store]) -> Holdings:
    folders, revision = tuple(store.folder for store in stores), list(map(activity.revision, stores))
    known = _known.get(folders)
    if known is None or known[0] != revision:
        types = dict(row for store in reversed(stores) for row in activity.urls_and_types(store))
        starts = [start for store in stores for crawl in frontier.saved_crawls(store) for start in crawl.starts]
        counted = Holdings(len(types), sites(types, starts), dict(Counter(types.values()).most_common()))
        known = _known[folders] = revision, counted
    return known[1]


def sites(urls: Iterable[str], starts: Iterable[str]) -> list[Place]:
    """One for each folder that a crawl started in, and one for whatever else each origin holds."""
    ordered = sorted(urls)
    prefixes = set(map(_folder, starts))
    covered = {url for prefix in prefixes for url in _under(ordered, prefix)}
    strays: dict[str, list[str]] = {}
    for url in set(ordered) - covered:
        strays.setdefault(origin(url), []).append(url)
    prefixes |= {_folder(os.path.commonprefix(group)) for group in strays.values()}
    places = [
        Place(prefix, len(held), _folders(prefix, held)) for prefix in prefixes if (held := _under(ordered, prefix))
    ]
    return sorted(places, key=lambda place: (-place.documents, place.prefix))


def _folder(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[0] + "/"


def _under(ordered: list[str], prefix: str) -> list[str]:
    return ordered[bisect_left(ordered, prefix) : bisect_left(ordered, prefix + "\U0010ffff")]


def _folders(prefix: str, ordered: list[str]) -> tuple[Place, ...]:
    """Where the documents first part ways: a folder that holds them all would filter nothing."""
    fork = max(prefix, _folder(os.path.commonprefix([ordered[0], ordered[-1]])), key=len)
    paths = (url[len(fork) :].partition("?")[0] for url in ordered)
    names = Counter(path.partition("/")[0] for path in paths if "/" in path)
    return tuple(Place(f"{fork}{name}/", count) for name, count in names.most_common(MOST_FOLDERS))

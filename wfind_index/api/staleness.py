"""Copies that may no longer be what their source has."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from wfind_index.fetch.stamps import stamp
from wfind_index.query.results import Account
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document
from wfind_index.urls.files import file_path, is_local

T = TypeVar("T")


def stale_cause(document: Document) -> str:
    """Empty for a copy that is current, as far as can be told without the network."""
    record = document.record
    changed = is_local(record.url) and _has_another_stamp(record.url, record.etag) and _has_changed(document)
    return record.stale or ("its file has changed or gone since it was read" if changed else "")


def noting_changes(
    stores: Sequence[Store], results: Iterable[T], urls_of: Callable[[T], list[str]], account: Account, at_once: int = 1
) -> Iterator[T]:
    """To check more `at_once` is quicker, but then the account is complete only when all have been read."""
    waiting: list[str] = []
    for result in results:
        waiting += urls_of(result)
        if len(waiting) >= at_once:
            account.changed += _changed_files(stores, waiting)
            waiting = []
        yield result
    account.changed += _changed_files(stores, waiting)


def _changed_files(stores: Sequence[Store], urls: list[str]) -> Iterator[str]:
    """Those of these results whose files have changed or gone. There may be thousands, so most cost only a `stat`."""
    unseen = list(filter(is_local, urls))
    for store in stores:
        etags = dict(documents.etags(store, unseen))
        for url, etag in etags.items():
            if _has_another_stamp(url, etag) and (document := documents.find(store, url)) and _has_changed(document):
                yield url
        unseen = [url for url in unseen if url not in etags]


def _has_another_stamp(url: str, etag: str) -> bool:
    try:
        return etag != stamp(os.stat(file_path(url)))
    except OSError:
        return True


def _has_changed(document: Document) -> bool:
    """The past does not change."""
    from wfind_index.crawl.local_files import has_changed

    return document.store.asof is None and has_changed(document)

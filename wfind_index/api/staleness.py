"""Copies that may no longer be what their source has."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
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
    changed = not record.stale and _may_have_changed(record.url, record.etag) and _has_changed(document)
    return "its file has changed or gone since it was read" if changed else record.stale


def noting_changes(
    stores: Sequence[Store], results: Iterable[T], urls_of: Callable[[T], list[str]], account: Account
) -> Iterator[T]:
    for result in results:
        account.changed += _changed_files(stores, urls_of(result))
        yield result


def _changed_files(stores: Sequence[Store], urls: Iterable[str]) -> Iterator[str]:
    """Those of these results whose files have changed or gone. There may be thousands, so most cost only a `stat`."""
    unseen = set(filter(is_local, urls))
    for store in stores:
        for url, etag in documents.etags(store, sorted(unseen)):
            unseen.remove(url)
            if _may_have_changed(url, etag) and (document := documents.find(store, url)) and _has_changed(document):
                yield url


def _may_have_changed(url: str, etag: str) -> bool:
    with suppress(OSError):
        return is_local(url) and etag != stamp(os.stat(file_path(url)))
    return True


def _has_changed(document: Document) -> bool:
    """The past does not change."""
    from wfind_index.crawl.local_files import has_changed

    return document.store.asof is None and has_changed(document)

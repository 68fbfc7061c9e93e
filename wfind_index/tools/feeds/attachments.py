"""What entries link to: articles, which are indexed, and enclosures, which are saved as files."""

import os
from collections.abc import Iterable
from hashlib import sha256

from wfind_index.crawl.retriever import Retriever
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents
from wfind_index.tools.download import safe_name
from wfind_index.tools.feeds.command import GROUP, MODE
from wfind_index.tools.feeds.entry_pages import StoredEntry
from wfind_index.tools.feeds.saving import save
from wfind_index.tools.linked import Ledger, body_trouble
from wfind_index.urls.files import url_name
from wfind_index.urls.normalize import normalize


def fetch_articles(retriever: Retriever, entries: Iterable[StoredEntry], ledger: Ledger) -> None:
    """An article is asked for again only if its entry has changed, or if fetching it failed."""
    referrers = {}
    for one in entries:
        if (url := _absolute(one.entry.url, one, ledger)) and (one.fresh or not _is_settled(retriever.store, url)):
            referrers[url] = one.referrer
    for _ in ledger.fetch(retriever, referrers):
        pass


def save_enclosures(retriever: Retriever, entries: Iterable[StoredEntry], folder: str, ledger: Ledger) -> int:
    """Says how many were saved. One whose file is there already is not fetched."""
    os.makedirs(folder, exist_ok=True)
    referrers = {
        url: one.referrer
        for one in entries
        for enclosure in one.entry.enclosures
        if (url := _absolute(enclosure.url, one, ledger)) and not os.path.lexists(_path(folder, url))
    }
    saved = 0
    for url, got in ledger.fetch(retriever, referrers, store=False):
        if not (trouble := body_trouble(got.response)):
            save(_path(folder, url), got.response.body or b"", retriever.settings[MODE], retriever.settings[GROUP])
            saved += 1
        elif got.response.outcome == "ok":
            ledger.note(url, "failed", trouble)
    return saved


def _absolute(link: str, stored: StoredEntry, ledger: Ledger) -> str | None:
    url = normalize(link)
    if link and not url:
        ledger.note(stored.referrer, "refused", f"{link} is relative, and a feed never leads to a local file")
    return url


def _is_settled(store: Store, url: str) -> bool:
    url = attempts.final_url(store, url)
    document, attempt = documents.find(store, url), attempts.last_attempt(store, url)
    return not document.record.stale if document else attempt is not None and attempt.outcome == "gone"


def _path(folder: str, url: str) -> str:
    """Many feeds call every attachment the same, so the name holds a hash of the URL."""
    stem, suffix = os.path.splitext(safe_name(url_name(url)))
    return os.path.join(folder, f"{stem}-{sha256(url.encode()).hexdigest()[:8]}{suffix}")

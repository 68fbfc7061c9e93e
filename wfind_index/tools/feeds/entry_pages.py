"""Each entry is stored as a small HTML page, under a `feed:` URL that no real page can have."""

import time
from collections import Counter
from hashlib import sha256
from html import escape
from typing import NamedTuple

from wfind_index.crawl.intake.ingest import Ingest
from wfind_index.store.records import documents, erasures
from wfind_index.store.writing import Receipt, Writer
from wfind_index.tools.feeds.dates import iso_moment
from wfind_index.tools.feeds.model import Entry, Feed
from wfind_index.urls.naming import feed_prefix

_HEADERS = (("Content-Type", "text/html; charset=utf-8"),)


class StoredEntry(NamedTuple):
    entry: Entry
    address: str  # of its page in the index
    referrer: str  # the feed's URL after redirects
    fresh: bool  # new, or changed since the last poll


def store_entries(writer: Writer, ingest: Ingest, source: str, referrer: str, feed: Feed) -> list[StoredEntry]:
    entries = {_page(entry): entry for entry in feed.entries}
    shared = Counter(map(_identity, entries.values()))
    stored, fresh = [], []
    now = time.time()
    for page, entry in entries.items():
        # Some feeds give different entries one id, and none of those may replace another.
        identity = _identity(entry).encode() if shared[_identity(entry)] == 1 else page
        address = feed_prefix(source) + sha256(identity).hexdigest()[:16]
        writer.store.begin()
        if erasures.is_kept_out(writer.store, address):
            continue
        old = documents.find(writer.store, address)
        same = old.record if old and old.original() == page else None
        if same:
            writer.confirm(same.url_id)
        else:
            fresh.append((Receipt(now, _HEADERS, len(page), entry.date), ingest.body(address, page, _HEADERS)))
        updated = entry.updated or entry.date or (same.fetched if same else now)
        stored.append(StoredEntry(entry._replace(updated=updated), address, referrer, fresh=not same))
    for receipt, parsed in ingest.read_all(fresh):
        assert parsed
        writer.store.commit_if_due()
        ingest.save(writer, parsed, receipt)
    return stored


def _identity(entry: Entry) -> str:
    return entry.id or f"{entry.url} {entry.title or entry.summary} {entry.date}"


def _page(entry: Entry) -> bytes:
    """Every field is a <meta>, for -header."""
    fields = dict(entry.extra) | {
        "url": entry.url, "id": entry.id, "author": entry.author, "category": entry.category,
        "location": entry.location, "comments": entry.comments, "date": iso_moment(entry.date),
        "updated": iso_moment(entry.updated), "expires": iso_moment(entry.expires),
    }  # fmt: skip
    lines = ['<!DOCTYPE html>\n<html><head><meta charset="utf-8">', f"<title>{escape(entry.title)}</title>"]
    lines += [f'<meta name="{escape(name)}" content="{escape(value)}">' for name, value in fields.items() if value]
    lines.append("</head><body>")
    lines += [f"<section>{markup}</section>" for markup in (entry.summary, entry.content) if markup]
    links = [("alternate", entry.url), *(("enclosure", one.url) for one in entry.enclosures)]
    lines += [f'<a rel="{rel}" href="{escape(url)}"></a>' for rel, url in links if url]
    return "\n".join([*lines, "</body></html>\n"]).encode()

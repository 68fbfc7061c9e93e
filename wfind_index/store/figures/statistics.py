"""What an index holds, in figures."""

import os
from collections import Counter
from typing import NamedTuple, cast

from wfind_index.store.database import Store
from wfind_index.urls.normalize import origin

_VISITS = "SELECT 1 FROM crawls CROSS JOIN visits ON crawl_id = crawls.id AND visits.url_id = fetches.url_id"
# A failure counts while something asks for its URL: a stored copy, the latest pass of a crawl (unless the page is gone
# and no longer linked), or the last run of a command that saves no visits, as for the articles of a feed.
_STILL_FAILING = f"""outcome IN ('failed', 'gone', 'refused', 'deferred') AND (
    fetches.url_id IN (SELECT url_id FROM documents)
    OR EXISTS (
        {_VISITS} WHERE (visits.pass = crawls.pass OR finished_in IS NULL) AND state != 'skipped'
        AND NOT (outcome = 'gone' AND role = 'leaf' AND command = 'crawl'))
    OR NOT EXISTS ({_VISITS}) AND run_id IN (
        SELECT max(id) FROM runs WHERE command NOT IN ('crawl', 'check', 'mirror')
        AND (command NOT IN ('refresh', 'feed') OR EXISTS (SELECT 1 FROM crawls WHERE command = 'feed'))
        GROUP BY command))"""


class Statistics(NamedTuple):
    documents: int
    words: int
    original_bytes: int
    disk_bytes: int
    unreadable: int  # damaged, encrypted or past a limit; not images and the like
    stale: int
    truncated: int
    failed: int  # URLs that are still wanted, and whose latest fetch failed
    earlier_versions: int
    format: int
    updated: float | None
    types: dict[str, int]  # the commonest first
    sites: dict[str, int]


def disk_bytes(folder: str) -> int:
    ours = ("wfind-", "whoosh-")
    total = 0
    for entry in os.scandir(folder):
        if entry.name.startswith(ours):
            total += (
                sum(inner.stat().st_size for inner in os.scandir(entry)) if entry.is_dir() else entry.stat().st_size
            )
    return total


def last_update(store: Store) -> float | None:
    """When a document was last fetched or found unchanged. A run that read nothing leaves it."""
    return cast(float | None, store.value("SELECT max(checked) FROM documents"))


def statistics(store: Store) -> Statistics:
    store.begin()
    current = "FROM documents JOIN contents ON contents.id = content_id"
    totals = store.db.execute(
        "SELECT count(*), total(words), total(size), total(NOT readable AND problem != ''), total(stale != ''),"
        f" total(truncated) {current}"
    ).fetchone()
    count, words, size, unreadable, stale, truncated = map(int, totals)
    urls = store.db.execute("SELECT url FROM documents JOIN urls ON urls.id = url_id")
    return Statistics(
        documents=count,
        words=words,
        original_bytes=size,
        disk_bytes=disk_bytes(store.folder),
        unreadable=unreadable,
        stale=stale,
        truncated=truncated,
        failed=store.value(f"SELECT count(*) FROM fetches WHERE {_STILL_FAILING}"),
        earlier_versions=store.value("SELECT count(*) FROM versions"),
        format=store.value("PRAGMA user_version"),
        updated=last_update(store),
        types=dict(store.db.execute(f"SELECT type, count(*) {current} GROUP BY 1 ORDER BY 2 DESC, 1")),
        sites=dict(Counter(origin(url) for (url,) in urls).most_common()),
    )


def troubles(store: Store, most: int = -1) -> list[tuple[str, str]]:
    """URL and cause, for each wanted URL that failed, each stale copy and each document not read in full."""
    return store.db.execute(
        f"SELECT url, cause FROM fetches JOIN urls ON urls.id = url_id WHERE {_STILL_FAILING} UNION"
        " SELECT url, stale FROM documents JOIN urls ON urls.id = url_id WHERE stale != '' UNION"
        " SELECT uri, problem FROM resources WHERE problem != '' ORDER BY 1 LIMIT ?",
        (most,),
    ).fetchall()

"""What an index holds, in figures."""

import os
from collections import Counter
from typing import NamedTuple

from wfind_index.store import history
from wfind_index.store.database import Store
from wfind_index.urls.normalize import origin


class Statistics(NamedTuple):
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
    run = history.last_run(store)
    return run and (run.finished or run.started)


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
        count, words, size, disk_bytes(store.folder), unreadable, stale, truncated,
        store.value("SELECT count(*) FROM fetches WHERE outcome IN ('failed', 'gone', 'refused', 'deferred')"),
        store.value("SELECT count(*) FROM versions"), store.value("PRAGMA user_version"), last_update(store),
        dict(store.db.execute(f"SELECT type, count(*) {current} GROUP BY 1 ORDER BY 2 DESC, 1")),
        dict(Counter(origin(url) for (url,) in urls).most_common()),
    )  # fmt: skip


def troubles(store: Store, most: int = -1) -> list[tuple[str, str]]:
    """URL and cause, for each fetch that failed, each stale copy and each document that was not read in full."""
    return store.db.execute(
        "SELECT url, cause FROM fetches JOIN urls ON urls.id = url_id"
        " WHERE outcome IN ('failed', 'gone', 'refused', 'deferred') UNION"
        " SELECT url, stale FROM documents JOIN urls ON urls.id = url_id WHERE stale != '' UNION"
        " SELECT uri, problem FROM resources WHERE problem != '' ORDER BY 1 LIMIT ?",
        (most,),
    ).fetchall()

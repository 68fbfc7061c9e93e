"""Taking things out of an index: documents, the oldest of a cache, or all of it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Sequence

from wfind_index.errors import MissingIndexError
from wfind_index.store.base.lock import Lock
from wfind_index.store.base.whoosh_folders import delete_whoosh_folders
from wfind_index.store.content import derived
from wfind_index.store.database import DATABASE, Store
from wfind_index.store.history import runs, versions
from wfind_index.store.records import contents, members
from wfind_index.store.records.documents import Record
from wfind_index.store.records.links import replace_edges
from wfind_index.store.upkeep import room

TEXT_FOLDER = "wfind-text"  # copies of texts, for editors to open
_SHARE_AFTER_EVICTION = 0.8  # of the cap, so that not every run has to evict


def remove(store: Store, run_id: int, records: Sequence[Record]) -> None:
    """Erase these documents at the user's wish."""

    def remove_one(record: Record) -> None:
        erase(store, record.url_id)
        store.write("INSERT OR REPLACE INTO erasures VALUES (?, ?)", record.url_id, time.time())
        runs.note_change(store, run_id, record.url_id, "removed", record.content_id, None)

    room.in_steps(store, records, remove_one)


def prune(store: Store, keep: int) -> int:
    """Drop all but the newest `keep` earlier versions of each document. Says how many went."""
    count = "SELECT count(*) FROM versions"
    before: int = store.value(count)
    room.in_steps(store, versions.crowded(store, keep), lambda url_id: versions.prune_url(store, url_id, keep))
    return before - int(store.value(count))


def erase(store: Store, url_id: int) -> None:
    """A document with its earlier versions and its members, leaving no copy."""
    for member_id in members.ever(store, url_id):
        erase(store, member_id)
    members.forget(store, url_id)
    content_id = store.value("SELECT content_id FROM documents WHERE url_id = ?", url_id)
    store.write("DELETE FROM documents WHERE url_id = ?", url_id)
    store.write("DELETE FROM fetches WHERE url_id = ?", url_id)
    store.write(
        "UPDATE visits SET state = 'skipped', reason = 'removed'"
        " WHERE crawl_id IN (SELECT id FROM crawls) AND url_id = ?",
        url_id,
    )
    replace_edges(store, url_id, {})
    versions.prune_url(store, url_id, 0)
    store.write("DELETE FROM history_gaps WHERE url_id = ?", url_id)
    store.write("DELETE FROM moves WHERE url_id = ?", url_id)
    if content_id is not None:
        contents.release(store, content_id)


def used_bytes(store: Store) -> int:
    pages = store.value("PRAGMA page_count") - store.value("PRAGMA freelist_count")
    return int(pages * store.value("PRAGMA page_size"))


def give_back_space(store: Store) -> None:
    """Also drops the copies of texts, which may be of documents that have gone."""
    shutil.rmtree(os.path.join(store.folder, TEXT_FOLDER), ignore_errors=True)
    room.shrink(store)
    try:
        derived.compact(store)
        store.commit()
    except sqlite3.Error as error:
        if not room.is_full(error):
            raise
        store.rollback()  # compacting needs room of its own, and can wait
    room.shrink(store)


def evict(store: Store, cap: int) -> int:
    """Erase the documents fetched or confirmed longest ago until the index fits. Says how many went."""
    if used_bytes(store) <= cap or not store.lock.make_exclusive():
        return 0  # with another search under way, the last to finish does this
    prune(store, 0)
    oldest = [url_id for (url_id,) in store.db.execute("SELECT url_id FROM documents ORDER BY checked DESC")]
    count = len(oldest)
    while oldest and (excess := 1 - _SHARE_AFTER_EVICTION * cap / used_bytes(store)) > 0:
        for _ in range(max(1, int(len(oldest) * excess / 2))):
            erase(store, oldest.pop())
        _drop_leftovers(store)
        derived.compact(store)
    give_back_space(store)
    return count - len(oldest)


def _drop_leftovers(store: Store) -> None:
    """What was known only because of documents that have gone."""
    store.write("DELETE FROM fetches WHERE at < coalesce((SELECT min(checked) FROM documents), 1e18)")
    store.write("DELETE FROM changes WHERE url_id NOT IN (SELECT url_id FROM documents)")
    store.write("DELETE FROM history_gaps WHERE url_id NOT IN (SELECT url_id FROM documents)")
    store.write(
        "DELETE FROM urls WHERE id NOT IN (SELECT url_id FROM documents UNION SELECT url_id FROM versions"
        " UNION SELECT url_id FROM fetches UNION SELECT target_id FROM edges UNION SELECT url_id FROM visits"
        " UNION SELECT url_id FROM members UNION SELECT container_id FROM members"
        " UNION SELECT coalesce(parent_id, 0) FROM visits UNION SELECT url_id FROM erasures"
        " UNION SELECT url_id FROM moves UNION SELECT former_id FROM moves)"
    )
    store.caches.clear()


def delete_index(folder: str, keep_folder: bool = False) -> None:
    """Only our own files, since a path given to -index may be a folder that holds others. It need not open."""
    if not os.path.isfile(os.path.join(folder, DATABASE)):
        raise MissingIndexError(f"there is no index in {folder}")
    lock = Lock(folder, shared=False)
    try:
        delete_whoosh_folders(folder)
        for name in sorted(os.listdir(folder), reverse=True):
            path = os.path.join(folder, name)
            if name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", room.RESERVE, "lock"):
                os.remove(path)
            elif name == TEXT_FOLDER:
                shutil.rmtree(path)
    finally:
        lock.release()
    if not (keep_folder or os.listdir(folder)):
        os.rmdir(folder)

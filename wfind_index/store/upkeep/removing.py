"""Making an index smaller: its earlier versions go, or the oldest of a cache, or all of it."""

import os
import shutil

from wfind_index.config.folder import MIGRATED, copies_folder
from wfind_index.errors import MissingIndexError
from wfind_index.store.base.lock import Lock
from wfind_index.store.base.whoosh_folders import delete_whoosh_folders
from wfind_index.store.content import derived
from wfind_index.store.database import DATABASE, Store
from wfind_index.store.history import versions
from wfind_index.store.upkeep import room
from wfind_index.store.upkeep.erasing import erase

TEXT_FOLDER = "wfind-text"  # copies of texts, for editors to open
_SHARE_AFTER_EVICTION = 0.8  # of the cap, so that not every run has to evict


def prune(store: Store, keep: int) -> int:
    """Drop all but the newest `keep` earlier versions of each document. Says how many went."""
    count = "SELECT count(*) FROM versions"
    before: int = store.value(count)
    room.in_steps(store, versions.crowded(store, keep), lambda url_id: versions.prune_url(store, url_id, keep))
    return before - int(store.value(count))


def used_bytes(store: Store) -> int:
    pages = store.value("PRAGMA page_count") - store.value("PRAGMA freelist_count")
    return int(pages * store.value("PRAGMA page_size"))


def give_back_space(store: Store) -> None:
    """Also drops the copies made of it, which may be of documents that have gone."""
    _delete_copies(store.folder)
    room.shrink(store)
    room.unless_full(store, lambda: derived.compact(store))
    room.shrink(store)


def _delete_copies(folder: str) -> None:
    """Some are in the configuration folder, from times when the index could not be written."""
    for copies in (
        os.path.join(folder, TEXT_FOLDER),
        *(copies_folder(kind, folder) for kind in (TEXT_FOLDER, MIGRATED)),
    ):
        shutil.rmtree(copies, ignore_errors=True)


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
    drop_unused_urls(store)


def drop_unused_urls(store: Store) -> None:
    references = store.db.execute(
        "SELECT name, key.'from' FROM sqlite_master, pragma_foreign_key_list(name) AS key WHERE key.'table' = 'urls'"
    )
    used = "".join(f" EXCEPT SELECT {column} FROM {table}" for table, column in references.fetchall())
    store.write(f"DELETE FROM urls WHERE id IN (SELECT id FROM urls{used} EXCEPT SELECT target_id FROM edges)")
    store.caches.clear()


def delete_index(folder: str, keep_folder: bool = False) -> None:
    """Only our own files, since a path given to -index may be a folder that holds others. It need not open."""
    if not os.path.isfile(os.path.join(folder, DATABASE)):
        raise MissingIndexError(f"there is no index in {folder}")
    lock = Lock(folder, shared=False)
    try:
        delete_whoosh_folders(folder)
        _delete_copies(folder)
        for name in sorted(os.listdir(folder), reverse=True):
            path = os.path.join(folder, name)
            if name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", room.RESERVE, "lock"):
                os.remove(path)
    finally:
        lock.release()
    if not (keep_folder or os.listdir(folder)):
        os.rmdir(folder)

"""Taking things out of an index: documents, the oldest of a cache, or all of it."""

import os
import shutil

from wfind_index.errors import MissingIndexError
from wfind_index.store import contents, history
from wfind_index.store.database import DATABASE, Store
from wfind_index.store.links import replace_edges
from wfind_index.store.lock import Lock

TEXT_FOLDER = "wfind-text"  # copies of texts, for editors to open
_SHARE_AFTER_EVICTION = 0.8  # of the cap, so that not every run has to evict


def erase(store: Store, url_id: int) -> None:
    """A document with its earlier versions, leaving no copy."""
    content_id = store.value("SELECT content_id FROM documents WHERE url_id = ?", url_id)
    store.write("DELETE FROM documents WHERE url_id = ?", url_id)
    store.write("DELETE FROM fetches WHERE url_id = ?", url_id)
    store.write(
        "UPDATE visits SET state = 'skipped', reason = 'removed'"
        " WHERE crawl_id IN (SELECT id FROM crawls) AND url_id = ?",
        url_id,
    )
    replace_edges(store, url_id, {})
    history.prune_url(store, url_id, 0)
    if content_id is not None:
        contents.release(store, content_id)


def used_bytes(store: Store) -> int:
    pages = store.value("PRAGMA page_count") - store.value("PRAGMA freelist_count")
    return int(pages * store.value("PRAGMA page_size"))


def give_back_space(store: Store) -> None:
    """Also drops the copies of texts, which may be of documents that have gone."""
    shutil.rmtree(os.path.join(store.folder, TEXT_FOLDER), ignore_errors=True)
    store.write("INSERT INTO postings (postings) VALUES ('optimize')")
    store.commit()
    store.db.executescript("PRAGMA incremental_vacuum")


def evict(store: Store, cap: int) -> int:
    """Erase the documents fetched or confirmed longest ago until the index fits. Says how many went."""
    if used_bytes(store) <= cap or not store.lock.make_exclusive():
        return 0  # with another search under way, the last to finish does this
    history.prune(store, 0)
    oldest = [url_id for (url_id,) in store.db.execute("SELECT url_id FROM documents ORDER BY checked DESC")]
    count = len(oldest)
    while oldest and (excess := 1 - _SHARE_AFTER_EVICTION * cap / used_bytes(store)) > 0:
        for _ in range(max(1, int(len(oldest) * excess / 2))):
            erase(store, oldest.pop())
        _drop_leftovers(store)
        store.write("INSERT INTO postings (postings) VALUES ('optimize')")  # deleted postings take room until then
    give_back_space(store)
    return count - len(oldest)


def _drop_leftovers(store: Store) -> None:
    """What was known only because of documents that have gone."""
    from wfind_index.store import vocabulary

    store.write("DELETE FROM fetches WHERE at < coalesce((SELECT min(checked) FROM documents), 1e18)")
    store.write("DELETE FROM changes WHERE url_id NOT IN (SELECT url_id FROM documents)")
    store.write(
        "DELETE FROM urls WHERE id NOT IN (SELECT url_id FROM documents UNION SELECT url_id FROM versions"
        " UNION SELECT url_id FROM fetches UNION SELECT target_id FROM edges UNION SELECT url_id FROM visits"
        " UNION SELECT coalesce(parent_id, 0) FROM visits)"
    )
    vocabulary.drop_unused(store)
    store.caches.clear()


def delete_index(folder: str) -> None:
    """Only our own files, since a path given to -index may be a folder that holds others. It need not open."""
    if not os.path.isfile(os.path.join(folder, DATABASE)):
        raise MissingIndexError(f"there is no index in {folder}")
    lock = Lock(folder, shared=False)
    try:
        for name in sorted(os.listdir(folder), reverse=True):
            path = os.path.join(folder, name)
            if name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", "lock"):
                os.remove(path)
            elif name == TEXT_FOLDER or (name.startswith("whoosh-") and len(name) == len("whoosh-") + 16):
                shutil.rmtree(path)
    finally:
        lock.release()
    if not os.listdir(folder):
        os.rmdir(folder)

"""Finding the credentials that an index holds, as one from an older release may."""

from collections.abc import Iterator

from wfind_index.store.database import Store
from wfind_index.urls.credentials import KEY_WORDS, LARGEST_KEY

_SOUGHT = "credentials sought up to"  # a content's id


def is_a_start(store: Store, url: str) -> bool:
    return bool(store.value("SELECT 1 FROM crawls, json_each(starts) WHERE value = ?", url))


def unexamined(store: Store) -> Iterator[tuple[str, bool]]:
    """The URLs with a copy that came after `note_examined`, each with whether that could be a private key."""
    store.begin()
    after = store.meta(_SOUGHT) or 0
    return store.db.execute(
        "SELECT url, max(size <= ?2 AND (type = 'application/octet-stream'"
        " OR content_id IN (SELECT rowid FROM postings WHERE postings MATCH ?3)))"
        " FROM (SELECT url_id, content_id FROM documents UNION ALL SELECT url_id, content_id FROM versions)"
        " JOIN urls ON urls.id = url_id JOIN contents ON contents.id = content_id"
        " WHERE content_id > ?1 GROUP BY url_id",
        (after, LARGEST_KEY, " OR ".join(f'"{words}"' for words in KEY_WORDS)),
    )


def note_examined(store: Store) -> None:
    store.set_meta(_SOUGHT, store.value("SELECT coalesce(max(id), 0) FROM contents"))

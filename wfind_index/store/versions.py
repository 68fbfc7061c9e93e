"""The earlier versions of documents, and how many of them an index keeps."""

from wfind_index.errors import StoreError
from wfind_index.store import contents
from wfind_index.store.database import Store
from wfind_index.store.texts import Content

DEFAULT_KEEP = 3
# What `documents` and `versions` share.
COPY_COLUMNS = "content_id", "declared_size", "modified", "fetched", "truncated", "headers", "since"


def own_keep(store: Store) -> int | None:
    """The last -keep that this index was given."""
    keep: int | None = store.meta("keep")
    return keep


def keep_version(store: Store, url_id: int, replaced: float) -> None:
    """Copy the current document to the earlier versions."""
    columns = ", ".join(("url_id", *COPY_COLUMNS))
    store.write(
        f"INSERT OR FAIL INTO versions ({columns}, replaced) SELECT {columns}, ? FROM documents WHERE url_id = ?",
        replaced,
        url_id,
    )


def same_bytes(store: Store, one: int, other: int) -> bool:
    select = "SELECT a.original_id = b.original_id FROM contents a, contents b WHERE a.id = ? AND b.id = ?"
    return one == other or bool(store.value(select, one, other))


def same_version(store: Store, one: int, other: int) -> bool:
    """Whether two contents differ in markup at most. Of those that have no text, only the bytes tell."""
    if same_bytes(store, one, other):
        return True
    alike = "SELECT a.words = b.words AND a.words AND a.title = b.title FROM contents a, contents b"
    try:
        return bool(store.value(f"{alike} WHERE a.id = ? AND b.id = ?", one, other)) and (
            Content(store, one).text == Content(store, other).text
        )
    except StoreError:  # a damaged copy must not stop a good one from replacing it
        return False


def note_gap(store: Store, url_id: int, since: float, until: float) -> None:
    store.write(
        "INSERT OR FAIL INTO history_gaps VALUES (?, ?, ?) ON CONFLICT (url_id)"
        " DO UPDATE SET since = min(since, excluded.since), until = max(until, excluded.until)",
        url_id,
        since,
        until,
    )


def prune_url(store: Store, url_id: int, keep: int) -> int:
    """Drop all but the newest `keep` earlier versions. Says how many went."""
    surplus = store.db.execute(
        "SELECT id, content_id, since, replaced FROM versions WHERE url_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?",
        (url_id, keep),
    ).fetchall()
    for version_id, content_id, since, replaced in surplus:
        store.write("DELETE FROM versions WHERE id = ?", version_id)
        note_gap(store, url_id, since, replaced)
        contents.release(store, content_id)
    return len(surplus)


def crowded(store: Store, keep: int) -> list[int]:
    """The ids of the URLs that have more earlier versions than that."""
    rows = store.db.execute("SELECT url_id FROM versions GROUP BY url_id HAVING count(*) > ?", (keep,))
    return [url_id for (url_id,) in rows]

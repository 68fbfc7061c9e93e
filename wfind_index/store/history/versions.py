"""The earlier versions of documents, and how many of them an index keeps."""

from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.errors import StoreError
from wfind_index.store.content.texts import Content
from wfind_index.store.database import Store
from wfind_index.store.history import runs
from wfind_index.store.records import contents


class Copy(NamedTuple):
    """A row of `versions`, or as much of a row of `documents`."""

    content_id: int
    declared_size: int | None
    modified: float | None
    fetched: float
    truncated: bool
    headers: str
    since: float
    replaced: float | None  # None for the current one


_SHARED = ", ".join(Copy._fields[:-1])


def own_keep(store: Store) -> int | None:
    """The last -keep that this index was given."""
    keep: int | None = store.meta("keep")
    return keep


def keep_version(store: Store, url_id: int, replaced: float) -> None:
    """Copy the current document to the earlier versions."""
    store.write(
        f"INSERT OR FAIL INTO versions (url_id, {_SHARED}, replaced)"
        f" SELECT url_id, {_SHARED}, ? FROM documents WHERE url_id = ?",
        replaced,
        url_id,
    )


def timeline(store: Store, url_id: int) -> list[Copy]:
    """The kept copies of a URL, oldest first."""
    earlier = store.db.execute(f"SELECT {_SHARED}, replaced FROM versions WHERE url_id = ? ORDER BY id", (url_id,))
    current = store.db.execute(f"SELECT {_SHARED}, NULL FROM documents WHERE url_id = ?", (url_id,))
    return list(map(Copy._make, (*earlier, *current)))


def timeline_of(store: Store, url: str) -> list[Copy]:
    return timeline(store, store.value("SELECT id FROM urls WHERE url = ?", url))


def rewrite(store: Store, url_id: int, copies: Sequence[Copy], keep: int) -> None:
    """Make these the timeline of a URL, whose current document, if it has one, is the last of them already.

    Neighbours that differ in markup at most become one.
    """
    joined: list[Copy] = []
    for copy in copies:
        if joined and joined[-1].replaced == copy.since and same_version(store, joined[-1].content_id, copy.content_id):
            before = joined.pop()
            runs.replace_content(store, url_id, before.content_id, copy.content_id)
            copy = copy._replace(since=before.since)
        joined.append(copy)
    store.write("DELETE FROM versions WHERE url_id = ?", url_id)
    for copy in joined:
        if copy.replaced is None:
            store.write("UPDATE OR FAIL documents SET since = ? WHERE url_id = ?", copy.since, url_id)
        else:
            store.insert("versions", url_id=url_id, **copy._asdict())
    prune_url(store, url_id, keep)
    for copy in copies:
        contents.release(store, copy.content_id)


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


def gap(store: Store, url_id: int) -> tuple[float, float] | None:
    """From when to when the pruned versions of a URL were current."""
    row: tuple[float, float] | None = store.db.execute(
        "SELECT since, until FROM history_gaps WHERE url_id = ?", (url_id,)
    ).fetchone()
    return row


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

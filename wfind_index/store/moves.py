"""A page that has moved for good continues its history under the new URL."""

from collections.abc import Iterator

from wfind_index.store.database import Store
from wfind_index.store.history import versions
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.documents import Record
from wfind_index.store.writing import Writer

_PERMANENT = (301, 308)


def is_successor(store: Store, old: Record, new: Record) -> bool:
    """Whether the new page turned up only after the run that last saw the old one."""
    first_seen = _first_seen(store, new.url_id)
    one_run = store.value("SELECT 1 FROM runs WHERE started <= ? AND finished >= ?", old.checked, first_seen)
    return first_seen >= old.checked and not one_run


def settle(writer: Writer, old: Record, new: Record) -> None:
    """The old page, which is stale since it redirects, lives on as the new one."""
    if is_successor(writer.store, old, new):
        _move(writer, old, new)
    else:  # both were there at once, so each has a history of its own
        writer.retire(old.url_id)
    marked_in = writer.store.value("SELECT run_id FROM fetches WHERE url_id = ?", old.url_id)
    writer.tally["stale"] -= marked_in == writer.run_id


def former_urls(store: Store, url: str) -> list[tuple[str, float]]:
    """Where the document was before, each with when it left; oldest first."""
    return store.db.execute(
        "SELECT former.url, at FROM moves JOIN urls ON urls.id = url_id JOIN urls AS former ON former.id = former_id"
        " WHERE urls.url = ? ORDER BY moves.id",
        (url,),
    ).fetchall()


def destination(store: Store, url: str, when: float = 0) -> str:
    """Where the document that was at this URL then has its history now."""
    moved_to = store.value(
        "SELECT urls.url FROM moves JOIN urls ON urls.id = url_id JOIN urls AS former ON former.id = former_id"
        " WHERE former.url = ?1 AND NOT EXISTS (SELECT 1 FROM documents WHERE url_id = former.id AND since <= ?2)"
        " ORDER BY moves.id DESC",
        url,
        when,
    )
    return str(moved_to or url)


def redirected(store: Store) -> Iterator[tuple[Record, Record]]:
    """Each stored page that now redirects for good to another, with that one."""
    store.begin()
    for (url,) in store.db.execute(
        "SELECT url FROM fetches JOIN documents USING (url_id) JOIN urls ON urls.id = url_id"
        " WHERE outcome = 'redirect' AND stale != '' ORDER BY url"
    ).fetchall():
        old, new = documents.find(store, url), documents.find(store, _permanent_end(store, url))
        if old and new and not new.record.stale and new.record.checked >= old.record.checked:
            yield old.record, new.record


def _permanent_end(store: Store, url: str) -> str:
    seen = set()
    while url not in seen and (attempt := attempts.last_attempt(store, url)):
        seen.add(url)
        if attempt.outcome == "redirect" and attempt.status in _PERMANENT:
            url = attempt.location
    return url


def _first_seen(store: Store, url_id: int) -> float:
    selects = (f"SELECT since FROM {table} WHERE url_id = ?1" for table in ("documents", "versions", "history_gaps"))
    return float(store.value(f"SELECT min(since) FROM ({' UNION ALL '.join(selects)})", url_id))


def _move(writer: Writer, old: Record, new: Record) -> None:
    store = writer.store
    at = _first_seen(store, new.url_id)
    writer.retire(old.url_id, prune=False)
    last = "id = (SELECT max(id) FROM versions WHERE url_id = ?)"
    store.write(f"UPDATE versions SET replaced = ? WHERE {last}", at, old.url_id)
    store.write("UPDATE moves SET url_id = ? WHERE url_id = ?", new.url_id, old.url_id)
    store.insert("moves", url_id=new.url_id, former_id=old.url_id, at=at)
    if gap := versions.gap(store, old.url_id):
        store.write("DELETE FROM history_gaps WHERE url_id = ?", old.url_id)
        versions.note_gap(store, new.url_id, *gap)
    copies = versions.timeline(store, old.url_id) + versions.timeline(store, new.url_id)
    store.write("DELETE FROM versions WHERE url_id = ?", old.url_id)
    store.write(
        "UPDATE changes SET before_id = ? WHERE url_id = ? AND change = 'added' AND at >= ?",
        old.content_id,
        new.url_id,
        at,
    )
    versions.rewrite(store, new.url_id, copies, writer.keep)

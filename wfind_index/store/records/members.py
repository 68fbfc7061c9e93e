"""Which documents came out of which archive, mail or Office file. A member belongs to its outermost container."""

from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document, Record
from wfind_index.urls.members import containers_of


def add(store: Store, url: str, container: str) -> None:
    from wfind_index.store.records.links import url_ids  # with all of writing, which a search is spared

    ids = url_ids(store)
    store.write("DELETE FROM members WHERE url_id = ?", ids[url])
    store.insert("members", url_id=ids[url], container_id=ids[container])


def current(store: Store, container_id: int) -> list[int]:
    """The URL ids of the members that a container has now."""
    rows = store.db.execute(
        "SELECT url_id FROM members JOIN documents USING (url_id) WHERE container_id = ?", (container_id,)
    )
    return [url_id for (url_id,) in rows]


def records(store: Store, container: str) -> list[Record]:
    """Of the members that a container has now."""
    rows = store.db.execute(
        "SELECT urls.url FROM urls AS containers JOIN members ON container_id = containers.id"
        " JOIN urls ON urls.id = url_id WHERE containers.url = ? ORDER BY +urls.url",
        (container,),
    )
    return [document.record for (url,) in rows.fetchall() if (document := documents.find(store, url))]


def listed(container: Document, is_earlier: bool = False) -> list[str]:
    """The URLs inside this copy of a container, at any depth."""
    # An earlier version has those that were there just before it was replaced, which is its `checked`.
    copies = "SELECT 1 FROM documents WHERE url_id = urls.id AND since < :end"
    if is_earlier:
        copies += " UNION ALL SELECT 1 FROM versions WHERE url_id = urls.id AND since < :end AND replaced >= :end"
    rows = container.store.db.execute(
        "SELECT url FROM urls WHERE (url > :url || '!/' AND url < :url || '!0' OR url > :url || '%21/'"
        f" AND url < :url || '%210') AND EXISTS ({copies}) ORDER BY url",
        {"url": container.url, "end": container.record.checked if is_earlier else float("inf")},
    )
    return [url for (url,) in rows]


def confirm_one(store: Store, url_id: int, checked: float, modified: float | None) -> None:
    store.write(
        "UPDATE documents SET checked = ?, modified = ?, stale = '' WHERE url_id = ?", checked, modified, url_id
    )


def ever(store: Store, container_id: int) -> list[int]:
    """Also those of which only earlier versions are left."""
    rows = store.db.execute("SELECT url_id FROM members WHERE container_id = ?", (container_id,))
    return [url_id for (url_id,) in rows]


def container_of(store: Store, url: str) -> str | None:
    container: str | None = store.value(
        "SELECT containers.url FROM urls JOIN members ON url_id = urls.id"
        " JOIN urls AS containers ON containers.id = container_id WHERE urls.url = ?",
        url,
    )
    return container


def confirm(store: Store, container_id: int, now: float) -> int:
    """Says how many. One that was stale for a reason of its own, not its container's, stays so."""
    return store.write(
        "UPDATE OR FAIL documents SET checked = ?1, stale = ''"
        " WHERE url_id IN (SELECT url_id FROM members WHERE container_id = ?2)"
        " AND stale IN ('', (SELECT stale FROM documents WHERE url_id = ?2))",
        now,
        container_id,
    ).rowcount


def mark_stale(store: Store, container_id: int, cause: str) -> int:
    """Says how many."""
    return store.write(
        "UPDATE OR FAIL documents SET stale = ?1"
        " WHERE url_id IN (SELECT url_id FROM members WHERE container_id = ?2)"
        " AND stale IN ('', (SELECT stale FROM documents WHERE url_id = ?2))",
        cause,
        container_id,
    ).rowcount


def copy(source: Store, target: Store) -> None:
    for url, container in source.db.execute(
        "SELECT urls.url, containers.url FROM members JOIN urls ON urls.id = url_id"
        " JOIN urls AS containers ON containers.id = container_id"
    ):
        add(target, url, container)


def left_behind(store: Store) -> list[int]:
    """After a merge, the members of a container that has gone, or of an older copy of it."""
    rows = store.db.execute(
        "SELECT member.url_id FROM members JOIN documents AS member USING (url_id)"
        " LEFT JOIN documents AS container ON container.url_id = container_id"
        " WHERE container.url_id IS NULL OR member.checked < container.checked AND member.stale = ''"
    )
    return [url_id for (url_id,) in rows]


def reopen(store: Store, container: str) -> None:
    """Without its validators, the next crawl opens it again."""
    store.write(
        "UPDATE documents SET etag = '', last_modified = '' WHERE url_id = (SELECT id FROM urls WHERE url = ?)",
        container,
    )


def reopen_around(store: Store, member: str) -> None:
    for container in containers_of(member):
        reopen(store, container)

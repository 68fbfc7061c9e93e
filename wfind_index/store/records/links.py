"""URL ids and the link graph."""

import json
from collections.abc import Iterable

from wfind_index.store.content.prepared import Edges
from wfind_index.store.database import Store

_MOST_REMEMBERED = 100_000


class _UrlIds(dict[str, int]):
    def __init__(self, store: Store) -> None:
        self._db = store.db

    def __missing__(self, url: str) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        row = self._db.execute("SELECT id FROM urls WHERE url = ?", (url,)).fetchone()
        url_id = row[0] if row else self._db.execute("INSERT INTO urls (url) VALUES (?)", (url,)).lastrowid
        assert url_id is not None
        self[url] = url_id
        return url_id


def url_ids(store: Store) -> dict[str, int]:
    """A mapping that gives a new URL its id. It is good until the next commit."""
    store.begin()
    if "urls" not in store.caches:
        store.caches["urls"] = _UrlIds(store)
    ids: dict[str, int] = store.caches["urls"]
    return ids


def is_known(store: Store, url: str) -> bool:
    return bool(store.value("SELECT 1 FROM urls WHERE url = ?", url))


def _kind_id(store: Store, kind: tuple[str, str]) -> int:
    ids: dict[tuple[str, str], int] = store.caches.setdefault("link_kinds", {})
    if kind not in ids:
        store.write("INSERT OR IGNORE INTO link_kinds (tag, rel) VALUES (?, ?)", *kind)
        ids[kind] = store.value("SELECT id FROM link_kinds WHERE tag = ? AND rel = ?", *kind)
    return ids[kind]


def replace_edges(store: Store, source_id: int, edges: Edges) -> None:
    ids = url_ids(store)
    store.write("DELETE FROM outlinks WHERE source_id = ?", source_id)
    for kind, targets in edges.items():
        listed = ",".join(map(str, sorted(set(map(ids.__getitem__, targets)))))
        if listed:
            store.write("INSERT INTO outlinks VALUES (?, ?, ?)", source_id, _kind_id(store, kind), f"[{listed}]")


def edges_from(store: Store, source_id: int) -> Edges:
    rows = store.db.execute(
        "SELECT tag, rel, json_group_array(url) FROM edges CROSS JOIN urls ON urls.id = target_id"
        " JOIN link_kinds ON link_kinds.id = kind_id WHERE source_id = ? GROUP BY kind_id",
        (source_id,),
    )
    return {(tag, rel): json.loads(targets) for tag, rel, targets in rows}


def sources_of(store: Store, url: str, most: int) -> Iterable[tuple[str, str]]:
    """Pages that link to a URL, each with the link's tag."""
    return store.db.execute("SELECT source, tag FROM links WHERE target = ? LIMIT ?", (url, most)).fetchall()

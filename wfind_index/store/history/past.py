"""Seeing an index as it was. A temporary table hides `documents`, so every reader above sees the past unawares."""

from collections.abc import Iterator
from contextlib import contextmanager

from wfind_index.store.database import Store

# A version is the one to see if it is the last of its URL of which anything had happened by then. That is so in the
# order of the versions, and stays true if the clock went back.
_VERSION_THEN = """
id IN (SELECT max(id) FROM versions WHERE since <= :when OR replaced <= :when GROUP BY url_id) AND replaced > :when
"""
_ADDRESS_THEN = """
coalesce((SELECT former_id FROM moves WHERE moves.url_id = copy.url_id AND at > :when ORDER BY at LIMIT 1), url_id)
"""
_BEYOND_VERSIONS = {"checked": "fetched", "etag": "''", "last_modified": "''", "stale": "''"}


def look_back(store: Store, when: float) -> None:
    """For the rest of this connection, `documents` holds the copies that were current then."""
    _hide_documents(store)
    store.asof = when
    then = {
        "url_id": _ADDRESS_THEN,
        "fetched": "iif(fetched > :when, since, fetched)",
        "stale": "iif((SELECT at FROM fetches WHERE fetches.url_id = copy.url_id) > :when, '', stale)",
    }
    _show(store, "main.documents", then, "since <= :when", when)
    replaced_since = "url_id NOT IN (SELECT url_id FROM main.documents WHERE since <= :when)"
    _show(store, "versions", then | _BEYOND_VERSIONS, f"{_VERSION_THEN} AND {replaced_since}", when)


@contextmanager
def with_vanished(store: Store) -> Iterator[None]:
    """Meanwhile `documents` also holds the last copy of each that has gone from its source."""
    _hide_documents(store)
    _show(store, "main.documents", {}, "1")
    _show(store, "versions", _BEYOND_VERSIONS, "id IN (SELECT max(id) FROM versions GROUP BY url_id)")
    yield
    store.db.execute("DROP TABLE temp.documents")


def each_earlier(store: Store) -> Iterator[None]:
    """At the first step `documents` holds the newest earlier version of each URL, at the next the one before, ..."""
    most = store.value("SELECT max(count) FROM (SELECT count(*) AS count FROM versions GROUP BY url_id)") or 0
    for back in range(most):
        _hide_documents(store)
        nth = f"SELECT id FROM versions WHERE url_id = copy.url_id ORDER BY id DESC LIMIT 1 OFFSET {back}"
        _show(store, "versions", _BEYOND_VERSIONS, f"id = ({nth})")
        yield
        store.db.execute("DROP TABLE temp.documents")


def _hide_documents(store: Store) -> None:
    store.begin()
    declared = store.value("SELECT sql FROM main.sqlite_master WHERE name = 'documents'")
    store.db.execute(declared.replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
    store.db.execute("CREATE INDEX temp.shown_by_content ON documents (content_id)")


def _show(store: Store, table: str, expressions: dict[str, str], condition: str, when: float = 0) -> None:
    """The first copy that is shown at a URL stays."""
    columns = [name for (name,) in store.db.execute("SELECT name FROM pragma_table_info('documents', 'main')")]
    values = ", ".join(expressions.get(name, name) for name in columns)
    store.db.execute(
        f"INSERT OR IGNORE INTO temp.documents SELECT {values} FROM {table} AS copy WHERE {condition}", {"when": when}
    )


def beginning(store: Store) -> float | None:
    """When the oldest copy that the index knows of arrived."""
    selects = (f"SELECT min(since) AS since FROM main.{table}" for table in ("documents", "versions", "history_gaps"))
    earliest: float | None = store.value(f"SELECT min(since) FROM ({' UNION ALL '.join(selects)})")
    return earliest


def pruned_at(store: Store, when: float) -> list[str]:
    """The URLs whose version of that time is no longer kept."""
    rows = store.db.execute(
        f"SELECT url FROM history_gaps AS copy JOIN urls ON urls.id = {_ADDRESS_THEN}"
        " WHERE since <= :when AND until > :when AND NOT EXISTS (SELECT 1 FROM versions"
        " WHERE url_id = copy.url_id AND lost AND since <= :when AND replaced > :when) ORDER BY url",
        {"when": when},
    )
    return [url for (url,) in rows]

"""Format 1 did not note when a copy became current. Its runs and versions tell, as far back as they were kept."""

import json

from wfind_index.store.base.connection import Connection

_KEPT_BY_DEFAULT = 3


def date_history(store: Connection) -> None:
    store.write("UPDATE changes SET at = (SELECT started FROM runs WHERE id = run_id)")
    if store.value("SELECT 1 FROM runs WHERE command = 'merge'"):
        _sort_versions(store)
    previous: tuple[int, float] | None = None
    for table, row_id, url_id, content_id, fetched, replaced in store.db.execute(
        "SELECT 'versions', id, url_id, content_id, fetched, replaced FROM versions UNION ALL"
        " SELECT 'documents', url_id, url_id, content_id, fetched, NULL FROM documents ORDER BY 3, 1 DESC, 2"
    ).fetchall():
        arrival = store.db.execute(
            "SELECT change, at FROM changes WHERE url_id = ? AND after_id = ? AND at <= ? ORDER BY run_id DESC",
            (url_id, content_id, fetched),
        ).fetchone()
        change, since = arrival or ("", fetched)
        if previous and previous[0] == url_id:
            since = max(since, previous[1]) if change == "added" else previous[1]
        elif change != "added":  # it was there before, for who knows how long
            store.insert("history_gaps", url_id=url_id, since=0, until=since)
        store.write(f"UPDATE {table} SET since = ? WHERE rowid = ?", since, row_id)
        previous = url_id, replaced
    if store.value("SELECT min(id) > 1 FROM runs"):
        store.set_meta("runs dropped until", store.value("SELECT min(started) FROM runs"))
    _adopt_keep(store)


def _sort_versions(store: Connection) -> None:
    """Its merges stored versions in reverse."""
    last = store.value("SELECT coalesce(max(id), 0) FROM versions")
    rows = store.db.execute("SELECT id FROM versions ORDER BY fetched, replaced").fetchall()
    store.db.executemany(
        "UPDATE versions SET id = ? WHERE id = ?", [(last + place, old) for place, (old,) in enumerate(rows, 1)]
    )


def _adopt_keep(store: Connection) -> None:
    """-keep belonged to each crawl. The index takes the most that any asked for or has."""
    longest = store.value("SELECT max(kept) FROM (SELECT count(*) AS kept FROM versions GROUP BY url_id)") or 0
    crawls = store.db.execute("SELECT id, arguments FROM crawls").fetchall()
    asked = []
    for crawl_id, text in crawls:
        arguments = json.loads(text)
        if "-keep" in arguments[:-1] and arguments[(place := arguments.index("-keep")) + 1].isdecimal():
            asked.append(int(arguments[place + 1]))
            del arguments[place : place + 2]
            store.write("UPDATE crawls SET arguments = ? WHERE id = ?", json.dumps(arguments), crawl_id)
    if asked and len(asked) < len(crawls):
        asked.append(_KEPT_BY_DEFAULT)
    if asked or longest > _KEPT_BY_DEFAULT:
        store.set_meta("keep", max([*asked, longest]))

"""Runs, what each changed, and earlier versions of documents."""

import time
from typing import NamedTuple

from wfind_index.store import contents
from wfind_index.store.database import Store
from wfind_index.store.texts import Content

RUNS_KEPT = 20


class Run(NamedTuple):
    id: int
    command: str
    started: float
    finished: float | None


class Change(NamedTuple):
    url: str
    change: str  # added, changed or removed
    before: Content | None  # None also once that version has been pruned
    after: Content | None


def last_run(store: Store) -> Run | None:
    row = store.db.execute("SELECT * FROM runs ORDER BY id DESC LIMIT 1").fetchone()
    return Run._make(row) if row else None


def start_run(store: Store, command: str, resume: bool) -> int:
    """With `resume`, an interrupted run of the same command goes on, so that its changes are listed together."""
    store.begin()
    last = last_run(store)
    if resume and last and last.command == command and last.finished is None:
        return last.id
    run_id = store.write("INSERT INTO runs (command, started) VALUES (?, ?)", command, time.time()).lastrowid
    assert run_id is not None
    store.write("DELETE FROM changes WHERE run_id <= ?", run_id - RUNS_KEPT)
    store.write("DELETE FROM runs WHERE id <= ?", run_id - RUNS_KEPT)
    return run_id


def finish_run(store: Store, run_id: int) -> None:
    store.write("UPDATE runs SET finished = ? WHERE id = ?", time.time(), run_id)


def note_change(store: Store, run_id: int, url_id: int, change: str, before: int | None, after: int | None) -> None:
    store.write(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET after_id = excluded.after_id,"
        " change = iif(excluded.after_id IS NULL, 'removed', iif(before_id IS NULL, 'added', 'changed'))",
        run_id, url_id, change, before, after,
    )  # fmt: skip


def changes(store: Store, run_id: int) -> list[Change]:
    rows = store.db.execute(
        "SELECT url, change, (SELECT id FROM contents WHERE id = before_id),"
        " (SELECT id FROM contents WHERE id = after_id)"
        " FROM changes JOIN urls ON urls.id = url_id WHERE run_id = ? ORDER BY +url",
        (run_id,),
    )
    return [
        Change(url, change, Content(store, before) if before else None, Content(store, after) if after else None)
        for url, change, before, after in rows
    ]


def keep_version(store: Store, url_id: int) -> None:
    columns = "url_id, content_id, declared_size, modified, fetched, truncated, headers"
    store.write(
        f"INSERT INTO versions ({columns}, replaced) SELECT {columns}, ? FROM documents WHERE url_id = ?",
        time.time(), url_id,
    )  # fmt: skip


def prune_url(store: Store, url_id: int, keep: int) -> int:
    """Drop all but the newest `keep` earlier versions. Says how many went."""
    surplus = store.db.execute(
        "SELECT id, content_id FROM versions WHERE url_id = ? ORDER BY replaced DESC, id DESC LIMIT -1 OFFSET ?",
        (url_id, keep),
    ).fetchall()
    for version_id, content_id in surplus:
        store.write("DELETE FROM versions WHERE id = ?", version_id)
        contents.release(store, content_id)
    return len(surplus)


def prune(store: Store, keep: int) -> int:
    crowded = store.db.execute("SELECT url_id FROM versions GROUP BY url_id HAVING count(*) > ?", (keep,)).fetchall()
    return sum(prune_url(store, url_id, keep) for (url_id,) in crowded)

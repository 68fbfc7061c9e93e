"""Runs, and what each changed."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from wfind_index.store.database import Store

RUNS_KEPT = 20  # whatever they did
MOST_OLDER_CHANGES = 100_000  # runs before those are kept if they changed something, up to this many changes in all


class Run(NamedTuple):
    id: int
    command: str
    started: float
    finished: float | None


class Change(NamedTuple):
    url: str
    change: str  # added, changed or removed
    before_id: int | None  # of contents, which may have been pruned since
    after_id: int | None
    at: float


def last_run(store: Store) -> Run | None:
    row = store.db.execute("SELECT * FROM runs ORDER BY id DESC LIMIT 1").fetchone()
    return Run._make(row) if row else None


def started_before(store: Store, when: float) -> float:
    """The start of the last run until then; 0 if none is listed."""
    return float(store.value("SELECT max(started) FROM runs WHERE started <= ?", when) or 0)


def start_run(store: Store, command: str, resume: bool) -> int:
    """With `resume`, an interrupted run of the same command goes on, so that its changes are listed together."""
    store.begin()
    last = last_run(store)
    if resume and last and last.command == command and last.finished is None:
        return last.id
    run_id = store.insert("runs", command=command, started=time.time())
    _drop_old_runs(store, run_id - RUNS_KEPT)
    return run_id


def _drop_old_runs(store: Store, newest: int) -> None:
    surplus = "SELECT run_id FROM changes WHERE run_id <= ? ORDER BY run_id DESC LIMIT 1 OFFSET ?"
    if last_dropped := store.value(surplus, newest, MOST_OLDER_CHANGES):
        until = store.value("SELECT max(at) FROM changes WHERE run_id <= ?", last_dropped)
        store.set_meta("runs dropped until", max(until, runs_dropped_until(store)))
        store.write("DELETE FROM changes WHERE run_id <= ?", last_dropped)
    store.write("DELETE FROM runs WHERE id <= ? AND NOT EXISTS (SELECT 1 FROM changes WHERE run_id = id)", newest)


def runs_dropped_until(store: Store) -> float:
    """Every change after this time is still listed."""
    return float(store.meta("runs dropped until") or "-inf")


def finish_run(store: Store, run_id: int) -> None:
    store.write("UPDATE runs SET finished = ? WHERE id = ?", time.time(), run_id)


def _in_all(first: str, last: str) -> str:
    """Two changes to one URL, as one."""
    if last == "removed":
        return last
    return "added" if first == "added" else "changed"


def note_change(store: Store, run_id: int, url_id: int, change: str, before: int | None, after: int | None) -> None:
    place = "run_id = ? AND url_id = ?"
    if earlier := store.db.execute(f"SELECT change, before_id FROM changes WHERE {place}", (run_id, url_id)).fetchone():
        change, before = _in_all(earlier[0], change), earlier[1]
        store.write(f"DELETE FROM changes WHERE {place}", run_id, url_id)
    store.insert(
        "changes", run_id=run_id, url_id=url_id, change=change, before_id=before, after_id=after, at=time.time()
    )


def replace_content(store: Store, url_id: int, old_id: int, new_id: int) -> None:
    """Let the changes of a URL speak of another reading of the same version."""
    for column in ("before_id", "after_id"):
        store.write(
            f"UPDATE OR FAIL changes SET {column} = ? WHERE url_id = ? AND {column} = ?", new_id, url_id, old_id
        )


def changes(store: Store, run_id: int) -> list[Change]:
    """In order of URL."""
    return list(_changes(store, "run_id = ? ORDER BY +url", run_id))


def first_changes(store: Store, run_id: int, most: int) -> list[Change]:
    """Additions come last."""
    return list(_changes(store, "run_id = ? ORDER BY change = 'added', url LIMIT ?", run_id, most))


def changes_since(store: Store, when: float) -> list[Change]:
    """One for each URL, from how it was before the first run that touched it to how the last one left it."""
    merged: dict[str, Change] = {}
    for change in _changes(store, "at >= ? ORDER BY +url, run_id", when):
        first = merged.get(change.url)
        merged[change.url] = (
            change._replace(change=_in_all(first.change, change.change), before_id=first.before_id) if first else change
        )
    return list(merged.values())


def _changes(store: Store, condition: str, *parameters: float) -> Iterable[Change]:
    select = f"SELECT {', '.join(Change._fields)} FROM changes JOIN urls ON urls.id = url_id"
    return map(Change._make, store.db.execute(f"{select} WHERE {condition}", parameters))

"""Light questions about a whole index, for pages that are loaded often."""

from typing import NamedTuple

from wfind_index.store.database import Store


class RunTotals(NamedTuple):
    command: str
    started: float
    finished: float | None
    added: int
    changed: int
    removed: int
    id: int


def revision(store: Store) -> tuple[object, ...]:
    """Differs once documents have come or gone."""
    row: tuple[object, ...] = store.db.execute(
        "SELECT max(id), max(finished), (SELECT count(*) FROM documents), (SELECT max(id) FROM contents),"
        " (SELECT count(*) FROM crawls) FROM runs"
    ).fetchone()
    return store.meta("id"), *row


def urls_and_types(store: Store) -> list[tuple[str, str]]:
    return store.db.execute(
        "SELECT url, type FROM documents JOIN urls ON urls.id = url_id JOIN contents ON contents.id = content_id"
    ).fetchall()


def recent_runs(store: Store, most: int) -> list[RunTotals]:
    """Newest first."""
    rows = store.db.execute(
        "SELECT command, started, finished, count(*) FILTER (WHERE change = 'added'),"
        " count(*) FILTER (WHERE change = 'changed'), count(*) FILTER (WHERE change = 'removed'), runs.id"
        " FROM (SELECT * FROM runs ORDER BY id DESC LIMIT ?) AS runs LEFT JOIN changes ON run_id = runs.id"
        " GROUP BY runs.id ORDER BY runs.id DESC",
        (most,),
    )
    return list(map(RunTotals._make, rows))

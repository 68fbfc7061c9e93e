"""The latest attempt to fetch each URL."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from wfind_index.store.database import Store


class Attempt(NamedTuple):
    url: str
    run_id: int
    at: float
    method: str  # GET or HEAD
    outcome: str  # as in fetch.model.Outcome
    status: int
    cause: str
    location: str
    size: int | None
    modified: float | None
    headers: Sequence[tuple[str, str]]  # of a HEAD request; a document's own are stored with it
    entries: Sequence[tuple[str, bool, bool]]  # of a remote folder: URL, whether a folder, whether a symbolic link


_SELECT = f"SELECT {', '.join(Attempt._fields)} FROM fetches JOIN urls ON urls.id = url_id"


def record(store: Store, attempt: Attempt) -> None:
    from wfind_index.store.links import url_ids

    lists = (json.dumps(rows) if rows else "" for rows in (attempt.headers, attempt.entries))
    store.write(
        "INSERT OR REPLACE INTO fetches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        url_ids(store)[attempt.url], *attempt[1:-2], *lists,
    )  # fmt: skip


def _attempt(row: tuple[Any, ...]) -> Attempt:
    lists = ([tuple(item) for item in json.loads(text or "[]")] for text in row[-2:])
    return Attempt._make((*row[:-2], *lists))


def last_attempt(store: Store, url: str) -> Attempt | None:
    row = store.db.execute(f"{_SELECT} WHERE url = ?", (url,)).fetchone()
    return _attempt(row) if row else None


def attempts(store: Store) -> Iterator[Attempt]:
    """Oldest first."""
    return map(_attempt, store.db.execute(f"{_SELECT} ORDER BY at"))


def mark_failed(store: Store, url: str, cause: str) -> None:
    """For an answer that was fine in itself but not in its place, such as one redirect too many."""
    store.write(
        "UPDATE fetches SET outcome = 'failed', cause = ? WHERE url_id = (SELECT id FROM urls WHERE url = ?)",
        cause,
        url,
    )


def is_loop(store: Store, url: str) -> bool:
    """Whether the stored redirects from a URL lead back to it."""
    last = last_attempt(store, final_url(store, url))
    return last is not None and last.outcome == "redirect" and last.location == url


def final_url(store: Store, url: str) -> str:
    """Where the stored redirects from a URL end."""
    seen = {url}
    while (attempt := last_attempt(store, url)) and attempt.outcome == "redirect" and attempt.location not in seen:
        url = attempt.location
        seen.add(url)
    return url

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
    outcome: str  # as in fetch.reasons.Outcome
    status: int
    cause: str
    location: str
    size: int | None
    modified: float | None
    reason: str  # the code of a fetch.reasons.Reason; `cause` is its wording, filled in with `details`
    details: Sequence[str]
    headers: Sequence[tuple[str, str]]  # of a HEAD request; a document's own are stored with it
    entries: Sequence[tuple[str, bool, bool]]  # of a remote folder: URL, whether a folder, whether a symbolic link


_COLUMNS = ", ".join(Attempt._fields[1:])
_SELECT = f"SELECT url, {_COLUMNS} FROM fetches JOIN urls ON urls.id = url_id"


def record(store: Store, attempt: Attempt) -> None:
    from wfind_index.store.records.links import url_ids

    lists = (json.dumps(rows) if rows else "" for rows in attempt[-3:])
    store.write(
        f"INSERT OR REPLACE INTO fetches (url_id, {_COLUMNS}) VALUES ({', '.join('?' * len(attempt))})",
        url_ids(store)[attempt.url],
        *attempt[1:-3],
        *lists,
    )


def _attempt(row: tuple[Any, ...]) -> Attempt:
    details, headers, entries = (json.loads(text or "[]") for text in row[-3:])
    return Attempt._make((*row[:-3], details, list(map(tuple, headers)), list(map(tuple, entries))))


def last_attempt(store: Store, url: str) -> Attempt | None:
    row = store.db.execute(f"{_SELECT} WHERE url = ?", (url,)).fetchone()
    return _attempt(row) if row else None


def attempts(store: Store) -> Iterator[Attempt]:
    """Oldest first."""
    return map(_attempt, store.db.execute(f"{_SELECT} ORDER BY at"))


def pages_not_asked(store: Store, prefix: str, run_id: int) -> Iterator[str]:
    """The stored pages under a prefix that were fetched, but not in this run."""
    rows = store.db.execute(
        "SELECT url FROM urls JOIN fetches ON fetches.url_id = urls.id JOIN documents ON documents.url_id = urls.id"
        " JOIN contents ON contents.id = content_id WHERE url >= ? AND url < ? AND run_id != ? AND words > 0"
        " AND outcome != 'redirect' AND type LIKE 'text/%' ORDER BY url",
        (prefix, prefix + "\U0010ffff", run_id),
    )
    return (url for (url,) in rows)


def mark_failed(store: Store, url: str, reason: str, details: Sequence[str], cause: str) -> None:
    """For an answer that was fine in itself but not in its place, such as one redirect too many."""
    if attempt := last_attempt(store, url):
        record(store, attempt._replace(outcome="failed", reason=reason, details=details, cause=cause))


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

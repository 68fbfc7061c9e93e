"""Saved crawls, and the frontier of each: what waits, what is done, and what was left out and why."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from wfind_index.store.database import Store
from wfind_index.store.records.links import url_ids
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import origin


class SavedCrawl(NamedTuple):
    id: int
    command: str
    starts: list[str]
    arguments: list[str]
    secrets: list[str]  # what it was given but never stored: names of headers, origins with a password
    pass_number: int
    finished_in: int | None


class Visit(NamedTuple):
    url: str
    role: str = "page"  # see crawl.scope.ROLES
    depth: int = 0
    chain: int = 0  # links in a row between URLs of one shape
    redirects: int = 0
    parent: str = ""
    # waiting, taken; then stored, passed (a folder, redirect or the like) or failed; or skipped
    state: str = "waiting"
    reason: str = ""  # skipped: the rule; failed: the outcome


_SELECT = (
    "SELECT urls.url, role, depth, chain, redirects, coalesce(parents.url, ''), state, reason FROM visits {}"
    " JOIN urls ON urls.id = url_id LEFT JOIN urls AS parents ON parents.id = parent_id WHERE crawl_id = ?"
)


def _saved(row: tuple[Any, ...]) -> SavedCrawl:
    return SavedCrawl._make((*row[:2], *map(json.loads, row[2:5]), *row[5:]))


def saved_crawls(store: Store) -> list[SavedCrawl]:
    return [_saved(row) for row in store.db.execute("SELECT * FROM crawls ORDER BY id")]


def save_crawl(
    store: Store, command: str, starts: Sequence[str], arguments: Sequence[str], secrets: Sequence[str] = ()
) -> SavedCrawl:
    """Begin a pass, or go on with one that was cut short and had the same arguments."""
    identity = command, json.dumps(sorted(set(starts)))
    store.write(
        "INSERT INTO crawls (command, starts, arguments, secrets, pass) VALUES (?, ?, ?, ?, 1)"
        " ON CONFLICT (command, starts) DO UPDATE SET"
        " pass = pass + (finished_in IS NOT NULL OR arguments != excluded.arguments OR secrets != excluded.secrets),"
        " arguments = excluded.arguments, secrets = excluded.secrets, finished_in = NULL",
        *identity,
        json.dumps(arguments),
        json.dumps(sorted(secrets)),
    )
    return _saved(store.db.execute("SELECT * FROM crawls WHERE command = ? AND starts = ?", identity).fetchone())


def finish_crawl(store: Store, crawl_id: int, run_id: int) -> None:
    store.write("UPDATE crawls SET finished_in = ? WHERE id = ?", run_id, crawl_id)


def forget_crawl(store: Store, crawl_id: int) -> None:
    store.write("DELETE FROM visits WHERE crawl_id = ?", crawl_id)
    store.write("DELETE FROM crawls WHERE id = ?", crawl_id)


def drop_starts(store: Store, command: str, starts: Sequence[str], dropped: Sequence[str]) -> None:
    """The crawl with these starts goes on with the others, unless there are none or a crawl of just those is saved."""
    crawls = {tuple(crawl.starts): crawl for crawl in saved_crawls(store) if crawl.command == command}
    rest = tuple(start for start in starts if start not in dropped)
    if (crawl := crawls.get(tuple(starts))) is None:
        return
    if not rest or rest in crawls:
        forget_crawl(store, crawl.id)
        return
    secrets = json.dumps(part_of(crawl, rest).secrets)
    store.write("UPDATE crawls SET starts = ?, secrets = ? WHERE id = ?", json.dumps(rest), secrets, crawl.id)


def part_of(crawl: SavedCrawl, starts: Sequence[str]) -> SavedCrawl:
    """With only these of its starts, and the secrets that they need."""
    sites = {origin(start) for start in starts} - {"file://"}
    needs = [secret.partition(" ") for secret in crawl.secrets if sites]
    secrets = ["".join(need) for need in needs if need[0] != "login" or origin(need[2]) in sites]
    return crawl._replace(starts=list(starts), secrets=secrets)


@contextmanager
def apart(store: Store, whole: SavedCrawl, part: SavedCrawl) -> Iterator[None]:
    """Meanwhile the part is a saved crawl of its own, and has the visits of its sites."""
    sites = json.dumps([origin(url) for start in part.starts for url in (start, end_of(store, whole, start))])
    part_id = save_crawl(store, part.command, part.starts, part.arguments, part.secrets).id
    store.write("UPDATE crawls SET pass = ? WHERE id = ?", whole.pass_number + 1, part_id)
    lent = "UPDATE visits SET crawl_id = ? WHERE crawl_id = ? AND origin IN (SELECT value FROM json_each(?))"
    store.write(lent, part_id, whole.id, sites)
    store.commit()
    try:
        yield
    except BaseException:
        store.rollback()
        raise
    finally:
        back = "UPDATE OR REPLACE visits SET crawl_id = ?, pass = min(pass, ?) WHERE crawl_id = ?"
        store.write(back, whole.id, whole.pass_number, part_id)
        forget_crawl(store, part_id)
        store.commit()


def end_of(store: Store, crawl: SavedCrawl, start: str) -> str:
    """Where a start's redirects and meta refreshes led."""
    select = (
        "SELECT urls.url FROM visits JOIN urls ON urls.id = url_id JOIN urls AS parents ON parents.id = parent_id"
        " WHERE crawl_id = ? AND role = 'start' AND parents.url = ? ORDER BY pass DESC"
    )
    way = [start]
    while not is_local(start) and (onward := store.value(select, crawl.id, way[-1])) and onward not in way:
        way.append(onward)
    return way[-1]


def passed_over(store: Store, crawl: SavedCrawl) -> list[tuple[str, int]]:
    """URL and id of the documents that a crawl once met, and that neither its latest pass nor another crawl holds."""
    return store.db.execute(
        "SELECT url, url_id FROM visits JOIN documents USING (url_id) JOIN urls ON urls.id = url_id"
        " WHERE crawl_id = ?1 AND (state = 'skipped' OR pass < ?2) AND NOT EXISTS ("
        "SELECT 1 FROM crawls CROSS JOIN visits AS other ON other.crawl_id = crawls.id AND other.url_id = visits.url_id"
        " WHERE crawls.id != ?1 AND command = ?3 AND other.state != 'skipped')",
        (crawl.id, crawl.pass_number, crawl.command),
    ).fetchall()


def members_held(store: Store, crawl: SavedCrawl) -> list[tuple[str, int, str]]:
    """URL, id and container of the members of what a crawl's latest pass came to."""
    rows = store.db.execute(
        "SELECT urls.url, urls.id, containers.url FROM members JOIN documents USING (url_id)"
        " JOIN urls ON urls.id = members.url_id JOIN urls AS containers ON containers.id = container_id"
        " JOIN visits ON crawl_id = ? AND visits.url_id = container_id AND pass = ? AND state != 'skipped'",
        (crawl.id, crawl.pass_number),
    )
    return rows.fetchall()


class Frontier:
    """The visits of one crawl's latest pass."""

    def __init__(self, store: Store, crawl: SavedCrawl) -> None:
        self._store, self._id, self._pass = store, crawl.id, crawl.pass_number

    def recover(self) -> list[str]:
        """Put back what an interrupted run had taken. Says which origins have visits waiting."""
        self._store.write(
            "UPDATE visits SET state = iif(pass = ?, 'waiting', 'passed')"
            " WHERE crawl_id = ? AND state IN ('taken', 'waiting')",
            self._pass,
            self._id,
        )
        waiting = "SELECT DISTINCT origin FROM visits WHERE crawl_id = ? AND state = 'waiting'"
        return [name for (name,) in self._store.db.execute(waiting, (self._id,))]

    def _visits(self, condition: str, *parameters: object, index: str = "") -> Iterator[Visit]:
        rows = self._store.db.execute(f"{_SELECT.format(index)} AND {condition}", (self._id, *parameters))
        return map(Visit._make, rows)

    def get(self, url: str, any_pass: bool = False) -> Visit | None:
        return next(self._visits("urls.url = ? AND pass >= ?", url, 0 if any_pass else self._pass), None)

    def put(self, visit: Visit) -> None:
        ids = url_ids(self._store)
        self._store.write(
            "INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            self._id,
            ids[visit.url],
            self._pass,
            visit.state,
            origin(visit.url),
            visit.role,
            visit.depth,
            visit.chain,
            visit.redirects,
            ids[visit.parent] if visit.parent else None,
            visit.reason,
        )

    def mark(self, url: str, state: str, reason: str = "") -> None:
        self._store.write(
            "UPDATE OR FAIL visits SET state = ?, reason = ? WHERE crawl_id = ? AND url_id = ?",
            state,
            reason,
            self._id,
            url_ids(self._store)[url],
        )

    def take(self, site: str, count: int, deepest_first: bool) -> list[Visit]:
        order = "depth DESC, url_id DESC" if deepest_first else "depth, url_id"
        condition = f"origin = ? AND state = 'waiting' ORDER BY {order} LIMIT ?"
        visits = list(self._visits(condition, site, count, index="INDEXED BY waiting_visits"))
        for visit in visits:
            self.mark(visit.url, "taken", visit.reason)
        return visits

    def skip_waiting(self, reason: str) -> None:
        self._store.write(
            "UPDATE visits SET state = 'skipped', reason = ? WHERE crawl_id = ? AND state = 'waiting'", reason, self._id
        )

    def visits(self, state: str | None = None, role: str | None = None, reason: str | None = None) -> Iterator[Visit]:
        wanted = {"pass": self._pass, "state": state, "role": role, "reason": reason}
        given = {column: value for column, value in wanted.items() if value is not None}
        return self._visits(" AND ".join(f"{column} = ?" for column in given), *given.values())

    def parents_of_skipped(self, reason: str) -> set[str]:
        """In any pass."""
        return {visit.parent for visit in self._visits("state = 'skipped' AND reason = ?", reason)}

    def counts(self) -> dict[tuple[str, str], int]:
        """By state and reason."""
        rows = self._store.db.execute(
            "SELECT state, reason, count(*) FROM visits WHERE crawl_id = ? AND pass = ? GROUP BY 1, 2",
            (self._id, self._pass),
        )
        return {(state, reason): count for state, reason, count in rows}

    def not_reached(self, folders: Sequence[str]) -> list[Visit]:
        """Stored documents that this pass did not come to: those of earlier passes, and any in these folders."""
        stored = "url_id IN (SELECT url_id FROM documents) AND url_id NOT IN (SELECT url_id FROM members)"
        found = {visit.url: visit for visit in self._visits(f"pass < ? AND {stored}", self._pass)}
        for folder in folders:
            rows = self._store.db.execute(
                "SELECT url FROM urls JOIN documents ON url_id = id WHERE url >= ? AND url < ?"
                " AND NOT EXISTS (SELECT 1 FROM visits WHERE crawl_id = ? AND url_id = id)"
                " AND NOT EXISTS (SELECT 1 FROM members JOIN documents ON documents.url_id = container_id"
                " WHERE members.url_id = id)",  # a member goes with its container
                (folder, folder + "\U0010ffff", self._id),
            )
            found |= {url: Visit(url) for (url,) in rows}
        return list(found.values())

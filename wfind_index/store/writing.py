"""Changing documents. Nothing here commits: a document and the frontier change in one transaction."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.store.content import copy_keys, derived, file_names
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.database import Store
from wfind_index.store.history import runs, versions
from wfind_index.store.records import contents, members
from wfind_index.store.records.links import replace_edges, url_ids

_NAMES_AT_ONCE = 500


class Receipt(NamedTuple):
    """How a body arrived."""

    fetched: float
    headers: Sequence[tuple[str, str]] = ()
    declared_size: int | None = None
    modified: float | None = None
    etag: str = ""
    last_modified: str = ""
    truncated: bool = False


class Writer:
    """One run of a command that changes documents. `changes` lists what it did."""

    def __init__(self, store: Store, command: str, keep: int, resume: bool = False) -> None:
        """`keep` is for an index that was never given a -keep of its own."""
        own_keep = versions.own_keep(store)
        self.store, self.keep = store, keep if own_keep is None else own_keep
        self.run_id = runs.start_run(store, command, resume)
        self.tally: Counter[str] = Counter()
        self._unnamed: list[int] = []

    def finish(self) -> None:
        file_names.catch_up(self.store)
        copy_keys.catch_up(self.store)
        runs.finish_run(self.store, self.run_id)
        self.store.commit()
        derived.tidy(self.store)
        self.store.commit()

    def save(self, url: str, prepared: Prepared, receipt: Receipt) -> str:
        """Make this the current copy. Says "added", "changed" or "unchanged"."""
        store = self.store
        url_id = url_ids(store)[url]
        content_id = contents.add(store, prepared)
        current = store.db.execute("SELECT content_id, since FROM documents WHERE url_id = ?", (url_id,)).fetchone()
        before, since = current or (None, receipt.fetched)
        if before is None:
            change = "added"
            self._name_later(url_id)
        else:
            change = "unchanged" if versions.same_bytes(store, before, content_id) else "changed"
        self.note(url_id, change, before, content_id)
        if before not in (None, content_id):
            if versions.same_version(store, before, content_id):
                runs.replace_content(store, url_id, before, content_id)
            else:
                since = receipt.fetched
                versions.keep_version(store, url_id, replaced=since)
        store.write("DELETE FROM documents WHERE url_id = ?", url_id)
        store.insert(
            "documents",
            url_id=url_id,
            content_id=content_id,
            since=since,
            checked=receipt.fetched,
            stale="",
            **receipt._asdict() | {"headers": json.dumps(receipt.headers)},
        )
        if before != content_id:
            replace_edges(store, url_id, prepared.edges)
            versions.trim(store, url_id, self.keep)
        if before not in (None, content_id):
            contents.release(store, before)
        return change

    def _name_later(self, url_id: int) -> None:
        """In batches as the run goes on. At its end, this work would have one core while the others were idle."""
        self._unnamed.append(url_id)
        if len(self._unnamed) >= _NAMES_AT_ONCE:
            file_names.catch_up(self.store, self._unnamed)
            copy_keys.catch_up(self.store, self._unnamed)
            self._unnamed.clear()

    def confirm(self, url_id: int, etag: str = "", last_modified: str = "") -> None:
        """The stored copy is still the current one. Validators that are given replace its own."""
        now = time.time()
        self.tally["unchanged"] += members.confirm(self.store, url_id, now)
        self.store.write(
            "UPDATE documents SET checked = ?, stale = '', etag = coalesce(nullif(?, ''), etag),"
            " last_modified = coalesce(nullif(?, ''), last_modified) WHERE url_id = ?",
            now,
            etag,
            last_modified,
            url_id,
        )
        self.tally["unchanged"] += 1

    def mark_stale(self, url_id: int, cause: str) -> None:
        self.tally["stale"] += members.mark_stale(self.store, url_id, cause)
        self.store.write("UPDATE documents SET stale = ? WHERE url_id = ?", cause, url_id)
        self.tally["stale"] += 1

    def retire(self, url_id: int, prune: bool = True, at: float | None = None) -> None:
        """The document is gone from its source. Its last copy joins the earlier versions."""
        store, at = self.store, at or time.time()
        for member_id in members.current(store, url_id):
            self.retire(member_id, at=at)
        self.note(url_id, "removed", store.value("SELECT content_id FROM documents WHERE url_id = ?", url_id), None)
        versions.keep_version(store, url_id, replaced=at)
        store.write("DELETE FROM documents WHERE url_id = ?", url_id)
        replace_edges(store, url_id, {})
        if prune:
            versions.trim(store, url_id, self.keep)

    def note(self, url_id: int, change: str, before: int | None, after: int | None) -> None:
        """Count what happened to a URL, and list it among the changes of this run."""
        self.tally[change] += 1
        if change != "unchanged":
            runs.note_change(self.store, self.run_id, url_id, change, before, after)

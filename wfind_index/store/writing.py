"""Changing documents. Nothing here commits: a document and the frontier change in one transaction."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.store import contents, file_names, history
from wfind_index.store.database import Store
from wfind_index.store.links import replace_edges, url_ids
from wfind_index.store.prepared import Prepared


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
        self.store, self.keep = store, keep
        self.run_id = history.start_run(store, command, resume)
        self.tally: Counter[str] = Counter()

    def finish(self) -> None:
        file_names.catch_up(self.store)
        history.finish_run(self.store, self.run_id)
        self.store.commit()

    def save(self, url: str, prepared: Prepared, receipt: Receipt) -> str:
        """Make this the current copy. Says "added", "changed" or "unchanged"."""
        store = self.store
        url_id = url_ids(store)[url]
        content_id = contents.add(store, prepared)
        before = store.value("SELECT content_id FROM documents WHERE url_id = ?", url_id)
        change = "added" if before is None else "unchanged" if self._same_bytes(before, content_id) else "changed"
        if change == "changed":
            history.keep_version(store, url_id)
        store.write("DELETE FROM documents WHERE url_id = ?", url_id)
        store.write(
            "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', 0)",
            url_id, content_id, receipt.declared_size, receipt.modified, receipt.fetched, receipt.truncated,
            json.dumps(receipt.headers), receipt.fetched, receipt.etag, receipt.last_modified,
        )  # fmt: skip
        if before != content_id:
            replace_edges(store, url_id, prepared.edges)
        self._note(url_id, change, before, content_id)
        return change

    def _same_bytes(self, before: int, after: int) -> bool:
        return before == after or bool(
            self.store.value(
                "SELECT a.original_id = b.original_id FROM contents a, contents b WHERE a.id = ? AND b.id = ?",
                before, after,
            )
        )  # fmt: skip

    def confirm(self, url_id: int) -> None:
        """The stored copy is still the current one."""
        self.store.write("UPDATE documents SET checked = ?, stale = '' WHERE url_id = ?", time.time(), url_id)
        self.tally["unchanged"] += 1

    def mark_stale(self, url_id: int, cause: str) -> None:
        self.store.write("UPDATE documents SET stale = ? WHERE url_id = ?", cause, url_id)
        self.tally["stale"] += 1

    def retire(self, url_id: int) -> None:
        """The document is gone from its source. Its last copy joins the earlier versions."""
        before = self.store.value("SELECT content_id FROM documents WHERE url_id = ?", url_id)
        history.keep_version(self.store, url_id)
        self.store.write("DELETE FROM documents WHERE url_id = ?", url_id)
        replace_edges(self.store, url_id, {})
        self._note(url_id, "removed", before, None)

    def _note(self, url_id: int, change: str, before: int | None, after: int | None) -> None:
        self.tally[change] += 1
        if change != "unchanged":
            history.note_change(self.store, self.run_id, url_id, change, before, after)
        if before is not None and before != after:
            history.prune_url(self.store, url_id, self.keep)
            contents.release(self.store, before)

"""Statements and transactions on an open database."""

import _sqlite3 as sqlite3  # the package around it only adds adapters for dates, and 4% to a quick query
import time
from collections.abc import Callable
from typing import Any, Literal

from wfind_index.errors import CancelledError

COMMIT_SECONDS = 1.0
UNSCRUBBED = "has traces of what was erased"  # a key of `meta`

# Any number of readers. One writer, or any number of sharers, which take turns between transactions.
Mode = Literal["read", "write", "share"]


class Connection:
    """What a `Store` offers once it is open. Code that a migration calls takes this, since opening runs migrations."""

    db: sqlite3.Connection

    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.cramped = False  # the disk is too full even to write down which postings are deleted
        self.asof: float | None = None  # set by `past.look_back`
        self.cancelled: Callable[[], bool] | None = None
        self.caches: dict[str, Any] = {}  # of rows; dropped whenever the rows might have changed behind them
        self._began = 0.0
        self._data_version = 0

    def stop_if_cancelled(self) -> None:
        """For long loops. Those that read a value or a text in each round need not call it."""
        if self.cancelled and self.cancelled():
            raise CancelledError("the search was cancelled")

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        if self.cancelled:
            self.stop_if_cancelled()
        row = self.db.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def meta(self, key: str) -> Any:
        return self.value("SELECT value FROM meta WHERE key = ?", key)

    def set_meta(self, key: str, value: object) -> None:
        self.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)

    def write(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        """FTS5 writes out its pending postings before any statement that SQLite might have to undo halfway. So what
        runs for every document deletes and inserts rather than replaces an indexed row, or says OR FAIL."""
        self.begin()
        return self.db.execute(sql, parameters)

    def insert(self, table: str, **columns: object) -> int:
        """Says the new row's id."""
        marks = ", ".join("?" * len(columns))
        row_id = self.write(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", *columns.values()).lastrowid
        assert row_id is not None
        return row_id

    def begin(self) -> None:
        """Start a transaction unless one is open. For a reader that is a snapshot, untouched by a running crawl."""
        if self.db.in_transaction:
            return
        self.db.execute("BEGIN" if self.mode == "read" else "BEGIN IMMEDIATE")
        self._began = time.monotonic()
        data_version = self.value("PRAGMA data_version")
        if data_version != self._data_version:
            self._data_version = data_version
            self.caches.clear()

    def commit(self) -> None:
        if self.db.in_transaction:
            self.db.execute("COMMIT")

    def rollback(self) -> None:
        self.db.rollback()
        self.caches.clear()

    def commit_if_due(self) -> None:
        """Call only between documents, so that each is stored whole or not at all."""
        if time.monotonic() - self._began >= COMMIT_SECONDS:
            self.commit()

"""Opening an index, and its transactions."""

import _sqlite3 as sqlite3  # the package around it only adds adapters for dates, and 4% to a quick query
import os
import time
from types import TracebackType
from typing import Any, Literal, Self

from wfind_index.errors import MissingIndexError, StoreError
from wfind_index.text.folding import FOLDING_VERSION, UNICODE_VERSION
from wfind_index.urls.files import file_url

DATABASE = "wfind-index.db"
FORMAT_VERSION = 1
APPLICATION_ID = 0x77666E64  # "wfnd"
COMMIT_SECONDS = 1.0
BUSY_SECONDS = 120

# Any number of readers. One writer, or any number of sharers, which take turns between transactions.
Mode = Literal["read", "write", "share"]


class Store:
    """One connection to one index. As a context manager it commits on success, and names database errors."""

    def __init__(self, folder: str, mode: Mode = "read", create: bool = False) -> None:
        self.folder, self.mode = folder, mode
        self.path = os.path.join(folder, DATABASE)
        self.caches: dict[str, Any] = {}  # of rows; dropped whenever the rows might have changed behind them
        self._began = 0.0
        self._data_version = 0
        if not create and not os.path.isfile(self.path):
            raise self._missing()
        if mode != "read":
            from wfind_index.store.lock import Lock

            os.makedirs(folder, exist_ok=True)
            self.lock = Lock(folder, shared=mode == "share")
        try:
            self.db = self._connect()
            self._check_format(create)
        except BaseException as error:
            self.close()
            self.reraise(error)
            raise

    def _connect(self) -> sqlite3.Connection:
        how = "mode=ro" if self.mode == "read" else "mode=rwc"
        if self.mode == "read" and not os.access(self.folder, os.W_OK) and not os.path.exists(self.path + "-shm"):
            how = "immutable=1"  # a write-ahead log cannot be set up on read-only media
        uri = f"{file_url(self.path)}?{how}"
        return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)

    def _check_format(self, create: bool) -> None:
        application, version, tables = self.db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not tables and not create:
            raise self._missing()
        if tables and application != APPLICATION_ID:
            raise StoreError(f"{self.path} is not a wfind-index database; it was left untouched")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"the index {self.folder} has format {version}, from a newer release; this one reads up to format "
                f"{FORMAT_VERSION}. Upgrade wfind-index. The index was left untouched"
            )
        if self.mode == "read":
            if version < FORMAT_VERSION:
                Store(self.folder, "share").close()
            return
        self.db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -24000; PRAGMA wal_autocheckpoint = 4000"
        )
        if version < FORMAT_VERSION or self.value("PRAGMA journal_mode") != "wal":  # as in a copy by VACUUM INTO
            self._upgrade()

    def _upgrade(self) -> None:
        from wfind_index.store import schema
        from wfind_index.store.lock import setting_up

        with setting_up(self.folder):
            self.db.executescript(
                "PRAGMA page_size = 4096; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL"
            )
            self.begin()
            version = self.value("PRAGMA user_version")  # another sharer may have been first
            if version == 0:
                schema.create(self.db)
                self.db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.set_meta("id", os.urandom(8).hex())
                self.record_word_rules()
            for step in range(version or FORMAT_VERSION, FORMAT_VERSION):
                schema.MIGRATIONS[step](self.db)
            self.db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            self.commit()

    def record_word_rules(self) -> None:
        self.set_meta("folding", FOLDING_VERSION)
        self.set_meta("unicode", UNICODE_VERSION)

    def _missing(self) -> MissingIndexError:
        return MissingIndexError(f"there is no index in {self.folder}; make one with: wfind-index crawl FOLDER-OR-URL")

    def reraise(self, error: BaseException | None, folder: str = "") -> None:
        """If it is the database's error, raise one that tells the user what to do."""
        if not isinstance(error, sqlite3.Error):
            return
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            advice = "is damaged ({}) and was left untouched; restore it from a backup, or remove it and crawl again"
        elif name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            advice = "cannot be written ({}); if the disk is full, make room and run the same command to carry on"
        elif name.startswith("SQLITE_BUSY"):
            advice = "is held by another program ({}); try again when that has finished"
        else:
            advice = "cannot be used ({})"
        raise StoreError(f"the index {folder or self.folder} {advice.format(error)}") from error

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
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

    def commit_if_due(self) -> None:
        """Call only between documents, so that each is stored whole or not at all."""
        if time.monotonic() - self._began >= COMMIT_SECONDS:
            self.commit()

    def close(self) -> None:
        """Anything not committed is undone."""
        if hasattr(self, "db"):
            self.db.close()
        if hasattr(self, "lock"):
            self.lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        try:
            if error is None:
                self.commit()
        except sqlite3.Error as failure:
            error = failure
        finally:
            self.close()
        self.reraise(error)

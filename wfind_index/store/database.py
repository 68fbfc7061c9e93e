"""Opening an index, and its transactions."""

import _sqlite3 as sqlite3
import os
from collections.abc import Callable
from types import TracebackType
from typing import Self

from wfind_index.errors import MissingIndexError, StoreError
from wfind_index.store.connection import Connection, Mode
from wfind_index.urls.files import file_url

DATABASE = "wfind-index.db"
FORMAT_VERSION = 2
APPLICATION_ID = 0x77666E64  # "wfnd"
BUSY_SECONDS = 120
_STEPS_BETWEEN_POLLS = 20_000  # of SQLite's virtual machine: about a millisecond

__all__ = ["DATABASE", "FORMAT_VERSION", "Mode", "Store"]


class Store(Connection):
    """One connection to one index. As a context manager it commits on success, and names database errors."""

    def __init__(
        self, folder: str, mode: Mode = "read", create: bool = False, cancelled: Callable[[], bool] | None = None
    ) -> None:
        """`cancelled` is asked often; once it says yes, reading raises CancelledError."""
        super().__init__(mode)
        self.folder = folder
        self.path = os.path.join(folder, DATABASE)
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
        if cancelled:
            self.cancelled = cancelled
            self.db.set_progress_handler(cancelled, _STEPS_BETWEEN_POLLS)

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
                self._upgrade_for_reading()
            return
        self.db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -24000; PRAGMA wal_autocheckpoint = 4000"
        )
        if version < FORMAT_VERSION or self.value("PRAGMA journal_mode") != "wal":  # as in a copy by VACUUM INTO
            from wfind_index.store.lock import setting_up

            with setting_up(self.folder):
                self.db.executescript(
                    "PRAGMA page_size = 4096; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL"
                )
                self._upgrade()

    def _upgrade_for_reading(self) -> None:
        """An index that cannot be written now (read-only, full or in use) is read through a temporary copy."""
        try:
            Store(self.folder, "share").close()
        except (OSError, StoreError):
            original, self.db = self.db, sqlite3.connect("", isolation_level=None, check_same_thread=False)
            try:
                original.backup(self.db)
            finally:
                original.close()
            self._upgrade()

    def _upgrade(self) -> None:
        from wfind_index.store import migration

        self.begin()
        migration.upgrade(self, FORMAT_VERSION)
        self.db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.commit()

    def _missing(self) -> MissingIndexError:
        return MissingIndexError(f"there is no index in {self.folder}; make one with: wfind-index crawl FOLDER-OR-URL")

    def reraise(self, error: BaseException | None, folder: str = "") -> None:
        """If it is the database's error, raise one that tells the user what to do."""
        if not isinstance(error, sqlite3.Error):
            return
        self.stop_if_cancelled()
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

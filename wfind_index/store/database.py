"""Opening an index, and its transactions."""

import _sqlite3 as sqlite3
import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType
from typing import Self

from wfind_index.config.folder import close_home, is_in_home, make_private
from wfind_index.errors import MissingIndexError, StoreError, WfindWarning
from wfind_index.store.base.connection import UNSCRUBBED, Connection, Mode
from wfind_index.urls.files import file_url

DATABASE = "wfind-index.db"
FORMAT_VERSION = 3
APPLICATION_ID = 0x77666E64  # "wfnd"
BUSY_SECONDS = 120
_OLDEST_SQLITE = "3.34"
_PAGE_BYTES = 2048  # each text and original leaves part of a page empty: with 4096, 8% of the index
_SLOW_MIGRATION_BYTES = 30 << 20
_LOG_MARGIN_BYTES = 256 << 10
_LOW_DISK_BYTES = 64 << 20
_STEPS_BETWEEN_POLLS = 20_000  # of SQLite's virtual machine: about a millisecond

__all__ = ["DATABASE", "FORMAT_VERSION", "Mode", "Store", "free_bytes"]


class Store(Connection):
    """One connection to one index. As a context manager it commits on success, and names database errors."""

    def __init__(
        self, folder: str, mode: Mode = "read", create: bool = False, cancelled: Callable[[], bool] | None = None
    ) -> None:
        """`cancelled` is asked often; once it says yes, reading raises CancelledError."""
        if _numbers(sqlite3.sqlite_version) < _numbers(_OLDEST_SQLITE):
            raise StoreError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and wfind-index needs {_OLDEST_SQLITE} or later; "
                "a Python from uv or conda-forge brings its own"
            )
        super().__init__(mode)
        self.folder = folder
        self.name = folder  # as -index would take it; a session shortens it
        self.path = os.path.join(folder, DATABASE)
        if not create and not os.path.isfile(self.path):
            raise self._missing()
        if mode != "read":
            from wfind_index.store.base.lock import Lock

            make_private(folder)
            self.lock = Lock(folder, shared=mode == "share")
        try:
            self._open(create)
        except BaseException as error:
            self.close()
            self.reraise(error)
            raise
        if cancelled:
            self.cancelled = cancelled
            self.db.set_progress_handler(cancelled, _STEPS_BETWEEN_POLLS)

    def _open(self, create: bool) -> None:
        if self.mode != "read":
            with suppress(FileExistsError):  # its folder may be open to others; the log takes the mode of this file
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
            self.db = self._connect("mode=rw")
        elif os.access(self.folder, os.W_OK) or os.path.exists(f"{self.path}-shm"):
            self.db = self._connect("mode=ro")
            try:
                self.value("PRAGMA user_version")
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith(("SQLITE_IOERR", "SQLITE_FULL", "SQLITE_CANTOPEN")):
                    raise
                self.db.close()
                self._connect_without_writing()
        else:
            self._connect_without_writing()
        self._check_format(create)

    def _connect_without_writing(self) -> None:
        """On a full or read-only disk, the index of the write-ahead log cannot be a file, and is kept in memory."""
        if not os.path.exists(f"{self.path}-wal"):
            self.db = self._connect("immutable=1")
        elif os.path.exists(f"{self.path}-shm"):
            self.db = self._connect("mode=ro&readonly_shm=1")
        else:
            self.db = self._connect("mode=ro&vfs=unix-none")
            self.db.execute("PRAGMA locking_mode = EXCLUSIVE")  # of a file system layer that takes no locks

    def _connect(self, how: str) -> sqlite3.Connection:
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
            self.db.execute("PRAGMA cache_size = -512")  # KiB; most pages are read once, and fresh memory takes time
            return
        self.db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -24000; PRAGMA wal_autocheckpoint = 8000;"
            "PRAGMA secure_delete = ON"
        )
        if version < FORMAT_VERSION or self.value("PRAGMA journal_mode") != "wal":  # as in a copy by VACUUM INTO
            from wfind_index.store.base.lock import setting_up

            with setting_up(self.folder):
                if (
                    self.value("PRAGMA user_version") < FORMAT_VERSION
                    and os.path.getsize(self.path) > _SLOW_MIGRATION_BYTES
                ):
                    message = (
                        f"the index {self.folder} is from an older release; bringing it up to date takes a while, once"
                    )
                    warnings.warn(message, WfindWarning, stacklevel=1)
                self.db.executescript(
                    f"PRAGMA page_size = {_PAGE_BYTES}; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL"
                )
                self._upgrade()

    def _upgrade_for_reading(self) -> None:
        try:
            Store(self.folder, "share").close()
        except (OSError, StoreError):
            from wfind_index.store.formats.migrated_copies import open_copy

            copy = open_copy(self.db, self.path, FORMAT_VERSION)
            self.db.close()
            self.db = copy
        else:
            from wfind_index.store.formats.outdated import warn_if_outdated

            warn_if_outdated(self)

    def _upgrade(self) -> None:
        from wfind_index.store.base.whoosh_folders import delete_whoosh_folders
        from wfind_index.store.formats import migration

        if is_in_home(self.folder):
            close_home()
        self.begin()
        former_id = self.value("PRAGMA user_version") and self.meta("id")
        migration.upgrade(self, FORMAT_VERSION)
        self.db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.commit()
        if former_id and former_id != self.meta("id"):
            with suppress(OSError):  # it is never opened again
                delete_whoosh_folders(self.folder)
        if self.meta(UNSCRUBBED):
            with suppress(sqlite3.OperationalError):  # there is no room, and the next crawl tries again
                self.db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        self.db.executescript("PRAGMA incremental_vacuum")

    def commit(self) -> None:
        """Never lets the log hold more than the database file has room to take in. An index in that state could not
        even be made smaller."""
        if self.mode == "read" or not self.db.in_transaction or (free := free_bytes(self.folder)) > _LOW_DISK_BYTES:
            super().commit()
            return
        for statement in ("SAVEPOINT counting", "RELEASE counting"):  # makes FTS5 write what it holds
            self.db.execute(statement)
        growth = self.value("PRAGMA page_count") * self.value("PRAGMA page_size") - os.path.getsize(self.path)
        if growth > 0 and 2 * growth + _LOG_MARGIN_BYTES > free:  # once in the log, and once in the file
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorname = "SQLITE_FULL"
            raise error
        super().commit()
        try:
            self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_LOCKED"):  # rows are still being read
                raise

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


def free_bytes(folder: str) -> float:
    disk = os.statvfs(folder)
    if not disk.f_blocks:  # some network file systems do not say
        return float("inf")
    return disk.f_frsize * (disk.f_bavail if os.geteuid() else disk.f_bfree)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]

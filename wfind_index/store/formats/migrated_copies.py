"""An index of an older format that cannot be written (read-only, full or in use) is read through a migrated copy."""

import os
import sqlite3
from contextlib import closing, suppress
from glob import glob
from hashlib import sha256

from wfind_index.config.folder import MIGRATED, copies_folder, make_private
from wfind_index.store.base.connection import Connection
from wfind_index.store.base.lock import setting_up
from wfind_index.store.formats import migration
from wfind_index.urls.files import file_url


def open_copy(original: sqlite3.Connection, path: str, version: int) -> sqlite3.Connection:
    """Migrating takes a while, so the copy is kept until the original changes. If it cannot be, it is temporary."""
    try:
        uri = f"{file_url(_kept_copy(original, path, version))}?immutable=1"
        return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.OperationalError):
        return _copy(original, "", version)


def _kept_copy(original: sqlite3.Connection, path: str, version: int) -> str:
    folder = copies_folder(MIGRATED, os.path.dirname(path))
    files = [os.stat(name) for name in (path, f"{path}-wal") if os.path.exists(name)]
    kept = os.path.join(
        folder, _digest((version, [(file.st_size, file.st_mtime_ns) for file in files if file.st_size]))
    )
    make_private(folder)
    with setting_up(folder):
        if not os.path.exists(kept):
            for outdated in glob("*", root_dir=folder):
                os.remove(os.path.join(folder, outdated))
            unfinished = f"{kept}.unfinished"
            try:
                with closing(_copy(original, unfinished, version)) as copy:
                    copy.execute("PRAGMA journal_mode = DELETE")
                os.replace(unfinished, kept)
            finally:
                with suppress(FileNotFoundError):
                    os.remove(unfinished)
    return kept


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def _copy(original: sqlite3.Connection, path: str, version: int) -> sqlite3.Connection:
    copy = Connection("write")
    copy.db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        original.backup(copy.db)
        migration.upgrade(copy, version)
        copy.commit()
    except BaseException:
        copy.db.close()
        raise
    return copy.db

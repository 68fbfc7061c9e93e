"""Making room on a full disk. Even deleting writes to the log first, so each index sets a little room aside."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from wfind_index.store.database import BUSY_SECONDS, Store, free_bytes

T = TypeVar("T")

RESERVE = "wfind-reserve"
RESERVE_BYTES = 1 << 20
_BYTES_FOR_ONE = 1 << 19  # of log, for deleting an ordinary document


def set_aside(folder: str) -> None:
    path = os.path.join(folder, RESERVE)
    with suppress(OSError):  # the index works without it
        if not os.path.exists(path) and free_bytes(folder) > 1.25 * RESERVE_BYTES:
            with open(path, "wb") as file:
                file.write(os.urandom(RESERVE_BYTES))  # which no file system can compress


def use_reserve(folder: str) -> None:
    with suppress(OSError):  # there is none, or opening the index will say what is wrong
        os.remove(os.path.join(folder, RESERVE))


def in_steps(store: Store, items: Sequence[T], delete: Callable[[T], object]) -> None:
    """In one transaction if the disk has room for that. Otherwise in smaller ones, each making room for the next."""
    store.commit()
    done, step = 0, len(items)
    store.cramped = free_bytes(store.folder) < 16 * RESERVE_BYTES
    while done < len(items):
        step = int(max(min(step, free_bytes(store.folder) / _BYTES_FOR_ONE), 1))
        try:
            for item in items[done : done + step]:
                delete(item)
            store.commit()
        except sqlite3.Error as error:
            if (step == 1 and store.cramped) or not is_full(error):
                raise
            store.rollback()
            store.cramped, step = True, step // 4
        else:
            done, step = done + step, 2 * step
        shrink(store)


def shrink(store: Store) -> None:
    """Give the free pages back to the file system."""
    store.commit()
    step = store.value("PRAGMA freelist_count") if store.value("PRAGMA auto_vacuum") else 0
    empty_log(store)
    while step and store.value("PRAGMA freelist_count"):
        try:
            store.db.executescript(f"PRAGMA incremental_vacuum({step})")
        except sqlite3.Error as error:
            if not is_full(error):
                raise
            step //= 4
        empty_log(store)


def empty_log(store: Store, seconds: int = 0) -> bool:
    """False if a reader still needs it after that long."""
    store.db.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
    try:
        return not store.value("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        if not is_full(error):
            raise
        return False
    finally:
        store.db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")


def unless_full(store: Store, work: Callable[[], object]) -> None:
    """For tidying that needs room of its own, and can wait."""
    try:
        work()
        store.commit()
    except sqlite3.Error as error:
        if not is_full(error):
            raise
        store.rollback()


def is_full(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR"))

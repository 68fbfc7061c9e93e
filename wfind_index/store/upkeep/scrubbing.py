"""Ridding an index's files, and the copies made of them, of what has been erased from its tables."""

import os
import sqlite3
import warnings

from wfind_index.errors import WfindWarning
from wfind_index.store.base.connection import UNSCRUBBED
from wfind_index.store.base.whoosh_folders import delete_whoosh_folders
from wfind_index.store.content import derived, vectors
from wfind_index.store.database import Store, free_bytes
from wfind_index.store.records import feeds
from wfind_index.store.upkeep import removing, room

_READERS_SECONDS = 3


def scrub(store: Store) -> None:
    """If anything has been erased. It takes about as long as copying the index, and warns if it falls short."""
    if not store.meta(UNSCRUBBED):
        return
    delete_whoosh_folders(store.folder)  # Whoosh only marks what is deleted
    room.unless_full(store, lambda: _drop_traces(store))
    removing.give_back_space(store)
    if derived.has_orphans(store) or not _rewrite(store):
        _warn(store, "its disk is nearly full; make room")
    elif not room.empty_log(store, _READERS_SECONDS):
        _warn(store, "another command is still reading it; let that finish")
    else:
        store.set_meta(UNSCRUBBED, False)
        store.commit()


def _warn(store: Store, remedy: str) -> None:
    message = f"traces of what was removed may be left in the index {store.name}: {remedy}, then run `remove` again"
    warnings.warn(message, WfindWarning, stacklevel=1)


def _drop_traces(store: Store) -> None:
    _drop_dead_ends(store)
    removing.drop_unused_urls(store)
    vectors.drop_unused(store)
    store.write("INSERT INTO file_names (file_names) VALUES ('optimize')")
    feeds.drop_other_copies(store, ())  # they hold the entries as they came; the next poll fetches them again


def _drop_dead_ends(store: Store) -> None:
    """The addresses that only an erased copy linked to. They are part of what it said."""
    store.write(
        "CREATE TEMP TABLE dead_ends AS SELECT url_id FROM visits"
        " WHERE state IN ('skipped', 'failed') AND role != 'start' AND reason NOT IN ('credential', 'installed')"
        " AND parent_id IN (SELECT url_id FROM erasures UNION SELECT url_id FROM history_gaps)"
        " EXCEPT SELECT target_id FROM edges EXCEPT SELECT url_id FROM documents EXCEPT SELECT url_id FROM versions"
        " EXCEPT SELECT url_id FROM erasures"
    )
    for table in ("visits", "fetches"):
        store.write(f"DELETE FROM {table} WHERE url_id IN dead_ends")
    store.write("DROP TABLE dead_ends")


def _rewrite(store: Store) -> bool:
    """secure_delete clears a row where it is, but not the places from which it was moved, or what older runs freed."""
    if free_bytes(store.folder) < 2.5 * os.path.getsize(store.path):
        return False
    try:
        store.db.execute("VACUUM")
    except sqlite3.Error as error:
        if not room.is_full(error):  # the temporary folder may be on another disk
            raise
        return False
    return True

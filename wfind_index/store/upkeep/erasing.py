"""Taking documents and versions out of the tables. `scrubbing` then takes their traces out of the files."""

import time
from collections.abc import Callable, Sequence
from math import inf

from wfind_index.store.base.connection import UNSCRUBBED
from wfind_index.store.content import originals
from wfind_index.store.database import Store
from wfind_index.store.history import runs, versions
from wfind_index.store.records import contents, erasures, members
from wfind_index.store.records.documents import Record
from wfind_index.store.records.links import replace_edges
from wfind_index.store.upkeep import room
from wfind_index.urls.members import containers_of


def remove(store: Store, run_id: int, records: Sequence[Record], *, keep_out: Callable[[str], bool]) -> None:
    """Erase these documents with their history and members, and list that among the changes of a run.

    No crawl brings back one for which `keep_out` holds, until it is a start.
    """

    def remove_one(record: Record) -> None:
        store.set_meta(UNSCRUBBED, True)
        erase(store, record.url_id)
        drop_bytes_around(store, record.url)
        if keep_out(record.url):
            erasures.keep_out(store, record.url)
        else:
            members.reopen_around(store, record.url)
        url_id = erasures.note(store, record.url, time.time())
        if url_id != record.url_id:  # so that its own URL goes too
            for table in ("changes", "visits"):
                store.write(f"DELETE FROM {table} WHERE url_id = ?", record.url_id)
        runs.note_change(store, run_id, url_id, "removed", record.content_id, None)

    room.in_steps(store, records, remove_one)


def remove_versions(store: Store, records: Sequence[Record]) -> None:
    """Erase each earlier version that has the URL and the content of one of these."""

    def remove_one(record: Record) -> None:
        store.set_meta(UNSCRUBBED, True)
        for copy in versions.timeline(store, record.url_id):
            if copy.replaced is not None and copy.content_id == record.content_id:
                versions.note_gap(store, record.url_id, copy.since, copy.replaced)
                erasures.note(store, record.url, copy.replaced)
                drop_bytes_around(store, record.url, until=copy.replaced)
        store.write("DELETE FROM versions WHERE url_id = ? AND content_id = ?", record.url_id, record.content_id)
        contents.release(store, record.content_id)

    room.in_steps(store, records, remove_one)


def erase(store: Store, url_id: int) -> None:
    """A document with its earlier versions and its members."""
    for member_id in members.ever(store, url_id):
        erase(store, member_id)
    content_id = store.value("SELECT content_id FROM documents WHERE url_id = ?", url_id)
    for table in ("documents", "members", "fetches", "moves"):
        store.write(f"DELETE FROM {table} WHERE url_id = ?", url_id)
    store.write("DELETE FROM file_names WHERE rowid = ?", url_id)
    store.write(
        "UPDATE visits SET state = 'skipped', reason = 'removed'"
        " WHERE crawl_id IN (SELECT id FROM crawls) AND url_id = ?",
        url_id,
    )
    replace_edges(store, url_id, {})
    versions.prune_url(store, url_id, 0)
    store.write("DELETE FROM history_gaps WHERE url_id = ?", url_id)
    if content_id is not None:
        contents.release(store, content_id)


def drop_bytes_around(store: Store, member: str, until: float = inf) -> None:
    """The containers of a member lose their original bytes, in the copies that arrived before that time."""
    for container in containers_of(member):
        for copy in versions.timeline_of(store, container):
            if copy.since < until:
                original_id = store.value("SELECT original_id FROM contents WHERE id = ?", copy.content_id)
                store.write("UPDATE contents SET original_id = NULL WHERE original_id = ?", original_id)
                originals.release(store, original_id)

"""A project that is moved or cloned with its indexes takes its documents along."""

import json
import os
from itertools import islice

from wfind_index.config.indexes import keeps_indexes, project_of
from wfind_index.store.database import Store
from wfind_index.store.records import documents, erasures, frontier
from wfind_index.urls.files import file_path, file_url, folders_above, is_local
from wfind_index.urls.members import containers_of

_KEY = "project"
_SAMPLED_FILES = 100


def follow_project(store: Store) -> None:
    """Notes where the project that keeps this index is. If it was elsewhere, its URLs are changed to match."""
    project = project_of(os.path.realpath(store.folder))
    old, new = store.meta(_KEY), file_url(project).rstrip("/") + "/"
    if not project or old == new:
        return
    if old:
        starts = [start for start in _local_starts(store) if start.startswith(old)]
        if starts and not any(os.path.exists(file_path(new + start.removeprefix(old))) for start in starts):
            return  # only the index was brought here
    if old := old or _former_place(store, new):
        _move(store, old, new)
    store.set_meta(_KEY, new)
    store.commit()


def _local_starts(store: Store) -> list[str]:
    return [start for crawl in frontier.saved_crawls(store) for start in crawl.starts if is_local(start)]


def _former_place(store: Store, new: str) -> str:
    """Of an index from before the place was noted: a project, or a folder that has gone, whose files are here."""
    starts = _local_starts(store)
    if any(start.startswith(new) for start in starts):
        return ""
    places = {folder for start in starts for folder in folders_above(start + "x") if folder.startswith("file:///")}
    for old in sorted(places):
        if os.path.exists(file_path(old)) and not keeps_indexes(file_path(old)):
            continue
        files = (row.url for row in documents.listed(store, None, [old]) if not containers_of(row.url))
        found = [os.path.isfile(file_path(new + url.removeprefix(old))) for url in islice(files, _SAMPLED_FILES)]
        if 2 * sum(found) > len(found):
            return old
    return ""


def _move(store: Store, old: str, new: str) -> None:
    for table, column in (("urls", "url"), ("sources", "prefix"), ("fetches", "location")):
        store.write(
            f"UPDATE OR IGNORE {table} SET {column} = ?2 || substr({column}, length(?1) + 1)"
            f" WHERE {column} >= ?1 AND {column} < ?3",
            old,
            new,
            old + "\U0010ffff",
        )
    store.write("UPDATE fetches SET entries = replace(entries, ?, ?) WHERE entries != ''", old, new)
    for crawl in frontier.saved_crawls(store):
        starts = sorted(new + start.removeprefix(old) if start.startswith(old) else start for start in crawl.starts)
        # An -exclude that spells out the old path would no longer keep anything out.
        arguments = [one.replace(file_path(old), file_path(new)) for one in crawl.arguments]
        store.write(
            "UPDATE OR IGNORE crawls SET starts = ?, arguments = ? WHERE id = ?",
            json.dumps(starts),
            json.dumps(arguments),
            crawl.id,
        )
    erasures.move_kept_out(store, old, new)
    store.caches.clear()

"""Replacing everything that is derived from the originals. It is one transaction: a kill leaves the old index."""

from contextlib import suppress

from wfind_index.store.base.whoosh_folders import delete_whoosh_folders
from wfind_index.store.content import derived
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.database import Store
from wfind_index.store.history import runs
from wfind_index.store.records import contents, documents
from wfind_index.store.records.documents import Document
from wfind_index.store.records.links import replace_edges


class Rebuild:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_old_id = store.value("SELECT coalesce(max(id), 0) FROM contents")
        store.write("UPDATE contents SET key = 'old ' || id")
        for table in derived.TABLES:
            table.clear(store)

    def copies(self) -> list[documents.Record]:
        """Every document and earlier version."""
        rows = self._store.db.execute("SELECT url FROM urls WHERE id IN (SELECT url_id FROM versions)").fetchall()
        earlier = [version.record for (url,) in rows for version in documents.earlier_versions(self._store, url)]
        return [*documents.records(self._store), *earlier]

    def replace(self, old: Document, prepared: Prepared) -> None:
        store, url_id, old_id = self._store, old.record.url_id, old.record.content_id
        new_id = contents.add(store, prepared)
        place = new_id, url_id, old_id
        store.write("UPDATE versions SET content_id = ? WHERE url_id = ? AND content_id = ?", *place)
        runs.replace_content(store, url_id, old_id, new_id)
        if store.write("UPDATE documents SET content_id = ? WHERE url_id = ? AND content_id = ?", *place).rowcount:
            replace_edges(store, url_id, prepared.edges)

    def finish(self) -> None:
        store = self._store
        for (old_id,) in store.db.execute("SELECT id FROM contents WHERE id <= ?", (self._last_old_id,)).fetchall():
            contents.drop_rows(store, old_id)
        derived.record_word_rules(store)
        store.commit()
        with suppress(OSError):  # all of it is of the old contents, which no answer is joined to
            delete_whoosh_folders(store.folder)

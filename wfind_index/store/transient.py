"""A document that can be searched like any other, but never reaches a disk."""

import sqlite3

from wfind_index.store.base.connection import Connection
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.database import FORMAT_VERSION, Store
from wfind_index.store.formats import migration
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document
from wfind_index.store.writing import Receipt, Writer


class _MemoryStore(Store):
    def __init__(self) -> None:
        Connection.__init__(self, "write")
        self.db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        migration.upgrade(self, FORMAT_VERSION)

    def __del__(self) -> None:
        self.close()


def in_memory(url: str, prepared: Prepared, receipt: Receipt) -> Document:
    store = _MemoryStore()
    Writer(store, "", keep=0).save(url, prepared, receipt)
    document = documents.find(store, url)
    assert document
    return document

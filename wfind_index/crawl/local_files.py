"""Whether the stored copy of a local file is still what the disk has."""

import os
import stat

from wfind_index.fetch.stamps import stamp
from wfind_index.store.records import documents, members
from wfind_index.store.records.documents import Document
from wfind_index.urls.files import file_path

_LARGEST_COMPARED = 4 << 20  # bytes


def has_changed(document: Document) -> bool:
    """Also if its file has gone. A member goes by its container, and what is no local file never has.

    It mostly costs one `stat`. A small file that was touched, or checked out again, is read to compare its bytes.
    """
    if not document.url.startswith("file:///"):
        return False
    store = document.store
    record = (documents.find(store, members.container_of(store, document.url) or "") or document).record
    path = file_path(record.url.partition("#")[0])
    try:
        status = os.stat(path)
        if record.etag == stamp(status):
            return False
        if record.modified is None:  # it is stored as a browser drew it
            return status.st_mtime > record.fetched
        if record.declared_size not in (None, status.st_size) or not stat.S_ISREG(status.st_mode):
            return True
        if status.st_size > _LARGEST_COMPARED or record.truncated or record.original_id is None:
            return status.st_mtime != record.modified
        from wfind_index.store.content import originals

        with open(path, "rb") as file:
            return not originals.has_bytes(store, record.original_id, file.read(status.st_size + 1))
    except OSError:
        return True

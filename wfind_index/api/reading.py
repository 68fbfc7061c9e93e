"""Finding one stored document by what the user typed."""

from collections.abc import Sequence
from contextlib import suppress

from wfind_index.api.hits import StoredDocument, iso_time, optional_time
from wfind_index.errors import MissingDocumentError
from wfind_index.query.lines import shown
from wfind_index.query.stored import as_stored
from wfind_index.store import attempts, documents
from wfind_index.store.database import Store
from wfind_index.store.documents import Document
from wfind_index.urls.files import display


def find_document(stores: Sequence[Store], url_or_path: str, earlier: int = 0) -> Document:
    """`earlier` counts versions back from the current one."""
    url = as_stored(url_or_path)
    for store in stores:
        for candidate in (url, attempts.final_url(store, url)):
            if earlier and len(versions := documents.earlier_versions(store, candidate)) >= earlier:
                return versions[earlier - 1]
            if not earlier and (document := documents.find(store, candidate)):
                return document
    if earlier:
        raise MissingDocumentError(f"the index has fewer than {earlier} earlier versions of {display(url)}")
    raise MissingDocumentError(f"{display(url)} is not in the index; `wfind-index why` tells why")


def find_place(stores: Sequence[Store], typed: str, earlier: int) -> tuple[Document, str]:
    """The document, and the fragment. In a path, # begins a fragment only if it is no part of a stored file's name."""
    if "://" in typed:
        return find_document(stores, typed, earlier), typed.partition("#")[2]
    try:
        return find_document(stores, typed, earlier), ""
    except MissingDocumentError:
        path, _, fragment = typed.rpartition("#")
        if path:
            with suppress(MissingDocumentError):
                return find_document(stores, path, earlier), fragment
        raise


def stored_document(document: Document) -> StoredDocument:
    record = document.record
    return StoredDocument(
        record.url, record.title, record.type, record.size, optional_time(record.modified), iso_time(record.fetched),
        shown(document.text, document.details.paged), document.original(),
        [(name, value) for name, value in document.details.headers],
        list(dict.fromkeys(url for url, _ in document.resolved_links)),
    )  # fmt: skip

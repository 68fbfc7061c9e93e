"""Finding one stored document by what the user typed."""

from collections.abc import Sequence
from contextlib import suppress

from wfind_index.api.hits import StoredDocument, iso_time, optional_time
from wfind_index.errors import MissingDocumentError, UsageError
from wfind_index.query.lines import shown
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents, links
from wfind_index.store.records.documents import Document
from wfind_index.urls.files import display
from wfind_index.urls.prefixes import as_stored
from wfind_index.urls.routes import split_route
from wfind_index.urls.tokens import without_tokens


def stored_url(stores: Sequence[Store], typed: str) -> str:
    """With its route, such as #/guide, if an index knows of that route. Any other fragment names a place in a page."""
    page, _, fragment = typed.partition("#")
    url = as_stored(page) + route if (route := split_route(fragment)[0]) else ""
    for spelling in filter(None, (url, plain := as_stored(typed))):
        if any(links.is_known(store, spelling) for store in stores):
            return spelling
    return without_tokens(plain)


def find_document(stores: Sequence[Store], url_or_path: str, earlier: int = 0) -> Document:
    """`earlier` counts versions back from the current one."""
    url = stored_url(stores, url_or_path)
    if (when := stores[0].asof) is not None:
        if earlier:
            raise UsageError("give -earlier or -asof, not both")
        return _find_in_the_past(stores, url, when)
    for store in stores:
        for candidate in (url, attempts.final_url(store, url)):
            if earlier and len(versions := documents.earlier_versions(store, candidate)) >= earlier:
                return versions[earlier - 1]
            if not earlier and (document := documents.find(store, candidate)):
                return document
    if earlier:
        how_many = "no" if earlier == 1 else f"fewer than {earlier}"
        raise MissingDocumentError(f"the index has {how_many} earlier versions of {display(url)}")
    raise MissingDocumentError(f"{display(url)} is not in the index; `wfind-index why` tells why")


def _find_in_the_past(stores: Sequence[Store], url: str, when: float) -> Document:
    """Under any URL that the page has had."""
    from wfind_index.api.past import local_time, shortfall
    from wfind_index.store import moves

    names = [url]
    for store in stores:
        for home in (url, moves.destination(store, url, when), attempts.final_url(store, url)):
            for name in (home, *(former for former, left in moves.former_urls(store, home) if left > when)):
                if document := documents.find(store, name):
                    return document
                names.append(name)
    missing = f"{display(url)} was not in the index at {local_time(when)}"
    raise MissingDocumentError(shortfall(stores, when, names.__contains__) or missing)


def find_place(stores: Sequence[Store], typed: str, earlier: int) -> tuple[Document, str]:
    """The document, and the fragment. In a path, # begins a fragment only if it is no part of a stored file's name."""
    fragment = typed.partition("#")[2]
    route, anchor = split_route(fragment)
    if "#" in stored_url(stores, typed):
        return find_document(stores, typed, earlier), anchor
    if "://" in typed:
        return find_document(stores, typed, earlier), fragment if route else anchor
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

"""What no command stores unless the user names it as a start: credentials, and what `remove` took."""

from contextlib import suppress

from wfind_index.errors import StoreError
from wfind_index.store.base.packing import unpack
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.database import Store
from wfind_index.store.records import credentials, documents, erasures, members
from wfind_index.store.records.documents import Document, Record
from wfind_index.store.upkeep import erasing
from wfind_index.store.upkeep.scrubbing import scrub
from wfind_index.store.writing import Writer
from wfind_index.urls.credentials import KEY_WORDS, LARGEST_KEY, is_binary_key, is_named_as_credential, is_private_key
from wfind_index.urls.files import is_local
from wfind_index.urls.members import containers_of
from wfind_index.urls.normalize import origin

CREDENTIAL, REMOVED = "credential", "removed"


def withheld(store: Store, url: str, prepared: Prepared | None = None) -> str:
    """The rule that keeps a document out, if any. Until it has been read, its URL alone decides."""
    is_credential = _may_be_credential(url) and (is_named_as_credential(url) or (prepared and _is_key(url, prepared)))
    if is_credential and not credentials.is_a_start(store, url):
        return CREDENTIAL
    return REMOVED if erasures.is_kept_out(store, url) else ""


def _may_be_credential(url: str) -> bool:
    """What a site publishes as a page is no secret."""
    return not url.startswith(("http", "feed:")) or bool(containers_of(url))


def _is_key(url: str, prepared: Prepared) -> bool:
    if prepared.summary.size > LARGEST_KEY:
        return False
    if not prepared.summary.readable:
        return bool(prepared.original and prepared.original.data and is_binary_key(unpack(prepared.original.data)))
    has_words = any(words in prepared.rows["postings"][0] for words in KEY_WORDS)
    return has_words and is_private_key(url, unpack(prepared.texts.text).decode())


def let_in(store: Store, start: str, whole_site: bool = False) -> None:
    """For a start that the user has just named."""
    if is_local(start) or containers_of(start):
        folder = start
    elif whole_site:
        folder = origin(start) + "/"
    else:
        folder = start if start.endswith("/") else start[: start.partition("?")[0].rfind("/") + 1]
    erasures.let_in(store, start, folder)
    members.reopen_around(store, start)


def erase_credentials(writer: Writer) -> list[str]:
    """Those that got in before the rule, or from an index that did not have it. Gives their URLs."""
    store = writer.store
    whole, earlier = _stored_credentials(store)
    if whole or earlier:
        erasing.remove(store, writer.run_id, whole, keep_out=lambda url: False)
        erasing.remove_versions(store, earlier)
    scrub(store)
    return sorted({record.url for record in whole + earlier})


def holds_credentials(store: Store) -> bool:
    return any(_stored_credentials(store))


def _stored_credentials(store: Store) -> tuple[list[Record], list[Record]]:
    """The documents that are one, and the earlier versions of others."""
    whole, earlier = [], []
    for url, may_be_key in credentials.unexamined(store):
        is_named = is_named_as_credential(url)
        if (is_named or may_be_key) and _may_be_credential(url) and not credentials.is_a_start(store, url):
            newest, *older = filter(None, [documents.find(store, url), *documents.earlier_versions(store, url)])
            if is_named or _holds_key(newest):
                whole.append(newest.record)
            else:
                earlier += [copy.record for copy in older if _holds_key(copy)]
    if not (whole or earlier):
        credentials.note_examined(store)
    return whole, earlier


def _holds_key(copy: Document) -> bool:
    with suppress(StoreError):  # `verify` names a damaged text
        if copy.record.size <= LARGEST_KEY:
            return is_private_key(copy.url, copy.text) if copy.readable else is_binary_key(copy.original() or b"")
    return False

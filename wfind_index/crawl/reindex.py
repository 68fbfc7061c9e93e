"""Reading every stored original again, with no network."""

from collections.abc import Callable

from wfind_index.arguments.option import Settings
from wfind_index.crawl.ingest import Ingest
from wfind_index.crawl.reading import Body
from wfind_index.crawl.summary import Notice, Progress
from wfind_index.errors import StoreError
from wfind_index.extract.model import Extracted
from wfind_index.store.database import Store
from wfind_index.store.documents import Document
from wfind_index.store.prepared import Prepared, prepare
from wfind_index.store.rebuilding import Rebuild


def reindex(store: Store, settings: Settings, watch: Callable[[Progress], None]) -> int:
    """Says how many copies were read. One that cannot be read now keeps the text it had."""
    rebuild = Rebuild(store)
    copies = rebuild.copies()
    with Ingest(settings) as ingest:
        originals = (_original(Document(store, record), ingest) for record in copies)
        for done, ((document, trouble), parsed) in enumerate(ingest.read_all(originals), 1):
            if parsed is None:
                prepared = _as_before(document, None)
            elif document.record.readable and not parsed.prepared.summary.readable:
                prepared = _as_before(document, document.original())
                trouble = f"{parsed.prepared.summary.problem}; its text was kept"
            else:
                prepared = parsed.prepared
            rebuild.replace(document, prepared)
            notice = Notice(document.url, "warning", trouble) if trouble else None
            watch(Progress(done, len(copies), document.url, notice))
    rebuild.finish()
    return len(copies)


def _original(document: Document, ingest: Ingest) -> tuple[tuple[Document, str], Body | None]:
    """The document with what is wrong with its stored bytes, and those bytes if there are any."""
    try:
        data = document.original()
    except StoreError:
        return (document, "its original bytes are damaged, so its text was kept as it was"), None
    if data is None:
        return (document, ""), None
    body = ingest.body(document.url, data, document.http_headers, bool(document.record.truncated), on_disk=True)
    return (document, ""), body._replace(choices=ingest.choices_for(document.record))


def _as_before(document: Document, data: bytes | None) -> Prepared:
    record = document.record
    try:
        return prepare(document.url, data, document.extracted(), record.reader)
    except StoreError:
        lost = Extracted(record.type, record.size, readable=False, problem="the stored copy is damaged")
        return prepare(document.url, data, lost, "")

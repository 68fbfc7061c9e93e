"""Reading every stored original again, with no network."""

from collections.abc import Callable

from wfind_index.arguments.option import Settings
from wfind_index.crawl.intake.ingest import Ingest, Parsed
from wfind_index.crawl.intake.reading import Body, Choices
from wfind_index.crawl.summary import Notice, Progress
from wfind_index.errors import StoreError
from wfind_index.extract import sniff
from wfind_index.extract.mail import is_deleted
from wfind_index.extract.members.kinds import may_have_members
from wfind_index.extract.model import Extracted
from wfind_index.store.content.prepared import Prepared, amended, prepare
from wfind_index.store.database import Store
from wfind_index.store.records import documents, members
from wfind_index.store.records.documents import Document, Record
from wfind_index.store.upkeep.rebuilding import Rebuild
from wfind_index.store.writing import Receipt, Writer
from wfind_index.urls.members import containers_of


def reindex(store: Store, settings: Settings, watch: Callable[[Progress], None], writer: Callable[[], Writer]) -> int:
    """Says how many copies were read. One that cannot be read now keeps the text it had.

    `writer` is called only to add or remove the members of containers.
    """
    rebuild = Rebuild(store)
    copies = rebuild.copies()
    unsettled: list[tuple[str, Choices]] = []
    with Ingest(settings) as ingest:
        originals = (_original(Document(store, record), ingest) for record in copies)
        for done, ((document, trouble), parsed) in enumerate(ingest.read_all(originals), 1):
            record = document.record
            if parsed is None:
                prepared = _as_before(document, None)
            elif record.readable and not (parsed.prepared.summary.readable or parsed.container):
                prepared = _as_before(document, document.original())
                trouble = f"{parsed.prepared.summary.problem}; its text was kept"
            elif _opens_or_closes(store, record, parsed):
                prepared = amended(parsed.prepared, reader="")  # should we be interrupted, the next crawl does it
                unsettled.append((record.url, ingest.choices_for(record)))
            elif parsed.container:  # what opening it showed still holds
                prepared = amended(parsed.prepared, size=record.size, problem=record.problem)
            else:
                prepared = parsed.prepared
            rebuild.replace(document, prepared)
            notice = Notice(document.url, "warning", trouble) if trouble else None
            watch(Progress(done, len(copies), document.url, notice))
        rebuild.finish()
        ingest.on_member = lambda url: watch(Progress(len(copies), len(copies), url, None))
        for url, choices in unsettled:
            _save_again(writer(), ingest, url, choices)
    for url_id in _misread_members(store, {record.url for record in copies if may_have_members(record.type)}):
        writer().retire(url_id)
    return len(copies)


def _misread_members(store: Store, containers: set[str]) -> list[int]:
    """What an older release took from a text that only looks like mail, and the mails that are flagged as deleted.

    To open their containers anew would undo an -exclude.
    """
    inside = [record for url in sorted(containers) for record in members.records(store, url)]
    types = {url: found.record.type for url in containers if (found := documents.find(store, url))}
    gone = {url for url, now in types.items() if not may_have_members(now)}
    deleted = {
        record.url
        for record in inside
        if types.get(containers_of(record.url)[-1]) == sniff.MBOX
        and is_deleted(dict(Document(store, record).details.headers))
    }
    return [
        record.url_id
        for record in inside
        if record.url in deleted or any(url in gone or url in deleted for url in containers_of(record.url))
    ]


def _opens_or_closes(store: Store, record: Record, parsed: Parsed) -> bool:
    if not may_have_members(parsed.prepared.summary.type) or members.container_of(store, record.url):
        return False
    current = documents.find(store, record.url)
    is_current = current is not None and current.record.content_id == record.content_id
    return is_current and bool(parsed.container) != bool(members.current(store, record.url_id))


def _save_again(writer: Writer, ingest: Ingest, url: str, choices: Choices) -> None:
    document = documents.find(writer.store, url)
    assert document
    record, (_, body) = document.record, _original(document, ingest)
    receipt = Receipt(
        fetched=record.checked,
        headers=document.http_headers,
        declared_size=record.declared_size,
        modified=record.modified,
        etag=record.etag,
        last_modified=record.last_modified,
        truncated=bool(record.truncated),
    )
    for _, parsed in ingest.read_all([(url, body and body._replace(choices=choices))]):
        assert parsed
        ingest.save(writer, parsed, receipt)
    if record.stale:
        writer.mark_stale(record.url_id, record.stale)


def _original(document: Document, ingest: Ingest) -> tuple[tuple[Document, str], Body | None]:
    """The document with what is wrong with its stored bytes, and those bytes if there are any."""
    try:
        data = document.original()
    except StoreError:
        return (document, "its original bytes are damaged, so its text was kept as it was"), None
    if data is None:
        return (document, ""), None
    body = ingest.body(document.url, data, document.http_headers, bool(document.record.truncated), on_disk=True)
    return (document, ""), body._replace(choices=ingest.choices_for(document.record)).replacing(document)


def _as_before(document: Document, data: bytes | None) -> Prepared:
    record = document.record
    try:
        return prepare(document.url, data, document.extracted(), record.reader)
    except StoreError:
        lost = Extracted(record.type, record.size, readable=False, problem="the stored copy is damaged")
        return prepare(document.url, data, lost, "")

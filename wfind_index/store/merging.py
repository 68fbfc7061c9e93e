"""Copying one index into another."""

from wfind_index.store import attempts, contents, documents, frontier, history
from wfind_index.store.database import Store
from wfind_index.store.documents import Document
from wfind_index.store.links import url_ids
from wfind_index.store.prepared import Prepared, prepare
from wfind_index.store.writing import Receipt, Writer


def merge(source: Store, writer: Writer) -> None:
    """Where both have a URL, the copy fetched last is current and the other becomes an earlier version."""
    source.begin()
    target = writer.store
    held = "SELECT url FROM urls WHERE id IN (SELECT url_id FROM documents UNION SELECT url_id FROM versions)"
    for (url,) in source.db.execute(held):
        earlier = documents.earlier_versions(source, url)
        theirs, ours = documents.find(source, url), documents.find(target, url)
        if theirs and (ours is None or theirs.record.fetched > ours.record.fetched):
            _make_current(theirs, writer)
        elif theirs:
            earlier.append(theirs)
            writer.tally["unchanged"] += 1
        for version in earlier:
            _add_version(version, target)
        history.prune_url(target, url_ids(target)[url], writer.keep)
        target.commit_if_due()
    for attempt in attempts.attempts(source):
        known = attempts.last_attempt(target, attempt.url)
        if known is None or known.at < attempt.at:
            attempts.record(target, attempt._replace(run_id=writer.run_id))
    _add_crawls(source, writer)


def _prepared(document: Document) -> Prepared:
    return prepare(document.url, document.original(), document.extracted(), document.record.reader)


def _make_current(document: Document, writer: Writer) -> None:
    record = document.record
    receipt = Receipt(
        record.fetched, document.http_headers, record.declared_size, record.modified, record.etag,
        record.last_modified, record.truncated,
    )  # fmt: skip
    writer.save(document.url, _prepared(document), receipt)
    if record.stale:
        writer.mark_stale(url_ids(writer.store)[document.url], record.stale)


def _add_version(version: Document, target: Store) -> None:
    record = version.record
    place = url_ids(target)[version.url], contents.add(target, _prepared(version))
    having = "WHERE url_id = ?1 AND content_id = ?2"
    if not target.value(f"SELECT 1 FROM documents {having} UNION SELECT 1 FROM versions {having}", *place):
        target.write(
            "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
            *place, record.declared_size, record.modified, record.fetched, record.truncated, record.headers,
            record.checked,
        )  # fmt: skip


def _add_crawls(source: Store, writer: Writer) -> None:
    """So that `refresh` and `why` know of them."""
    known = [(crawl.command, crawl.starts) for crawl in frontier.saved_crawls(writer.store)]
    for crawl in frontier.saved_crawls(source):
        if (crawl.command, crawl.starts) not in known:
            copy = frontier.save_crawl(writer.store, crawl.command, crawl.starts, crawl.arguments, crawl.secrets)
            visits = frontier.Frontier(writer.store, copy)
            for visit in frontier.Frontier(source, crawl).visits():
                visits.put(visit)
            if crawl.finished_in is not None:
                frontier.finish_crawl(writer.store, copy.id, writer.run_id)

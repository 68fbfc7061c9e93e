"""Reading every stored original again, with no network."""

import threading
from collections.abc import Callable

from wfind_index.arguments.option import Settings
from wfind_index.crawl.parsers import BATCH_BYTES, Parsers
from wfind_index.crawl.reading import Body
from wfind_index.crawl.settings import charset_of
from wfind_index.crawl.summary import Notice, Progress
from wfind_index.errors import StoreError
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source
from wfind_index.language import options
from wfind_index.store.database import Store
from wfind_index.store.documents import Document
from wfind_index.store.prepared import Prepared, prepare
from wfind_index.store.rebuilding import Rebuild
from wfind_index.urls.files import file_path

_LEAST_WEIGHT = 4096  # so that empty documents, too, fill the pipeline


def reindex(store: Store, settings: Settings, watch: Callable[[Progress], None]) -> int:
    """Says how many copies were read. One that cannot be read now keeps the text it had."""
    rebuild = Rebuild(store)
    waiting = rebuild.copies()
    total, done, held = len(waiting), 0, 0
    finished = threading.Event()
    parsers: Parsers[tuple[Document, bytes]] = Parsers(settings, finished.set)

    def replace(document: Document, prepared: Prepared, trouble: str) -> None:
        nonlocal done
        rebuild.replace(document, prepared)
        done += 1
        watch(Progress(done, total, document.url, Notice(document.url, "warning", trouble) if trouble else None))

    try:
        while done < total:
            while waiting and held < 4 * BATCH_BYTES * parsers.workers:
                document = Document(store, waiting.pop())
                try:
                    data, trouble = document.original(), ""
                except StoreError:
                    data, trouble = None, "its original bytes are damaged, so its text was kept as it was"
                if data is None:
                    replace(document, _as_before(document, None), trouble)
                else:
                    held += len(data) + _LEAST_WEIGHT
                    parsers.add(_body(document, data, settings), (document, data))
            parsers.keep_busy()
            finished.wait(0.1 if held else 0)
            finished.clear()
            for (document, data), prepared in parsers.collect():
                held -= len(data) + _LEAST_WEIGHT
                if document.record.readable and not prepared.summary.readable:
                    replace(document, _as_before(document, data), f"{prepared.summary.problem}; its text was kept")
                else:
                    replace(document, prepared, "")
    finally:
        parsers.close()
    rebuild.finish()
    return total


def _body(document: Document, data: bytes, settings: Settings) -> Body:
    path = file_path(document.url) if document.url.startswith("file:") else ""
    # Unless the user chooses, a PDF stays with the reader it had.
    former = document.record.reader.partition(" ")[2]
    pdfreader = former if former and not settings.given(options.PDFREADER) else settings[options.PDFREADER]
    return Body(
        document.url, Source(data, charset_of(document.http_headers), path, pdfreader, bool(document.record.truncated))
    )


def _as_before(document: Document, data: bytes | None) -> Prepared:
    record = document.record
    try:
        return prepare(document.url, data, document.extracted(), record.reader)
    except StoreError:
        lost = Extracted(record.type, record.size, readable=False, problem="the stored copy is damaged")
        return prepare(document.url, data, lost, "")

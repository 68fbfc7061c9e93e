"""Writes stored documents as WARC records."""

import io
import time
from email.utils import formatdate
from http.client import responses
from typing import IO

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from wfind_index.extract.compression import compression_of
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, members
from wfind_index.store.records.documents import Document
from wfind_index.version import VERSION

# These describe the body as it travelled, and the index holds it decoded.
_OF_THE_TRANSFER = frozenset({
    "content-encoding", "transfer-encoding", "content-length", "content-range", "content-md5", "content-digest",
    "repr-digest", "digest", "trailer",
})  # fmt: skip


class Exporter:
    def __init__(self, file: IO[bytes], packed: bool) -> None:
        self._writer = WARCWriter(file, gzip=packed, warc_version="1.1")
        self._urls: set[str] = set()
        about = {"software": f"wfind-index/{VERSION}", "format": "WARC File Format 1.1"}
        self._writer.write_record(self._writer.create_warcinfo_record("", about))

    def add(self, document: Document) -> bool:
        """False if the index lists the document without its bytes."""
        if members.container_of(document.store, document.url) in self._urls:
            return True  # it is in its container, from which an import takes it
        record, body = document.record, document.original()
        if body is None:
            return False
        fields = {"WARC-Truncated": "length"} if record.truncated else {}
        if record.url.startswith("http"):
            headers = [pair for pair in document.http_headers if pair[0].lower() not in _OF_THE_TRANSFER]
            self._write(record.url, record.fetched, body, fields, _http(200, headers, len(body)))
        else:
            fields["Content-Type"] = packed.type if (packed := compression_of(body)) else record.type
            if record.modified is not None and 0 <= record.modified < 2**37:
                fields["Last-Modified"] = formatdate(record.modified, usegmt=True)
            self._write(record.url, record.fetched, body, fields, None)
        self._urls.add(record.url)
        return True

    def add_redirects(self, store: Store) -> int:
        """Those that end at an exported document: links lead through them."""
        chosen = [
            attempt
            for attempt in attempts.attempts(store)
            if attempt.outcome == "redirect"
            and 300 <= attempt.status < 400
            and attempts.final_url(store, attempt.url) in self._urls
        ]
        for attempt in chosen:
            self._write(attempt.url, attempt.at, b"", {}, _http(attempt.status, [("Location", attempt.location)], 0))
        return len(chosen)

    def _write(self, url: str, date: float, body: bytes, fields: dict[str, str], http: StatusAndHeaders | None) -> None:
        fields = fields | {"WARC-Date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(date))}
        record = self._writer.create_warc_record(
            url, "response" if http else "resource", io.BytesIO(body), len(body), warc_headers_dict=fields,
            http_headers=http,
        )  # fmt: skip
        self._writer.write_record(record)


def _http(status: int, headers: list[tuple[str, str]], length: int) -> StatusAndHeaders:
    one_line = [(name, " ".join(value.split())) for name, value in headers if name.isascii() and name.isprintable()]
    status_line = f"{status} {responses.get(status, 'Redirect')}"
    return StatusAndHeaders(status_line, [*one_line, ("Content-Length", str(length))], protocol="HTTP/1.1")

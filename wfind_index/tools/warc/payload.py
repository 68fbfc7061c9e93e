"""From a record to the answer that the fetcher would have given."""

import re
from datetime import UTC, datetime

from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.body import MAX_BODY, inflated
from wfind_index.fetch.http import by_status, has_secret_name, http_time, is_whole
from wfind_index.fetch.model import Response
from wfind_index.fetch.policy import SCHEMES
from wfind_index.fetch.reasons import Reason
from wfind_index.tools.warc.framing import Record
from wfind_index.urls.normalize import resolve, without_password

_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]{1,15})[ \t]*(?:;[^\r\n]*)?\r?\n")
_LINE_END = re.compile(rb"\r?\n")
_NOT_UNDONE = ("br", "zstd", "compress", "x-compress", "dcb", "dcz")


def moment(text: str) -> float:
    try:
        date = datetime.fromisoformat(text.strip())
        return (date if date.tzinfo else date.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError) as error:
        raise Failure(Reason.BAD_RECORD, f"its WARC-Date is not a date: '{text[:40]}'") from error


def response_of(record: Record, url: str) -> Response:
    """Without the body."""
    if not record.http:
        modified = http_time(record.fields.get_header("Last-Modified", ""))
        mime_type = record.fields.get_header("Content-Type", "")
        is_typed = url.startswith("http") and mime_type and not mime_type.startswith("application/http")
        return Response(url, "ok", headers=[("Content-Type", mime_type)] if is_typed else [], modified=modified)
    code, field = record.http.get_statuscode(), record.http.get_header
    if not re.fullmatch("[1-9][0-9][0-9]", code):
        raise Failure(Reason.BAD_RECORD, "it has no HTTP status")
    status, last_modified = int(code), field("Last-Modified", "")
    headers = [(name, without_password(value)) for name, value in record.http.headers if not has_secret_name(name)]
    response = Response(
        url, "ok", status, headers=headers, modified=http_time(last_modified), etag=field("ETag", ""),
        last_modified=last_modified,
    )  # fmt: skip
    if status == 206 and not is_whole(field("Content-Range", "")):
        raise Failure(Reason.BAD_RECORD, "only a part of it was asked for (206)")
    if 200 <= status < 300:
        return response
    if status == 304:
        return response._replace(outcome="unchanged")
    target = resolve(url, field("Location")) if 300 <= status < 400 and field("Location") else None
    if target and target.startswith(SCHEMES):
        return response._replace(outcome="redirect", location=target)
    return by_status(response)


def with_body(response: Response, record: Record) -> Response:
    """Chunks and compression are undone. Some archives hold a decoded body under the headers of the encoded one."""
    body = record.payload
    truncated = "WARC-Truncated" in record.fields or "WARC-Segment-Number" in record.fields
    field = record.http.get_header if record.http else lambda name, default: default
    transfer = [one.strip() for one in field("Transfer-Encoding", "").lower().split(",")]
    length = field("Content-Length", "")
    size = int(length) if re.fullmatch("[0-9]{1,18}", length) else None
    if "chunked" in transfer and _CHUNK_SIZE.match(body):
        body, whole = _joined(body)
        truncated, size = truncated or not whole, None
    elif size and not body:
        raise Failure(Reason.BAD_RECORD, "it has headers but no body")
    elif size and len(body) < size:
        truncated = True
    for coding in reversed([*(one.strip() for one in field("Content-Encoding", "").lower().split(",")), *transfer]):
        if coding in _NOT_UNDONE:
            raise Failure(Reason.BAD_RECORD, f"its Content-Encoding, {coding}, is not supported")
        if coding == "deflate" or (coding in ("gzip", "x-gzip") and body.startswith(b"\x1f\x8b")):
            body, size = _inflated(body, coding, truncated), None
    return response._replace(body=body, truncated=truncated, size=size if truncated else len(body))


def _joined(body: bytes) -> tuple[bytes, bool]:
    """The chunks' content, and whether the last chunk was there. warcio's reader does not tell."""
    chunks, place = [], 0
    while (line := _CHUNK_SIZE.match(body, place)) and (size := int(line[1], 16)):
        chunks.append(body[line.end() : line.end() + size])
        if not (end := _LINE_END.match(body, min(line.end() + size, len(body)))):
            return b"".join(chunks), False
        place = end.end()
    return b"".join(chunks), line is not None


def _inflated(body: bytes, coding: str, truncated: bool) -> bytes:
    pieces, size = [], 0
    try:
        for piece in inflated((body[start : start + 65536] for start in range(0, len(body), 65536)), coding):
            pieces.append(piece)
            if (size := size + len(piece)) > MAX_BODY:
                break
    except Failure:
        if not (truncated and size):
            raise
    if size > MAX_BODY:
        raise Failure(Reason.BAD_RECORD, f"it unpacks past the limit of {MAX_BODY >> 20} MiB")
    return b"".join(pieces)

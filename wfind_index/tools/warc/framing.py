"""Finds the records of a WARC file, and the next whole one after any damage.

warcio parses each record. Its own iterator stops at the first fault, and refuses a file that was gzipped as a whole.
"""

import io
import logging
import mmap
import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecordLoader

from wfind_index.fetch.body import MAX_BODY

Bytes = bytes | mmap.mmap

_STEP = 1 << 16
_LONGEST_HEADER = 1 << 20
_GZIP = b"\x1f\x8b\x08"
_VERSION = re.compile(rb"WARC/\d\.\d{1,2}\r?\n(?=[A-Za-z-]{1,64}:)")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\ncontent-length:[ \t]*(\d{1,18})[ \t]*\r?\n", re.IGNORECASE)
_TARGET = re.compile(rb"\nwarc-target-uri:[ \t]*<?([^\r\n>]{1,4096})>?\r?\n", re.IGNORECASE)

logging.getLogger("warcio").addHandler(logging.NullHandler())  # or Python would print its remarks on sloppy URIs


class Damage(NamedTuple):
    place: str  # a URL, or a position in the file
    cause: str


class Record(NamedTuple):
    type: str
    url: str  # as written
    fields: Any  # warcio's StatusAndHeaders
    http: Any  # the same, or None
    payload: bytes  # as it was sent


def read_records(data: Bytes) -> Iterator[Record | Damage]:
    plain = (data[start : start + _STEP] for start in range(0, len(data), _STEP))
    packed = data[:3] == _GZIP or (not _VERSION.search(data[:_STEP]) and _next_member(data, 0) < len(data))
    window = _Window(_unpacked(data) if packed else plain)
    unit = " of the unpacked data" * packed
    lost = False  # the damage here has been named, and the next record is being looked for
    while True:
        window.fill(128)
        if not window.data:
            if window.gap is None:
                return
            yield window.gap
            window.gap, lost = None, False
        elif window.data[0] in b"\r\n":
            window.drop(1)
        elif _VERSION.match(window.data):
            outcome = _take_record(window, f"byte {window.position:,}{unit}")
            lost = isinstance(outcome, Damage)
            # A record that ends at a broken gzip member is one fault, not two.
            if isinstance(outcome, Damage) and window.gap and not _VERSION.search(window.data):
                outcome, window.gap = outcome._replace(cause=window.gap.cause), None
            yield outcome
        else:
            if not lost:
                yield Damage(f"byte {window.position:,}{unit}", "not a WARC record")
            lost = True
            window.fill(_STEP)
            found = _VERSION.search(window.data)
            window.drop(found.start() if found else len(window.data) - 100 if len(window.data) > 100 else 100)


class _Window:
    """The unread bytes, as far as the next gap."""

    def __init__(self, chunks: Iterator[bytes | Damage]) -> None:
        self._chunks = chunks
        self.data = bytearray()
        self.position = 0
        self.gap: Damage | None = None

    def fill(self, size: int) -> None:
        while len(self.data) < size and not self.gap and (chunk := next(self._chunks, None)) is not None:
            if isinstance(chunk, Damage):
                self.gap = chunk
            else:
                self.data += chunk

    def drop(self, size: int) -> None:
        self.position += min(size, len(self.data))
        del self.data[:size]


def _take_record(window: _Window, position: str) -> Record | Damage:
    """A record's length is believed only if a record ends there; otherwise the search goes on inside it."""
    window.fill(_STEP)
    if not _BLANK_LINE.search(window.data, 0, _STEP):
        window.fill(_LONGEST_HEADER)
    blank = _BLANK_LINE.search(window.data, 0, _LONGEST_HEADER)
    header = bytes(window.data[: blank.end() if blank else _STEP])
    place, length = _target(header) or position, _LENGTH.search(header)
    if not (blank and length):
        cause = "its header is cut short, or has no length"
    elif int(length[1]) > MAX_BODY + _LONGEST_HEADER:
        cause = f"past the limit of {MAX_BODY >> 20} MiB for one record"
    else:
        end = len(header) + int(length[1])
        window.fill(end + 128)
        after = bytes(window.data[end : end + 128])
        if len(window.data) < end:
            cause = "cut short"
        elif not (after.startswith(b"\r\n\r\n") or not (rest := after.lstrip(b"\r\n")) or _VERSION.match(rest)):
            cause = "it does not end where its length says"
        else:
            try:
                record = _parse(bytes(memoryview(window.data)[:end]))
            except (ArchiveLoadFailed, EOFError, ValueError, TypeError) as error:
                cause = str(error)[:200] or "it has no HTTP header"
            else:
                window.drop(end)
                return record
    window.drop(1)
    return Damage(place, cause)


def _parse(block: bytes) -> Record:
    loader = ArcWarcRecordLoader(verify_http=False, arc2warc=False)
    try:
        record = loader.parse_record_stream(io.BytesIO(block), known_format="warc", check_digests=True)
    except AttributeError as error:
        raise ValueError("it has no WARC-Target-URI") from error
    fields, http, payload = record.rec_headers, record.http_headers, record.raw_stream.read()
    # Writers disagree on whether a payload's digest covers its chunks and coding, so that one is a last resort.
    encoded = http and ("transfer-encoding" in http or "content-encoding" in http)
    decisive = "block" if "WARC-Block-Digest" in fields or encoded else "payload"
    if any(problem.startswith(f"{decisive} digest failed") for problem in record.digest_checker.problems):
        raise ValueError("its bytes do not match its digest")
    return Record((record.rec_type or "").lower(), fields.get_header("WARC-Target-URI", ""), fields, http, payload)


def _target(header: bytes) -> str:
    found = _TARGET.search(header)
    return found[1].decode(errors="replace") if found else ""


def _unpacked(data: Bytes) -> Iterator[bytes | Damage]:
    start = 0
    while start < len(data):
        member, place, pending, held = zlib.decompressobj(31), start, b"", b""
        try:
            while not member.eof and (pending or place < len(data)):
                if not pending:
                    pending = data[place : place + _STEP]
                    place += len(pending)
                # The last piece waits for the checksum, so a record is never whole before its member is.
                if piece := member.decompress(pending, 16 * _STEP):
                    yield held
                    held = piece
                pending = member.unconsumed_tail
            held += member.flush()
            cause = "" if member.eof else "cut short"
        except zlib.error:
            cause, held = "its gzip data is damaged", b""
        yield held
        if not cause:
            start = place - len(member.unused_data)
            continue
        following = _next_member(data, start + 1)
        if data[start : start + _STEP].strip(b"\0\r\n") or following - start > _STEP:  # padding is no loss
            yield Damage(_target(_beginning(data, start)) or f"bytes {start:,} to {following:,}", cause)
        start = following


def _beginning(data: Bytes, start: int) -> bytes:
    """What can be had of a gzip member's first lines."""
    member, text = zlib.decompressobj(31), b""
    for place in range(start, start + 2048, 16):
        try:
            text += member.decompress(data[place : place + 16])
        except zlib.error:
            break
        if member.eof or _BLANK_LINE.search(text):
            break
    return text


def _next_member(data: Bytes, start: int) -> int:
    while (start := data.find(_GZIP, start)) >= 0:
        if _beginning(data, start).startswith(b"WARC/"):
            return start
        start += 1
    return len(data)

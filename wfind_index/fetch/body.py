"""Reading a body within the limits, whatever it comes from."""

import io
import time
import zlib
from collections.abc import Iterable, Iterator

from wfind_index.extract.source import HUGE_BODY
from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.model import Response
from wfind_index.fetch.policy import Policy
from wfind_index.fetch.reasons import Reason

MAX_BODY = 512 * 2**20
MAX_UNSIZED_SECONDS = 3600  # ends live streams, which make steady progress for ever
MAX_GZIP_MEMBERS = 65_536
SAMPLE = 8192
CHUNK = 2**18


def with_body(response: Response, chunks: Iterable[bytes], maxsize: int | None, policy: Policy) -> Response:
    """The response with its body, or with a sample of a huge and unreadable one. `response.size` is a hint."""
    body = io.BytesIO()
    started = time.monotonic()
    unjudged = not policy.keep_unreadable
    for chunk in chunks:
        body.write(chunk)
        read = body.tell()
        expected = max(read, response.size or 0)
        if maxsize is not None:
            expected = min(expected, maxsize)
        if unjudged and expected > HUGE_BODY and read >= SAMPLE:
            unjudged = False
            sample = bytes(body.getbuffer()[:SAMPLE])
            if not _worth_reading(sample, policy.archives and expected <= MAX_BODY):
                return response._replace(sample=sample)
        if expected > MAX_BODY and not unjudged:
            raise Failure(Reason.TOO_LARGE, MAX_BODY // 2**20)
        if maxsize is not None and read > maxsize:
            body.truncate(maxsize)
            return response._replace(body=body.getvalue(), truncated=True)
        if response.size is None and time.monotonic() - started > MAX_UNSIZED_SECONDS:
            raise Failure(Reason.ENDLESS, MAX_UNSIZED_SECONDS)
    return response._replace(body=body.getvalue())


def inflated(chunks: Iterable[bytes], coding: str) -> Iterator[bytes]:
    """Undo gzip or deflate in bounded steps. urllib3 would take a stream that was cut short for a whole one."""
    stream = None
    pending = b""
    packed = members = 0
    for chunk in chunks:
        pending += chunk
        packed += len(chunk)
        while pending:
            if stream is None or stream.eof:
                if len(pending) < 2:
                    break
                if stream and not pending.startswith(b"\x1f\x8b"):
                    return  # padding after the last member
                members += 1
                wrapped = coding != "deflate" or (pending[0] & 15 == 8 and int.from_bytes(pending[:2]) % 31 == 0)
                stream = zlib.decompressobj(32 + zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS)
            if packed > 2 * MAX_BODY or members > MAX_GZIP_MEMBERS:  # a bomb need not produce any output
                raise Failure(Reason.CODING_BOMB, coding, f"{MAX_GZIP_MEMBERS:,}")
            try:
                yield stream.decompress(pending, CHUNK)
            except zlib.error as error:
                raise Failure(Reason.WRONG_CODING, coding) from error
            pending = stream.unused_data if stream.eof else stream.unconsumed_tail
    if stream and not stream.eof:
        yield stream.flush()
    if not stream.eof if stream else pending:
        raise Failure(Reason.CODING_CUT, coding, transient=True)


def _worth_reading(sample: bytes, archives: bool) -> bool:
    from wfind_index.extract.document import worth_reading

    return worth_reading(sample, archives)

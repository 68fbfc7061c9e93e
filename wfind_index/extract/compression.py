"""Taking gzip, bzip2, xz, zstd and compress off a document, within limits."""

import io
import re
from collections.abc import Callable
from typing import IO, NamedTuple

from wfind_index.extract.source import MAX_NESTING, MAX_UNPACKED, SNIFF_SIZE, Unreadable


class _Full(Exception):
    pass


class _Output(io.RawIOBase):
    """Stops the decompressor that writes to it, once it has passed on more than `limit` bytes."""

    def __init__(self, file: IO[bytes], limit: int) -> None:
        self._file, self.limit = file, limit

    def write(self, chunk: bytes) -> int:  # type: ignore[override]
        written = self._file.write(chunk)
        if self._file.tell() > self.limit:
            raise _Full
        return written

    def copy_from(self, stream: io.BufferedIOBase) -> None:
        while chunk := stream.read1(1 << 18):
            self.write(chunk)


def _gzip(packed: bytes, output: _Output) -> None:
    import gzip

    output.copy_from(gzip.GzipFile(fileobj=io.BytesIO(packed)))


def _bzip2(packed: bytes, output: _Output) -> None:
    import bz2

    output.copy_from(bz2.BZ2File(io.BytesIO(packed)))


def _xz(packed: bytes, output: _Output) -> None:
    import lzma

    with lzma.LZMAFile(io.BytesIO(packed)) as stream:
        output.copy_from(stream)


def _zstd(packed: bytes, output: _Output) -> None:
    """zstandard's stream reader would take a truncated frame for a whole one."""
    import zstandard

    decompressor = zstandard.ZstdDecompressor()
    frame = decompressor.decompressobj()
    step = 512  # bytes, which unpack to 16 MB at most
    for start in range(0, len(packed), step):
        chunk = packed[start : start + step]
        while chunk:
            if frame.eof:
                frame = decompressor.decompressobj()
            output.write(frame.decompress(chunk))
            chunk = frame.unused_data if frame.eof else b""
    if not frame.eof:
        raise EOFError("it ends in the middle of a frame")


def _compress(packed: bytes, output: _Output) -> None:
    import ncompress  # type: ignore[import-untyped, unused-ignore]

    ncompress.decompress(packed, output)


class Compression(NamedTuple):
    name: str
    type: str
    module: str
    magic: re.Pattern[bytes]
    expand: Callable[[bytes, _Output], None]


COMPRESSIONS = (
    Compression("gzip", "application/gzip", "zlib", re.compile(rb"\x1f\x8b\x08"), _gzip),
    Compression("bzip2", "application/x-bzip2", "bz2", re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)"), _bzip2),
    Compression("xz", "application/x-xz", "lzma", re.compile(rb"\xfd7zXZ\x00"), _xz),
    Compression("zstd", "application/zstd", "zstandard", re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\*M\x18"), _zstd),
    Compression("compress", "application/x-compress", "ncompress", re.compile(rb"\x1f\x9d"), _compress),
)


def compression_of(data: bytes) -> Compression | None:
    for kind in COMPRESSIONS:
        if kind.magic.match(data):
            return kind
    return None


def _expand(kind: Compression, packed: bytes, output: _Output, truncated: bool = False) -> None:
    try:
        kind.expand(packed, output)
    except _Full:
        raise Unreadable(f"unpacks to more than the limit of {output.limit >> 20} MB") from None
    except ImportError:
        raise Unreadable(f"{kind.name} needs the Python module {kind.module}") from None
    except MemoryError:
        raise
    except Exception as error:  # each library has its own
        if not (truncated and isinstance(error, EOFError)):
            raise Unreadable(f"damaged {kind.name} data: {error}") from error


def unpack(data: bytes, truncated: bool = False) -> bytes:
    """The data with every layer of compression taken off. Raises Unreadable if it is damaged or past a limit."""
    layers = 0
    while kind := compression_of(data):
        layers += 1
        if layers > MAX_NESTING:
            raise Unreadable(f"past the limit of {MAX_NESTING} layers of compression")
        file = io.BytesIO()
        _expand(kind, data, _Output(file, MAX_UNPACKED), truncated)
        data = file.getvalue()
    return data


def unpacks_past(data: bytes, limit: int) -> bool:
    """Whether any layer does."""
    for _ in range(MAX_NESTING):
        if not (kind := compression_of(data)):
            break
        file = io.BytesIO()
        try:
            _expand(kind, data, _Output(file, limit))
        except Unreadable:
            return file.tell() > limit
        data = file.getvalue()
    return False


def unpack_into(file: IO[bytes], data: bytes, limit: int) -> None:
    """As `unpack`, of data that is compressed. What came before any damage, or the limit, is in the file."""
    kind = compression_of(data)
    assert kind
    _expand(kind, data, _Output(file, limit))
    file.seek(0)
    if compression_of(file.read(SNIFF_SIZE)):
        file.seek(0)
        inner = unpack(file.read())
        file.seek(0)
        file.write(inner)
        file.truncate()


def unpack_start(first_bytes: bytes) -> bytes:
    """The start of the unpacked document. A layer stays on if these bytes show too little of what is under it."""
    for _ in range(MAX_NESTING):
        kind = compression_of(first_bytes)
        if not kind:
            break
        file = io.BytesIO()
        try:
            _expand(kind, first_bytes, _Output(file, SNIFF_SIZE))
        except Unreadable:
            if file.tell() < 512:
                break
        first_bytes = file.getvalue()[:SNIFF_SIZE]
    return first_bytes

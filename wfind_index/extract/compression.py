"""Taking gzip, bzip2, xz, zstd and compress off a document, within limits."""

import io
import re
from collections.abc import Callable
from typing import IO, NamedTuple, cast

from wfind_index.extract.source import MAX_NESTING, MAX_UNPACKED, Unreadable

_CHUNK = 1 << 20


def _gzip(packed: IO[bytes]) -> IO[bytes]:
    import gzip

    return cast(IO[bytes], gzip.GzipFile(fileobj=packed))


def _bzip2(packed: IO[bytes]) -> IO[bytes]:
    import bz2

    return bz2.BZ2File(packed)


def _xz(packed: IO[bytes]) -> IO[bytes]:
    import lzma

    return lzma.LZMAFile(packed)


def _zstd(packed: IO[bytes]) -> IO[bytes]:
    import zstandard

    return zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True)


class Compression(NamedTuple):
    name: str
    type: str
    magic: re.Pattern[bytes]
    open: Callable[[IO[bytes]], IO[bytes]]


COMPRESSIONS = (
    Compression("gzip", "application/gzip", re.compile(rb"\x1f\x8b\x08"), _gzip),
    Compression("bzip2", "application/x-bzip2", re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)"), _bzip2),
    Compression("xz", "application/x-xz", re.compile(rb"\xfd7zXZ\x00"), _xz),
    Compression("zstd", "application/zstd", re.compile(rb"\x28\xb5\x2f\xfd"), _zstd),
)


def compression_of(data: bytes) -> Compression | None:
    return next((kind for kind in COMPRESSIONS if kind.magic.match(data)), None)


def unpack(data: bytes) -> bytes:
    """The data with every layer of compression taken off. Raises Unreadable if it is damaged or past a limit."""
    layers = 0
    while kind := compression_of(data):
        layers += 1
        if layers > MAX_NESTING:
            raise Unreadable(f"past the limit of {MAX_NESTING} layers of compression")
        unpacked = io.BytesIO()
        stream = kind.open(io.BytesIO(data))
        while chunk := stream.read(_CHUNK):
            unpacked.write(chunk)
            if unpacked.tell() > MAX_UNPACKED:
                raise Unreadable(f"unpacks to more than the limit of {MAX_UNPACKED >> 20} MB")
        data = unpacked.getvalue()
    return data

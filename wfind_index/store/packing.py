"""How large values are stored: zstd frames, with a checksum, of bytes, UTF-8 or JSON."""

from _thread import _local
from typing import Any

from wfind_index.errors import StoreError

_codecs = _local()  # zstandard's objects are worth keeping, but cannot be shared between threads


def pack(data: bytes) -> bytes:
    if not hasattr(_codecs, "compress"):
        import zstandard

        _codecs.compress = zstandard.ZstdCompressor(level=3, write_checksum=True).compress
    packed: bytes = _codecs.compress(data)
    return packed


def unpack(packed: bytes) -> bytes:
    import zstandard

    if not hasattr(_codecs, "decompress"):
        _codecs.decompress = zstandard.ZstdDecompressor().decompress
    try:
        data: bytes = _codecs.decompress(packed)
    except zstandard.ZstdError as error:
        raise StoreError(f"a stored document is damaged ({error}); `wfind-index verify` names it") from error
    return data


def pack_json(value: object) -> bytes:
    import json

    return pack(json.dumps(value, separators=(",", ":"), check_circular=False).encode())


def unpack_json(packed: bytes) -> Any:
    import json

    return json.loads(unpack(packed))

"""How large values are stored: zstd frames, with a checksum, of bytes, UTF-8 or JSON."""

from _thread import _local
from typing import TYPE_CHECKING, Any

from wfind_index.errors import StoreError

if TYPE_CHECKING:
    from collections.abc import Callable

    from zstandard import ZstdCompressionDict

_codecs = _local()  # zstandard's objects are worth keeping, but cannot be shared between threads


def pack(data: bytes) -> bytes:
    if not hasattr(_codecs, "compress"):
        _codecs.compress = packer()
    packed: bytes = _codecs.compress(data)
    return packed


def packer(against: bytes = b"") -> "Callable[[bytes], bytes]":
    """What a value shares with `against` takes almost no room, but unpacking it needs the same `against`."""
    import zstandard

    return zstandard.ZstdCompressor(level=3, write_checksum=True, dict_data=_dictionary(against)).compress


def unpack(packed: bytes, against: bytes = b"") -> bytes:
    import zstandard

    if not hasattr(_codecs, "decompressor"):
        _codecs.decompressor = zstandard.ZstdDecompressor()
    try:
        return (zstandard.ZstdDecompressor(_dictionary(against)) if against else _codecs.decompressor).decompress(
            packed
        )
    except zstandard.ZstdError as error:
        raise StoreError(f"a stored document is damaged ({error}); `wfind-index verify` names it") from error


def _dictionary(against: bytes) -> "ZstdCompressionDict | None":
    import zstandard

    return zstandard.ZstdCompressionDict(against, zstandard.DICT_TYPE_RAWCONTENT) if against else None


def pack_json(value: object) -> bytes:
    import json

    return pack(json.dumps(value, separators=(",", ":"), check_circular=False).encode())


def unpack_json(packed: bytes) -> Any:
    import json

    return json.loads(unpack(packed))

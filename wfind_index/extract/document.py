"""The way in: bytes of any kind become an Extracted."""

from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from wfind_index.extract import registry, sniff
from wfind_index.extract.compression import COMPRESSIONS, compression_of, unpack
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, Unreadable, decode

__all__ = [
    "EXTRACTOR_VERSION",
    "Capability",
    "as_plain",
    "capabilities",
    "extract",
    "sniff_type",
    "unpack",
    "worth_reading",
]

EXTRACTOR_VERSION = 1  # raise it when the same bytes would give another result


class Capability(NamedTuple):
    name: str
    works: bool
    via: str
    hint: str = ""  # what to install


def extract(source: Source) -> Extracted:
    """Read a document. One that cannot be read comes back with `readable=False`, and the cause in `problem`."""
    packed = compression_of(source.data)
    kind, size = packed.type if packed else sniff.BINARY, len(source.data)
    try:
        data = unpack(source.data)
        size = len(data)
        kind, reader = registry.identify(data)
        if reader is None:
            return Extracted(kind, size, readable=False)
        document: Extracted = import_module(reader.module).read(source._replace(data=data))
        return document._replace(size=size)
    except Unreadable as error:
        problem = str(error)
    except MemoryError:
        problem = "past the limit on memory for one document"
    except Exception as error:
        problem = f"damaged: {error}"
    return Extracted(kind, size, readable=False, problem=problem)


def sniff_type(first_bytes: bytes) -> str:
    packed = compression_of(first_bytes)
    return packed.type if packed else registry.identify(first_bytes)[0]


def worth_reading(first_bytes: bytes) -> bool:
    return bool(compression_of(first_bytes) or registry.identify(first_bytes)[1])


def as_plain(source: Source) -> str | None:
    data = unpack(source.data)
    reader = registry.identify(data)[1]
    return decode(source._replace(data=data))[1] if reader and reader.textual else None


def capabilities() -> list[Capability]:
    return [Capability(kind.name, True, "built in") for kind in COMPRESSIONS if find_spec("zlib")]

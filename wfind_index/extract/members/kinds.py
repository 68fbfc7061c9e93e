"""Which documents are containers, and what lists the files of each. Its modules load only when one is opened."""

import io
from collections.abc import Iterator
from importlib import import_module
from typing import IO

from wfind_index.extract import registry, sniff
from wfind_index.extract.compression import compression_of, unpack, unpack_start
from wfind_index.extract.members.model import PackedFile

ARCHIVES = (sniff.ZIP, sniff.TAR, sniff.MBOX)  # nothing but their members

_PACKAGES = ("openxmlformats-", "oasis.", "sun.xml.", "ms-word.", "ms-excel.", "ms-powerpoint.")
_COMPOUND_FILES = ("msword", "vnd.ms-excel", "vnd.ms-powerpoint", "x-ole-storage")

# By the start of the MIME type; the first that fits.
_LISTERS = (
    ((sniff.ZIP,), "archives", "zip_entries"),
    ((sniff.TAR,), "archives", "tar_entries"),
    ((sniff.MBOX,), "mails", "mbox_entries"),
    ((sniff.MAIL,), "mails", "attachments"),
    (tuple(f"application/vnd.{name}" for name in _PACKAGES), "embedded", "in_package"),
    (tuple(f"application/{name}" for name in _COMPOUND_FILES), "embedded", "in_compound_file"),
)
_CONTAINERS = tuple(prefix for prefixes, _, _ in _LISTERS for prefix in prefixes)


def may_have_members(mime_type: str) -> bool:
    return mime_type.startswith(_CONTAINERS)


def entries(file: IO[bytes], mime_type: str) -> Iterator[PackedFile]:
    module, function = next(names for prefixes, *names in _LISTERS if mime_type.startswith(prefixes))
    found: Iterator[PackedFile] = getattr(import_module(f"{__package__}.{module}"), function)(file)
    return found


def archive_type(data: bytes, url: str) -> str:
    """The type of an archive, which is not unpacked for this; "" for any other document."""
    start = unpack_start(data) if compression_of(data) else data
    if sniff.opaque(start) not in ARCHIVES and not sniff.named_box(start):
        return ""
    mime_type = registry.identify(start, url)[0]
    return mime_type if mime_type in ARCHIVES else ""


def has_members(data: bytes, mime_type: str) -> bool:
    """Of a document that has been read."""
    try:
        return may_have_members(mime_type) and next(entries(io.BytesIO(unpack(data)), mime_type), None) is not None
    except Exception:
        return True  # opening it will say what is wrong

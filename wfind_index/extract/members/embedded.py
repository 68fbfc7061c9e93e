"""Files and documents embedded in Word, Excel, PowerPoint and OpenDocument files."""

import io
import posixpath
import re
import struct
import zlib
from collections.abc import Iterator
from typing import IO, Any

from wfind_index.extract import sniff
from wfind_index.extract.container import Container
from wfind_index.extract.members.compound import compound_file
from wfind_index.extract.members.model import PackedFile, packed_file
from wfind_index.extract.source import MAX_UNPACKED, Source, decode

_EMBEDDED_PART = re.compile(r"(?:.*/)?embeddings/[^/]+|(?:\./)?Object \d+", re.IGNORECASE)
_PACKAGED_FILE = "\x01Ole10Native"
_WHOLE_FILES = ("Package", "CONTENTS", "package_stream")  # streams that hold a newer Office file, a PDF, an ODF file
_DOCUMENTS = {"WordDocument": ".doc", "Workbook": ".xls", "Book": ".xls", "PowerPoint Document": ".ppt"}
_SLIDES = "PowerPoint Document"
_RECORD_HEADER = struct.Struct("<HHI")
_OBJECT_RECORD = 0x1011  # ExOleObjStg


def in_package(file: IO[bytes]) -> Iterator[PackedFile]:
    container = Container(file.read())
    for part in filter(_EMBEDDED_PART.fullmatch, container):
        yield from _unwrapped(posixpath.basename(part), container.read(part))


def in_compound_file(file: IO[bytes]) -> Iterator[PackedFile]:
    import olefile

    with olefile.OleFileIO(file) as ole:
        for path in ole.listdir(streams=False, storages=True):
            if path[:-1] == ["ObjectPool"] or (len(path) == 1 and path[0].startswith("MBD")):  # Word, Excel
                yield from _in_storage(ole, path, path[-1].lstrip("_"))
        if ole.exists(_SLIDES):
            for number, data in enumerate(_objects_of_slides(ole.openstream(_SLIDES).read()), 1):
                yield from _unwrapped(f"object{number}", data)


def _unwrapped(name: str, data: bytes) -> Iterator[PackedFile]:
    import olefile

    if not sniff.ole(data):
        yield packed_file(name, data)
        return
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as ole:
            whole = any(map(ole.exists, (*_DOCUMENTS, "EncryptedPackage")))
            entries = [packed_file(name, data)] if whole else list(_in_storage(ole, [], name.removesuffix(".bin")))
    except (OSError, ValueError, struct.error):
        entries = [packed_file(name, data)]  # its reader will say what is wrong with it
    yield from entries


def _in_storage(ole: Any, path: list[str], name: str) -> Iterator[PackedFile]:
    """Nothing for an object that holds no file, such as an equation or a button."""
    names = [stream[-1] for stream in ole.listdir() if stream[:-1] == path]
    streams = {one: ole.openstream([*path, one]).read() for one in names}
    if _PACKAGED_FILE in streams:
        yield _packaged_file(name, streams[_PACKAGED_FILE])
    elif stream := next(filter(streams.__contains__, _WHOLE_FILES), None):
        yield packed_file(name + (".pdf" if sniff.pdf(streams[stream]) else ""), streams[stream])
    elif stream := next(filter(streams.__contains__, _DOCUMENTS), None):
        yield packed_file(name + _DOCUMENTS[stream], compound_file(streams))


def _packaged_file(name: str, stream: bytes) -> PackedFile:
    """Windows' Packager writes a label and two paths before the file. Other programs write only a length."""
    found = re.match(rb"....\x02\x00([^\0]*)\0[^\0]*\0\0\0\x03\0....[^\0]*\0(....)", stream, re.DOTALL)
    if not found:
        return packed_file(name, stream[4:])
    label = decode(Source(found[1]))[1].rpartition("\\")[2]
    return packed_file(label or name, stream[found.end() : found.end() + int.from_bytes(found[2], "little")])


def _objects_of_slides(stream: bytes) -> Iterator[bytes]:
    at = 0
    while at + _RECORD_HEADER.size <= len(stream):
        flags, kind, size = _RECORD_HEADER.unpack_from(stream, at)
        at += _RECORD_HEADER.size + size
        if kind == _OBJECT_RECORD:
            record = stream[at - size : at]
            yield zlib.decompressobj().decompress(record[4:], MAX_UNPACKED) if flags >> 4 else record

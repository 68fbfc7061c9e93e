"""The files of zip and tar archives. Links, devices and folders are no documents."""

import io
import posixpath
import stat
import struct
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from wfind_index.extract.members.model import MAX_MEMBERS, PackedFile, packed_file
from wfind_index.extract.source import MAX_UNPACKED, Unreadable

_LOCAL_MARK, _DIRECTORY_MARK = b"PK\x03\x04", b"PK\x01\x02"
_LOCAL_HEADER = struct.Struct("<6xHH4xIIIHH")
_ENCRYPTED, _SIZES_FOLLOW, _UTF8_NAME = 1, 8, 0x800  # flags
_EXTRA_HEADER = struct.Struct("<HH")
_UNICODE_PATH = 0x7075  # an extra field
_STEP = 1 << 16


def zip_entries(file: IO[bytes]) -> Iterator[PackedFile]:
    try:
        archive, encoding = _open_zip(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        archive = None
    # Without its own directory, zipfile may find that of a zip file stored inside it.
    if archive is None or min((info.header_offset for info in archive.infolist()), default=0) != 0:
        file.seek(0)
        yield from _salvage(file.read())
        raise Unreadable("damaged: its zip directory is missing or broken; the file may be cut short")
    for info in archive.infolist():
        if not (info.filename.endswith(("/", "\\")) or stat.S_ISLNK(info.external_attr >> 16)):
            modified = time.mktime((*info.date_time, 0, 0, -1))
            written = info.orig_filename.encode("utf-8" if info.flag_bits & _UTF8_NAME else encoding)
            name = _unicode_path(written, info.extra) or info.filename
            yield PackedFile(name, info.file_size, partial(_open_member, archive, info), modified)


def _unicode_path(name: bytes, extra: bytes) -> str:
    """The name that Windows' zip programs give beside the one in their code page. zipfile reads it from Python 3.12."""
    current = struct.pack("<BI", 1, zlib.crc32(name))  # else the member was renamed by a program that kept the field
    at = 0
    while at + _EXTRA_HEADER.size <= len(extra):
        kind, size = _EXTRA_HEADER.unpack_from(extra, at)
        at += _EXTRA_HEADER.size + size
        if kind == _UNICODE_PATH and (field := extra[at - size : at]).startswith(current):
            return field.removeprefix(current).decode("utf-8", "replace")
    return ""


def _open_zip(file: IO[bytes]) -> tuple[zipfile.ZipFile, str]:
    """With the encoding of its names. macOS and Linux write UTF-8 without saying so."""
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8"), "utf-8"
    except UnicodeDecodeError:
        return zipfile.ZipFile(file), "cp437"


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & _ENCRYPTED:
        raise Unreadable("encrypted: it needs a password")
    try:
        return archive.open(info)
    except NotImplementedError as error:
        raise Unreadable(f"packed by a method that cannot be read (zip method {info.compress_type})") from error


def _salvage(data: bytes) -> Iterator[PackedFile]:
    """The whole files at the start of a zip file, found by the header in front of each. zipfile cannot do this."""
    at = 0
    while data.startswith(_LOCAL_MARK, at) and at + _LOCAL_HEADER.size <= len(data):
        flags, method, checksum, packed_size, _, name_size, extra_size = _LOCAL_HEADER.unpack_from(data, at)
        at += _LOCAL_HEADER.size
        written, extra = data[at : at + name_size], data[at + name_size : at + name_size + extra_size]
        name = _unicode_path(written, extra) or written.decode("utf-8", "replace")
        at += name_size + extra_size
        content = None
        if method == zipfile.ZIP_DEFLATED and not flags & _ENCRYPTED:
            content, at = _inflate(data, at)
        elif method == zipfile.ZIP_STORED and not flags & (_ENCRYPTED | _SIZES_FOLLOW):
            content, at = data[at : at + packed_size], at + packed_size
        if content is not None and flags & _SIZES_FOLLOW:
            at += 4 * data.startswith(b"PK\x07\x08", at)
            checksum = int.from_bytes(data[at : at + 4], "little")
            at += 12 if data.startswith((_LOCAL_MARK, _DIRECTORY_MARK), at + 12) else 20  # sizes of 4 or 8 bytes
        if name.endswith("/") and content is None:
            at = data.find(_LOCAL_MARK, at)
        elif content is None or zlib.crc32(content) != checksum:
            raise Unreadable(f"damaged: it breaks off in {name}")
        elif not name.endswith("/"):
            yield packed_file(name, content)


def _inflate(data: bytes, at: int) -> tuple[bytes | None, int]:
    """A deflate stream's content and its end; None if it is not whole."""
    stream, content = zlib.decompressobj(-zlib.MAX_WBITS), io.BytesIO()
    while not stream.eof and at < len(data) and content.tell() <= MAX_UNPACKED:
        piece = data[at : at + _STEP]
        try:
            content.write(stream.decompress(piece))
        except zlib.error:
            break
        at += len(piece) - len(stream.unused_data)
    return content.getvalue() if stream.eof else None, at


def tar_entries(file: IO[bytes]) -> Iterator[PackedFile]:
    """Of several with one name, as `tar -u` leaves them, the last is the file."""
    with tarfile.open(fileobj=file, mode="r:", encoding="utf-8") as archive:
        files: dict[str, PackedFile] = {}
        with suppress(tarfile.ReadError):
            for info in archive:
                # A hard link is how tar stores the second name of a file.
                linked = files.get(_tar_path(info.linkname)) if info.islnk() else None
                files.pop(path := _tar_path(info.name), None)
                if info.isreg():
                    files[path] = PackedFile(info.name, info.size, partial(_open_file, archive, info), info.mtime)
                elif linked:
                    files[path] = linked._replace(name=info.name, modified=info.mtime)
                if len(files) > MAX_MEMBERS:
                    break
        yield from files.values()
        # tarfile takes a missing or broken header for the end.
        file.seek(archive.offset)
        if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise Unreadable("damaged: it breaks off before its end")


def _tar_path(name: str) -> str:
    return posixpath.normpath(name).lstrip("/")


def _open_file(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    file = archive.extractfile(info)
    assert file
    return file

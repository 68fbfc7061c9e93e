"""Writers for the two kinds of container that office documents come in."""

import io
import struct
import zipfile

_END, _FREE, _FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def compound_file(streams):
    """An OLE file of up to three streams, each padded to 4,096 bytes so that it needs no mini stream."""
    table, body = [_FAT, _END], b""
    entries = [_directory_entry("Root Entry", 5, _FREE, 1, _END, 0)]
    for number, name in enumerate(sorted(streams, key=lambda name: (len(name), name.upper())), 1):
        content = streams[name].ljust(4096, b"\0")
        sectors = -(-len(content) // 512)
        sibling = number + 1 if number < len(streams) else _FREE
        entries.append(_directory_entry(name, 2, sibling, _FREE, len(table), len(content)))
        table += [*range(len(table) + 1, len(table) + sectors), _END]
        body += content.ljust(sectors * 512, b"\0")
    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16)
    header += struct.pack("<5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, _END, 0, _END, 0, 0)
    allocation = struct.pack(f"<{len(table)}I", *table)
    return header.ljust(512, b"\xff") + allocation.ljust(512, b"\xff") + b"".join(entries).ljust(512, b"\0") + body


def _directory_entry(name, kind, sibling, child, start, size):
    encoded = name.encode("utf-16-le") + b"\0\0"
    return struct.pack("<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, _FREE, sibling, child, start, size)

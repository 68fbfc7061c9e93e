"""Writing an OLE compound file, which olefile cannot. In a doc or xls file, an embedded document is only a folder."""

import struct
from collections.abc import Mapping

_SECTOR = 4096  # also the least size of a stream, since smaller ones would need a second allocation table
_FREE, _END, _TABLE = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD
_ROOT, _STREAM = 5, 2
_TABLES_IN_HEADER = 109


def compound_file(streams: Mapping[str, bytes]) -> bytes:
    sectors, following = bytearray(), list[int]()

    def add(data: bytes) -> int:
        first, count = len(following), -(-len(data) // _SECTOR)
        following.extend([*range(first + 1, first + count), _END])
        sectors.extend(data.ljust(count * _SECTOR, b"\0"))
        return first

    directory = _entry("Root Entry", _ROOT, _FREE, 1, _END, 0)
    for number, name in enumerate(sorted(streams, key=lambda name: (len(name), name.upper())), 1):
        data = streams[name].ljust(_SECTOR, b"\0")
        directory += _entry(name, _STREAM, number + 1 if number < len(streams) else _FREE, _FREE, add(data), len(data))
    directory_start = add(directory)
    used = len(following)
    tables = range(used, used - (-used // (_SECTOR // 4 - 1)))
    following += [_TABLE] * len(tables)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 0x3E, 4, 0xFFFE, 12, 6)
    header += _numbers([used - directory_start, len(tables), directory_start, 0, _SECTOR, _END, 0, _END, 0])
    header += _numbers([*tables, *[_FREE] * (_TABLES_IN_HEADER - len(tables))])
    return header.ljust(_SECTOR, b"\0") + sectors + _numbers(following).ljust(len(tables) * _SECTOR, b"\xff")


def _entry(name: str, kind: int, sibling: int, child: int, start: int, size: int) -> bytes:
    encoded = name.encode("utf-16-le") + b"\0\0"
    return struct.pack("<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, _FREE, sibling, child, start, size)


def _numbers(numbers: list[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)

"""What each kind of container gives, and the limits on opening one."""

import io
from collections.abc import Callable
from typing import IO, NamedTuple

# For a container and all the containers in it together. The source of Linux has about 90,000 files and 1.5 GB.
MAX_MEMBERS = 150_000
MAX_TOTAL = 2 << 30  # bytes, unpacked
MAX_DEPTH = 8  # containers inside one another


class PackedFile(NamedTuple):
    """One file of a container, not yet read."""

    name: str  # as the container has it: it may repeat, be absolute or lead upwards
    size: int
    open: Callable[[], IO[bytes]]  # raises Unreadable if it is encrypted
    modified: float | None = None
    charset: str = ""


class Member(NamedTuple):
    path: str  # "!/inner.zip!/a.txt"; "" for the outermost container
    size: int
    data: bytes | None = None  # None if it could not be had, or is huge and holds no text
    sample: bytes = b""  # then its first bytes
    problem: str = ""  # why it could not be had; of a container, why its members are not all there
    modified: float | None = None
    charset: str = ""


def packed_file(name: str, data: bytes, modified: float | None = None, charset: str = "") -> PackedFile:
    return PackedFile(name, len(data), lambda: io.BytesIO(data), modified, charset)

"""Replacing a file so that its readers see the old one or the new one, never a part."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO


@contextmanager
def replacing(name: str, mode: int | None = None, group: int | None = None) -> Iterator[IO[bytes]]:
    """A file that takes the place of the one so named, once it is complete. Without `mode`, the old one's stays."""
    if os.path.exists(name) and not os.path.isfile(name):
        with open(name, "wb") as stream:  # a pipe or a device must not be replaced
            yield stream
        return
    path = os.path.realpath(name)
    if mode is None and os.path.exists(path):
        mode = stat.S_IMODE(os.stat(path).st_mode)
    draft = os.path.join(os.path.dirname(path), f".wfind-{os.urandom(6).hex()}.part")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if mode is None else 0o600), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        set_access(draft, mode, group)
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from error
    finally:
        with suppress(OSError):
            os.unlink(draft)


def set_access(path: str, mode: int | None, group: int | None) -> None:
    try:
        if group is not None:
            os.chown(path, -1, group)
    except PermissionError as error:
        raise OSError(error.errno, f"you may not give it to the group {group} (-group)", path) from error
    if mode is not None:
        os.chmod(path, mode)

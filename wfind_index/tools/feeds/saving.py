"""Replacing a file so that its readers see the old one or the new one, never a part."""

import os
import stat
from contextlib import suppress

BACKUP_SUFFIX = ".bak"


def save(path: str, data: bytes, mode: int | None = None, group: int | None = None) -> bool:
    """Says whether the content changed; only then is the old file kept as the backup.

    Without `mode` or `group`, those of the old file stay.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as stream:  # a pipe or a device must not be replaced
            stream.write(data)
        return True
    path = os.path.realpath(path)
    if not os.path.exists(path):
        _replace(path, data, mode, group)
        return True
    with open(path, "rb") as file:
        old, status = file.read(), os.fstat(file.fileno())
    if old == data:
        _set_access(path, mode, group)
        return False
    if mode is None:
        mode = stat.S_IMODE(status.st_mode)
    if group is None and (os.geteuid() == 0 or status.st_gid in os.getgroups()):
        group = status.st_gid
    _replace(path + BACKUP_SUFFIX, old, mode, group)
    _replace(path, data, mode, group)
    return True


def _replace(path: str, data: bytes, mode: int | None, group: int | None) -> None:
    draft = os.path.join(os.path.dirname(path), f".wfind-{os.urandom(6).hex()}")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if mode is None else 0o600), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _set_access(draft, mode, group)
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from error
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _set_access(path: str, mode: int | None, group: int | None) -> None:
    try:
        if group is not None:
            os.chown(path, -1, group)
    except PermissionError as error:
        raise OSError(error.errno, f"you may not give it to the group {group} (-group)", path) from error
    if mode is not None:
        os.chmod(path, mode)

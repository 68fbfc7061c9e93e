"""Saving a feed's output, with the previous file as a backup."""

import os
import stat

from wfind_index.tools.replacing import replacing, set_access

BACKUP_SUFFIX = ".bak"


def save(path: str, data: bytes, mode: int | None = None, group: int | None = None) -> bool:
    """Says whether the content changed; only then is the old file kept as the backup.

    Without `mode` or `group`, those of the old file stay.
    """
    if os.path.isfile(path):
        with open(path, "rb") as file:
            old, status = file.read(), os.fstat(file.fileno())
        if old == data:
            set_access(path, mode, group)
            return False
        if mode is None:
            mode = stat.S_IMODE(status.st_mode)
        if group is None and (os.geteuid() == 0 or status.st_gid in os.getgroups()):
            group = status.st_gid
        with replacing(os.path.realpath(path) + BACKUP_SUFFIX, mode, group) as backup:
            backup.write(old)
    with replacing(path, mode, group) as new:
        new.write(data)
    return True

"""Tells a file that was deleted from one whose disk is not mounted."""

import json
import os
import re
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from wfind_index.store.database import Store
from wfind_index.urls.files import file_path

MOUNT_TABLE = "/proc/self/mountinfo"
_KEY = "mounts"
_SAMPLED_NAMES = 50


class Disk(NamedTuple):
    """What was mounted at a place when it was last crawled."""

    identity: list[int]  # which may change with a restart
    names: list[str]  # some of those at its top


class Mounts:
    """With `force`, every folder is taken as it is now."""

    def __init__(self, store: Store, force: bool) -> None:
        self._store, self._force = store, force
        self._note_real = lru_cache(maxsize=4096)(self._note_mount_above)

    def note(self, folder: str) -> None:
        """Remember the disk that a folder is on."""
        with suppress(OSError):
            self._note_real(os.path.realpath(folder))

    def missing_above(self, path: str) -> str:
        """The mount point above a path whose disk is not there, or ""."""
        real = os.path.realpath(path) + "/"
        for point in [point for point in self._disks if real.startswith(point + "/")]:
            if self._is_missing(point):
                if not self._force:
                    return point
                self._remember(point, None)
        return ""

    def was_on_another_device(self, start: str) -> bool:
        """Format 1 knew only this, and only of starts."""
        device = self._store.meta(f"device {start}")
        return device is not None and not self._force and device != str(os.stat(file_path(start)).st_dev)

    @cached_property
    def _disks(self) -> dict[str, Disk]:
        return {point: Disk(*disk) for point, disk in json.loads(self._store.meta(_KEY) or "{}").items()}

    def _note_mount_above(self, folder: str) -> None:
        if folder == "/":
            return
        if not self._is_mount_point(folder):
            self._note_real(os.path.dirname(folder))
        elif self._force or folder not in self._disks or not self._is_missing(folder):
            with os.scandir(folder) as listing:
                names = (entry.name for entry in listing if not entry.name.startswith((".", "lost+found")))
                self._remember(folder, Disk(identity_of(folder), sorted(islice(names, _SAMPLED_NAMES))))

    def _remember(self, point: str, disk: Disk | None) -> None:
        if self._disks.get(point) != disk:
            self._disks.pop(point, None)
            self._disks.update({point: disk} if disk else {})
            self._store.set_meta(_KEY, json.dumps(self._disks))

    def _is_missing(self, point: str) -> bool:
        disk = self._disks[point]
        try:
            if identity_of(point) == disk.identity:
                return False
        except OSError:
            return True  # a desktop takes the mount point away with the disk
        has_a_name = any(os.path.lexists(os.path.join(point, name)) for name in disk.names)
        return not self._is_mount_point(point) or (bool(disk.names) and not has_a_name)

    def _is_mount_point(self, folder: str) -> bool:
        """A bind mount has the device of the folder around it, so only the system's table shows it."""
        return os.path.ismount(folder) or folder in self._listed

    @cached_property
    def _listed(self) -> set[str]:
        """A disk that is mounted on demand, later than this is read, has a device of its own."""
        try:
            with open(MOUNT_TABLE, "rb") as table:
                escaped = [line.split(b" ")[4] for line in table]
        except OSError:
            return set()
        return {os.fsdecode(re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), one)) for one in escaped}


def identity_of(folder: str) -> list[int]:
    status = os.stat(folder)
    return [status.st_dev, status.st_ino, os.statvfs(folder).f_fsid]

"""Where a project's index of packages lives, and whether it is still current. Every reader runs this."""

import os
from collections.abc import Iterator

from wfind_index.config.folder import home

DEPS = "@deps"
WATCHED = "watched"  # the key under which that index keeps `stamps` of all that it was made from


def upwards(folder: str) -> Iterator[str]:
    """An absolute folder, and each one above it."""
    yield folder
    while folder != (folder := os.path.dirname(folder)):
        yield folder


def deps_folder(project: str) -> str:
    """The project's own path is repeated under ~/.wfind, so that no two share an index."""
    return os.path.join(home(), "projects", project.lstrip("/"), DEPS)


def stamp(path: str) -> str:
    """It differs once a file is written or replaced, or a folder gains or loses an entry.

    A project's own folder does that all day, so FOLDER/*WORD* stands for only the entries with that word.
    """
    try:
        if path.endswith("*"):
            folder, pattern = os.path.split(path)
            return "/".join(sorted(name for name in os.listdir(folder) if pattern.strip("*") in name))
        status = os.stat(path)
    except (OSError, ValueError):  # a NUL in a name that a manifest gave
        return ""
    return f"{status.st_mtime_ns} {status.st_size} {status.st_ino}"


def packed(stamps: dict[str, str]) -> bytes:
    return os.fsencode("\0".join([*stamps, *stamps.values()]))


def still_hold(stamps: bytes) -> bool:
    parts = os.fsdecode(stamps).split("\0")
    half = len(parts) // 2
    return bool(stamps) and list(map(stamp, parts[:half])) == parts[half:]

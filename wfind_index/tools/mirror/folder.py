"""The mirror's folder. Every write goes from one open folder to the next, so no symbolic link can lead it outside."""

import json
import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from wfind_index.errors import UsageError
from wfind_index.tools.mirror.names import Name

NAMES_FILE = ".wfind-mirror.jsonl"
_UNFINISHED = ".wfind-mirror.part"


class Folder:
    def __init__(self, path: str) -> None:
        self.path = path
        os.makedirs(path, exist_ok=True)
        self._top = os.open(path, os.O_RDONLY | os.O_DIRECTORY)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._top)

    def has(self, path: str) -> bool:
        return os.path.isfile(os.path.join(self.path, path))

    def write(self, path: str, data: bytes, modified: float | None = None) -> None:
        """Whole or not at all. A link in the file's own place is replaced, not written through."""
        *folders, name = path.encode().split(b"/")  # UTF-8 in any locale, since the links to it are
        folder, unfinished = self._open(folders), f"{_UNFINISHED}{os.getpid()}"
        try:
            with suppress(FileNotFoundError):
                os.unlink(unfinished, dir_fd=folder)
            with open(os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=folder), "wb") as file:
                file.write(data)
            if modified is not None:
                os.utime(unfinished, (modified, modified), dir_fd=folder)
            os.replace(unfinished, name, src_dir_fd=folder, dst_dir_fd=folder)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(unfinished, dir_fd=folder)
            os.close(folder)

    def _open(self, names: list[bytes]) -> int:
        folder = os.dup(self._top)
        for name in names:
            try:
                with suppress(FileExistsError):
                    os.mkdir(name, dir_fd=folder)
                if stat.S_ISLNK(os.lstat(name, dir_fd=folder).st_mode):
                    raise OSError(0, f"{name.decode()} is a symbolic link, and none is followed")
                inner = os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=folder)
            finally:
                os.close(folder)
            folder = inner
        return folder

    def write_names(self, names: Mapping[str, Name]) -> None:
        lines = (json.dumps({"url": url, **name._asdict()}) + "\n" for url, name in sorted(names.items()))
        self.write(NAMES_FILE, "".join(lines).encode())


def read_names(folder: str) -> dict[str, Name]:
    """What earlier runs called each URL."""
    place = os.path.join(folder, NAMES_FILE)
    if not os.path.isfile(place):
        return {}
    names = {}
    with open(place, "rb") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    entry = json.loads(line)
                    names[entry["url"] + ""] = Name(entry["wanted"], _inside(entry["path"]))
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                raise UsageError(f"{place}, line {number}, is damaged; delete the line or the file") from error
    return names


def _inside(path: str) -> str:
    parts = path.split("/")
    if len(parts) < 2 or {"", ".", ".."}.intersection(parts) or not path.isprintable():
        raise ValueError(path)
    return path

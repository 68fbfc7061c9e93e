"""Where indexes live."""

import os

from wfind_index.config.folder import home
from wfind_index.errors import MissingIndexError, UsageError

DEFAULT = "default"
CACHE = "cache"  # the index that `wfind` uses unless told otherwise
MARKER = ".wfind-indexes"
DATABASE = "wfind-index.db"
_LOCAL_FOLDER = "indexes"
_MAX_NAME_BYTES = 200


def locate(name_or_path: str) -> str:
    """The absolute path of an index's folder, which need not exist."""
    if "/" in name_or_path or os.sep in name_or_path:
        if "://" in name_or_path or "\0" in name_or_path:
            raise UsageError(f"an index is a name or the path of a folder, not '{name_or_path}'")
        return os.path.abspath(os.path.expanduser(name_or_path))
    if not _is_name(name_or_path):
        raise UsageError(
            f"'{name_or_path}' cannot name an index: a name begins with a letter or digit, may also hold . _ and -, "
            f"and has at most {_MAX_NAME_BYTES} bytes. A path needs a slash, as in ./here"
        )
    return os.path.join(indexes_folder(), name_or_path)


def is_pattern(name: str) -> bool:
    return "/" not in name and any(special in name for special in "*?[")


class Selection:
    """The indexes that one value of -index stands for: names, paths and patterns, with commas between them."""

    def __init__(self, value: str) -> None:
        self._home = indexes_folder()
        parts = [value] if "/" in value and os.path.isdir(value) else value.split(",")
        self._parts = list(dict.fromkeys(part if is_pattern(part) else locate(part) for part in parts))
        self.several = len(self._parts) > 1 or is_pattern(self._parts[0])  # even if a pattern matches only one

    def folders(self) -> list[str]:
        """A pattern is matched anew each time, so that a server finds an index that was made after it started."""
        return list(dict.fromkeys(folder for part in self._parts for folder in self._folders_of(part)))

    def _folders_of(self, part: str) -> list[str]:
        if not is_pattern(part):
            return [part]
        from fnmatch import fnmatchcase

        known = {name: folder for name, folder in list_indexes(self._home) if name != CACHE}
        if matched := [folder for name, folder in known.items() if fnmatchcase(name, part)]:
            return matched
        remedy = f"there are: {', '.join(known)}" if known else "make one with: wfind-index crawl FOLDER-OR-URL"
        raise MissingIndexError(f"no index in {self._home} matches '{part}'; {remedy}")

    def spells_out(self, folder: str) -> bool:
        """Whether it was named, rather than matched."""
        return folder in self._parts

    def name_of(self, folder: str) -> str:
        """What -index would take for it."""
        parent, name = os.path.split(folder)
        return name if parent == self._home and _is_name(name) else folder


def indexes_folder() -> str:
    if os.path.exists(os.path.join(_LOCAL_FOLDER, MARKER)):
        return os.path.abspath(_LOCAL_FOLDER)
    return os.path.join(home(), "indexes")


def list_indexes(folder: str = "") -> list[tuple[str, str]]:
    """The name and path of each index that a name reaches from here, by name."""
    folder = folder or indexes_folder()
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [
        (name, os.path.join(folder, name)) for name in names if os.path.isfile(os.path.join(folder, name, DATABASE))
    ]


def init_folder(where: str) -> str:
    """Make `where`/indexes the home of named indexes for commands run in `where`, and return its path."""
    folder = os.path.abspath(os.path.join(where, _LOCAL_FOLDER))
    is_new = not os.path.isdir(folder)
    os.makedirs(folder, exist_ok=True)
    with open(os.path.join(folder, MARKER), "a"):
        pass
    if is_new:  # in a folder that was there before, this would hide the user's own files from git
        with open(os.path.join(folder, ".gitignore"), "w", encoding="utf-8") as file:
            file.write(f"*\n!.gitignore\n!{MARKER}\n")
    return folder


def _is_name(name: str) -> bool:
    allowed = name[:1].isalnum() and all(character.isalnum() or character in "._-" for character in name)
    return allowed and len(name.encode()) <= _MAX_NAME_BYTES

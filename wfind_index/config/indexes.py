"""Where indexes live."""

import os
from collections.abc import Sequence
from contextlib import suppress

from wfind_index.config.folder import home
from wfind_index.config.projects import DEPS, deps_folder, upwards
from wfind_index.errors import MissingIndexError, UsageError

DEFAULT = "default"
CACHE = "cache"  # the index that `wfind` uses unless told otherwise
MARKER = ".wfind-indexes"
DATABASE = "wfind-index.db"
_LOCAL_FOLDER = "indexes"
_MAX_NAME_BYTES = 200


def locate(name_or_path: str, within: str = "") -> str:
    """The absolute path of the folder that a writer takes for it, which need not exist."""
    if "/" in name_or_path or os.sep in name_or_path:
        if "://" in name_or_path or "\0" in name_or_path:
            raise UsageError(f"an index is a name or the path of a folder, not '{name_or_path}'")
        return os.path.abspath(os.path.expanduser(name_or_path))
    if name_or_path == DEPS:
        if folder := deps_index():
            return folder
        raise MissingIndexError(
            f"no project at or above this folder has an index {DEPS}; make one with: wfind-index deps"
        )
    if not _is_name(name_or_path):
        raise UsageError(
            f"'{name_or_path}' cannot name an index: a name begins with a letter or digit, may also hold . _ and -, "
            f"and has at most {_MAX_NAME_BYTES} bytes. A path needs a slash, as in ./here"
        )
    return os.path.join(within or indexes_folder(), name_or_path)


def is_pattern(name: str) -> bool:
    return "/" not in name and any(special in name for special in "*?[")


class Selection:
    """The indexes that one value of -index stands for: names, paths and patterns, with commas between them."""

    def __init__(self, value: str, with_deps: bool = True) -> None:
        self._homes, self._here = homes(), _working_folder() if with_deps else ""
        parts = [value] if "/" in value and os.path.isdir(value) else value.split(",")
        self._parts = {part if is_pattern(part) else locate(part, self._homes[0]): part for part in parts}
        self.target = next(iter(self._parts))  # of a writer
        self.several = len(self._parts) > 1 or is_pattern(self.target)  # even if a pattern matches only one

    def folders(self) -> list[str]:
        """Those to read. They are found anew each time, so that a server sees an index that was made after it began."""
        return list(dict.fromkeys(folder for part in self._parts for folder in self._folders_of(part)))

    def _folders_of(self, part: str) -> list[str]:
        if not is_pattern(part):
            typed = self._parts[part]
            if typed == DEFAULT and (deps := self._deps()):
                return [*filter(None, [self._find(typed)]), deps]
            return [self._find(typed) or part if _is_name(typed) else part]
        from fnmatch import fnmatchcase

        known = {name: folder for name, folder in list_indexes(self._homes, self._here) if name != CACHE}
        if matched := [folder for name, folder in known.items() if fnmatchcase(name, part)]:
            return matched
        remedy = f"there are: {', '.join(known)}" if known else "make one with: wfind-index crawl FOLDER-OR-URL"
        raise MissingIndexError(f"no index in {' or '.join(self._homes)} matches '{part}'; {remedy}")

    def _deps(self) -> str:
        return self._here and deps_index(self._here)

    def _find(self, name: str) -> str:
        return next(filter(_is_index, (os.path.join(folder, name) for folder in self._homes)), "")

    def spells_out(self, folder: str) -> bool:
        """Whether it was named, rather than matched."""
        return any(self._folders_of(part)[0] == folder for part in self._parts if not is_pattern(part))

    def name_of(self, folder: str) -> str:
        """What a reader's -index would take for it."""
        parent, name = os.path.split(folder)
        if name == DEPS and folder == self._deps():
            return name
        return name if _is_name(name) and (parent == self._homes[0] or self._find(name) == folder) else folder


def homes() -> list[str]:
    """Where names are looked up: a project's `indexes`, if the working folder is in one, and then the user's own."""
    own = os.path.join(home(), "indexes")
    for folder in upwards(here := _working_folder()):
        with suppress(OSError):
            owner = os.stat(os.path.join(folder, _LOCAL_FOLDER, MARKER)).st_uid
            if folder == here or owner == os.geteuid():  # one in /tmp must not draw other people's crawls
                return list(dict.fromkeys([os.path.join(folder, _LOCAL_FOLDER), own]))
    return [own]


def _working_folder() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:
        return "/"


def deps_index(folder: str = "") -> str:
    """That of the nearest project which has one, at or above this folder or the working one; else empty."""
    return next(filter(_is_index, map(deps_folder, upwards(folder or _working_folder()))), "")


def indexes_folder() -> str:
    """Where a writer puts a named index."""
    return homes()[0]


def project_of(index_folder: str) -> str:
    """The folder of the project that keeps this index; empty if none does."""
    project, name = os.path.split(os.path.dirname(index_folder))
    return project if name == _LOCAL_FOLDER and keeps_indexes(project) else ""


def keeps_indexes(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, _LOCAL_FOLDER, MARKER))


def list_indexes(folders: Sequence[str] = (), here: str | None = None) -> list[tuple[str, str]]:
    """The name and path of each index that a name reaches from here, by name."""
    found = {
        name: os.path.join(folder, name)
        for folder in reversed(folders or homes())
        for name in (os.listdir(folder) if os.path.isdir(folder) else ())
        if _is_index(os.path.join(folder, name))
    }
    deps = deps_index() if here is None else here and deps_index(here)
    return sorted(found.items()) + [(DEPS, deps)] * bool(deps)


def _is_index(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, DATABASE))


def init_folder(where: str) -> str:
    """Make `where`/indexes the home of named indexes for commands run in or below `where`, and return its path."""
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

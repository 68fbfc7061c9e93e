"""Where indexes live."""

import os

from wfind_index.config.folder import home
from wfind_index.errors import UsageError

DEFAULT = "default"
CACHE = "cache"  # the index that `wfind` uses unless told otherwise
MARKER = ".wfind-indexes"
DATABASE = "wfind-index.db"
_LOCAL_FOLDER = "indexes"
_MAX_NAME_BYTES = 200


def locate(name_or_path: str | None, fallback: str = DEFAULT) -> str:
    """The absolute path of an index's folder, which need not exist.

    $WFIND_INDEX stands in for the name `default` only, so that it never draws `wfind` out of its cache.
    """
    if name_or_path is None:
        name_or_path = (os.environ.get("WFIND_INDEX") if fallback == DEFAULT else None) or fallback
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


def indexes_folder() -> str:
    if os.path.exists(os.path.join(_LOCAL_FOLDER, MARKER)):
        return os.path.abspath(_LOCAL_FOLDER)
    return os.path.join(home(), "indexes")


def list_indexes() -> list[tuple[str, str]]:
    """The name and path of each index that a name reaches from here, by name."""
    folder = indexes_folder()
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

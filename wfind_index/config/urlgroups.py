"""The files in ~/.wfind/urlgroups: URL prefixes, domains and `include NAME`, one a line."""

import os

from wfind_index.arguments.values import suggestion
from wfind_index.config.folder import home, read_lines
from wfind_index.errors import UsageError
from wfind_index.urls.groups import UrlGroup

BLACKLIST = "blacklist"
MAX_INCLUDE_DEPTH = 50


def load_group(name: str) -> UrlGroup:
    return UrlGroup(_entries(name, (), set(), ""))


def blacklist() -> UrlGroup:
    """The URLs that are never fetched; empty if the user has no such group."""
    return load_group(BLACKLIST) if os.path.lexists(os.path.join(_folder(), BLACKLIST)) else UrlGroup(())


def _folder() -> str:
    return os.path.join(home(), "urlgroups")


def _entries(name: str, includers: tuple[str, ...], done: set[str], place: str) -> list[str]:
    """`place` begins each message: the line that included this group."""
    if name in includers:
        raise UsageError(f"{place}URL groups include each other in a loop: {' -> '.join((*includers, name))}")
    if len(includers) > MAX_INCLUDE_DEPTH:
        raise UsageError(f"{place}URL groups are included deeper than the limit of {MAX_INCLUDE_DEPTH}")
    if name in done:
        return []
    done.add(name)
    path = os.path.join(_folder(), name)
    is_file_name = name == os.path.basename(name) and name.strip(".") and name.isprintable()
    lines = read_lines(path) if is_file_name else None
    if lines is None:
        known = os.listdir(_folder()) if os.path.isdir(_folder()) else []
        raise UsageError(f"{place}there is no URL group '{name}' in {_folder()}{suggestion(name, known)}")
    entries = []
    for number, line in lines:
        first, *rest = line.partition("#")[0].split()
        if first.lower() != "include":
            entries += [first, *rest]
        elif not rest:
            raise UsageError(f"{path}, line {number}: include needs the name of a URL group")
        else:
            for included in rest:
                entries += _entries(included, (*includers, name), done, f"{path}, line {number}: ")
    return entries

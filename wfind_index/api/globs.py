"""Which documents a grep reads, by ripgrep's -g and GNU grep's --include and --exclude."""

import os
import re
from collections.abc import Iterable, Sequence

from wfind_index.crawl.scope.ignore_patterns import Patterns
from wfind_index.errors import UsageError
from wfind_index.urls.files import file_url, unquote_bytes

MOST_ALTERNATIVES = 1000  # that the braces of one glob stand for

_BRACES = re.compile(r"(?<!\\)\{([^{}]*)\}")


class Globs:
    """In both lists the last glob that matches decides, and one that begins with ! leaves out."""

    def __init__(self, paths: Sequence[str], names: Sequence[str], roots: Sequence[str]) -> None:
        """`names` are GNU grep's, and see only the last name. `paths` are ripgrep's, and may leave out a folder.

        A path begins at one of the `roots`, which are starts and prefixes, or at the working folder.
        """
        self._roots = roots
        self._paths = [_patterns(_without_braces(glob)) for glob in paths][::-1]
        self._takes_other_paths = all(glob.startswith("!") for glob in paths)
        self._names = _patterns(names)
        self._takes_other_names = not names or names[0].startswith("!")
        self._working_folder = file_url(".").rstrip("/") + "/"

    def take(self, url: str) -> bool:
        url = url.partition("?")[0]
        by_name = self._names.ignore(unquote_bytes(url.rpartition("/")[2]))
        if not (self._takes_other_names if by_name is None else by_name):
            return False
        folders = [folder for root in self._roots if url.startswith(folder := _folder_of(root, url))]
        top = max(folders, key=len, default="/".join(url.split("/", 3)[:3]) + "/")
        bases = {top, *folders, self._working_folder}
        below = [url[: at + 1] for at in range(len(top), len(url)) if url[at] == "/"]
        if any(self._verdict(folder, bases) is False for folder in below):
            return False
        by_path = self._verdict(url, bases)
        return self._takes_other_paths if by_path is None else by_path

    def _verdict(self, url: str, bases: set[str]) -> bool | None:
        paths = [unquote_bytes(url[len(base) :]) for base in bases if url.startswith(base)]
        verdicts = (glob.ignore(path) for glob in self._paths for path in paths)
        return next((verdict for verdict in verdicts if verdict is not None), None)


def _folder_of(root: str, url: str) -> str:
    return f"{root}/" if url.startswith(f"{root}/") else root[: root.rfind("/") + 1]


def _patterns(globs: Iterable[str]) -> Patterns:
    """They are written as in .gitignore, where a match is what `ignore` says yes to, but # begins no comment."""
    return Patterns([os.fsencode(re.sub("^#", r"\\#", glob)) for glob in globs])


def _without_braces(glob: str) -> list[str]:
    waiting, plain = [glob], []
    while waiting:
        if found := _BRACES.search(one := waiting.pop()):
            waiting += [one[: found.start()] + choice + one[found.end() :] for choice in found[1].split(",")]
        else:
            plain.append(one)
        if len(waiting) + len(plain) > MOST_ALTERNATIVES:
            raise UsageError(f"the glob {glob} has more than the limit of {MOST_ALTERNATIVES:,} alternatives")
    return plain

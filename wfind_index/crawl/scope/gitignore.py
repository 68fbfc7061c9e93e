"""What git would ignore in the local folders of a crawl."""

import os
import subprocess
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from wfind_index.crawl.scope.ignore_patterns import Patterns
from wfind_index.fetch.logins import saved_text
from wfind_index.urls.files import file_path, folders_above

_REMEMBERED_FOLDERS = 4096
_ELSEWHERE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")  # set when we run in a hook of another repository


class _Repository:
    """What only git knows. Without the program, nothing is tracked and every setting has its default."""

    def __init__(self, top: str) -> None:
        self.top = top

    def _ask(self, *arguments: str) -> str:
        # A repository's own settings may name a program as its monitor, which git would run.
        command = ["git", "-C", self.top, "-c", "core.fsmonitor=false", *arguments]
        environment = {name: value for name, value in os.environ.items() if name not in _ELSEWHERE}
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, timeout=60)
        except (OSError, subprocess.TimeoutExpired):
            return ""
        return os.fsdecode(done.stdout).removesuffix("\n")

    @cached_property
    def ignore_case(self) -> bool:
        return self._ask("config", "--type=bool", "core.ignoreCase") == "true"

    def exclude_files(self) -> list[str]:
        """The user's, then the repository's."""
        settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
        users = self._ask("config", "--type=path", "core.excludesFile") or f"{settings}/git/ignore"
        own = self._ask("rev-parse", "--git-path", "info/exclude") or ".git/info/exclude"
        return [os.path.join(self.top, name) for name in (users, own)]

    def tracks(self, path: str) -> bool:
        """Whether git tracks this file, or one in this folder. No pattern bears on those."""
        return path[len(self.top) :].removesuffix("/") in self._tracked

    @cached_property
    def _tracked(self) -> set[str]:
        tracked: set[str] = set()
        for name in self._ask("ls-files", "-z").split("\0"):
            while name and name not in tracked:
                tracked.add(name)
                name = name.rpartition("/")[0]
        return tracked


class _Folder(NamedTuple):
    """The rules that hold inside a folder."""

    patterns: tuple[tuple[str, Patterns], ...] = ()  # each with the folder that it starts at; the strongest last
    repository: _Repository | None = None
    ignored: bool = False


class GitIgnore:
    """`starts` are the URLs of the crawl's folders, and may grow. They are never ignored, since the user named them."""

    def __init__(self, starts: set[str]) -> None:
        self._starts = starts
        self._rules = lru_cache(maxsize=_REMEMBERED_FOLDERS)(self._read_rules)
        # Git, too, goes by where a folder really is.
        self._real_path = cache(lambda url: os.path.join(os.path.realpath(file_path(url)), ""))

    def ignores(self, url: str) -> bool:
        start = next(filter(self._starts.__contains__, _folders_up_from(_parent(url))), "")
        if not start or url in self._starts:
            return False
        top = self._real_path(start)
        path = top + file_path(url)[len(file_path(start)) :]
        around = self._rules(top, _parent(path))
        return _is_ignored(path, around) and not (around.repository and around.repository.tracks(path))

    def ignores_start(self, start: str) -> bool:
        """By the rules above it in its repository, or by a * of its own."""
        folder = self._real_path(start)
        top = next((above for above in _folders_up_from(folder) if os.path.lexists(above + ".git")), folder)
        rules = self._rules(top, folder)
        if rules.repository and (top == folder or rules.repository.tracks(folder)):
            return rules.ignored
        return _is_ignored(folder + "any name at all", rules)

    def _read_rules(self, top: str, folder: str) -> _Folder:
        if os.path.lexists(folder + ".git"):
            own = _Repository(folder)
            patterns = tuple(rule for name in own.exclude_files() for rule in _read(name, folder, own))
            rules = _Folder(patterns, own)
        elif len(folder) > len(top) or any(os.path.lexists(above + ".git") for above in _folders_up_from(folder)):
            rules = self._rules(top, _parent(folder))
        else:
            rules = _Folder()
        around = self._rules(top, _parent(folder)) if len(folder) > len(top) else None
        return _Folder(
            rules.patterns + _read(folder + ".gitignore", folder, rules.repository),
            rules.repository,
            around is not None and _is_ignored(folder, around),
        )


def _is_ignored(path: str, around: _Folder) -> bool:
    if around.ignored or not around.patterns:
        return around.ignored
    if path.endswith("/") and os.path.islink(path[:-1]):
        path = path[:-1]  # to git a symbolic link is a file
    verdicts = (patterns.ignore(os.fsencode(path[len(base) :])) for base, patterns in reversed(around.patterns))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _read(path: str, base: str, repository: _Repository | None) -> tuple[tuple[str, Patterns], ...]:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ()
    lines = os.fsencode(saved_text(path)).split(b"\n")
    return ((base, Patterns(lines, bool(repository and repository.ignore_case))),)


def _parent(path: str) -> str:
    return path[: path.rfind("/", 0, -1) + 1]


@lru_cache(maxsize=_REMEMBERED_FOLDERS)
def _folders_up_from(folder: str) -> list[str]:
    """It comes first itself."""
    return [folder, *folders_above(folder)]

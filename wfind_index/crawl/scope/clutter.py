"""What lies in a folder but is not its owner's writing: what git ignores, installed packages and caches."""

from functools import cache

from wfind_index.arguments.option import Settings
from wfind_index.crawl.scope import installed
from wfind_index.crawl.scope.gitignore import GitIgnore
from wfind_index.language import options
from wfind_index.urls.files import folders_above


class Clutter:
    """`starts` are the URLs of the crawl's folders, and may grow. One that is clutter itself is taken whole."""

    def __init__(self, starts: set[str], settings: Settings) -> None:
        self._starts = starts
        self._git = GitIgnore(starts) if settings[options.GITIGNORE] else None
        self._skips_installed = installed.are_left_out(settings)
        self._is_taken_whole = cache(self._is_clutter)

    def rule(self, url: str) -> str:
        if url in self._starts:
            return ""
        if self._skips_installed and url.endswith("/") and installed.is_installed(url):
            rule = "installed"
        elif self._git and self._git.ignores(url):
            rule = "gitignore"
        else:
            return ""
        start = next(filter(self._starts.__contains__, folders_above(url)), "")
        return rule if start and not self._is_taken_whole(start) else ""

    def _is_clutter(self, start: str) -> bool:
        if any(map(installed.is_installed, (start, *folders_above(start)[:-2]))):
            return True
        return self._git is not None and self._git.ignores_start(start)

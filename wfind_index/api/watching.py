"""Keeping the folders of some indexes up to date, for as long as it runs."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

import watchfiles

from wfind_index.api.refreshing import Refreshed, chosen_prefixes, local_starts, refresh_index
from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.errors import BusyError, UsageError
from wfind_index.fetch.files import VERSION_CONTROL
from wfind_index.language.commands.refresh import LOCAL
from wfind_index.urls.files import file_path, file_url

_TICK_MS = 500  # between looks at the starts themselves, and between tries at a busy index
_QUIET_MS = 200  # saving one file takes an editor several steps


def keep_current(sessions: Sessions, settings: Settings, on_crawl: Callable[[Refreshed], None]) -> None:
    """Refreshes as asked, and from then on each folder in which something changes."""
    prefixes = chosen_prefixes(sessions, settings)

    def starts() -> list[str]:
        with sessions.reading() as stores:
            return [start for store in stores for start in local_starts(store, prefixes)]

    if not starts():
        raise UsageError(f"the index {sessions.name} has no folder or file to watch; a plain refresh repeats the rest")
    due = dict.fromkeys(sessions.folders, (settings, prefixes))
    local, changed = settings.replace(LOCAL, True), set()
    for touched in _touched(starts, sessions.folders):
        sessions.stop_if_cancelled()
        changed |= touched
        if changed and not due:
            due, changed = dict.fromkeys(sessions.folders, (local, sorted(changed))), set()
        for folder, asked in list(due.items()):
            with suppress(BusyError):
                for crawl in refresh_index(sessions.only(folder), *asked, None):
                    on_crawl(crawl)
                del due[folder]


def _touched(starts: Callable[[], list[str]], indexes: list[str]) -> Iterator[set[str]]:
    """At each tick, the starts under which something has changed. The first comes once all are being watched."""
    ours = tuple(os.path.join(path, "") for folder in indexes for path in (folder, os.path.realpath(folder)))

    def matters(_: watchfiles.Change, path: str) -> bool:
        return not (f"{path}/".startswith(ours) or VERSION_CONTROL.intersection(path.split("/")))

    places, replaced = _identities(starts()), set[str]()
    while True:
        events = watchfiles.watch(
            *(file_path(start) for start, identity in places.items() if identity),
            watch_filter=matters, step=_QUIET_MS, rust_timeout=_TICK_MS, yield_on_timeout=True,
            ignore_permission_denied=True,
        )  # fmt: skip
        with closing(events), suppress(FileNotFoundError):  # it went just now
            for changes in events:
                urls = [file_url(path) for _, path in changes]
                yield replaced | {start for start in places if any(f"{url}/".startswith(start) for url in urls)}
                replaced = set()
                if _identities(starts()) != places:
                    break
        # A build or an editor has put a new one in a start's place, and the system's watch went with the old.
        before, places = places, _identities(starts())
        replaced |= {start for start in places if places[start] != before.get(start)}


def _identities(starts: list[str]) -> dict[str, tuple[int, int] | None]:
    """An inode is soon used again, so the time of its last change counts too."""
    found: dict[str, tuple[int, int] | None] = dict.fromkeys(starts)
    for start in starts:
        with suppress(OSError):
            status = os.stat(file_path(start))
            found[start] = status.st_ino, status.st_ctime_ns
    return found

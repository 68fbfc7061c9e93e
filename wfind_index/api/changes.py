"""What the last run did to the documents."""

from collections.abc import Iterator, Sequence
from difflib import unified_diff
from typing import NamedTuple

from wfind_index.api.hits import iso_time, optional_time
from wfind_index.api.session import Sessions
from wfind_index.query.lines import shown
from wfind_index.store import history
from wfind_index.store.database import Store
from wfind_index.store.documents import Content


class Change(NamedTuple):
    url: str
    change: str  # added, changed or removed
    diff: str | None = None  # if asked for: unified, without its two header lines


class Run(NamedTuple):
    command: str
    started: str
    finished: str | None


def changes(sessions: Sessions, prefixes: Sequence[str], context: int | None) -> Iterator[Change]:
    """With a `context`, each change has its diff."""

    def listed(stores: Sequence[Store]) -> Iterator[Change]:
        for store in stores:
            last = history.last_run(store)
            for change in history.changes(store, last.id) if last else ():
                if change.url.startswith(tuple(prefixes) or ""):
                    yield Change(change.url, change.change, None if context is None else _diff(change, context))

    return sessions.stream(listed)


def last_run(sessions: Sessions) -> Run | None:
    with sessions.reading() as stores:
        runs = [run for store in stores if (run := history.last_run(store))]
    run = max(runs, key=lambda run: run.started, default=None)
    return Run(run.command, iso_time(run.started), optional_time(run.finished)) if run else None


def _diff(change: history.Change, context: int) -> str:
    if change.change != "changed":
        return ""
    if change.before is None or change.after is None:
        return "(the earlier version is no longer kept: -keep)"
    lines = list(unified_diff(_lines(change.before), _lines(change.after), n=context, lineterm=""))
    return "\n".join(lines[2:]) or "(the bytes differ, but the text is the same)"


def _lines(content: Content) -> list[str]:
    return shown(content.text, content.details.paged).splitlines()

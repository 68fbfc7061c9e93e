"""Keeping an index of packages current: for `deps`, for `refresh`, and before any reader reads."""

import os
import time
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from wfind_index.arguments.option import Settings
from wfind_index.config import projects
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.errors import StoreError, UsageError, WfindWarning
from wfind_index.language.commands.deps import ALL, DEPS
from wfind_index.language.parser import parse
from wfind_index.packages import updating
from wfind_index.packages.ledger import Ledger
from wfind_index.packages.updating import Found
from wfind_index.store.base.lock import setting_up
from wfind_index.store.database import Store
from wfind_index.store.records import documents, frontier
from wfind_index.store.writing import Writer
from wfind_index.urls.files import file_path, file_url


class Session(Protocol):
    store: Store

    @property
    def writer(self) -> Writer: ...


def turn_at(index_folder: str) -> AbstractContextManager[None]:
    """Waits for any other command that is reading the packages, where the index's own lock would refuse."""
    os.makedirs(above := os.path.dirname(index_folder), mode=0o700, exist_ok=True)
    return setting_up(above)


def remember(store: Store, project: str, settings: Settings) -> None:
    """As a saved crawl, without -online: nothing that happens by itself may use the network."""
    saved = frontier.save_crawl(store, DEPS.name, [file_url(project) + "/"], settings.arguments([ALL]))
    frontier.finish_crawl(store, saved.id, 0)


def _look_again(store: Store) -> tuple[Found, Settings]:
    for saved in frontier.saved_crawls(store):
        if saved.command == DEPS.name:
            settings, project = parse(DEPS, saved.arguments).settings, os.path.normpath(file_path(saved.starts[0]))
            return updating.look_at(project, settings[ALL], updating.active_then(store)), settings
    raise StoreError("it no longer knows its project; run `wfind-index deps`")


def bring_up_to_date(session: Session, found: Found, settings: Settings, watch: Watch, whole: bool = False) -> set[str]:
    """Gives the packages that were not read. With `whole`, one that `remove` has taken from is."""
    kept = updating.unchanged(session.store, found, whole)
    if updating.is_current(session.store, found, kept):
        updating.confirm(session.store, found)
    else:
        updating.update(session.writer, found, kept, settings, watch)
    return kept


def refresh(session: Session, watch: Watch) -> CrawlSummary:
    if os.path.basename(session.store.folder) != projects.DEPS:  # or all else in this index would be erased
        raise UsageError("these packages were copied from a project's own index, and only that one is kept current")
    began, before = time.monotonic(), session.writer.tally.copy()
    bring_up_to_date(session, *_look_again(session.store), watch)
    tally, count = session.writer.tally - before, documents.count(session.store)
    changes = tally["added"], 0, count - tally["added"], tally["removed"], 0
    return CrawlSummary(1, count, *changes, {}, [], {}, False, time.monotonic() - began)


def catch_up(store: Store, writing: Callable[[str], AbstractContextManager[Session]]) -> None:
    """For a reader. Raises StoreError if the index is out of date and cannot be written."""
    try:
        with turn_at(store.folder):
            (found, settings), before = _look_again(store), Ledger(store)
            try:
                with writing(DEPS.name) as session:
                    kept = bring_up_to_date(session, found, settings, None)
                    _warn_of_gaps(before, Ledger(session.store), kept)
            except (StoreError, OSError):
                if not updating.is_current(store, found, updating.unchanged(store, found)):
                    raise
    except (StoreError, OSError) as error:
        raise StoreError(f"the project's packages have changed, and cannot be read again now: {error}") from error


def _warn_of_gaps(before: Ledger, after: Ledger, kept: set[str]) -> None:
    """What `deps` itself would have said."""
    had_prose = {held.name for held in before.values() if held.fetched}
    for held in (held for key, held in after.items() if key not in kept):
        gaps = held.problems[:1]
        if held.name in had_prose and not held.fetched:
            gaps.append("`wfind-index deps -online` adds the docs of this version")
        if gaps:
            warnings.warn(f"{held.name} {held.version} was read anew: {'; '.join(gaps)}", WfindWarning, stacklevel=1)

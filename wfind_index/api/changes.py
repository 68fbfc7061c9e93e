"""What runs did to the documents, and each document's versions."""

from collections.abc import Iterator, Sequence
from difflib import unified_diff
from typing import NamedTuple

from wfind_index.api.documents import stored_url
from wfind_index.api.hits import iso_time, optional_time
from wfind_index.api.link_changes import LinkChange, link_changes
from wfind_index.api.past import Moment, local_time, timestamp, warn
from wfind_index.api.session import Sessions
from wfind_index.errors import MissingDocumentError
from wfind_index.extract.model import Details, Extracted
from wfind_index.query.lines import shown
from wfind_index.store import moves
from wfind_index.store.database import Store
from wfind_index.store.figures import activity
from wfind_index.store.history import runs, versions
from wfind_index.store.history.versions import Copy
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.documents import Document
from wfind_index.structure.sections import main_text
from wfind_index.urls.files import display
from wfind_index.urls.prefixes import holds

_TICKS = 1e6  # of a version's id in a second


class Change(NamedTuple):
    url: str
    change: str  # added, changed or removed
    diff: str | None = None  # if asked for: unified, without its two header lines
    at: str = ""
    before: int | None = None  # the ids of the versions, while they are kept
    after: int | None = None
    moved_to: str | None = None  # of a page that was removed because it lives on there
    index: str = ""  # type: ignore[assignment]
    moved_from: str | None = None  # of the page that was added in its place
    links: Sequence[LinkChange] | None = None  # with `diff`: the changes of links that it does not show


class Run(NamedTuple):
    command: str
    started: str
    finished: str | None
    added: int = 0
    changed: int = 0
    removed: int = 0
    changes: Sequence[Change] = ()  # additions last, since a first crawl has thousands


class Version(NamedTuple):
    id: int  # among those of its document; it stays the same when others come and go
    url: str  # where it was when it arrived
    title: str
    size: int
    since: str
    until: str | None  # when it was replaced or removed; None for the current one
    earlier: int  # the number for `show -earlier`; 0 for the current one
    type: str = ""


def changes(
    sessions: Sessions, prefixes: Sequence[str], context: int | None, since: Moment | None, main: bool
) -> Iterator[Change]:
    """With a `context`, each change has its diff."""
    when = None if since is None else timestamp(since)
    prefixes = sessions.settle(prefixes)

    def listed(stores: Sequence[Store]) -> Iterator[Change]:
        for store in stores:
            for change in _of_last_run(store) if when is None else _since(store, when):
                if holds(prefixes, change.url) and not (main and _spares_main_content(store, change)):
                    yield _described(store, change, context, main)

    return sessions.in_turn(lambda single: single.stream(listed))


def _of_last_run(store: Store) -> list[runs.Change]:
    last = runs.last_run(store)
    return runs.changes(store, last.id) if last else []


def _since(store: Store, when: float) -> list[runs.Change]:
    if when < (until := runs.runs_dropped_until(store)):
        warn(f"the history does not reach that far: changes before {local_time(until)} are no longer listed")
    return runs.changes_since(store, when)


def last_run(sessions: Sessions) -> Run | None:
    return next(iter(recent_runs(sessions, 1, 0)), None)


def recent_runs(sessions: Sessions, most: int, most_changes: int) -> list[Run]:
    found = []
    with sessions.reading() as stores:
        totals = [(run, store) for store in stores for run in activity.recent_runs(store, most)]
        if len(stores) > 1:
            totals.sort(key=lambda pair: pair[0].started, reverse=True)
        for run, store in totals[:most]:
            listed = [_described(store, change) for change in runs.first_changes(store, run.id, most_changes)]
            times = iso_time(run.started), optional_time(run.finished)
            found.append(Run(run.command, *times, run.added, run.changed, run.removed, listed))
    return found


def _described(store: Store, change: runs.Change, context: int | None = None, main: bool = False) -> Change:
    home = moves.destination(store, change.url, change.at)
    kept = {copy.content_id: _version_id(copy) for copy in versions.timeline_of(store, home) if copy.since <= change.at}
    both = None if context is None else _both_versions(store, change)
    links = link_changes(*both) if both else []
    return Change(
        change.url,
        change.change,
        diff=None if context is None else _diff_of_change(change, both, links, context, main),
        at=iso_time(change.at),
        before=kept.get(change.before_id or 0),
        after=kept.get(change.after_id or 0),
        moved_to=home if home != change.url and change.change == "removed" else None,
        index=store.name,
        moved_from=_moved_from(store, change, home),
        links=None if context is None else links,
    )


def _moved_from(store: Store, change: runs.Change, home: str) -> str | None:
    if change.change != "added" or change.before_id is None:
        return None
    return next((url for url, left in reversed(moves.former_urls(store, home)) if left <= change.at), None)


def _diff_of_change(
    change: runs.Change, both: tuple[Document, Document] | None, links: Sequence[LinkChange], context: int, main: bool
) -> str:
    if change.before_id is None or change.after_id is None:
        return ""
    if not both:
        return "(the earlier version is no longer kept: -keep)"
    same = "(the bytes differ, but the text is the same)" if change.change == "changed" and not links else ""
    return _diff(*both, context, main) or same


def _both_versions(store: Store, change: runs.Change) -> tuple[Document, Document] | None:
    home = moves.destination(store, change.url, change.at)
    copies = [documents.find(store, home), *documents.earlier_versions(store, home)]
    kept = {copy.record.content_id: copy for copy in copies if copy}
    before, after = kept.get(change.before_id or 0), kept.get(change.after_id or 0)
    return (before, after) if before and after else None


def _spares_main_content(store: Store, change: runs.Change) -> bool:
    both = _both_versions(store, change) if change.change == "changed" else None
    if not both or not all(version.readable for version in both):
        return False
    before, after = _comparable(*both, main=True)
    main = "\n".join(after)  # links have no place in the text, so they are known by their words
    return before == after and not any(link.text in main for link in link_changes(*both))


def versions_of(sessions: Sessions, typed: str) -> list[Version]:
    with sessions.reading() as stores:
        return [version for version, _ in find_versions(stores, typed)]


def diff(sessions: Sessions, typed: str, before: int, after: int, context: int) -> str:
    with sessions.reading() as stores:
        return _diff(find_version(stores, typed, before), find_version(stores, typed, after), context)


def changed_links(sessions: Sessions, typed: str, before: int, after: int) -> list[LinkChange]:
    with sessions.reading() as stores:
        return link_changes(find_version(stores, typed, before), find_version(stores, typed, after))


def find_versions(stores: Sequence[Store], typed: str) -> list[tuple[Version, Document]]:
    """Newest first. Stored redirects are followed, since a page that has moved takes its history along."""
    url = stored_url(stores, typed)
    for store in stores:
        for home in (url, moves.destination(store, url), attempts.final_url(store, url)):
            if copies := versions.timeline_of(store, home):
                return list(_versions(store, home, copies))
    raise MissingDocumentError(f"{display(url)} is not in the index; `wfind-index why` tells why")


def version_at(stores: Sequence[Store], typed: str, when: float) -> tuple[Version, Document] | None:
    """The one that was current then, if it is kept."""
    for version, document in find_versions(stores, typed):
        if version.id <= when * _TICKS and (not version.until or document.record.checked > when):
            return version, document
    return None


def find_version(stores: Sequence[Store], typed: str, version_id: int) -> Document:
    for version, document in find_versions(stores, typed):
        if version.id == version_id:
            return document
    raise MissingDocumentError(f"that version of {display(stored_url(stores, typed))} is no longer kept (-keep)")


def _versions(store: Store, url: str, copies: Sequence[Copy]) -> Iterator[tuple[Version, Document]]:
    current, former = documents.find(store, url), moves.former_urls(store, url)
    stored = [*([current] if current else []), *documents.earlier_versions(store, url)]
    for earlier, (copy, document) in enumerate(zip(reversed(copies), stored, strict=True), 0 if current else 1):
        address = next((old for old, left in former if left > copy.since), url)
        times = iso_time(copy.since), optional_time(copy.replaced)
        record = document.record
        yield Version(_version_id(copy), address, record.title, record.size, *times, earlier, record.type), document


def _version_id(copy: Copy) -> int:
    """Row ids change with a merge, and as the current copy becomes an earlier one. Its time does not."""
    return round(copy.since * _TICKS)


def _diff(before: Document, after: Document, context: int, main: bool = False) -> str:
    old, new = _comparable(before, after, main)
    return "\n".join(list(unified_diff(old, new, n=context, lineterm=""))[2:])


def _comparable(before: Document, after: Document, main: bool) -> list[list[str]]:
    """The lines of both. Texts that two releases made would differ where the pages do not, so those are made anew."""
    texts: list[tuple[str, Details | Extracted]] = [(version.text, version.details) for version in (before, after)]
    if before.record.reader != after.record.reader:
        from wfind_index.store.records.structured import structured

        texts = [(found.text, found) for found in map(structured, (before, after))]
    return [shown(main_text(text, details) if main else text, details.paged).splitlines() for text, details in texts]

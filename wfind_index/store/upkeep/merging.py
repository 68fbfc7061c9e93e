"""Copying one index into another. Each URL's two histories become one, in the order of time."""

import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from heapq import merge as interleave
from itertools import accumulate, pairwise
from typing import NamedTuple

from wfind_index.errors import WfindWarning
from wfind_index.store import moves
from wfind_index.store.base.connection import UNSCRUBBED
from wfind_index.store.content import vectors
from wfind_index.store.content.prepared import prepare
from wfind_index.store.content.texts import Content
from wfind_index.store.database import Store
from wfind_index.store.history import versions
from wfind_index.store.history.versions import Copy
from wfind_index.store.records import attempts, contents, erasures, frontier, members, sources
from wfind_index.store.records.links import edges_from, replace_edges, url_ids
from wfind_index.store.upkeep import erasing
from wfind_index.store.writing import Writer
from wfind_index.urls.members import containers_of


class _Sighting(NamedTuple):
    """At this time, an index saw this copy at the URL, or saw that it was gone."""

    at: float
    copy: Copy | None
    theirs: bool


def merge(source: Store, writer: Writer, watch: Callable[[int, int, str], None] | None) -> None:
    """`watch` is told how many URLs are done, of how many, and the latest."""
    source.begin()
    target = writer.store
    if not vectors.copy(source, target):
        message = f"the vectors of {source.name} were left out, as this index has none; `wfind-index embed` makes them"
        warnings.warn(message, WfindWarning, stacklevel=1)
    erasures.copy_kept_out(source, target)
    tables = "documents", "versions", "history_gaps"
    known = " UNION ".join(["SELECT former_id FROM moves", *(f"SELECT url_id FROM {table}" for table in tables)])
    urls = source.db.execute(f"SELECT id, url FROM urls WHERE id IN ({known})").fetchall()
    for done, (their_id, url) in enumerate(urls, 1):
        _merge_url(source, their_id, url, writer)
        target.commit_if_due()
        if watch:
            watch(done, len(urls), url)
    members.copy(source, target)
    for url_id in members.left_behind(target):
        writer.retire(url_id)
    for attempt in attempts.attempts(source):
        last = attempts.last_attempt(target, attempt.url)
        if last is None or last.at < attempt.at:
            attempts.record(target, attempt._replace(run_id=writer.run_id))
    _add_crawls(source, writer)
    _add_safeguards(source, target)
    _erase_traces(target, [url for _, url in urls if containers_of(url)])


def _erase_traces(target: Store, member_urls: Sequence[str]) -> None:
    """What `remove` took came along in the bytes of its containers, and a mail's subject in its URL."""
    for url in member_urls:
        if (erased := erasures.time_of(target, url)) is None:
            continue
        target.set_meta(UNSCRUBBED, True)
        if versions.timeline_of(target, url):
            erasing.drop_bytes_around(target, url, until=erased)
        else:
            erasing.drop_bytes_around(target, url)
            erasing.erase(target, url_ids(target)[url])


def _merge_url(source: Store, their_id: int, url: str, writer: Writer) -> None:
    target = writer.store
    url_id = url_ids(target)[url]
    ours, theirs = list(_sightings(target, url_id, False)), list(_sightings(source, their_id, True))
    if (erased := erasures.time_of(target, url)) is not None:
        writer.tally["withheld"] += bool(theirs and theirs[-1].copy and theirs[-1].at < erased and not ours)
        theirs = [sighting for sighting in theirs if sighting.at >= erased]
    elif gap := versions.gap(source, their_id):
        versions.note_gap(target, url_id, *gap)
    if not theirs:
        return
    _add_moves(source, url, target)
    theirs = [_imported(source, sighting, url, target) for sighting in theirs]
    sightings = _in_order(ours, theirs)
    before = target.value("SELECT content_id FROM documents WHERE url_id = ?", url_id)
    last = sightings[-1]
    if last.theirs:
        _adopt(source, their_id, url_id, last.copy, target)
    _note(writer, url_id, before, last.copy.content_id if last.copy else None)
    lost = {one.copy.content_id for one in (*ours, *theirs) if one.copy and one.copy.lost}
    versions.rewrite(target, url_id, list(_copies(sightings, lost)), writer.keep)
    for sighting in (*ours, *theirs):
        if sighting.copy:
            contents.release(target, sighting.copy.content_id)


def _sightings(store: Store, url_id: int, theirs: bool) -> Iterator[_Sighting]:
    copies = versions.timeline(store, url_id)
    if not copies:  # it went or moved, and only the time is left
        gone = store.value(
            "SELECT max(at) FROM (SELECT until AS at FROM history_gaps WHERE url_id = ?1"
            " UNION SELECT at FROM moves WHERE former_id = ?1)",
            url_id,
        )
        if gone is not None:
            yield _Sighting(gone, None, theirs)
    for copy, successor in pairwise([*copies, None]):
        assert copy
        last_seen = copy.fetched
        if copy.replaced is None:
            last_seen = store.value("SELECT checked FROM documents WHERE url_id = ?", url_id)
        yield _Sighting(copy.since, copy, theirs)
        if last_seen > copy.since:
            yield _Sighting(last_seen, copy, theirs)
        if copy.replaced is not None and not (successor and successor.since == copy.replaced):
            yield _Sighting(copy.replaced, None, theirs)


def _imported(source: Store, sighting: _Sighting, url: str, target: Store) -> _Sighting:
    """With its content stored in the target."""
    if sighting.copy is None:
        return sighting
    their_id = sighting.copy.content_id
    key, reader = source.db.execute("SELECT key, reader FROM contents WHERE id = ?", (their_id,)).fetchone()
    content_id = target.value("SELECT id FROM contents WHERE key = ?", key)
    if content_id is None:
        content = Content(source, their_id)
        prepared = prepare(url, content.original(), content.extracted(), reader)
        content_id = contents.add(target, prepared._replace(key=key))
    return sighting._replace(copy=sighting.copy._replace(content_id=content_id))


def _in_order(ours: Sequence[_Sighting], theirs: Sequence[_Sighting]) -> list[_Sighting]:
    """By time, but each side keeps its own order, even if its clock went back. What both saw counts once."""

    def identity(sighting: _Sighting) -> tuple[float, int | None]:
        return sighting.at, sighting.copy.content_id if sighting.copy else None

    def timed(side: Sequence[_Sighting], without: set[tuple[float, int | None]]) -> list[tuple[float, _Sighting]]:
        no_later_than = reversed(list(accumulate((sighting.at for sighting in reversed(side)), min)))
        return [(at, one) for at, one in zip(no_later_than, side, strict=True) if identity(one) not in without]

    shared = set(map(identity, ours)) & set(map(identity, theirs))
    theirs_go_on = bool(ours) and identity(ours[-1]) in shared and identity(theirs[-1]) not in shared
    sides = (timed(ours, shared), timed(theirs, set())) if theirs_go_on else (timed(theirs, shared), timed(ours, set()))
    return [sighting for _, sighting in interleave(*sides, key=lambda pair: pair[0])]


def _copies(sightings: Sequence[_Sighting], lost: set[int]) -> Iterator[Copy]:
    """`lost` are the contents that either side saw lose most of their words."""
    for sighting, following in pairwise([*sightings, None]):
        if sighting and (copy := sighting.copy):
            if following:
                copy = copy._replace(replaced=following.at, fetched=min(copy.fetched, sighting.at))
            yield copy._replace(since=sighting.at, lost=copy.content_id in lost)


def _adopt(source: Store, their_id: int, url_id: int, copy: Copy | None, target: Store) -> None:
    """Make the source's current document, or its lack of one, the target's."""
    target.write("DELETE FROM documents WHERE url_id = ?", url_id)
    replace_edges(target, url_id, edges_from(source, their_id))
    if copy:
        cursor = source.db.execute("SELECT * FROM documents WHERE url_id = ?", (their_id,))
        row = {column[0]: value for column, value in zip(cursor.description, cursor.fetchone(), strict=True)}
        target.insert("documents", **row | {"url_id": url_id, "content_id": copy.content_id})


def _note(writer: Writer, url_id: int, before: int | None, after: int | None) -> None:
    if before and after:
        change = "unchanged" if versions.same_bytes(writer.store, before, after) else "changed"
        writer.note(url_id, change, before, after)
    elif before or after:
        writer.note(url_id, "added" if after else "removed", before, after)


def _add_moves(source: Store, url: str, target: Store) -> None:
    ids = url_ids(target)
    for former, at in moves.former_urls(source, url):
        if not target.value("SELECT 1 FROM moves WHERE former_id = ? AND url_id = ?", ids[former], ids[url]):
            target.insert("moves", url_id=ids[url], former_id=ids[former], at=at)


def _add_crawls(source: Store, writer: Writer) -> None:
    """So that `refresh` and `why` know of them."""
    ours = {root.prefix for root in sources.Roots(writer.store)}
    for root in sources.Roots(source):
        if root.prefix not in ours:
            sources.save(writer.store, root)
    known = [(crawl.command, crawl.starts) for crawl in frontier.saved_crawls(writer.store)]
    for crawl in frontier.saved_crawls(source):
        if (crawl.command, crawl.starts) not in known:
            copy = frontier.save_crawl(writer.store, crawl.command, crawl.starts, crawl.arguments, crawl.secrets)
            visits = frontier.Frontier(writer.store, copy)
            for visit in frontier.Frontier(source, crawl).visits():
                visits.put(visit)
            if crawl.finished_in is not None:
                frontier.finish_crawl(writer.store, copy.id, writer.run_id)


def _add_safeguards(source: Store, target: Store) -> None:
    """The mount points and outage pages that the source's crawls met, so that a refresh spares the same copies."""
    if theirs := source.meta("mounts"):
        target.set_meta("mounts", json.dumps(json.loads(theirs) | json.loads(target.meta("mounts") or "{}")))
    for row in source.db.execute("SELECT key, value FROM meta WHERE key GLOB 'walls *' OR key GLOB 'device *'"):
        target.write("INSERT OR IGNORE INTO meta VALUES (?, ?)", *row)

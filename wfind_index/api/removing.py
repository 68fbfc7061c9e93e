"""Taking things out of an index: documents, sources, saved crawls, or all of it."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from wfind_index.api.inspecting import Source, source_of
from wfind_index.api.session import Sessions, Writing
from wfind_index.api.source_kinds import places_of
from wfind_index.api.sources import roots_named
from wfind_index.config.indexes import DATABASE
from wfind_index.errors import MissingIndexError, UsageError
from wfind_index.language import options
from wfind_index.language.commands.remove import ALL, DRYRUN, chooses_documents, has_tests_or_prefixes
from wfind_index.language.parser import Invocation
from wfind_index.language.tree import Constant
from wfind_index.query.results import Account
from wfind_index.query.stored import run_query, url_prefixes
from wfind_index.store.database import Store
from wfind_index.store.history import past
from wfind_index.store.records import documents, erasures, feeds, frontier, members, sources
from wfind_index.store.records.documents import Record
from wfind_index.store.records.frontier import SavedCrawl
from wfind_index.store.records.prefixes import any_under, settled
from wfind_index.store.records.sources import Root
from wfind_index.store.upkeep import erasing, removing
from wfind_index.store.upkeep.scrubbing import scrub
from wfind_index.urls.members import containers_of
from wfind_index.urls.prefixes import as_stored, holds
from wfind_index.urls.tokens import without_tokens


class Removal(NamedTuple):
    urls: list[str]
    account: Account
    versions: Sequence[str] = ()  # a URL for each earlier version that went while its document stays


def remove(sessions: Sessions, invocation: Invocation) -> Removal:
    if not chooses_documents(invocation) or invocation.settings[ALL]:
        raise UsageError("give tests, -in or -source to say what to remove; delete() removes the whole index")
    account, dryrun = Account(), invocation.settings[DRYRUN]
    sessions = sessions.only(sessions.folder)  # a dry run must not look further than the real one
    whole_sources = () if has_tests_or_prefixes(invocation) else invocation.settings[options.SOURCE]
    invocation = sessions.narrow(invocation)
    with ExitStack() as stack:
        session = None if dryrun else stack.enter_context(sessions.writing("remove", frees_room=True))
        store = session.store if session else stack.enter_context(sessions.reading_one())
        records = _chosen(store, invocation, account)
        roots = roots_named([store], whole_sources)
        records = _of_sources(store, roots, records) if roots else records
        earlier = [] if roots else _chosen_versions(store, invocation, records)
        if session:
            whole = _taken_whole(store, invocation, records)
            _drop_sources(store, roots)
            if records:
                _erase(session, records, whole, bool(roots))
            erasing.remove_versions(store, earlier)
            session.finish()
            scrub(store)
    return Removal([record.url for record in records], account, sorted(record.url for record in earlier))


def _erase(session: Writing, records: list[Record], whole: list[str], with_crawls: bool) -> None:
    """If sources go `with_crawls`, those within them stay open, and what they took from elsewhere may come back."""
    store = session.store
    erasures.keep_out_all(store, whole, [root.prefix for root in sources.Roots(store)] if with_crawls else ())

    def is_alone(url: str) -> bool:
        return not (with_crawls or (whole and holds(whole, url)))

    erasing.remove(store, session.writer.run_id, records, keep_out=is_alone)


def _of_sources(store: Store, roots: list[Root], under: list[Record]) -> list[Record]:
    """Less those of other sources that lie within, and with what their crawls alone took from elsewhere."""
    if package := next((root for root in roots if root.kind == "package"), None):
        raise UsageError(f"{package.name} is a package, and is indexed for as long as the project has it")
    own = [record for record in under if sources.root_of(store, record.url) in roots]
    ending = [crawl for crawl, starts in _crawls_of(store, roots) if starts == crawl.starts]
    emptied = (crawl._replace(pass_number=crawl.pass_number + 1) for crawl in ending)  # a pass that holds nothing
    strays = {url for crawl in emptied for url, _ in frontier.passed_over(store, crawl)}
    found = (documents.find(store, url) for url in sorted(strays) if not sources.root_of(store, url))
    return own + [document.record for document in found if document]


def _drop_sources(store: Store, roots: list[Root]) -> None:
    for crawl, starts in _crawls_of(store, roots):
        frontier.drop_starts(store, crawl.command, crawl.starts, starts)
    for root in roots:
        sources.forget(store, root)
    _drop_unfollowed_feeds(store)


def _crawls_of(store: Store, roots: list[Root]) -> list[tuple[SavedCrawl, list[str]]]:
    """Each with those of its starts that belong to these sources."""
    found = []
    for crawl in frontier.saved_crawls(store) if roots else ():
        places = {start: places_of(store, crawl, start)[-1] for start in crawl.starts}
        if starts := [start for start, place in places.items() if _root_at(store, place) in roots]:
            found.append((crawl, starts))
    return found


def _root_at(store: Store, place: str) -> Root | None:
    """A start with no slash may stand for a folder."""
    near = filter(None, (sources.root_of(store, place), sources.root_of(store, place + "/")))
    return max(near, key=lambda root: len(root.prefix), default=None)


def _drop_unfollowed_feeds(store: Store) -> None:
    followed = [crawl.starts[0] for crawl in frontier.saved_crawls(store) if crawl.command == "feed"]
    feeds.drop_other_copies(store, followed)


def _taken_whole(store: Store, invocation: Invocation, records: list[Record]) -> list[str]:
    """What stays out whole, and comes back whole as a start: the prefixes if there is no test, and containers."""
    has_tests = invocation.sections[0].expression != Constant(True)
    containers = {container for record in records for container in containers_of(record.url)}
    named = [] if has_tests else settled([store], url_prefixes(invocation.settings))
    held = [prefix for prefix in named if any(any_under([store], prefix, table) for table in ("documents", "versions"))]
    opened = [record.url for record in records if record.url in containers]
    return held + [url for url in opened if not (held and holds(held, url))]


def _chosen_versions(store: Store, invocation: Invocation, going: list[Record]) -> list[Record]:
    """The earlier versions that pass the tests, of the documents that stay."""
    gone, chosen = {record.url for record in going}, []
    for _ in past.each_earlier(store):
        results = run_query([store], invocation.sections, Account())
        chosen += [one.subject.document.record for one in results if one.subject.document and one.url not in gone]
    return chosen


def _chosen(store: Store, invocation: Invocation, account: Account) -> list[Record]:
    with past.with_vanished(store):
        results = run_query([store], invocation.sections, account)
        chosen = [document.record for result in results if (document := result.subject.document)]
        inside = [member for record in chosen for member in members.records(store, record.url)]
    return list({record.url: record for record in chosen + inside}.values())


def forget(sessions: Sessions, start: str, dryrun: bool) -> list[Source]:
    with ExitStack() as stack:
        if dryrun:
            store = stack.enter_context(sessions.only(sessions.folder).reading_one())
        else:
            store = stack.enter_context(sessions.writing("remove", frees_room=True)).store
        crawls = _starting_at(store, start)
        for crawl, starts in () if dryrun else crawls:
            frontier.drop_starts(store, crawl.command, crawl.starts, starts)
            _drop_unfollowed_feeds(store)
    return [source_of(crawl._replace(starts=starts)) for crawl, starts in crawls]


def _starting_at(store: Store, start: str) -> list[tuple[SavedCrawl, list[str]]]:
    url = as_stored(start)
    spellings = {url, url + "/", without_tokens(url)}
    crawls = [(crawl, own) for crawl in frontier.saved_crawls(store) if (own := sorted(spellings & set(crawl.starts)))]
    if not crawls:
        raise UsageError(f"no crawl of this index starts at {start}; `wfind-index stats` lists them")
    return crawls


def delete(sessions: Sessions, dryrun: bool) -> str:
    folder = sessions.folder
    if not dryrun:
        sessions.close()
        removing.delete_index(folder)
    elif not os.path.isfile(os.path.join(folder, DATABASE)):
        raise MissingIndexError(f"there is no index in {folder}")
    return folder

"""Taking things out of an index, rebuilding it, and merging others into it."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from wfind_index.api.inspecting import Source, source_of
from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.config.indexes import DATABASE
from wfind_index.crawl.summary import Progress
from wfind_index.errors import MissingIndexError, UsageError
from wfind_index.language import options
from wfind_index.language.commands.remove import ALL, DRYRUN, chooses_documents
from wfind_index.language.parser import Invocation
from wfind_index.language.tree import Constant
from wfind_index.query.results import Account
from wfind_index.query.stored import run_query, url_prefixes
from wfind_index.store.database import Store
from wfind_index.store.history import past, versions
from wfind_index.store.records import feeds, frontier, members
from wfind_index.store.records.documents import Record
from wfind_index.store.records.prefixes import settled
from wfind_index.store.upkeep import erasing, merging, removing
from wfind_index.store.upkeep.scrubbing import scrub
from wfind_index.store.upkeep.verify import problems
from wfind_index.urls.members import containers_of
from wfind_index.urls.prefixes import as_stored
from wfind_index.urls.tokens import without_tokens

Watch = Callable[[Progress], None] | None


class Removal(NamedTuple):
    urls: list[str]
    account: Account
    versions: Sequence[str] = ()  # a URL for each earlier version that went while its document stays


class MergeSummary(NamedTuple):
    added: int
    changed: int
    unchanged: int
    removed: int
    withheld: int  # not brought back, since `remove` took them out of the target later


def remove(sessions: Sessions, invocation: Invocation) -> Removal:
    if not chooses_documents(invocation) or invocation.settings[ALL]:
        raise UsageError("give tests or -in to say what to remove; delete() removes the whole index")
    account, dryrun = Account(), invocation.settings[DRYRUN]
    with ExitStack() as stack:
        session = None if dryrun else stack.enter_context(sessions.writing("remove", frees_room=True))
        store = session.store if session else stack.enter_context(sessions.reading_one())
        records = _chosen(store, invocation, account)
        earlier = _chosen_versions(store, invocation, records)
        if session:
            if records:
                named = _named(store, invocation, records)
                erasing.remove(store, session.writer.run_id, records, keep_out=True, named=named)
            erasing.remove_versions(store, earlier)
            session.finish()
            scrub(store)
    return Removal([record.url for record in records], account, sorted(record.url for record in earlier))


def _named(store: Store, invocation: Invocation, records: list[Record]) -> list[str]:
    """What was removed whole, and so comes back whole as a start: the prefixes if there is no test, and containers."""
    whole = invocation.sections[0].expression == Constant(True)
    containers = {container for record in records for container in containers_of(record.url)}
    named = settled([store], url_prefixes(invocation.settings)) if whole else []
    return named + [record.url for record in records if record.url in containers]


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
    if dryrun:
        with sessions.reading_one() as store:
            return [source_of(crawl) for crawl in _starting_at(store, start)]
    with sessions.writing("remove", frees_room=True) as session:
        store = session.store
        crawls = _starting_at(store, start)
        for crawl in crawls:
            frontier.forget_crawl(store, crawl.id)
        followed = [crawl.starts[0] for crawl in frontier.saved_crawls(store) if crawl.command == "feed"]
        feeds.drop_other_copies(store, followed)
    return [source_of(crawl) for crawl in crawls]


def _starting_at(store: Store, start: str) -> list[frontier.SavedCrawl]:
    url = as_stored(start)
    crawls = [
        crawl for crawl in frontier.saved_crawls(store) if {url, url + "/", without_tokens(url)} & set(crawl.starts)
    ]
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


def prune(sessions: Sessions, keep: int | None) -> int:
    if keep and keep < 0:
        raise UsageError(f"keep: expected a whole number, 0 or more, not {keep}")
    with sessions.writing("prune", frees_room=True) as session:
        if keep is not None:
            session.set_keep(keep)
        dropped = removing.prune(session.store, keep or 0)
        removing.give_back_space(session.store)
    return dropped


def verify(sessions: Sessions, watch: Watch = None) -> Iterator[str]:
    def listed(stores: list[Store]) -> Iterator[str]:
        [store] = stores
        for problem in problems(store, _counting(watch)):
            yield f"{store.name}: {problem}" if sessions.several else problem

    return sessions.in_turn(lambda single: single.stream(listed))


def _counting(watch: Watch) -> Callable[[int, int, str], None] | None:
    return watch and (lambda done, known, url: watch(Progress(done, known, url, None)))


def reindex(sessions: Sessions, settings: Settings, watch: Watch) -> int:
    from wfind_index.crawl.reindex import reindex

    with sessions.writing("reindex", settings, watch=watch) as session:
        count = reindex(session.store, settings, watch or (lambda _: None), lambda: session.writer)
        removing.give_back_space(session.store)
    return count


def merge(sessions: Sessions, sources: Sessions, settings: Settings, watch: Watch) -> MergeSummary:
    if sessions.folder in sources.folders:
        raise UsageError(f"the index {sessions.name} cannot be merged into itself; name the target with -index")
    with (
        sources.reading() as stores,
        sessions.writing("merge", settings, create=True, resume=True, watch=watch) as session,
    ):
        their_keeps = [keep for source in stores if (keep := versions.own_keep(source)) is not None]
        if versions.own_keep(session.store) is None and max(their_keeps, default=0) > settings[options.KEEP]:
            session.set_keep(max(their_keeps))
        tally = session.writer.tally
        for source in stores:
            merging.merge(source, session.writer, _counting(watch))
    return MergeSummary._make(tally[name] for name in MergeSummary._fields)

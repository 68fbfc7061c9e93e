"""Repeating an index's crawls, and polling its feeds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from itertools import filterfalse
from typing import NamedTuple

from wfind_index.api.session import Sessions, Writing
from wfind_index.api.source_kinds import COMMANDS, kind_of, places_of
from wfind_index.arguments.option import Settings
from wfind_index.crawl.settings import expand_starts, logins_needed
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.errors import FetchError, UsageError
from wfind_index.fetch.addresses import on_public_web
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL
from wfind_index.language.commands.refresh import LOCAL, LOGIN, REFRESH
from wfind_index.store.database import Store
from wfind_index.store.records import frontier
from wfind_index.store.records.frontier import SavedCrawl
from wfind_index.urls.files import display
from wfind_index.urls.normalize import origin
from wfind_index.urls.prefixes import holds, stem


class Refreshed(NamedTuple):
    """One saved crawl or feed."""

    command: str
    starts: list[str]
    summary: CrawlSummary | None
    problem: str = ""  # why it was not repeated, if there is no summary
    index: str = ""  # type: ignore[assignment]


class RefreshSummary(NamedTuple):
    """The counts are sums over `crawls`."""

    documents: int
    added: int
    changed: int
    unchanged: int
    removed: int
    stale: int
    crawls: list[Refreshed]


def refresh(
    sessions: Sessions, settings: Settings, watch: Watch, on_crawl: Callable[[Refreshed], None] | None
) -> RefreshSummary:
    crawls, prefixes = [], chosen_prefixes(sessions, settings)
    for crawl in sessions.in_turn(lambda single: refresh_index(single, settings, prefixes, watch)):
        crawls.append(crawl)
        if on_crawl:
            on_crawl(crawl)
    summaries = [crawl.summary for crawl in crawls if crawl.summary]
    if crawls and not any(summary.starts_read for summary in summaries):
        raise FetchError("no start could be read; the stored copies were kept")
    counts = RefreshSummary._fields[:-1]
    return RefreshSummary(**{name: sum(getattr(one, name) for one in summaries) for name in counts}, crawls=crawls)


def chosen_prefixes(sessions: Sessions, settings: Settings) -> list[str]:
    """An -in or a -source in wfindrc is for searches."""
    places, names = (settings[one] if settings.typed(one) else () for one in (options.IN, options.SOURCE))
    return sessions.settle(sessions.within(places, names))


def local_starts(store: Store, prefixes: Sequence[str]) -> list[str]:
    """Those worth watching. Readers keep a project's packages current, at less cost."""
    chosen = _chosen(store, prefixes, local=True, public=False)
    return [start for _, part in chosen if part.command == CRAWL.name for start in part.starts]


def refresh_index(sessions: Sessions, given: Settings, prefixes: Sequence[str], watch: Watch) -> Iterator[Refreshed]:
    with sessions.writing("refresh", given, resume=True, watch=watch) as session:
        store = session.store
        for saved, part in _chosen(store, prefixes, given[LOCAL], given[options.PUBLICONLY]):
            if saved.finished_in == session.writer.run_id and saved.command == CRAWL.name:
                continue  # done before the interruption
            with nullcontext() if part is saved else frontier.apart(store, saved, part):
                done = _repeat(session, part, given, watch)
            store.commit()  # whoever is told may fail, and never ask for the rest
            yield done._replace(index=store.name)


def _chosen(
    store: Store, prefixes: Sequence[str], local: bool, public: bool
) -> Iterator[tuple[SavedCrawl, SavedCrawl]]:
    """Each crawl with what is to be repeated of it. Where only some of its starts may be, it is taken in parts."""
    crawls = [saved for saved in frontier.saved_crawls(store) if saved.command in COMMANDS]
    for saved in crawls:
        parts: dict[tuple[bool, bool], list[str]] = {}
        for start in saved.starts:
            is_local = kind_of(saved.command, start).local
            if is_local or not local:
                parts.setdefault((public and is_local, public and on_public_web(start)), []).append(start)
        for starts in parts.values():
            if not any(_concerns(prefixes, store, saved, start) for start in starts):
                continue
            if starts == saved.starts:
                yield saved, saved
            elif starts not in [other.starts for other in crawls]:
                yield saved, frontier.part_of(saved, starts)


def _concerns(prefixes: Sequence[str], store: Store, saved: SavedCrawl, start: str) -> bool:
    """Whether it starts under a prefix, or above it."""
    return not prefixes or any(
        holds(prefixes, url) or any(holds([url], stem(prefix)) for prefix in prefixes)
        for url in places_of(store, saved, start)
    )


def _repeat(session: Writing, saved: SavedCrawl, given: Settings, watch: Watch) -> Refreshed:
    kind = kind_of(saved.command, saved.starts[0])
    try:
        section = kind.recall(saved.arguments)
        settings = _overridden(section.settings, given, saved)
        session.adopt(settings)
        starts = _with_logins(saved, given[LOGIN])
        summary = kind.fill(session, starts, section._replace(settings=settings), saved.arguments, watch)
    except (UsageError, FetchError) as error:  # as for a secret that was not given again, or a feed that is down
        return Refreshed(saved.command, saved.starts, None, str(error))
    return Refreshed(saved.command, saved.starts, summary)


def _overridden(own: Settings, given: Settings, saved: SavedCrawl) -> Settings:
    """What was typed wins over a crawl's own options, and those win over wfindrc."""
    # Refused one by one, all of its pages would be marked stale.
    if given[options.PUBLICONLY] and (inner := next(filterfalse(on_public_web, saved.starts), None)):
        raise UsageError(Reason.NOT_PUBLIC.message(display(inner)))
    if given[LOCAL] and own[options.UNRESTRICTED]:
        raise UsageError("it was made with -unrestricted, and so uses the network")
    merged = own.overlay(given).overlay(own).overlay(given, filter(given.typed, REFRESH.options))
    settings = _with_own_headers(merged, saved)
    _require_secrets(saved, settings, given[LOGIN])
    return settings


def _with_own_headers(settings: Settings, saved: SavedCrawl) -> Settings:
    """A secret given to `refresh` goes only to the crawls that were made with a header of that name."""
    own = tuple(header for header in settings[options.ADDHEADER] if f"header {header[0].lower()}" in saved.secrets)
    return settings.replace(options.ADDHEADER, own)


def _with_logins(saved: SavedCrawl, logins: Sequence[str]) -> dict[str, str]:
    typed = expand_starts(logins)
    by_site = {origin(url): login for url, login in typed.items()}
    return {url: typed.get(url) or by_site.get(origin(url), url) for url in saved.starts}


def _require_secrets(saved: SavedCrawl, settings: Settings, logins: Sequence[str]) -> None:
    """Without its login, a site may answer 404 for every page."""
    given = {f"header {name.lower()}" for name, _ in settings[options.ADDHEADER]}
    given |= logins_needed(expand_starts(logins))
    missing = [secret.split(" ", 1) for secret in saved.secrets if secret not in given]
    needs = [f"-addheader '{name}: ...'" if kind == "header" else f"-login {name}" for kind, name in missing]
    if needs:
        raise UsageError(f"it needs {' and '.join(needs)}, which is never stored")

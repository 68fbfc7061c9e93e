"""Repeating an index's crawls, and polling its feeds."""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from wfind_index.api.arguments import prefixes_of
from wfind_index.api.session import Sessions, Writing
from wfind_index.arguments.option import Settings
from wfind_index.crawl.crawler import Crawler
from wfind_index.crawl.scope.rules import Scope
from wfind_index.crawl.settings import expand_starts
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.errors import FetchError, UsageError
from wfind_index.fetch.addresses import on_public_web
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL
from wfind_index.language.commands.refresh import LOGIN, REFRESH
from wfind_index.language.parser import parse
from wfind_index.store.database import Store
from wfind_index.store.records.frontier import SavedCrawl, saved_crawls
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
    crawls = []
    typed = prefixes_of(settings[options.IN]) if settings.typed(options.IN) else []  # one in wfindrc is for searches
    prefixes = sessions.settle(typed)
    for crawl in sessions.in_turn(lambda single: _refresh_index(single, settings, prefixes, watch)):
        crawls.append(crawl)
        if on_crawl:
            on_crawl(crawl)
    summaries = [crawl.summary for crawl in crawls if crawl.summary]
    if crawls and not any(summary.starts_read for summary in summaries):
        raise FetchError("no start could be read; the stored copies were kept")
    counts = RefreshSummary._fields[:-1]
    return RefreshSummary(**{name: sum(getattr(one, name) for one in summaries) for name in counts}, crawls=crawls)


def _refresh_index(sessions: Sessions, given: Settings, prefixes: Sequence[str], watch: Watch) -> Iterator[Refreshed]:
    with sessions.writing("refresh", given, resume=True, watch=watch) as session:
        run_id, name = session.writer.run_id, session.store.name
        for saved in _chosen(session.store, prefixes):
            try:
                if saved.command == "feed":
                    done = _poll_feed(session, saved, given, watch)
                elif saved.command == CRAWL.name and saved.finished_in != run_id:
                    done = _crawl_again(session, saved, given, watch)
                else:
                    continue
            except UsageError as error:  # a secret that was not given again, or a cookie file that has gone
                done = Refreshed(saved.command, saved.starts, None, str(error))
            session.store.commit()  # whoever is told may fail, and never ask for the rest
            yield done._replace(index=name)


def _chosen(store: Store, prefixes: Sequence[str]) -> list[SavedCrawl]:
    """With -in, the crawls that start under a prefix, or above it."""
    return [
        saved
        for saved in saved_crawls(store)
        if any(holds(prefixes, start) for start in saved.starts)
        or any(holds(saved.starts, stem(one)) for one in prefixes)
    ]


def _crawl_again(session: Writing, saved: SavedCrawl, given: Settings, watch: Watch) -> Refreshed:
    settings = _overridden(parse(CRAWL._replace(min_operands=0), saved.arguments).settings, given, saved)
    session.adopt(settings)
    starts = _with_logins(saved, given[LOGIN])
    summary = Crawler(session.writer, starts, Scope(settings), watch=watch, arguments=saved.arguments).run()
    return Refreshed(saved.command, saved.starts, summary)


def _poll_feed(session: Writing, saved: SavedCrawl, given: Settings, watch: Watch) -> Refreshed:
    from wfind_index.tools.feeds.command import FEED
    from wfind_index.tools.feeds.polling import poll

    [section] = parse(FEED._replace(min_operands=0), saved.arguments).sections
    settings = _overridden(section.settings, given, saved)
    session.adopt(settings)
    starts = _with_logins(saved, given[LOGIN])
    done = poll(session.writer, starts, section._replace(settings=settings), saved.arguments, watch)
    if done.failures:
        return Refreshed(saved.command, saved.starts, None, done.failures[0].cause)
    return Refreshed(saved.command, saved.starts, done.summary)


def _overridden(own: Settings, given: Settings, saved: SavedCrawl) -> Settings:
    """What was typed wins over a crawl's own options, and those win over wfindrc."""
    # Refused one by one, all of its pages would be marked stale.
    if given[options.PUBLICONLY] and (inner := next(filterfalse(on_public_web, saved.starts), None)):
        raise UsageError(Reason.NOT_PUBLIC.message(display(inner)))
    merged = own.overlay(given).overlay(own).overlay(given, filter(given.typed, REFRESH.options))
    settings = _with_own_headers(merged, saved)
    _require_secrets(saved, settings, given[LOGIN])
    return settings


def _with_own_headers(settings: Settings, saved: SavedCrawl) -> Settings:
    """A secret given to `refresh` goes only to the crawls that were made with a header of that name."""
    own = tuple(header for header in settings[options.ADDHEADER] if f"header {header[0].lower()}" in saved.secrets)
    return settings.replace(options.ADDHEADER, own)


def _with_logins(saved: SavedCrawl, logins: Sequence[str]) -> dict[str, str]:
    typed = {origin(url): login for url, login in expand_starts(logins).items()}
    return {url: typed.get(origin(url), url) for url in saved.starts}


def _require_secrets(saved: SavedCrawl, settings: Settings, logins: Sequence[str]) -> None:
    """Without its login, a site may answer 404 for every page."""
    given = {f"header {name.lower()}" for name, _ in settings[options.ADDHEADER]}
    given |= {f"login {origin(url)}" for url in expand_starts(logins)}
    missing = [secret.split(" ", 1) for secret in saved.secrets if secret not in given]
    needs = [f"-addheader '{name}: ...'" if kind == "header" else f"-login {name}" for kind, name in missing]
    if needs:
        raise UsageError(f"it needs {' and '.join(needs)}, which is never stored")

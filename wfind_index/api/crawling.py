"""Crawling into an index, and repeating its crawls and feeds."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from wfind_index.api.index import split_arguments
from wfind_index.arguments.option import Option, Settings
from wfind_index.crawl.crawler import Crawler
from wfind_index.crawl.retriever import NO_SUCH_START
from wfind_index.crawl.scope import Scope
from wfind_index.crawl.settings import expand_starts
from wfind_index.crawl.summary import CrawlSummary, Progress
from wfind_index.errors import FetchError, UsageError
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL
from wfind_index.language.parser import parse
from wfind_index.store.database import Store
from wfind_index.store.engine import open_engine
from wfind_index.store.frontier import SavedCrawl, saved_crawls
from wfind_index.store.writing import Writer
from wfind_index.urls.files import display
from wfind_index.urls.normalize import origin

Watch = Callable[[Progress], None] | None


def crawl_settings(keywords: Mapping[str, object]) -> Settings:
    """Python keywords go through the command line's parser, so they are checked in the same way."""
    argv = []
    for keyword, value in keywords.items():
        name = keyword.rstrip("_")
        if name == "index":
            raise UsageError("name the index in Index(...)")
        if name in (options.WHILE.name, options.LINKTEXT.name) and isinstance(value, str | list | tuple):
            argv += [f"-{name}", "(", *split_arguments(value), ")"]
        elif isinstance(value, bool):
            argv.append(f"-{name}" if value else f"-no{name}")
        elif value is not None:
            argv += [f"-{name}={one}" for one in (value if isinstance(value, list | tuple) else [value])]
    return parse(CRAWL._replace(min_operands=0), argv).settings


def require_a_start(summary: CrawlSummary) -> CrawlSummary:
    if not summary.starts_read:
        causes = [f"{display(notice.url)}: {notice.cause}" for notice in summary.examples if notice.start]
        raise FetchError(f"no start could be read; {'; '.join(causes) or 'see `wfind-index why`'}")
    return summary


def crawl(folder: str, arguments: Sequence[str], settings: Settings, watch: Watch) -> CrawlSummary:
    starts = expand_starts(arguments)
    if not starts:
        raise UsageError("there is no start: standard input was empty")
    if not os.path.exists(folder) and all(url.startswith("file:") for url in starts):
        _require_a_path(list(starts))
    with Store(folder, "write", create=True) as store:
        writer = Writer(store, "crawl", settings[options.KEEP], resume=True)
        summary = Crawler(writer, starts, Scope(settings), watch=watch).run()
        writer.finish()
        open_engine(store, settings[options.ENGINE])
    return summary


def _require_a_path(urls: Sequence[str]) -> None:
    """A mistyped path should not leave an empty index behind."""
    if not any(os.path.lexists(display(url)) for url in urls):
        raise FetchError(f"{display(urls[0])}: {NO_SUCH_START}")


class Overrides(NamedTuple):
    """What `refresh` was given."""

    settings: Settings
    typed: Sequence[Option[Any]]  # on the command line; the rest are wfindrc's, which yield to a crawl's own
    logins: Sequence[str]  # URLs with passwords

    def onto(self, own: Settings, saved: SavedCrawl) -> Settings:
        return _with_own_headers(own.overlay(self.settings).overlay(own).overlay(self.settings, self.typed), saved)


def refresh(folder: str, overrides: Overrides, watch: Watch) -> Iterator[tuple[SavedCrawl, CrawlSummary | str]]:
    """Each saved crawl or feed with its summary, or with why it was not repeated."""
    with Store(folder, "write") as store:
        writer = Writer(store, "refresh", options.KEEP.default, resume=True)
        engines: set[str] = set()
        for saved in saved_crawls(store):
            try:
                if saved.command == "feed":
                    yield saved, _poll_feed(writer, saved, overrides, watch)
                elif saved.command == CRAWL.name and saved.finished_in != writer.run_id:
                    yield saved, _crawl_again(writer, saved, overrides, watch, engines)
            except UsageError as error:  # a secret that was not given again, or a cookie file that has gone
                yield saved, str(error)
        writer.finish()
        for engine in engines:
            open_engine(store, engine)


def _crawl_again(
    writer: Writer, saved: SavedCrawl, overrides: Overrides, watch: Watch, engines: set[str]
) -> CrawlSummary:
    settings = overrides.onto(parse(CRAWL._replace(min_operands=0), saved.arguments).settings, saved)
    _require_secrets(saved, settings, overrides.logins)
    writer.keep = settings[options.KEEP]
    engines.add(settings[options.ENGINE])
    starts = _with_logins(saved, overrides.logins)
    return Crawler(writer, starts, Scope(settings), watch=watch, arguments=saved.arguments).run()


def _poll_feed(writer: Writer, saved: SavedCrawl, overrides: Overrides, watch: Watch) -> CrawlSummary | str:
    from wfind_index.tools.feeds.command import FEED
    from wfind_index.tools.feeds.polling import poll

    [section] = parse(FEED._replace(min_operands=0), saved.arguments).sections
    settings = overrides.onto(section.settings, saved)
    _require_secrets(saved, settings, overrides.logins)
    writer.keep = settings[options.KEEP]
    starts = _with_logins(saved, overrides.logins)
    done = poll(writer, starts, section._replace(settings=settings), saved.arguments, watch)
    return done.failures[0].cause if done.failures else done.summary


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

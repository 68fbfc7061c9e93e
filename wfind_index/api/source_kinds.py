"""The kinds of source: one row for each says how it is named, filled and refreshed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.api.session import Writing
from wfind_index.arguments.option import Settings
from wfind_index.crawl.crawler import Crawler
from wfind_index.crawl.scope.rules import Scope
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.errors import FetchError
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL, NAME
from wfind_index.language.commands.deps import DEPS
from wfind_index.language.parser import Section, parse
from wfind_index.store.database import Store
from wfind_index.store.records import frontier, sources
from wfind_index.store.records.frontier import SavedCrawl
from wfind_index.urls.files import is_local
from wfind_index.urls.naming import Namer, feed_naming, feed_prefix, folder_naming, site_naming
from wfind_index.urls.normalize import origin

if TYPE_CHECKING:
    from wfind_index.tools.feeds.polling import Poll

Starts = Mapping[str, str]  # from a normalised URL to its typed form


class Kind(NamedTuple):
    name: str
    naming: Namer
    command: str  # that adds one
    recall: Callable[[Sequence[str]], Section]  # what it was made with, from its saved arguments
    fill: Callable[[Writing, Starts, Section, Sequence[str], Watch], CrawlSummary]
    local: bool  # filling it needs no network, and its files can be watched


def run_crawl(
    session: Writing, starts: Starts, section: Section, arguments: Sequence[str] | None, watch: Watch
) -> CrawlSummary:
    scope, name = Scope(section.settings), partial(_name_root, session, section.settings)
    return Crawler(session.writer, starts, scope, watch=watch, arguments=arguments, on_root=name).run()


def _name_root(session: Writing, settings: Settings, folder: str) -> None:
    kind = kind_of(CRAWL.name, folder)
    prefix = folder if kind.local or settings[options.SCOPE] == "folder" else origin(folder) + "/"
    sources.add(session.store, prefix, kind.name, kind.naming, settings[NAME] or "")


def poll_feeds(session: Writing, starts: Starts, section: Section, arguments: Sequence[str], watch: Watch) -> "Poll":
    from wfind_index.tools.feeds.polling import poll

    done = poll(session.writer, starts, section, arguments, watch)
    failed = {failure.url for failure in done.failures}
    for url in starts:
        if url not in failed:
            sources.add(session.store, feed_prefix(url), FEED.name, FEED.naming)
    return done


def _fill_feed(
    session: Writing, starts: Starts, section: Section, arguments: Sequence[str], watch: Watch
) -> CrawlSummary:
    done = poll_feeds(session, starts, section, arguments, watch)
    if done.failures:
        raise FetchError(done.failures[0].cause)
    return done.summary


def _recall_crawl(arguments: Sequence[str]) -> Section:
    return parse(CRAWL._replace(min_operands=0), arguments).sections[0]


def _recall_feed(arguments: Sequence[str]) -> Section:
    from wfind_index.tools.feeds import command

    return parse(command.FEED._replace(min_operands=0), arguments).sections[0]


def _recall_packages(arguments: Sequence[str]) -> Section:
    return parse(DEPS, arguments).sections[0]


def _fill_packages(
    session: Writing, starts: Starts, section: Section, arguments: Sequence[str], watch: Watch
) -> CrawlSummary:
    from wfind_index.packages.keeping import refresh

    return refresh(session, watch)


SITE = Kind("site", site_naming, "crawl", _recall_crawl, run_crawl, local=False)
FOLDER = Kind("folder", folder_naming, "crawl", _recall_crawl, run_crawl, local=True)
FEED = Kind("feed", feed_naming, "feed", _recall_feed, _fill_feed, local=False)
# Its start is the project. Each package is named by its own manifest.
PACKAGE = Kind("package", folder_naming, "deps", _recall_packages, _fill_packages, local=True)
KINDS = (SITE, FOLDER, FEED, PACKAGE)
COMMANDS = {kind.command for kind in KINDS}


def kind_of(command: str, start: str) -> Kind:
    """A command that has a local kind gives it to its local starts."""
    return min((kind for kind in KINDS if kind.command == command), key=lambda kind: kind.local != is_local(start))


def places_of(store: Store, saved: SavedCrawl, start: str) -> list[str]:
    """A start, and where its documents lie: at the end of its redirects, or among the entries of feeds."""
    return [start, feed_prefix(start) if saved.command == FEED.command else frontier.end_of(store, saved, start)]

"""One poll of some sources: fetch them, index their entries, and fetch what the chosen entries link to."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wfind_index.arguments.option import Settings
from wfind_index.crawl.retriever import Retriever
from wfind_index.crawl.settings import charset_of, logins_needed
from wfind_index.crawl.summary import CrawlSummary, Notice, Watch
from wfind_index.extract.source import Unreadable
from wfind_index.fetch.model import Request, Response
from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.store.records import feeds, frontier
from wfind_index.store.records.feeds import FeedCopy
from wfind_index.store.writing import Writer
from wfind_index.tools.feeds.attachments import fetch_articles, save_enclosures
from wfind_index.tools.feeds.choosing import Choice, choose
from wfind_index.tools.feeds.cleaning import plain
from wfind_index.tools.feeds.command import ARTICLES, ENCLOSURES, FEED, TITLE
from wfind_index.tools.feeds.entry_pages import store_entries
from wfind_index.tools.feeds.model import Feed, FeedError
from wfind_index.tools.feeds.reading import read_feed
from wfind_index.tools.linked import Ledger, body_trouble, retriever_for
from wfind_index.urls.files import is_local, url_name
from wfind_index.urls.normalize import host


class Poll(NamedTuple):
    feed: Feed  # of the chosen entries
    choice: Choice
    failures: list[Notice]  # of sources; "unreadable" if one was fetched but is no feed
    enclosures: int  # saved by this poll
    summary: CrawlSummary


class _Read(NamedTuple):
    feed: Feed
    url: str  # after redirects


def poll(writer: Writer, sources: Mapping[str, str], section: Section, arguments: Sequence[str], watch: Watch) -> Poll:
    """`sources` maps normalised URLs to their typed forms. `arguments` are saved with each, for `refresh`."""
    settings, ledger = section.settings, Ledger(writer, watch)
    with retriever_for(writer, settings, sources.values()) as retriever:
        read, failures = _read_sources(retriever, list(sources), ledger)
        for source in read:
            _remember(writer, source, sources[source], settings, arguments)
        stored = [store_entries(writer, retriever.ingest, source, url, feed) for source, (feed, url) in read.items()]
        head = _head(read, settings[TITLE])
        choice = choose(writer.store, stored, head.categories, section, time.time())
        if settings[ARTICLES]:
            fetch_articles(retriever, choice.entries, ledger)
    enclosures = 0
    if folder := settings[ENCLOSURES]:
        with retriever_for(writer, settings, sources.values(), keep_unreadable=True) as retriever:
            enclosures = save_enclosures(retriever, choice.entries, folder, ledger)
    followed = [crawl.starts[0] for crawl in frontier.saved_crawls(writer.store) if crawl.command == FEED.name]
    feeds.drop_other_copies(writer.store, followed)
    feed = head._replace(entries=[one.entry for one in choice.entries])
    return Poll(feed, choice, failures, enclosures, ledger.summary(len(read)))


def _read_sources(
    retriever: Retriever, sources: Sequence[str], ledger: Ledger
) -> tuple[dict[str, _Read], list[Notice]]:
    kept = [] if retriever.settings[options.FORCE] else [feeds.find_copy(retriever.store, source) for source in sources]
    copies = {copy.url: copy for copy in kept if copy}
    validators = {url: (copy.etag, copy.last_modified) for url, copy in copies.items()}
    requests = [Request(source, robots=False, paced=False) for source in sources]  # exempt, like a crawl's starts
    responses = {request.url: got.response for request, got in retriever.retrieve(requests, False, validators)}
    read, failures = {}, []
    for source in sources:
        response = responses[source]
        copy = _copy_of(response, copies)
        if copy is None:
            failures.append(Notice(source, "failed", body_trouble(response), True))
            continue
        try:
            feed = retriever.ingest.confined(read_feed, copy.data, copy.url, copy.charset)
        except (FeedError, Unreadable) as error:
            failures.append(Notice(source, "unreadable", str(error), True))
            continue
        if not is_local(source):
            feeds.keep_copy(retriever.store, source, copy)
        for warning in feed.warnings:
            ledger.note(source, "warning", warning)
        read[source] = _Read(feed, copy.url)
    return read, failures


def _copy_of(response: Response, copies: Mapping[str, FeedCopy]) -> FeedCopy | None:
    if response.outcome == "unchanged":
        return copies[response.url]._replace(etag=response.etag, last_modified=response.last_modified)
    if body_trouble(response):
        return None
    charset = charset_of(response.headers)
    return FeedCopy(response.url, charset, response.etag, response.last_modified, response.body or b"")


def _remember(writer: Writer, source: str, typed: str, settings: Settings, arguments: Sequence[str]) -> None:
    secrets = {f"header {name.lower()}" for name, _ in settings[options.ADDHEADER]}
    secrets |= logins_needed({source: typed})
    saved = frontier.save_crawl(writer.store, FEED.name, [source], arguments, list(secrets))
    frontier.finish_crawl(writer.store, saved.id, writer.run_id)


def _head(read: Mapping[str, _Read], title: str | None) -> Feed:
    """All but the entries of the merged feed. Nothing in it is a source's own URL, which may hold a private key."""
    heads = [one.feed for one in read.values()]
    titles = [one.feed.title or host(source) or url_name(source) for source, one in read.items()]
    head = heads[0] if len(heads) == 1 else Feed((), url=next((one.url for one in heads if one.url), ""))
    return head._replace(
        title=plain(title or ", ".join(dict.fromkeys(titles))),
        id=head.id or " ".join(one.id or one.url or name for one, name in zip(heads, titles, strict=True)),
        categories=list(dict.fromkeys(category for one in heads for category in one.categories)),
    )

"""A query's results as a feed."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import chain

from wfind_index.language.commands.query import QUERY
from wfind_index.language.describe import join_arguments
from wfind_index.query.results import Result
from wfind_index.tools.feeds import xml_output
from wfind_index.tools.feeds.cleaning import plain
from wfind_index.tools.feeds.model import Entry, Feed
from wfind_index.tools.feeds.typed import without_options
from wfind_index.urls.files import url_name
from wfind_index.urls.naming import FEED_SCHEME

_FORMATS = {"rss": xml_output.rss, "atom": xml_output.atom}
_SUMMARY_LENGTH = 300


def as_feed(results: Iterable[Result], argv: Sequence[str]) -> Feed:
    """The newest document comes first. Its URL is its id, so a reader shows each result as new only once."""
    title = plain(join_arguments(list(chain.from_iterable(without_options(QUERY, argv))))) or "All documents"
    entries = sorted(map(_entry, results), key=lambda entry: -(entry.date or 0))
    site = next((entry.url for entry in entries if entry.url), "")  # RSS must have a link, and a search has no page
    return Feed(entries, title, site, id=f"search {title}")


def publish(feed: Feed, format: str) -> bytes:
    return _FORMATS[format](feed)


def _entry(result: Result) -> Entry:
    url, document = plain(result.url), result.subject.document
    name = plain(url_name(result.url)) or url
    if document is None:
        return Entry(name, url, url)
    record, headers = document.record, dict(document.details.headers)
    text = plain(document.text.removeprefix(record.title)[: 4 * _SUMMARY_LENGTH])
    if len(text) > _SUMMARY_LENGTH:
        text = text[:_SUMMARY_LENGTH].rsplit(" ", 1)[0] + "…"
    return Entry(
        plain(record.title) or name,
        plain(headers.get("url", ""))
        if url.startswith(FEED_SCHEME)
        else url,  # an entry of a feed leads to its article
        url,
        record.fetched if record.modified is None else record.modified,
        escape(text, quote=False),
        author=plain(headers.get("author", "")),
    )

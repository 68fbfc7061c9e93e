"""Whatever format it came from, a feed is made harmless here, so that no output format has to trust it."""

import re
from urllib.parse import quote

import nh3

from wfind_index.extract.html import reader as html
from wfind_index.extract.source import Source
from wfind_index.fetch.policy import SCHEMES
from wfind_index.tools.feeds.model import Entry, Feed
from wfind_index.urls.normalize import fragment, normalize, resolve

_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # in XML, or on a terminal
_URL_SYNTAX = "!#$%&'()*+,/:;=?@"


def clean_feed(feed: Feed, base: str) -> Feed:
    """`base` is the URL that it came from."""
    warnings = list(feed.warnings)

    def link(href: str) -> str:
        url = _link(base, plain(href))
        if href.strip() and not url:
            warnings.append(f"a link was left out, since it is not an http, https or ftp URL: {plain(href)[:100]}")
        return url

    def clean(entry: Entry) -> Entry:
        return Entry(
            plain(entry.title), link(entry.url), plain(entry.id), entry.date, _markup(entry.summary, base),
            plain(entry.comments), plain(entry.author), plain(entry.category), plain(entry.location),
            _markup(entry.content, base), entry.updated, entry.expires,
            [one._replace(url=url, type=plain(one.type)) for one in entry.enclosures if (url := link(one.url))],
            {plain(name): plain(value) for name, value in entry.extra.items()},
        )  # fmt: skip

    return Feed(
        [clean(entry) for entry in feed.entries], plain(feed.title), link(feed.url), plain(feed.description),
        plain(feed.id), [plain(name) for name in feed.categories], link(feed.next_page), feed.total, warnings,
    )  # fmt: skip


def plain(text: str) -> str:
    """One line, without control characters."""
    return " ".join(_UNWRITABLE.sub(" ", text).split())


def text_of(markup: str) -> str:
    return plain(html.read(Source(f"<body>{plain(markup)}".encode(), "utf-8")).text) if markup else ""


def headline(entry: Entry) -> str:
    """Its title, or else the beginning of its text."""
    if entry.title:
        return entry.title
    text = text_of(entry.summary) or entry.url
    return text if len(text) <= 100 else text[:100].rsplit(" ", 1)[0] + "…"


def _link(base: str, href: str) -> str:
    url = resolve(base, href) if href else None
    if url and url.startswith(SCHEMES):
        return url + (f"#{quote(place, _URL_SYNTAX)}" if (place := fragment(href)) else "")
    # A local file's relative links are meant for the site on which the output will be shown.
    return quote(href, _URL_SYNTAX) if url and normalize(href) is None else ""


def _markup(markup: str, base: str) -> str:
    if not markup:
        return ""
    cleaned = nh3.clean(
        _UNWRITABLE.sub(" ", markup),
        link_rel=None,
        url_schemes={"http", "https", "ftp", "ftps", "mailto"},
        url_relative=("rewrite_with_base", base) if base.startswith(SCHEMES) else "pass_through",
    )
    return _UNWRITABLE.sub(" ", cleaned).strip()  # again, for those that were character references

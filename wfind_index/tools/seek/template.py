"""A search whose URL is made from a template, and whose replies are web pages or feeds."""

import re
from collections.abc import Callable
from itertools import count
from urllib.parse import parse_qsl, quote

from wfind_index.crawl.settings import charset_of
from wfind_index.fetch.model import Request, Response
from wfind_index.tools.feeds.model import FeedError
from wfind_index.tools.feeds.reading import read_feed
from wfind_index.tools.seek.inquiry import Dialogue, EngineError, Inquiry, asking, text_in
from wfind_index.tools.seek.result_page import carries, read_page
from wfind_index.urls.normalize import host, normalize

_PROBE = 987_654_321  # an offset that shows which parameter takes it
_FEED_START = re.compile(r"\s*(?:[\[{]|(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:rss|feed|RDF)\b)")


def ask(template: str, inquiry: Inquiry) -> Dialogue:
    def request_for(page: int, offset: int) -> Request:
        url = template.replace("{page}", str(page + 1)).replace("{offset}", str(offset))
        return asking(url.replace("{query}", quote(inquiry.words, safe="", errors="surrogateescape")))

    yield from turn_pages(request_for, inquiry, needs_total=False)


def turn_pages(request_for: Callable[[int, int], Request], inquiry: Inquiry, needs_total: bool) -> Dialogue:
    """`request_for` is given the numbers of pages and of results so far. If it ignores them, "next" links are followed.

    With `needs_total`, a feed that states no total is the last page, as OpenSearch has it.
    """
    request, offset = request_for(0, 0), 0
    numbered = request_for(1, 1) != request
    for page in count(1):
        response = yield request
        if page > 1 and response.outcome == "gone":
            return
        markup = text_in(response, markup=True)
        if _FEED_START.match(markup):
            links, size, next_page, total = _read_as_feed(response, inquiry)
            if total is None and needs_total and not next_page:
                total = 0
        else:
            links, next_page, marked = read_page(markup, response.url, inquiry.words)
            if page == 1 and not marked and _went_straight_to_a_page(request, response, inquiry.words):
                inquiry.warn("the search led straight to one page, and gave no list")
                links, next_page, numbered = [response.url], "", False
            size, total = len(links), None
        offset += size
        if not inquiry.add(response.url, links) or (total is not None and offset >= total):
            return
        if numbered:
            offset = _stated_offset(request_for(page, _PROBE).url, next_page) or offset
            request = request_for(page, offset)
        elif (url := normalize(next_page)) and host(url) == host(response.url):
            request = Request(url, referrer=response.url)
        else:
            if url:
                inquiry.warn(f"its next page is on another host, which was not asked: {url}")
            return


def _stated_offset(probe_url: str, next_page: str) -> int | None:
    """The site's own "next" link beats our count, since a page may also show results that its paging does not count."""
    stated = dict(parse_qsl(next_page.partition("?")[2]))
    for name, value in parse_qsl(probe_url.partition("?")[2]):
        if value == str(_PROBE) and re.fullmatch(r"[0-9]{1,9}", stated.get(name, "")):
            return int(stated[name])
    return None


def _read_as_feed(response: Response, inquiry: Inquiry) -> tuple[list[str], int, str, int | None]:
    try:
        feed = read_feed(response.body or b"", response.url, charset_of(response.headers))
    except FeedError as error:
        raise EngineError(f"its reply cannot be read: {error}") from None
    for warning in feed.warnings:
        inquiry.warn(warning)
    return [entry.url for entry in feed.entries if entry.url], len(feed.entries), feed.next_page, feed.total


def _went_straight_to_a_page(request: Request, response: Response, words: str) -> bool:
    """As wikis do when the words are a page's title."""
    path = response.url.partition("?")[0].split("/", 3)[3]
    as_title = "title=" in response.url and "search" not in response.url.partition("?")[2].lower()
    lost_the_search = carries(request.url, words) and (as_title or not carries(response.url, words))
    return response.url != request.url and lost_the_search and not re.search("search|result", path, re.IGNORECASE)

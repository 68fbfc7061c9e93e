"""Lists of a site's pages: sitemaps, llms.txt and feeds, and the files that point to them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from wfind_index.extract.document import unpack
from wfind_index.extract.source import Source, Unreadable, decode
from wfind_index.urls.normalize import origin, plain_urls, resolve

DEEPEST_NESTING = 5
LLMS_TXT = "llms.txt"

_ANNOUNCING_LINKS = 'link[type*="/rss+xml" i], link[type*="/atom+xml" i], link[rel~="sitemap" i]'


class Listing(NamedTuple):
    pages: list[str]
    sitemaps: list[str]


def usual_places(folder: str) -> list[str]:
    top = origin(folder) + "/"
    names = [place + name for name in ("sitemap.xml", LLMS_TXT) for place in (top, folder)]
    return list(dict.fromkeys([top + "robots.txt", *names]))


def is_llms_txt(url: str) -> bool:
    return url.partition("?")[0].lower().endswith(f"/{LLMS_TXT}")


def read_listing(url: str, body: bytes) -> Listing:
    """A sitemap or an index of them, a feed, llms.txt, a list of URLs, or robots.txt. Raises Unreadable."""
    text = decode(Source(data := unpack(body)))[1].strip()
    sitemaps: list[str] = []
    if is_llms_txt(url) and not text[:15].lower().startswith(("<!doctype", "<html")):
        pages = list(_markdown_links(text))
    elif text.startswith("<"):
        pages, sitemaps = _xml_links(url, decode(Source(data), markup=True)[1].strip())
    else:
        lines = [line.strip() for line in text.splitlines()]
        pages = [line for line in lines if line.lower().startswith(("http://", "https://"))]
        fields = [line.partition("#")[0].partition(":") for line in lines]
        sitemaps = [value for name, _, value in fields if name.strip().lower() == "sitemap"]
    return Listing(_resolved(url, pages), _resolved(url, sitemaps))


def announced_in(url: str, base: str, page: bytes, charset: str) -> list[str]:
    """The feeds and sitemaps that a web page names in a <link>. Its stored links lack the type, which tells them."""
    from wfind_index.extract.html.parsing import attribute, select

    hrefs = [attribute(link, "href") for link in select(decode(Source(page, charset))[1], _ANNOUNCING_LINKS)]
    return _resolved(resolve(url, base) or url, hrefs)


def _resolved(base: str, hrefs: list[str]) -> list[str]:
    return [found for href in hrefs if href.strip() and (found := resolve(base, href))]


def _markdown_links(text: str) -> Iterator[str]:
    import pyromark

    hidden = 0  # how deep in code and images
    for event in pyromark.events(text):
        match event:
            case {"Start": {"Link": {"dest_url": str(href), "link_type": kind}}} if kind != "Email":
                yield href
            case {"Start": {"CodeBlock": _} | {"Image": _}}:
                hidden += 1
            case {"End": "CodeBlock" | "Image"}:
                hidden -= 1
            case {"Text": str(words)} if not hidden:
                yield from plain_urls(words)


def _xml_links(url: str, text: str) -> tuple[list[str], list[str]]:
    from lxml import etree

    parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False)
    root = etree.fromstring(text.encode(), parser, base_url=url)
    if root is None:
        raise Unreadable("the sitemap is not well-formed XML")
    pages, sitemaps = (
        [loc.text or "" for loc in root.iterfind(f"{{*}}{kind}/{{*}}loc")] for kind in ("url", "sitemap")
    )
    pages += [_item_link(item) for item in root.iterfind(".//{*}item")]
    pages += [
        resolve(link.base or url, link.get("href", "")) or ""
        for link in root.iterfind("{*}entry/{*}link[@href]")
        if link.get("rel", "alternate") == "alternate"
    ]
    return pages, sitemaps


def _item_link(item: Any) -> str:
    """Of an RSS item. Its guid is a URL unless it says otherwise."""
    guids = [guid for guid in item.iterfind("{*}guid") if guid.get("isPermaLink", "true") == "true"]
    texts = [(element.text or "").strip() for element in item.iterfind("{*}link")]
    return next(filter(None, texts + [url for guid in guids for url in plain_urls(guid.text or "")]), "")

"""Sitemaps, and the files that point to them."""

from typing import NamedTuple

from wfind_index.extract.document import unpack
from wfind_index.extract.source import Source, Unreadable, decode
from wfind_index.urls.normalize import origin, resolve

DEEPEST_NESTING = 5


class Listing(NamedTuple):
    pages: list[str]
    sitemaps: list[str]


def usual_places(start: str) -> list[str]:
    places = [origin(start) + "/robots.txt", origin(start) + "/sitemap.xml", resolve(start, "sitemap.xml")]
    return [place for place in dict.fromkeys(places) if place]


def read_listing(url: str, body: bytes) -> Listing:
    """An XML sitemap or sitemap index, a list of URLs, or robots.txt; compressed or not. Raises Unreadable."""
    from lxml import etree

    data = unpack(body)
    text = decode(Source(data))[1].strip()
    if text.startswith("<"):
        parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False)
        root = etree.fromstring(text.encode(), parser)
        if root is None:
            raise Unreadable("the sitemap is not well-formed XML")
        pages, sitemaps = (
            [loc.text or "" for loc in root.iterfind(f"{{*}}{kind}/{{*}}loc")] for kind in ("url", "sitemap")
        )
    else:
        lines = [line.strip() for line in text.splitlines()]
        pages = [line for line in lines if line.lower().startswith(("http://", "https://"))]
        sitemaps = [line.partition(":")[2] for line in lines if line.lower().startswith("sitemap:")]
    return Listing(*([found for href in hrefs if (found := resolve(url, href))] for hrefs in (pages, sitemaps)))

"""The links of one page or stylesheet that are to be checked, and where each leads."""

import os
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wfind_index.arguments.option import Settings
from wfind_index.crawl.scope import metarobots
from wfind_index.extract.model import Link
from wfind_index.language import options
from wfind_index.store.records.documents import Document
from wfind_index.tools.check.markup import FORM, Markup
from wfind_index.tools.check.options import ANCHORS, ROOT
from wfind_index.tools.check.styles import is_stylesheet, links_in_stylesheet
from wfind_index.urls.files import file_path, file_url, is_local
from wfind_index.urls.normalize import fragment, resolve, resolve_all

HTML = "text/html"

# A host to connect to early, or an endpoint for POST.
_NOT_DOCUMENTS = frozenset({"preconnect", "dns-prefetch", "pingback", "webmention"})
_MOST_REMEMBERED = 200_000  # links kept from the crawl for the pass after it; the rest are read again
_SITE = "http://site"  # stands for the root folder while a link from the root is resolved


class Reference(NamedTuple):
    url: str | None  # without fragment; None if the link is malformed
    anchor: str  # as written; "" if there is none to look for
    link: Link


class References:
    """The crawl and the pass after it both ask this, so they agree on what a page links to."""

    def __init__(self, starts: Iterable[str], settings: Settings) -> None:
        self._settings = settings
        root = settings[ROOT]
        self._root = file_url(root).rstrip("/") + "/" if root else None
        # Outermost first: of two nested starts, the outer one is the site.
        self.local_folders = sorted({folder_of(url) for url in starts if is_local(url)}, key=len)
        self._served_file = lru_cache(maxsize=65536)(_served_file)
        self._remembered: dict[tuple[str, int, bool], list[Reference]] = {}
        self._room = _MOST_REMEMBERED

    def of(self, document: Document, start: bool) -> list[Reference]:
        key = document.url, document.record.content_id, start
        if (references := self._remembered.get(key)) is None:
            references = self._read(document, start)
            if len(references) <= self._room:
                self._remembered[key] = references
                self._room -= len(references)
        return references

    def _read(self, document: Document, start: bool) -> list[Reference]:
        links = self._links(document, start)
        base = document.details.base
        hrefs = [link.href for link in links]
        if is_local(document.url):
            urls = self._resolve_local(document.url, base, hrefs)
        else:
            urls = resolve_all(document.url, base, hrefs, document.record.charset)
        anchors = self._settings[ANCHORS]
        return [
            Reference(url, _anchor(link.href) if anchors and "#" in link.href else "", link)
            for url, link in zip(urls, links, strict=True)
        ]

    def _links(self, document: Document, start: bool) -> list[Link]:
        if is_stylesheet(document):
            return links_in_stylesheet(document)
        is_page = document.record.type == HTML
        obey = self._settings[options.METAROBOTS]
        if not (is_page or start) or (obey and "nofollow" in metarobots.of_stored(document)):
            return []
        tags, unwanted = self._settings[options.FOLLOW], _NOT_DOCUMENTS | ({"nofollow"} if obey else set())
        links = [
            link
            for link in document.links
            if link.tag in tags and (not link.rel or unwanted.isdisjoint(link.rel.split()))
        ]
        if not is_page:
            return links
        markup = Markup(document)
        links = [link for link in links if link.tag != FORM or link.href.strip() not in markup.posted_to]
        return links + markup.links_in_styles()

    def _resolve_local(self, page: str, base: str, hrefs: list[str]) -> list[str | None]:
        """As if the root folder were served over HTTPS."""
        root = self._root or next((folder for folder in self.local_folders if page.startswith(folder)), folder_of(page))
        if base:
            base = _from_root(root, base) if _is_rooted(base) else resolve(page, base) or page
        urls = resolve_all(page, base, hrefs)
        if base and not is_local(base):
            return urls
        urls = [
            _from_root(root, href) or None if _is_rooted(href) else url for url, href in zip(urls, hrefs, strict=True)
        ]
        return [self._served_file(url) if url and url.startswith("file:///") else url for url in urls]


def folder_of(url: str) -> str:
    return url[: url.rfind("/") + 1]


def _is_rooted(href: str) -> bool:
    return href.lstrip().startswith(("/", "\\"))


def _from_root(root: str, href: str) -> str:
    """Where /path or //host/path leads; "" if it is malformed."""
    if href.lstrip()[1:2] in ("/", "\\"):
        return resolve("https://site/", href) or ""
    url = resolve(_SITE, href)
    return (url and resolve(root, "." + url.removeprefix(_SITE))) or ""


def _served_file(url: str) -> str:
    return url.rstrip("/") + "/index.html" if os.path.isdir(file_path(url)) else url


def _anchor(href: str) -> str:
    """Every page has a top, a text fragment (:~:) names no element, and #! and #/ are routes for a script."""
    name = fragment(href).partition(":~:")[0]
    return "" if name.lower() == "top" or name.startswith(("!", "/")) else name

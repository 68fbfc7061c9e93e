"""Where a stored document's links and images lead."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from wfind_index.api.documents import find_document
from wfind_index.errors import MissingDocumentError
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document
from wfind_index.store.records.sources import root_of
from wfind_index.structure.nodes import Hyperlink, Image, Node
from wfind_index.structure.sections import anchor_offset
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import fragment, resolve_all
from wfind_index.urls.routes import split_route

_INDEX_NAMES = ("index.html", "index.md", "README.md")


class Target(NamedTuple):
    """Where a link or an image leads."""

    url: str  # if it is stored, as it is stored: after redirects
    fragment: str
    type: str | None  # None if it is not stored
    version: int | None = None  # of a part of an earlier version, the id of the one that went with it


class Finder:
    """For one snapshot of the indexes."""

    def __init__(self, stores: Sequence[Store]) -> None:
        self.stored = cache(partial(_stored, stores))

    def targets(self, document: Document, hrefs: Iterable[str]) -> dict[str, Target]:
        """By each well-formed href, as written."""
        hrefs = list(dict.fromkeys(hrefs))
        pages = resolve_all(document.url, document.details.base, hrefs, document.record.charset)
        return {href: self._target(document, href, page) for href, page in zip(hrefs, pages, strict=True) if page}

    def _target(self, document: Document, href: str, page: str) -> Target:
        whole = fragment(href)
        route, anchor = split_route(whole)
        found = self.stored(document.url if href.startswith("#") and anchor == whole else page + route)
        if not found and href.startswith("/") and is_local(page):  # from the root of a repository or a site's files
            folders = folders_above(document.url, top_of(document.store, document.url))
            found = next(
                filter(None, (self.stored(top + page.removeprefix("file:///")) for top in folders[::-1])), None
            )
        if found and route and "#" not in found.url:  # no stored route, but perhaps an id that looks like one
            found, anchor = None if anchor_offset(found.details, whole) is None else found, whole
        return Target(found.url, anchor, found.record.type) if found else Target(page, whole, None)


def top_of(store: Store, url: str) -> str:
    """The folder of a page's source, or the archive that is its source; empty if it has none."""
    root = root_of(store, url)
    if root and root.prefix.endswith("/"):
        return root.prefix
    container, sign, _ = url.partition("!/")
    return container + sign if sign else ""


def folders_above(url: str, top: str) -> list[str]:
    """From its own up to `top`."""
    return [url[: at + 1] for at in range(len(url) - 1, len(top) - 2, -1) if url[at] == "/"] if top else []


def leading_away(within: Iterable[Node]) -> Iterator[Hyperlink | Image]:
    for node in within:
        if isinstance(node, (Hyperlink, Image)):
            yield node
        if node.children:
            yield from leading_away(node.children)


def _stored(stores: Sequence[Store], url: str) -> Document | None:
    """A folder and its index page stand for each other, as they do on a web server or a forge."""
    if "://" not in url:
        return None
    spellings = [url]
    if url.endswith("/index.html"):
        spellings.append(url.removesuffix("index.html"))
    elif url.endswith("/") or is_local(url):
        spellings += [f"{url.removesuffix('/')}/{name}" for name in _INDEX_NAMES]
    for spelling in spellings:
        with suppress(MissingDocumentError):
            return find_document(stores, spelling)
    return None

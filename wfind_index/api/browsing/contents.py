"""A page's place in its site: the site's table of contents, and the pages before and after it.

The table is the page's own menu if that is one. Otherwise it is put together from the contents pages above it, and
failing those from the source's folders.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from wfind_index.api.browsing.folders import Folders, is_index_page, name_of
from wfind_index.api.browsing.listings import ContentsEntry, Listings, page_of, pages, tidied
from wfind_index.api.browsing.neighbours import STEP, Neighbours
from wfind_index.api.browsing.targets import Finder, Target, folders_above, top_of
from wfind_index.errors import StoreError
from wfind_index.store.records.documents import Document
from wfind_index.urls.files import is_local

MOST_UNFOLDED = 200  # entries; of a longer table, only the groups around the page are open
MOST_ENTRIES = 1000
_FEWEST_IN_MENU = 3
_SURE_MENU = 10  # entries; a shorter one may be only the bar at the top
_MOST_CANDIDATES = 30  # for the page above another
_LARGEST_CANDIDATE = 1_000_000  # bytes
_CONTENTS_FILES = ("SUMMARY.md", "_sidebar.md", "toc.html")  # of mdBook, GitBook and docsify


class Contents(NamedTuple):
    entries: Sequence[ContentsEntry] = ()
    previous: ContentsEntry | None = None
    next: ContentsEntry | None = None
    left_out: int = 0  # entries too far from the page


class _Page:
    def __init__(self, finder: Finder, document: Document) -> None:
        self.finder, self.document, self.url = finder, document, page_of(document.url)
        self.listings = Listings(finder, document)
        self.neighbours = Neighbours(finder, document, self.listings)
        self.is_html = "html" in document.record.type

    def entry(self) -> ContentsEntry:
        record = self.document.record
        return ContentsEntry(record.title or name_of(self.url), Target(record.url, "", record.type))

    def named(self, direction: str) -> str | None:
        target = self.neighbours.named(direction)
        return page_of(target.url) if target else None

    @cached_property
    def menus(self) -> list[list[ContentsEntry]]:
        """Without the bars that say "next"."""
        menus = self.listings.in_menus()
        return [tidied(menu) for menu in menus if not any(STEP.fullmatch(entry.label) for entry in menu)]

    @cached_property
    def chapters(self) -> list[ContentsEntry]:
        """The list that begins with the next page, give or take a legal notice. It may have been taken for a menu."""
        following = self.named("next")
        lists = [self.listings.in_content, *self.menus] if following else []
        return next((one for one in lists if following in pages(one)[:2] and self.url not in pages(one)), [])

    @property
    def listed(self) -> list[ContentsEntry]:
        return self.chapters or self.listings.in_content


def contents(finder: Finder, document: Document) -> Contents:
    try:
        return _contents(_Page(finder, document))
    except StoreError:  # a damaged contents page must not keep the others from being read
        return Contents()


def _contents(page: _Page) -> Contents:
    entries, before, document = _own_menu(page), None, page.document
    if len(entries) < _SURE_MENU:
        entries = max(entries, _from_contents_pages(page), key=len)
    if not entries and (top := top_of(document.store, page.url)):
        entries, before = Folders(page.finder, document.store, top, document.record.type).around(document.url)
    at = _place(page, entries)
    if at is not None:
        entries[at] = entries[at]._replace(current=True)
        before = before or _first_stored(entries[:at][::-1])
    after = None if at is None else _first_stored(entries[at + 1 :])
    near = _unfolded(entries, at or 0) if len(pages(entries)) > 1 else []
    start = max(next((number for number, entry in enumerate(near) if entry.current), 0) - MOST_ENTRIES // 2, 0)
    shown = near[start : start + MOST_ENTRIES]
    previous, following = _step(page, "previous", entries, before), _step(page, "next", entries, after)
    return Contents(shown, previous, following, len(near) - len(shown))


def _own_menu(page: _Page) -> list[ContentsEntry]:
    """One that has the page; on a first page, the next one will do. Of a sidebar and its copy for phones, the first."""
    previous, following = page.named("previous"), page.named("next")

    def is_table(urls: list[str]) -> bool:
        is_trail = following and urls[-1] == page.url
        return not is_trail and (page.url in urls or (following in urls and not previous))

    tables = [menu for menu in page.menus if len(pages(menu)) >= _FEWEST_IN_MENU and is_table(pages(menu))]
    return next((table for table in tables if 2 * len(table) > max(map(len, tables))), [])


def _from_contents_pages(page: _Page) -> list[ContentsEntry]:
    """Each page above lists the one below it, under which that one's own list is put."""
    entries, seen = _below(page), {page.url}
    while above := _above(page, seen):
        entries, page = _spliced(above.listed, page.url, entries), above
        seen.add(page.url)
    if not entries or page.url.endswith(_CONTENTS_FILES):
        return entries
    return [page.entry(), *entries]


def _below(page: _Page) -> list[ContentsEntry]:
    """What the page lists, if it is a contents page."""
    if page.named("next") or not (page.is_html and is_index_page(page.url)):
        return page.chapters
    folder = page.url.rpartition("/")[0] + "/"
    return tidied([entry for entry in page.listed if not entry.target or entry.target.url.startswith(folder)])


def _above(page: _Page, seen: set[str]) -> _Page | None:
    previous, up = page.named("previous"), page.named("up")
    for document in _candidates(page, up):
        if page_of(document.url) in seen or not _may_list(document, page.url):
            continue
        other = _Page(page.finder, document)
        listed = pages(other.listed)
        # The page before may well refer to this one, but is above it only if its list begins here.
        if page.url in (listed[:1] if other.url == previous != up else listed):
            return other
    return None


def _candidates(page: _Page, up: str | None) -> Iterator[Document]:
    """Of the pages in its folder or above that its menus lead to, the smallest that lists it is the nearest."""
    folders = folders_above(page.url, top_of(page.document.store, page.url))
    yield from filter(None, (page.finder.stored(folder + name) for folder in folders for name in _CONTENTS_FILES))
    if up and (named := page.finder.stored(up)):
        yield named
    elif page.is_html:
        urls = dict.fromkeys([*folders, *pages(page.listings.menu_links)])
        urls.pop(page.named("next") or "", None)
        outer = [url for url in urls if page.url.startswith(url.rpartition("/")[0] + "/")]
        found = filter(None, map(page.finder.stored, outer[:_MOST_CANDIDATES]))
        small = (document for document in found if document.record.size <= _LARGEST_CANDIDATE)
        yield from sorted(small, key=lambda document: document.record.size)


def _may_list(document: Document, url: str) -> bool:
    """By its stored links, which spares most candidates a reading. A link may leave out a suffix."""
    page = url.partition("#")[0]
    spellings = {page, page.removesuffix("/"), page.removesuffix(".html")}
    is_rooted = is_local(url) and any(link.href.startswith("/") for link in document.links)
    return is_rooted or any(page_of(target) in spellings for target, _ in document.resolved_links)


def _spliced(outer: list[ContentsEntry], url: str, inner: list[ContentsEntry]) -> list[ContentsEntry]:
    if not inner:
        return list(outer)
    at = next(at for at, entry in enumerate(outer) if entry.page == url)
    depth, known = outer[at].depth, set(pages(inner))
    end = next((end for end in range(at + 1, len(outer)) if outer[end].depth <= depth), len(outer))
    before, after = ([entry for entry in some if entry.page not in known] for some in (outer[:at], outer[end:]))
    return [*before, outer[at], *(entry._replace(depth=entry.depth + depth + 1) for entry in inner), *after]


def _place(page: _Page, entries: Sequence[ContentsEntry]) -> int | None:
    """A site's index page may be a copy of the first that is listed."""
    places = {entry.page: at for at, entry in enumerate(entries) if entry.page}
    if page.url in places:
        return places[page.url]
    first = page.finder.stored(next(iter(places), ""))
    return places[page_of(first.url)] if first and first.record.title == page.document.record.title else None


def _first_stored(entries: Sequence[ContentsEntry]) -> ContentsEntry | None:
    return next((entry for entry in entries if entry.target and entry.target.type), None)


def _step(
    page: _Page, direction: str, entries: Sequence[ContentsEntry], listed: ContentsEntry | None
) -> ContentsEntry | None:
    """The one that the page names, unless that is missing from the index and the table has another."""
    target = page.neighbours.named(direction, entries)
    if not target or (listed and not target.type):
        return listed
    labels = (entry.label for entry in entries if entry.page == page_of(target.url))
    stored = page.finder.stored(target.url)
    return ContentsEntry(next(labels, "") or (stored and stored.record.title) or name_of(target.url), target)


def _unfolded(entries: list[ContentsEntry], at: int) -> list[ContentsEntry]:
    """A caption has no page on which its group would be open, so it never folds."""
    if len(entries) <= MOST_UNFOLDED:
        return entries
    way: list[int] = []
    for number, entry in enumerate(entries[: at + 1]):
        way[entry.depth :] = [number]
    found, deepest = [], 0
    for number, entry in enumerate(entries):
        if entry.depth <= deepest:
            found.append(entry)
            deepest = entry.depth + (number in way or not entry.target)
    return found

"""The order of a source that gives none: its folders, each led by its index page and ordered as that lists them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from urllib.parse import unquote

from wfind_index.api.browsing.listings import ContentsEntry, Listings, page_of
from wfind_index.api.browsing.targets import Finder, Target, folders_above
from wfind_index.api.sources import roots_named
from wfind_index.extract.model import SCRIPT_SHELL
from wfind_index.store.database import Store
from wfind_index.store.records import documents, frontier
from wfind_index.store.records.sources import root_of, roots_of

_INDEX_PAGE = re.compile(r"|(?:index|readme)(?:\.(?:html?|mdx?|markdown|rst|adoc|txt))?", re.IGNORECASE)
_NO_PROSE = re.compile(r"text/plain|text/css|image/.*|.*/(?:x-)?(?:json|xml|javascript)")


class Folders:
    """An item is a page's URL, or a folder's with its closing slash."""

    def __init__(self, finder: Finder, store: Store, top: str, also: str = "") -> None:
        """Source code and data are passed over, unless their type is `also` or there is little else."""
        inner = [root.prefix for root in roots_of(store) if root.prefix.startswith(top) and root.prefix != top]
        others = {row[0] for row in documents.titles(store, inner)} if inner else ()
        rows = [row for row in documents.titles(store, [top]) if row[0] not in others]
        prose = [row for row in rows if row[2] == also or not _NO_PROSE.fullmatch(row[2])]
        self._pages = {url: (title, mime) for url, title, mime in (prose if len(prose) > 1 else rows)}
        self._urls, self._finder, self._top = sorted(self._pages), finder, top
        self._listing, self._index_of = cache(self._read_listing), cache(self._find_index)

    def first(self, item: str) -> str | None:
        if not item.endswith("/"):
            return item
        return self._index_of(item) or next(map(self.first, self._items(item)), None)

    def last(self, item: str) -> str | None:
        items = list(self._items(item)) if item.endswith("/") else []
        return self.last(items[-1]) if items else self.first(item)

    def around(self, url: str) -> tuple[list[ContentsEntry], ContentsEntry | None]:
        """The entries, with the folders open that hold this page, and the page before it, which may be in another."""
        index = self._index_of(self._top)
        rows = [(self._top, self._entry(index, self._title(index), 0))] if index else []
        rows += self._rows(self._top, url, 0)
        entries, linked = [entry for _, entry in rows], [(item, entry) for item, entry in rows if entry.target]
        at = next((at for at, (_, entry) in enumerate(linked) if entry.page == page_of(url)), 0)
        item = linked[at - 1][0] if at else ""
        before = self._index_of(item) if item.endswith("/") and url.startswith(item) else self.last(item)
        return entries, self._entry(before, self._title(before), 0) if before else None

    def _rows(self, folder: str, url: str, depth: int) -> Iterator[tuple[str, ContentsEntry]]:
        items = self._items(folder)
        titles = Counter(self._pages[item][0] for item in items if item in self._pages)
        for item, listed_as in items.items():
            title = self._pages.get(item, ("",))[0]
            label = listed_as or (title if titles[title] == 1 else "") or name_of(item)
            is_open = item.endswith("/") and url.startswith(item)
            yield item, self._entry(self._index_of(item) if is_open else self.first(item), label, depth)
            if is_open:
                yield from self._rows(item, url, depth + 1)

    def _entry(self, url: str | None, label: str, depth: int) -> ContentsEntry:
        return ContentsEntry(label, Target(url, "", self._pages[url][1]) if url else None, depth)

    def _title(self, url: str) -> str:
        return self._pages[url][0] or name_of(url)

    def _items(self, folder: str) -> dict[str, str]:
        """Each but the index page, with the label that an index page gives it, if any."""
        unlisted = {_item(folder, url) for url in self._under(folder) if page_of(url) != folder} - {
            self._index_of(folder)
        }
        items: dict[str, str] = {}
        for holder in folders_above(folder, self._top):
            for label, target, *_ in self._listing(holder):
                if target and target.url.startswith(folder) and (item := _item(folder, target.url)) in unlisted:
                    is_whole = not target.fragment and target.url in (item, self._index_of(item))
                    items[item] = items.get(item) or (label if is_whole else "")
        return items | dict.fromkeys(sorted(unlisted - set(items), key=_natural), "")

    def _read_listing(self, folder: str) -> list[ContentsEntry]:
        index = self._finder.stored(self._index_of(folder) or "")
        return Listings(self._finder, index).in_content if index else []

    def _find_index(self, folder: str) -> str | None:
        under = self._under(folder) if folder.endswith("/") else []
        return next((url for url in under if _INDEX_PAGE.fullmatch(url, len(folder))), None)

    def _under(self, folder: str) -> list[str]:
        return self._urls[bisect_left(self._urls, folder) : bisect_left(self._urls, folder + "\U0010ffff")]


def first_page(stores: Sequence[Store], name: str) -> str | None:
    """The page that its crawl started at, or else the first of its folders."""
    finder, roots = Finder(stores), roots_named(stores, [name])
    starts = [start for store in stores for crawl in frontier.saved_crawls(store) for start in crawl.starts]
    for root in sorted(roots, key=lambda root: root.prefix):
        for found in map(finder.stored, [*filter(root.holds, starts), root.prefix]):
            if found and found.record.problem != SCRIPT_SHELL and root_of(found.store, found.url) == root:
                return found.url
        folder = root.prefix.removesuffix("/") + "/"
        for store in stores:
            if first := Folders(finder, store, folder).first(folder):
                return first
    return None


def is_index_page(url: str) -> bool:
    return bool(_INDEX_PAGE.fullmatch(url.rpartition("/")[2]))


def _item(folder: str, url: str) -> str:
    name, slash, _ = url[len(folder) :].partition("/")
    return folder + name + slash


def name_of(item: str) -> str:
    return unquote(item.rstrip("!/").rpartition("/")[2])


def _natural(item: str) -> tuple[bool, str, str]:
    """Pages before folders, and 2 before 10."""
    return item.endswith("/"), re.sub(r"\d+", lambda digits: digits[0].zfill(20), name_of(item).casefold()), item

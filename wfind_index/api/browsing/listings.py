"""The lists of pages that a document has, in its menus and in its main content."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from wfind_index.api.browsing.targets import Finder, Target, leading_away
from wfind_index.api.browsing.trees import with_menus
from wfind_index.store.records.documents import Document
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node
from wfind_index.structure.sections import DEEPEST_HEADING
from wfind_index.urls.normalize import origin

_LINES = (nodes.Paragraph, nodes.Heading, nodes.Term, nodes.Title)
_LISTS = (nodes.ItemList, nodes.Definitions, nodes.Table)


class ContentsEntry(NamedTuple):
    label: str
    target: Target | None  # None for the caption of a group
    depth: int = 0
    current: bool = False

    @property
    def page(self) -> str | None:
        return page_of(self.target.url) if self.target else None


class Listings:
    """Each list has a page once, and leaves out other sites and the places within the document itself."""

    def __init__(self, finder: Finder, document: Document) -> None:
        self._finder, self._document = finder, document
        self.content = with_menus(document)
        self._text = self.content.text

    @cached_property
    def _regions(self) -> list[tuple[int, list[Node]]]:
        """Runs of blocks, each with the number of its menu from 1, or with 0 in the main content."""
        menus = sorted(self.content.navigation)

        def menu_of(block: Node) -> int:
            number = bisect_right(menus, block.start, key=lambda span: span[0])
            return number if number and block.start < menus[number - 1][1] else 0

        return [(menu, list(blocks)) for menu, blocks in groupby(self.content.blocks, menu_of)]

    def _blocks(self, in_menus: bool) -> list[Node]:
        return [block for menu, blocks in self._regions if bool(menu) == in_menus for block in blocks]

    @cached_property
    def menu_links(self) -> list[ContentsEntry]:
        """All those to other pages, in order."""
        links = [link for link in _links(self._blocks(in_menus=True)) if not _is_within_page(link.href)]
        targets = self._finder.targets(self._document, (link.href for link in links))
        return [ContentsEntry(self._label(link), targets[link.href]) for link in links if link.href in targets]

    def in_menus(self) -> Iterator[list[ContentsEntry]]:
        """A list may span blocks, as under captions. It ends where its pages come again, or at a title."""
        for blocks in (blocks for menu, blocks in self._regions if menu):
            run: list[ContentsEntry] = []
            seen: set[str] = set()
            for block in blocks:
                entries = self._entries([block], in_menu=True)
                if not seen.isdisjoint(pages(entries)) or (isinstance(block, nodes.Heading) and block.level == 1):
                    yield run
                    run, seen = [], set()
                run += entries
                seen.update(pages(entries))
            yield run

    @cached_property
    def in_content(self) -> list[ContentsEntry]:
        entries = self._entries(self._blocks(in_menus=False), in_menu=False)
        return tidied([entry for entry in entries if entry.page != page_of(self._document.url)])

    def _entries(self, blocks: Sequence[Node], in_menu: bool) -> list[ContentsEntry]:
        rows = [row for line, depth in _lines(blocks) if (row := self._row(line, depth, in_menu))]
        targets = self._finder.targets(self._document, (href for _, href, _ in rows if href is not None))
        site = origin(self._document.url)
        own = {href: target for href, target in targets.items() if target.type or origin(target.url) == site}
        return [
            ContentsEntry(label, None if href is None else own[href], depth)
            for label, href, depth in rows
            if label and (href is None or href in own)
        ]

    def _row(self, line: Node, depth: int, in_menu: bool) -> tuple[str, str | None, int] | None:
        """The label, the href unless it is a caption, and the depth. Prose and bars of links are no rows."""
        links = _links(line.children)
        rank = depth + line.level - DEEPEST_HEADING - 1 if isinstance(line, nodes.Heading) else depth
        if not links:
            return (self._label(line), None, rank) if in_menu or rank < depth else None
        link, label = links[0], self._label(links[0])
        before, after = self._text[line.start : link.start].strip(), self._text[link.end : line.end]
        may_go_on = len(links) == 1 if in_menu else depth > 0  # with a description
        if _is_within_page(link.href) or (_words(before) and before != label) or (_words(after) and not may_go_on):
            return None
        if link.href in ("", "#") and not self._may_be_own(label):
            return None
        return label, link.href, rank if in_menu else rank or 1

    def _may_be_own(self, label: str) -> bool:
        """A bare # is a button, or the page itself. Sphinx, which marks it so, may give it another name there."""
        return _words(label) <= _words(self.content.title) or any(link.rel == "next" for link in self.content.links)

    def _label(self, node: Node) -> str:
        return " ".join(_shown(self._text, node).split())


def page_of(url: str) -> str:
    """A site may be stored under both spellings."""
    return url.removesuffix("index.html") if url.endswith("/index.html") else url


def pages(entries: Iterable[ContentsEntry]) -> list[str]:
    return [entry.page for entry in entries if entry.page]


def tidied(entries: Sequence[ContentsEntry]) -> list[ContentsEntry]:
    """Without repeated pages and captions that head nothing or everything, and with depths that go up in steps of 1."""
    firsts = {entry.page: at for at, entry in reversed(list(enumerate(entries)))}
    kept: list[ContentsEntry] = []
    for at, entry in reversed(list(enumerate(entries))):
        if firsts[entry.page] == at if entry.target else kept and kept[-1].depth > entry.depth:
            kept.append(entry)
    while kept and not kept[-1].target and all(entry.depth > kept[-1].depth for entry in kept[:-1]):
        kept.pop()
    above: list[int] = []
    found = []
    for entry in reversed(kept):
        above = [depth for depth in above if depth < entry.depth] + [entry.depth]
        found.append(entry._replace(depth=len(above) - 1))
    return found


def _lines(blocks: Iterable[Node], depth: int = 0) -> Iterator[tuple[Node, int]]:
    """Each with the number of lists that it is in."""
    for block in blocks:
        if isinstance(block, _LINES):
            yield block, depth
        elif not isinstance(block, nodes.Inline):
            yield from _lines(block.children, depth + isinstance(block, _LISTS))


def _links(within: Iterable[Node]) -> list[nodes.Hyperlink]:
    return [node for node in leading_away(within) if isinstance(node, nodes.Hyperlink)]


def _is_within_page(href: str) -> bool:
    """A bare # is the page itself, and #/ begins a route."""
    return href.startswith("#") and href[1:2] not in ("", "/", "!")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold()))


def _shown(text: str, node: Node) -> str:
    if isinstance(node, nodes.Sign):
        return node.shown
    pieces: list[str] = []
    done = node.start
    for child in node.children:
        pieces += text[done : child.start], _shown(text, child)
        done = child.end
    return "".join(pieces) + text[done : node.end]

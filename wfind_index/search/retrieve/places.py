"""Places in a stored page: where it begins, and the anchor that a link to one of them takes."""

import re
from functools import cached_property

from wfind_index.store.records.documents import Document
from wfind_index.structure.sections import Section, section_at, sections, span_at

LENGTH = 220  # of a snippet: what is seen of a place at once
_SCREEN = 2000  # characters
_NUMBERED = re.compile(r"[A-Za-z_]*[-.:]?\d[-._\d]*")


def in_menu(document: Document, offset: int) -> bool:
    return any(start <= offset < end for start, end in document.details.navigation)


def title_end(document: Document) -> int:
    """An HTML page's text begins with its title, which is shown anyway."""
    title = document.record.title
    return len(title) + 2 if title and document.text.startswith(title + "\n\n") else 0


def opening_of(document: Document) -> int:
    """Where the page itself begins, after its title and menus."""
    starts = [start for _, start, _ in document.details.headings] + [title_end(document)]
    starts += [end for _, end in document.details.navigation]
    return next((start for start in starts if start < len(document.text) and not in_menu(document, start)), 0)


def anchor_for(document: Document, at: int) -> str:
    """The nearest whose section holds the place. One that stands anywhere in a heading is that heading's."""
    headings = [(start, end) for _, start, end in document.details.headings if start <= at]
    section, heading_end = headings[-1] if headings else (0, 0)
    anchors, last = document.details.anchors, at
    if at < heading_end:
        # An empty anchor at the end of a heading has the offset of the block after it.
        has_own = any(section <= offset < heading_end for _, offset in anchors)
        last = heading_end - 1 if has_own else heading_end + len("\n\n")
    # What stands above the page's own heading, such as a search box, is no better a place to land than the top.
    top = opening if (opening := opening_of(document)) <= min(last, _SCREEN) else 0
    before = [(offset, name) for name, offset in anchors if name and top <= offset <= last]
    before.sort(key=lambda one: -one[0])  # of several at one place, the best is stored first
    place = _Place(document, at, section)
    # Generated ids such as id1 and index-0 change with each edition, so a named one wins if it shows the same screen.
    nearest = ""
    for offset, name in before:
        is_near = offset >= max(section, last - _SCREEN)
        if nearest and not is_near:
            break
        if in_menu(document, offset) or not place.is_in_section_at(offset):
            continue
        if not _NUMBERED.fullmatch(name) or name in document.text[offset : offset + LENGTH]:
            return name
        nearest = nearest or name
    return nearest or (place.outline_anchor() if place.missed else "")


class _Place:
    """`heading` is the start of the last heading before it."""

    def __init__(self, document: Document, at: int, heading: int) -> None:
        self._document, self._at, self._heading = document, at, heading
        self.missed = False  # some anchor's section did not hold it

    @cached_property
    def _sections(self) -> list[Section]:
        return sections(self._document.details, len(self._document.text))

    def is_in_section_at(self, offset: int) -> bool:
        # Working out a long page's sections takes time, and mostly no section ends in between.
        terms = self._document.details.definitions
        if offset >= self._heading and not any(offset < end <= self._at for _, _, _, end in terms):
            return True
        holds = self._at < span_at(self._sections, self._document.text, offset)[1]
        self.missed |= not holds
        return holds

    def outline_anchor(self) -> str:
        """A browser does not know it, and stays at the top; `show` and the reader do."""
        from wfind_index.structure.anchors import all_named

        text = self._document.text
        named = all_named(self._sections, self._document.details.anchors, lambda one: text[one.start : one.heading_end])
        found = section_at(named, self._at)
        return found.anchor if found else ""

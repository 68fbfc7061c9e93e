"""Places in a stored page: where it begins, the sections that hold one, and the anchor that a link to it takes."""

import re

from wfind_index.search.retrieve.passages import Heading
from wfind_index.store.records.documents import Document
from wfind_index.structure.sections import DEEPEST_HEADING, section_at, sections

LENGTH = 220  # of a snippet: what is seen of a place at once
_SCREEN = 2000  # characters
_NUMBERED = re.compile(r"[A-Za-z_]*[-.:]?\d[-._\d]*")  # as id1 and index-0 are, which change with each edition
# Of the parts of a page's frame, where no heading or term has the id.
_WIDGET = re.compile(
    r"search|menu|nav(?![a-z])|navbar|sidebar|toolbar|button|toggle|header|footer|^toc$", re.IGNORECASE
)
_GAP = len("\n\n")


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


def labels_above(document: Document, at: int) -> list[Heading]:
    """Of the sections that hold a place, outermost first. It is quicker than working out all of a page's `sections`."""
    terms = [(start, stop, end) for _, start, stop, end in document.details.definitions if start <= at]
    found = {start: Heading(start, stop, is_term=True) for start, stop, end in terms if at < end}
    ended = iter(sorted(((end, start) for start, _, end in terms if end <= at), reverse=True))
    level, (end, start) = DEEPEST_HEADING + 1, next(ended, (0, 0))
    for own_level, first, last in reversed(document.details.headings):
        if own_level < level and first <= at:
            while start > first:
                end, start = next(ended, (0, 0))
            if first >= end:  # a heading within a term's description ends with that
                found[first], level = (
                    Heading(first, last, is_term=first in found),
                    level if in_menu(document, first) else own_level,
                )
    return [label for label in sorted(found.values()) if not in_menu(document, label.start)]


def anchor_for(document: Document, at: int) -> str:
    """That of the smallest section that holds the place and has one, unless another within it is nearer."""
    labels = labels_above(document, at)
    anchors = [(name, offset) for name, offset in document.details.anchors if name and offset <= at + _SCREEN]
    own = next(filter(None, (_ids_of(label, anchors) for label in reversed(labels))), [])
    floor = _start_of_run(document, at, labels)
    within = [
        (name, offset)
        for name, offset in anchors
        if floor <= offset <= at and not _WIDGET.search(name) and not in_menu(document, offset)
    ]
    # Of several at one place, the best is stored first.
    nearest = sorted(within, key=lambda anchor: -anchor[1]) + own
    for name, offset in nearest:
        is_named = not _NUMBERED.fullmatch(name) or name in document.text[offset : offset + LENGTH]
        if is_named and (offset >= at - _SCREEN or offset == nearest[0][1]):
            return name
    if nearest:
        return nearest[0][0]
    return _outline_anchor(document, at) if labels and _passes_other_sections(document, at, anchors) else ""


def out_of_reach(document: Document, at: int, anchor: str) -> int | None:
    """The start of the smallest section that holds a place, if a browser at the anchor would not show it."""
    landed = next((offset for name, offset in document.details.anchors if name == anchor), 0)
    labels = labels_above(document, at) if at - landed > _SCREEN else []
    return labels[-1].start if labels and labels[-1].start - landed > _SCREEN else None


def _ids_of(label: Heading, anchors: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """An empty anchor at the end of a heading has the offset of the block after it."""
    inside = [(name, offset) for name, offset in anchors if label.start <= offset <= label.end]
    return inside or [one for one in anchors if one[1] == label.end + _GAP and not _WIDGET.search(one[0])]


def _start_of_run(document: Document, at: int, labels: list[Heading]) -> int:
    """Of the text before a place in which no section begins or ends. The top of a page needs no anchor."""
    ends = [end for _, _, _, end in document.details.definitions if end <= at]
    if labels:
        return max([labels[-1].end + 1, *ends])
    # What stands above the page's own heading, such as a search box, is no better a place to land than the top.
    opening = opening_of(document)
    return max([opening if opening <= min(at, _SCREEN) else 0, *ends])


def _passes_other_sections(document: Document, at: int, anchors: list[tuple[str, int]]) -> bool:
    starts = {start for _, start, *_ in (*document.details.headings, *document.details.definitions) if start <= at}
    return any(offset in starts for _, offset in anchors)


def _outline_anchor(document: Document, at: int) -> str:
    """A browser does not know it, and stays at the top; `show` and the reader do."""
    from wfind_index.structure.anchors import all_named

    text, details = document.text, document.details
    before = [one for one in sections(details, len(text)) if one.start <= at]  # later ones do not change its name
    named = all_named(before, details.anchors, lambda one: text[one.start : one.heading_end])
    found = section_at(named, at)
    return found.anchor if found else ""

"""Telling a page's main content from its menus, banners, footers and sidebars.

Markup that says which is which is believed. A class or an id that only sounds like a menu must have a menu's text. On
a page that says nothing, the short lines of links with which it begins or ends are menus.
"""

from bisect import bisect_left
from collections.abc import Sequence, Set
from typing import NamedTuple

from wfind_index.extract.html.roles import CONTENT, HIDDEN, LIKELY_MENU, MAIN, MENU
from wfind_index.extract.model import Link

Span = tuple[int, int]
Headings = Sequence[tuple[int, int, int]]

_REACH = 400  # characters from either end
_REACH_TO_HEADING = 4000
_LONGEST_LABEL = 40
_LONGEST_SLOGAN = 50
_LONGEST_NOTICE = 600  # text that is named like a footer or a banner, and has few links
_FEWEST_LINKS = 3
_BAR_BREAKS = str.maketrans(dict.fromkeys("|·•«»[]", "\t"))


class Region(NamedTuple):
    """An element that may be the main content, or a menu."""

    aspect: str
    start: int
    end: int
    linked: int  # characters of link text
    tag: str
    marks: Span  # its place in the flow, which tells what it holds even where there is no text


class Menus(NamedTuple):
    spans: list[Span]
    linked: int  # characters of link text in them
    marks: list[Span]


def find_menus(
    text: str, body: int, regions: Sequence[Region], links: Sequence[Link], linked: int, headings: Headings
) -> Menus:
    """`body` is where the text after the title begins, and `linked` the length of all link text."""
    end = len(text.rstrip())
    mains = [region for region in regions if region.aspect is MAIN and region.start < region.end]
    marked = [region for region in regions if region.aspect is MENU and not any(_holds(region, m) for m in mains)]
    hidden = [region for region in regions if region.aspect is HIDDEN]
    hidden = _never_revealed(text, body, hidden, marked, mains, headings) if hidden else []
    unmarked_size = end - body - _size(_outermost(marked + hidden))
    main = _main(mains, unmarked_size / 10) or _main([r for r in regions if r.aspect is CONTENT], unmarked_size / 2)
    likely = [
        region for region in regions if region.aspect is LIKELY_MENU and _is_menu(region, main, headings, unmarked_size)
    ]
    named = _outermost(marked + hidden + likely)
    spans, marks = [(region.start, region.end) for region in named], [region.marks for region in named]
    if main:
        top = _top(main, headings, [r for r in regions if r.aspect in (MENU, LIKELY_MENU) and not _holds(r, main)])
        spans += [_trimmed(text, body, top), _trimmed(text, main.end, end)]
        marks += [(0, main.marks[0]), (main.marks[1], 1 << 62)]
        in_menus = linked - main.linked + sum(region.linked for region in named if _holds(main, region))
    else:
        edges = [] if marked else _unmarked_menus(text, body, links, headings, spans)
        spans += edges
        in_menus = sum(region.linked for region in named) + sum(last - first for first, last in edges)
    return Menus(_merged(spans), in_menus, marks)


def _never_revealed(
    text: str, body: int, hidden: list[Region], menus: list[Region], mains: list[Region], headings: Headings
) -> list[Region]:
    """A page that hides its main element, its only top heading or all its text, shows that once it has loaded."""
    tops = [start for level, start, _ in headings if level == 1]
    kept = [
        region
        for region in hidden
        if not any(_holds(region, main) for main in mains[:1])
        and not (tops and region.start <= tops[0] and tops[-1] < region.end)
    ]
    apart = _outermost(menus + kept)
    edges = [body, *(edge for region in apart for edge in (region.start, region.end)), len(text)]
    return kept if any(text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)) else []


def _holds(outer: Region, inner: Region) -> bool:
    return outer.marks[0] <= inner.marks[0] and inner.marks[1] <= outer.marks[1]


def _size(regions: Sequence[Region]) -> int:
    return sum(region.end - region.start for region in regions)


def _outermost(regions: Sequence[Region]) -> list[Region]:
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: region.marks):
        if not kept or not _holds(kept[-1], region):
            kept.append(region)
    return kept


def _main(candidates: Sequence[Region], least: float) -> Region | None:
    """Several count as one, with what lies between them. A small one beside much other text is a mistake."""
    found = _outermost(candidates)
    if not found or _size(found) < max(least - _LONGEST_NOTICE / 3, 1):
        return None
    first, last = found[0], found[-1]
    return first._replace(end=last.end, linked=sum(r.linked for r in found), marks=(first.marks[0], last.marks[1]))


def _top(main: Region, headings: Headings, menus: Sequence[Region]) -> int:
    """Where the main content begins: with the page's heading, if that stands just above the element."""
    above = bisect_left(headings, main.start, key=lambda heading: heading[1])
    if not above or any(level == 1 and start < main.end for level, start, _ in headings[above:]):
        return main.start
    level, start, _ = headings[above - 1]
    is_near = main.start - start < _REACH and not any(menu.start <= start < menu.end for menu in menus)
    return start if level == 1 and is_near else main.start


def _is_menu(region: Region, main: Region | None, headings: Headings, page_size: int) -> bool:
    size = region.end - region.start
    if main and (_holds(region, main) or not _holds(main, region)):
        return False
    first = bisect_left(headings, region.start, key=lambda heading: heading[1])
    after = bisect_left(headings, region.end, key=lambda heading: heading[1])
    levels = [level for level, _, _ in headings[first:after]]
    if (1 in levels and not any(level == 1 for level, _, _ in headings[after:])) or (levels and region.tag == "header"):
        return False
    if 2 * region.linked > size:
        # A list of links that is nearly all there is under the page's heading is what the page is for.
        rest = (main.end - main.start if main else page_size) - size
        return not (first and size > 3 * rest and size > _LONGEST_NOTICE)
    if not levels and size <= _LONGEST_LABEL and region.tag not in ("header", "footer", "aside"):
        return True  # "On this page", above a menu that a script fills
    # Within the main content, or an article, text that has few links is a note of the author's.
    if main or region.tag in ("header", "footer") or levels:
        return not size or (3 * region.linked > size and region.tag != "header")
    return size < _LONGEST_NOTICE and size < page_size


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _merged(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if kept and start < kept[-1][1]:
            kept[-1] = kept[-1][0], max(end, kept[-1][1])
        else:
            kept.append((start, end))
    return kept


def _unmarked_menus(text: str, body: int, links: Sequence[Link], headings: Headings, named: list[Span]) -> list[Span]:
    """Such a menu lies before the first heading, or after the last."""
    labels = {link.text for link in links[:200]} | {link.text for link in links[-60:]}
    menus = []
    head = text[body : min(headings[0][1], body + _REACH_TO_HEADING) if headings else body + _REACH]
    if length := _menu_length(head.split("\n\n")[:-1], labels, stacked=bool(headings)):
        menus.append((body, body + length))
    end = len(text.rstrip())
    tail = text[max(headings[-1][2] if headings else body, body + length, end - _REACH) : end]
    # At the end of a page, links one under another are as likely to be its last list.
    if length := _menu_length(tail.split("\n\n")[:0:-1], labels, stacked=False):
        menus.append((end - length, end))
    return [menu for menu in menus if not any(first <= menu[0] and menu[1] <= last for first, last in named)]


def _menu_length(blocks: list[str], labels: Set[str], stacked: bool) -> int:
    """From the edge of the page to the last block of links that comes before any sentence."""
    length = done = count = 0
    for block in blocks:
        done += len(block) + 2
        cells = [cell.strip() for cell in block.translate(_BAR_BREAKS).split("\t") if cell.strip()]
        linked = sum(cell in labels and len(cell) <= _LONGEST_LABEL for cell in cells)
        if linked and (stacked or len(cells) > 1):
            count += linked
            if stacked or 2 * linked > len(cells):
                length = done - 2
        elif len(block) > 120 or (block.endswith((".", ":")) and (count or len(block) > _LONGEST_SLOGAN)):
            break
    return length if count >= _FEWEST_LINKS else 0

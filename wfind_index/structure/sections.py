"""Sections and main content, from the small details that the store keeps. Every search imports this module."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Protocol

Span = tuple[int, int]

DEEPEST_HEADING = 6
_GAP = len("\n\n")
_GENERATED_ID = re.compile(r"(?:id|index|section)[-.]?[\d.]+")  # changes with each edition of a page
_FRAGMENT_SAFE = "!$&'()*+,;=:@/?"


class Outlined(Protocol):
    """`Details` or `Extracted`."""

    @property
    def anchors(self) -> Sequence[tuple[str, int]]: ...
    @property
    def headings(self) -> Sequence[tuple[int, int, int]]: ...
    @property
    def definitions(self) -> Sequence[tuple[int, int, int, int]]: ...
    @property
    def navigation(self) -> Sequence[Span]: ...


class Section(NamedTuple):
    level: int  # a heading's, from 1; for a term that is no heading, DEEPEST_HEADING and its depth among terms
    start: int  # where its heading or term begins
    heading_end: int
    end: int  # its subsections are within it; a menu that follows its last text is not
    anchor: str  # "" if it has none
    definition: bool
    depth: int  # how many sections it is in


def main_spans(details: Outlined, length: int) -> list[Span]:
    """The text less its menus, banners, footers and sidebars. `length` is the text's."""
    spans, done = [], 0
    for start, end in [*sorted(details.navigation), (length, length)]:
        if start - done > (_GAP if done else 0):  # a blank line between two menus is no content
            spans.append((done, start))
        done = max(done, end)
    return spans


def main_text(text: str, details: Outlined, start: int = 0, end: int | None = None) -> str:
    """The main content between two offsets, with a blank line wherever a menu was."""
    pieces = [text[first:last] for first, last in clipped(main_spans(details, len(text)), start, end)]
    return "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip())


def clipped(spans: Sequence[Span], start: int, end: int | None) -> list[Span]:
    cut = ((max(first, start), last if end is None else min(last, end)) for first, last in spans)
    return [(first, last) for first, last in cut if first < last]


def sections(details: Outlined, length: int) -> list[Section]:
    """The sections of the main content, in order. A heading within a term's description ends with it."""
    main = main_spans(details, length)
    main_starts = [start for start, _ in main]
    anchors = sorted(details.anchors, key=lambda anchor: anchor[1])
    anchor_offsets = [offset for _, offset in anchors]

    # For each start: the level, the end of the heading, and the end of the description if it is a term.
    openings = {start: (DEEPEST_HEADING + depth, stop, end) for depth, start, stop, end in details.definitions}
    for level, start, stop in details.headings:
        openings[start] = (level, stop, openings[start][2] if start in openings else 0)

    found: list[Section] = []
    within: list[int] = []  # places in `found`, outermost first

    def close(at: int) -> None:
        number = within.pop()
        end = min(at, found[number].end)
        end = min(end, main[bisect_left(main_starts, end) - 1][1])
        found[number] = found[number]._replace(end=end)

    for start, (level, stop, term_end) in sorted(openings.items()):
        span = bisect_right(main_starts, start) - 1
        if span < 0 or start >= main[span][1]:
            continue
        while within:
            outer = found[within[-1]]
            follows_term = outer.definition and outer.level == level and not outer.heading_end + _GAP < start
            if outer.end > start and not follows_term and (outer.definition or outer.level < level):
                break
            close(length if outer.definition else start)
        names = anchors[bisect_left(anchor_offsets, start) : bisect_right(anchor_offsets, stop)]
        anchor = min((name for name, _ in names), key=_is_generated, default="")
        limit = found[within[-1]].end if within else length
        end = max(min(term_end or limit, limit), stop)
        found.append(Section(level, start, stop, end, anchor, bool(term_end), len(within)))
        within.append(len(found) - 1)
    while within:
        close(length)
    return found


def _is_generated(name: str) -> bool:
    return bool(_GENERATED_ID.fullmatch(name))


def section_at(found: Sequence[Section], offset: int) -> Section | None:
    """The innermost section that holds an offset."""
    for number in range(bisect_right(found, offset, key=lambda section: section.start) - 1, -1, -1):
        if offset < found[number].end:
            return found[number]
    return None


def span_at(found: Sequence[Section], text: str, offset: int) -> Span:
    """The section that holds an offset, or what comes before the next one."""
    own, after = section_at(found, offset), bisect_right(found, offset, key=lambda section: section.start)
    following = found[after] if after < len(found) else None
    # An anchor or a line may begin just before a heading, as the ## of Markdown does.
    if following and not any(map(str.isalnum, text[offset : min(following.start, offset + 100)])):
        own = following
    if own:
        return own.start, own.end
    return max((one.end for one in found[:after]), default=0), following.start if following else len(text)


def anchor_offset(details: Outlined, fragment: str) -> int | None:
    """Where a URL's fragment leads. As in a browser, it is tried as written and then without its escapes."""
    from urllib.parse import unquote

    anchors = dict(details.anchors)
    return anchors.get(fragment, anchors.get(unquote(fragment)))


def link_to(url: str, anchor: str) -> str:
    from wfind_index.urls.routes import with_anchor

    if not (anchor.isascii() and all(sign.isalnum() or sign in "-._" + _FRAGMENT_SAFE for sign in anchor)):
        from urllib.parse import quote  # a twentieth of a quick search's time

        anchor = quote(anchor, _FRAGMENT_SAFE, errors="replace")
    return with_anchor(url, anchor)

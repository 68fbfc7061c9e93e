"""The passage of a document that best shows why it was found, and the link that lands on it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.search.present.markup import label, seen
from wfind_index.search.request import Request
from wfind_index.search.retrieve import definitions
from wfind_index.search.retrieve.definitions import Place
from wfind_index.search.retrieve.marks import Mark
from wfind_index.search.retrieve.places import LENGTH, anchor_for, in_menu, opening_of, out_of_reach, title_end
from wfind_index.store.content.profiles import title_parts, unnumbered
from wfind_index.store.records.documents import Document
from wfind_index.structure.sections import link_to, main_spans
from wfind_index.text.words import words

if TYPE_CHECKING:
    from wfind_index.search.retrieve.passages import Span

_LEAD = 70  # characters before the first match, at most
_MOST_PLACES = 300
_HEADING_FACTOR = 1.35
_LEADERS = re.compile(r"(?:\. ?){8}")
_WORD_OR_SPACE = re.compile(r"(\S+)|\s+")


class Landing(NamedTuple):
    link: str
    snippet: str
    marks: list[tuple[int, int]]
    line: int
    page: int | None
    offset: int
    anchor: str = ""


Marks = Callable[[Document, int, int], list[Mark]]  # those between two offsets


def landing(document: Document, request: Request, answer: "Span | None", marks_of: Marks) -> Landing:
    """`answer` is the passage that a question was ranked by."""
    text = document.text
    if answer is None:
        marks = marks_of(document, 0, len(text))
        outside = _outside_menus(document, marks)
        if not (named := _named_place(document, request, outside)):
            return _among(document, marks, _best_place(document, outside or marks))
    elif named := _named_heading(document, request):
        marks = _marks_from(document, named[1], marks_of)
    else:
        return landing_within(document, answer, marks_of)
    anchor, at = named
    line_start = text.rfind("\n", 0, at + 1) + 1
    return _landing(document, marks, at, line_start if at - line_start <= _LEAD else at, anchor)


def landing_at(document: Document, at: int, marks_of: Marks) -> Landing:
    return _landing(document, _marks_from(document, at, marks_of), at, at, anchor_for(document, at))


def landing_within(document: Document, passage: "Span", marks_of: Marks) -> Landing:
    marks = marks_of(document, passage.start, min(passage.end + LENGTH, len(document.text)))
    inside = [mark for mark in marks if mark.start < passage.end]
    return _among(document, marks, _best_place(document, inside) if inside else passage.start)


def _marks_from(document: Document, at: int, marks_of: Marks) -> list[Mark]:
    return marks_of(document, at, min(at + 10 * LENGTH, len(document.text)))


def _outside_menus(document: Document, marks: list[Mark]) -> list[Mark]:
    spans = main_spans(document.details, len(document.text))
    return [mark for start, end in spans for mark in marks[bisect_left(marks, (start,)) : bisect_left(marks, (end,))]]


def _among(document: Document, marks: list[Mark], at: int) -> Landing:
    return _landing(document, marks, at, _lead_in(document.text, at), anchor_for(document, at))


def _landing(document: Document, marks: list[Mark], at: int, start: int, anchor: str) -> Landing:
    page = _page_at(document, at)
    line = document.text.count("\n", 0, at) + (page or 1)
    snippet, spans = _excerpt(document, start, marks)
    return Landing(link_at(document, at, anchor), snippet, spans, line, page, at, anchor)


def link_at(document: Document, at: int, anchor: str) -> str:
    page, is_html = _page_at(document, at), "html" in document.record.type
    if page and not (anchor and is_html):
        return link_to(document.url, f"page={page}")
    link = link_to(document.url, anchor)
    if is_html and "#" not in document.url and (start := out_of_reach(document, at, anchor)):
        from wfind_index.structure.directives import directive_for

        return link + "#" * (not anchor) + directive_for(document.text, start)
    return link


def _page_at(document: Document, at: int) -> int | None:
    return document.text.count("\f", 0, at) + 1 if document.details.paged else None


def _named_place(document: Document, request: Request, marks: list[Mark]) -> tuple[str, int] | None:
    """An id, a term or a heading that is the very thing asked for."""
    name = request.name
    wanted = words(unnumbered(request.text))
    starts = [mark.start for mark in marks]
    places = definitions.places_of(document, name) if name else []
    if name and (offset := definitions.block_defining(document.text, name, title_end(document))) >= 0:
        places.append(Place(definitions.BLOCK, offset))
    if heading := _named_heading(document, request):
        places.append(Place(definitions.HEADING, heading[1], heading[0]))
    # The part of the page that has the id must also show the word: "content" is no place to land for that word.
    for doubt, offset, anchor in sorted(places, key=lambda place: (place.doubt, not place.anchor, place.offset)):
        shows = bisect_left(starts, offset) < bisect_left(starts, offset + LENGTH) or len(wanted) > 1
        if shows and not in_menu(document, offset):
            return anchor if anchor or doubt == definitions.HEADING else anchor_for(document, offset), offset
    return None


def _named_heading(document: Document, request: Request) -> tuple[str, int] | None:
    if not (wanted := words(unnumbered(request.text))):
        return None
    if wanted == words(unnumbered(title_parts(document.record.title)[0])):
        return "", opening_of(document)
    longest = max(wanted, key=len)
    for _, start, end in document.details.headings:
        heading = document.text[start:end]
        may_match = longest in heading.lower() or not heading.isascii()
        if may_match and words(unnumbered(heading)) == wanted and not in_menu(document, start):
            return anchor_for(document, end - 1), start
    return None


def _best_place(document: Document, marks: list[Mark]) -> int:
    """Where the most words stand closest together, in a heading or in prose rather than in a list of links."""
    text, body = document.text, title_end(document)
    marks = [mark for mark in marks if mark.start >= body]
    if not marks:
        return opening_of(document)
    # A word that is all over the page tells least about where to look.
    rarity = {what: count**-0.2 for what, count in Counter(mark.what for mark in marks).items()}
    places = []
    for first, mark in enumerate(marks):
        weights: dict[int, float] = {}
        for other in marks[first : first + 12]:
            if (distance := other.start - mark.start) < LENGTH - _LEAD:
                weights.setdefault(other.what, other.weight * rarity[other.what] * (1 - 0.3 * distance / LENGTH))
        places.append((-sum(weights.values()), mark.start))
    headings = sorted((start, end) for _, start, end in document.details.headings)
    labels = cache(lambda: {link.text for link in document.links})
    best = 0.0, marks[0].start
    for cost, at in sorted(places)[:_MOST_PLACES]:
        # Most places cannot win even at their best, and telling what kind of line each is in is what takes time.
        heading = bisect_right(headings, (at, len(text))) - 1
        in_heading = heading >= 0 and at < headings[heading][1]
        merit = -cost * (1 - 0.1 * at / len(text)) * (_HEADING_FACTOR if in_heading else 1)
        if merit > best[0] and (merit := merit * (1 if in_heading else _prose(text, at, labels))) > best[0]:
            best = merit, at
    return best[1]


def _prose(text: str, at: int, labels: Callable[[], set[str]]) -> float:
    """Up to 1, for a line that explains rather than points elsewhere."""
    start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at, at + 1000)
    line = text[max(start, at - 1000) : at + 1000 if end < 0 else end].strip()
    is_target = text.rfind("](", start, at) > text.rfind(")", start, at)  # of a link in Markdown
    if is_target or _LEADERS.search(text, at, at + LENGTH):  # or in a printed table of contents
        return 0.4
    if len(line) < 120 and line[-1:] != "." and any(cell.strip(" «»|") in labels() for cell in line.split("\t")):
        return 0.4
    return 0.8 + 0.2 * min(len(line) / 60, 1)


def _lead_in(text: str, at: int) -> int:
    """The start of the block or sentence if that is near, or else of a word."""
    earliest = max(at - _LEAD, 0)
    for boundary in ("\n\n", "\f", ". ", ".\n", "\n"):
        if (found := text.rfind(boundary, earliest, at)) >= 0:
            return found + len(boundary)
    return earliest and (text.find(" ", earliest, at) + 1 or earliest)


def _excerpt(document: Document, start: int, marks: list[Mark]) -> tuple[str, list[tuple[int, int]]]:
    """One line of text, with the marks that fall in it."""
    limit = min([menu for menu, _ in document.details.navigation if menu > start] + [len(document.text)])
    for reach in 3 * LENGTH, 30 * LENGTH, 300 * LENGTH:  # markup may take nearly all of it
        line, offsets = _one_line(document, start, min(start + reach, limit))
        if len(line) > LENGTH or start + reach >= limit:
            break
    cut = line.rfind(" ", LENGTH // 2, LENGTH + 1)
    shown = line[: cut if len(line) > LENGTH and cut > 0 else LENGTH]
    opening = "" if _begins_sentence(document, start) else "…"
    spans: list[tuple[int, int]] = []
    for mark in marks:
        first, last = (len(opening) + bisect_left(offsets, at, hi=len(shown)) for at in (mark.start, mark.end))
        last -= first < last and shown[last - len(opening) - 1] == " "
        if first < last:
            spans.append((first, last) if not spans or first > spans[-1][1] else _merged(spans.pop(), last))
    return opening + shown + ("…" if shown != line and not shown.endswith(".") else ""), spans


def _merged(span: tuple[int, int], end: int) -> tuple[int, int]:
    return span[0], max(span[1], end)


def _begins_sentence(document: Document, at: int) -> bool:
    """Or a line, in which only markup stands before it."""
    text, start = document.text, document.text.rfind("\n", 0, at) + 1
    return text.endswith((". ", "\f"), 0, at) or (
        at - start <= _LEAD and not label(text, document.record.type, start, at)
    )


def _one_line(document: Document, start: int, end: int) -> tuple[str, list[int]]:
    """What is seen, as far as a little more than a snippet, with the offset of each character."""
    line = ""
    offsets: list[int] = []
    for at, piece in seen(document.text, document.record.type, start, end):
        for found in _WORD_OR_SPACE.finditer(piece):
            word = found[1] or (" " if line[-1:].strip() else "")
            line += word[: LENGTH + 2]
            offsets += range(at + found.start(), at + found.start() + len(word[: LENGTH + 2]))
            if len(line) > LENGTH + 1:
                return line, offsets
    return line.rstrip(), offsets

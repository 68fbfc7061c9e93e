"""A page's main content as passages: a section each, or a part of a long one."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from wfind_index.structure.sections import Outlined, Section, main_spans, sections

LENGTH = 900  # characters, after which a passage ends with its paragraph
_SHORTEST_REST = 250
_GAP = len("\n\n")


class Span(NamedTuple):
    start: int
    end: int
    within: tuple[Section, ...]  # outermost first


def passages_of(text: str, details: Outlined, title: str) -> list[Span]:
    """In order. A heading with nothing under it goes with what follows, and the title is no passage by itself."""
    found = sections(details, len(text))
    cuts = sorted({section.start for section in found} | {section.end for section in found})
    opening = {section.start: section for section in found}
    passages = []
    within: tuple[Section, ...] = ()
    for first, last in main_spans(details, len(text)):
        held = None
        for start, end in pairwise([first, *cuts[bisect_right(cuts, first) : bisect_left(cuts, last)], last]):
            while within and within[-1].end <= start:
                within = within[:-1]
            if section := opening.get(start):
                within += (section,)
            elif start == 0 and title and text.startswith(title + "\n\n"):
                start = len(title) + _GAP
            if section and end - section.heading_end <= _GAP and end < last:
                held = start if held is None else held
            elif end - start > _GAP:
                passages += [Span(*part, within) for part in _parts(text, start if held is None else held, end)]
                held = None
    return passages


def _parts(text: str, start: int, end: int) -> list[tuple[int, int]]:
    parts = []
    while end - start > LENGTH + _SHORTEST_REST:
        earliest, latest = start + LENGTH * 2 // 3, min(start + 2 * LENGTH, end - _SHORTEST_REST)
        for gap in ("\n\n", "\f", "\n", ". ", " ", ""):
            if (cut := text.find(gap, earliest, latest)) >= 0:
                break
        if gap != "\n\n" and end - start < 2 * LENGTH:
            break
        parts.append((start, cut + len(gap)))
        start = cut + len(gap)
    return [*parts, (start, end)]

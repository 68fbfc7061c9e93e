"""A PDF's bookmarks as headings: each is the line that bears its title, on the page that it leads to."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wfind_index.structure.sections import DEEPEST_HEADING

_LINE = re.compile(r".+")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_MOST_LINES = 3  # of one heading
_LONGEST_LABEL = len("appendix12")  # that may stand before a title


class Bookmark(NamedTuple):
    level: int  # from 1
    title: str
    page: int  # from 0
    top: float | None = None  # the height on the page at which it starts


class Placed(NamedTuple):
    level: int
    title: str
    start: int
    end: int


def place(text: str, lines: Sequence[tuple[float, str]], bookmarks: Sequence[Bookmark]) -> tuple[str, list[Placed]]:
    """A page's text, with each title put in that it lacks, and the headings. `lines` have their heights."""
    placed: list[Placed] = []
    for level, title, _, top in bookmarks:
        near = _offset_below(text, lines, top)
        span = _find(text, title, near, placed)
        if span is None:
            at = max([near, *(heading.end + 2 for heading in placed if heading.start <= near < heading.end + 2)])
            at = min(text.rfind("\n", 0, at) + 1, len(text))
            text = f"{text[:at]}{title}\n\n{text[at:]}"
            shift = len(title) + 2
            placed = [h._replace(start=h.start + shift, end=h.end + shift) if h.start >= at else h for h in placed]
            span = at, at + len(title)
        placed.append(Placed(min(level, DEEPEST_HEADING), title, *span))
    return text, sorted(placed, key=lambda heading: heading.start)


def _offset_below(text: str, lines: Sequence[tuple[float, str]], top: float | None) -> int:
    below = [line for line in lines if top is not None and line[0] <= top + 1 and line[1].strip()]
    return max(text.find(max(below, key=lambda line: line[0])[1].strip()[:30]), 0) if below else 0


def _key(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).casefold())


def _find(text: str, title: str, near: int, taken: list[Placed]) -> tuple[int, int] | None:
    """The best likeness wins, and then the first at or after `near`."""
    wanted = _key(title)
    found = [
        (likeness, start < near, start, end)
        for key, start, end in _candidates(text)
        if key[-1] == wanted[-1:]
        and (likeness := _likeness(key, wanted))
        and not any(start < heading.end and heading.start < end for heading in taken)
    ]
    return min(found)[2:] if found and wanted else None


@lru_cache(maxsize=1)  # a page often has several bookmarks
def _candidates(text: str) -> list[tuple[str, int, int]]:
    found = []
    lines = [(_key(line[0]), *line.span()) for line in _LINE.finditer(text)]
    for first, (_, start, _) in enumerate(lines):
        key = ""
        for part, _, end in lines[first : first + _MOST_LINES]:
            key += part
            if part and lines[first][0]:
                found.append((key, start, end))
    return found


def _likeness(key: str, wanted: str) -> tuple[int, int] | None:
    """Lower is better. A page may number a heading where its bookmark does not, or the other way round."""
    if key.endswith(wanted) and len(key) - len(wanted) <= _LONGEST_LABEL:
        label = key.removesuffix(wanted)
        return (not label.isdecimal() and label != ""), len(label)
    if key and wanted.endswith(key) and wanted.removesuffix(key).isdecimal():
        return 2, 0
    return None

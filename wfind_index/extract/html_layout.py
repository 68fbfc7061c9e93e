"""Turning the flow of a page's text, with markers where its elements were, into lines and blocks.

Every step is one call over the whole page, since a loop over its words or elements would cost more than parsing it.
"""

import re
from functools import lru_cache
from itertools import accumulate

from wfind_index.text.folding import collapse

MARK = "\0"  # a place whose offset is wanted; no parser lets a document's own NUL through
BLOCK = "\1"
LINE = "\2"
CELL = "\3"
_KEPT = {" ": "\4", "\n": "\5", "\t": "\6"}  # white space that must outlive collapsing

_GAP = re.compile("([\0-\3][\0-\3 ]*)")
_WITHOUT_MARKERS = {0: None, **dict.fromkeys(range(1, 7), " ")}


def preformatted(flow: str) -> str:
    """A flow whose spaces and lines stay as they are."""
    flow = flow.lstrip("\n").rstrip()
    for space, kept in _KEPT.items():
        flow = flow.replace(space, kept)
    return flow


def one_line(flow: str) -> str:
    return " ".join((flow if flow.isprintable() else flow.translate(_WITHOUT_MARKERS)).split())


@lru_cache(maxsize=4096)
def _separator(gap: str) -> str:
    """The strongest separator in a run of markers, then its marks."""
    if BLOCK in gap or gap.count(LINE) > 1:
        separator = "\n\n"
    elif LINE in gap:
        separator = "\n"
    elif CELL in gap:
        separator = "\t"
    else:
        separator = " " if " " in gap else ""
    return separator + MARK * gap.count(MARK)


def lay_out(flow: str) -> tuple[str, list[int]]:
    """The text, and for each MARK the offset of what follows it."""
    parts = _GAP.split(collapse(f"{BLOCK}{flow}{BLOCK}").replace(" " + MARK, MARK + " "))
    parts[::2] = map(str.rstrip, parts[::2])
    parts[1::2] = map(_separator, parts[1::2])
    parts[1] = parts[1].lstrip()
    text = "".join(parts)
    for space, kept in _KEPT.items():
        text = text.replace(kept, space)
    between_marks = text.split(MARK)
    return "".join(between_marks), list(accumulate(map(len, between_marks[:-1])))

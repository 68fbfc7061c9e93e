"""Turning the flow of a page's text, with markers where its elements were, into lines and blocks.

Every step is one call over the whole page, since a loop over its words or elements would cost more than parsing it.
"""

import re
from functools import lru_cache
from itertools import accumulate

from wfind_index.structure.notation import STRUCK
from wfind_index.text.folding import collapse

MARK = "\0"  # a place whose offset is wanted; no parser lets a document's own NUL through
BLOCK = "\1"
LINE = "\2"
CELL = "\3"  # stands between two places of a row
_KEPT = {" ": "\4", "\n": "\5", "\t": "\6"}  # white space that must outlive collapsing
NEW_LINE = "\7"  # within preformatted text: a line feed, unless a line begins here anyway
BLOCK_IN_CELL = "\10"  # a line feed, however many stand together

_GAP = re.compile("([\0-\3\10][\0-\3\10 ]*)")
_WITHOUT_MARKERS = {0: None, **dict.fromkeys(range(1, 9), " ")}
_LINE_TO_END = re.compile("(?<=[^\n\0\7])(\0*+)\7")
_BETWEEN_LINES = re.compile("\7(\0*+)\n\\s*+(?=\0*+\7)")
_STRETCH = re.compile("[^\0-\10\\s](?:[^\1\3\7\10]*[^\0-\10\\s])?")  # the words of a block, a cell or a line of code


def struck_out(flow: str) -> str:
    return _STRETCH.sub(f"{STRUCK}\\g<0>{STRUCK}", flow)


def preformatted(flow: str, only_lines: bool = False) -> str:
    """A flow whose spaces and lines stay as they are. With `only_lines`, white space between its lines is no text."""
    if only_lines:
        flow = flow.replace(f"{LINE}\n", LINE)
    flow = flow.replace(LINE, "\n").replace("\xa0", " ")
    if NEW_LINE in flow:
        if only_lines:
            flow = _BETWEEN_LINES.sub("\\1", flow)
        flow = _LINE_TO_END.sub("\n\\1", flow).replace(NEW_LINE, "")
    body = flow.lstrip("\n\0")
    leading = flow.count(MARK, 0, len(flow) - len(body))
    kept = body.rstrip(" \t\n\0")
    trailing = body.count(MARK, len(kept))
    for space, marker in _KEPT.items():
        kept = kept.replace(space, marker)
    return MARK * leading + kept + MARK * trailing


def one_line(flow: str) -> str:
    line = " ".join(flow.split())
    return line if line.isprintable() else " ".join(line.translate(_WITHOUT_MARKERS).split())


@lru_cache(maxsize=4096)
def _separator(gap: str) -> str:
    """The strongest separator in a run of markers, then its marks. Each empty cell of a row keeps its tab."""
    if BLOCK in gap:
        separator = "\t" * gap.partition(BLOCK)[0].count(CELL) + "\n\n" + "\t" * gap.rpartition(BLOCK)[2].count(CELL)
    elif CELL in gap:
        separator = "\t" * gap.count(CELL)
    elif LINE in gap or BLOCK_IN_CELL in gap:
        separator = "\n\n" if gap.count(LINE) > 1 else "\n"
    else:
        separator = " " if " " in gap else ""
    return separator + MARK * gap.count(MARK)


def lay_out(flow: str) -> tuple[str, list[int]]:
    """The text, and for each MARK the offset of what follows it."""
    parts = _GAP.split(collapse(f"{BLOCK}{flow}{BLOCK}").replace(" " + MARK, MARK + " "))
    parts[::2] = map(str.rstrip, parts[::2])
    parts[1::2] = map(_separator, parts[1::2])
    parts[1] = parts[1].lstrip("\n")
    text = "".join(parts)
    for space, kept in _KEPT.items():
        text = text.replace(kept, space)
    between_marks = text.split(MARK)
    return "".join(between_marks), list(accumulate(map(len, between_marks[:-1])))

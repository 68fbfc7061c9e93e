"""The reader view: a document's stored text with its structure and matches. Its own markup is never used."""

from bisect import bisect_left, bisect_right
from collections import Counter, deque
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from wfind_index.errors import UsageError
from wfind_index.query.lines import merged, shown
from wfind_index.store.documents import Document
from wfind_index.text.terminal import printable
from wfind_index.web.blocks import PERMALINK, Block, blocks, parts

MOST_MARKS = 5000
Span = tuple[int, int]

_TAGS = {"paragraph": "p", "term": "p", "lines": "p", "code": "pre", "source": "pre"}


class Entry(NamedTuple):
    """A line of the outline."""

    target: str
    label: str
    level: int


class View(NamedTuple):
    title: Markup
    body: Markup
    outline: list[Entry]
    matches: int  # in this part
    part: int
    part_matches: list[int]  # in each part


def view(document: Document, matches: Iterable[Span], line: int = 0, part: int = 0) -> View:
    """Without `part`, the part that holds `line`."""
    text, details, record = document.text, document.details, document.record
    spans, all_parts, offset = merged(span for span in matches if span[0] < span[1]), parts(text), _offset(text, line)
    if part > len(all_parts):
        raise UsageError(f"part: this document ends with part {len(all_parts)}")
    part = part or bisect_right(all_parts, offset, key=lambda span: span[0])
    start, end = all_parts[part - 1]
    by_part = [_touching(spans, *bounds) for bounds in all_parts]
    # Prefixed, so that no document can take the id of one of the page's own elements.
    targets = [(at, f"at-{name}") for name, at in details.anchors] + [(offset, "line")] * bool(line)
    writer = _Writer(
        shown(text, details.paged),
        by_part[part - 1][:MOST_MARKS],
        [target for target in targets if start <= target[0] < end or target[0] == end == len(text)],
    )
    title = escape(printable(record.title))
    if not start and record.title and "html" in record.type and text.startswith(record.title + "\n\n"):
        start = len(record.title)
        title = Markup(writer.inline(0, start))
    body = writer.body(blocks(text, record.type, details, start, end))
    labels = Counter(entry.label for entry in writer.outline)
    outline = [entry for entry in writer.outline if labels[entry.label] < 3]  # "Note" leads nowhere in particular
    return View(title, Markup(body), outline, len(by_part[part - 1]), part, list(map(len, by_part)))


def _touching(spans: list[Span], start: int, end: int) -> list[Span]:
    return spans[bisect_right(spans, start, key=lambda span: span[1]) : bisect_left(spans, (end,))]


def _offset(text: str, line: int) -> int:
    """Where a line starts, as `show` counts them; past the end, the last one."""
    return len(text) - len(text.replace("\f", "\n").split("\n", max(line - 1, 0))[-1])


class _Writer:
    """Writes markup for spans of the text, which must be asked for in order. All text passes through `_text`."""

    def __init__(self, text: str, marks: list[Span], targets: list[tuple[int, str]]) -> None:
        self.outline: list[Entry] = []
        self._whole, self._marks, self._targets = text, deque(marks), deque(sorted(targets))
        self._last_mark = -1  # a match that spans blocks is one match, in several elements

    def body(self, found: list[Block]) -> str:
        sections = [(menu, self._section(group)) for menu, group in groupby(found, lambda block: block.menu)]
        # Menus are folded away, unless they are all that there is to see.
        content = "".join(markup for menu, markup in sections if not menu)
        pieces = []
        for menu, markup in sections:
            if menu:
                wanted = not content or ("<mark" in markup and "<mark" not in content)
                markup = f"<details{' open' * wanted}><summary>Menus</summary>{markup}</details>"
            pieces.append(markup)
        return "".join(pieces) + self._targets_before(len(self._whole) + 1)

    def _section(self, found: Iterable[Block]) -> str:
        pieces = []
        for is_table, group in groupby(found, lambda block: block.kind == "row"):
            markup = "\n".join(map(self._block, group))
            pieces.append(f'<div class="table"><table>{markup}</table></div>' if is_table else markup)
        return "\n".join(pieces)

    def _block(self, block: Block) -> str:
        kind, start, end, number, menu = block
        if kind == "page":
            self.outline.append(Entry(f"page={number}", f"Page {number}", 2))
            return f'<div class="page" id="page={number}">Page {number}</div>'
        if kind == "row":
            cells = []
            for cell in self._whole[start:end].split("\t"):
                cells.append(f"<td>{self.inline(start, start + len(cell))}</td>")
                start += len(cell) + 1
            return f"<tr>{''.join(cells)}</tr>"
        if kind in ("heading", "term") and self._whole.endswith(PERMALINK, start, end):
            end -= len(PERMALINK)
        if kind != "heading":
            return f'<{_TAGS[kind]} class="{kind}" dir="auto">{self.inline(start, end)}</{_TAGS[kind]}>'
        if not menu:
            self.outline.append(Entry(f"heading-{start}", self._whole[start:end].lstrip("# "), number))
        tag = f"h{min(number + 1, 6)}"
        return f'<{tag} id="heading-{start}" dir="auto">{self.inline(start, end)}</{tag}>'

    def inline(self, start: int, end: int) -> str:
        pieces = []
        while self._marks and self._marks[0][0] < end:
            first, last = self._marks[0]
            if last > start:
                pieces.append(self._text(start, max(first, start)) + self._targets_before(max(first, start) + 1))
                opening = '<mark class="continued">' if first == self._last_mark else "<mark>"
                self._last_mark = first
                pieces.append(f"{opening}{self._text(max(first, start), min(last, end))}</mark>")
                start = min(last, end)
            if last > end:
                break
            self._marks.popleft()
        return "".join(pieces) + self._text(start, end)

    def _text(self, start: int, end: int) -> str:
        pieces: list[str] = []
        while self._targets and self._targets[0][0] < end:
            at = max(self._targets[0][0], start)
            pieces += escape(printable(self._whole[start:at])), self._targets_before(at + 1)
            start = at
        return "".join([*pieces, escape(printable(self._whole[start:end]))])

    def _targets_before(self, offset: int) -> str:
        pieces = []
        while self._targets and self._targets[0][0] < offset:
            pieces.append(f'<span id="{escape(self._targets.popleft()[1])}"></span>')
        return "".join(pieces)

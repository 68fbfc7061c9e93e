"""A document's tree as HTML. Tags come from the kinds of node, and whatever the document wrote is escaped."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup, escape

from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node
from wfind_index.structure.notation import formula_text
from wfind_index.structure.sections import Span
from wfind_index.text.terminal import printable
from wfind_index.web.formulas import drawn
from wfind_index.web.highlighting import Highlighter, Token

Attributes = dict[str, object]

_TAGS: dict[type[Node], str] = {
    nodes.Paragraph: "p",
    nodes.Quote: "blockquote",
    nodes.Struck: "del",
    nodes.Definitions: "dl",
    nodes.Term: "dt",
    nodes.Description: "dd",
    nodes.Row: "tr",
    nodes.Figure: "figure",
    nodes.Code: "code",
    nodes.Emphasis: "em",
    nodes.Strong: "strong",
    nodes.Superscript: "sup",
    nodes.Subscript: "sub",
}
# Between their children stand only bullets and rules.
_FRAMES = (nodes.Table, nodes.Row, nodes.ItemList)


class Mark(NamedTuple):
    start: int
    end: int
    number: int | None  # among the matches that Next steps through


class Writer:
    """Writes the part `span` of a document, once and in order.

    `targets` are elements to put at offsets of the text. `link` gives the attributes for a link's href, and `image`
    the address for an image's source; None where there is nothing to lead to.
    """

    def __init__(
        self,
        text: str,
        span: Span,
        *,
        marks: Iterable[Mark],
        targets: Iterable[tuple[int, Markup]],
        link: Callable[[str], Attributes | None],
        image: Callable[[str], str | None],
        is_menu: Callable[[Node], bool],
        direction: str,
    ) -> None:
        self.menus: list[str] = []  # what `body` left out
        self._text, (self._start, self._end) = text, span
        self._marks, self._targets = deque(marks), deque(sorted(targets, key=lambda target: target[0]))
        self._link, self._image, self._is_menu, self._direction = link, image, is_menu, direction
        self._highlighter = Highlighter(text)
        self._numbered: int | None = None  # a match that spans nodes is one match, in several elements

    def inline(self, start: int, end: int) -> Markup:
        """Text that stands before the body and is shown elsewhere: the title."""
        self._start = end
        return Markup(self._marked(start, end))

    def body(self, blocks: Sequence[Node]) -> Markup:
        root = Node(0, len(self._text), list(blocks))
        return Markup(self._content(root, in_menu=False) + self._targets_before(len(self._text) + 2))

    def _content(self, parent: Node, in_menu: bool) -> str:
        pieces, done = [], max(parent.start, self._start)
        after_block = not isinstance(parent, nodes.Inline | nodes.CodeBlock | nodes.Lines)
        trim_end, is_frame = after_block, isinstance(parent, _FRAMES)
        for child in filter(self._in_part, parent.children):
            is_block = not isinstance(child, nodes.Inline)
            if not is_frame:
                pieces.append(self._between(done, child.start, after_block, is_block))
            if is_block and not is_frame:
                pieces.append(self._targets_before(child.start))
            if is_block and not (is_frame or in_menu) and self._is_menu(child):
                self.menus.append(self._element(child, parent, in_menu=True))
            else:
                pieces.append(self._element(child, parent, in_menu))
            done, after_block = max(done, child.end), is_block
        if not is_frame:
            pieces.append(self._between(done, min(parent.end, self._end), after_block, trim_end))
        return "".join(pieces)

    def _in_part(self, node: Node) -> bool:
        if node.start == node.end:
            return self._start <= node.start < self._end or node.start == self._end == len(self._text)
        return node.start < self._end and node.end > self._start

    def _element(self, node: Node, parent: Node, in_menu: bool) -> str:
        if isinstance(node, nodes.Image):
            picture = self._targets_before(node.start + 1) + self._picture(node)
            # A diagram draws its own labels, but cannot mark a match in them.
            is_drawn = self._image(node.source) and not self._has_match(node)
            return picture + (self._targets_before(node.end) if is_drawn else self._content(node, in_menu))
        if isinstance(node, nodes.Sign):
            return self._sign(node)
        if isinstance(node, nodes.Formula | nodes.Tick) and not self._has_match(node):
            return self._targets_before(node.end) + (_formula(node) if isinstance(node, nodes.Formula) else _tick(node))
        if isinstance(node, nodes.CodeBlock):
            node = self._highlighter.coloured(node)
        content = self._content(node, in_menu)
        # A list or table takes its direction from its first words, which it cannot if its children have their own.
        outer: Attributes = {"dir": "auto"} if type(parent) is Node and not self._direction else {}
        match node:
            case nodes.Heading():
                return element(f"h{min(node.level + 1, 6)}", outer, content)
            case nodes.CodeBlock():
                return element("pre", {"class": "code", "dir": "ltr"}, element("code", {}, content))
            case Token():
                return element("span", {"class": node.kind}, content)
            case nodes.Lines():
                return element("pre", {"class": "lines", **outer}, "\n" + content)  # HTML drops a first line feed
            case nodes.ItemList(first=int(first)):
                skipped = sum(item.start < self._start and not self._in_part(item) for item in node.children)
                return element("ol", {"start": first + skipped, **outer}, content)
            case nodes.ItemList():
                return element("ul", outer, content)
            case nodes.Item():
                label: Attributes = {"data-label": printable(node.label)} if node.label else {}
                return element("li", label, content)
            case nodes.Panel():
                return element("div", {"class": f"panel panel-{node.kind}", "role": "group", **outer}, content)
            case nodes.Title():
                return element("p", {"class": "panel-title"}, content)
            case nodes.Directed():
                return element("bdo" if node.forced else "bdi", {"dir": node.direction}, content)
            case nodes.Formula() | nodes.Tick():
                return element("code", {}, content)
            case nodes.Table():
                rows = self._header_again(node) + content
                return element("div", {"class": "table", **outer}, element("table", {}, rows))
            case nodes.Cell():
                spans = {"colspan": node.columns, "rowspan": node.rows}
                attributes: Attributes = {name: count for name, count in spans.items() if count > 1}
                return element("th" if node.header else "td", attributes, content)
            case nodes.Caption():
                return element("caption" if isinstance(parent, nodes.Table) else "figcaption", outer, content)
            case nodes.Hyperlink():
                leads_to = self._link(node.href)
                return element("a", leads_to, content) if leads_to else content
        return element(_TAGS.get(type(node), "div"), outer, content)

    def _header_again(self, table: nodes.Table) -> str:
        """Of a table that began in an earlier part. Its matches and anchors stay there."""
        rows = (row for row in table.children if isinstance(row, nodes.Row))
        header = [row for row in takewhile(_is_header, rows) if row.end <= self._start]
        if not header:
            return ""
        again = copy(self)
        again._start, again._marks, again._targets = table.start, deque(), deque()
        return "".join(again._element(row, table, in_menu=False) for row in header)

    def _sign(self, sign: nodes.Sign) -> str:
        """Its own text shows only if Next would otherwise step to a match that cannot be seen."""
        while self._marks and self._marks[0].end <= sign.start:
            self._marks.popleft()
        near = takewhile(lambda mark: mark.end <= sign.end, self._marks)
        if any(mark.number and mark.start >= sign.start for mark in near):
            return self._marked(sign.start, sign.end)
        return str(escape(printable(sign.shown)))

    def _has_match(self, node: Node) -> bool:
        near = takewhile(lambda mark: mark.start < node.end, self._marks)
        return any(mark.end > node.start for mark in near)

    def _picture(self, node: nodes.Image) -> str:
        alt = printable(node.alt)
        if address := self._image(node.source):
            return f'<img src="{escape(address)}" alt="{escape(alt)}">'
        title = "This image is not in the index; `wfind-index crawl -images` stores those of web pages"
        return element("span", {"class": "no-image", "title": title}, escape(alt or "image"))

    def _between(self, start: int, end: int, trim_start: bool, trim_end: bool) -> str:
        """Text that no child covers. White space beside a block is only the text's layout."""
        piece = self._text[start:end]
        if trim_start:
            start += len(piece) - len(piece.lstrip())
        if trim_end:
            end -= len(piece) - len(piece.rstrip())
        return self._marked(start, end) if start < end else ""

    def _marked(self, start: int, end: int) -> str:
        pieces: list[str] = []
        while self._marks and self._marks[0].start < end:
            mark = self._marks[0]
            if mark.end > start:
                first, last = max(mark.start, start), min(mark.end, end)
                pieces += self._plain(start, first), self._targets_before(first + 1)
                continued = mark.number is None or mark.number == self._numbered
                self._numbered = mark.number
                pieces.append(
                    element("mark", {} if continued else {"data-number": mark.number}, self._plain(first, last))
                )
                start = last
            if mark.end > end:
                break
            self._marks.popleft()
        return "".join(pieces) + self._plain(start, end)

    def _plain(self, start: int, end: int) -> str:
        pieces: list[str] = []
        while start < end and self._targets and self._targets[0][0] < end:
            at = max(self._targets[0][0], start)
            pieces += escape(printable(self._text[start:at])), self._targets_before(at + 1)
            start = at
        return "".join([*pieces, escape(printable(self._text[start:end]))])

    def _targets_before(self, offset: int) -> str:
        pieces = []
        while self._targets and self._targets[0][0] < offset:
            pieces.append(self._targets.popleft()[1])
        return "".join(pieces)


def _is_header(row: nodes.Row) -> bool:
    cells = [cell for cell in row.children if isinstance(cell, nodes.Cell) and cell.start < cell.end]
    return bool(cells) and all(cell.header for cell in cells)


def _formula(formula: nodes.Formula) -> str:
    spelt = printable(formula_text(formula.tex, formula.displayed))
    attributes: Attributes = {"class": "formula displayed" if formula.displayed else "formula", "dir": "ltr"}
    if mathml := drawn(formula.tex, formula.displayed):
        return element("span", {**attributes, "title": spelt}, mathml)
    return element("code", attributes, escape(spelt))


def _tick(tick: nodes.Tick) -> str:
    return f'<input type="checkbox" disabled{" checked" * tick.checked}>'


def element(tag: str, attributes: Attributes, content: str = "") -> str:
    """`content` is markup already."""
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{content}</{tag}>"

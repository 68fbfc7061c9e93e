"""Building the typed tree beside the walk, when it is wanted."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from selectolax.lexbor import LexborNode

from wfind_index.extract.html.links import Attributes, image_source
from wfind_index.extract.html.outline import heading_level
from wfind_index.extract.html.roles import CODE_LINES, GRID_CELL, LAST_GRID_CELL, SIGNATURE
from wfind_index.extract.html.tables import spans
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node

MAX_DEPTH = 40  # nodes within each other; deeper elements keep their text but not their shape
_ICON_PARTS = 20

Mark = Callable[[], int]


class _Box(Node):
    """An element that only separates blocks."""


class _RowBreak(Node):
    """Stands between rows whose cells are directly in their table."""


_BOXES = """address article aside center details dialog dir div fieldset footer form header hgroup hr legend main nav
    noscript p search section summary""".split()  # noqa: SIM905
_PLAIN: dict[str, type[Node]] = {
    **dict.fromkeys((*_BOXES, SIGNATURE), _Box),
    **dict.fromkeys(("b", "strong"), nodes.Strong),
    **dict.fromkeys(("i", "em", "var", "cite", "dfn"), nodes.Emphasis),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), nodes.Code),
    **dict.fromkeys(("caption", "figcaption"), nodes.Caption),
    **dict.fromkeys(("ul", "menu"), nodes.ItemList),
    "blockquote": nodes.Quote,
    "dd": nodes.Description,
    "dl": nodes.Definitions,
    "dt": nodes.Term,
    "figure": nodes.Figure,
    "li": nodes.Item,
    "sub": nodes.Subscript,
    "sup": nodes.Superscript,
    "table": nodes.Table,
    "tr": nodes.Row,
}
# Nodes that mean something only within another.
_PARENTS: dict[type[Node], tuple[type[Node], ...]] = {
    nodes.Item: (nodes.ItemList,),
    nodes.Term: (nodes.Definitions,),
    nodes.Description: (nodes.Definitions,),
    nodes.Row: (nodes.Table,),
    nodes.Cell: (nodes.Row, nodes.Table),
    nodes.Caption: (nodes.Table, nodes.Figure),
}
_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush:\s*|sourceCode\s+|(?=rust\b))([\w+#-]+)"
)
_NO_LANGUAGE = ("default", "none", "text", "plain", "plaintext")


class TreeBuilder:
    """Nodes begin and end at the numbers of marks until `blocks` is called."""

    def __init__(self) -> None:
        self.unseen = 0  # open elements whose text will be left out
        self._open: list[Node] = [_Box(0, 0)]
        self._just_opened = False  # whether the last element became a node
        self._last_image = ""

    def open(self, kind: str, element: LexborNode, attributes: Attributes, mark: Mark) -> bool:
        """Whether the element is a node, which `close` must end."""
        parent, self._just_opened = self._open[-1], False
        if self.unseen or len(self._open) > MAX_DEPTH or isinstance(parent, nodes.CodeBlock):
            return False
        node = _diagram(element, attributes) if kind == "svg" else _node(kind, element, attributes)
        if node is None:
            return False
        if isinstance(node, nodes.Image):
            if node.source == self._last_image and _tag(element.parent) == "noscript":
                return False  # it stands in for a lazy one
            self._last_image = node.source
        if type(node) in _PARENTS and not isinstance(self._holder(), _PARENTS[type(node)]):
            node = _Box(0, 0)
        node.start = mark()
        parent.children.append(node)
        self._open.append(node)
        self._just_opened = True
        return True

    def _holder(self) -> Node:
        """A <div> may group the terms of a list, but a row that only lays out is no way to its table."""
        parent = self._open[-1]
        outer = self._open[-2] if isinstance(parent, _Box) and len(self._open) > 1 else parent
        return parent if isinstance(outer, nodes.Table) else outer

    def close(self, mark: Mark) -> None:
        self._open.pop().end = mark()

    def only_lay_out(self) -> None:
        """The element just opened only holds other blocks."""
        if self._just_opened:
            node = self._open[-1]
            self._open[-1] = self._open[-2].children[-1] = _Box(node.start, 0)

    def start_row(self) -> None:
        """The cell just opened is the first of a row."""
        if isinstance(cell := self._open[-1], nodes.Cell) and isinstance(table := self._open[-2], nodes.Table):
            table.children.insert(-1, _RowBreak(cell.start, cell.start))

    def add_sign(self, start: int, end: int) -> None:
        if not self.unseen and not isinstance(self._open[-1], nodes.CodeBlock):
            self._open[-1].children.append(nodes.Sign(start, end))

    def blocks(self, text: str, offsets: list[int], body: int, menus: list[tuple[int, int]]) -> list[Node]:
        """`body` is where the text after the title begins."""
        shaper = _Shaper(text, offsets, menus)
        return shaper.blocks(body, len(text), shaper.located(self._open[0].children))


def _node(kind: str, element: LexborNode, attributes: Attributes) -> Node | None:
    if kind in _PLAIN:
        return _PLAIN[kind](0, 0)
    if kind == "a":
        return nodes.Hyperlink(0, 0, href=attributes["href"] or "") if "href" in attributes else None
    if kind in ("h1", "h2", "h3", "h4", "h5", "h6"):
        return nodes.Heading(0, 0, level=heading_level(element, attributes))
    if kind in (GRID_CELL, LAST_GRID_CELL):
        return nodes.Cell(0, 0, header="table-header" in (attributes.get("class") or ""))
    if kind in ("td", "th"):
        columns, rows = spans(attributes)
        group = element.parent.parent if element.parent is not None else None
        return nodes.Cell(0, 0, header=kind == "th" or _tag(group) == "thead", columns=columns, rows=rows)
    if kind == "ol":
        first = (attributes.get("start") or "").strip()
        return nodes.ItemList(0, 0, first=int(first) if re.fullmatch(r"\d{1,9}", first) else 1)
    if kind in ("pre", "listing", "plaintext", "xmp", "textarea", CODE_LINES):
        return nodes.CodeBlock(0, 0, language=_language(element))
    if kind == "img" and _tag(element.parent) != "button":
        return nodes.Image(0, 0, source=image_source(attributes), alt=attributes.get("alt") or "")
    if kind == "object" and (attributes.get("type") or "").startswith("image/"):
        return None if element.text().strip() else nodes.Image(0, 0, source=attributes.get("data") or "")
    return None


def _diagram(svg: LexborNode, attributes: Attributes) -> nodes.Image | None:
    """A drawing with labels or many parts, unlike an icon. The labels are its text."""
    markup = svg.html or ""
    if attributes.get("aria-hidden") == "true" or ("<text" not in markup and markup.count("</") < _ICON_PARTS):
        return None
    if "xmlns" not in attributes:
        markup = markup.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    data = b64encode(markup.replace("&nbsp;", " ").encode()).decode()  # XML has no such entity
    return nodes.Image(0, 0, source=f"data:image/svg+xml;base64,{data}", alt=attributes.get("aria-label") or "Diagram")


def _tag(element: LexborNode | None) -> str | None:
    return None if element is None else element.tag


def _language(code: LexborNode) -> str:
    """Generators name it on the <pre>, on the <code> within, or on a wrapper."""
    elements = [code, *code.css("code")[:1]]
    outer = code.parent
    for _ in range(2):
        if outer is not None and outer.tag == "div":
            elements.append(outer)
            outer = outer.parent
    for attributes in (element.attributes for element in elements):
        named = _LANGUAGE.search(attributes.get("class") or "")
        if language := attributes.get("data-language") or attributes.get("data-lang") or (named and named[1]):
            return "" if language in _NO_LANGUAGE else language
    return ""


@dataclass
class _Shaper:
    """Turns the nodes of elements, which nest as freely as HTML does, into the tree that `nodes` describes."""

    text: str
    offsets: list[int]
    menus: list[tuple[int, int]]  # as marks

    def located(self, children: list[Node]) -> list[Node]:
        kept: list[Node] = []
        for node in children:
            if isinstance(node, nodes.Image) and any(first <= node.start < last for first, last in self.menus):
                continue  # having no text, it could not be told from an image beside the menu
            start, end = self.offsets[node.start], self.offsets[node.end]
            while end > start and self.text[end - 1].isspace():
                end -= 1
            node.start, node.end, node.children = start, end, self.located(node.children)
            kept.append(node)
        return kept

    def blocks(self, start: int, end: int, children: list[Node]) -> list[Node]:
        """All that lies between two offsets, as blocks."""
        found: list[Node] = []
        line: list[Node] = []
        done = start
        for child in _within(start, end, children):
            if isinstance(child, nodes.Inline) and not _has_blocks(child):
                line.append(child)
                continue
            found += self._paragraph(done, child.start, line)
            found += self._shaped(child)
            done, line = child.end, []
        return found + self._paragraph(done, end, line)

    def _paragraph(self, start: int, end: int, line: list[Node]) -> list[Node]:
        piece = self.text[start:end]
        start = end - len(piece.lstrip())
        end = start + len(piece.strip())
        inner = self._inline(start, end, line)
        return [nodes.Paragraph(start, end, inner)] if start < end or inner else []

    def _inline(self, start: int, end: int, children: list[Node]) -> list[Node]:
        """All that lies between two offsets, as one line."""
        found: list[Node] = []
        for child in _within(start, end, children):
            child.children = self._inline(child.start, child.end, child.children)
            if not isinstance(child, nodes.Inline):
                found += child.children
            elif child.start < child.end or child.children or isinstance(child, nodes.Image):
                found.append(child)
        return found

    def _shaped(self, node: Node) -> list[Node]:
        if isinstance(node, nodes.Heading | nodes.Term):
            node.children = self._inline(node.start, node.end, _without_own_links(node))
        elif isinstance(node, nodes.Table):
            return list(self._tables(node))
        elif not isinstance(node, nodes.CodeBlock):
            node.children = self.blocks(node.start, node.end, node.children)
        if isinstance(node, nodes.Hyperlink):
            _link_each(node.children, node.href)
        elif isinstance(node, nodes.ItemList):
            node.children = _gathered(node.children, (nodes.Item,), nodes.Item)
        elif isinstance(node, nodes.Definitions):
            node.children = _gathered(node.children, (nodes.Term, nodes.Description), nodes.Description)
        if isinstance(node, nodes.ItemList) and node.first is None and any(map(_begins_section, node.children)):
            return [block for item in node.children for block in item.children]
        if isinstance(node, _Box | nodes.Inline):
            return node.children
        is_empty = node.start == node.end and not node.children
        return [] if is_empty and not isinstance(node, nodes.Cell | nodes.Item) else [node]

    def _tables(self, table: Node) -> Iterator[Node]:
        """A table ends at anything but a row, such as a heading in a row of its own, and goes on after it."""
        parts = self.blocks(table.start, table.end, _with_rows(table.children))
        parts = [part for part in parts if not isinstance(part, nodes.Row) or _has_content(part)]
        for in_table, run in groupby(parts, lambda part: isinstance(part, nodes.Row | nodes.Caption)):
            some = list(run)
            cells = [cell for part in some for cell in part.children]
            if not in_table:
                yield from some
            elif len(some) == len(cells) == 1:  # a frame around its content
                yield from cells[0].children if isinstance(cells[0], nodes.Cell) else cells
            else:
                yield nodes.Table(some[0].start, some[-1].end, some)


def _within(start: int, end: int, children: list[Node]) -> Iterator[Node]:
    """An empty node has the offset of the text after it, which may lie beyond its parent."""
    for child in children:
        child.start = min(max(child.start, start), end)
        child.end = start = min(max(child.end, child.start), end)
        yield child


def _has_blocks(node: Node) -> bool:
    return any(not isinstance(child, nodes.Inline) or _has_blocks(child) for child in node.children)


def _without_own_links(node: Node) -> list[Node]:
    """A heading is often a link to itself."""
    found: list[Node] = []
    for child in node.children:
        is_own = isinstance(node, nodes.Heading) and isinstance(child, nodes.Hyperlink) and child.href.startswith("#")
        found += child.children if is_own else [child]
    return found


def _begins_section(item: Node) -> bool:
    return bool(item.children) and isinstance(item.children[0], nodes.Heading)


def _has_content(row: Node) -> bool:
    return any(cell.children for cell in row.children)


def _link_each(blocks: list[Node], href: str) -> None:
    """A link around blocks becomes a link in each."""
    for block in blocks:
        if not isinstance(block, nodes.Paragraph | nodes.Heading | nodes.Term):
            _link_each(block.children, href)
        elif not any(isinstance(child, nodes.Hyperlink) for child in block.children):
            block.children = [nodes.Hyperlink(block.start, block.end, block.children, href)]


def _gathered(children: list[Node], members: tuple[type[Node], ...], holder: type[Node]) -> list[Node]:
    """What stands loose in a list, as a nested list often does, goes with the member before it."""
    found: list[Node] = []
    for child in children:
        if isinstance(child, members):
            found.append(child)
        elif found and isinstance(found[-1], holder):
            found[-1].children.append(child)
            found[-1].end = child.end
        else:
            found.append(holder(child.start, child.end, [child]))
    return found


def _with_rows(children: list[Node]) -> list[Node]:
    found: list[Node] = []
    for are_cells, run in groupby(children, lambda child: isinstance(child, nodes.Cell)):
        some = list(run)
        if are_cells:
            end = max((cell.end for cell in some if cell.start < cell.end), default=some[0].start)
            found.append(nodes.Row(some[0].start, end, some))
        else:
            found += [node for node in some if not isinstance(node, _RowBreak)]
    return found

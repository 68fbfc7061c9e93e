"""Building the typed tree beside the walk, when it is wanted."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import partial

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import roles
from wfind_index.extract.html.links import Attributes, image_source
from wfind_index.extract.html.outline import heading_level
from wfind_index.extract.html.overlays import overlay
from wfind_index.extract.html.shaping import Box, RowBreak, Shaper
from wfind_index.extract.html.tables import spans
from wfind_index.language.linktags import is_picture
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node

MAX_DEPTH = 40  # nodes within each other; deeper elements keep their text but not their shape
_ICON_PARTS = 20

Mark = Callable[[], int]


_BOXES = """address article aside center dialog dir div fieldset footer form header hgroup hr legend main nav
    noscript p search section""".split()  # noqa: SIM905
_PLAIN: dict[str, type[Node]] = {
    **dict.fromkeys((*_BOXES, roles.SIGNATURE), Box),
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
    "summary": nodes.Title,
    roles.PANEL_TITLE: nodes.Title,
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
_PANELS = {roles.NOTE: "note", roles.TAB: "tab", roles.FOLD: "fold", "details": "fold"}
_CODE = ("pre", "listing", "plaintext", "xmp", "textarea", roles.CODE_LINES, roles.CODE_BOX, roles.PROTOTYPE)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush:\s*|sourceCode\s+|(?=rust\b))([\w+#-]+)"
)
_NO_LANGUAGE = ("default", "none", "text", "plain", "plaintext")


class TreeBuilder:
    """Nodes begin and end at the numbers of marks until `blocks` is called."""

    def __init__(self) -> None:
        self.unseen = 0  # open elements whose text will be left out
        self._open: list[Node] = [Box(0, 0)]
        self._just_opened = False  # whether the last element became a node
        self._last_image = ""
        self._overlays: list[Node] = []  # inline nodes that may lie across blocks
        self._warning: nodes.Title | None = None  # of the open code
        self._directions = [""]  # of the open elements that have one

    def open(self, kind: str, element: LexborNode, attributes: Attributes, mark: Mark) -> Callable[[], None] | None:
        """What to call at the element's end, if it has a part in the tree."""
        is_node = self._open_node(kind, element, attributes, mark)
        if "dir" not in attributes and kind != "bdi":
            return partial(self._close, mark) if is_node else None
        return partial(self._close_directed, self._directed(kind, attributes, mark), is_node, mark)

    def _directed(self, kind: str, attributes: Attributes, mark: Mark) -> nodes.Directed | None:
        """None for the direction of the whole page, and for one that changes nothing."""
        direction, outer = (attributes.get("dir") or "auto").lower(), self._directions[-1]
        self._directions.append(direction if direction in ("ltr", "rtl") else outer)
        is_isolated = kind in ("bdi", "bdo") or (kind == "span" and direction == "auto")
        if not is_isolated and (kind in ("html", "body") or self._directions[-1] == outer):
            return None
        return nodes.Directed(
            mark(), 0, direction=direction if direction in ("ltr", "rtl") else "auto", forced=kind == "bdo"
        )

    def _close_directed(self, directed: nodes.Directed | None, is_node: bool, mark: Mark) -> None:
        self._directions.pop()
        if directed:
            directed.end = mark()
            self.overlay(directed)
        if is_node:
            self._close(mark)

    def _open_node(self, kind: str, element: LexborNode, attributes: Attributes, mark: Mark) -> bool:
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
            node = Box(0, 0)
        if isinstance(node, nodes.Title) and not self._awaits_title(kind):
            node = Box(0, 0)
        node.start = mark()
        parent.children.append(node)
        self._open.append(node)
        self._just_opened = True
        return True

    def _holder(self) -> Node:
        """A <div> may group the terms of a list, but a row that only lays out is no way to its table."""
        parent = self._open[-1]
        outer = self._open[-2] if isinstance(parent, Box) and len(self._open) > 1 else parent
        return parent if isinstance(outer, nodes.Table) else outer

    def _awaits_title(self, kind: str) -> bool:
        """A <summary> is the title of a fold only if nothing stands before it."""
        parent = self._open[-1]
        return kind != "summary" or (isinstance(parent, nodes.Panel) and not parent.children)

    def _close(self, mark: Mark) -> None:
        node = self._open.pop()
        node.end = mark()
        if self._warning and isinstance(node, nodes.CodeBlock):
            title, self._warning = self._warning, None
            node.start = title.end
            self._open[-1].children[-1] = nodes.Panel(title.start, node.end, [title, node])

    def entitle(self, title: nodes.Title) -> None:
        """The code just opened begins with a warning."""
        self._warning = title if self._just_opened else None

    def only_lay_out(self) -> None:
        """The element just opened only holds other blocks."""
        if self._just_opened:
            node = self._open[-1]
            self._open[-1] = self._open[-2].children[-1] = Box(node.start, 0)

    def start_row(self) -> None:
        """The cell just opened is the first of a row."""
        if isinstance(cell := self._open[-1], nodes.Cell) and isinstance(table := self._open[-2], nodes.Table):
            table.children.insert(-1, RowBreak(cell.start, cell.start))

    def add(self, node: Node) -> None:
        if not self.unseen and not isinstance(self._open[-1], nodes.CodeBlock):
            self._open[-1].children.append(node)

    def overlay(self, node: Node) -> None:
        if not self.unseen:
            self._overlays.append(node)

    def blocks(self, text: str, offsets: list[int], body: int, menus: list[tuple[int, int]]) -> list[Node]:
        """`body` is where the text after the title begins."""
        shaper = Shaper(text, offsets, menus)
        root = Node(0, len(text), shaper.blocks(body, len(text), shaper.located(self._open[0].children)))
        has_two_directions = bool(self._overlays and _RIGHT_TO_LEFT.search(text))
        for node in shaper.located(self._overlays):
            if not isinstance(node, nodes.Directed) or has_two_directions or node.direction == "rtl":
                overlay(root, node, text)
        return root.children


def _node(kind: str, element: LexborNode, attributes: Attributes) -> Node | None:
    if kind in _PLAIN:
        return _PLAIN[kind](0, 0)
    if kind in _PANELS:
        return Box(0, 0) if _is_section(element, attributes) else nodes.Panel(0, 0, kind=_PANELS[kind])
    if kind == "li":
        return nodes.Item(0, 0, label=attributes.get(roles.LABEL) or "")
    if kind is roles.FORMULA and element.tag in ("div", "p"):
        return Box(0, 0)
    if kind == "a":
        return nodes.Hyperlink(0, 0, href=attributes["href"] or "") if "href" in attributes else None
    if kind in ("h1", "h2", "h3", "h4", "h5", "h6"):
        return nodes.Heading(0, 0, level=heading_level(element, attributes))
    if kind in (roles.GRID_CELL, roles.LAST_GRID_CELL):
        return nodes.Cell(0, 0, header="table-header" in (attributes.get("class") or ""))
    if kind in ("td", "th"):
        columns, rows = spans(attributes)
        group = element.parent.parent if element.parent is not None else None
        return nodes.Cell(0, 0, header=kind == "th" or _tag(group) == "thead", columns=columns, rows=rows)
    if kind == "ol":
        return nodes.ItemList(0, 0, first=1)
    if kind in _CODE:
        return nodes.CodeBlock(0, 0, language=_language(element))
    if kind == "img" and _tag(element.parent) != "button":
        return nodes.Image(0, 0, source=image_source(attributes), alt=attributes.get("alt") or "")
    if kind in ("object", "embed"):
        source = attributes.get("data") or attributes.get("src") or ""
        alt = attributes.get("aria-label") or attributes.get("title") or ""
        is_figure = (attributes.get("type") or "").startswith("image/") or is_picture(source)
        return nodes.Image(0, 0, source=source, alt=alt) if is_figure and element.css_first("img") is None else None
    return None


def _is_section(fold: LexborNode, attributes: Attributes) -> bool:
    """A fold that is open and has a heading only lets the reader put a section away."""
    summary = fold.css_first("summary") if "open" in attributes else None
    return summary is not None and summary.css_first("h1, h2, h3, h4, h5, h6") is not None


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

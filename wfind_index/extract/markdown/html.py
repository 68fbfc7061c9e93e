"""The HTML within a Markdown text, as far as it is common there."""

import re
from html import unescape

from wfind_index.extract.markdown.events import HTML_TAG, attributes
from wfind_index.extract.text.tree import LEAVES, PARENTS, SourceTree
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Inline, Node
from wfind_index.structure.notation import numeral

_NODES: dict[str, type[Node]] = {
    **dict.fromkeys(("code", "kbd", "tt", "samp"), nodes.Code),
    **dict.fromkeys(("b", "strong"), nodes.Strong),
    **dict.fromkeys(("i", "em", "var"), nodes.Emphasis),
    **dict.fromkeys(("s", "del", "strike"), nodes.Struck),
    **dict.fromkeys(("ul", "ol"), nodes.ItemList),
    **dict.fromkeys(("td", "th"), nodes.Cell),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), nodes.Heading),
    **dict.fromkeys(("caption", "figcaption"), nodes.Caption),
    "p": nodes.Paragraph,
    "a": nodes.Hyperlink,
    "sup": nodes.Superscript,
    "sub": nodes.Subscript,
    "li": nodes.Item,
    "table": nodes.Table,
    "tr": nodes.Row,
    "pre": nodes.CodeBlock,
    "blockquote": nodes.Quote,
    "figure": nodes.Figure,
    "details": nodes.Panel,
    "summary": nodes.Title,
    "dl": nodes.Definitions,
    "dt": nodes.Term,
    "dd": nodes.Description,
}
_DIVISIONS = ("div", "section", "center", "hr")
# Any other tag in a sentence is far more often a type or a placeholder, as in Promise<void>, and is shown.
_STYLES = ("span", "small", "big", "u", "ins", "mark", "abbr", "font", "wbr", "picture", "source")
_TEXT = re.compile(r"(\s+)|&#?\w+;|[^\s&]+|&")
_CHECKED = re.compile(r"\schecked\b", re.IGNORECASE)


class Html:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._numbering: dict[int, str] = {}  # by the id of a list, its `type`

    def write(self, start: int, end: int, inline: bool) -> None:
        tree = self._tree
        for tag in HTML_TAG.finditer(tree.text, start, end):
            self._text(start, tag.start())
            start = tag.end()
            name, given = (tag["name"] or "").lower(), attributes(tag)
            if name == "br":
                if isinstance(tree.open[-1], LEAVES):
                    tree.show("\n", *tag.span())
            elif name == "img":
                image = nodes.Image(0, 0, source=given.get("src", ""), alt=given.get("alt", ""))
                tree.put(image, tag.start(), tag.start())
            elif name == "input" and given.get("type") == "checkbox":
                tree.put(nodes.Tick(0, 0, checked=bool(_CHECKED.search(tag[0]))), *tag.span())
            elif name in _DIVISIONS:
                tree.end_unmarked()
            elif name in _NODES:
                self._element(name, tag, inline)
            elif inline and name and name not in _STYLES:
                tree.show(tag[0], *tag.span())
        self._text(start, end)

    def _element(self, name: str, tag: re.Match[str], inline: bool) -> None:
        """A tag closes only what tags opened, and only within the Markdown element that holds it."""
        tree = self._tree
        reach = len(tree.open)
        while tree.tags[reach - 1] or tree.open[reach - 1] is tree.unmarked:
            reach -= 1
        own = list(zip(tree.tags[reach:], tree.open[reach:], strict=True))[::-1]
        if tag["closing"]:
            if node := next((node for opener, node in own if opener == name), None):
                tree.end(node, tag.end())
            return
        node, given = _NODES[name](0, 0), attributes(tag)
        if isinstance(node, Inline):
            in_code = isinstance(tree.open[-1], nodes.CodeBlock)
            if in_code or (name == "a" and "href" not in given):
                return
        elif inline:  # a list in a table's cell, say
            tree.show("\n" if name in ("li", "p", "tr") else " ", *tag.span())
            return
        elif type(node) in PARENTS:
            parent = next((index for index, (_, held) in enumerate(own) if type(held) is PARENTS[type(node)]), None)
            if parent is None:
                return
            if parent:  # its elder sibling has no end tag
                tree.end(own[parent - 1][1])
        self._set_attributes(node, name, given)
        tree.begin(node, tag.start(), name)

    def _text(self, start: int, end: int) -> None:
        for piece in _TEXT.finditer(self._tree.text, start, end):
            current = self._tree.open[-1]
            if not piece[1] or isinstance(current, nodes.CodeBlock):
                self._tree.show(unescape(piece[0]), *piece.span())
            elif isinstance(current, LEAVES):
                self._tree.show(" ", *piece.span())

    def _set_attributes(self, node: Node, tag: str, given: dict[str, str]) -> None:
        def number(name: str, default: int = 1) -> int:
            value = given.get(name, "")
            return int(value[:9]) if value.isdecimal() else default

        parent = self._tree.open[-1]
        if isinstance(node, nodes.Heading):
            node.level = int(tag[1])
        elif isinstance(node, nodes.Hyperlink):
            node.href = given["href"]
        elif isinstance(node, nodes.Panel):
            node.kind = "fold"
        elif isinstance(node, nodes.ItemList) and tag == "ol":
            node.first, self._numbering[id(node)] = number("start"), given.get("type", "1")
        elif isinstance(node, nodes.Item) and isinstance(parent, nodes.ItemList) and parent.first is not None:
            counted, style = parent.first + len(parent.children), self._numbering.get(id(parent), "1")
            if style != "1" or "value" in given:
                node.label = numeral(number("value", counted), style) + "."
        elif isinstance(node, nodes.Cell):
            node.header = tag == "th"
            node.columns, node.rows = (min(number(name), 1000) or 1 for name in ("colspan", "rowspan"))

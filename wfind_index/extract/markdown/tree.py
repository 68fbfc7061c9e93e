"""The tree of a Markdown text. Whatever is not shown as it is written becomes a Sign, inside the nearest block."""

import re
from html import unescape
from typing import Any

from wfind_index.extract.markdown.events import HEADING_ID, HTML_TAG, Parsed, attributes, destination
from wfind_index.extract.model import Extracted
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Inline, Node, Sign

_MAX_DEPTH = 100  # deeper nodes give their text to their parent, so that no view runs out of stack
_IMPLIED = "implied"  # the tag of a row, cell or item around text that stands in none
_LEAVES = (nodes.Paragraph, nodes.Heading, nodes.CodeBlock, nodes.Term, nodes.Caption, Inline)
_MARKDOWN_NODES: dict[str, type[Node]] = {
    "Paragraph": nodes.Paragraph,
    "BlockQuote": nodes.Quote,
    "Item": nodes.Item,
    "DefinitionList": nodes.Definitions,
    "DefinitionListTitle": nodes.Term,
    "DefinitionListDefinition": nodes.Description,
    "Table": nodes.Table,
    "TableHead": nodes.Row,
    "TableRow": nodes.Row,
    "Emphasis": nodes.Emphasis,
    "Strong": nodes.Strong,
}
_HTML_NODES: dict[str, type[Node]] = {
    **dict.fromkeys(("p", "summary"), nodes.Paragraph),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), nodes.Code),
    **dict.fromkeys(("b", "strong"), nodes.Strong),
    **dict.fromkeys(("i", "em", "var"), nodes.Emphasis),
    **dict.fromkeys(("ul", "ol"), nodes.ItemList),
    **dict.fromkeys(("td", "th"), nodes.Cell),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), nodes.Heading),
    **dict.fromkeys(("caption", "figcaption"), nodes.Caption),
    "a": nodes.Hyperlink,
    "sup": nodes.Superscript,
    "sub": nodes.Subscript,
    "li": nodes.Item,
    "table": nodes.Table,
    "tr": nodes.Row,
    "pre": nodes.CodeBlock,
    "blockquote": nodes.Quote,
    "figure": nodes.Figure,
    "dl": nodes.Definitions,
    "dt": nodes.Term,
    "dd": nodes.Description,
}
_PARENTS: dict[type[Node], type[Node]] = {
    nodes.Item: nodes.ItemList,
    nodes.Row: nodes.Table,
    nodes.Cell: nodes.Row,
    nodes.Term: nodes.Definitions,
    nodes.Description: nodes.Definitions,
}
_CHILDREN = {parent: child for child, parent in _PARENTS.items()}
_HTML_DIVISIONS = ("div", "details", "section", "center", "hr")
# Any other tag in a sentence is far more often a type or a placeholder, as in Promise<void>, and is shown.
_HTML_STYLES = ("span", "small", "big", "u", "s", "del", "ins", "mark", "abbr", "font", "wbr", "picture", "source")
_HTML_TEXT = re.compile(r"(\s+)|&#?\w+;|[^\s&]+|&")


def blocks_of(document: Extracted, parsed: Parsed, body: int) -> list[Node]:
    builder = _Builder(document.text, parsed.masked)
    builder.front_matter(document, body)
    for kind, value, start, end in parsed.events():
        builder.take(kind, value, start, end)
    return builder.finish()


class _Builder:
    def __init__(self, text: str, masked: str) -> None:
        self._text = text
        self._masked = masked
        self._place = 0  # all before it is in the tree
        self._open: list[Node] = [Node(0, 0)]
        self._tags: list[str] = [""]  # for each open node, the HTML tag that opened it, if one did
        self._started: list[Node | None] = []  # for each open Markdown element
        self._unmarked: Node | None = None  # the paragraph around text that stands in none
        self._in_head = False
        self._skip_to = 0  # the end of an image's alt text
        self._limit = len(text)  # where a heading's {#id} starts

    def front_matter(self, document: Extracted, body: int) -> None:
        """A site shows the title, unless the page has its own, and the description."""
        fields = dict(document.headers)
        titled = any(level == 1 for level, _, _ in document.headings)
        for key, node in (("title", nodes.Heading(0, 0)), ("description", nodes.Paragraph(0, 0))):
            value = "" if key == "title" and titled else fields.get(key, "")
            start = self._text.find(value, self._place, body)
            if value and start >= 0:
                self._begin(node, start)
                self._show(value, start, body)
                self._end(node, start)

    def finish(self) -> list[Node]:
        root = self._open[0]
        if not root.children and self._text:
            root.children.append(nodes.Paragraph(0, 0))
        self._end(root, len(self._text))
        return root.children

    def take(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Start":
            name, details = (value, None) if isinstance(value, str) else next(iter(value.items()))
            self._started.append(None if start < self._skip_to else self._start(name, details, start, end))
        elif kind == "End":
            if node := self._started.pop():
                self._end(node, end)
        elif start < self._skip_to:
            if self._open[-1].children and isinstance(image := self._open[-1].children[-1], nodes.Image):
                image.alt += value if kind in ("Text", "Code") else " "
        elif kind == "Text":
            self._show(value[: max(self._limit - start, 0)], start, end)
        elif kind in ("Code", "FootnoteReference"):
            span = nodes.Code(0, 0) if kind == "Code" else nodes.Superscript(0, 0)
            self._begin(span, start)
            self._show(value, start, end)
            self._end(span, end)
        elif kind in ("SoftBreak", "HardBreak"):
            self._show(" " if kind == "SoftBreak" else "\n", start, end)
        elif kind == "InlineHtml":
            self._html(start, end, inline=True)

    def _start(self, name: str, details: Any, start: int, end: int) -> Node | None:
        node: Node
        if name == "HtmlBlock":
            self._html(start, end, inline=False)
            self._end_unmarked()
            return None
        if name == "Image":
            self._image(destination(details), "", start)
            self._skip_to = end
            return None
        if name == "FootnoteDefinition":
            node = self._begin(nodes.Quote(0, 0), start)
            self._show(details, start, end)
            return node
        if name == "Heading":
            node = nodes.Heading(0, 0, level=int(details["level"][1]))
            line_end = start + len(self._text[start:end].partition("\n")[0].rstrip("# \t"))
            if custom := HEADING_ID.search(self._text, start, line_end):
                self._limit = custom.start()
        elif name == "CodeBlock":
            language = re.search(r"[\w+#-]+", "" if details == "Indented" else details["Fenced"])
            node = nodes.CodeBlock(0, 0, language=language[0] if language else "")
        elif name == "List":
            if self._text[start:end].lstrip()[0] in "!?=":  # notes, which the mask made look like items
                return None
            node = nodes.ItemList(0, 0, first=details)
        elif name == "Item" and not isinstance(self._open[-1], nodes.ItemList):
            node = nodes.Quote(0, 0)
        elif name == "TableCell":
            node = nodes.Cell(0, 0, header=self._in_head)
        elif name == "Link":
            node = nodes.Hyperlink(0, 0, href=destination(details))
        else:
            self._in_head = name == "TableHead" or (self._in_head and name != "TableRow")
            node = _MARKDOWN_NODES[name](0, 0)
        return self._begin(node, start)

    def _image(self, source: str, alt: str, start: int) -> None:
        self._enter_line(start)
        self._open[-1].children.append(nodes.Image(self._place, self._place, source=source, alt=alt))

    def _html(self, start: int, end: int, inline: bool) -> None:
        for tag in HTML_TAG.finditer(self._text, start, end):
            self._html_text(start, tag.start())
            start = tag.end()
            name = (tag["name"] or "").lower()
            if name == "br":
                if isinstance(self._open[-1], _LEAVES):
                    self._show("\n", *tag.span())
            elif name == "img":
                self._image(attributes(tag).get("src", ""), attributes(tag).get("alt", ""), tag.start())
            elif name in _HTML_DIVISIONS:
                self._end_unmarked()
            elif name in _HTML_NODES:
                self._html_element(name, tag, inline)
            elif inline and name and name not in _HTML_STYLES:
                self._show(tag[0], *tag.span())
        self._html_text(start, end)

    def _html_element(self, name: str, tag: re.Match[str], inline: bool) -> None:
        """A tag closes only what tags opened, and only within the Markdown element that holds it."""
        reach = len(self._open)
        while self._tags[reach - 1] or self._open[reach - 1] is self._unmarked:
            reach -= 1
        own = list(zip(self._tags[reach:], self._open[reach:], strict=True))[::-1]
        if tag["closing"]:
            if node := next((node for opener, node in own if opener == name), None):
                self._end(node, tag.end())
            return
        node, given = _HTML_NODES[name](0, 0), attributes(tag)
        if isinstance(node, Inline):
            in_code = isinstance(self._open[-1], nodes.CodeBlock)
            if in_code or (name == "a" and "href" not in given):
                return
        elif inline:  # a list in a table's cell, say
            self._show("\n" if name in ("li", "p", "tr") else " ", *tag.span())
            return
        elif type(node) in _PARENTS:
            parent = next((index for index, (_, held) in enumerate(own) if type(held) is _PARENTS[type(node)]), None)
            if parent is None:
                return
            if parent:  # its elder sibling has no end tag
                self._end(own[parent - 1][1], self._place)
        _set_attributes(node, name, given)
        self._begin(node, tag.start(), name)

    def _html_text(self, start: int, end: int) -> None:
        for piece in _HTML_TEXT.finditer(self._text, start, end):
            current = self._open[-1]
            if not piece[1] or isinstance(current, nodes.CodeBlock):
                self._show(unescape(piece[0]), *piece.span())
            elif isinstance(current, _LEAVES):
                self._show(" ", *piece.span())

    def _show(self, shown: str, start: int, end: int) -> None:
        if not shown:
            return
        found = self._masked.find(shown, max(start, self._place), end)
        self._enter_line(start if found < 0 else found)
        if found < 0:
            self._open[-1].children.append(Sign(self._place, max(end, self._place), shown=shown))
        self._place = max(end, self._place) if found < 0 else found + len(shown)

    def _enter_line(self, start: int) -> None:
        """Be in a node that holds text, with all before `start` hidden."""
        if not isinstance(self._open[-1], _LEAVES):
            self._unmarked = self._begin(nodes.Paragraph(0, 0), start)
        self._hide(self._open[-1], start)

    def _end_unmarked(self) -> None:
        if self._unmarked:
            self._end(self._unmarked, self._place)

    def _begin(self, node: Node, start: int, tag: str = "") -> Node:
        if len(self._open) > _MAX_DEPTH and not isinstance(node, nodes.Paragraph) and tag != _IMPLIED:
            return node
        if isinstance(node, Inline):
            self._enter_line(start)
        else:
            while isinstance(self._open[-1], _LEAVES):
                self._end(self._open[-1], self._place)
            while (needed := _CHILDREN.get(type(self._open[-1]))) and not _belongs(node, self._open[-1]):
                self._begin(needed(0, 0), start, _IMPLIED)
            if siblings := self._open[-1].children:
                self._hide(siblings[-1], self._text.rfind("\n", self._place, start) + 1)
        node.start = node.end = self._place
        self._open[-1].children.append(node)
        self._open.append(node)
        self._tags.append(tag)
        return node

    def _end(self, node: Node, end: int) -> None:
        if not any(held is node for held in reversed(self._open)):
            return
        if isinstance(node, nodes.CodeBlock) and self._text[self._place - 1 : self._place] == "\n":
            self._place = max(self._place - 1, node.children[-1].end if node.children else node.start)
        while True:
            closed = self._open.pop()
            self._tags.pop()
            self._hide(closed, end)
            if closed is self._unmarked:
                self._unmarked = None
            if isinstance(closed, nodes.Heading):
                self._limit = len(self._text)
            if closed is node:
                return

    def _hide(self, node: Node, end: int) -> None:
        """Stretch the node to `end`, over text that is not shown."""
        if end > self._place:
            if node.children and not isinstance(node, _LEAVES):
                self._hide(node.children[-1], end)
            elif type(node) in _CHILDREN:  # a list or row with nothing in it has no room for text
                return
            elif isinstance(node, _LEAVES):
                node.children.append(Sign(self._place, end))
            else:
                node.children.append(nodes.Paragraph(self._place, end, [Sign(self._place, end)]))
            self._place = max(self._place, node.children[-1].end)
        node.end = self._place


def _belongs(node: Node, parent: Node) -> bool:
    return type(parent) is (nodes.Table if isinstance(node, nodes.Caption) else _PARENTS.get(type(node)))


def _set_attributes(node: Node, tag: str, given: dict[str, str]) -> None:
    def number(name: str) -> int:
        value = given.get(name, "")
        return min(int(value[:9]), 1000) if value.isdecimal() else 1

    if isinstance(node, nodes.Heading):
        node.level = int(tag[1])
    elif isinstance(node, nodes.Hyperlink):
        node.href = given["href"]
    elif isinstance(node, nodes.ItemList) and tag == "ol":
        node.first = number("start")
    elif isinstance(node, nodes.Cell):
        node.header, node.columns, node.rows = tag == "th", number("colspan") or 1, number("rowspan") or 1

"""The tree of a Markdown text, from the parser's events."""

import re
from typing import Any

from wfind_index.extract.markdown.components import Components
from wfind_index.extract.markdown.events import HEADING_ID, Parsed, destination
from wfind_index.extract.markdown.html import Html
from wfind_index.extract.model import Extracted
from wfind_index.extract.text.tree import SourceTree
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node
from wfind_index.structure.notation import STRUCK

_NODES: dict[str, type[Node]] = {
    "Paragraph": nodes.Paragraph,
    "BlockQuote": nodes.Quote,
    "DefinitionList": nodes.Definitions,
    "DefinitionListTitle": nodes.Term,
    "DefinitionListDefinition": nodes.Description,
    "Table": nodes.Table,
    "TableHead": nodes.Row,
    "TableRow": nodes.Row,
    "Emphasis": nodes.Emphasis,
    "Strong": nodes.Strong,
    "Strikethrough": nodes.Struck,
}
_FILE_NAME = re.compile(r"""\b(?:title|filename|file)=(["'])(.+?)\1""")
_TAB = re.compile(r"""\btab=(["'])(.+?)\1""")
_TAB_IN_GROUP = re.compile(r"\[([^\]]+)\]|^\S+ +((?:(?!\w+=|\{)\S+ *)+)")  # after the language, and before any option
_NUMBER = re.compile(r"\s*(\d+)[.)]")


def blocks_of(document: Extracted, parsed: Parsed, body: int) -> list[Node]:
    builder = _Builder(document.text, parsed)
    builder.front_matter(document, body)
    for kind, value, start, end in parsed.events():
        builder.take(kind, value, start, end)
    return builder.tree.finish()


class _Builder:
    def __init__(self, text: str, parsed: Parsed) -> None:
        self.tree = SourceTree(text)
        self._text = text
        self._marks = {start: marks[::-1] for start, marks in parsed.marks.items()}
        self._html, self._components = Html(self.tree), Components(self.tree)
        self._started: list[Node | None] = []  # for each open Markdown element
        self._in_head = False
        self._skip_to = 0  # the end of an image's alt text
        self._limit = len(text)  # where a heading's {#id} starts

    def front_matter(self, document: Extracted, body: int) -> None:
        """A site shows the title, unless the page has its own, and the description."""
        fields = dict(document.headers)
        titled = any(level == 1 for level, _, _ in document.headings)
        for key, node in (("title", nodes.Heading(0, 0)), ("description", nodes.Paragraph(0, 0))):
            value = "" if key == "title" and titled else fields.get(key, "")
            start = self._text.find(value, self.tree.place, body)
            if value and start >= 0:
                self.tree.wrap(node, value, start, body)

    def take(self, kind: str, value: Any, start: int, end: int) -> None:
        tree = self.tree
        if kind == "Start":
            name, details = (value, None) if isinstance(value, str) else next(iter(value.items()))
            self._started.append(None if start < self._skip_to else self._start(name, details, start, end))
        elif kind == "End":
            self._end(self._started.pop(), value, end)
        elif start < self._skip_to:
            if tree.open[-1].children and isinstance(image := tree.open[-1].children[-1], nodes.Image):
                image.alt += value if kind in ("Text", "Code") else " "
        elif kind == "Text":
            self._show(value[: max(self._limit - start, 0)], start, end)
        elif kind in ("Code", "FootnoteReference"):
            tree.wrap(nodes.Code(0, 0) if kind == "Code" else nodes.Superscript(0, 0), value, start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            tree.show(" " if kind == "SoftBreak" else "\n", start, end)
        elif kind == "InlineHtml":
            self._html.write(start, end, inline=True)
        elif kind == "TaskListMarker":
            tree.put(nodes.Tick(0, 0, checked=value), start, end)
            tree.show(" ", end, end + 1)
        elif kind == "InlineMath" and self._text[end : end + 1].isalnum():  # $HOME/$USER, or $5-$10
            tree.show(self._text[start:end], start, end)
        elif kind in ("InlineMath", "DisplayMath"):
            tree.put(nodes.Formula(0, 0, tex=value, displayed=kind == "DisplayMath"), start, end)

    def _show(self, shown: str, start: int, end: int) -> None:
        """Line by line, since the lines of code may be indented in the text."""
        for line in shown.splitlines(keepends=True):
            words = line.lstrip(" ")
            found = self._text.find(words, max(start, self.tree.place), end)
            if found < 0 or self._text.endswith(line, 0, found + len(words)):
                self.tree.show(line, max(start, found + len(words) - len(line)), end)
            else:
                self.tree.say(line.removesuffix(words))
                self.tree.show(words, found, end)

    def _end(self, node: Node | None, name: Any, end: int) -> None:
        if isinstance(node, nodes.Heading):
            self._limit = len(self._text)
        if name == "CodeBlock" and isinstance(node, nodes.Panel):
            self.tree.end(self.tree.open[-1], end)
        if node:
            self.tree.end(node, end)
        elif name == "Strikethrough" and end > self._skip_to:
            self.tree.show("~", end - 1, end)

    def _start(self, name: str, details: Any, start: int, end: int) -> Node | None:
        tree = self.tree
        if name == "HtmlBlock" and self._marks.get(start):
            self._components.take(self._marks[start].pop())
        elif name == "HtmlBlock":
            self._html.write(start, end, inline=False)
            tree.end_unmarked()
        elif name == "Image":
            tree.put(nodes.Image(0, 0, source=destination(details)), start, start)
            self._skip_to = end
        elif name == "Strikethrough" and not self._text.startswith(STRUCK, start):  # ~5 to ~9, or H~2~O
            tree.show("~", start, start + 1)
        elif name == "FootnoteDefinition":
            note = tree.begin(nodes.Quote(0, 0), start)
            tree.show(details, start, end)
            return note
        elif name == "BlockQuote" and details:  # > [!WARNING]
            panel = tree.begin(nodes.Panel(0, 0), start)
            tree.wrap(nodes.Title(0, 0), details, start, start)
            return panel
        elif name == "CodeBlock" and details == {"Fenced": "math"}:
            lines = self._text[start:end].strip().split("\n")
            paragraph = tree.begin(nodes.Paragraph(0, 0), start)
            tree.put(nodes.Formula(0, 0, tex="\n".join(lines[1:]).rstrip("`~"), displayed=True), start, end)
            self._skip_to = end
            return paragraph
        elif name == "CodeBlock":
            return self._code("" if details == "Indented" else details["Fenced"], start, end)
        else:
            return tree.begin(self._node(name, details, start, end), start)
        return None

    def _code(self, info: str, start: int, end: int) -> Node:
        """The line of its fence may name a file, or the tab that it is."""
        tree, panel = self.tree, None
        if tab := _TAB.search(info) or (self._components.groups_code and _TAB_IN_GROUP.search(info)):
            panel = tree.begin(nodes.Panel(0, 0, kind="tab"), start)
            tree.wrap(
                nodes.Title(0, 0), tab[tab.lastindex or 0].strip().removeprefix("[").removesuffix("]"), start, end
            )
        if named := _FILE_NAME.search(info):
            tree.wrap(nodes.Code(0, 0), named[2], start, end)
        language = re.search(r"[\w+#-]+", info)
        code = tree.begin(nodes.CodeBlock(0, 0, language=language[0] if language else ""), start)
        return panel or code

    def _node(self, name: str, details: Any, start: int, end: int) -> Node:
        if name == "Heading":
            line_end = start + len(self._text[start:end].partition("\n")[0].rstrip("# \t"))
            if custom := HEADING_ID.search(self._text, start, line_end):
                self._limit = custom.start()
            return nodes.Heading(0, 0, level=int(details["level"][1]))
        if name == "List":
            return nodes.ItemList(0, 0, first=details)
        if name == "Item":
            return self._item(start)
        if name == "TableCell":
            return nodes.Cell(0, 0, header=self._in_head)
        if name == "Link":
            return nodes.Hyperlink(0, 0, href=destination(details))
        self._in_head = name == "TableHead" or (self._in_head and name != "TableRow")
        return _NODES[name](0, 0)

    def _item(self, start: int) -> Node:
        """An item keeps the number that it was given, unless all have the same one and leave the counting to us."""
        items, number = self.tree.open[-1], _NUMBER.match(self._text, start)
        if not isinstance(items, nodes.ItemList):
            return nodes.Quote(0, 0)
        is_own = number and items.first is not None and int(number[1]) > items.first + len(items.children)
        return nodes.Item(0, 0, label=f"{number[1]}." if number and is_own else "")

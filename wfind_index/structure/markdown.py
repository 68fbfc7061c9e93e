"""Any part of a document as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterator

from wfind_index.structure import nodes
from wfind_index.structure.excerpt import STRONG, Excerpt, Structured, is_one_paragraph, labelled, titled
from wfind_index.structure.markdown_inline import backticks, code_span, escaped, inline
from wfind_index.structure.nodes import Node
from wfind_index.structure.sections import DEEPEST_HEADING

_LANGUAGE = re.compile(r"[\w+#.-]*")
_NUMBER = re.compile(r"\d{1,9}[.)]")
_HARD_BREAK = "  \n"


def markdown(document: Structured, url: str, start: int = 0, end: int | None = None, links: bool = True) -> str:
    """The main content between two offsets. A part keeps its table's header, list's numbers and panel's title."""
    writer = _Writer(Excerpt(document, url, start, end, links))
    return "\n\n".join(piece for block in document.blocks for piece in writer.block(block))


class _Writer:
    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt = excerpt

    def block(self, node: Node) -> Iterator[str]:
        """The Markdown blocks for a node, none of them empty."""
        if self._excerpt.shows(node):
            yield from filter(None, self._written(node))

    def _written(self, node: Node) -> Iterator[str]:
        if isinstance(node, nodes.Heading):
            if line := inline(self._excerpt.runs(node, stressed=False), " "):
                yield "#" * min(node.level, DEEPEST_HEADING) + " " + re.sub(r"(?<!\S)#+$", r"\\\g<0>", line)
        elif isinstance(node, nodes.CodeBlock | nodes.Lines):
            yield self._fenced(node)
        elif isinstance(node, nodes.Term) and all(isinstance(child, nodes.Inline) for child in node.children):
            yield self._strong(node, _HARD_BREAK)
        elif isinstance(node, nodes.Panel):
            title, body = titled(node)
            label = _Writer(self._excerpt.whole)._strong(title, " ") if title else ""
            yield _indented("\n\n".join(filter(None, [label, *self._content(body)])), "> ", "> ")
        elif isinstance(node, nodes.Quote):
            yield _indented("\n\n".join(self._content(node)), "> ", "> ")
        elif isinstance(node, nodes.ItemList):
            yield self._list(node)
        elif isinstance(node, nodes.Table):
            for child in node.children:
                if not isinstance(child, nodes.Row):
                    yield from self.block(child)
            yield self._table(node)
        else:
            yield from self._content(Node(node.start, node.end, [node]) if isinstance(node, nodes.Inline) else node)

    def _content(self, node: Node) -> Iterator[str]:
        for part in self._excerpt.parts(node):
            if not is_one_paragraph(part):
                yield from self.block(part)
            elif written := inline(self._excerpt.runs(part), _HARD_BREAK):
                yield written

    def _strong(self, node: Node, line_break: str) -> str:
        return inline([run._replace(stress=STRONG) for run in self._excerpt.runs(node, stressed=False)], line_break)

    def _fenced(self, node: Node) -> str:
        code = self._excerpt.code(node)
        language = node.language if isinstance(node, nodes.CodeBlock) and _LANGUAGE.fullmatch(node.language) else ""
        fence = backticks(code, 3)
        return code and f"{fence}{language}\n{code}\n{fence}"

    def _list(self, node: nodes.ItemList) -> str:
        items = []
        for label, item in labelled(node):
            blocks = list(self.block(item))
            marker = f"{label} " if _NUMBER.fullmatch(label) else "- "
            if label and blocks and marker == "- ":  # Markdown counts only in digits
                own_line = blocks[0].startswith(("```", "#", ">", "|", "- ", "1. "))
                blocks[:1] = [escaped(label), blocks[0]] if own_line else [f"{escaped(label)} {blocks[0]}"]
            # A list within an item follows its line directly, unless its number could be read as text.
            tight = len(blocks) == 2 and blocks[1].startswith(("- ", "1. ")) and "\n" not in blocks[0]
            items.append(_indented(("\n" if tight else "\n\n").join(blocks), marker, " " * len(marker)))
        return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(filter(None, items))

    def _table(self, table: nodes.Table) -> str:
        if not (grid := self._excerpt.grid(table)):
            return ""
        whole = _Writer(self._excerpt.whole)
        header, *body = (
            [whole._cell(cell).replace("|", "\\|") if cell else "" for cell in cells]
            for cells in (grid.header, *grid.body)
        )
        return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *body))

    def _cell(self, node: Node) -> str:
        """Blocks on one line, which is all that a cell of a Markdown table can be."""
        if isinstance(node, nodes.CodeBlock | nodes.Lines):
            lines = [code_span(line) if line.strip() else "" for line in self._excerpt.code(node).split("\n")]
            return f"<pre>{'<br>'.join(lines)}</pre>"
        if is_one_paragraph(node):
            return inline(self._excerpt.runs(node), "<br>")
        if isinstance(node, nodes.Row):
            return " / ".join(map(self._cell, node.children))
        if isinstance(node, nodes.ItemList):
            pieces = [f"{escaped(label) or '•'} {self._cell(item)}" for label, item in labelled(node)]
        else:
            pieces = [self._cell(part) for part in self._excerpt.parts(node)]
        return "<br>".join(filter(None, pieces))


def _indented(blocks: str, first: str, rest: str) -> str:
    if not blocks:
        return ""
    line, *lines = blocks.split("\n")
    return "\n".join([first + line, *(rest + line if line else rest.rstrip() for line in lines)])

"""Any part of a document laid out for a terminal: wrapped, with ruled tables and numbered lists."""

from collections.abc import Iterator
from io import StringIO

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.text import Text

from wfind_index.structure import nodes
from wfind_index.structure.excerpt import EMPHASIS, STRONG, Excerpt, Run, Structured, is_one_paragraph, labelled, titled
from wfind_index.structure.nodes import Node
from wfind_index.structure.notation import STRUCK
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.text.terminal import printable

_NARROWEST_COLUMN = 5  # with its rule and padding
_MOST_INDENTS = 6


def laid_out(document: Structured, start: int, end: int | None, width: int, color: bool) -> str:
    """The main content between two offsets. Its only control characters are those of its styles."""
    writer = _Writer(Excerpt(document, "about:blank", start, end), width)
    screen = StringIO()
    console = Console(file=screen, width=width, height=25, color_system="standard" if color else None)
    console.print(_spaced([shown for block in document.blocks for shown in writer.block(block, 0)]))
    return "\n".join(line.rstrip(" ") for line in screen.getvalue().split("\n"))


class _Writer:
    def __init__(self, excerpt: Excerpt, width: int) -> None:
        self._excerpt, self._width = excerpt, width

    def block(self, node: Node, indents: int) -> Iterator[RenderableType]:
        if not self._excerpt.shows(node):
            return
        if isinstance(node, nodes.Heading):
            yield self._line(node, "bold underline" if node.level <= 2 else "bold")
        elif isinstance(node, nodes.Term):
            yield self._line(node, "bold")
        elif isinstance(node, nodes.CodeBlock):
            yield _indented(Text(printable(self._excerpt.code(node)), "cyan", overflow="fold"), indents)
        elif isinstance(node, nodes.Lines):
            yield Text(printable(self._excerpt.code(node)), overflow="fold")
        elif isinstance(node, nodes.Description | nodes.Quote):
            yield _indented(_spaced(self._content(node, indents + 1)), indents)
        elif isinstance(node, nodes.Panel):
            title, body = titled(node)
            label = [_Writer(self._excerpt.whole, self._width)._line(title, "bold")] if title else []
            yield Group(*label, _indented(_spaced(self._content(body, indents + 1)), indents))
        elif isinstance(node, nodes.ItemList) and indents < _MOST_INDENTS:
            yield self._list(node, indents)
        elif isinstance(node, nodes.Table):
            for child in node.children:
                if not isinstance(child, nodes.Row):
                    yield from self.block(child, indents)
            yield from self._table(node, indents)
        else:
            yield from self._content(node, indents)

    def _content(self, node: Node, indents: int) -> list[RenderableType]:
        shown: list[RenderableType] = []
        for part in self._excerpt.parts(node):
            if not is_one_paragraph(part):
                shown += self.block(part, indents)
            elif (line := self._line(part)).plain.strip():
                shown.append(line)
        return shown

    def _line(self, node: Node, style: str = "") -> Text:
        line, before = Text(style=style, overflow="fold"), Run("")
        for run in self._excerpt.runs(node):
            text = f"[{run.text or 'image'}]" if run.image is not None else run.text
            sign = "^" if run.script == "sup" != before.script and before.text[-1:].isalnum() else ""
            line.append(STRUCK * (run.struck != before.struck))  # many terminals draw no line through text
            look = Style(
                strike=run.struck or None,
                bold=bool(run.stress & STRONG) or None,
                italic=bool(run.stress & EMPHASIS),
                color="cyan" if run.code else None,
            )
            line.append(printable(sign + text.replace(LINE_HYPHEN, "")), look)
            before = run
        return line.append(STRUCK * before.struck)

    def _list(self, node: nodes.ItemList, indents: int) -> Table:
        items = Table.grid(padding=(0, 1, 0, 0))
        items.add_column(justify="right", no_wrap=True)
        items.add_column(overflow="fold")
        for label, item in labelled(node):
            if self._excerpt.shows(item):
                items.add_row(Text(printable(label) or "•"), Group(*self._content(item, indents + 1)))
        return items

    def _table(self, node: nodes.Table, indents: int) -> Iterator[RenderableType]:
        if not (grid := self._excerpt.grid(node)):
            return
        whole = _Writer(self._excerpt.whole, self._width)
        header, *body = (
            [Group(*whole._content(cell, _MOST_INDENTS) if cell else ()) for cell in cells]
            for cells in (grid.header, *grid.body)
        )
        if len(header) * _NARROWEST_COLUMN > self._width - 4 * indents:  # then each value stands under its header
            for cells in body:
                yield Group(*(part for pair in zip(header, cells, strict=True) for part in _labelled(*pair)))
            return
        table = Table(box=box.SQUARE, show_header=any(grid.header), show_lines=True)
        for label in header:
            table.add_column(label, overflow="fold")
        for cells in body:
            table.add_row(*cells)
        yield table


def _labelled(label: Group, value: Group) -> list[RenderableType]:
    return [label, _indented(value if value.renderables else Text("-"), 0)]


def _indented(shown: RenderableType, indents: int) -> RenderableType:
    return Padding.indent(shown, 4) if indents < _MOST_INDENTS else shown


def _spaced(blocks: list[RenderableType]) -> Group:
    return Group(*[shown for block in blocks for shown in (block, Text())][:-1])

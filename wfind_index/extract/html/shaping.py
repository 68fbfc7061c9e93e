"""From the nodes of elements, which nest as freely as HTML does, to the tree that `nodes` describes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from wfind_index.extract.html.overlays import hide
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node

_ONE_LINE = (nodes.Heading, nodes.Term, nodes.Title)


class Box(Node):
    """An element that only separates blocks."""


class RowBreak(Node):
    """Stands between rows whose cells are directly in their table."""


@dataclass
class Shaper:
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
            node.start, node.end = start, end
            if node.children:
                node.children = self.located(node.children)
            kept.append(node)
        return kept

    def blocks(self, start: int, end: int, children: list[Node]) -> list[Node]:
        """All that lies between two offsets, as blocks."""
        found: list[Node] = []
        line: list[Node] = []
        done = start
        for child in _within(start, end, children):
            if isinstance(child, nodes.Inline) and not (child.children and _has_blocks(child)):
                line.append(child)
                continue
            found += self._paragraph(done, child.start, line)
            found += self._shaped(child)
            done, line = child.end, []
        return found + self._paragraph(done, end, line)

    def _paragraph(self, start: int, end: int, line: list[Node]) -> list[Node]:
        piece = self.text[start:end]
        if not line and (not piece or piece.isspace()):  # as between most blocks
            return []
        start = end - len(piece.lstrip())
        end = start + len(piece.strip())
        inner = self._inline(start, end, line) if line else []
        return [nodes.Paragraph(start, end, inner)] if start < end or inner else []

    def _inline(self, start: int, end: int, children: list[Node]) -> list[Node]:
        """All that lies between two offsets, as one line."""
        found: list[Node] = []
        for child in _within(start, end, children):
            if child.children:
                child.children = self._inline(child.start, child.end, child.children)
            if not isinstance(child, nodes.Inline):
                found += child.children
            elif child.start < child.end or child.children or isinstance(child, nodes.Image):
                found.append(child)
        return found

    def _shaped(self, node: Node) -> list[Node]:
        # The heading in a title stays one, and titles the panel as well.
        if isinstance(node, Box) or (isinstance(node, nodes.Title) and _has_heading(node)):
            return self.blocks(node.start, node.end, node.children)
        if isinstance(node, _ONE_LINE):
            node.children = self._inline(node.start, node.end, _without_own_links(node))
        elif isinstance(node, nodes.Table):
            return list(self._tables(node))
        elif not isinstance(node, nodes.CodeBlock):
            node.children = self.blocks(node.start, node.end, node.children)
        if isinstance(node, nodes.Hyperlink):
            _link_each(node.children, node.href)
        elif isinstance(node, nodes.Item) and node.label and self.text.startswith(node.label, node.start):
            spaced = self.text.startswith(" ", node.start + len(node.label))
            hide(node, node.start, node.start + len(node.label) + spaced)
        elif isinstance(node, nodes.ItemList):
            node.children = _gathered(node.children, (nodes.Item,), nodes.Item)
        elif isinstance(node, nodes.Definitions):
            node.children = _gathered(node.children, (nodes.Term, nodes.Description), nodes.Description)
        if isinstance(node, nodes.ItemList) and node.first is None and any(map(_begins_section, node.children)):
            return [block for item in node.children for block in item.children]
        if isinstance(node, nodes.Inline):
            return node.children
        is_empty = node.start == node.end and not node.children
        return [] if is_empty and not isinstance(node, (nodes.Cell, nodes.Item)) else [node]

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


def _within(start: int, end: int, children: list[Node]) -> list[Node]:
    """An empty node has the offset of the text after it, which may lie beyond its parent."""
    for child in children:
        if not start <= child.start <= child.end <= end:
            child.start = min(max(child.start, start), end)
            child.end = min(max(child.end, child.start), end)
        start = child.end
    return children


def _has_blocks(node: Node) -> bool:
    return any(not isinstance(child, nodes.Inline) or _has_blocks(child) for child in node.children)


def _has_heading(node: Node) -> bool:
    return any(isinstance(child, nodes.Heading) or _has_heading(child) for child in node.children)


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
            found += [node for node in some if not isinstance(node, RowBreak)]
    return found

"""Grows a tree from the leaves up, as a reader learns what each stretch of text was once it has been written."""

from wfind_index.structure import nodes
from wfind_index.structure.nodes import Inline, Node

_LEAVES = (nodes.Heading, nodes.CodeBlock, nodes.Lines, nodes.Term, nodes.Caption)


class Branches:
    """The nodes that have no parent yet, each with the mark of `Prose` at which it began."""

    def __init__(self) -> None:
        self._marks: list[int] = []
        self._nodes: list[Node | None] = []  # None is a fence: what follows is inside a node still to come
        self._list_depths: dict[int, int] = {}  # by the id of a list, the depth of its first item

    def roots(self) -> list[Node]:
        return [node for node in self._nodes if node]

    def add(self, node: Node | None, mark: int) -> None:
        self._marks.append(mark)
        self._nodes.append(node)

    def wrap(self, node: Node, mark: int) -> None:
        """The node adopts all that began at `mark` or later. An inline one that would cross another is left out."""
        first = self._first_since(mark)
        children = [child for child in self._nodes[first:] if child]
        before = next((self._nodes[at] for at in range(first - 1, -1, -1) if self._nodes[at]), None)
        if isinstance(node, Inline):
            holds_blocks = not all(isinstance(child, Inline) for child in self._nodes[first:])
            if holds_blocks or (before and before.end > node.start):
                return
        node.start = max(node.start, before.end if before else 0)
        for child in children:
            fit(child, 0, node.start, node.end)
            if isinstance(node, nodes.Table) and not isinstance(child, nodes.Row):  # text that strayed between rows
                child = nodes.Row(child.start, child.end, [nodes.Cell(child.start, child.end, [child])])
            flat = isinstance(node, _LEAVES) and isinstance(child, (nodes.Paragraph, *_LEAVES))
            node.children += child.children if flat else [child]
        del self._marks[first:], self._nodes[first:]
        self.add(node, mark)

    def _first_since(self, mark: int) -> int:
        first = len(self._marks)
        while first and self._marks[first - 1] >= mark:
            first -= 1
        return first

    def _last_two(self) -> tuple[Node | None, Node]:
        last = self._nodes[-1]
        assert last
        return self._nodes[-2] if len(self._nodes) > 1 else None, last

    def _drop_last(self) -> None:
        del self._marks[-1], self._nodes[-1]

    def join_list(self, depth: int, number: int | None) -> None:
        """The last node, an Item, goes into the list before it, `depth` levels down, or else starts a list."""
        before, item = self._last_two()
        fresh = nodes.ItemList(item.start, item.end, [item], first=number)
        own_depth, depth = depth, depth - self._list_depths.get(id(before), 0)
        path = [before] if isinstance(before, nodes.ItemList) and depth >= 0 else []
        while path and len(path) <= depth and (inner := path[-1].children[-1].children):
            if not isinstance(inner[-1], nodes.ItemList):
                break
            path.append(inner[-1])
        if path and len(path) > depth and _continues(path[-1], number):
            path[-1].children.append(item)
        elif depth and path:
            del path[depth:]
            path[-1].children[-1].children.append(fresh)
        else:
            self._nodes[-1], self._list_depths[id(fresh)] = fresh, own_depth
            return
        for held in path:
            held.end = held.children[-1].end = item.end
        self._drop_last()

    def join_definitions(self) -> None:
        """The last node, a Term or Description, goes into the Definitions before it, or else starts them."""
        before, last = self._last_two()
        if isinstance(before, nodes.Definitions):
            before.children.append(last)
            before.end = last.end
            self._drop_last()
        else:
            self._nodes[-1] = nodes.Definitions(last.start, last.end, [last])

    def join_alike(self) -> None:
        """Two paragraphs of code, or of a quotation, are one block."""
        before, last = self._last_two()
        if before and type(before) is type(last):
            before.children += last.children
            before.end = last.end
            self._drop_last()

    def join_figure(self) -> None:
        """A caption belongs to the picture above it."""
        before, caption = self._last_two()
        if isinstance(before, nodes.Paragraph) and before.start == before.end and before.children:
            self._drop_last()
            self._nodes[-1] = nodes.Figure(before.start, caption.end, [before, caption])

    def head_table(self) -> None:
        """The first row of the last node, a Table, is its header."""
        for row in self._last_two()[1].children[:1]:
            for cell in row.children:
                if isinstance(cell, nodes.Cell):
                    cell.header = True

    def head_section(self, mark: int, end: int) -> None:
        """The first paragraph since `mark` becomes a heading, if it ends at `end`."""
        for at in range(self._first_since(mark), len(self._nodes)):
            node = self._nodes[at]
            if isinstance(node, nodes.Paragraph) and node.start < node.end == end:
                self._nodes[at] = nodes.Heading(node.start, node.end, node.children)


def _continues(items: nodes.ItemList, number: int | None) -> bool:
    return number is None if items.first is None else number == items.first + len(items.children)


def fit(node: Node, shift: int, start: int, end: int) -> None:
    """Move a node, and keep it within bounds. An empty one was placed before the white space that came after it."""
    if shift or node.start < start or node.end > end:
        node.start, node.end = (min(max(offset + shift, start), end) for offset in (node.start, node.end))
        for child in node.children:
            fit(child, shift, node.start, node.end)

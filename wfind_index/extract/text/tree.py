"""The tree of a text that is its own source. Whatever is not shown as it is written becomes a Sign."""

from wfind_index.structure import nodes
from wfind_index.structure.nodes import Inline, Node, Sign

LEAVES = (nodes.Paragraph, nodes.Heading, nodes.CodeBlock, nodes.Term, nodes.Caption, nodes.Title, Inline)
PARENTS: dict[type[Node], type[Node]] = {
    nodes.Item: nodes.ItemList,
    nodes.Row: nodes.Table,
    nodes.Cell: nodes.Row,
    nodes.Term: nodes.Definitions,
    nodes.Description: nodes.Definitions,
}
_CHILDREN = {parent: child for child, parent in PARENTS.items()}
_MAX_DEPTH = 100  # deeper nodes give their text to their parent, so that no view runs out of stack
_IMPLIED = "implied"  # the tag of a row, cell or item around text that stands in none


class SourceTree:
    """A parser goes through the text from its start, and says which nodes begin and end and what they show."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0  # all before it is in the tree
        self.open: list[Node] = [Node(0, 0)]
        self.tags: list[str] = [""]  # for each open node, the HTML tag that opened it, if one did
        self.unmarked: Node | None = None  # the paragraph around text that stands in none

    def finish(self) -> list[Node]:
        root = self.open[0]
        if not root.children and self.text:
            root.children.append(nodes.Paragraph(0, 0))
        self.end(root, len(self.text))
        return root.children

    def show(self, shown: str, start: int, end: int) -> None:
        """The text's own characters if it has them between the offsets, and else a Sign in place of that stretch."""
        if not shown:
            return
        found = self.text.find(shown, max(start, self.place), end)
        self._enter_line(start if found < 0 else found)
        if found < 0:
            self.open[-1].children.append(Sign(self.place, max(end, self.place), shown=shown))
        self.place = max(end, self.place) if found < 0 else found + len(shown)

    def say(self, shown: str) -> None:
        """Words that the text does not have here."""
        self.show(shown, self.place, self.place)

    def wrap(self, node: Node, shown: str, start: int, end: int) -> None:
        self.begin(node, start)
        self.show(shown, start, end)
        self.end(node)

    def put(self, node: Inline, start: int, end: int) -> None:
        """A node that views draw in place of its text: an image, a formula or a tick."""
        self._enter_line(start)
        node.start = self.place
        node.end = self.place = max(end, self.place)
        self.open[-1].children.append(node)

    def _enter_line(self, start: int) -> None:
        """Be in a node that holds text, with all before `start` hidden."""
        if not isinstance(self.open[-1], LEAVES):
            self.unmarked = self.begin(nodes.Paragraph(0, 0), start)
        self._hide(self.open[-1], start)

    def end_unmarked(self) -> None:
        if self.unmarked:
            self.end(self.unmarked)

    def begin(self, node: Node, start: int, tag: str = "") -> Node:
        if len(self.open) > _MAX_DEPTH and not isinstance(node, nodes.Paragraph) and tag != _IMPLIED:
            return node
        if isinstance(node, Inline):
            self._enter_line(start)
        else:
            while isinstance(self.open[-1], LEAVES):
                self.end(self.open[-1])
            while (needed := _CHILDREN.get(type(self.open[-1]))) and not _belongs(node, self.open[-1]):
                self.begin(needed(0, 0), start, _IMPLIED)
            if siblings := self.open[-1].children:
                self._hide(siblings[-1], self.text.rfind("\n", self.place, start) + 1)
        node.start = node.end = self.place
        self.open[-1].children.append(node)
        self.open.append(node)
        self.tags.append(tag)
        return node

    def end(self, node: Node, end: int = 0) -> None:
        """With all that is open within it."""
        if not any(held is node for held in reversed(self.open)):
            return
        if isinstance(node, nodes.CodeBlock) and self.text[self.place - 1 : self.place] == "\n":
            self.place = max(self.place - 1, node.children[-1].end if node.children else node.start)
        while True:
            closed = self.open.pop()
            self.tags.pop()
            self._hide(closed, end)
            if closed is self.unmarked:
                self.unmarked = None
            if closed is node:
                return

    def _hide(self, node: Node, end: int) -> None:
        """Stretch the node to `end`, over text that is not shown."""
        if end > self.place:
            if node.children and not isinstance(node, LEAVES):
                self._hide(node.children[-1], end)
            elif type(node) in _CHILDREN:  # a list or row with nothing in it has no room for text
                return
            elif isinstance(node, LEAVES):
                node.children.append(Sign(self.place, end))
            else:
                node.children.append(nodes.Paragraph(self.place, end, [Sign(self.place, end)]))
            self.place = max(self.place, node.children[-1].end)
        node.end = self.place


def _belongs(node: Node, parent: Node) -> bool:
    return type(parent) is (nodes.Table if isinstance(node, nodes.Caption) else PARENTS.get(type(node)))

"""What the walk over a page has collected so far, and where it stands.

Places are kept as the numbers of marks in the flow, which the layout turns into offsets.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from wfind_index.extract.html.layout import BLOCK, MARK, NEW_LINE, one_line
from wfind_index.extract.html.links import Attributes, relation, targets
from wfind_index.extract.html.outline import Outline
from wfind_index.extract.html.tables import OpenTable
from wfind_index.language.linktags import LINK_ATTRIBUTES
from wfind_index.structure.nodes import Node, Title

if TYPE_CHECKING:
    from wfind_index.extract.html.tree import TreeBuilder

Closer = Callable[[], object] | str | None  # what to do at an element's end, or the separator to add there
DONE = "done"  # in place of a closer: what the element holds is not to be walked


class Page:
    def __init__(self, tree: "TreeBuilder | None" = None) -> None:
        self.flow = [""]  # the first piece is kept for the title
        self.marks = 0
        self.title: str | None = None
        self.base: str | None = None
        self.language = ""
        self.direction = ""
        self.headers: list[tuple[str, str]] = []
        self.links: dict[tuple[str, str, str, str], None] = {}  # in order, without repeats
        self.linked = 0  # characters of link text, repeats included
        self.outline = Outline()
        self.regions: list[tuple[str, int, int, int, str]] = []  # aspect, start, end, link text, tag
        self.has_script = False
        self.noscript: list[str] = []

        self.tree = tree
        self.block = BLOCK  # what separates blocks here: less within a cell, a heading or code
        self.tables: list[OpenTable] = []
        self.sections = 0  # open <main>, <article> and the like
        self.drawings = 0
        self.embedding = 0
        self.sheets = 0
        self.struck = False
        self.controlled: set[str] | None = None  # the ids that a click may show, once they are needed
        self.link_alt = ""  # of the last image since a link opened

    def mark(self) -> int:
        self.flow.append(MARK)
        self.marks += 1
        return self.marks - 1

    def anchor(self, name: str) -> None:
        outline = self.outline
        if name not in outline.anchors:
            outline.anchors[name] = self.mark() if outline.open_label is None else outline.open_label

    def add_links(self, node: LexborNode, attributes: Attributes) -> None:
        if attributes and (tag := node.tag) in LINK_ATTRIBUTES:
            for url, name in targets(tag, attributes):
                alt = attributes.get("alt")
                self.links[url, name, one_line(alt) if alt else "", relation(attributes)] = None

    def put(self, text: str, node: Node | None = None) -> None:
        """Text that is not among the page's own nodes, and what it is in the tree."""
        if not (self.tree and node):
            self.flow.append(text)
            return
        node.start = self.mark()
        self.flow.append(text)
        node.end = self.mark()
        self.tree.add(node)

    def warn(self, warning: str) -> None:
        """The code just opened stands under this title."""
        self.flow.append(self.block)
        title = Title(self.mark(), 0)
        self.flow.append(warning)
        title.end = self.mark()
        if self.tree:
            self.tree.entitle(title)

    def take(self, start: int) -> str:
        """Remove the text since `start` from the flow. Its marks stay."""
        taken = "".join(self.flow[start:])
        self.flow[start:] = [MARK * taken.count(MARK)]
        return taken.replace(MARK, "")

    def only_lay_out(self) -> None:
        """The element just opened is not what its tag or class says."""
        if self.tree:
            self.tree.only_lay_out()

    def within(self, separator: str) -> Callable[[], None]:
        """Start a block in which blocks are separated by less, and give what ends it."""
        outer = self.block
        self.flow.append(outer)
        if outer is not NEW_LINE:
            self.block = separator
        return partial(self._end_within, outer)

    def _end_within(self, outer: str) -> None:
        self.block = outer
        self.flow.append(outer)

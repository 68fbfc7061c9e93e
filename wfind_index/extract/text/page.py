"""What the parsers of reStructuredText and AsciiDoc write to: a document's sections, anchors, links and tree."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from wfind_index.extract.layout.prose import tidy_headers, title_of
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.text.lines import Line, Words, trimmed
from wfind_index.extract.text.tree import SourceTree
from wfind_index.structure import nodes
from wfind_index.structure.anchors import Anchors
from wfind_index.structure.nodes import Node
from wfind_index.structure.sections import DEEPEST_HEADING


class SourcePage:
    """A crawl has no use for the tree, so unless `structured` only headings are put in it, for their words."""

    def __init__(self, text: str, structured: bool) -> None:
        self.structured = self.drawing = structured
        self.anchors = Anchors()
        self.definitions: list[tuple[int, int, int, int]] = []
        self.labels: list[str] = []  # anchors for whatever comes next
        self._tree = SourceTree(text)
        self._links: dict[Link, None] = {}
        self._headings: list[tuple[int, int, int]] = []
        self._title = ""
        self._said: list[str] = []

    def finish(self, mime_type: str, fields: Iterable[tuple[str, str]]) -> Extracted:
        headers = tidy_headers([*fields, ("title", self._title)])
        return Extracted(
            mime_type,
            0,
            self._tree.text,
            title_of(headers),
            headers=headers,
            links=list(self._links),
            anchors=self.anchors.in_order(),
            headings=self._headings,
            definitions=sorted(self.definitions, key=lambda definition: definition[1]),
            language=dict(headers).get("lang", ""),
            blocks=self._tree.finish() if self.structured else (),
        )

    def node(self, node: Node, start: int) -> AbstractContextManager[None]:
        return self._node(node, start) if self.drawing else nullcontext()

    @contextmanager
    def _node(self, node: Node, start: int) -> Iterator[None]:
        self._tree.begin(node, start)
        yield
        self._tree.end(node)

    @contextmanager
    def heading(self, level: int, line: Line) -> Iterator[list[str]]:
        """Gives a list that gathers the words which the heading shows."""
        level, self._said, self.drawing = min(level, DEEPEST_HEADING), [], True
        said = self._said
        with self.node(nodes.Heading(0, 0, level=level), line.start):
            yield said
        self._said, self.drawing = [], self.structured
        self._headings.append((level, line.start, line.end))
        self._title = self._title or "".join(said)

    def place_labels(self, offset: int) -> None:
        for label in self.labels:
            self.name(label, offset)
        self.labels.clear()

    def name(self, anchor: str, offset: int) -> None:
        if anchor and anchor not in self.anchors:
            self.anchors.add(anchor, offset)

    def show(self, words: Words, first: int = 0, last: int | None = None, line_break: str = " ") -> None:
        if not self.drawing:
            return
        for number, (piece, start) in enumerate(words.pieces(first, len(words.text) if last is None else last)):
            self.say(line_break if number else "")
            self._said.append(piece)
            self._tree.show(piece, start, start + len(piece))

    def say(self, shown: str) -> None:
        if self.drawing:
            self._said.append(shown)
            self._tree.say(shown)

    def styled(self, node: Node, words: Words, first: int = 0, last: int | None = None) -> None:
        with self.node(node, words.offset(first)):
            self.show(words, first, last)

    def link(self, href: str, label: str, start: int) -> AbstractContextManager[None]:
        if not href:
            return nullcontext()
        self._links[Link(href, "a.href", " ".join(label.split()))] = None
        return self.node(nodes.Hyperlink(0, 0, href=href), start)

    def image(self, source: str, alt: str, start: int) -> None:
        self._links[Link(source, "img.src", alt)] = None
        self.put(nodes.Image(0, 0, source=source, alt=alt), start, start)

    def put(self, node: nodes.Inline, start: int, end: int) -> None:
        if self.drawing:
            self._tree.put(node, start, end)

    def formula(self, lines: Sequence[Line]) -> None:
        """One that stands alone."""
        if lines := trimmed(lines):
            with self.node(nodes.Paragraph(0, 0), lines[0].start):
                self.put(nodes.Formula(0, 0, tex=Words(lines).text, displayed=True), lines[0].start, lines[-1].end)

    def code(self, lines: Sequence[Line], language: str = "") -> None:
        if not self.drawing or not (lines := trimmed(lines)):
            return
        margin = min(line.indent for line in lines if line.text)
        with self.node(nodes.CodeBlock(0, 0, language=language), lines[0].start):
            for number, line in enumerate(lines):
                if number:
                    self._tree.show("\n", lines[number - 1].end, line.start)
                if line.text:
                    indent = line.indent - margin
                    self._tree.show(" " * indent, line.start - indent, line.start)
                    self._tree.show(line.text, line.start, line.end)

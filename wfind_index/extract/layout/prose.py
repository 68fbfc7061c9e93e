"""Makes a document of a flow of text: its links, sections and anchors, and what its paragraphs are."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from wfind_index.extract.layout.branches import fit
from wfind_index.extract.layout.flow import BLOCK, CELL, LINE, Flow
from wfind_index.extract.model import Extracted, Link
from wfind_index.structure import nodes
from wfind_index.structure.anchors import Anchors
from wfind_index.structure.nodes import Node

_AUTHOR_KEYS = ("creator", "artist")


class Prose(Flow):
    def __init__(self, structured: bool = False) -> None:
        super().__init__(structured)
        self.links: list[Link] = []
        self.headings: list[tuple[int, int, int]] = []
        self.definitions: list[tuple[int, int, int, int]] = []
        self.anchors = Anchors()
        self.problems: list[str] = []
        self.language = self.direction = ""
        self.note_label = ""  # the mark with which the next paragraph begins
        self._bookmarks: list[tuple[str, int, int]] = []  # name, mark and length

    def block(self, text: str, heading: int = 0, anchor: str = "") -> None:
        self.gap(BLOCK)
        start = self.mark()
        self.write(text)
        self.heading(heading, start, anchor)
        self.gap(BLOCK)

    def heading(self, level: int, mark: int, anchor: str = "") -> None:
        """Level 0 is no heading, and levels stop at 6 as in HTML."""
        if level > 0 and (text := self.since(mark)):
            self._add_heading(min(level, 6), self.length - len(text), text, anchor)
            self.wrap(nodes.Heading, mark, level=min(level, 6))

    def _add_heading(self, level: int, start: int, text: str, anchor: str = "") -> None:
        self.headings.append((level, start, start + len(text)))
        if anchor:
            self.anchors.add(anchor, start)
        else:
            self.anchors.add_heading(" ".join(text.split()), start)

    def slide(self, number: int, mark: int) -> None:
        """A slide is a section. One that does not begin with a title is headed by its first line."""
        self.gap(BLOCK)
        if text := self.since(mark):
            start = self.length - len(text)
            if not any(begin == start for _, begin, _ in self.headings[-20:]):
                line = text.partition(LINE)[0].partition(CELL)[0].rstrip()
                self._add_heading(1, start, line)
                self._branches.head_section(mark, start + len(line))
            self.anchors.add(f"slide-{number}", start)

    def link(self, href: str, mark: int) -> None:
        if href:
            self.links.append(Link(href, "a.href", " ".join(self.since(mark).split())))
            self.wrap(nodes.Hyperlink, mark, href=href)

    def bookmark(self, name: str) -> None:
        """It names the next text, if a link of the document leads to it. Editors leave many that none does."""
        self._bookmarks.append((name, self.mark(), self.length))

    def _name_linked_bookmarks(self) -> None:
        linked = {link.href[1:] for link in self.links if link.href.startswith("#")}
        for name, mark, offset in self._bookmarks:
            if name in linked:
                following = next((self._pieces[at] for at in range(mark, len(self._pieces)) if self._pieces[at]), "")
                self.anchors.add(name, offset + len(following) - len(following.lstrip()))

    def begin_paragraph(self, role: type[Node] | None) -> int:
        """For a paragraph whose style says what it is. Lines of code follow each other with no blank line between."""
        self.gap(BLOCK)
        if role is nodes.CodeBlock and self._code and self._code[0] == self.length and not self._tabs:
            self._gap, self._blanks = LINE, LINE * self._code[1]
        mark = self.mark()
        if self.note_label:
            self.note_mark(self.note_label)
            self.note_label = ""
        return mark

    def end_paragraph(self, role: type[Node] | None, mark: int) -> None:
        if not self.since(mark):
            self._code = (self._code[0], self._code[1] + 1) if self._code and role is nodes.CodeBlock else None
        elif role:
            self._code = (self.length, 0) if role is nodes.CodeBlock else None
            self.wrap(role, mark)
            self._join(role)
        self.gap(BLOCK)

    def _join(self, role: type[Node]) -> None:
        if not self.structured:
            return
        if role is nodes.Caption:
            self._branches.join_figure()
        elif role in (nodes.Term, nodes.Description):
            self._branches.join_definitions()
        else:
            self._branches.join_alike()

    def code(self, text: str, language: str = "") -> None:
        self.gap(BLOCK)
        mark = self.mark()
        if text.strip():
            self.write(text.lstrip("\n"))
            self.wrap(nodes.CodeBlock, mark, language=language)
        self.gap(BLOCK)

    def item(self, mark: int, depth: int = 0, number: int | None = None, label: str = "") -> None:
        """An item of a list that the format gives only as a depth, from 0, and a number unless it has a bullet."""
        if self.structured and self.since(mark):
            self.wrap(nodes.Item, mark, label="" if label == f"{number}." else label)
            self._branches.join_list(depth, number)
        self.gap(BLOCK)

    def define(self, role: type[nodes.Term | nodes.Description], mark: int) -> None:
        self.wrap(role, mark)
        self._join(role)

    def embed(self, document: Extracted, deeper: int = 0) -> dict[str, str]:
        """Append a whole document but for its links. Returns the names that its anchors have here.

        Its headings go `deeper` by so many levels.
        """
        self.gap(BLOCK)
        mark = self.mark()
        self.write(document.text.rstrip())
        shift = self.length - len(document.text.rstrip())

        def moved(offset: int) -> int:
            return min(offset + shift, self.length)

        for block in document.blocks:
            fit(block, shift, shift, self.length)
            if isinstance(block, nodes.Heading):
                block.level = min(block.level + deeper, 6)
            self._branches.add(block, mark)
        if document.blocks:
            self._paragraph = self.mark()
        self.gap(BLOCK)
        for depth, start, stop, end in document.definitions:
            self.definitions.append((depth, moved(start), moved(stop), moved(end)))
        names = {name: self.anchors.add(name, moved(offset)) for name, offset in document.anchors}
        named = sorted(offset for _, offset in document.anchors)
        for level, start, end in document.headings:
            self.headings.append((min(level + deeper, 6), moved(start), moved(end)))
            if bisect_left(named, start) == bisect_right(named, end):
                self.anchors.add_heading(document.text[start:end], moved(start))
        return names

    def finish(self, mime_type: str, properties: Iterable[tuple[str, str]] = (), charset: str = "") -> Extracted:
        self._end_paragraph()
        self._name_linked_bookmarks()
        headers = tidy_headers(properties)
        return Extracted(
            mime_type,
            0,
            "".join(self._pieces) + (BLOCK if self.length else ""),
            title_of(headers),
            charset,
            headers=headers,
            links=self.links,
            anchors=self.anchors.in_order(),
            headings=sorted(self.headings, key=lambda heading: heading[1]),
            problem="; ".join(dict.fromkeys(self.problems)),
            definitions=sorted(self.definitions, key=lambda definition: definition[1]),
            language=next((value for key, value in headers if key == "language"), self.language),
            direction=self.direction,
            blocks=self._branches.roots() if self.structured else (),
        )


def tidy_headers(properties: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Keys in lower case, values on one line, none empty or twice; a creator or artist is an author too."""
    headers = []
    for name, raw in properties:
        key, value = name.lower(), " ".join(raw.replace("\0", " ").split())
        if key and value:
            headers.append((key, value))
            if key in _AUTHOR_KEYS:
                headers.append(("author", value))
    return list(dict.fromkeys(headers))


def title_of(headers: Iterable[tuple[str, str]]) -> str:
    return next((value for key, value in headers if key == "title"), "")

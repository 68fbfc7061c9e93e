"""Collects the text, links, sections and tree of a word-processor document or manual page in reading order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Any

from wfind_index.extract.branches import Branches, fit
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import MAX_UNPACKED, Unreadable
from wfind_index.extract.superscripts import separator
from wfind_index.structure import nodes
from wfind_index.structure.anchors import Anchors
from wfind_index.structure.nodes import Inline, Node

SPACE, CELL, LINE, BLOCK = " ", "\t", "\n", "\n\n"
_STRENGTH = {"": 0, SPACE: 1, CELL: 2, LINE: 3, BLOCK: 4}
_AUTHOR_KEYS = ("creator", "artist")


class Prose:
    """A reader takes a mark, writes, and then says what it wrote since the mark: a heading, a link, a cell.

    White space is held back until more text follows, so empty paragraphs leave no trace. What lies between two
    `gap(BLOCK)` is a paragraph. The tree is built only if `structured`, and never changes the text.
    """

    def __init__(self, structured: bool = False) -> None:
        self.structured = structured
        self.links: list[Link] = []
        self.headings: list[tuple[int, int, int]] = []
        self.definitions: list[tuple[int, int, int, int]] = []
        self.anchors = Anchors()
        self.problems: list[str] = []
        self.language = ""
        self.note_label = ""  # the mark with which the next paragraph begins
        self.length = 0
        self._pieces: list[str] = []
        self._gap = ""
        self._blanks = ""
        self._tabs = 0  # owed for the cells that have ended
        self._raised = False  # the text ends in a superscript or a note's mark
        self._code: tuple[int, int] | None = None  # where the last paragraph of code ended, and the empty ones since
        self._bookmarks: list[tuple[str, int, int]] = []  # name, mark and length
        self._branches = Branches()
        self._paragraph = 0  # the mark at which the present one began

    def write(self, text: str, styles: Sequence[type[Inline]] = ()) -> None:
        visible = text.rstrip()
        if not visible:
            self._blanks += text
            return
        if styles or self._raised:
            self._set_apart(visible, nodes.Superscript in styles)
        lead = self._blanks if self._blanks and self._gap == SPACE else self._gap + CELL * self._tabs + self._blanks
        self._append((lead if self.length else CELL * self._tabs) + visible)
        self._gap, self._tabs, self._blanks = "", 0, text[len(visible) :]
        for style in styles:
            self.wrap(style, len(self._pieces) - 1)

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self.length += len(piece)
        if self.length > MAX_UNPACKED:
            raise Unreadable(f"past the limit of {MAX_UNPACKED:,} characters of text")

    def _set_apart(self, text: str, raised: bool) -> None:
        was_raised, self._raised = self._raised, raised
        if raised == was_raised or self._gap or self._blanks or self._tabs:
            return
        before = next(filter(None, reversed(self._pieces)), "")[-8:]
        if sign := separator(before, text, was_raised, raised):
            if self.structured:
                self._branches.add(nodes.Sign(self.length, self.length + len(sign)), self.mark())
            self._append(sign)

    def note_mark(self, label: str) -> None:
        """Views show it, but it is no part of the text, so a phrase runs on across it."""
        self._raised = True
        if self.structured and label:
            sign = nodes.Sign(self.length, self.length, shown=label)
            self._place(nodes.Superscript(self.length, self.length, [sign]))

    def image(self, alt: str) -> None:
        if self.structured:
            self._place(nodes.Image(self.length, self.length, alt=" ".join(alt.split())))

    def _place(self, node: Node | None) -> None:
        self._branches.add(node, self.mark())
        self._pieces.append("")

    def gap(self, space: str) -> None:
        """Of several separators in a row, the strongest stays. At the start of a cell, none does."""
        if space:
            self._blanks = ""
        if _STRENGTH[space] > _STRENGTH[self._gap] and not self._tabs:
            self._gap = space
        if space == BLOCK:
            self._end_paragraph()

    def line_break(self) -> None:
        """One that was typed. Two in a row leave an empty line, as code needs."""
        if self._gap == LINE:
            self._blanks = self._blanks.rstrip(" \t") + LINE
        else:
            self.gap(LINE)

    def _end_paragraph(self) -> None:
        if self.structured and self._paragraph < len(self._pieces):
            self._branches.wrap(nodes.Paragraph(self.start_of(self._paragraph), self.length), self._paragraph)
            self._paragraph = len(self._pieces)

    def block(self, text: str, heading: int = 0, anchor: str = "") -> None:
        self.gap(BLOCK)
        start = self.mark()
        self.write(text)
        self.heading(heading, start, anchor)
        self.gap(BLOCK)

    def mark(self) -> int:
        """The present place, for the methods that speak of what was written since."""
        return len(self._pieces)

    def open(self) -> int:
        """The mark for a node that holds blocks, so that its first list or code does not join one outside it."""
        self._end_paragraph()
        mark, self._code = self.mark(), None
        if self.structured:
            self._place(None)
            self._paragraph = len(self._pieces)
        return mark

    def since(self, mark: int) -> str:
        return "".join(self._pieces[mark:]).lstrip()

    def start_of(self, mark: int) -> int:
        """The offset of the first visible character since `mark`."""
        return self.length - len(self.since(mark))

    def wrap(self, kind: type[Node], mark: int, **fields: Any) -> None:
        if not self.structured:
            return
        if not issubclass(kind, Inline):
            mark = min(mark, self._paragraph)
            self._end_paragraph()
        written = "".join(self._pieces[mark:])
        kept = written.lstrip("\n") if kind in (nodes.CodeBlock, nodes.Lines) else written.lstrip()
        self._branches.wrap(kind(self.length - len(kept), self.length, **fields), mark)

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

    def item(self, mark: int, depth: int = 0, number: int | None = None) -> None:
        """An item of a list that the format gives only as a depth, from 0, and a number unless it has a bullet."""
        if self.structured and self.since(mark):
            self.wrap(nodes.Item, mark)
            self._branches.join_list(depth, number)
        self.gap(BLOCK)

    def define(self, role: type[nodes.Term | nodes.Description], mark: int) -> None:
        self.wrap(role, mark)
        self._join(role)

    def cell(self, mark: int, **fields: Any) -> None:
        """A tab follows the cell opened at `mark`, in place of the end of its last paragraph."""
        if any(self._pieces[mark:]):
            self._gap, self._tabs = "", 0
        self.wrap(nodes.Cell, mark, **fields)
        self.skip_columns(1)

    def skip_columns(self, count: int) -> None:
        """Places that a spanning cell covers have a tab too, so that each value stays in its column."""
        self._tabs += count
        self._blanks = ""

    def text_row(self, texts: Sequence[str]) -> None:
        """A row of a sheet. One with no text leaves no trace."""
        if not any(text.strip() for text in texts):
            return
        row = self.open()
        if self.structured:
            for text in texts:
                cell = self.open()
                self.write(text.strip())
                self.cell(cell)
        else:
            self.write(CELL.join([text.strip() for text in texts]))
        self.row(row)

    def row(self, mark: int) -> None:
        self._tabs = 0
        self.wrap(nodes.Row, mark)
        self.gap(BLOCK)

    def table(self, mark: int, headed: bool | None = None) -> None:
        """Where the format does not say, a first row of several cells with no number among them is a header."""
        if self.structured and self.mark() > mark + 1:
            self.wrap(nodes.Table, mark)
            if headed is None:
                first = self.since(mark).partition("\n")[0].split(CELL)
                headed = len(first) > 1 and not any(cell.lstrip("-+$€£")[:1].isdigit() for cell in first)
            if headed:
                self._branches.head_table()
        self.gap(BLOCK)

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

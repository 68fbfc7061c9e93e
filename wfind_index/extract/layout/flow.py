"""Lays out text in reading order, as lines, blocks and cells, and spans it with a tree."""

from collections.abc import Sequence
from typing import Any

from wfind_index.extract.layout.branches import Branches
from wfind_index.extract.layout.superscripts import separator
from wfind_index.extract.source import MAX_UNPACKED, Unreadable
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Inline, Node
from wfind_index.structure.notation import STRUCK, formula_text

SPACE, CELL, LINE, BLOCK = " ", "\t", "\n", "\n\n"
_STRENGTH = {"": 0, SPACE: 1, CELL: 2, LINE: 3, BLOCK: 4}


class Flow:
    """A reader takes a mark, writes, and then says what it wrote since the mark: a heading, a link, a cell.

    White space is held back until more text follows, so empty paragraphs leave no trace. What lies between two
    `gap(BLOCK)` is a paragraph. The tree is built only if `structured`, and never changes the text.
    """

    def __init__(self, structured: bool) -> None:
        self.structured = structured
        self.length = 0
        self._pieces: list[str] = []
        self._gap = ""
        self._blanks = ""
        self._tabs = 0  # owed for the cells that have ended
        self._raised = False  # the text ends in a superscript or a note's mark
        self._struck = False  # the text ends in struck-out words, whose closing mark is owed
        self._code: tuple[int, int] | None = None  # where the last paragraph of code ended, and the empty ones since
        self._branches = Branches()
        self._paragraph = 0  # the mark at which the present one began

    def write(self, text: str, styles: Sequence[type[Inline]] = ()) -> None:
        visible = text.rstrip()
        if not visible:
            self._blanks += text
            return
        if self._struck and (nodes.Struck not in styles or self._gap or self._tabs):
            self._switch_struck()
        if styles or self._raised:
            self._set_apart(visible, nodes.Superscript in styles)
        lead = self._blanks if self._blanks and self._gap == SPACE else self._gap + CELL * self._tabs + self._blanks
        lead, written = lead if self.length else CELL * self._tabs, visible
        if nodes.Struck in styles and not self._struck:
            written = visible.lstrip()
            self._append(lead + visible.removesuffix(written))
            self._switch_struck()
            lead = ""
        self._append(lead + written)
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
            self._sign(sign)

    def _sign(self, sign: str) -> None:
        if self.structured:
            self._branches.add(nodes.Sign(self.length, self.length + len(sign)), self.mark())
        self._append(sign)

    def _switch_struck(self) -> None:
        self._struck = not self._struck
        self._sign(STRUCK)

    def formula(self, tex: str, displayed: bool = False) -> None:
        if text := formula_text(tex, displayed):
            self.write(text)
            self.wrap(nodes.Formula, self.mark() - 1, tex=tex, displayed=displayed)

    def number(self, label: str) -> None:
        """The automatic number of a heading. Views show it, but it is no part of the text."""
        if self.structured and label:
            self._place(nodes.Sign(self.length, self.length, shown=label + SPACE))

    def note_mark(self, label: str) -> None:
        """Views show it, but it is no part of the text, so a phrase runs on across it."""
        self._raised = True
        if self.structured and label:
            sign = nodes.Sign(self.length, self.length, shown=label)
            self._place(nodes.Superscript(self.length, self.length, [sign]))

    def image(self, alt: str, source: str = "") -> None:
        if self.structured:
            self._place(nodes.Image(self.length, self.length, source=source, alt=" ".join(alt.split())))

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
        if self._struck:
            self._switch_struck()
        if self.structured and self._paragraph < len(self._pieces):
            self._branches.wrap(nodes.Paragraph(self.start_of(self._paragraph), self.length), self._paragraph)
            self._paragraph = len(self._pieces)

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
